//! Paths in the base directory, and the two rules that keep a mod to its own files. Platforms apply
//! those to each path.

use core::fmt;
use core::ops::Deref;

use crate::{IoError, Name, Path};

/// How the paths of all the files that the engine writes end.
const WRITTEN: [&str; 10] = [
    ".sav",
    ".dem",
    ".png",
    ".log",
    "/temblor.cfg",
    "/cooked/index.bin",
    "/cooked/data.bin",
    "temblor.recent",
    "temblor.hosts",
    "temblor-benchmark.txt",
];
/// Ends the name of a file's next contents while they are written.
pub const UNFINISHED: &[u8] = b".unfinished";
/// Ends the name of its last contents while the next take their place.
pub const REPLACED: &[u8] = b".replaced";

/// The path of a file in a game's folder, held by value. Each of the two may be as long as a [`Name`].
#[derive(Clone, Copy)]
pub struct GamePath {
    len: u8,
    bytes: [u8; 2 * Name::CAPACITY + 8],
}

impl GamePath {
    /// From the parts of the file's name. What does not fit is left out.
    pub fn new(game: Name, name: &[&[u8]]) -> Self {
        let mut path = Self { len: 0, bytes: [0; _] };
        let bytes = game.as_bytes().iter().chain(b"/").chain(name.iter().copied().flatten());
        for (to, &from) in path.bytes.iter_mut().zip(bytes) {
            (*to, path.len) = (from, path.len + 1);
        }
        path
    }

    /// As much of its end as an error has room for.
    pub fn label(&self) -> Name {
        Name::tail(self)
    }
}

impl Deref for GamePath {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl fmt::Display for GamePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.label().fmt(f)
    }
}

/// A path with [`UNFINISHED`] or [`REPLACED`] on its end.
pub fn sibling(
    path: &[u8],
    ending: &[u8],
) -> Result<heapless::Vec<u8, { 2 * Name::CAPACITY + 32 }>, IoError> {
    let mut name = heapless::Vec::from_slice(path).or(Err(IoError::NotFound))?;
    name.extend_from_slice(ending).or(Err(IoError::NotFound)).map(|()| name)
}

/// Whether a path leads only downwards from a folder, and to no device, on any system.
pub fn leads_down(path: &[u8]) -> bool {
    // Windows drops the dots and spaces at the end of a name, which can leave `..` or another's name.
    let is_plain = |part: &[u8]| part == b"." || !matches!(part, [] | [.., b'.' | b' ']);
    !path
        .iter()
        .any(|byte| matches!(byte, ..b' ' | b':' | b'\\' | b'*' | b'?' | b'"' | b'<' | b'>' | b'|'))
        && path.split(|&byte| byte == b'/').all(|part| is_plain(part) && !is_device(part))
}

/// Whether Windows takes a name for a device, as it does in any folder and with any extension.
pub fn is_device(name: &[u8]) -> bool {
    let stem = name.split(|&byte| byte == b'.').next().unwrap_or(name).trim_ascii_end();
    let (stem, devices): (_, &[&str]) = match stem {
        [port @ .., b'0'..=b'9'] => (port, &["com", "lpt"]),
        _ => (stem, &["con", "prn", "aux", "nul", "conin$", "conout$"]),
    };
    devices.iter().any(|device| stem.eq_ignore_ascii_case(device.as_bytes()))
}

impl Path<'_> {
    /// Whether the file may be written, renamed or removed. In the base directory that goes only for
    /// the kinds that the engine makes, so no command can reach the EBOOT, a PAK or a game's config.
    pub fn may_change(self) -> bool {
        let Self::Data(path) = self else { return self != Self::BuiltIn };
        let file = path.strip_suffix(UNFINISHED).or(path.strip_suffix(REPLACED)).unwrap_or(path);
        let ends_with = |ending: &&str| {
            file[file.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
        };
        leads_down(path) && WRITTEN.iter().any(ends_with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_leads_up_or_to_a_device() {
        let refused = "|..|../a|a/../../b|.. /a|.../a|/a|a//b|a/|a\\b|ms0:/a|flash0:a|c:a|a.|a |a\0b|a\nb\
            |*.sav|a?|con|a/NUL.sav|aux .wav|Com1/a|lpt9.a.b|CONOUT$";
        for path in refused.split('|') {
            assert!(!leads_down(path.as_bytes()), "{path:?}");
        }
        for path in
            ["a", "./a", "a..b/.c", "my mod/caf\u{e9}.wav", "console.sav", "com.sav", "com10"]
        {
            assert!(leads_down(path.as_bytes()), "{path:?}");
        }
    }

    #[test]
    fn only_the_kinds_of_file_that_the_engine_makes_may_change() {
        let may_change = |path: &str| Path::Data(path.as_bytes()).may_change();
        let own = ["id1/a.SAV", "id1/a.sav.unfinished", "id1/temblor.cfg.replaced", "temblor.log"];
        assert!(own.into_iter().all(may_change));
        let others =
            ["EBOOT.PBP", "temblor.cmdline", "id1/pak0.pak", "id1/autoexec.cfg", "../a.sav"];
        assert!(!others.into_iter().any(may_change));
        assert!(!may_change("id1/pak0.pak.replaced") && !Path::BuiltIn.may_change());
    }
}
