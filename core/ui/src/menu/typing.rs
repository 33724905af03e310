//! The page on which a line is typed, on a keyboard or with the pad.

use temblor_base::{Event, Key, Name};
use temblor_client::Host;
use temblor_console::{Source, Variables};
use temblor_render::{Canvas, GLYPH, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::activate::run;
use super::{Menu, Sound};
use crate::gestures::Gesture;
use crate::screen::{
    COLUMNS, CURSOR, HINTS_HEIGHT, Keyboard, LINE_HEIGHT, centred, draw_hints, gold, wrapped,
};
use crate::{InputDevice, Situation};

/// The row of the screen that the line is on.
const LINE_TOP: i16 = 112;

/// What is being typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    /// The one that others must give to join this machine's game.
    HostsPassword,
    Address,
    /// For the host that has just asked for one.
    Password,
    Speech,
    TeamSpeech,
}

impl Field {
    fn prompt(self) -> &'static str {
        match self {
            Self::Name => "Your name",
            Self::HostsPassword => "The password that others must give, if any",
            Self::Address => "The host's address: HOST, or HOST:PORT",
            Self::Password => "The game's password",
            Self::Speech => "Say",
            Self::TeamSpeech => "Say to your team",
        }
    }

    /// The text that the line starts with: its variable's, if it has one.
    pub(super) fn value(self, vars: &Variables) -> &[u8] {
        match self {
            Self::Name => vars.text_named(b"_cl_name"),
            Self::HostsPassword => vars.text_named(b"sv_password"),
            _ => None,
        }
        .unwrap_or_default()
    }

    pub(super) fn is_speech(self) -> bool {
        matches!(self, Self::Speech | Self::TeamSpeech)
    }

    fn max_len(self) -> usize {
        match self {
            Self::Name => 15,
            Self::Speech | Self::TeamSpeech => 96,
            _ => Name::CAPACITY,
        }
    }
}

pub(super) struct Typing {
    text: heapless::Vec<u8, 96>,
    keyboard: Keyboard,
}

impl Typing {
    pub(super) const fn new() -> Self {
        Self { text: heapless::Vec::new(), keyboard: Keyboard::new() }
    }

    pub(super) fn begin(&mut self, field: Field, vars: &Variables) {
        self.text = field.value(vars).iter().copied().take(field.max_len()).collect();
    }

    /// `note` says why it is asked for.
    pub(super) fn draw(&self, field: Field, note: &[u8], canvas: &mut Canvas, device: InputDevice) {
        canvas.fill(
            Rect::new(0, LINE_TOP - 2 * LINE_HEIGHT, SCREEN_WIDTH, 4 * LINE_HEIGHT),
            [0, 0, 0, 208],
        );
        for (line, row) in wrapped(note).zip(0..3) {
            centred(canvas, 48 + row * LINE_HEIGHT, line, Canvas::text);
        }
        gold(canvas, GLYPH, LINE_TOP - LINE_HEIGHT - 4, field.prompt().as_bytes());
        let shown = &self.text[self.text.len().saturating_sub(COLUMNS - 1)..];
        canvas.text(GLYPH, LINE_TOP + 2, shown);
        canvas.text(GLYPH * (1 + shown.len() as i16), LINE_TOP + 2, &[CURSOR]);
        if device.on_pad {
            self.keyboard.draw(canvas, device, false);
        } else {
            draw_hints(
                canvas,
                SCREEN_HEIGHT - HINTS_HEIGHT,
                &[(Key::ENTER, "Done"), (Key::ESCAPE, "Cancel")],
            );
        }
    }
}

impl Menu {
    /// What is being typed, if anything.
    pub(super) fn field(&self) -> Option<Field> {
        if let super::Page::Typing(field) = self.top_page().page { Some(field) } else { None }
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.field().is_some()
    }

    pub(crate) fn keyboard(&mut self) -> &mut Keyboard {
        &mut self.typing.keyboard
    }

    /// A `"` becomes a `'`, since the line goes into a command between quotes.
    pub(crate) fn type_character(&mut self, character: u8) {
        if self.field().is_some_and(|field| self.typing.text.len() < field.max_len()) {
            self.typing.text.push(if character == b'"' { b'\'' } else { character }).ok();
        }
    }

    /// Takes a key. One that is not `fresh` is repeating, and only edits.
    pub(super) fn press_to_type(
        &mut self,
        field: Field,
        key: Key,
        is_fresh: bool,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        let event = match situation.device.gesture(key) {
            Some(Gesture::Cancel) => Some(Event::Down(Key::ESCAPE)),
            _ => self.typing.keyboard.press(key, situation.device),
        };
        match event {
            Some(Event::Text(character)) => self.type_character(character),
            Some(Event::Down(Key::BACKSPACE)) => _ = self.typing.text.pop(),
            Some(Event::Down(key @ (Key::ENTER | Key::ESCAPE))) if is_fresh => {
                Sound::Enter.play(host);
                if field.is_speech() && situation.is_playing {
                    self.close()
                } else {
                    self.pop(host, situation)
                }
                if key == Key::ENTER {
                    self.enter(field, host, situation);
                }
            }
            _ => {}
        }
    }

    fn enter(&mut self, field: Field, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        let typed = core::mem::take(&mut self.typing.text);
        let text = typed.trim_ascii();
        match field {
            Field::HostsPassword => {
                _ = host.console.vars.set_named(Source::Player, b"sv_password", text)
            }
            _ if text.is_empty() => {}
            Field::Name => run(host, "name", text),
            Field::Address => self.join(Name::truncated(text), Name::EMPTY, host, situation),
            Field::Password => {
                host.console.vars.set_named(Source::Player, b"password", text).ok();
                run(host, "connect", self.locked_host.as_bytes());
            }
            Field::Speech => run(host, "say", text),
            Field::TeamSpeech => run(host, "say_team", text),
        }
    }
}
