//! The engine's thread.

use std::path::Path;
use std::sync::Mutex;

use temblor_engine::{Options, Status};

use super::devices::{Gamepad, Speaker};
use super::{EngineEvent, EngineGuard, Exchange, lock};
use crate::metronome::Metronome;
use crate::signals::Signals;
use crate::tool::complain;
use crate::{Desktop, Session};

/// Plays until the engine ends, the window is closed or a signal arrives, and returns the exit status.
pub(super) fn run(
    options: &Options<'_>,
    base: &Path,
    signals: &Signals,
    exchange: &Mutex<Exchange>,
    window: &EngineGuard,
) -> u8 {
    let speaker = available("sound", Speaker::open());
    let mut gamepad = available("gamepad", Gamepad::open());
    let mut session = Session::start(&options.roomy(), Desktop::for_play(base, options));
    let mut metronome = Metronome::start();
    loop {
        let mut shared = lock(exchange);
        if shared.is_closed || signals.has_arrived() {
            break;
        }
        gamepad.iter_mut().for_each(|gamepad| gamepad.read(&mut shared.controls));
        let input = shared.controls.take();
        drop(shared);

        let step = session.step(&input, metronome.idle, |samples| {
            speaker.iter().for_each(|speaker| speaker.play(samples));
        });
        if step.status != Status::Running {
            break;
        }
        let pack = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
        let picture = session.screen().map(|(width, pixels)| super::screen::Picture {
            width,
            pixels: pixels.map(pack).collect(),
        });
        let mut shared = lock(exchange);
        (shared.picture, shared.wants_mouse) = (picture, step.wants_mouse);
        drop(shared);
        window.send(EngineEvent::Frame);

        metronome.wait(step.paced);
    }
    session.finish()
}

/// The game goes on without a device that cannot be opened.
fn available<T>(name: &str, device: Result<T, Box<dyn std::error::Error>>) -> Option<T> {
    device.inspect_err(|error| complain(format_args!("There is no {name}: {error}"))).ok()
}
