//! The `EBOOT.PBP` around a program.

use super::error::{Bytes, LoadError, require};

const PBP_MAGIC: u32 = u32::from_le_bytes(*b"\0PBP");

pub(crate) struct Package<'a> {
    pub(crate) prx: &'a [u8],
    /// Whether `PARAM.SFO` has `MEMSIZE=1`.
    pub(crate) wants_extra_ram: bool,
}

impl<'a> Package<'a> {
    /// Takes a bare PRX too, as a debugger would load one.
    pub(crate) fn parse(bytes: &'a [u8]) -> Result<Self, LoadError> {
        if bytes.starts_with(b"\x7fELF") {
            return Ok(Self { prx: bytes, wants_extra_ram: false });
        }
        let file = Bytes { bytes, start: 0 };
        let [magic, _, sfo, icon, .., prx, psar] = file.words::<10>("PBP header", 0)?;
        require(magic == PBP_MAGIC, "it is not a PBP")?;
        let sfo = Bytes { bytes: file.get("PARAM.SFO", sfo, icon.wrapping_sub(sfo))?, start: 0 };
        let [_, _, keys, values, count] = sfo.words("PARAM.SFO", 0)?;
        let mut wants_extra_ram = false;
        for [key, _, _, value] in sfo.table("PARAM.SFO", 20, count)? {
            if sfo.text("PARAM.SFO", keys.wrapping_add(key & 0xffff))? == "MEMSIZE" {
                wants_extra_ram = sfo.words("MEMSIZE", values.wrapping_add(value))? == [1];
            }
        }
        Ok(Self { prx: file.get("DATA.PSP", prx, psar.wrapping_sub(prx))?, wants_extra_ram })
    }
}
