/// The most key and text events that one frame can carry.
pub const MAX_EVENTS: usize = 64;

/// What the player did since the last frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Presses, releases and typing, oldest first. A tap within one frame is both of its events.
    pub events: heapless::Vec<Event, MAX_EVENTS>,
    /// The mouse's movement in counts, rightwards and downwards.
    pub mouse: [f32; 2],
    /// The PSP's stick or a gamepad's left one, from −1 to 1, rightwards and downwards, with no
    /// dead zone taken off.
    pub stick: [f32; 2],
    /// A gamepad's right stick, where there is one.
    pub second_stick: Option<[f32; 2]>,
    /// The screen's pixel that the mouse points at, while it is over the screen and not captured.
    pub pointer: Option<[i16; 2]>,
    /// Whether circle says yes and cross says no, as on a Japanese PSP.
    pub circle_confirms: bool,
    /// Whether the pad's buttons and the pointer are a finger's, for which rows are made taller.
    pub is_touch: bool,
}

/// One thing that happened on the keyboard, mouse or pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or repeated while held.
    Down(Key),
    /// A key came up.
    Up(Key),
    /// A printable ASCII character was typed.
    Text(u8),
}

/// A key or button. A printable key is its unshifted ASCII character on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u8);

macro_rules! named_keys {
    ($($constant:ident = $code:literal $name:literal,)*) => {
        impl Key {
            $(
                #[doc = concat!("The key that `bind` calls `", $name, "`.")]
                pub const $constant: Self = Self($code);
            )*

            /// The keys that are not printable characters, and what `bind` calls them.
            pub const NAMED: &[(Self, &str)] = &[$((Self::$constant, $name)),*];
        }
    };
}

named_keys! {
    TAB = 9 "TAB",
    ENTER = 13 "ENTER",
    ESCAPE = 27 "ESCAPE",
    SPACE = 32 "SPACE",
    SEMICOLON = 59 "SEMICOLON",
    BACKSPACE = 127 "BACKSPACE",
    UP = 128 "UPARROW",
    DOWN = 129 "DOWNARROW",
    LEFT = 130 "LEFTARROW",
    RIGHT = 131 "RIGHTARROW",
    ALT = 132 "ALT",
    CTRL = 133 "CTRL",
    SHIFT = 134 "SHIFT",
    F1 = 135 "F1",
    F2 = 136 "F2",
    F3 = 137 "F3",
    F4 = 138 "F4",
    F5 = 139 "F5",
    F6 = 140 "F6",
    F7 = 141 "F7",
    F8 = 142 "F8",
    F9 = 143 "F9",
    F10 = 144 "F10",
    F11 = 145 "F11",
    F12 = 146 "F12",
    INSERT = 147 "INS",
    DELETE = 148 "DEL",
    PAGE_DOWN = 149 "PGDN",
    PAGE_UP = 150 "PGUP",
    HOME = 151 "HOME",
    END = 152 "END",
    PAUSE = 153 "PAUSE",
    NUM_LOCK = 154 "KP_NUMLOCK",
    KP_SLASH = 155 "KP_SLASH",
    KP_STAR = 156 "KP_STAR",
    KP_MINUS = 157 "KP_MINUS",
    KP_PLUS = 158 "KP_PLUS",
    KP_ENTER = 159 "KP_ENTER",
    KP_DELETE = 160 "KP_DEL",
    KP_INSERT = 161 "KP_INS",
    KP_END = 162 "KP_END",
    KP_DOWN = 163 "KP_DOWNARROW",
    KP_PAGE_DOWN = 164 "KP_PGDN",
    KP_LEFT = 165 "KP_LEFTARROW",
    KP_5 = 166 "KP_5",
    KP_RIGHT = 167 "KP_RIGHTARROW",
    KP_HOME = 168 "KP_HOME",
    KP_UP = 169 "KP_UPARROW",
    KP_PAGE_UP = 170 "KP_PGUP",
    COMMAND = 171 "COMMAND",
    CAPS_LOCK = 172 "CAPSLOCK",
    SCROLL_LOCK = 173 "SCROLLLOCK",
    PRINT_SCREEN = 174 "PRINTSCREEN",
    MOUSE1 = 200 "MOUSE1",
    MOUSE2 = 201 "MOUSE2",
    MOUSE3 = 202 "MOUSE3",
    MOUSE4 = 203 "MOUSE4",
    MOUSE5 = 204 "MOUSE5",
    WHEEL_UP = 205 "MWHEELUP",
    WHEEL_DOWN = 206 "MWHEELDOWN",
    PAD_UP = 224 "PAD_UP",
    PAD_DOWN = 225 "PAD_DOWN",
    PAD_LEFT = 226 "PAD_LEFT",
    PAD_RIGHT = 227 "PAD_RIGHT",
    PAD_TRIANGLE = 228 "PAD_TRIANGLE",
    PAD_CROSS = 229 "PAD_CROSS",
    PAD_SQUARE = 230 "PAD_SQUARE",
    PAD_CIRCLE = 231 "PAD_CIRCLE",
    PAD_L = 232 "PAD_L",
    PAD_R = 233 "PAD_R",
    PAD_SELECT = 234 "PAD_SELECT",
    PAD_START = 235 "PAD_START",
}

impl Key {
    /// Whether this is one of the PSP's buttons, or its twin on a gamepad.
    pub fn is_on_pad(self) -> bool {
        (Self::PAD_UP.0..=Self::PAD_START.0).contains(&self.0)
    }
}
