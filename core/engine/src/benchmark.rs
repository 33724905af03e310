//! The benchmark that a player runs, and the report that they can send in.
//!
//! It times the game's `demo1` to `demo3`. With none of those it times a tour of the built-in game.

use core::fmt::Write;

use temblor_base::Printable;
use temblor_client::{Feed, Host};
use temblor_console::Console;
use temblor_games::own_file::Format;
use temblor_games::{BASE_DIRECTORY, Game};
use temblor_ui::{Message, message};

use crate::VERSION;
use crate::report::Report;
use crate::session::{Play, PlayError};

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

/// A benchmark that is under way. It acts only when what it times ends or is covered.
pub(crate) struct Benchmark {
    /// Which of [`DEMOS`] is being timed. `None` is the tour.
    demo: Option<usize>,
    results: heapless::String<RESULT_BYTES>,
    /// The rates alone, for the screen.
    rates: heapless::String<96>,
}

impl Benchmark {
    /// Starts the game's first demo, or else the tour if `has_tour`. With neither there is no benchmark.
    pub(crate) fn begin(
        play: &mut Play,
        host: &mut Host<'_, '_>,
        has_tour: bool,
    ) -> Result<Option<Self>, PlayError> {
        let demo = begin_demo_from(0, play, host)?;
        if demo.is_none() && has_tour {
            play.begin_tour(host, TOUR_LEVEL.as_bytes(), TOUR_FRAMES)?;
            host.console.insert(TOUR_BEGINS);
        }
        let benchmark =
            Self { demo, results: heapless::String::new(), rates: heapless::String::new() };
        Ok((demo.is_some() || has_tour).then_some(benchmark))
    }

    /// Lets go of the buttons that the tour holds.
    pub(crate) fn release_buttons(&self, console: &mut Console) {
        if self.demo.is_none() {
            console.insert(TOUR_ENDS);
        }
    }

    /// Notes the figures of what has just ended, and says whether another demo has begun.
    pub(crate) fn advance(
        &mut self,
        report: &Report,
        play: &mut Play,
        host: &mut Host<'_, '_>,
    ) -> Result<bool, PlayError> {
        self.release_buttons(host.console);
        let (name, next) = self.demo.map_or(("tour", DEMOS.len()), |demo| (DEMOS[demo], demo + 1));
        write!(self.results, "\n{name} on {}\n{}", report.map, report.timings()).ok();
        writeln!(self.rates, "{name}: {} fps", report.fps()).ok();
        self.demo = begin_demo_from(next, play, host)?;
        Ok(self.demo.is_some())
    }

    /// Writes the file, and gives what to tell the player either way.
    #[expect(clippy::result_large_err, reason = "there is no heap")]
    pub(crate) fn write(
        &self,
        game: &Game,
        report: &Report,
        host: &mut Host<'_, '_>,
    ) -> Result<Message, Message> {
        let mut machine = heapless::String::<192>::new();
        host.assets.platform.describe(&mut machine).ok();
        let (vars, block, game) = (&host.console.vars, report.memory_budget >> 20, game.folder);
        let written = FORMAT.write(host.assets.platform, FILE, |file| {
            write!(file, "temblor: {VERSION}\n{machine}block: {block} MiB\ngame: {game}\n").ok();
            for name in SETTINGS {
                let value = Printable(vars.text_named(name.as_bytes()).unwrap_or_default());
                writeln!(file, "{name}: {value}").ok();
            }
            file.put(self.results.as_bytes());
        });
        let (file, rates) = (Printable(FILE), &self.rates);
        written.map_err(|fault| message(format_args!("{rates}\nThe report {file} {fault}.")))?;
        Ok(message(format_args!(
            "{rates}\nThe report is {file}, in {BASE_DIRECTORY}. Please send it to Temblor's makers."
        )))
    }
}

/// Starts the first of [`DEMOS`] from `first` on that the game has, and says which that is.
fn begin_demo_from(
    first: usize,
    play: &mut Play,
    host: &mut Host<'_, '_>,
) -> Result<Option<usize>, PlayError> {
    let found =
        (first..DEMOS.len()).find(|&demo| host.assets.files().exists(DEMOS[demo].as_bytes()));
    if let Some(demo) = found {
        play.begin_demo(host, DEMOS[demo].as_bytes(), Feed::Timedemo)?;
    }
    Ok(found)
}
