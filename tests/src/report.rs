//! What `--report` writes.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The figures of a run. A field that is missing or unknown is an error, since scripts rely on them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    /// The last level that ran.
    pub map: String,
    /// The frames of the timedemo if there was one, else since the level began.
    pub frames: u32,
    /// The time that they took.
    pub seconds: f64,
    /// Their rate.
    pub fps: f64,
    /// The work in each.
    pub frame_ms: FrameMs,
    /// The mean of each stage of that.
    pub stage_ms: StageMs,
    /// The stages of the slowest frame.
    pub slowest_ms: StageMs,
    /// The last level load, up to its first frame.
    pub load_ms: f64,
    /// The models and sounds that were read while a level was played.
    pub reads_in_play: ReadsInPlay,
    /// The use of the block.
    pub memory: MemoryFigures,
    /// The GE's work.
    pub ge: GeFigures,
    /// The hash of the whole simulation.
    pub state_hash: String,
    /// The hash of the span renderer's last frame.
    pub frame_hash: Option<String>,
    /// How many things a full table dropped.
    pub overflows: u32,
    /// The messages of errors.
    pub errors: Vec<String>,
    /// The use of the network.
    pub net: NetFigures,
    /// The counters of a built-in game.
    pub game: BTreeMap<String, serde_json::Value>,
}

impl Report {
    /// One of the game's counters, or NaN if it has no such counter.
    pub fn count(&self, name: &str) -> f64 {
        self.game.get(name).and_then(serde_json::Value::as_f64).unwrap_or(f64::NAN)
    }
}

/// The milliseconds of work in a frame.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct FrameMs {
    /// The mean.
    pub mean: f64,
    /// What 99 frames in 100 did not exceed.
    pub p99: f64,
    /// The most.
    pub max: f64,
}

/// The milliseconds of each stage of a frame.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct StageMs {
    /// QuakeC, physics and messages.
    pub server: f64,
    /// Input, effects, the status bar and the menus.
    pub client: f64,
    /// The renderer.
    pub draw: f64,
    /// The mixer.
    pub sound: f64,
    /// The rest, which is mostly waiting for the GE.
    pub system: f64,
}

/// How many models and sounds were read while a level was played.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
pub struct ReadsInPlay {
    /// While the game went on.
    pub background: u32,
    /// While a frame waited.
    pub blocking: u32,
}

/// The use of the block, in bytes.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct MemoryFigures {
    /// Its size.
    pub budget: u32,
    /// The most of it that was in use at once.
    pub peak: u32,
}

/// The GE's work. Only the GE model knows the optional figures.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct GeFigures {
    /// The mean of draws in a frame.
    pub draws: f64,
    /// The mean of vertices.
    pub vertices: f64,
    /// The mean of pixels.
    pub pixels: Option<f64>,
    /// An estimate of the time that 99 frames in 100 would not exceed on a device.
    pub estimate_ms_p99: Option<f64>,
    /// The faults of the whole run.
    pub faults: Option<u32>,
}

/// The use of the network, over the whole run.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NetFigures {
    /// `host`, `guest` or `none`.
    pub role: String,
    /// The players in the game at its end.
    pub players: u32,
    /// How many guests were let in.
    pub joins: u32,
    /// A guest's last round trip.
    pub ping_ms: u32,
    /// The datagrams that were sent.
    pub packets_sent: u64,
    /// Their bytes.
    pub bytes_sent: u64,
    /// The datagrams that came.
    pub packets_received: u64,
    /// Their bytes.
    pub bytes_received: u64,
    /// How often a guest's prediction was compared with the host's word.
    pub corrections: u32,
    /// How often it was out by 2 units or more.
    pub large_corrections: u32,
}
