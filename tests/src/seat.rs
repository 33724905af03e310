//! Running host-sim as a player does, with a test in the player's seat.

use std::sync::LazyLock;
use std::time::Duration;

use temblor::{Desktop, Session};
use temblor_engine::{Engine, Event, Input, Key, MAX_EVENTS, Options, Status, split_arguments};
use temblor_formats::wad::Wad;

use temblor_testkit::Faulty;

use crate::air::Antenna;
use crate::desktop::Staged;
use crate::{Image, TestDir};

/// The length of a tick.
pub(crate) const TICK_MICROS: u64 = 16_667;
/// The level of red, green or blue that text has, and that what is behind text lacks.
const INK: u8 = 150;

/// Which pixels of the built-in font's sheet are lit.
static FONT: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let (wad, palette) = (crate::built_in("gfx.wad"), crate::built_in("gfx/palette.lmp"));
    let font = Wad::parse(&wad).and_then(|wad| wad.font()).expect("there is a font");
    let palette = palette.as_chunks::<3>().0;
    font.pixels.iter().map(|&index| is_ink(palette[usize::from(index)])).collect()
});

fn is_ink(pixel: [u8; 3]) -> bool {
    pixel.iter().any(|&level| level > INK)
}

/// The controls, the screen and the speaker of a run that has neither `--headless` nor `--report`.
/// Each step is one tick of a clock that is otherwise still.
pub struct Seat<'a> {
    session: Session<Faulty<Staged<'a>>>,
    /// Whether frames are drawn, which they must be for [`Seat::screen`].
    pub is_looking: bool,
    /// The time that passes in a step.
    pub step_micros: u64,
    /// The sticks and the pointer stay as they are put. Events and the mouse last for a step.
    pub input: Input,
    /// All that has been played.
    pub sound: Vec<[i16; 2]>,
    /// What the last step said.
    pub status: Status,
    /// Whether it left the player in a level, with no menu or console in the way.
    pub is_playing: bool,
}

impl TestDir {
    /// Starts the engine, lets `player` use it, and then ends it as HOME does.
    pub fn sit<T: Send>(
        &self,
        arguments: &str,
        player: impl FnOnce(&mut Seat<'_>) -> T + Send,
    ) -> T {
        self.sit_down(arguments, |seat| {
            seat.wait(6);
            player(seat)
        })
    }

    /// The same at a computer, whose GPU only its menus know of.
    pub fn sit_at_computer<T: Send>(
        &self,
        arguments: &str,
        has_gpu: bool,
        player: impl FnOnce(&mut Seat<'_>) -> T + Send,
    ) -> T {
        self.take_seat(arguments, Some(has_gpu), |seat| {
            seat.wait(6);
            player(seat)
        })
    }

    /// As [`TestDir::sit`], with `player` in charge from before the first step.
    pub fn sit_down<T: Send>(
        &self,
        arguments: &str,
        player: impl FnOnce(&mut Seat<'_>) -> T + Send,
    ) -> T {
        self.take_seat(arguments, None, player)
    }

    fn take_seat<T: Send>(
        &self,
        arguments: &str,
        has_gpu: Option<bool>,
        player: impl FnOnce(&mut Seat<'_>) -> T + Send,
    ) -> T {
        temblor::on_big_stack(|| {
            let mut seat = Seat::start(self, arguments, has_gpu, None);
            let result = player(&mut seat);
            seat.finish();
            assert!(!seat.has_faults(), "the GE was misused");
            result
        })
    }
}

impl<'a> Seat<'a> {
    /// This needs a big stack. `has_gpu` is for a computer.
    pub(crate) fn start(
        test_dir: &'a TestDir,
        arguments: &str,
        has_gpu: Option<bool>,
        antenna: Option<Antenna>,
    ) -> Self {
        let arguments = split_arguments(arguments).unwrap_or_else(|error| panic!("{error}"));
        let options = Options::parse(&arguments).unwrap_or_else(|error| panic!("{error}"));
        let options = has_gpu.map_or(options, |has_gpu| options.at_computer(has_gpu));
        let desktop = Desktop::new(test_dir.path(""));
        let platform = Staged { test_dir, desktop, log: String::new(), clock: Some(0), antenna };
        let mut session = Session::start(&options, Faulty::new(platform));
        session.is_lazy = true;
        Self {
            session,
            is_looking: true,
            step_micros: TICK_MICROS,
            input: Input::default(),
            sound: Vec::new(),
            status: Status::Running,
            is_playing: false,
        }
    }

    #[track_caller]
    pub(crate) fn finish(&mut self) {
        assert_eq!(self.session.finish(), 0, "the run failed:\n{}", self.log());
    }

    pub(crate) fn has_faults(&self) -> bool {
        self.session.has_faults()
    }

    pub(crate) fn test_dir(&mut self) -> &'a TestDir {
        self.session.platform().inner.test_dir
    }

    pub(crate) fn run_command(&mut self, line: &str) {
        self.session.run_command(line);
    }

    /// The engine, for what a platform tells it.
    pub fn engine(&mut self) -> &mut Engine {
        self.session.engine()
    }

    /// The storage and the battery, to make them fail.
    pub fn machine(&mut self) -> &mut Faulty<impl Sized + use<'a>> {
        self.session.platform()
    }

    /// Lets some ticks pass, and any loading that they start.
    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            while !self.step() {}
        }
    }

