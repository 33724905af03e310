//! Who gets the player's keys, and what lies over the game.
//!
//! The console comes first while it is open, then the menu while that is, and otherwise a key runs
//! its binding.

use core::fmt::Display;

use temblor_base::{Event, Input, Key, Name};
use temblor_client::Host;
use temblor_console::Console;
use temblor_render::{Canvas, Image, Rect, SCREEN_HEIGHT};

use crate::gestures::{Gesture, InputDevice, Repeater};
use crate::keys::Keys;
use crate::menu::{Menu, Page, Question, Request, Sound};
use crate::screen::{
    Banner, ConsoleScreen, FrameCounter, HINTS_HEIGHT, Notices, PictureCache, centred,
    draw_backdrop, draw_hints, draw_loading,
};
use crate::{Hardware, Situation, Var, message};

/// The ticks that a banner stays over a game: an announcement, and a mention.
const LONG_BANNER: u32 = 12 * 60;
const SHORT_BANNER: u32 = 4 * 60;
/// The most presses that a game's own panel takes in a tick.
const MAX_PRESSES: usize = 8;

/// The menu and the console, and the keys that are held.
pub struct Interface {
    menu: Menu,
    device: InputDevice,
    frame_counter: FrameCounter,
    /// What has been pressed for the game's own panel since the game's last tick.
    presses: heapless::Vec<Gesture, MAX_PRESSES>,
    console: ConsoleScreen,
    notices: Notices,
    pictures: PictureCache,
    /// The loading screen's plaque. It is kept apart, since `pictures` cannot be used during a load.
    loading: Option<Image>,
    keys: Keys,
    repeater: Repeater,
    pointer: Option<[i16; 2]>,
    pointed_row: Option<u8>,
    banner: Option<Banner>,
    /// Whether the last event was a press that may have opened the console or a line to type in. The
    /// key's character comes next, and must not be typed there.
    was_toggled: bool,
    ticks: u32,
}

impl Interface {
    /// Nothing is open.
    pub const fn new() -> Self {
        Self {
            menu: Menu::new(),
            device: InputDevice { on_pad: true, circle_confirms: false, is_touch: false },
            frame_counter: FrameCounter::new(),
            presses: heapless::Vec::new(),
            console: ConsoleScreen::new(),
            notices: Notices::new(),
            pictures: PictureCache::new(),
            loading: None,
            keys: Keys::new(),
            repeater: Repeater::new(),
            pointer: None,
            pointed_row: None,
            banner: None,
            was_toggled: false,
            ticks: 0,
        }
    }

    /// Takes the player to have a keyboard and a mouse, until they use something else.
    pub fn expect_keyboard(&mut self) {
        self.device.on_pad = false;
    }

    /// Forgets all that came from the last game.
    pub fn start_afresh(&mut self, loading: Option<Image>) {
        self.make_way();
        self.keys.forget_bindings();
        (self.pictures, self.loading, self.banner) = (PictureCache::new(), loading, None);
    }

    /// How many things lie over the game, each of which the player can leave.
    pub fn depth(&self) -> usize {
        self.menu.depth() + usize::from(self.console.is_open)
    }

    /// Whether the player is busy with something other than the game.
    pub fn covers_game(&self) -> bool {
        self.depth() > 0
    }

    /// Whether the player is in a menu or the console, with no key held that could change more.
    pub fn is_at_rest(&self) -> bool {
        self.covers_game() && !self.keys.is_any_down()
    }

    /// Whether the menu is open, even under the console.
    pub fn is_menu_open(&self) -> bool {
        self.menu.is_open()
    }

    /// Whether keys are being typed or bound, so that every one counts.
    pub fn wants_every_key(&self) -> bool {
        self.console.is_open || self.menu.is_grabbing() || self.menu.is_typing()
    }

    /// Reads again what the menu lists.
    pub fn refresh(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        self.menu.refresh(host, situation);
    }

    /// Notes which row of a game's own panel the pointer is on.
    pub fn point_at_row(&mut self, row: Option<u8>) {
        self.pointed_row = row;
    }

    /// Whether the status bar would only be in the menu's way.
    pub fn hides_hud(&self) -> bool {
        self.menu.hides_hud()
    }

    /// Whether the menu shows the games nearby.
    pub fn wants_search(&self) -> bool {
        self.menu.wants_search()
    }

    /// What the player is holding.
    pub fn device(&self) -> InputDevice {
        self.device
    }

    /// What the menu has asked for since the last call.
    pub fn take_request(&mut self) -> Option<Request> {
        self.menu.request.take()
    }

    /// What has been pressed for the game's own panel since the last call.
    pub fn take_presses(&mut self) -> heapless::Vec<Gesture, MAX_PRESSES> {
        core::mem::take(&mut self.presses)
    }

