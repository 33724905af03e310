//! A player's file that has left its folder has its game in its name, as in `[strike] s0.sav`.

use super::{extension, split};

/// The name of a game's file with that game in it.
pub fn labelled(game: &str, name: &str) -> String {
    format!("[{game}] {name}")
}

/// Where in a base directory a file belongs, if its path in lower case ends with such a name.
pub(super) fn home_of(path: &str) -> Option<String> {
    let (game, name) = split(path).1.strip_prefix('[')?.split_once("] ")?;
    let name = without_copy_number(name);
    let home = format!("{game}/{name}");
    let is_personal = ["sav", "dem"].contains(&extension(&name)) || name == "temblor.cfg";
    let is_plain = !game.starts_with('.') && temblor_engine::leads_down(home.as_bytes());
    (is_personal && is_plain).then_some(home)
}

/// Browsers call a second download `s0 (1).sav` or `s0(1).sav`.
pub fn without_copy_number(name: &str) -> String {
    let unnumbered = || {
        let (stem, extension) = name.rsplit_once('.')?;
        let (stem, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
        number.parse::<u16>().ok().map(|_| format!("{}.{extension}", stem.trim_end()))
    };
    unnumbered().unwrap_or(name.into())
}
