//! What `--report` writes: timings, memory, hashes and errors, as JSON.

use core::fmt::{self, Write};

use temblor_base::{IoError, Name, Path, Platform, text};
use temblor_client::Corrections;
use temblor_multiplayer::Traffic;
use temblor_resources::ReadsInPlay;
use temblor_server::Tallies;
use temblor_ui::{Message, message};

use crate::machine::GeCost;
use crate::stopwatch::{PHASES, Split};

/// The most errors that a report lists. The first are kept, since they explain the rest.
const MAX_ERRORS: usize = 8;
/// The most figures that a built-in game adds.
const MAX_COUNTERS: usize = 16;

/// The figures of a run. It displays as JSON.
pub(crate) struct Report {
    /// The last level that ran, without folder or extension.
    pub(crate) map: Name,
    /// The last level load, up to its first frame.
    pub(crate) load_micros: u64,
    /// The block's size in bytes.
    pub(crate) memory_budget: u32,
    /// The most of it that was in use at once.
    pub(crate) memory_peak: u32,
    /// The hash of the whole simulation.
    pub(crate) state_hash: u64,
    /// The hash of the last frame, if the span renderer drew it.
    pub(crate) frame_hash: Option<u64>,
    /// How many things a full table dropped.
    pub(crate) overflows: u32,
    /// How often play needed a model or a sound that was not in memory.
    pub(crate) reads_in_play: ReadsInPlay,
    pub(crate) net: NetFigures,
    /// What built-in games with rules of their own counted.
    pub(crate) counters: heapless::Vec<(&'static str, u32), MAX_COUNTERS>,
    /// What games in QuakeC counted.
    pub(crate) tallies: Tallies,
    /// The frames since [`Report::restart_timing`].
    work: Durations,
    stage_micros: [u64; PHASES.len()],
    slowest: Split,
    elapsed_micros: u64,
    draws: u64,
    vertices: u64,
    pixels: u64,
    ge_estimates: Durations,
    /// The faults of the whole run, once the GE model has drawn anything.
    ge_faults: Option<u32>,
    errors: heapless::Vec<Message, MAX_ERRORS>,
}

/// What a run did on the network. It displays as JSON.
pub(crate) struct NetFigures {
    pub(crate) role: &'static str,
    /// At the end.
    pub(crate) players: usize,
    pub(crate) joins: u32,
    pub(crate) ping: u16,
    pub(crate) traffic: Traffic,
    pub(crate) corrections: Corrections,
}

impl fmt::Display for NetFigures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { role, players, joins, ping, traffic, corrections: Corrections { count, large } } =
            self;
        write!(
            f,
            r#"{{"role": "{role}", "players": {players}, "joins": {joins}, "ping_ms": {ping}"#
        )?;
        for (way, [packets, bytes]) in [("sent", traffic.sent), ("received", traffic.received)] {
            write!(f, r#", "packets_{way}": {packets}, "bytes_{way}": {bytes}"#)?;
        }
        write!(f, r#", "corrections": {count}, "large_corrections": {large}}}"#)
    }
}

/// What one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameSample {
    /// From the end of the frame before to the end of this one.
    pub(crate) elapsed_micros: u32,
    /// The part of that spent waiting for vblank or real time.
    pub(crate) idle_micros: u32,
    /// The rest of it, by stage.
    pub(crate) split: Split,
    pub(crate) draws: u32,
    pub(crate) vertices: u32,
    pub(crate) ge: Option<GeCost>,
}

impl FrameSample {
    pub(crate) fn work_micros(&self) -> u32 {
        self.elapsed_micros.saturating_sub(self.idle_micros)
    }
}

