//! The engine's thread.

use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use temblor_engine::{Options, Status};
use temblor_gpu::{Gpu, no_gpu_notice};

use super::devices::{Gamepad, Speaker};
use super::screen::Picture;
use super::{EngineEvent, EngineGuard, Exchange, lock};
use crate::metronome::Metronome;
use crate::signals::Signals;
use crate::tool::complain;
use crate::{Desktop, Session, graphics};

/// Plays until the engine ends, the window is closed or a signal arrives, and returns the exit status.
pub(super) fn run(
    options: &Options<'_>,
    base: &Path,
    signals: &Signals,
    gpu: Option<Gpu>,
    exchange: &Mutex<Exchange>,
    window: &EngineGuard,
) -> u8 {
    let speaker = available("sound", Speaker::open());
    let mut gamepad = available("gamepad", Gamepad::open());
    let mut session =
        Session::start(&options.at_computer(gpu.is_some()), Desktop::for_play(base, options));
    if gpu.is_none() && options.wants_gpu() {
        session.engine().announce(&no_gpu_notice(None));
    }
    session.gpu = gpu;
    let (mut metronome, mut last_shown) = (Metronome::start(), Instant::now());
    loop {
        let mut shared = lock(exchange);
        if shared.is_closed || signals.has_arrived() {
            break;
        }
        gamepad.iter_mut().for_each(|gamepad| gamepad.read(&mut shared.controls));
        let (input, size, period) = (shared.controls.take(), shared.size, shared.period);
        drop(shared);
        session.gpu.iter_mut().for_each(|gpu| gpu.resize(size));
        let step = session.step(&input, metronome.idle, |samples| {
            speaker.iter().for_each(|speaker| speaker.play(samples));
        });
        if step.status != Status::Running {
            break;
        }
        // A little early, so that it is the screen that sets the pace if it can.
        let pace = session.is_on_gpu().then(|| period.mul_f32(0.99));
        metronome.wait(step.paced, pace, || {
            // A load or a timedemo would be held to the screen's rate if every frame were shown.
            if !step.paced && last_shown.elapsed() < period {
                return session.gpu.iter().for_each(Gpu::wait);
            }
            let picture = if session.present() { None } else { picture_of(&mut session) };
            let mut shared = lock(exchange);
            (shared.picture, shared.wants_mouse) = (picture, step.wants_mouse);
            drop(shared);
            window.send(EngineEvent::Frame);
            last_shown = Instant::now();
        });
        if let Some(failure) = session.gpu_failure.take() {
            graphics::tell_of(&failure);
            session.engine().announce(&no_gpu_notice(None));
        }
    }
    session.finish()
}

fn picture_of(session: &mut Session<Desktop>) -> Option<Picture> {
    let pack = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
    session.screen().map(|(width, pixels)| Picture { width, pixels: pixels.map(pack).collect() })
}

/// The game goes on without a device that cannot be opened.
fn available<T>(name: &str, device: Result<T, Box<dyn std::error::Error>>) -> Option<T> {
    device.inspect_err(|error| complain(format_args!("There is no {name}: {error}"))).ok()
}
