//! Where the console's text goes besides the screen.

use temblor_base::{Name, Path, Platform, WriteMode};
use temblor_console::Console;

/// The platform's log, and the game's `qconsole.log` if `--condebug` asks for it.
pub(crate) struct Log {
    file: Option<heapless::Vec<u8, { Name::CAPACITY + 16 }>>,
    mode: WriteMode,
}

impl Log {
    pub(crate) const fn new() -> Self {
        Self { file: None, mode: WriteMode::Replace }
    }

    pub(crate) fn copy_to_folder(&mut self, game: Name) {
        *self = Self {
            file: Some(game.as_bytes().iter().chain(b"/qconsole.log").copied().collect()),
            ..Self::new()
        };
    }

    pub(crate) fn drain(&mut self, console: &mut Console, platform: &mut dyn Platform) {
        let mut written = Ok(());
        console.drain_log(|text| {
            platform.log(text);
            if let Some(file) = &self.file {
                written = platform.write(
                    Path::Data(file),
                    core::mem::replace(&mut self.mode, WriteMode::Append),
                    text.as_bytes(),
                );
            }
        });
        if let Err(error) = written {
            self.file = None;
            writeln!(console, "qconsole.log {error}.");
        }
    }
}
