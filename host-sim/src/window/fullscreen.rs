//! Whether the player last left the window filling the screen.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::tool;

const HEADING: &str = "// Temblor's window, version 1";

/// The file in the base directory that says so.
pub(super) struct Preference(PathBuf);

impl Preference {
    pub(super) fn of(base: &Path) -> Self {
        Self(base.join("temblor.window"))
    }

    pub(super) fn is_fullscreen(&self) -> bool {
        fs::read_to_string(&self.0).is_ok_and(|text| text.lines().any(|it| it == "fullscreen 1"))
    }

    pub(super) fn keep(&self, is_fullscreen: bool) {
        let text = format!("{HEADING}\nfullscreen {}\n", u8::from(is_fullscreen));
        if let Err(error) = tool::replace(&self.0, |file| Ok(file.write_all(text.as_bytes())?)) {
            tool::complain(format_args!("{error:#}"));
        }
    }
}