    /// Makes one frame, and says whether there is nothing more to load.
    pub fn step(&mut self) -> bool {
        let clock = &mut self.session.platform().inner.clock;
        *clock = clock.map(|micros| micros + self.step_micros);
        let hear = |samples: &[[i16; 2]]| self.sound.extend(samples);
        let step = match self.is_looking {
            true => self.session.step(&self.input, Duration::ZERO, hear),
            false => self.session.step_unseen(&self.input, hear),
        };
        self.input.events.clear();
        (self.input.mouse, self.status) = ([0.0; 2], step.status);
        self.is_playing = step.wants_mouse && step.paced;
        step.paced || step.status != Status::Running
    }

    fn send(&mut self, events: &[Event]) {
        for events in events.chunks(MAX_EVENTS) {
            self.input.events.extend(events.iter().copied());
            self.wait(1);
        }
    }

    /// Presses and releases some keys in turn, and waits for what that starts.
    pub fn tap(&mut self, keys: &[Key]) {
        self.send(
            &keys.iter().flat_map(|&key| [Event::Down(key), Event::Up(key)]).collect::<Vec<_>>(),
        );
        self.wait(3);
    }

    /// Keeps a key down for some ticks.
    pub fn hold(&mut self, key: Key, ticks: u32) {
        self.send(&[Event::Down(key)]);
        self.wait(ticks - 1);
        self.send(&[Event::Up(key)]);
    }

    /// Types on the keyboard.
    pub fn write(&mut self, text: &str) {
        self.send(&text.bytes().map(Event::Text).collect::<Vec<_>>());
    }

    /// Opens the console with its key, runs a line, closes it again, and returns what was printed.
    /// A level stands still meanwhile.
    pub fn ask(&mut self, line: &str) -> String {
        self.order(&format!("{line}; toggleconsole"))
    }

    /// The same, for a line that puts the console away itself, as one that starts a level does.
    pub fn order(&mut self, line: &str) -> String {
        let start = self.log().len();
        let text = line.bytes().map(Event::Text);
        let press = |key| [Event::Down(key), Event::Up(key)];
        self.send(
            &press(Key(b'`')).into_iter().chain(text).chain(press(Key::ENTER)).collect::<Vec<_>>(),
        );
        let log = self.log();
        let Some((_, said)) = log[start..].split_once('\n') else {
            panic!("{line} is not shown:\n{log}")
        };
        said.to_owned()
    }

    /// All that the console has printed.
    pub fn log(&mut self) -> &str {
        &self.session.platform().inner.log
    }

    /// What is on the screen.
    pub fn screen(&mut self) -> Image {
        let (width, pixels) = self.session.screen().expect("a frame is drawn");
        Image { width, pixels: pixels.collect() }
    }

    /// The top left corner of some small text in the built-in font, if the screen has it.
    pub fn find(&mut self, text: &str) -> Option<[i16; 2]> {
        let screen = self.screen();
        let (width, height) = (8 * text.len(), screen.pixels.len() / screen.width);
        let is_lit = |x: usize, y: usize| {
            let code = usize::from(text.as_bytes()[x / 8]);
            FONT[(code / 16 * 8 + y) * 128 + code % 16 * 8 + x % 8]
        };
        let is_at = |&[left, top]: &[usize; 2]| {
            (0..width)
                .all(|x| (0..8).all(|y| is_lit(x, y) == is_ink(screen.pixel(left + x, top + y))))
        };
        let mut corners =
            (0..=height - 8).flat_map(|y| (0..=screen.width - width).map(move |x| [x, y]));
        corners.find(is_at).map(|corner| corner.map(|pixels| pixels as i16))
    }

    /// As [`Seat::find`], but the text must be there.
    #[track_caller]
    pub fn see(&mut self, text: &str) -> [i16; 2] {
        let Some(corner) = self.find(text) else {
            let picture = self.test_dir().path("screen.png");
            self.screen().save(&picture);
            panic!("\"{text}\" is not on the screen: see {}\n{}", picture.display(), self.log());
        };
        corner
    }
}
