//! The keyboard on the screen, for typing with the pad or a finger.

use temblor_base::{Event, Key};
use temblor_render::{Canvas, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::hints::{HINTS_HEIGHT, draw_hints};
use super::{HIGHLIGHT, gold, width_of};
use crate::gestures::{Gesture, InputDevice};

const COLUMNS: usize = 13;
/// The console ignores case, so there are no capitals.
const CHARACTERS: [&[u8; COLUMNS]; 4] =
    [b"1234567890-+_", b"qwertyuiop/*=", b"asdfghjkl;\":'", b"zxcvbnm,.?!#$"];
/// The last row: each key's label, the columns that it spans, and what it does.
const SPECIALS: [(&str, usize, Event); 6] = [
    ("Older", 2, Event::Down(Key::UP)),
    ("Newer", 2, Event::Down(Key::DOWN)),
    ("Space", 5, Event::Text(b' ')),
    ("<", 1, Event::Down(Key::LEFT)),
    (">", 1, Event::Down(Key::RIGHT)),
    ("Enter", 2, Event::Down(Key::ENTER)),
];
const ROWS: usize = CHARACTERS.len() + 1;
const CELL: [i16; 2] = [28, 16];

/// The first row of the screen that the keyboard covers.
pub(super) const KEYBOARD_TOP: i16 = SCREEN_HEIGHT - HINTS_HEIGHT - ROWS as i16 * CELL[1] - 4;

const LEFT: i16 = (SCREEN_WIDTH - COLUMNS as i16 * CELL[0]) / 2;

struct Cap {
    label: &'static [u8],
    columns: core::ops::Range<usize>,
    event: Event,
}

fn cap_at(row: usize, column: usize) -> Cap {
    if let Some(characters) = CHARACTERS.get(row) {
        let columns = column..column + 1;
        return Cap {
            label: &characters[columns.clone()],
            columns,
            event: Event::Text(characters[column]),
        };
    }
    let (mut start, mut index) = (0, 0);
    while start + SPECIALS[index].1 <= column {
        (start, index) = (start + SPECIALS[index].1, index + 1);
    }
    let (label, span, event) = SPECIALS[index];
    Cap { label: label.as_bytes(), columns: start..start + span, event }
}

pub(crate) struct Keyboard {
    row: usize,
    column: usize,
}

impl Keyboard {
    pub(crate) const fn new() -> Self {
        Self { row: 2, column: 4 }
    }

    /// Chooses the key at a pixel, and says whether there is one.
    pub(crate) fn point(&mut self, [x, y]: [i16; 2]) -> bool {
        let column = (x - LEFT).div_euclid(CELL[0]) as usize;
        let row = (y - KEYBOARD_TOP - 4).div_euclid(CELL[1]) as usize;
        let is_key = row < ROWS && column < COLUMNS;
        if is_key {
            *self = Self { row, column };
        }
        is_key
    }

    /// Returns what a real keyboard would have sent for one of the pad's buttons. Other keys pass through.
    pub(crate) fn press(&mut self, button: Key, device: InputDevice) -> Option<Event> {
        if !button.is_on_pad() {
            return Some(Event::Down(button));
        }
        let cap = cap_at(self.row, self.column);
        match device.gesture(button) {
            Some(Gesture::Up) => self.row = (self.row + ROWS - 1) % ROWS,
            Some(Gesture::Down) => self.row = (self.row + 1) % ROWS,
            Some(Gesture::Left) => self.column = (cap.columns.start + COLUMNS - 1) % COLUMNS,
            Some(Gesture::Right) => self.column = cap.columns.end % COLUMNS,
            Some(Gesture::Confirm) => return Some(cap.event),
            Some(Gesture::Erase) => return Some(Event::Down(Key::BACKSPACE)),
            Some(Gesture::PageUp) => return Some(Event::Down(Key::PAGE_UP)),
            Some(Gesture::PageDown) => return Some(Event::Down(Key::PAGE_DOWN)),
            None if button == Key::PAD_TRIANGLE => return Some(Event::Down(Key::TAB)),
            None if button == Key::PAD_START => return Some(Event::Down(Key::ENTER)),
            _ => {}
        }
        None
    }

    /// Only the console completes words, and has a history and a cursor that moves.
    pub(crate) fn draw(&self, canvas: &mut Canvas, device: InputDevice, is_console: bool) {
        canvas.fill(Rect::new(0, KEYBOARD_TOP, SCREEN_WIDTH, SCREEN_HEIGHT), [8, 6, 4, 232]);
        let cells = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        for (row, column) in cells {
            let Cap { label, columns, event } = cap_at(row, column);
            let is_arrow = matches!(event, Event::Down(key) if key != Key::ENTER);
            let label = if is_arrow && !is_console { b"" } else { label };
            if columns.start != column {
                continue;
            }
            let (x, y) = (LEFT + column as i16 * CELL[0], KEYBOARD_TOP + 4 + row as i16 * CELL[1]);
            let place = Rect::new(x + 1, y + 1, columns.len() as i16 * CELL[0] - 2, CELL[1] - 2);
            let is_chosen = row == self.row && columns.contains(&self.column);
            canvas.fill(place, if is_chosen { HIGHLIGHT } else { [255, 255, 255, 20] });
            let write = if is_chosen { Canvas::text } else { gold };
            write(canvas, place.x + (place.width - width_of(label)) / 2, y + 4, label);
        }
        let [yes, no] = device.yes_and_no();
        let hints = [
            (yes, "Type"),
            (Key::PAD_SQUARE, "Erase"),
            (Key::PAD_TRIANGLE, "Complete"),
            (Key::PAD_START, "Enter"),
            (no, "Close"),
        ];
        let hints: heapless::Vec<_, 5> =
            hints.into_iter().filter(|it| is_console || it.0 != Key::PAD_TRIANGLE).collect();
        draw_hints(canvas, SCREEN_HEIGHT - HINTS_HEIGHT, &hints);
    }
}
