//! The two programs for the PSP, each built when a test first asks for it.

use std::fs;
use std::sync::LazyLock;

use temblor_device::Symbols;
use temblor_testkit::{checkout, required, skip};

use crate::{TestDir, xtask};

/// Temblor.
pub static GAME: LazyLock<Eboot> =
    LazyLock::new(|| Eboot::build(&[], "dist/PSP/GAME/Temblor", "temblor-psp"));
/// The drills in `psp-app/examples/probe`.
pub static PROBE: LazyLock<Eboot> =
    LazyLock::new(|| Eboot::build(&["--probe"], "target/probe", "examples/probe"));

/// Nothing, if a test that needs an EBOOT and one of the tools has to be skipped.
pub(crate) fn is_at_hand(tool: &str) -> Option<()> {
    if std::env::var_os("TEMBLOR_NO_PSP").is_some() {
        skip("TEMBLOR_NO_PSP is set");
        return None;
    }
    required(checkout().join("target/tools").join(tool)).map(drop)
}

/// A program for the PSP.
#[derive(Clone)]
pub struct Eboot {
    /// Its `EBOOT.PBP`.
    pub bytes: Vec<u8>,
    /// Its functions.
    pub symbols: Symbols,
}

impl Eboot {
    fn build(options: &[&str], folder: &str, linked: &str) -> Self {
        xtask(&[&["eboot"], options].concat());
        let read = |name: String| fs::read(checkout().join(name)).expect("it has been built");
        let symbols = Symbols::parse(&read(format!("target/mipsel-sony-psp/psp/{linked}")));
        Self { bytes: read(format!("{folder}/EBOOT.PBP")), symbols: symbols.expect("it is ELF") }
    }

    pub(crate) fn install<'a>(&self, test_dir: &'a TestDir) -> &'a TestDir {
        test_dir.write("EBOOT.PBP", &self.bytes)
    }
}
