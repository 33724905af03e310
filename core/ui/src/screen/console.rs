//! The console as it slides down over the game.

use temblor_base::{Event, Key, math};
use temblor_client::Host;
use temblor_console::{Console, Source};
use temblor_render::{Canvas, GLYPH, Image, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::completion::complete;
use super::keyboard::{KEYBOARD_TOP, Keyboard};
use super::line::Line;
use super::{COLUMNS, draw_backdrop};
use crate::Situation;
use crate::Var;
use crate::gestures::InputDevice;

/// The font's block, which blinks at the cursor.
pub(crate) const CURSOR: u8 = 11;
/// The rows that a page key scrolls.
const PAGE: usize = 6;

pub(crate) struct ConsoleScreen {
    /// Whether the player has asked for it.
    pub(crate) is_open: bool,
    /// The pixels of the screen that it covers.
    height: f32,
    /// The newest rows that are scrolled out of sight.
    scrolled: usize,
    blink: f32,
    line: Line,
    pub(crate) keyboard: Keyboard,
}

impl ConsoleScreen {
    pub(crate) const fn new() -> Self {
        Self {
            is_open: false,
            height: 0.0,
            scrolled: 0,
            blink: 0.0,
            line: Line::new(),
            keyboard: Keyboard::new(),
        }
    }

    pub(crate) fn is_showing(&self) -> bool {
        self.height > 0.0
    }

    /// Takes it off the screen at once.
    pub(crate) fn hide(&mut self) {
        (self.is_open, self.height) = (false, 0.0);
    }

    /// With nothing behind it, it `fills` what the keyboard leaves of the screen.
    pub(crate) fn advance(
        &mut self,
        console: &Console,
        seconds: f32,
        fills: bool,
        device: InputDevice,
    ) {
        let goal = f32::from(match (self.is_open, device.on_pad) {
            (false, _) => 0,
            (true, true) => KEYBOARD_TOP,
            (true, false) if fills => SCREEN_HEIGHT,
            (true, false) => SCREEN_HEIGHT / 2,
        });
        let travel = math::max(console.vars.number(Var::ScrConSpeed), 1.0) * seconds;
        self.height = if fills {
            goal
        } else {
            math::clamp(goal, self.height - travel, self.height + travel)
        };
        self.blink = if self.blink < 0.5 { self.blink + seconds } else { 0.0 };
    }

    pub(crate) fn type_character(&mut self, character: u8) {
        self.line.insert(character);
    }

    /// Takes a key. One that is not `fresh` is repeating, and only edits and scrolls.
    pub(crate) fn press(
        &mut self,
        key: Key,
        is_fresh: bool,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        let key = match self.keyboard.press(key, situation.device) {
            Some(Event::Down(key)) => key,
            Some(Event::Text(character)) => return self.type_character(character),
            _ => return,
        };
        let console = &mut *host.console;
        match key {
            Key::ENTER | Key::KP_ENTER | Key::TAB if !is_fresh => {}
            Key::TAB => complete(&mut self.line, host, situation),
            Key::ENTER | Key::KP_ENTER => {
                let text = self.line.take();
                [b"]", &text[..], b"\n"].into_iter().for_each(|part| console.print(part));
                console.append_line(Source::Player, &[&text]);
                self.scrolled = 0;
            }
            Key::PAGE_UP | Key::WHEEL_UP => {
                self.scrolled =
                    (self.scrolled + PAGE).min(console.scrollback.rows().len().saturating_sub(PAGE))
            }
            Key::PAGE_DOWN | Key::WHEEL_DOWN => self.scrolled = self.scrolled.saturating_sub(PAGE),
            _ => self.line.edit(key),
        }
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        console: &Console,
        backdrop: Option<&Image>,
        device: InputDevice,
    ) {
        let bottom = self.height as i16;
        let place = Rect::new(0, bottom - SCREEN_HEIGHT, SCREEN_WIDTH, SCREEN_HEIGHT);
        draw_backdrop(canvas, place, backdrop);
        let prompt = bottom - 2 * GLYPH;
        for (y, row) in (1 - GLYPH..=prompt - GLYPH)
            .rev()
            .step_by(GLYPH as usize)
            .zip(console.scrollback.rows().skip(self.scrolled))
        {
            canvas.text(GLYPH, y, row);
        }
        let first = self.line.cursor.saturating_sub(COLUMNS - 2);
        canvas.text(GLYPH, prompt, b"]");
        canvas.text(2 * GLYPH, prompt, &self.line.text[first..]);
        if self.blink < 0.25 {
            canvas.text((2 + self.line.cursor - first) as i16 * GLYPH, prompt, &[CURSOR]);
        }
        if self.is_open && device.on_pad {
            self.keyboard.draw(canvas, device, true);
        }
    }
}
