//! `r_speeds`: where the frames' time goes, and the memory.

use core::fmt;

use temblor_render::{Canvas, GLYPH, Rect, SCREEN_WIDTH};
use temblor_resources::Memory;
use temblor_ui::{LINE_HEIGHT, message};

use crate::report::{FrameSample, Report};
use crate::stopwatch::PHASES;

/// The frames in the graph, each two pixels wide.
const HISTORY: usize = 84;
const WIDTH: i16 = 2 * HISTORY as i16;
const LEFT: i16 = SCREEN_WIDTH - WIDTH - GLYPH;
const TOP: i16 = 2 * GLYPH;
/// The graph is as high as one frame of the screen is long.
const GRAPH_HEIGHT: i16 = 40;
const GRAPH_MICROS: u32 = 16_667;
/// The lines of text: the phases, and those above and below them.
const LINES: i16 = PHASES.len() as i16 + 8;
/// The colour of each phase.
const COLOURS: [[u8; 4]; PHASES.len()] = [
    [232, 96, 72, 255],
    [232, 200, 72, 255],
    [96, 200, 96, 255],
    [96, 160, 240, 255],
    [168, 168, 168, 255],
];

/// The last frames' times.
pub(crate) struct Speeds {
    /// The microseconds of each phase, as far as they count. The oldest frame is at `next`.
    splits: [[u16; PHASES.len()]; HISTORY],
    next: usize,
    filled: usize,
    draws: u32,
    vertices: u32,
}

/// Shows a number of thousandths to two places, in six columns.
struct Thousandths(u32);

impl fmt::Display for Thousandths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:3}.{:02}", self.0 / 1000, self.0 % 1000 / 10)
    }
}

impl Speeds {
    pub(crate) const fn new() -> Self {
        Self { splits: [[0; _]; _], next: 0, filled: 0, draws: 0, vertices: 0 }
    }

    pub(crate) fn add(&mut self, frame: &FrameSample) {
        self.splits[self.next] = frame.split.map(|micros| micros.try_into().unwrap_or(u16::MAX));
        (self.next, self.filled) = ((self.next + 1) % HISTORY, HISTORY.min(self.filled + 1));
        (self.draws, self.vertices) = (frame.draws, frame.vertices);
    }

    /// The phases are means over the graph's frames. `p99` and `max` are the report's.
    pub(crate) fn draw(&self, canvas: &mut Canvas, report: &Report, memory: &Memory) {
        let height = GRAPH_HEIGHT + GLYPH + LINES * LINE_HEIGHT;
        canvas.fill(Rect::new(LEFT - 4, TOP - 4, WIDTH + 8, height + 2), [0, 0, 0, 176]);
        self.draw_graph(canvas);

        let first_line = TOP + GRAPH_HEIGHT + GLYPH / 2;
        for (line, colour) in (1..).zip(COLOURS) {
            canvas.fill(Rect::new(LEFT, first_line + line * LINE_HEIGHT + 1, 6, 6), colour);
        }
        let mut y = first_line;
        let mut print = |text: fmt::Arguments<'_>| {
            canvas.text(LEFT, y, message(text).as_bytes());
            y += LINE_HEIGHT;
        };
        let means: [u32; PHASES.len()] = core::array::from_fn(|phase| {
            let total: u32 = self.splits.iter().map(|split| u32::from(split[phase])).sum();
            total / self.filled.max(1) as u32
        });
        let mut time = |indent: &str, name: &str, micros| {
            print(format_args!("{indent}{name:0$}{1} ms", 11 - indent.len(), Thousandths(micros)))
        };
        time("", "frame", means.iter().sum());
        PHASES.into_iter().zip(means).for_each(|(name, mean)| time(" ", name, mean));
        let [p99, max] = report.slowest_micros();
        time("", "p99", p99);
        time("", "max", max);
        print(format_args!("load{:13} ms", (report.load_micros / 1000) as u32));
        print(format_args!("{:4} draws{:7} vx", self.draws, self.vertices));
        let (level, cache) = (memory.top(), memory.cached_bytes());
        let free = report.memory_budget.saturating_sub(level + cache);
        for (name, bytes) in [("level", level), ("cache", cache), ("free", free)] {
            print(format_args!("{name:11}{} MiB", Thousandths(((bytes >> 10) * 1000) >> 10)));
        }
    }

    /// Stacks each frame's phases, the newest frame on the right.
    fn draw_graph(&self, canvas: &mut Canvas) {
        canvas.fill(Rect::new(LEFT, TOP, WIDTH, 1), [255, 255, 255, 128]);
        let (newer, older) = self.splits.split_at(self.next);
        for (x, split) in (LEFT..).step_by(2).zip(older.iter().chain(newer)) {
            let (mut micros, mut drawn) = (0, 0);
            for (&phase, colour) in split.iter().zip(COLOURS) {
                micros = GRAPH_MICROS.min(micros + u32::from(phase));
                let top = (micros * GRAPH_HEIGHT as u32).div_ceil(GRAPH_MICROS) as i16;
                if top > drawn {
                    canvas.fill(Rect::new(x, TOP + GRAPH_HEIGHT - top, 2, top - drawn), colour);
                }
                drawn = top;
            }
        }
    }
}
