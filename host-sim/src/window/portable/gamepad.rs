//! Gamepads, with their buttons named after the PSP's in the same places.

use std::error::Error;

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use temblor_engine::Key;
use temblor_host::Controls;

/// Every gamepad presses buttons, and the one that was last touched has the sticks.
pub(crate) struct Gamepad {
    all: Gilrs,
    latest: Option<GamepadId>,
}

impl Gamepad {
    pub(crate) fn open() -> Result<Self, Box<dyn Error>> {
        Ok(Self { all: Gilrs::new().map_err(|error| error.to_string())?, latest: None })
    }

    pub(crate) fn read(&mut self, controls: &mut Controls) {
        while let Some(event) = self.all.next_event() {
            self.latest = Some(event.id);
            apply(event.event, controls);
        }
        let latest = self.latest.and_then(|id| self.all.connected_gamepad(id));
        controls.sticks = latest.map(|pad| {
            [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]]
                .map(|[right, up]| [pad.value(right), -pad.value(up)])
        });
    }
}

fn apply(event: EventType, controls: &mut Controls) {
    let (button, is_down) = match event {
        EventType::ButtonPressed(button, _) => (button, true),
        EventType::ButtonReleased(button, _) => (button, false),
        EventType::Disconnected => return controls.release_all(),
        _ => return,
    };
    let key = match button {
        Button::DPadUp => Key::PAD_UP,
        Button::DPadDown => Key::PAD_DOWN,
        Button::DPadLeft => Key::PAD_LEFT,
        Button::DPadRight => Key::PAD_RIGHT,
        Button::North => Key::PAD_TRIANGLE,
        Button::South => Key::PAD_CROSS,
        Button::West => Key::PAD_SQUARE,
        Button::East => Key::PAD_CIRCLE,
        Button::LeftTrigger | Button::LeftTrigger2 => Key::PAD_L,
        Button::RightTrigger | Button::RightTrigger2 => Key::PAD_R,
        Button::Select => Key::PAD_SELECT,
        Button::Start => Key::PAD_START,
        _ => return,
    };
    controls.set(key, is_down);
}
