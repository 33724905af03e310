//! Who gave a command.

use core::fmt;

/// Who gave a command. Each may do all that the ones before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// A demo, or a server on another machine.
    Remote = 1,
    /// The game's program or its HUD's.
    QuakeC,
    /// A config that the game runs, whoever wrote it.
    Config,
    /// A binding or an alias that a config made, once the player has used it.
    Shortcut,
    /// The player's own bindings and stored aliases, and a loose file that they run. A mod may have
    /// brought any of those, so they act for the player only within this game.
    Script,
    /// The console, the menus and the command line.
    Player,
}

impl Source {
    /// Every one of them, the least trusted first.
    pub const ALL: [Self; 6] =
        [Self::Remote, Self::QuakeC, Self::Config, Self::Shortcut, Self::Script, Self::Player];

    /// Whether what it does in this game is the player's own doing.
    pub fn is_players(self) -> bool {
        self >= Self::Script
    }

    /// Reads back `source as u8`, which is never 0.
    pub(crate) fn from_byte(byte: u8) -> Self {
        Self::ALL.into_iter().find(|&source| source as u8 == byte).unwrap_or(Self::Remote)
    }
}

/// It starts a sentence.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Remote => "A demo or a server",
            Self::QuakeC => "The game's QuakeC",
            Self::Config => "A config",
            Self::Shortcut => "A config's binding or alias",
            Self::Script => "A binding or a file",
            Self::Player => "The player",
        })
    }
}
