//! The commands that the menu can bind.

use temblor_base::Key;
use temblor_console::{Bindings, NoRoom};

pub(super) struct Action {
    pub(super) label: &'static str,
    command: &'static str,
}

const fn action(label: &'static str, command: &'static str) -> Action {
    Action { label, command }
}

pub(super) const ACTIONS: &[Action] = &[
    action("Fire", "+attack"),
    action("Jump", "+jump"),
    action("Use or talk", "+use"),
    action("Crouch", "+button3"),
    action("Stay low, or down", "impulse 20"),
    action("Reload", "+button4"),
    action("Buy", "impulse 21"),
    action("Scope", "impulse 22"),
    action("Bag", "tower_bag"),
    action("Map", "tower_map"),
    action("Next weapon", "impulse 10"),
    action("Previous weapon", "impulse 12"),
    action("Weapon wheel", "+weaponwheel"),
    action("Forward", "+forward"),
    action("Back", "+back"),
    action("Step left", "+moveleft"),
    action("Step right", "+moveright"),
    action("Turn left", "+left"),
    action("Turn right", "+right"),
    action("Look up", "+lookup"),
    action("Look down", "+lookdown"),
    action("Centre view", "centerview"),
    action("Run or walk", "+speed"),
    action("Sidestep", "+strafe"),
    action("Swim up", "+moveup"),
    action("Swim down", "+movedown"),
    action("Scores", "+showscores"),
    action("Quick save", "save quick"),
    action("Quick load", "load quick"),
    action("Screenshot", "screenshot"),
    action("Console", "toggleconsole"),
];

/// The kinds of game, each of which has a use for other commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Genre {
    Quake,
    Matches,
    Tower,
}

impl Action {
    /// Whether it does anything in a game.
    pub(super) fn is_for(&self, genre: Genre) -> bool {
        match self.command {
            "tower_bag" | "tower_map" => genre == Genre::Tower,
            "+button3" | "+button4" | "impulse 20" | "impulse 21" | "impulse 22" => {
                genre == Genre::Matches
            }
            "+use" => genre != Genre::Quake,
            "+moveup" | "+movedown" => genre == Genre::Quake,
            "+jump" | "+weaponwheel" | "centerview" | "+showscores" => genre != Genre::Tower,
            _ => true,
        }
    }

    /// The keys that do it: those of the pad, or else those of the keyboard and mouse.
    pub(super) fn keys(&self, bindings: &Bindings, on_pad: bool) -> impl Iterator<Item = Key> {
        let does_it = |text: &[u8]| text.eq_ignore_ascii_case(self.command.as_bytes());
        let found =
            bindings.iter().filter(move |&(key, text)| key.is_on_pad() == on_pad && does_it(text));
        found.map(|(key, _)| key)
    }

    pub(super) fn unbind(&self, bindings: &mut Bindings, on_pad: bool) {
        let keys: heapless::Vec<Key, 256> = self.keys(bindings, on_pad).take(256).collect();
        keys.into_iter().for_each(|key| bindings.unbind(key));
    }

    /// Makes a key the only one of its kind that does it.
    pub(super) fn bind(&self, bindings: &mut Bindings, key: Key) -> Result<(), NoRoom> {
        self.unbind(bindings, key.is_on_pad());
        bindings.bind(key, self.command.as_bytes())
    }
}
