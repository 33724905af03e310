//! The words and the text of a file that a test alters.

/// The word at an offset.
pub fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize
}

/// Changes the word at an offset.
pub fn set_word(bytes: &mut [u8], at: usize, value: usize) {
    bytes[at..][..4].copy_from_slice(&(value as u32).to_le_bytes());
}

/// A level's text. Each entity is `key=value` pairs between commas.
pub fn entity_text(entities: &[&str]) -> Vec<u8> {
    let block = |pairs: &&str| format!("{{\n\"{}\"\n}}\n", pairs.replace(['=', ','], "\" \""));
    entities.iter().map(block).collect::<String>().into()
}

/// A level with another text.
pub fn with_text(mut level: Vec<u8>, text: &[u8]) -> Vec<u8> {
    let end = level.len();
    set_word(&mut level, 4, end);
    set_word(&mut level, 8, text.len());
    [&level, text].concat()
}

/// Gives a field or a function of a `progs.dat` a name that is no longer than its own.
pub fn rename_in_progs(progs: &mut [u8], old: &str, new: &str) {
    let old = format!("\0{old}\0");
    while let Some(at) = progs.windows(old.len()).position(|name| name == old.as_bytes()) {
        progs[at..][..new.len() + 2].copy_from_slice(format!("\0{new}\0").as_bytes());
    }
}
