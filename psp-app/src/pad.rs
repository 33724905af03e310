//! The buttons and the analogue stick.

use psp::sys::{self, CtrlButtons, SceCtrlData, SceCtrlLatch};
use temblor_engine::{Event, Input, Key, MAX_EVENTS};

use crate::{display, power};

/// The bit that is set while the system has the pad, as under the HOME menu.
const INTERCEPTED: u32 = 0x1_0000;
/// A stick is in use if it is tilted this far, or has moved this far. A worn one does neither.
const FIRM_TILT: f32 = 0.5;
const NOTABLE_MOVE: f32 = 0.15;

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
    /// What was pressed for the system's sake, and has not been let go.
    ignored: CtrlButtons,
    /// Where the stick was when it was last seen to be in use.
    used_at: [f32; 2],
}

impl Pad {
    pub(crate) fn new() -> Self {
        // SAFETY: no memory is involved.
        unsafe {
            sys::sceCtrlSetSamplingCycle(0);
            sys::sceCtrlSetSamplingMode(sys::CtrlMode::Analog);
        }
        // The engine takes the first tilt for where the stick rests, so that must be a real one.
        display::wait_for_vblank();
        Self { held: CtrlButtons::empty(), ignored: CtrlButtons::empty(), used_at: [0.0; 2] }
    }

    /// Whether the system has the pad.
    pub(crate) fn is_intercepted(&self) -> bool {
        sample().buttons.bits() & INTERCEPTED != 0
    }

    /// Takes no notice of what has been pressed so far, such as the button that closed the HOME menu.
    pub(crate) fn ignore_presses(&mut self) {
        take_latch();
        self.ignored = sample().buttons;
    }

    /// Replaces the events in `input` with those since the last call, and updates its stick.
    pub fn read(&mut self, input: &mut Input) {
        input.events.clear();
        let (mut latch, mut now) = (take_latch(), sample());
        latch.ui_make &= !self.ignored.bits();
        self.ignored &= now.buttons;
        now.buttons -= self.ignored;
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
        // The system resets its idle timer for a button, but not for the stick.
        let is_used = |(tilt, before): (&f32, f32)| {
            tilt.abs() > FIRM_TILT || (tilt - before).abs() > NOTABLE_MOVE
        };
        if input.stick.iter().zip(self.used_at).any(is_used) {
            self.used_at = input.stick;
            power::reset_idle_timer();
        }
    }
}

/// What has gone down and come up since the last call.
fn take_latch() -> SceCtrlLatch {
    let mut latch = SceCtrlLatch::default();
    // SAFETY: the call fills one record.
    unsafe { sys::sceCtrlReadLatch(&mut latch) };
    latch
}

/// The pad as it was at the last vblank.
fn sample() -> SceCtrlData {
    let mut sample = SceCtrlData::default();
    // SAFETY: the call fills one record.
    unsafe { sys::sceCtrlPeekBufferPositive(&mut sample, 1) };
    sample
}