    /// Counts a frame that took so long, for `scr_showfps`.
    pub fn count_frame(&mut self, micros: u32) {
        self.frame_counter.count(micros);
    }

    /// Opens the main menu or the launcher without a sound, as the player has not asked for it.
    pub fn open_first_page(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        self.menu.open(situation.first_page(), host, situation);
    }

    /// Opens the help pages, of which the first is the controls.
    pub fn open_help(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        self.turn_to_menu(host.console).open(Page::Help, host, situation);
    }

    /// Asks whether to quit.
    pub fn ask_to_quit(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        self.open_page(Page::Ask(Question::Quit), host, situation);
    }

    /// Says why a save cannot be loaded, and offers the start of its level instead.
    pub fn offer_level_start(
        &mut self,
        save: Name,
        why: &dyn Display,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        self.turn_to_menu(host.console).offer_start(save, why, host, situation);
    }

    /// Says why a host has refused, and asks for its password.
    pub fn ask_for_password(
        &mut self,
        name: Name,
        why: &dyn Display,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        writeln!(host.console, "{why}");
        self.turn_to_menu(host.console).ask_for_password(name, why, host, situation);
    }

    /// Whether the console is open.
    pub fn shows_console(&self) -> bool {
        self.console.is_open
    }

    pub(crate) fn toggle_console(&mut self, console: &mut Console) {
        self.console.is_open ^= true;
        self.keys.release_all(console);
        self.notices.clear(console);
    }

    /// Puts the console away, and lets go of the game's buttons, for a page that is about to open.
    fn turn_to_menu(&mut self, console: &mut Console) -> &mut Menu {
        self.console.hide();
        self.keys.release_all(console);
        self.banner = None;
        &mut self.menu
    }

    pub(crate) fn open_page(
        &mut self,
        page: Page,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        self.turn_to_menu(host.console).open(page, host, situation);
        Sound::Enter.play(host);
    }

    pub(crate) fn toggle_menu(&mut self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        if self.menu.is_open() && !self.console.is_open && !situation.is_empty() {
            self.menu.close();
        } else {
            self.open_page(situation.first_page(), host, situation);
        }
    }

    /// Prints something, and shows it in the middle of the screen too.
    pub fn announce(&mut self, console: &mut Console, text: impl Display) {
        writeln!(console, "{text}");
        self.banner = Some(Banner::new(text, LONG_BANNER));
    }

    /// As [`Interface::announce`], for a third of the time.
    pub fn mention(&mut self, console: &mut Console, text: impl Display) {
        writeln!(console, "{text}");
        self.banner = Some(Banner::new(text, SHORT_BANNER));
    }

    /// Briefly shows something that has been printed already, below the crosshair.
    pub fn footnote(&mut self, text: impl Display) {
        self.banner = Some(Banner::new(text, SHORT_BANNER).below_crosshair());
    }

    /// Shows something for as long as this is called in every frame.
    pub fn glimpse(&mut self, text: impl Display) {
        self.banner = Some(Banner::new(text, 8));
    }

    /// Prints an error, and shows it in the menu unless the player is reading the console.
    pub fn complain(
        &mut self,
        error: impl Display,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        writeln!(host.console, "{error}");
        if !self.console.is_open {
            self.turn_to_menu(host.console).tell(error, host, situation);
        }
    }

    /// Gets out of the way of a level or demo that the player has asked for.
    pub fn make_way(&mut self) {
        self.console.hide();
        self.menu.close();
    }

    /// Keeps what has been printed so far off the view.
    pub fn clear_notices(&mut self, console: &Console) {
        self.notices.clear(console);
    }

