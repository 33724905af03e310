//! Runs keys' bindings.

use core::fmt::Write;

use temblor_base::Key;
use temblor_console::{Console, Source};

/// What the pad does until a player says otherwise. The stick looks.
const PAD_LAYOUT: [(Key, &str); 11] = [
    (Key::PAD_TRIANGLE, "+forward"),
    (Key::PAD_CROSS, "+back"),
    (Key::PAD_SQUARE, "+moveleft"),
    (Key::PAD_CIRCLE, "+moveright"),
    (Key::PAD_R, "+attack"),
    (Key::PAD_L, "+jump"),
    (Key::PAD_RIGHT, "impulse 10"),
    (Key::PAD_LEFT, WHEEL),
    (Key::PAD_UP, "centerview"),
    (Key::PAD_DOWN, "+showscores"),
    (Key::PAD_SELECT, "toggleconsole"),
];

const WHEEL: &str = "+weaponwheel";
/// The keys that may open the weapon wheel, and the mouse's buttons, each in order of preference.
const WHEEL_KEYS: [[Key; 2]; 2] = [[Key(b'q'), Key(b'f')], [Key::MOUSE3, Key::MOUSE4]];

/// The longest `+command` whose `-command` is sent.
const MAX_BUTTON: usize = 64;
/// The most keys whose `+command` is held at once.
const MAX_HELD: usize = 16;

/// Gives the pad's buttons their usual commands.
pub fn bind_pad(console: &mut Console) {
    for (key, text) in PAD_LAYOUT {
        console.bindings.bind(key, text.as_bytes()).ok();
    }
}

/// Gives the weapon wheel a key and a mouse button that a game's configs have left free, unless
/// they have given it one themselves.
pub fn bind_wheel(console: &mut Console) {
    let bindings = &mut console.bindings;
    if !bindings.iter().any(|(key, text)| !key.is_on_pad() && text == WHEEL.as_bytes()) {
        for keys in WHEEL_KEYS {
            let free = keys.into_iter().find(|&key| bindings.get(key).is_none());
            free.and_then(|key| bindings.bind(key, WHEEL.as_bytes()).ok());
        }
    }
}

/// Which keys are down.
pub(crate) struct Keys {
    down: [bool; 256],
    /// What each key that holds a `+command` must undo, even if it has been bound anew since,
    /// and with whose rights.
    held: heapless::Vec<(Key, Source, heapless::Vec<u8, MAX_BUTTON>), MAX_HELD>,
}

impl Keys {
    pub(crate) const fn new() -> Self {
        Self { down: [false; 256], held: heapless::Vec::new() }
    }

    /// Notes that a key is down, and says whether it was up, as it is not when it repeats.
    pub(crate) fn note_down(&mut self, key: Key) -> bool {
        !core::mem::replace(&mut self.down[usize::from(key.0)], true)
    }

    pub(crate) fn is_any_down(&self) -> bool {
        self.down.contains(&true)
    }

    /// Runs a key's binding. A `+command` is told the key, so that two keys can hold it.
    pub(crate) fn press(&mut self, key: Key, console: &mut Console) {
        let Some(text) = console.bindings.get(key) else { return };
        let text: heapless::Vec<u8, 1024> = text.iter().copied().take(1024).collect();
        let source = console.press(key);
        match text.strip_prefix(b"+") {
            None => console.append_line(source, &[&text]),
            Some(button) => {
                if let Ok(button) = button.try_into()
                    && self.held.push((key, source, button)).is_ok()
                {
                    console.append_line(source, &[&text, number_of(key).as_bytes()]);
                }
            }
        }
    }

    pub(crate) fn release(&mut self, key: Key, console: &mut Console) {
        self.down[usize::from(key.0)] = false;
        if let Some(place) = self.held.iter().position(|(held, ..)| *held == key) {
            let (_, source, button) = self.held.swap_remove(place);
            console.append_line(source, &[b"-", &button, number_of(key).as_bytes()]);
        }
    }

    /// Has no key undo anything, since the commands were another game's.
    pub(crate) fn forget_bindings(&mut self) {
        self.held.clear();
    }

    /// Lets go of every `+command`, as when the console comes down.
    pub(crate) fn release_all(&mut self, console: &mut Console) {
        while let Some((key, source, button)) = self.held.pop() {
            console.append_line(source, &[b"-", &button, number_of(key).as_bytes()]);
        }
    }
}

fn number_of(key: Key) -> heapless::String<4> {
    let mut text = heapless::String::new();
    write!(text, " {}", key.0).ok();
    text
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::String;
    use std::vec::Vec;

    use super::*;

    fn queued(console: &mut Console) -> Vec<String> {
        core::iter::from_fn(|| console.next_command())
            .map(|command| String::from_utf8_lossy(command.line()).into())
            .collect()
    }

    #[test]
    fn a_key_undoes_what_it_began_even_if_it_is_bound_anew() {
        let (mut keys, mut console) = (Keys::new(), Console::new(&[]));
        bind_pad(&mut console);
        keys.press(Key::PAD_R, &mut console);
        console.bindings.bind(Key::PAD_R, b"+jump").unwrap();
        keys.press(Key::PAD_RIGHT, &mut console);
        keys.release(Key::PAD_R, &mut console);
        keys.release(Key::PAD_RIGHT, &mut console);
        assert_eq!(queued(&mut console), ["+attack 233", "impulse 10", "-attack 233"]);
    }
}
