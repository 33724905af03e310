//! What a module imports, and how it is started.

use super::Symbols;
use super::error::{Bytes, LoadError, require};

/// The bits of a module's attributes that ask for more than a user's rights.
const PRIVILEGES: u32 = 0x1e00;
/// The attribute of the library that holds a module's entry points.
const SYSTEM_LIBRARY: u32 = 0x8000;
const MODULE_START: u32 = 0xd632_acdb;
const MODULE_START_THREAD_PARAMETER: u32 = 0x0f7c_276c;

pub(crate) struct Import {
    pub(crate) library: String,
    /// The hash by which the firmware knows the function.
    pub(crate) nid: u32,
    pub(crate) stub: u32,
}

impl Import {
    pub(crate) fn describe(&self, symbols: &Symbols, load_address: u32) -> String {
        let name = symbols.name(self.stub - load_address).unwrap_or("a function".into());
        format!("{name} ({:#010x} of {})", self.nid, self.library)
    }
}

/// The thread on which the loader calls `module_start`.
pub(crate) struct StartThread {
    pub(crate) entry: u32,
    pub(crate) priority: u32,
    pub(crate) stack_len: u32,
}

pub(super) struct Links {
    pub(super) gp: u32,
    pub(super) start: StartThread,
    pub(super) imports: Vec<Import>,
}

pub(super) fn read(image: Bytes<'_>, info: u32) -> Result<Links, LoadError> {
    let [attributes, .., gp, exports, exports_end, imports, imports_end] =
        image.words::<13>("module information", info)?;
    require(attributes & PRIVILEGES == 0, "it is not a user's module")?;
    let start = read_start(image, exports..exports_end)?;
    Ok(Links { gp, start, imports: read_imports(image, imports..imports_end)? })
}

/// The first `N` words of each record in a table. The low byte of the third is its length in words.
fn libraries<const N: usize>(
    image: Bytes<'_>,
    what: &'static str,
    mut table: std::ops::Range<u32>,
) -> Result<Vec<[u32; N]>, LoadError> {
    let mut records = Vec::new();
    while !table.is_empty() {
        let record = image.words::<N>(what, table.start)?;
        require(record[2] as u8 as usize >= N, "a library's record is too short")?;
        table.start += 4 * (record[2] & 255);
        records.push(record);
    }
    Ok(records)
}

fn read_imports(image: Bytes<'_>, table: std::ops::Range<u32>) -> Result<Vec<Import>, LoadError> {
    let mut imports = Vec::new();
    for [name, _, counts, nids, stubs] in libraries(image, "table of imports", table)? {
        let library = image.text("imported library's name", name)?;
        let nids = image.table("list of imported functions", nids, counts >> 16)?;
        for (stub, [nid]) in (stubs..).step_by(8).zip(nids) {
            image.words::<2>("import's stub", stub)?;
            require(imports.iter().all(|it: &Import| it.stub != stub), "two imports share a stub")?;
            imports.push(Import { library: library.clone(), nid, stub });
        }
    }
    Ok(imports)
}

fn read_start(image: Bytes<'_>, table: std::ops::Range<u32>) -> Result<StartThread, LoadError> {
    let (mut entry, mut priority, mut stack_len) = (None, 32, 256 << 10);
    let libraries = libraries(image, "table of exports", table)?;
    for &[_, _, counts, nids] in libraries.iter().filter(|it| it[1] >> 16 & SYSTEM_LIBRARY != 0) {
        // The functions' and variables' hashes come first, and then their addresses.
        let count = (counts >> 16) + (counts >> 8 & 255);
        let words = image.table::<1>("list of exports", nids, 2 * count)?;
        for (&[nid], &[address]) in words.iter().zip(&words[count as usize..]) {
            match nid {
                MODULE_START => entry = Some(address),
                MODULE_START_THREAD_PARAMETER => {
                    [_, priority, stack_len] = image.words("starting thread's record", address)?;
                }
                _ => {}
            }
        }
    }
    let entry = entry.ok_or(LoadError::Refused("it exports no module_start"))?;
    Ok(StartThread { entry, priority, stack_len })
}
