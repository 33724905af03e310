//! Makes a level fit in memory: at a lower quality if need be, or else not at all.
//!
//! A level fits if, once all that it keeps is in the arena, the cache has room for its
//! [`Demand`](temblor_resources::Demand). So one that has loaded does not run out later.

use core::fmt;

use temblor_base::{Name, OutOfMemory};
use temblor_client::Host;
use temblor_resources::Quality;

use crate::director::Director;

/// What the player is told of a level that fits only with the GE's renderer.
pub(crate) const SPAN_REFUSED: &str =
    "Memory is short, so this level is drawn without the software renderer.";

impl Director {
    /// Whether the level that the software renderer could not fit may have the GE's. A script that
    /// asks for a level, and whatever is timed, would then report on the wrong one.
    pub(crate) fn may_draw_with_ge_instead(&self) -> bool {
        let is_measured = self.is_racing()
            || self.benchmark.trial.is_some()
            || self.run.is_unattended && self.retreat.save.is_none();
        self.run.draws && self.session.is_client_loaded() && !is_measured
    }
}

/// What the player is told of a level that has given up some quality.
pub(crate) fn notice(quality: Quality) -> &'static str {
    match quality {
        Quality::Grey => "Memory is short, so light is at lower quality: it has no colour.",
        _ => "Memory is short, so textures and sounds are at lower quality.",
    }
}

/// A level does not fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortfall {
    level: Name,
    /// The bytes that it is known to need.
    needed: u32,
    size: u32,
    /// Whether some of it had yet to load, and so is not among those.
    is_partial: bool,
}

impl Shortfall {
    /// Whether a level that has loaded leaves too little for the cache, which must also be able to
    /// lend some `scratch`.
    pub(crate) fn check(level: Name, scratch: usize, host: &Host<'_, '_>) -> Option<Self> {
        let (memory, mut demand) = (&host.assets.library.memory, host.assets.model_demand());
        host.mixer.add_demand(&mut demand);
        demand.add_scratch(scratch as u32);
        let (needed, size) = (memory.taken().saturating_add(demand.bytes()), memory.size());
        (needed > size).then_some(Self { level, needed, size, is_partial: false })
    }

    /// That of a level which could not get as far.
    pub(crate) fn after(level: Name, refused: OutOfMemory, host: &Host<'_, '_>) -> Self {
        let memory = &host.assets.library.memory;
        // Only a level at the lowest quality is sure to have its own sounds, at their shortest.
        let mut demand = host.assets.model_demand();
        if host.assets.library.quality == Quality::Lowest {
            host.mixer.add_demand(&mut demand);
        }
        demand.add_scratch(refused.wanted);
        let least = memory.size().saturating_add(refused.wanted.saturating_sub(refused.free));
        let needed = memory.taken().saturating_add(demand.bytes()).max(least);
        Self { level, needed, size: memory.size(), is_partial: true }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MIB: u64 = 1 << 20;
        let needed = (10 * u64::from(self.needed)).div_ceil(MIB);
        let size = 10 * u64::from(self.size) / MIB;
        let extent = if self.is_partial {
            "for all of it to be measured"
        } else {
            "even at the lowest quality"
        };
        write!(
            f,
            "{} does not fit: not enough memory {extent}. It needs at least {}.{} MiB, and there are {}.{}.",
            self.level,
            needed / 10,
            needed % 10,
            size / 10,
            size % 10
        )
    }
}
