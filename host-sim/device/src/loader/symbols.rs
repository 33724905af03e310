//! The names of a program's functions. An EBOOT has none, so they come from the file that was linked.

use object::{Object, ObjectSymbol};

/// Functions by their offsets in the program.
#[derive(Clone, Default)]
pub struct Symbols(Vec<(u32, String)>);

impl Symbols {
    /// Reads those of an ELF file.
    pub fn parse(elf: &[u8]) -> Result<Self, object::Error> {
        let file = object::File::parse(elf)?;
        let defined = file.symbols().filter(|symbol| symbol.section_index().is_some());
        let named =
            defined.filter_map(|it| Some((it.address() as u32, it.name().ok()?.to_owned())));
        let mut symbols: Vec<_> = named.filter(|(_, name)| !name.is_empty()).collect();
        symbols.sort();
        Ok(Self(symbols))
    }

    /// The function that an offset lies in.
    pub(crate) fn name(&self, offset: u32) -> Option<String> {
        let (_, name) = self.0[..self.0.partition_point(|&(start, _)| start <= offset)].last()?;
        Some(format!("{:#}", rustc_demangle::demangle(name)))
    }
}
