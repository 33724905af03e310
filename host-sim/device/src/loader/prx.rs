//! A PRX's headers, segments and relocations.

use super::error::{Bytes, LoadError, require};

const ELF_MAGIC: u32 = u32::from_le_bytes(*b"\x7fELF");
/// 32 bits, little-endian.
const CLASS_AND_ORDER: u32 = 0x0101;
/// `ET_SCE_PRX` for MIPS.
const TYPE_AND_MACHINE: u32 = 0x0008_ffa0;
const PT_LOAD: u32 = 1;
/// The type of a segment or a section of relocations.
const PRX_RELOCATIONS: u32 = 0x7000_00a0;
const SHF_ALLOC: u32 = 2;
const SHF_EXECINSTR: u32 = 4;
/// No part of the file may reach this offset.
const MAX_OFFSET: u32 = 32 << 20;
const MAX_SEGMENTS: usize = 3;

const R_MIPS_NONE: u32 = 0;
const R_MIPS_16: u32 = 1;
const R_MIPS_32: u32 = 2;
const R_MIPS_26: u32 = 4;
const R_MIPS_HI16: u32 = 5;
const R_MIPS_LO16: u32 = 6;
/// uOFW refuses this one, but programs that have it have run on devices.
const R_MIPS_GPREL16: u32 = 7;

pub(super) struct Relocated {
    pub(super) image: Vec<u8>,
    /// The address of the module's information.
    pub(super) info: u32,
    /// The bytes at the image's start that hold all of its instructions.
    pub(super) code_len: u32,
}

struct Segment {
    /// Its offset in the image, and the bytes that the file has of it.
    start: u32,
    file_len: u32,
}

struct Image {
    bytes: Vec<u8>,
    address: u32,
    segments: Vec<Segment>,
}

pub(super) fn relocate(prx: &[u8], address: u32) -> Result<Relocated, LoadError> {
    let file = Bytes { bytes: prx, start: 0 };
    let [magic, class, _, _, kind, _, _, segments_at, sections_at, _, _, segments, sections] =
        file.words("ELF header", 0)?;
    require(magic == ELF_MAGIC && class & 0xffff == CLASS_AND_ORDER, "it is no 32-bit ELF file")?;
    require(kind == TYPE_AND_MACHINE, "it is not a PRX for MIPS")?;
    require(segments_at > 0, "it has no program headers")?;
    let headers = file.table::<8>("table of segments", segments_at, segments & 0xffff)?;
    let loaded: Vec<_> = headers.iter().filter(|header| header[0] == PT_LOAD).collect();
    require((1..=MAX_SEGMENTS).contains(&loaded.len()), "it needs one to three segments")?;

    let mut image = Image { bytes: Vec::new(), address, segments: Vec::new() };
    for &&[_, offset, start, _, file_len, len, _, align] in &loaded {
        require(is_near(offset, file_len) && is_near(start, len), "a segment is past 32 MiB")?;
        require(file_len <= len, "a segment is longer in the file than in memory")?;
        require(address.is_multiple_of(align.max(1)), "a segment's alignment cannot be kept")?;
        image.bytes.resize(image.bytes.len().max((start + len) as usize), 0);
        let bytes = file.get("segment", offset, file_len)?;
        image.bytes[start as usize..][..bytes.len()].copy_from_slice(bytes);
        image.segments.push(Segment { start, file_len });
    }
    // The first segment's physical address is where the file has the module's information.
    let &[_, offset, start, info, mut code_len, ..] = loaded[0];
    require(info != start && info != 0, "it does not say where its module information is")?;
    file.words::<13>("module information", info)?;

    let sections = read_sections(file, sections_at, sections)?;
    let code = sections.iter().filter(|section| section[2] & SHF_EXECINSTR != 0);
    code_len = code.map(|it| it[3].saturating_add(it[5])).max().unwrap_or(code_len).min(code_len);
    if let Some(&[_, at, _, _, len, ..]) = headers.iter().find(|it| it[0] == PRX_RELOCATIONS) {
        image.apply(&file.table("table of relocations", at, len / 8)?)?;
    } else {
        require(!sections.is_empty(), "it has no relocations")?;
        for &[_, kind, _, _, at, len, _, target, _, entry_len] in &sections {
            let is_loaded =
                || sections.get(target as usize).is_some_and(|it| it[2] & SHF_ALLOC != 0);
            if kind == PRX_RELOCATIONS && is_loaded() {
                require(at > 0 && entry_len == 8, "a table of relocations has no offset or size")?;
                image.apply(&file.table("table of relocations", at, len / 8)?)?;
            }
        }
    }
    let info = (address + start).wrapping_add(info.wrapping_sub(offset));
    Ok(Relocated { image: image.bytes, info, code_len })
}

