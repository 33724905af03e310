//! A menu that a game's own HUD draws. The server owns it, and hears of each key as an impulse.

use temblor_base::Key;
use temblor_protocol::stat;

use crate::Client;

impl Client {
    /// The impulse for the first of a menu's keys, or 0.
    fn menu_impulse(&self) -> u8 {
        self.stats.number(stat::MENU_IMPULSE.into(), &self.status) as u8
    }

    /// Whether the game wants the keys that steer a menu.
    pub fn shows_menu(&self) -> bool {
        self.menu_impulse() != 0
    }

    /// Tells the game of one of those keys, by its place among them.
    pub fn press_menu_key(&mut self, place: u8) {
        if self.shows_menu() {
            self.controls.impulse = self.menu_impulse().saturating_add(place);
        }
    }

    /// Says which keys confirm, cancel and erase, for the HUD to name.
    pub fn name_menu_keys(&mut self, keys: [Key; 3]) {
        self.script.iter_mut().for_each(|script| script.memory.menu_keys = keys);
    }
}
