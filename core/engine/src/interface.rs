//! Who gets the player's keys, and what lies over the game.
//!
//! The console comes first while it is open, then the menu while that is, and otherwise a key runs
//! its binding.

use temblor_base::{Event, Input, Key};
use temblor_client::Host;
use temblor_console::Console;
use temblor_render::{Canvas, Image, Rect, SCREEN_HEIGHT};
use temblor_tower::Press;

use crate::Var;
use crate::input::gestures::{Gesture, Hands, Repeater};
use crate::input::keys::Keys;
use crate::menu::{Menu, Page, Situation, Sound};
use crate::report::{Message, message};
use crate::screen::{
    ConsoleScreen, Counter, Gallery, Notices, draw_backdrop, draw_banner, draw_loading,
};

/// The ticks that a banner stays over a game.
const BANNER_TICKS: u32 = 12 * 60;
/// The most presses that one of Tower's panels takes in a tick.
const MAX_PRESSES: usize = 8;

pub(crate) struct Interface {
    pub(crate) menu: Menu,
    pub(crate) hands: Hands,
    pub(crate) counter: Counter,
    /// What has been pressed for one of Tower's panels since the game's last tick.
    pub(crate) presses: heapless::Vec<Press, MAX_PRESSES>,
    console: ConsoleScreen,
    notices: Notices,
    gallery: Gallery,
    /// The one picture that is shown while the cache cannot be.
    loading: Option<Image>,
    keys: Keys,
    repeater: Repeater,
    pointer: Option<[i16; 2]>,
    /// Something that the player must not miss, and the ticks that it has left.
    banner: Option<(Message, u32)>,
    /// Whether the last event was a press of the console's own key, whose character is not typed.
    was_toggled: bool,
    ticks: u32,
}

impl Interface {
    pub(crate) const fn new() -> Self {
        Self {
            menu: Menu::new(),
            hands: Hands { on_pad: true, circle_confirms: false },
            counter: Counter::new(),
            presses: heapless::Vec::new(),
            console: ConsoleScreen::new(),
            notices: Notices::new(),
            gallery: Gallery::new(),
            loading: None,
            keys: Keys::new(),
            repeater: Repeater::new(),
            pointer: None,
            banner: None,
            was_toggled: false,
            ticks: 0,
        }
    }

    /// Forgets all that came from the last game.
    pub(crate) fn start_afresh(&mut self, loading: Option<Image>) {
        self.make_way();
        self.keys.forget_bindings();
        (self.gallery, self.loading, self.banner) = (Gallery::new(), loading, None);
    }

    /// How many things lie over the game, each of which the player can leave.
    pub(crate) fn depth(&self) -> usize {
        self.menu.depth() + usize::from(self.console.is_open)
    }

    /// Whether the player is busy with something other than the game.
    pub(crate) fn covers_game(&self) -> bool {
        self.depth() > 0
    }

