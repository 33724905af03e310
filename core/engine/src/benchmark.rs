//! The benchmark that a player runs, and the report that they can send in.
//!
//! It times the game's `demo1` to `demo3`. With none of those it times a tour of the built-in game.

use core::fmt::Write;

use temblor_base::{Name, Printable};
use temblor_client::{Feed, Host};
use temblor_console::Command;
use temblor_server::Arrival;

use crate::VERSION;
use crate::director::Director;
use crate::game::{BUILT_IN, Switch};
use crate::own_file::Format;
use crate::session::PlayError;

const FILE: &[u8] = b"temblor-benchmark.txt";
const FORMAT: Format = Format("Temblor benchmark, version");
const DEMOS: [&str; 3] = ["demo1.dem", "demo2.dem", "demo3.dem"];
/// The tour: its level, its length, and what the player does all the while.
const TOUR_LEVEL: &str = "start";
const TOUR_FRAMES: u32 = 900;
const TOUR_BEGINS: &[u8] = b"impulse 9; +attack; +forward; +right";
const TOUR_ENDS: &[u8] = b"-attack; -forward; -right";
/// The settings that change the figures most.
const SETTINGS: [&str; 6] = ["r_span", "viewsize", "fov", "fov_adapt", "r_filter", "r_speeds"];
/// Room for the lines about all the demos.
const RESULT_BYTES: usize = 1536;

/// What is being timed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trial {
    Demo(usize),
    Tour,
}

pub(crate) struct Benchmark {
    pub(crate) trial: Option<Trial>,
    results: heapless::String<RESULT_BYTES>,
    /// The rates alone, for the screen.
    rates: heapless::String<96>,
}

impl Benchmark {
    pub(crate) const fn new() -> Self {
        Self { trial: None, results: heapless::String::new(), rates: heapless::String::new() }
    }
}

type Outcome = Result<(), PlayError>;

impl Director {
    pub(crate) fn benchmark(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        if !self.leave_game(host) {
            return Ok(());
        }
        self.take_over();
        self.benchmark = Benchmark::new();
        if self.begin_next_demo(host, 0)? {
            return Ok(());
        }
        if !self.game.is(BUILT_IN) || self.situation().is_launcher {
            self.switch = Some(Switch::to_benchmark(Name::truncated(BUILT_IN)));
            return Ok(());
        }
        self.session.begin_level(host, TOUR_LEVEL.as_bytes(), Arrival::NewGame)?;
        // The tour is not the player's progress, and must not replace their autosave.
        self.session.is_fresh = false;
        host.console.insert(TOUR_BEGINS);
        self.run.begin_timedemo();
        self.benchmark.trial = Some(Trial::Tour);
        Ok(())
    }

    /// Starts the first demo from `first` on that the game has, and says whether there is one.
    fn begin_next_demo(
        &mut self,
        host: &mut Host<'_, '_>,
        first: usize,
    ) -> Result<bool, PlayError> {
        let found =
            (first..DEMOS.len()).find(|&demo| host.assets.files().exists(DEMOS[demo].as_bytes()));
        let Some(demo) = found else { return Ok(false) };
        self.session.begin_demo(host, DEMOS[demo].as_bytes(), Feed::Timedemo)?;
        self.run.begin_timedemo();
        self.benchmark.trial = Some(Trial::Demo(demo));
        Ok(true)
    }

    /// Whether frames follow each other as fast as they can be made, one tick in each.
    pub(crate) fn is_racing(&self) -> bool {
        self.session.demo_feed() == Some(Feed::Timedemo) || self.benchmark.trial.is_some()
    }

    /// Ends the tour when its time is up, and gives the benchmark up if the player wants the menu.
    pub(crate) fn watch_benchmark(&mut self, host: &mut Host<'_, '_>) {
        let Some(trial) = self.benchmark.trial else { return };
        let is_given_up = self.interface.covers_game();
        if is_given_up || (trial == Trial::Tour && self.run.report.frames() >= TOUR_FRAMES) {
            host.console.insert(TOUR_ENDS);
            self.run.end_timedemo();
            self.session.stop(host);
            if is_given_up {
                self.benchmark.trial = None;
                writeln!(host.console, "The benchmark was stopped, and has written no report.");
            } else {
                self.end_trial(host);
            }
        }
    }

    /// Notes the figures of what has just been timed, and goes on to the next or to the report.
    pub(crate) fn end_trial(&mut self, host: &mut Host<'_, '_>) {
        let (name, next) = match self.benchmark.trial.take() {
            Some(Trial::Demo(demo)) => (DEMOS[demo], demo + 1),
            Some(Trial::Tour) => ("tour", DEMOS.len()),
            None => return,
        };
        let (Benchmark { results, rates, .. }, report) = (&mut self.benchmark, &self.run.report);
        write!(results, "\n{name} on {}\n{}", report.map, report.timings()).ok();
        writeln!(rates, "{name}: {} fps", report.fps()).ok();
        match self.begin_next_demo(host, next) {
            Ok(true) => {}
            Ok(false) => self.write_benchmark(host),
            Err(error) => self.settle(host, Err(error)),
        }
    }

    fn write_benchmark(&mut self, host: &mut Host<'_, '_>) {
        let mut machine = heapless::String::<192>::new();
        host.assets.platform.describe(&mut machine).ok();
        let (vars, block) = (&host.console.vars, self.run.report.memory_budget >> 20);
        let written = FORMAT.write(host.assets.platform, FILE, |file| {
            write!(file, "temblor: {VERSION}\n{machine}block: {block} MiB\ngame: {}\n", self.game)
                .ok();
            for name in SETTINGS {
                writeln!(
                    file,
                    "{name}: {}",
                    Printable(vars.text_named(name.as_bytes()).unwrap_or_default())
                )
                .ok();
            }
            file.put(self.benchmark.results.as_bytes());
        });
        let (file, rates) = (Printable(FILE), core::mem::take(&mut self.benchmark.rates));
        match written {
            Err(fault) => self.complain(format_args!("{rates}\nThe report {file} {fault}."), host),
            Ok(()) => {
                let news = format_args!(
                    "{rates}\nThe report is {file}, in the folder that has EBOOT.PBP (on a computer, the one that temblor --help names). Please send it to Temblor's makers."
                );
                self.interface.complain(news, host, &self.situation());
            }
        }
        if self.run.quits_after_demo {
            self.run.quit();
        }
    }
}
