//! From the window's keyboard and mouse events to the engine's keys.

use temblor_engine::Key;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::controls::Controls;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// The rows of a US keyboard. Keys go by their place, so that WASD is a cross on any layout.
#[rustfmt::skip]
const PRINTABLE: [(&[KeyCode], &[u8]); 4] = {
    use KeyCode::*;
    [
        (&[Backquote, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
            Minus, Equal], b"`1234567890-="),
        (&[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight,
            Backslash], b"qwertyuiop[]\\"),
        (&[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote], b"asdfghjkl;'"),
        (&[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash], b"zxcvbnm,./"),
    ]
};

const FUNCTION: [KeyCode; 12] = {
    use KeyCode::*;
    [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
};

pub(super) fn translate(event: &WindowEvent, controls: &mut Controls) {
    match event {
        // A synthetic press is of a key that was already down, such as the Tab of Alt-Tab.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            if let PhysicalKey::Code(code) = event.physical_key
                && let Some(key) = keyboard_key(code)
            {
                controls.set(key, event.state.is_pressed());
            }
            if let Some(text) = event.text.as_ref().filter(|_| event.state.is_pressed()) {
                controls.type_text(text);
            }
        }
        WindowEvent::MouseInput { state, button, .. } => {
            if let Some(key) = mouse_key(*button) {
                controls.set(key, state.is_pressed());
            }
        }
        WindowEvent::MouseWheel { delta, .. } => controls.turn_wheel(match *delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        }),
        _ => {}
    }
}

fn keyboard_key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Tab => Key::TAB,
        KeyCode::Enter | KeyCode::NumpadEnter => Key::ENTER,
        KeyCode::Escape => Key::ESCAPE,
        KeyCode::Space => Key::SPACE,
        KeyCode::Backspace => Key::BACKSPACE,
        KeyCode::ArrowUp => Key::UP,
        KeyCode::ArrowDown => Key::DOWN,
        KeyCode::ArrowLeft => Key::LEFT,
        KeyCode::ArrowRight => Key::RIGHT,
        KeyCode::AltLeft | KeyCode::AltRight => Key::ALT,
        KeyCode::ControlLeft | KeyCode::ControlRight => Key::CTRL,
        KeyCode::ShiftLeft | KeyCode::ShiftRight => Key::SHIFT,
        KeyCode::Insert => Key::INSERT,
        KeyCode::Delete => Key::DELETE,
        KeyCode::PageDown => Key::PAGE_DOWN,
        KeyCode::PageUp => Key::PAGE_UP,
        KeyCode::Home => Key::HOME,
        KeyCode::End => Key::END,
        KeyCode::Pause => Key::PAUSE,
        _ => {
            let rows =
                PRINTABLE.iter().flat_map(|(codes, bytes)| codes.iter().zip(bytes.iter().copied()));
            let mut rest = rows.chain(FUNCTION.iter().zip(Key::F1.0..));
            Key(rest.find(|&(&known, _)| known == code)?.1)
        }
    })
}

fn mouse_key(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MOUSE1),
        MouseButton::Right => Some(Key::MOUSE2),
        MouseButton::Middle => Some(Key::MOUSE3),
        MouseButton::Back => Some(Key::MOUSE4),
        MouseButton::Forward => Some(Key::MOUSE5),
        MouseButton::Other(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_its_character_on_a_us_keyboard() {
        let last_of_each_row = [KeyCode::Equal, KeyCode::Backslash, KeyCode::Quote, KeyCode::Slash];
        assert_eq!(last_of_each_row.map(keyboard_key), b"=\\'/".map(|byte| Some(Key(byte))));
        assert_eq!(keyboard_key(KeyCode::F12), Some(Key::F12));
        assert_eq!(keyboard_key(KeyCode::CapsLock), None);
    }
}
