//! What a key means to a menu, whatever it is bound to.

use temblor_base::Key;

/// The ticks that a button is held before it repeats, and between repeats.
const REPEAT_DELAY: u32 = 20;
const REPEAT_PERIOD: u32 = 4;

/// A step through a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its step")]
pub enum Gesture {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Confirm,
    Cancel,
    Erase,
    /// A tap on a numbered row of a game's own menu.
    Row(u8),
}

impl Gesture {
    /// The number that stands for it in a game that uses `menu_impulse`.
    pub fn number(self) -> u8 {
        match self {
            Self::Up => 0,
            Self::Down => 1,
            Self::Left => 2,
            Self::Right => 3,
            Self::PageUp => 4,
            Self::PageDown => 5,
            Self::Confirm => 6,
            Self::Cancel => 7,
            Self::Erase => 8,
            Self::Row(row) => row.saturating_add(16),
        }
    }
}

/// What the player is holding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InputDevice {
    /// Whether the last press was on the pad.
    pub on_pad: bool,
    /// Whether circle means yes and cross no, as on a Japanese PSP.
    pub(crate) circle_confirms: bool,
    /// Whether the pad is one on a screen, whose rows are tapped too.
    pub is_touch: bool,
}

impl InputDevice {
    /// The pad's buttons for yes and for no.
    pub fn yes_and_no(self) -> [Key; 2] {
        if self.circle_confirms {
            [Key::PAD_CIRCLE, Key::PAD_CROSS]
        } else {
            [Key::PAD_CROSS, Key::PAD_CIRCLE]
        }
    }

    /// The keys to name for confirming, cancelling and erasing.
    pub fn menu_keys(self) -> [Key; 3] {
        let [yes, no] = self.yes_and_no();
        if self.on_pad {
            [yes, no, Key::PAD_SQUARE]
        } else {
            [Key::ENTER, Key::ESCAPE, Key::DELETE]
        }
    }

    /// The key to name for getting out of a wait, which no binding can take.
    pub(crate) fn escape_key(self) -> Key {
        if self.on_pad { Key::PAD_START } else { Key::ESCAPE }
    }

    pub(crate) fn gesture(self, key: Key) -> Option<Gesture> {
        let [yes, no] = self.yes_and_no();
        Some(match key {
            Key::UP | Key::PAD_UP | Key::WHEEL_UP => Gesture::Up,
            Key::DOWN | Key::PAD_DOWN | Key::WHEEL_DOWN => Gesture::Down,
            Key::LEFT | Key::PAD_LEFT => Gesture::Left,
            Key::RIGHT | Key::PAD_RIGHT => Gesture::Right,
            Key::PAGE_UP | Key::PAD_L => Gesture::PageUp,
            Key::PAGE_DOWN | Key::PAD_R => Gesture::PageDown,
            Key::BACKSPACE | Key::DELETE | Key::PAD_SQUARE => Gesture::Erase,
            Key::ENTER | Key::KP_ENTER | Key::SPACE => Gesture::Confirm,
            Key::ESCAPE | Key::MOUSE2 => Gesture::Cancel,
            _ if key == yes => Gesture::Confirm,
            _ if key == no => Gesture::Cancel,
            _ => return None,
        })
    }
}

/// Repeats the pad's last button while it is held, as a keyboard does for its keys.
pub(crate) struct Repeater {
    /// The button, and the ticks until it next repeats.
    held: Option<(Key, u32)>,
}

impl Repeater {
    pub(crate) const fn new() -> Self {
        Self { held: None }
    }

    pub(crate) fn press(&mut self, key: Key) {
        self.held = key.is_on_pad().then_some((key, REPEAT_DELAY));
    }

    pub(crate) fn release(&mut self, key: Key) {
        self.held.take_if(|(held, _)| *held == key);
    }

    /// The button that repeats in this tick, if one does.
    pub(crate) fn tick(&mut self) -> Option<Key> {
        let (key, left) = self.held.as_mut()?;
        *left -= 1;
        (*left == 0).then(|| {
            *left = REPEAT_PERIOD;
            *key
        })
    }
}
