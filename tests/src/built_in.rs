//! The built-in game's files, from which to make altered copies.

use crate::{TestDir, with_text, word};

/// The built-in game's file of a name.
pub fn built_in(name: &str) -> Vec<u8> {
    static FILES: std::sync::LazyLock<Vec<temblor_assets::File>> =
        std::sync::LazyLock::new(temblor_assets::files);
    FILES.iter().find(|(known, _)| known == name).unwrap().1.clone()
}

/// The built-in level, with some of the text of its entities replaced.
pub fn level_with(changes: &[(&str, &str)]) -> Vec<u8> {
    map_with("start", changes)
}

/// The same, of any built-in level.
pub fn map_with(name: &str, changes: &[(&str, &str)]) -> Vec<u8> {
    let level = built_in(&format!("maps/{name}.bsp"));
    let [offset, len] = [4, 8].map(|at| word(&level, at));
    let mut text = String::from_utf8(level[offset..offset + len].to_vec()).unwrap();
    for (old, new) in changes {
        assert!(text.contains(old), "the level has no {old}");
        text = text.replace(old, new);
    }
    with_text(level, text.as_bytes())
}

/// A test's folder whose `id1` is those of the Proving Yard's files that `is_wanted`.
pub fn stage_with_id1(is_wanted: impl Fn(&str) -> bool) -> TestDir {
    let (test_dir, mut files) = (TestDir::new(), temblor_assets::files());
    let is_of_matches =
        |name: &str| name == "match.cfg" || name.ends_with(".bsp") && name != "maps/start.bsp";
    files.retain(|(name, _)| is_wanted(name) && !is_of_matches(name));
    test_dir.write("id1/pak0.pak", temblor_assets::write::pak(&files));
    test_dir
}
