//! What the tests of Temblor's crates have in common: outside data, a block of memory, a
//! platform whose files are in memory, and a wrapper that makes a platform's storage fail.
//!
//! Internal: programs use `temblor-engine`.

mod assembler;
mod damage;
mod faulty;
mod mailbox;
mod platform;

use std::path::{Path, PathBuf};

pub use assembler::Assembler;
pub use damage::{WILD_NUMBERS, damage, damage_text, damaged_copies, pick};
pub use faulty::{Fault, Faulty};
pub use mailbox::{DATAGRAM_HEADER, Mailbox, mend_length};
pub use platform::MemoryPlatform;

/// The root of the checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the kit is two folders deep")
}

/// The folder of other people's game data, `../shared/data`, unless the test has to be skipped.
pub fn shared_data() -> Option<PathBuf> {
    required(checkout().join("../shared/data"))
}

/// `path` if it exists. Otherwise this says that the test is skipped, or fails it when
/// `TEMBLOR_REQUIRE_ALL` is set.
pub fn required(path: PathBuf) -> Option<PathBuf> {
    if path.exists() {
        return Some(path);
    }
    assert!(std::env::var_os("TEMBLOR_REQUIRE_ALL").is_none(), "{} is missing", path.display());
    skip(&format!("{} is missing", path.display()));
    None
}

/// Says that the running test is skipped, past the harness's capture of output.
pub fn skip(reason: &str) {
    use std::io::Write;
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    writeln!(std::io::stderr(), "skipped {test}: {reason}").expect("standard error is open");
}

/// Whether `TEMBLOR_THOROUGH` asks for tests at their full length, instead of a sample.
pub fn is_thorough() -> bool {
    std::env::var_os("TEMBLOR_THOROUGH").is_some()
}

/// Every file under `folder` with an extension, in order of name.
pub fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).expect("the folder can be listed") {
        let path = entry.expect("the entry can be read").path();
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Zeroed memory, aligned as the engine's block is.
pub struct Block(Vec<u128>);

impl Block {
    /// A block of `len` bytes, rounded up to a multiple of 16.
    pub fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(16)])
    }

    /// All of it.
    pub fn bytes(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