fn is_near(offset: u32, len: u32) -> bool {
    offset.saturating_add(len) < MAX_OFFSET
}

/// `counts` has the number of sections, and above it the one that holds their names.
fn read_sections(file: Bytes<'_>, at: u32, counts: u32) -> Result<Vec<[u32; 10]>, LoadError> {
    if at == 0 {
        return Ok(Vec::new());
    }
    let sections = file.table::<10>("table of sections", at, counts & 0xffff)?;
    let names = sections.get(counts as usize >> 16).filter(|names| names[4] > 0);
    let names_len = names.ok_or(LoadError::Refused("its sections have no names"))?[5];
    for &[name, _, _, _, offset, len, ..] in &sections {
        require(name <= names_len, "a section's name is out of bounds")?;
        require(is_near(offset, len), "a section is past 32 MiB")?;
    }
    Ok(sections)
}

impl Image {
    /// Where in the image a relocation's word is, and the address that it is relative to.
    fn locate(&self, [offset, info]: [u32; 2]) -> Result<(usize, u32), LoadError> {
        let [within, base] = [8, 16].map(|shift| self.segments.get(info as usize >> shift & 255));
        let (within, base) =
            within.zip(base).ok_or(LoadError::Refused("a relocation names no segment"))?;
        if offset.saturating_add(4) > within.file_len {
            return Err(LoadError::OutOfBounds("relocated word", offset));
        }
        // C++'s tables for unwinding have pointers at any byte, and such programs run on devices.
        if info & 255 != R_MIPS_32 && !(within.start + offset).is_multiple_of(4) {
            return Err(LoadError::Misaligned("relocated word", offset));
        }
        Ok(((within.start + offset) as usize, self.address + base.start))
    }

    fn word(&self, at: usize) -> u32 {
        bytemuck::pod_read_unaligned(&self.bytes[at..][..4])
    }

    fn set_bits(&mut self, at: usize, mask: u32, value: u32) {
        let word = self.word(at) & !mask | value & mask;
        self.bytes[at..][..4].copy_from_slice(&word.to_le_bytes());
    }

    fn apply(&mut self, mut relocations: &[[u32; 2]]) -> Result<(), LoadError> {
        let kind = |relocation: &[u32; 2]| relocation[1] & 255;
        while let Some(first) = relocations.first() {
            let ((at, base), mut count) = (self.locate(*first)?, 1);
            let word = self.word(at);
            match kind(first) {
                R_MIPS_NONE | R_MIPS_GPREL16 => {}
                R_MIPS_16 | R_MIPS_LO16 => self.set_bits(at, 0xffff, word.wrapping_add(base)),
                R_MIPS_32 => self.set_bits(at, u32::MAX, word.wrapping_add(base)),
                R_MIPS_26 => self.set_bits(at, 0x03ff_ffff, word.wrapping_add(base >> 2)),
                // A run of high halves all get one value, from the first of them and from whatever
                // relocation comes next.
                R_MIPS_HI16 => {
                    count = relocations.iter().take_while(|it| kind(it) == R_MIPS_HI16).count();
                    let low = relocations.get(count).filter(|it| kind(it) == R_MIPS_LO16);
                    let low = low.ok_or(LoadError::Refused("an address has no low half"))?;
                    let low = self.word(self.locate(*low)?.0) as i16 as u32;
                    let whole = (word << 16).wrapping_add(low).wrapping_add(base);
                    for &high in &relocations[..count] {
                        let (at, _) = self.locate(high)?;
                        let is_same = self.word(at) as u16 == word as u16;
                        require(is_same, "two addresses share a low half")?;
                        self.set_bits(at, 0xffff, whole.wrapping_add(0x8000) >> 16);
                    }
                }
                other => return Err(LoadError::RelocationType(other)),
            }
            relocations = &relocations[count..];
        }
        Ok(())
    }
}
