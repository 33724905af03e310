//! What the player does, gathered until the engine's next step.

use std::collections::VecDeque;

use temblor_engine::{Event, Input, Key, MAX_EVENTS};

/// The keys, the mouse and the sticks.
#[derive(Default)]
pub struct Controls {
    events: VecDeque<Event>,
    held: Vec<Key>,
    mouse: [f32; 2],
    /// The part of a notch that the wheel has turned, upwards.
    wheel: f32,
    /// A gamepad's left and right sticks, while there is one.
    pub sticks: Option<[[f32; 2]; 2]>,
    /// The pixel of the PSP's screen that the mouse points at.
    pub pointer: Option<[i16; 2]>,
    /// Whether a finger does all that.
    pub is_touch: bool,
}

impl Controls {
    /// Presses, repeats or releases a key.
    pub fn set(&mut self, key: Key, is_down: bool) {
        let was_down = self.held.contains(&key);
        self.held.retain(|&held| held != key);
        if is_down {
            self.held.push(key);
            self.events.push_back(Event::Down(key));
        } else if was_down {
            self.events.push_back(Event::Up(key));
        }
    }

    /// Lets go of everything, since the window will not hear when the player does.
    pub fn release_all(&mut self) {
        self.events.extend(self.held.drain(..).map(Event::Up));
    }

    /// Types what is printable ASCII of a text.
    pub fn type_text(&mut self, text: &str) {
        let printable = text.bytes().filter(|byte| (b' '..=b'~').contains(byte));
        self.events.extend(printable.map(Event::Text));
    }

    /// Adds to the mouse's movement.
    pub fn move_mouse(&mut self, [right, down]: [f32; 2]) {
        self.mouse = [self.mouse[0] + right, self.mouse[1] + down];
    }

    /// Each whole notch is a tap of a key.
    pub fn turn_wheel(&mut self, notches: f32) {
        self.wheel += notches;
        let key = if self.wheel > 0.0 { Key::WHEEL_UP } else { Key::WHEEL_DOWN };
        for _ in 0..self.wheel.abs() as u8 {
            self.events.extend([Event::Down(key), Event::Up(key)]);
        }
        self.wheel = self.wheel.fract();
    }

    /// One step's input. Events that it has no room for wait for the next.
    pub fn take(&mut self) -> Input {
        let mut input = Input::default();
        input.events.extend(self.events.drain(..self.events.len().min(MAX_EVENTS)));
        input.mouse = std::mem::take(&mut self.mouse);
        input.stick = self.sticks.unwrap_or_default()[0];
        input.second_stick = self.sticks.map(|[_, right]| right);
        (input.pointer, input.is_touch) = (self.pointer, self.is_touch);
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn losing_the_focus_releases_each_held_key_once() {
        let (mut controls, w) = (Controls::default(), Key(b'w'));
        controls.set(w, true);
        controls.set(w, true);
        controls.release_all();
        controls.set(w, false);
        assert_eq!(controls.take().events, [Event::Down(w), Event::Down(w), Event::Up(w)]);
    }

    #[test]
    fn a_burst_of_typing_is_spread_over_steps() {
        let mut controls = Controls::default();
        controls.type_text(&"a\u{e9}\n".repeat(MAX_EVENTS + 1));
        assert_eq!(controls.take().events, [Event::Text(b'a'); MAX_EVENTS]);
        assert_eq!(controls.take().events, [Event::Text(b'a')]);
    }

    #[test]
    fn a_smooth_wheel_adds_up_to_notches() {
        let mut controls = Controls::default();
        (0..7).for_each(|_| controls.turn_wheel(-0.25));
        let tap = [Event::Down(Key::WHEEL_DOWN), Event::Up(Key::WHEEL_DOWN)];
        assert_eq!(controls.take().events, tap);
    }

    #[test]
    fn the_mouse_adds_up_until_it_is_taken() {
        let mut controls = Controls::default();
        controls.move_mouse([1.0, 2.0]);
        controls.move_mouse([3.0, -5.0]);
        assert_eq!([controls.take().mouse, controls.take().mouse], [[4.0, -3.0], [0.0; 2]]);
    }
}