    /// Takes a tick's input.
    pub fn tick(&mut self, input: &Input, host: &mut Host<'_, '_>, mut situation: Situation<'_>) {
        (self.device.circle_confirms, self.device.is_touch) =
            (input.circle_confirms, input.is_touch);
        self.device.on_pad |= input.is_touch;
        self.menu.follow_touch(input.is_touch);
        let has_moved = core::mem::replace(&mut self.pointer, input.pointer) != input.pointer;
        if let Some(pixel) = input.pointer.filter(|_| has_moved) {
            self.device.on_pad = input.is_touch;
            if self.shows_menu() {
                self.menu.point(pixel, host, &situation);
            }
        }
        situation.device = self.device;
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
                    // A computer pauses with START too, and may have no pad.
                    let has_pad =
                        situation.hardware == Hardware::Psp || input.second_stick.is_some();
                    self.device.on_pad =
                        input.is_touch || key.is_on_pad() && (has_pad || key != Key::PAD_START);
                    situation.device = self.device;
                    if self.covers_game() || situation.shows_panel {
                        self.repeater.press(key);
                    }
                    let is_fresh = self.keys.note_down(key);
                    let key = self.tap_keyboard(key).unwrap_or(key);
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
                Event::Text(character) if self.shows_menu() && !was_toggled => {
                    self.menu.type_character(character)
                }
                _ => {}
            }
        }
        if self.shows_menu() {
            self.menu.tick(host, &situation);
        }
    }

    /// If a press is a tap on the on-screen keyboard, chooses the key under the finger, and returns the
    /// pad's button that types the chosen key.
    fn tap_keyboard(&mut self, key: Key) -> Option<Key> {
        let pixel = self.pointer.filter(|_| key == Key::MOUSE1 && self.device.is_touch)?;
        let keyboard = match self.console.is_open {
            true => &mut self.console.keyboard,
            false if self.menu.is_typing() => self.menu.keyboard(),
            false => return None,
        };
        keyboard.point(pixel).then(|| self.device.yes_and_no()[0])
    }

    fn shows_menu(&self) -> bool {
        self.menu.is_open() && !self.console.is_open
    }

    fn press(
        &mut self,
        key: Key,
        is_fresh: bool,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        let tapped = self.pointed_row.filter(|_| key == Key::MOUSE1 && self.device.is_touch);
        let gesture = tapped.map(Gesture::Row).or(self.device.gesture(key));
        // However the keys are bound, those that steer a menu go on doing so.
        let is_toggle = match host.console.bindings.get(key) {
            // A game may have a use for SELECT, but not under a menu.
            _ if key == Key::PAD_SELECT && self.covers_game() => true,
            Some(text) => text == b"toggleconsole" && (gesture.is_none() || !self.covers_game()),
            None => key == Key(b'`'),
        };
        let is_function_key = (Key::F1.0..=Key::F12.0).contains(&key.0);
        let was_typing = self.shows_menu() && self.menu.is_typing();
        self.was_toggled = !was_typing && (is_toggle || !self.console.is_open);
        if was_typing || (self.shows_menu() && self.menu.is_grabbing()) {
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
            if is_fresh || repeats {
                self.presses.push(gesture).ok();
            }
        } else if key == Key::MOUSE1 && self.device.is_touch && situation.is_playing {
            // A tap has missed every row.
        } else if is_fresh && (key == Key::ESCAPE || !situation.is_playing) {
            self.toggle_menu(host, situation);
        } else if is_fresh {
            self.keys.press(key, host.console);
        }
    }

    /// Runs the animations and timers for some ticks. The console `fills` the screen if nothing is behind it.
    pub fn advance(&mut self, console: &Console, ticks: u32, fills: bool) {
        let seconds = ticks as f32 / 60.0;
        self.ticks = self.ticks.wrapping_add(ticks);
        self.console.advance(console, seconds, fills, self.device);
        self.notices.advance(console, seconds);
        if self.menu.hides_hud() {
            self.notices.clear(console);
        }
        self.banner.take_if(|banner| banner.expires_after(ticks));
    }

    /// Draws the loading screen. What is printed while a level loads does not linger over its first frames.
    pub fn draw_loading(&mut self, canvas: &mut Canvas, console: &Console, progress: f32) {
        self.notices.clear(console);
        draw_loading(canvas, self.loading.as_ref(), progress);
    }

    /// Adds to the loading screen what it is waiting for.
    pub fn draw_wait(&self, canvas: &mut Canvas, text: &dyn Display, may_cancel: bool) {
        centred(canvas, SCREEN_HEIGHT / 2 + 32, message(text).as_bytes(), Canvas::text);
        if may_cancel {
            draw_hints(
                canvas,
                SCREEN_HEIGHT - HINTS_HEIGHT,
                &[(self.device.escape_key(), "Give up")],
            );
        }
    }

    /// Draws all that lies over the game. `is_idle` says that nothing has been drawn under this.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
        is_idle: bool,
    ) {
        let backdrop = (is_idle || self.console.is_showing())
            .then(|| self.pictures.get("conback", host))
            .flatten();
        if is_idle && !self.console.is_open {
            draw_backdrop(canvas, Rect::SCREEN, backdrop.as_ref());
        }
        if self.shows_menu() {
            self.menu.draw(canvas, &mut self.pictures, host, situation, self.ticks);
            if self.menu.is_typing() {
                self.notices.draw(canvas, host.console, situation.is_shared);
            }
        } else if self.console.is_showing() {
            self.console.draw(canvas, host.console, backdrop.as_ref(), self.device);
        } else {
            self.notices.draw(canvas, host.console, situation.is_shared);
        }
        if let Some(banner) = &self.banner {
            banner.draw(canvas);
        }
        if host.console.vars.is_on(Var::ScrShowFps) {
            self.frame_counter.draw(canvas);
        }
    }
}

impl Default for Interface {
    fn default() -> Self {
        Self::new()
    }
}