impl Report {
    pub(crate) const fn new() -> Self {
        Self {
            map: Name::EMPTY,
            load_micros: 0,
            memory_budget: 0,
            memory_peak: 0,
            state_hash: 0,
            frame_hash: None,
            overflows: 0,
            reads_in_play: ReadsInPlay { background: 0, blocking: 0 },
            net: NetFigures {
                role: "none",
                players: 0,
                joins: 0,
                ping: 0,
                traffic: Traffic { sent: [0; 2], received: [0; 2] },
                corrections: Corrections { count: 0, large: 0 },
            },
            counters: heapless::Vec::new(),
            tallies: Tallies::new(),
            work: Durations::NONE,
            stage_micros: [0; _],
            slowest: [0; _],
            elapsed_micros: 0,
            draws: 0,
            vertices: 0,
            pixels: 0,
            ge_estimates: Durations::NONE,
            ge_faults: None,
            errors: heapless::Vec::new(),
        }
    }

    /// Forgets the frames so far, when a level or a timedemo begins. Faults and errors stay.
    pub(crate) fn restart_timing(&mut self) {
        (self.work, self.ge_estimates) = (Durations::NONE, Durations::NONE);
        (self.stage_micros, self.slowest) = ([0; _], [0; _]);
        (self.elapsed_micros, self.draws, self.vertices, self.pixels) = (0, 0, 0, 0);
    }

    /// Times a frame. Its faults go to [`Report::add_faults`].
    pub(crate) fn add_frame(&mut self, frame: FrameSample) {
        if frame.work_micros() > self.work.max {
            self.slowest = frame.split;
        }
        self.work.add(frame.work_micros());
        for (total, micros) in self.stage_micros.iter_mut().zip(frame.split) {
            *total += u64::from(micros);
        }
        self.elapsed_micros += u64::from(frame.elapsed_micros);
        self.draws += u64::from(frame.draws);
        self.vertices += u64::from(frame.vertices);
        if let Some(ge) = frame.ge {
            self.pixels += u64::from(ge.pixels);
            self.ge_estimates.add(ge.estimate_micros);
        }
    }

    /// Counts the GE model's faults, which matter in every frame, timed or not.
    pub(crate) fn add_faults(&mut self, faults: u32) {
        self.ge_faults = Some(self.ge_faults.unwrap_or(0).saturating_add(faults));
    }

    /// Lists an error, cut short if it is very long.
    pub(crate) fn add_error(&mut self, error: impl fmt::Display) {
        self.errors.push(message(error)).ok();
    }

    /// The frames timed so far.
    pub(crate) fn frames(&self) -> u32 {
        self.work.count
    }

    /// The time that they took.
    pub(crate) fn seconds(&self) -> Decimal {
        Decimal::ratio(self.elapsed_micros, 1_000_000)
    }

    /// Their rate.
    pub(crate) fn fps(&self) -> Decimal {
        Decimal::ratio(u64::from(self.frames()) * 1_000_000, self.elapsed_micros)
    }

    /// The work that 99 of them in 100 did not exceed, and the most.
    pub(crate) fn slowest_micros(&self) -> [u32; 2] {
        [self.work.p99(), self.work.max]
    }

