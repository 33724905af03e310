//! From places on a keyboard to the engine's keys.

use temblor_engine::Key;

/// The key at a place that has the W3C's name `code`, such as `KeyW` or `ArrowUp`. Keys go by their
/// place, so that WASD is a cross on any layout.
pub fn key_at(code: &str) -> Option<Key> {
    Some(match code {
        "Tab" => Key::TAB,
        "Enter" | "NumpadEnter" => Key::ENTER,
        "Escape" => Key::ESCAPE,
        "Space" => Key::SPACE,
        "Backspace" => Key::BACKSPACE,
        "ArrowUp" => Key::UP,
        "ArrowDown" => Key::DOWN,
        "ArrowLeft" => Key::LEFT,
        "ArrowRight" => Key::RIGHT,
        "AltLeft" | "AltRight" => Key::ALT,
        "ControlLeft" | "ControlRight" => Key::CTRL,
        "ShiftLeft" | "ShiftRight" => Key::SHIFT,
        "Insert" => Key::INSERT,
        "Delete" => Key::DELETE,
        "PageDown" => Key::PAGE_DOWN,
        "PageUp" => Key::PAGE_UP,
        "Home" => Key::HOME,
        "End" => Key::END,
        "Pause" => Key::PAUSE,
        "Backquote" => Key(b'`'),
        "Minus" => Key(b'-'),
        "Equal" => Key(b'='),
        "BracketLeft" => Key(b'['),
        "BracketRight" => Key(b']'),
        "Backslash" => Key(b'\\'),
        "Semicolon" => Key::SEMICOLON,
        "Quote" => Key(b'\''),
        "Comma" => Key(b','),
        "Period" => Key(b'.'),
        "Slash" => Key(b'/'),
        _ => match code.strip_prefix("Key").or(code.strip_prefix("Digit")).map(str::as_bytes) {
            Some([character]) => Key(character.to_ascii_lowercase()),
            _ => {
                let number = code.strip_prefix('F')?.parse::<usize>().ok()?;
                Key((Key::F1.0..=Key::F12.0).nth(number.checked_sub(1)?)?)
            }
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_its_character_on_a_us_keyboard() {
        let keys = ["KeyW", "Digit0", "Backquote", "Quote"].map(key_at);
        assert_eq!(keys, b"w0`'".map(|byte| Some(Key(byte))));
        assert_eq!(["F1", "F12"].map(key_at), [Some(Key::F1), Some(Key::F12)]);
        assert_eq!(["CapsLock", "F13", "F0", "Fn", "KeyboardLayoutSelect"].map(key_at), [None; 5]);
    }
}
