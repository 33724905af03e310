//! Where the console's text goes besides the screen.

use temblor_base::{GamePath, Name, Path, Platform, WriteMode};
use temblor_console::Console;
use temblor_ui::message;

use crate::VERSION;

/// Where errors are kept. On the PSP a failure of the program itself goes there too.
const ERRORS: Path<'_> = Path::Data(b"temblor.log");
/// The length at which that file starts again.
const MAX_ERRORS_LEN: u32 = 64 * 1024;
/// The length at which `qconsole.log` does, since a game can print without end.
const MAX_COPY_LEN: usize = 8 << 20;

/// Adds to the file an error that the player has been shown, so nothing is lost if that fails.
pub(crate) fn keep_error(platform: &mut dyn Platform, game: Name, error: impl core::fmt::Display) {
    let len =
        platform.open(ERRORS).inspect(|&file| platform.close(file)).map_or(0, |file| file.len);
    let mode = if len < MAX_ERRORS_LEN { WriteMode::Append } else { WriteMode::Replace };
    let parts =
        [message(format_args!("Temblor {VERSION}, {game}: ")), message(error), message('\n')];
    for (part, mode) in parts.iter().zip([mode, WriteMode::Append, WriteMode::Append]) {
        platform.write(ERRORS, mode, part.as_bytes()).ok();
    }
}

/// The platform's log, and the game's `qconsole.log` if `--condebug` asks for it.
pub(crate) struct Log {
    is_copied: bool,
    game: Option<Name>,
    /// The bytes in the copy.
    len: usize,
}

impl Log {
    pub(crate) const fn new() -> Self {
        Self { is_copied: false, game: None, len: 0 }
    }

    /// Starts to copy the console.
    pub(crate) fn enable_copy(&mut self) {
        self.is_copied = true;
    }

    /// Sends the copy, if there is one, to a game's folder from now on.
    pub(crate) fn follow(&mut self, game: Option<Name>) {
        if game != self.game {
            (self.game, self.len) = (game, 0);
        }
    }

    pub(crate) fn drain(&mut self, console: &mut Console, platform: &mut dyn Platform) {
        let mut written = Ok(());
        console.drain_log(|text| {
            platform.log(text);
            if let Some(game) = self.game.filter(|_| self.is_copied) {
                let kept = if self.len + text.len() > MAX_COPY_LEN { 0 } else { self.len };
                let mode = if kept == 0 { WriteMode::Replace } else { WriteMode::Append };
                let path = GamePath::new(game, &[b"qconsole.log"]);
                written = platform.write(Path::Data(&path), mode, text.as_bytes());
                self.len = kept + text.len();
            }
        });
        if let Err(error) = written {
            self.is_copied = false;
            writeln!(console, "qconsole.log {error}.");
        }
    }
}