    /// Whether the player is in a menu or the console, with no key held that could change more.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.covers_game() && !self.keys.is_any_down()
    }

    pub(crate) fn shows_console(&self) -> bool {
        self.console.is_open
    }

    pub(crate) fn toggle_console(&mut self, console: &mut Console) {
        self.console.is_open ^= true;
        self.keys.release_all(console);
        self.notices.clear(console);
    }

    /// Puts the console away, and lets go of the game's buttons, for a page that is about to open.
    pub(crate) fn turn_to_menu(&mut self, console: &mut Console) -> &mut Menu {
        self.console.hide();
        self.keys.release_all(console);
        self.banner = None;
        &mut self.menu
    }

    pub(crate) fn open_menu(&mut self, page: Page, host: &mut Host<'_, '_>, situation: &Situation) {
        self.turn_to_menu(host.console).open(page, host, situation);
        Sound::Enter.play(host);
    }

    pub(crate) fn toggle_menu(&mut self, host: &mut Host<'_, '_>, situation: &Situation) {
        if self.menu.is_open() && !self.console.is_open && !situation.is_empty() {
            self.menu.close();
        } else {
            self.open_menu(situation.first_page(), host, situation);
        }
    }

    /// Prints something, and shows it in the middle of the screen too.
    pub(crate) fn announce(&mut self, console: &mut Console, text: impl core::fmt::Display) {
        writeln!(console, "{text}");
        self.banner = Some((message(text), BANNER_TICKS));
    }

    /// As [`Interface::announce`], for a third of the time.
    pub(crate) fn mention(&mut self, console: &mut Console, text: impl core::fmt::Display) {
        self.announce(console, text);
        self.banner.iter_mut().for_each(|(_, left)| *left /= 3);
    }

    /// Prints an error, and shows it in the menu unless the player is reading the console.
    pub(crate) fn complain(
        &mut self,
        error: impl core::fmt::Display,
        host: &mut Host<'_, '_>,
        situation: &Situation,
    ) {
        writeln!(host.console, "{error}");
        if !self.console.is_open {
            self.turn_to_menu(host.console).tell(error, host, situation);
        }
    }

    /// Gets out of the way of a level or demo that the player has asked for.
    pub(crate) fn make_way(&mut self) {
        self.console.hide();
        self.menu.close();
    }

    /// Keeps what has been printed so far off the view.
    pub(crate) fn hush(&mut self, console: &Console) {
        self.notices.clear(console);
    }

    /// Takes a tick's input.
    pub(crate) fn tick(
        &mut self,
        input: &Input,
        host: &mut Host<'_, '_>,
        mut situation: Situation,
    ) {
        self.hands.circle_confirms = input.circle_confirms;
        let has_moved = core::mem::replace(&mut self.pointer, input.pointer) != input.pointer;
        if let Some(pixel) = input.pointer.filter(|_| has_moved) {
            self.hands.on_pad = false;
            if self.shows_menu() {
                self.menu.point(pixel, host, &situation);
            }
        }
        situation.hands = self.hands;
        if situation.shows_panel {
            self.keys.release_all(host.console);
        }
        if let Some(key) = self.repeater.tick() {
            self.press(key, false, host, &situation);
        }
        for &event in &input.events {
            let was_toggled = core::mem::take(&mut self.was_toggled);
            match event {
                Event::Down(key) => {
                    self.hands.on_pad = key.is_on_pad();
                    situation.hands = self.hands;
                    if self.covers_game() || situation.shows_panel {
                        self.repeater.press(key);
                    }
                    let is_fresh = self.keys.note_down(key);
                    self.press(key, is_fresh, host, &situation);
                }
                Event::Up(key) => {
                    self.keys.release(key, host.console);
                    self.repeater.release(key);
                    self.menu.let_go();
                }
                Event::Text(character) if self.console.is_open && !was_toggled => {
                    self.console.type_character(character)
                }
                _ => {}
            }
        }
        if self.shows_menu() {
            self.menu.tick(host, &situation);
        }
    }

    fn shows_menu(&self) -> bool {
        self.menu.is_open() && !self.console.is_open
    }

    fn press(&mut self, key: Key, is_fresh: bool, host: &mut Host<'_, '_>, situation: &Situation) {
        let gesture = self.hands.gesture(key);
        // However the keys are bound, those that steer a menu go on doing so.
        let is_toggle = host.console.bindings.get(key) == Some(b"toggleconsole")
            && (gesture.is_none() || !self.covers_game());
        let is_function_key = (Key::F1.0..=Key::F12.0).contains(&key.0);
        self.was_toggled = is_toggle;
        if self.shows_menu() && self.menu.is_grabbing() {
            self.menu.press(key, is_fresh, host, situation);
        } else if is_toggle || (self.console.is_open && gesture == Some(Gesture::Cancel)) {
            if is_fresh {
                self.toggle_console(host.console);
            }
        } else if is_function_key {
            if is_fresh {
                self.keys.press(key, host.console);
            }
        } else if self.console.is_open {
            self.console.press(key, is_fresh, host, situation);
        } else if key == Key::PAD_START && is_fresh {
            self.toggle_menu(host, situation);
        } else if self.menu.is_open() {
            match self.pointer.filter(|_| key == Key::MOUSE1) {
                Some(pixel) => self.menu.click(pixel, host, situation),
                None => self.menu.press(key, is_fresh, host, situation),
            }
        } else if let Some(gesture) = gesture.filter(|_| situation.shows_panel) {
            let repeats = matches!(gesture, Gesture::Up | Gesture::Down);
            if let Some(press) = crate::tower::press_of(gesture).filter(|_| is_fresh || repeats) {
                self.presses.push(press).ok();
            }
        } else if is_fresh && (key == Key::ESCAPE || !situation.is_playing) {
            self.toggle_menu(host, situation);
        } else if is_fresh {
            self.keys.press(key, host.console);
        }
    }

    /// Moves on what is animated. With nothing behind it, the console `fills` the screen.
    pub(crate) fn advance(&mut self, console: &Console, ticks: u32, fills: bool) {
        let seconds = ticks as f32 / 60.0;
        self.ticks = self.ticks.wrapping_add(ticks);
        self.console.advance(console, seconds, fills, self.hands);
        self.notices.advance(console, seconds);
        if self.menu.is_open() {
            self.notices.clear(console);
        }
        self.banner.take_if(|(_, left)| {
            *left = left.saturating_sub(ticks);
            *left == 0
        });
    }

    /// What is printed while a level loads does not linger over its first frames.
    pub(crate) fn draw_loading(&mut self, canvas: &mut Canvas, console: &Console, progress: f32) {
        self.notices.clear(console);
        draw_loading(canvas, self.loading.as_ref(), progress);
    }

    /// `is_idle` says that nothing has been drawn under this.
    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        host: &mut Host<'_, '_>,
        situation: &Situation,
        is_idle: bool,
    ) {
        let backdrop = (is_idle || self.console.is_showing())
            .then(|| self.gallery.get("conback", host))
            .flatten();
        if is_idle && !self.console.is_open {
            draw_backdrop(canvas, Rect::SCREEN, backdrop.as_ref());
        }
        if self.shows_menu() {
            self.menu.draw((canvas, &mut self.gallery), host, situation, self.ticks);
        } else if self.console.is_showing() {
            self.console.draw(canvas, host.console, backdrop.as_ref(), self.hands);
        } else {
            self.notices.draw(canvas, host.console);
        }
        if let Some((text, _)) = &self.banner {
            draw_banner(canvas, SCREEN_HEIGHT / 6, text.as_bytes());
        }
        if host.console.vars.is_on(Var::ScrShowFps) {
            self.counter.draw(canvas);
        }
    }
}
