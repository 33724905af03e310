//! Sound and gamepads on every system but Linux.

mod gamepad;
mod speaker;

pub(super) use gamepad::Gamepad;
pub(super) use speaker::Speaker;
