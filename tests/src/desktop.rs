//! Running host-sim headless, inside the test, so that its sound and its panics are the test's.

use std::time::Duration;

use temblor::gpu::Gpu;
use temblor::{Desktop, Session};
use temblor_engine::{
    EntryKind, File, Input, IoError, Network, Options, Path, Platform, Status, WriteMode,
    split_arguments,
};

use crate::air::Antenna;
use crate::test_dir::command_line;
use crate::{Outcome, TestDir};

/// A run that takes this many steps, half an hour of play, is taken never to end.
const MAX_STEPS: u32 = 108_000;

impl TestDir {
    /// Runs host-sim with `--headless`. The arguments are written as in `temblor.cmdline`, and their
    /// paths start at the test's folder. Every frame is checked for faults, and only the last is drawn.
    pub fn run_on_desktop(&self, arguments: &str) -> Outcome {
        self.play_on_desktop(arguments, |_, _| {})
    }

    /// The same, with `player` filling in the input of each step, loading included, by its number.
    pub fn play_on_desktop(
        &self,
        arguments: &str,
        player: impl FnMut(u32, &mut Input) + Send,
    ) -> Outcome {
        self.run_session(arguments, true, None, player)
    }

    /// As [`TestDir::run_on_desktop`], but fills every frame's pixels, as the `screenshot` command needs.
    pub fn draw_on_desktop(&self, arguments: &str) -> Outcome {
        self.run_session(arguments, false, None, |_, _| {})
    }

    pub(crate) fn run_session(
        &self,
        arguments: &str,
        is_lazy: bool,
        gpu: Option<Gpu>,
        mut player: impl FnMut(u32, &mut Input) + Send,
    ) -> Outcome {
        let line = format!("--headless {}", command_line(arguments));
        let arguments = split_arguments(&line).unwrap_or_else(|error| panic!("{error}"));
        let options = Options::parse(&arguments).unwrap_or_else(|error| panic!("{error}"));
        temblor::on_big_stack(|| {
            let desktop = Desktop::new(self.path(options.basedir.unwrap_or("")));
            let platform =
                Staged { test_dir: self, desktop, log: String::new(), clock: None, antenna: None };
            let mut session = Session::start(&options, platform);
            (session.is_lazy, session.gpu) = (is_lazy, gpu);
            let mut sound = Vec::new();
            let has_ended = (0..MAX_STEPS).any(|number| {
                let mut input = Input::default();
                player(number, &mut input);
                let step = session.step(&input, Duration::ZERO, |samples| sound.extend(samples));
                session.gpu.iter().for_each(Gpu::wait);
                assert!(session.gpu_failure.is_none(), "{:?}", session.gpu_failure);
                step.status != Status::Running
            });
            assert!(has_ended, "the run does not end:\n{}", session.platform().log);
            let status = Some(session.finish());
            let log = std::mem::take(&mut session.platform().log);
            let log = log + session.failure().unwrap_or_default();
            let uploads = session.gpu.as_ref().map(Gpu::uploads).unwrap_or_default();
            Outcome {
                status,
                log,
                sound,
                uploads: [uploads.textures, uploads.vertices],
                ..Outcome::collect(self)
            }
        })
    }
}

/// The desktop's platform, with the test's folder for a current directory and a log that is kept.
pub(crate) struct Staged<'a> {
    pub(crate) test_dir: &'a TestDir,
    pub(crate) desktop: Desktop,
    pub(crate) log: String,
    /// The time, unless that is the real one.
    pub(crate) clock: Option<u64>,
    /// Its only network, so that no test opens a real socket by mistake.
    pub(crate) antenna: Option<Antenna>,
}

impl Staged<'_> {
    fn staged<T>(&mut self, path: Path<'_>, work: impl FnOnce(&mut Desktop, Path<'_>) -> T) -> T {
        let Path::Argument(name) = path else { return work(&mut self.desktop, path) };
        work(&mut self.desktop, Path::Argument(&self.test_dir.path(name).to_string_lossy()))
    }
}

impl Platform for Staged<'_> {
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        self.staged(path, Desktop::open)
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        self.desktop.read(file, offset, into)
    }

    fn close(&mut self, file: File) {
        self.desktop.close(file);
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        self.desktop.list(folder, visit)
    }

    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        self.staged(path, |desktop, path| desktop.write(path, mode, bytes))
    }

    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError> {
        let test_dir = self.test_dir;
        self.staged(from, |desktop, from| match to {
            Path::Argument(name) => {
                desktop.rename(from, Path::Argument(&test_dir.path(name).to_string_lossy()))
            }
            _ => desktop.rename(from, to),
        })
    }

    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError> {
        self.staged(path, Desktop::remove)
    }

    fn lock(&mut self) {
        self.desktop.lock();
    }

    fn unlock(&mut self) {
        self.desktop.unlock();
    }

    fn now_micros(&mut self) -> u64 {
        self.clock.unwrap_or_else(|| self.desktop.now_micros())
    }

    fn network(&mut self) -> Option<&mut dyn Network> {
        Some(self.antenna.as_mut()?)
    }

    fn log(&mut self, text: &str) {
        self.log += text;
    }
}
