//! Gamepads as the kernel reports them, with their buttons named after the PSP's in the same places.

use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode as Button};
use temblor_engine::Key;
use temblor_host::Controls;

/// How often a gamepad that has been plugged in is looked for.
const SEARCH_PERIOD: Duration = Duration::from_secs(2);
/// Sony and Nintendo. Others' drivers call the left button north, after the X on it.
const NAME_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Key(Key, bool),
    Sticks([[f32; 2]; 2]),
    Gone,
}

/// Every gamepad presses buttons, and the one that was last moved has the sticks.
pub(crate) struct Gamepad(Receiver<Change>);

impl Gamepad {
    pub(crate) fn open() -> Result<Self, Box<dyn Error>> {
        let (sender, changes) = mpsc::channel();
        thread::Builder::new().name("gamepads".into()).spawn(move || search(&sender))?;
        Ok(Self(changes))
    }

    pub(crate) fn read(&mut self, controls: &mut Controls) {
        for change in self.0.try_iter() {
            match change {
                Change::Key(key, is_down) => controls.set(key, is_down),
                Change::Sticks(sticks) => controls.sticks = Some(sticks),
                Change::Gone => {
                    controls.sticks = None;
                    controls.release_all();
                }
            }
        }
    }
}

/// Gives each gamepad a thread that listens to it.
fn search(sender: &Sender<Change>) {
    let mut listeners: HashMap<PathBuf, JoinHandle<()>> = HashMap::new();
    loop {
        listeners.retain(|_, listener| !listener.is_finished());
        for (path, device) in evdev::enumerate() {
            if device.supported_keys().is_some_and(|keys| keys.contains(Button::BTN_SOUTH)) {
                let sender = sender.clone();
                listeners
                    .entry(path)
                    .or_insert_with(|| thread::spawn(move || listen(device, &sender)));
            }
        }
        thread::sleep(SEARCH_PERIOD);
    }
}

fn listen(mut device: Device, sender: &Sender<Change>) {
    let axes = device.get_absinfo().into_iter().flatten();
    let mut pad = Pad {
        ranges: axes.map(|(axis, range)| (axis.0, [range.minimum(), range.maximum()])).collect(),
        names_by_place: NAME_BY_PLACE.contains(&device.input_id().vendor()),
        ..Pad::default()
    };
    while let Ok(events) = device.fetch_events() {
        for event in events {
            let changes = match event.destructure() {
                EventSummary::Key(_, button, value) => pad.press(button, value != 0),
                EventSummary::AbsoluteAxis(_, axis, value) => pad.tilt(axis, value),
                _ => continue,
            };
            changes.into_iter().for_each(|change| _ = sender.send(change));
        }
    }
    sender.send(Change::Gone).ok();
}

#[derive(Default)]
struct Pad {
    /// The ends of each axis, by its code.
    ranges: HashMap<u16, [i32; 2]>,
    names_by_place: bool,
    sticks: [[f32; 2]; 2],
    /// The keys that axes hold down.
    held: Vec<Key>,
}

impl Pad {
    fn press(&self, button: Button, is_down: bool) -> Vec<Change> {
        let key = match (button, self.names_by_place) {
            (Button::BTN_DPAD_UP, _) => Key::PAD_UP,
            (Button::BTN_DPAD_DOWN, _) => Key::PAD_DOWN,
            (Button::BTN_DPAD_LEFT, _) => Key::PAD_LEFT,
            (Button::BTN_DPAD_RIGHT, _) => Key::PAD_RIGHT,
            (Button::BTN_NORTH, true) | (Button::BTN_WEST, false) => Key::PAD_TRIANGLE,
            (Button::BTN_WEST, true) | (Button::BTN_NORTH, false) => Key::PAD_SQUARE,
            (Button::BTN_SOUTH, _) => Key::PAD_CROSS,
            (Button::BTN_EAST, _) => Key::PAD_CIRCLE,
            (Button::BTN_TL | Button::BTN_TL2, _) => Key::PAD_L,
            (Button::BTN_TR | Button::BTN_TR2, _) => Key::PAD_R,
            (Button::BTN_SELECT, _) => Key::PAD_SELECT,
            (Button::BTN_START, _) => Key::PAD_START,
            _ => return Vec::new(),
        };
        vec![Change::Key(key, is_down)]
    }

