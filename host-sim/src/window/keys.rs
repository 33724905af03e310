//! From the window's keyboard and mouse events to the engine's keys.

use temblor_engine::Key;
use temblor_host::{Controls, key_at};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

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

/// winit has the W3C's names for keys.
fn keyboard_key(code: KeyCode) -> Option<Key> {
    key_at(&format!("{code:?}"))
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
        assert_eq!(keyboard_key(KeyCode::Numpad8), Some(Key::KP_UP));
        assert_eq!(keyboard_key(KeyCode::SuperLeft), Some(Key::COMMAND));
        assert_eq!(keyboard_key(KeyCode::ContextMenu), None);
    }
}
