//! The benchmark that a player runs, and the report that they can send in.
//!
//! It times the game's `demo1` to `demo3`, or a built-in game's tour. The launcher's goes on to each
//! built-in game. The platform then measures its hardware.

use core::fmt::{Display, Write};

use temblor_base::{Name, Printable};
use temblor_client::{Feed, Host};
use temblor_console::Console;
use temblor_games::built_in::GAMES;
use temblor_games::own_file::{Fault, Format};
use temblor_games::{BASE_DIRECTORY, Game};
use temblor_storage::Destination;
use temblor_ui::{Message, message};

use crate::VERSION;
use crate::report::Report;
use crate::session::{Play, PlayError};

const FILE: &[u8] = b"temblor-benchmark.txt";
const FORMAT: Format = Format("Temblor benchmark, version");
const DEMOS: [&str; 3] = ["demo1.dem", "demo2.dem", "demo3.dem"];
/// A tour's length: enough for a round's first fights, and for a siren and the Shift after it.
const TOUR_FRAMES: u32 = 3600;
/// The settings that change the figures most.
const SETTINGS: [&str; 9] = [
    "sys_clock",
    "r_span",
    "viewsize",
    "fov",
    "fov_adapt",
    "r_filter",
    "r_speeds",
    "bots",
    "match_mode",
];
/// Room for the lines about all the demos and tours.
const RESULT_BYTES: usize = 3072;
/// The memory that the platform measures with: far more than a cache holds.
const SCRATCH_BYTES: usize = 1 << 20;

/// A benchmark that is under way. It acts only when what it times ends, fails or is covered.
pub(crate) struct Benchmark {
    leg: Leg,
    has_all_games: bool,
    results: heapless::String<RESULT_BYTES>,
    /// The rates alone, for the screen.
    rates: heapless::String<128>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leg {
    /// On the way to a game, in which nothing has been timed yet.
    Travel,
    /// One of [`DEMOS`].
    Demo(usize),
    /// That of one of [`GAMES`].
    Tour(usize),
}

/// How a benchmark goes on.
pub(crate) enum Next {
    /// With a demo or a tour that has begun.
    Timing,
    /// In another game.
    Game(Name),
    Report,
}

impl Benchmark {
    pub(crate) fn new(has_all_games: bool) -> Self {
        let (results, rates) = (heapless::String::new(), heapless::String::new());
        Self { leg: Leg::Travel, has_all_games, results, rates }
    }

    pub(crate) fn is_travelling(&self) -> bool {
        self.leg == Leg::Travel
    }

    /// Undoes what a tour has set.
    pub(crate) fn end_tour(&self, console: &mut Console) {
        if let Leg::Tour(place) = self.leg {
            console.insert(GAMES[place].tour.ends);
        }
    }

    /// Notes that a game has nothing to time, since it cannot start.
    pub(crate) fn note_failed_start(&mut self, game: Name, error: &dyn Display) {
        writeln!(self.results, "\ngame: {game}\nIt cannot start. {error}").ok();
        writeln!(self.rates, "{game}: failed").ok();
    }

    /// Notes the figures of what has just ended, or why it failed.
    pub(crate) fn note(
        &mut self,
        game: &Game,
        outcome: Result<&Report, PlayError>,
        console: &mut Console,
    ) {
        self.end_tour(console);
        let (name, label) = match self.leg {
            Leg::Demo(demo) => (DEMOS[demo], Name::truncated(DEMOS[demo].as_bytes())),
            _ => ("tour", game.folder),
        };
        match outcome {
            Ok(report) => {
                write!(self.results, "\n{name} on {}\n{}", report.map, report.timings()).ok();
                writeln!(self.rates, "{label}: {} fps", report.fps()).ok();
            }
            Err(error) => {
                writeln!(console, "{error}");
                writeln!(self.results, "\n{name} failed: {error}").ok();
                writeln!(self.rates, "{label}: failed").ok();
            }
        }
    }

    /// Begins the next of the game's demos that will play, or else its tour.
    pub(crate) fn advance(
        &mut self,
        game: &Game,
        play: &mut Play,
        host: &mut Host<'_, '_>,
    ) -> Next {
        let place = GAMES.iter().position(|it| game.folder.is(it.folder) && !game.is_launcher);
        loop {
            let first = match self.leg {
                Leg::Travel => 0,
                Leg::Demo(last) => last + 1,
                Leg::Tour(_) => break,
            };
            let exists = |&demo: &usize| host.assets.files().exists(DEMOS[demo].as_bytes());
            let begun = match ((first..DEMOS.len()).find(exists), place) {
                (Some(demo), _) => {
                    self.enter(Leg::Demo(demo), game, host.console);
                    play.begin_demo(host, DEMOS[demo].as_bytes(), Feed::Timedemo)
                }
                (None, Some(place)) if self.is_travelling() => {
                    self.enter(Leg::Tour(place), game, host.console);
                    play.begin_tour(host, &GAMES[place], TOUR_FRAMES)
                }
                (None, _) => break,
            };
            match begun {
                Ok(()) => return Next::Timing,
                Err(error) => self.note(game, Err(error), host.console),
            }
        }
        let goes_on = self.has_all_games || self.results.is_empty();
        self.leg = Leg::Travel;
        let next = GAMES.get(place.map_or(0, |place| place + 1)).filter(|_| goes_on);
        next.map_or(Next::Report, |game| Next::Game(Name::truncated(game.folder)))
    }

    /// A game's first leg comes after its name and settings.
    fn enter(&mut self, leg: Leg, game: &Game, console: &Console) {
        if core::mem::replace(&mut self.leg, leg) != Leg::Travel {
            return;
        }
        writeln!(self.results, "\ngame: {}", game.folder).ok();
        for name in SETTINGS {
            if let Some(value) = console.vars.text_named(name.as_bytes()) {
                writeln!(self.results, "{name}: {}", Printable(value)).ok();
            }
        }
    }

    /// Writes the file, and gives what to tell the player either way.
    #[expect(clippy::result_large_err, reason = "there is no heap")]
    pub(crate) fn write(
        &self,
        report: &Report,
        host: &mut Host<'_, '_>,
    ) -> Result<Message, Message> {
        let mut machine = heapless::String::<1024>::new();
        host.assets.platform.describe(&mut machine).ok();
        // If measuring the hardware hangs it, the timings at least are there to be sent.
        self.write_file(&machine, report, host).ok();
        host.assets.wait_for_ge();
        let measured = host.assets.with_scratch(SCRATCH_BYTES, |assets, scratch| {
            Ok(assets.platform.measure(assets.region.get_mut(scratch), &mut machine))
        });
        if measured.is_err() {
            writeln!(machine, "hardware: there was no memory to measure it with").ok();
        }
        let written = self.write_file(&machine, report, host);
        let (file, rates) = (Printable(FILE), &self.rates);
        written.map_err(|fault| message(format_args!("{rates}\nThe report {file} {fault}.")))?;
        Ok(message(format_args!(
            "{rates}\nThe report is {file}, in {BASE_DIRECTORY}. Please send it to Temblor's makers."
        )))
    }

    fn write_file(
        &self,
        machine: &str,
        report: &Report,
        host: &mut Host<'_, '_>,
    ) -> Result<(), Fault> {
        let block = report.memory_budget >> 20;
        FORMAT.write(host.assets.platform, Destination::new(FILE), |file| {
            write!(file, "temblor: {VERSION}\n{machine}block: {block} MiB\n").ok();
            file.put(self.results.as_bytes());
        })
    }
}
