//! What the interface needs to know of the rest of the engine.

use core::fmt::Display;

use temblor_games::Game;
use temblor_games::built_in::Rules;
use temblor_net::Found;

use crate::InputDevice;
use crate::menu::Page;

/// What the player is sitting at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hardware {
    /// A PSP, or a simulation of one.
    #[default]
    Psp,
    /// A window or a page that shows a PSP's picture.
    Computer,
    /// One that a GPU draws in.
    ComputerWithGpu,
}

/// The engine's state at one moment, as far as it decides what the menus show and do.
#[derive(Clone, Copy)]
pub struct Situation<'g> {
    /// The game whose files are in use.
    pub game: &'g Game,
    /// Whether the player has a game in progress.
    pub is_playing: bool,
    /// Whether others are in it, or can join it.
    pub is_shared: bool,
    /// The games that a search has found.
    pub nearby: &'g [Found],
    /// Why that has stopped.
    pub search_error: Option<&'g dyn Display>,
    /// Whether a panel of the game's own wants the keys that steer a menu.
    pub shows_panel: bool,
    /// Whether a demo is playing, or the next is about to.
    pub shows_demo: bool,
    /// Whether a script is in charge, which cannot answer questions.
    pub is_unattended: bool,
    /// What the player is sitting at.
    pub hardware: Hardware,
    /// What the player is holding.
    pub device: InputDevice,
    /// Shows its argument the usage of every command, for completion.
    pub usages: fn(&mut dyn FnMut(&'static str)),
}

impl Situation<'_> {
    /// The page that the others are opened from.
    pub(crate) fn first_page(&self) -> Page {
        if self.game.is_launcher { Page::Launcher } else { Page::Main }
    }

    /// Whether this game is one that others could join.
    pub(crate) fn can_be_shared(&self) -> bool {
        !self.game.is_launcher && self.game.rules() == Rules::QuakeC
    }

    /// Whether closing the menu would leave the screen empty.
    pub(crate) fn is_empty(&self) -> bool {
        !self.is_playing && !self.shows_demo
    }
}
