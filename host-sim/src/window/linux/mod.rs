//! Sound and gamepads on Linux. `cpal` and `gilrs` cannot be built there without -dev packages,
//! which would make `cargo install` fail on most desktops. Nothing here is linked to a library.

mod gamepad;
mod speaker;

pub(super) use gamepad::Gamepad;
pub(super) use speaker::Speaker;
