//! Finds Temblor's folder on a Memory Stick.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use crate::names::in_any_case;

const HOME: [&str; 3] = ["PSP", "GAME", "Temblor"];
/// What a PSP or a computer leaves on a stick that is otherwise empty.
const LITTER: [&str; 8] = [
    "memstick.ind",
    "mstk_pro.ind",
    "iso",
    "music",
    "picture",
    "video",
    "system volume information",
    "lost+found",
];

/// Where games go, given the stick's root or any folder on the way from there to Temblor's.
pub(super) fn base_directory(stick: &Path) -> Result<PathBuf> {
    let name = stick.display();
    let entries = fs::read_dir(stick).map_err(|error| {
        anyhow!("{name} cannot be read: {error}. Is the Memory Stick connected?")
    })?;
    let whole = std::path::absolute(stick)?;
    let ends_with = |parts: &[&str]| {
        let mut names = whole.iter().rev();
        parts.iter().rev().all(|part| names.next().is_some_and(|it| it.eq_ignore_ascii_case(part)))
    };
    // A stick may itself be called PSP, and be empty.
    let reached = (2..=HOME.len()).find(|&count| ends_with(&HOME[..count]));
    let has = |name| in_any_case(stick, name).is_some();
    let reached = match reached {
        _ if has("PSP") => 0,
        Some(count) => count,
        None if in_any_case(stick, "EBOOT.PBP").is_some_and(|it| is_temblor(&it)) => HOME.len(),
        None if has("GAME") && ends_with(&HOME[..1]) => 1,
        None => {
            let mut names = entries.flatten().map(|it| it.file_name().display().to_string());
            ensure!(
                names.all(|it| it.starts_with(['.', '$']) || LITTER.contains(&&*it.to_lowercase())),
                "{name} is not the root of a Memory Stick: it has no folder PSP. If it is, make one."
            );
            0
        }
    };
    let enter = |path: PathBuf, part: &&str| in_any_case(&path, part).unwrap_or(path.join(part));
    Ok(HOME[reached..].iter().fold(stick.into(), enter))
}

/// Whether an EBOOT has Temblor's title. That is in `PARAM.SFO`, its first part.
fn is_temblor(eboot: &Path) -> bool {
    let mut start = Vec::new();
    File::open(eboot).and_then(|file| file.take(4096).read_to_end(&mut start)).ok();
    start.windows(8).any(|bytes| bytes == b"Temblor\0")
}
