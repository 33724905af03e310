//! From places on a keyboard to the engine's keys.

use temblor_engine::Key;

/// The key at a place that has the W3C's name `code`, such as `KeyW` or `ArrowUp`. Keys go by their
/// place, so that WASD is a cross on any layout.
pub fn key_at(code: &str) -> Option<Key> {
    Some(match code {
        "Tab" => Key::TAB,
        "Enter" => Key::ENTER,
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
        "NumLock" => Key::NUM_LOCK,
        "NumpadDivide" => Key::KP_SLASH,
        "NumpadMultiply" => Key::KP_STAR,
        "NumpadSubtract" => Key::KP_MINUS,
        "NumpadAdd" => Key::KP_PLUS,
        "NumpadEnter" => Key::KP_ENTER,
        "NumpadDecimal" => Key::KP_DELETE,
        "Numpad0" => Key::KP_INSERT,
        "Numpad1" => Key::KP_END,
        "Numpad2" => Key::KP_DOWN,
        "Numpad3" => Key::KP_PAGE_DOWN,
        "Numpad4" => Key::KP_LEFT,
        "Numpad5" => Key::KP_5,
        "Numpad6" => Key::KP_RIGHT,
        "Numpad7" => Key::KP_HOME,
        "Numpad8" => Key::KP_UP,
        "Numpad9" => Key::KP_PAGE_UP,
        "MetaLeft" | "MetaRight" | "SuperLeft" | "SuperRight" => Key::COMMAND,
        "CapsLock" => Key::CAPS_LOCK,
        "ScrollLock" => Key::SCROLL_LOCK,
        "PrintScreen" => Key::PRINT_SCREEN,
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
        assert_eq!(
            ["ContextMenu", "F13", "F0", "Fn", "KeyboardLayoutSelect"].map(key_at),
            [None; 5]
        );
    }
}
