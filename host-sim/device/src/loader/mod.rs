//! From an `EBOOT.PBP` to a program in memory, by the firmware's rules (uOFW's `loadelf.c`).

mod error;
mod links;
mod pbp;
mod prx;
mod symbols;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::error::Bytes;
pub use self::error::LoadError;
pub(crate) use self::links::{Import, StartThread};
pub(crate) use self::pbp::Package;
pub use self::symbols::Symbols;
use crate::Profile;
use crate::kernel::find_call;

/// A program as it lies in memory.
pub(crate) struct Module {
    pub(crate) address: u32,
    pub(crate) image: Vec<u8>,
    /// The part of the image that is instructions, the imports' stubs included.
    pub(crate) code: Range<u32>,
    pub(crate) gp: u32,
    pub(crate) start: StartThread,
    /// The stub of each makes the system call whose code is its place here.
    pub(crate) imports: Vec<Import>,
}

impl Module {
    pub(crate) fn load(prx: &[u8], address: u32) -> Result<Self, LoadError> {
        let prx::Relocated { mut image, info, code_len } = prx::relocate(prx, address)?;
        let links = links::read(Bytes { bytes: &image, start: address }, info)?;
        let mut code = address..address + code_len;
        for (number, import) in (0u32..).zip(&links.imports) {
            // `jr $ra`, and `syscall` in its delay slot.
            let stub = [0x03e0_0008, number << 6 | 12];
            image[(import.stub - address) as usize..][..8]
                .copy_from_slice(bytemuck::bytes_of(&stub));
            code.end = code.end.max(import.stub + 8);
        }
        Ok(Self { address, image, code, gp: links.gp, start: links.start, imports: links.imports })
    }

    /// Refuses a program with an import that the model lacks, whether or not it would be called.
    pub(crate) fn check_imports(&self, symbols: &Symbols) -> Result<(), LoadError> {
        match self.imports.iter().find(|import| find_call(import).is_none()) {
            Some(import) => Err(LoadError::UnknownImport(import.describe(symbols, self.address))),
            None => Ok(()),
        }
    }
}

/// Checks an `EBOOT.PBP` against every rule of the loader, and that the model has all its imports.
pub fn check(eboot: &[u8], symbols: &Symbols) -> Result<(), LoadError> {
    let address = Profile::Psp1000.free_ram(false).start;
    Module::load(Package::parse(eboot)?.prx, address)?.check_imports(symbols)
}
