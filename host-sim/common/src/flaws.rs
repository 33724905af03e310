//! Tells from its start that a file is not what its name says.

use temblor_formats::{bsp, pak};

use crate::games;
use crate::owner::LINES_BEFORE_LEVEL;

/// What is wrong with a level, a PAK or a save of `len` bytes, in words that follow its name.
/// `start` is its first [`TELLING_LEN`](crate::TELLING_LEN) bytes.
pub fn flaw_of(name: &str, start: &[u8], len: u32) -> Option<String> {
    let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
    // Which of two orders a level's lumps are in shows further on, where there is text or not.
    let level = |byte| bsp::Header::parse(start, len, &mut |_, into| into.fill(byte));
    match &*extension {
        "bsp" | "pak" | "sav" if len == 0 => Some("is empty. Copy it again".into()),
        "bsp" => level(b' ').or_else(|_| level(0)).err().map(|error| error.to_string()),
        "pak" => pak::Header::parse(start, len).err().map(|error| error.to_string()),
        "sav" if !is_save(start) => Some("is not a saved game".into()),
        _ => None,
    }
}

/// One of Quake's starts with its version, and has its player's 16 numbers after its title.
fn is_save(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let lines =
        Vec::from_iter(text.trim_start_matches('\u{feff}').lines().take(LINES_BEFORE_LEVEL));
    let is_number = |line: &&str| line.trim().parse::<f32>().is_ok();
    match lines[..] {
        [heading, ..] if games::with_heading(heading).is_some() => true,
        [version, _, _, ref parms @ ..] => {
            is_number(&version) && parms.len() == 16 && parms.iter().all(is_number)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_save_passes_and_what_only_has_the_name_of_one_does_not() {
        let flaw = |name, bytes: &[u8]| flaw_of(name, bytes, bytes.len() as u32);
        let save = format!("\u{feff}5\r\ntitle\r\n{}e1m1\r\n", "0.000000\r\n".repeat(17));
        assert_eq!(flaw("S0.SAV", save.as_bytes()), None);
        for text in ["my notes", "5\nthings to buy\nmilk\n"] {
            assert_eq!(flaw("a.sav", text.as_bytes()).unwrap(), "is not a saved game");
        }
        assert!(flaw("a.bsp", b"").unwrap().starts_with("is empty"));
        assert!(flaw("a.bsp", b"<html>").is_some() && flaw("pak0.pak", b"<html>").is_some());
        assert_eq!(flaw("config.cfg", b""), None);
    }
}