    fn tilt(&mut self, axis: Axis, value: i32) -> Vec<Change> {
        let [low, high] = self.ranges.get(&axis.0).unwrap_or(&[-1, 1]).map(|end| end as f32);
        let tilt = ((value as f32 - low) / (high - low).max(1.0) * 2.0 - 1.0).clamp(-1.0, 1.0);
        // Z and RZ are the triggers, or the right stick of a pad that has no other.
        let has_rx = self.ranges.contains_key(&Axis::ABS_RX.0);
        let (stick, along) = match (axis, has_rx) {
            (Axis::ABS_X, _) => (0, 0),
            (Axis::ABS_Y, _) => (0, 1),
            (Axis::ABS_RX, _) | (Axis::ABS_Z, false) => (1, 0),
            (Axis::ABS_RY, _) | (Axis::ABS_RZ, false) => (1, 1),
            _ => return self.hold(axis, tilt),
        };
        self.sticks[stick][along] = tilt;
        vec![Change::Sticks(self.sticks)]
    }

    /// Takes a trigger or the cross for buttons.
    fn hold(&mut self, axis: Axis, tilt: f32) -> Vec<Change> {
        let (is_low, is_high) = (tilt < -0.5, tilt > 0.5);
        let keys: &[_] = match axis {
            Axis::ABS_Z | Axis::ABS_BRAKE => &[(Key::PAD_L, !is_low)],
            Axis::ABS_RZ | Axis::ABS_GAS => &[(Key::PAD_R, !is_low)],
            Axis::ABS_HAT0X => &[(Key::PAD_LEFT, is_low), (Key::PAD_RIGHT, is_high)],
            Axis::ABS_HAT0Y => &[(Key::PAD_UP, is_low), (Key::PAD_DOWN, is_high)],
            _ => &[],
        };
        let mut changes = Vec::new();
        for &(key, is_down) in keys {
            if self.held.contains(&key) != is_down {
                self.held.retain(|&held| held != key);
                self.held.extend(is_down.then_some(key));
                changes.push(Change::Key(key, is_down));
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pad(axes: &[Axis]) -> Pad {
        Pad { ranges: axes.iter().map(|axis| (axis.0, [0, 200])).collect(), ..Pad::default() }
    }

    #[test]
    fn a_trigger_is_pressed_once_and_is_a_stick_where_there_is_no_other() {
        let mut xbox = pad(&[Axis::ABS_RX, Axis::ABS_RZ]);
        let changes = [10, 150, 200, 0].map(|value| xbox.tilt(Axis::ABS_RZ, value)).concat();
        assert_eq!(changes, [Change::Key(Key::PAD_R, true), Change::Key(Key::PAD_R, false)]);
        let tilted = pad(&[Axis::ABS_RZ]).tilt(Axis::ABS_RZ, 150);
        assert_eq!(tilted, [Change::Sticks([[0.0; 2], [0.0, 0.5]])]);
    }

    #[test]
    fn the_cross_lets_go_of_one_way_as_it_takes_the_other() {
        let mut pad = pad(&[]);
        pad.tilt(Axis::ABS_HAT0X, -1);
        let wanted = [Change::Key(Key::PAD_LEFT, false), Change::Key(Key::PAD_RIGHT, true)];
        assert_eq!(pad.tilt(Axis::ABS_HAT0X, 1), wanted);
    }

    #[test]
    fn the_top_button_is_triangle_whatever_its_driver_calls_it() {
        let sony = Pad { names_by_place: true, ..pad(&[]) }.press(Button::BTN_NORTH, true);
        let xbox = pad(&[]).press(Button::BTN_WEST, true);
        assert_eq!([sony, xbox].concat(), [Change::Key(Key::PAD_TRIANGLE, true); 2]);
    }
}
