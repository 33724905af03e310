//! File names: the system's as the engine's text and back, and finding one in any case.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

/// In the engine's text, a byte that is not UTF-8 is the private-use character this far above it.
const ESCAPE: u32 = 0x10_ff00;

fn escaped_byte(letter: char) -> Option<u8> {
    u8::try_from(u32::from(letter).checked_sub(ESCAPE)?).ok().filter(|byte| !byte.is_ascii())
}

/// A name or an argument as text, from which [`from_text`] gets it back.
pub(crate) fn to_text(name: &OsStr) -> String {
    fn escape(bytes: &[u8]) -> impl Iterator<Item = char> {
        bytes.iter().filter_map(|&byte| char::from_u32(ESCAPE + u32::from(byte)))
    }
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        for letter in chunk.valid().chars() {
            match escaped_byte(letter) {
                Some(_) => text.extend(escape(letter.encode_utf8(&mut [0; 4]).as_bytes())),
                None => text.push(letter),
            }
        }
        text.extend(escape(chunk.invalid()));
    }
    text
}

/// The system's name for what the engine has from [`to_text`], from a listing or from a file.
pub(crate) fn from_text(text: impl AsRef<[u8]>) -> OsString {
    let mut bytes = Vec::new();
    for chunk in text.as_ref().utf8_chunks() {
        for letter in chunk.valid().chars() {
            match escaped_byte(letter) {
                Some(byte) => bytes.push(byte),
                None => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        bytes.extend(chunk.invalid());
    }
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes);
    #[cfg(not(unix))]
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// The entry of a folder that has a name in any case.
pub(crate) fn in_any_case(folder: &Path, name: impl AsRef<OsStr>) -> Option<PathBuf> {
    let names = names_in(folder).filter(|own| own.eq_ignore_ascii_case(&name));
    names.min().map(|own| folder.join(own))
}

fn names_in(folder: &Path) -> impl Iterator<Item = OsString> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name())
}

/// How folders spell their entries, by those names in lower case. Each folder is read once, so this
/// does not know of what is made later.
#[derive(Default)]
pub(crate) struct Spellings(HashMap<PathBuf, HashMap<OsString, OsString>>);

impl Spellings {
    /// As [`in_any_case`].
    pub(crate) fn find(&mut self, folder: &Path, name: &OsStr) -> Option<PathBuf> {
        let spellings = self.0.entry(folder.into()).or_insert_with(|| {
            let mut names = Vec::from_iter(names_in(folder));
            // Of two that differ only in case, the last to go in stays.
            names.sort_by(|one, other| other.cmp(one));
            names.into_iter().map(|name| (name.to_ascii_lowercase(), name)).collect()
        });
        spellings.get(&name.to_ascii_lowercase()).map(|own| folder.join(own))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn any_name_comes_back_from_its_text_which_for_an_ordinary_one_is_itself() {
        for name in [&b"caf\xe9/\xff\xf4"[..], "a\u{10ffe9}".as_bytes(), "\u{10ff2f}".as_bytes()] {
            assert_eq!(from_text(to_text(OsStr::from_bytes(name))).as_bytes(), name);
        }
        assert_eq!(to_text("my caf\u{e9}/a.sav".as_ref()), "my caf\u{e9}/a.sav");
    }
}
