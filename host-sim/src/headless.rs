//! Playing with no window, which waits for real time only while it is online.

use std::io::{BufRead, stdin};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};

use temblor_engine::{Input, Options, SCREEN_HEIGHT, SCREEN_WIDTH, Status};
use temblor_gpu::Gpu;

use crate::metronome::Metronome;
use crate::signals::Signals;
use crate::{Desktop, Session, graphics};

/// Plays until the engine ends or a signal arrives, and returns the exit status.
pub(crate) fn play(options: &Options<'_>, base: &Path, signals: &Signals) -> u8 {
    let options = if options.is_dedicated { options.roomy() } else { *options };
    let mut session = Session::start(&options, Desktop::for_play(base, &options));
    if options.wants_gpu() {
        let size = options.gpu_size().unwrap_or([SCREEN_WIDTH as u16, SCREEN_HEIGHT as u16]);
        session.gpu = graphics::usable(Gpu::open(None, None, size.map(u32::from)));
    }
    let (mut metronome, lines) = (Metronome::start(), options.is_dedicated.then(typed_lines));
    while !signals.has_arrived() {
        if let Some(line) = lines.as_ref().and_then(|lines| lines.try_recv().ok()) {
            session.run_command(&line);
        }
        let step = session.step(&Input::default(), metronome.idle, |_| {});
        session.gpu_failure.take().inspect(graphics::tell_of);
        if step.status != Status::Running {
            break;
        }
        metronome.wait(step.paced, None, || session.gpu.iter().for_each(Gpu::wait));
    }
    session.finish()
}

/// The lines of standard input. A server outlives their end.
fn typed_lines() -> Receiver<String> {
    let (sender, lines) = sync_channel(1);
    std::thread::spawn(move || {
        let mut lines = stdin().lock().split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| {
            sender.send(String::from_utf8_lossy(&line).replace('\u{feff}', ""))
        })
    });
    lines
}
