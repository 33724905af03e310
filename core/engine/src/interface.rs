//! Who gets the player's keys, and what lies over the game.

use temblor_base::{Event, Key};
use temblor_console::Console;
use temblor_render::{Canvas, SCREEN_HEIGHT};

use crate::input::keys::Keys;
use crate::report::{Message, message};
use crate::screen::{Art, ConsoleScreen, Notices, draw_banner};
use crate::session::Session;

/// The seconds that a banner stays over a game.
const BANNER_SECONDS: f32 = 12.0;

pub(crate) struct Interface {
    pub(crate) art: Art,
    keys: Keys,
    console: ConsoleScreen,
    notices: Notices,
    /// Something that the player must not miss, and the seconds that it has left.
    banner: Option<(Message, f32)>,
    /// Whether the last event was a press of the console's own key, whose character is not typed.
    was_toggled: bool,
}

impl Interface {
    pub(crate) const fn new() -> Self {
        Self {
            art: Art::NONE,
            keys: Keys::new(),
            console: ConsoleScreen::new(),
            notices: Notices::new(),
            banner: None,
            was_toggled: false,
        }
    }

    /// Whether the player is busy with something other than the game.
    pub(crate) fn covers_game(&self) -> bool {
        self.console.is_open
    }

    pub(crate) fn toggle_console(&mut self, console: &mut Console) {
        self.console.is_open ^= true;
        self.keys.release_all(console);
        self.notices.clear(console);
    }

    /// Prints something, and shows it in the middle of the screen too.
    pub(crate) fn announce(&mut self, console: &mut Console, text: impl core::fmt::Display) {
        writeln!(console, "{text}");
        self.banner = Some((message(text), BANNER_SECONDS));
    }

    /// Gets out of the way of a level or demo that the player has asked for.
    pub(crate) fn make_way(&mut self) {
        self.console.hide();
    }

    pub(crate) fn handle(&mut self, event: Event, console: &mut Console, session: &Session) {
        let is_typing = self.console.is_open || session.is_idle();
        let was_toggled = core::mem::take(&mut self.was_toggled);
        match event {
            Event::Down(key) => {
                let is_fresh = self.keys.note_down(key);
                self.was_toggled = console.bindings.get(key) == Some(b"toggleconsole");
                match key {
                    Key::ESCAPE | Key::PAD_START if is_fresh => self.back(console, session),
                    _ if is_typing && !self.was_toggled => self.console.press(key, console),
                    _ if is_fresh => self.keys.press(key, console),
                    _ => {}
                }
            }
            Event::Up(key) => self.keys.release(key, console),
            Event::Text(character) if is_typing && !was_toggled => {
                self.console.type_character(character)
            }
            _ => {}
        }
    }

    /// Closes the console, or else pauses the game, or else starts one.
    fn back(&mut self, console: &mut Console, session: &Session) {
        self.banner = None;
        if self.console.is_open && !session.is_idle() {
            self.toggle_console(console);
        } else {
            console.append_line(&[if session.server.is_running() {
                b"pause"
            } else {
                b"map start"
            }]);
        }
    }

    pub(crate) fn advance(&mut self, console: &Console, session: &Session, seconds: f32) {
        self.console.advance(console, seconds, session.is_idle());
        self.notices.advance(console, seconds);
        if !session.is_idle() {
            self.banner.take_if(|(_, left)| {
                *left -= seconds;
                *left <= 0.0
            });
        }
    }

    /// What is printed while a level loads does not linger over its first frames.
    pub(crate) fn draw_loading(&mut self, canvas: &mut Canvas, console: &Console, progress: f32) {
        self.notices.clear(console);
        self.art.draw_loading(canvas, progress);
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, console: &Console) {
        if self.console.is_showing() {
            self.console.draw(canvas, console, self.art.backdrop.as_ref());
        } else {
            self.notices.draw(canvas, console);
        }
        if let Some((text, _)) = &self.banner {
            draw_banner(canvas, SCREEN_HEIGHT / 6, text.as_bytes());
        }
    }
}
