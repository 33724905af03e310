//! Sound, gamepads and the display on Linux. `cpal` and `gilrs` cannot be built there without -dev packages,
//! which would make `cargo install` fail on most desktops. Nothing here is linked to a library.

mod display;
mod gamepad;
mod speaker;

pub(super) use display::on_display_lost;
pub(super) use gamepad::Gamepad;
pub(super) use speaker::Speaker;
