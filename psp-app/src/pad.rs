//! The buttons and the analogue stick.

use psp::sys::{self, CtrlButtons, SceCtrlData, SceCtrlLatch};
use temblor_engine::{Event, Input, Key, MAX_EVENTS};

use crate::display;

const KEYS: [(CtrlButtons, Key); 12] = [
    (CtrlButtons::UP, Key::PAD_UP),
    (CtrlButtons::DOWN, Key::PAD_DOWN),
    (CtrlButtons::LEFT, Key::PAD_LEFT),
    (CtrlButtons::RIGHT, Key::PAD_RIGHT),
    (CtrlButtons::TRIANGLE, Key::PAD_TRIANGLE),
    (CtrlButtons::CROSS, Key::PAD_CROSS),
    (CtrlButtons::SQUARE, Key::PAD_SQUARE),
    (CtrlButtons::CIRCLE, Key::PAD_CIRCLE),
    (CtrlButtons::LTRIGGER, Key::PAD_L),
    (CtrlButtons::RTRIGGER, Key::PAD_R),
    (CtrlButtons::SELECT, Key::PAD_SELECT),
    (CtrlButtons::START, Key::PAD_START),
];
const _: () = assert!(2 * KEYS.len() <= MAX_EVENTS, "every button can be tapped in one frame");

/// Turns the pad's state into events, and misses no tap however slow the frames are.
pub struct Pad {
    held: CtrlButtons,
    /// The number of vblanks when the pad was last read. It is sampled once in each.
    read_at: u32,
}

impl Pad {
    pub(crate) fn new() -> Self {
        // SAFETY: no memory is involved.
        unsafe {
            sys::sceCtrlSetSamplingCycle(0);
            sys::sceCtrlSetSamplingMode(sys::CtrlMode::Analog);
        }
        // The engine takes the first tilt for where the stick rests, so that must be a real one.
        let read_at = display::vblanks();
        display::wait_for_vblank();
        Self { held: CtrlButtons::empty(), read_at }
    }

    /// Replaces the events in `input` with those since the last call, and updates its stick.
    pub fn read(&mut self, input: &mut Input) {
        input.events.clear();
        // There is nothing new before the next vblank, and reading the latch again would block.
        let vblanks = display::vblanks();
        if core::mem::replace(&mut self.read_at, vblanks) == vblanks {
            return;
        }
        let (mut latch, mut now) = (SceCtrlLatch::default(), SceCtrlData::default());
        // SAFETY: each call fills one record.
        unsafe {
            sys::sceCtrlReadLatch(&mut latch);
            sys::sceCtrlPeekBufferPositive(&mut now, 1);
        }
        for (button, key) in KEYS {
            let (was_down, is_down) = (self.held.contains(button), now.buttons.contains(button));
            let left_its_state = if was_down { latch.ui_break } else { latch.ui_make };
            let event = |down| if down { Event::Down(key) } else { Event::Up(key) };
            if was_down != is_down {
                input.events.extend([event(is_down)]);
            } else if left_its_state & button.bits() != 0 {
                input.events.extend([event(!is_down), event(is_down)]);
            }
        }
        self.held = now.buttons;
        input.stick = [now.lx, now.ly].map(|axis| (f32::from(axis) - 128.0) / 128.0);
    }
}
