//! `cargo xtask dist`: the zip that unpacks onto a Memory Stick.

use std::fs;
use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use temblor_testkit::checkout;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::VERSION;
use crate::eboot::{self, Program};

const FOLDER: &str = "PSP/GAME/Temblor";

pub(crate) fn build() -> Result<()> {
    eboot::build(Program::Game)?;
    // Notepad's line ends suit every reader.
    let for_notepad = |text: &str| text.replace('\r', "").replace('\n', "\r\n").into_bytes();
    let files = [
        ("EBOOT.PBP", fs::read(Program::Game.eboot())?),
        ("README.TXT", for_notepad(&include_str!("dist.txt").replace("{version}", VERSION))),
        ("LICENSE.TXT", for_notepad(&fs::read_to_string(checkout().join("LICENSE"))?)),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(format!("{FOLDER}/{name}"), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    let bytes = zip.finish()?.into_inner();
    let path = checkout().join(format!("dist/temblor-{VERSION}-psp.zip"));
    fs::write(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))?;
    println!("{}: {} KiB", path.display(), bytes.len() >> 10);
    Ok(())
}
