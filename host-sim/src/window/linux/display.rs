//! Xlib ends a program whose display has gone, from inside whichever call finds that out. This has the
//! game saved first.

#![allow(unsafe_code, reason = "winit has no hook for Xlib's fatal errors")]

use std::error::Error;
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;

use libloading::Library;

type Handler = unsafe extern "C" fn(*mut c_void) -> c_int;
type SetHandler = unsafe extern "C" fn(Option<Handler>) -> Option<Handler>;

/// Xlib's handler takes nothing of the program's own.
static LAST_ACT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has `act` run on the window's thread if the display goes. The program then ends with status 1.
pub(crate) fn on_display_lost(
    act: impl Fn() + Send + Sync + 'static,
) -> Result<(), Box<dyn Error>> {
    LAST_ACT.get_or_init(|| Box::new(act));
    // SAFETY: The function has this type in `X11/Xlib.h`, and the library is never unloaded.
    unsafe {
        let xlib = Box::leak(Box::new(Library::new("libX11.so.6")?));
        xlib.get::<SetHandler>(b"XSetIOErrorHandler")?(Some(handle));
    }
    Ok(())
}

extern "C" fn handle(_display: *mut c_void) -> c_int {
    LAST_ACT.get().inspect(|act| act());
    // The libraries' handlers for `exit` would run beside a driver's threads, and can crash.
    signal_hook::low_level::exit(1)
}