    /// The members of the JSON that say how long things took, a line each.
    pub(crate) fn timings(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let frames = u64::from(self.frames());
            writeln!(f, "  \"frames\": {frames},")?;
            writeln!(f, "  \"seconds\": {},", self.seconds())?;
            writeln!(f, "  \"fps\": {},", self.fps())?;
            let mean = |total| Decimal::ratio(total, frames * 1000);
            let [p99, max] = self.slowest_micros().map(Decimal::millis);
            let work = mean(self.work.total);
            writeln!(f, r#"  "frame_ms": {{"mean": {work}, "p99": {p99}, "max": {max}}},"#)?;
            let splits = [self.stage_micros.map(mean), self.slowest.map(Decimal::millis)];
            for (name, split) in ["stage_ms", "slowest_ms"].into_iter().zip(splits) {
                write!(f, "  \"{name}\": ")?;
                for (index, (stage, millis)) in PHASES.into_iter().zip(split).enumerate() {
                    write!(f, "{}\"{stage}\": {millis}", if index == 0 { "{" } else { ", " })?;
                }
                f.write_str("},\n")?;
            }
            writeln!(f, "  \"load_ms\": {},", Decimal::ratio(self.load_micros, 1000))
        })
    }

    pub(crate) fn write(&self, platform: &mut dyn Platform, path: Path<'_>) -> Result<(), IoError> {
        temblor_storage::write_file(platform, path, |file| _ = write!(file, "{self}"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames = u64::from(self.frames());
        let per_frame = |total| Decimal::ratio(total, frames);

        writeln!(f, "{{\n  \"map\": {},", JsonString(self.map.as_bytes()))?;
        write!(f, "{}", self.timings())?;
        let ReadsInPlay { background, blocking } = self.reads_in_play;
        writeln!(
            f,
            r#"  "reads_in_play": {{"background": {background}, "blocking": {blocking}}},"#
        )?;
        let (budget, peak) = (self.memory_budget, self.memory_peak);
        writeln!(f, r#"  "memory": {{"budget": {budget}, "peak": {peak}}},"#)?;
        let (draws, vertices) = (per_frame(self.draws), per_frame(self.vertices));
        write!(f, r#"  "ge": {{"draws": {draws}, "vertices": {vertices}"#)?;
        if let Some(faults) = self.ge_faults {
            let (pixels, p99) = (per_frame(self.pixels), Decimal::millis(self.ge_estimates.p99()));
            write!(f, r#", "pixels": {pixels}, "estimate_ms_p99": {p99}, "faults": {faults}"#)?;
        }
        writeln!(f, "}},\n  \"state_hash\": \"{:016x}\",", self.state_hash)?;
        match self.frame_hash {
            Some(hash) => writeln!(f, "  \"frame_hash\": \"{hash:016x}\",")?,
            None => writeln!(f, "  \"frame_hash\": null,")?,
        }
        writeln!(f, "  \"net\": {},", self.net)?;
        write!(f, "  \"overflows\": {},\n  \"errors\": [", self.overflows)?;
        for (index, error) in self.errors.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { ", " }, JsonString(error.as_bytes()))?;
        }
        write!(f, "],\n  \"game\": {{")?;
        let counters =
            self.counters.iter().map(|&(name, count)| (Name::truncated(name.as_bytes()), count));
        for (index, (name, count)) in self.tallies.iter().chain(counters).enumerate() {
            write!(f, "{}\"{name}\": {count}", if index == 0 { "" } else { ", " })?;
        }
        f.write_str("}\n}\n")
    }
}

/// A histogram of times. Each power of two is cut into 32 buckets, so a percentile is within 3%.
struct Durations {
    buckets: [u32; Self::bucket_of(u32::MAX) + 1],
    count: u32,
    total: u64,
    max: u32,
}

impl Durations {
    const NONE: Self = Self { buckets: [0; _], count: 0, total: 0, max: 0 };
    const STEP_BITS: u32 = 5;

    const fn bucket_of(micros: u32) -> usize {
        let dropped = (micros | 1).ilog2().saturating_sub(Self::STEP_BITS);
        ((dropped << Self::STEP_BITS) + (micros >> dropped)) as usize
    }

    /// The longest time that falls in a bucket.
    const fn top_of(bucket: u32) -> u32 {
        let dropped = (bucket >> Self::STEP_BITS).saturating_sub(1);
        ((bucket - (dropped << Self::STEP_BITS)) << dropped) | ((1 << dropped) - 1)
    }

    fn add(&mut self, micros: u32) {
        self.buckets[Self::bucket_of(micros)] += 1;
        self.count += 1;
        self.total += u64::from(micros);
        self.max = self.max.max(micros);
    }

    /// A time that 99 in 100 did not exceed.
    fn p99(&self) -> u32 {
        let mut seen = 0;
        let bucket = self.buckets.iter().position(|count| {
            seen += count;
            seen >= self.count - self.count / 100
        });
        bucket.map_or(self.max, |bucket| Self::top_of(bucket as u32).min(self.max))
    }
}

/// A number in thousandths. Unlike a float it is never NaN, which JSON cannot hold.
#[derive(Clone, Copy)]
pub(crate) struct Decimal(u64);

impl Decimal {
    fn millis(micros: u32) -> Self {
        Self(micros.into())
    }

    /// The quotient, or zero if there is nothing to divide by.
    fn ratio(amount: u64, divisor: u64) -> Self {
        let rounded = amount.saturating_mul(1000).saturating_add(divisor / 2);
        Self(rounded.checked_div(divisor).unwrap_or(0))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}

/// Shows any bytes as a JSON string of plain ASCII.
struct JsonString<'a>(&'a [u8]);

impl fmt::Display for JsonString<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        // A file's name is UTF-8. Anything else that is not ASCII is in Quake's own letters.
        let is_utf8 = str::from_utf8(self.0).is_ok();
        let letters = self.0.utf8_chunks().flat_map(|chunk| chunk.valid().encode_utf16());
        let bytes = self.0.iter().map(|&byte| u16::from(byte));
        for code in letters.filter(|_| is_utf8).chain(bytes.filter(|_| !is_utf8)) {
            match text::plain(code as u8) {
                _ if is_utf8 && code >= 0x80 => write!(f, "\\u{code:04x}")?,
                b'\n' => f.write_str("\\n")?,
                special @ (b'"' | b'\\') => write!(f, "\\{}", char::from(special))?,
                other => f.write_char(other.into())?,
            }
        }
        f.write_char('"')
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    use serde_json::{Value, json};

    use super::*;

    fn parsed(report: &Report) -> Value {
        serde_json::from_str(&report.to_string()).unwrap()
    }

    #[test]
    fn a_report_of_nothing_is_valid_json() {
        let json = parsed(&Report::new());
        assert_eq!(json["fps"], 0.0);
        assert_eq!(json["state_hash"], "0000000000000000");
        assert_eq!(json["ge"], json!({"draws": 0.0, "vertices": 0.0}));
    }

    #[test]
    fn waiting_counts_towards_the_rate_but_not_the_work() {
        let mut report = Report::new();
        for elapsed_micros in [20_000; 99].into_iter().chain([520_000]) {
            let frame = FrameSample { elapsed_micros, idle_micros: 15_000, ..Default::default() };
            report.add_frame(frame);
        }
        let json = parsed(&report);
        assert_eq!((&json["seconds"], &json["fps"]), (&json!(2.5), &json!(40.0)));
        // 5,000 falls in the bucket of 4,992 to 5,119.
        assert_eq!(json["frame_ms"], json!({"mean": 10.0, "p99": 5.119, "max": 505.0}));
    }

    #[test]
    fn the_stages_add_up_to_the_work_and_the_slowest_frames_are_kept() {
        let mut report = Report::new();
        for (elapsed_micros, server) in [(6000, 1000), (9000, 4000), (6000, 1000)] {
            let split = crate::stopwatch::completed([server, 500, 2000, 250, 0], elapsed_micros);
            report.add_frame(FrameSample { elapsed_micros, split, ..Default::default() });
        }
        let with = |server: f64| json!({"server": server, "client": 0.5, "draw": 2.0, "sound": 0.25, "system": 2.25});
        let json = parsed(&report);
        assert_eq!((&json["stage_ms"], &json["slowest_ms"]), (&with(2.0), &with(4.0)));
    }

    #[test]
    fn a_bucket_ends_within_a_thirty_second_of_its_times() {
        for micros in (0..5000).chain([1 << 20, u32::MAX]) {
            let top = Durations::top_of(Durations::bucket_of(micros) as u32);
            assert!(top >= micros && top - micros <= micros / 32, "{micros} became {top}");
        }
    }

    #[test]
    fn faults_outlast_a_change_of_level() {
        let mut report = Report::new();
        report.add_faults(2);
        report.restart_timing();
        report.add_faults(1);
        assert_eq!(parsed(&report)["ge"]["faults"], 3);
    }

    #[test]
    fn no_message_can_break_the_json() {
        let mut report = Report::new();
        report.map = Name::truncated(b"\xa2\xdc");
        report.add_error("\"], \\ \x07\n");
        report.add_error("x".repeat(1000));
        let json = parsed(&report);
        assert_eq!(json["map"], "\"\\");
        assert_eq!(json["errors"], json!(["\"], \\ .\n", "x".repeat(temblor_ui::MAX_MESSAGE_LEN)]));
    }
}
