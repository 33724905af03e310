//! Makes a level fit in memory: at a lower quality if need be, or else not at all.
//!
//! A level fits if, once all that it keeps is in the arena, the cache has room for its
//! [`Demand`]. So one that has loaded does not run out later.

use core::fmt;

use temblor_base::{Name, OutOfMemory};
use temblor_client::Host;
use temblor_resources::{Assets, Demand, Quality};
use temblor_sound::Mixer;
use temblor_ui::Interface;

/// What the level that is loaded has given up in order to fit.
pub(crate) struct Fit {
    /// The place of the next sound to be read again, after a change of quality.
    next_sound: Option<usize>,
    /// Whether it has given up some quality, and the player has yet to be told.
    is_lowered: bool,
    /// Whether it is drawn by the GE because it does not fit with the software renderer.
    pub(crate) is_span_refused: bool,
}

impl Fit {
    pub(crate) const fn new() -> Self {
        Self { next_sound: None, is_lowered: false, is_span_refused: false }
    }

    pub(crate) fn set_quality(&mut self, host: &mut Host<'_, '_>, quality: Quality) {
        if host.assets.library.quality != quality {
            host.assets.set_quality(quality);
            (self.next_sound, self.is_lowered) = (Some(0), quality < Quality::Lean);
        }
    }

    /// Reads one more sound at the new quality, and says whether there was one to read.
    pub(crate) fn reload_sound(&mut self, host: &mut Host<'_, '_>) -> bool {
        let Some(place) = self.next_sound else { return false };
        self.next_sound = host.mixer.reload(place, host.assets, host.console);
        true
    }

    /// The bytes that the arena can take, and still leave the cache what the level needs.
    pub(crate) fn room(assets: &Assets<'_>) -> usize {
        let memory = &assets.library.memory;
        memory.size().saturating_sub(memory.needed_for(&demand(assets))) as usize
    }

    /// Tells the player, once loading is over.
    pub(crate) fn explain(&mut self, interface: &mut Interface, host: &mut Host<'_, '_>) {
        if core::mem::take(&mut self.is_lowered) {
            let loss = match host.assets.library.quality {
                Quality::Grey => "light is at lower quality: it has no colour",
                _ => "textures and sounds are at lower quality",
            };
            interface.mention(host.console, format_args!("Memory is short, so {loss}."));
        }
        if self.is_span_refused {
            let text = "Memory is short, so this level is drawn without the software renderer.";
            interface.mention(host.console, text);
        }
    }
}

fn demand(assets: &Assets<'_>) -> Demand {
    let mut demand = assets.model_demand();
    Mixer::add_demand(assets, &mut demand);
    demand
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
        let (memory, mut demand) = (&host.assets.library.memory, demand(host.assets));
        demand.add_scratch(scratch as u32);
        let (needed, size) = (memory.needed_for(&demand), memory.size());
        (needed > size).then_some(Self { level, needed, size, is_partial: false })
    }

    /// Whether a level's models alone leave too little, and a lower quality is left to try. Knowing that
    /// before they are cooked saves cooking them twice.
    pub(crate) fn foresee(level: Name, host: &Host<'_, '_>) -> Option<Self> {
        let (memory, lower) = (&host.assets.library.memory, host.assets.library.quality.lower());
        let (needed, size) = (memory.needed_for(&host.assets.model_demand()), memory.size());
        (needed > size && lower.is_some()).then_some(Self { level, needed, size, is_partial: true })
    }

    /// That of a level which could not get as far.
    pub(crate) fn after(level: Name, refused: OutOfMemory, host: &Host<'_, '_>) -> Self {
        let memory = &host.assets.library.memory;
        // Only a level at the lowest quality is sure to have its own sounds, at their shortest.
        let mut demand = host.assets.model_demand();
        if host.assets.library.quality == Quality::Lowest {
            Mixer::add_demand(host.assets, &mut demand);
        }
        demand.add_scratch(refused.wanted);
        let least = memory.size().saturating_add(refused.wanted.saturating_sub(refused.free));
        let needed = memory.needed_for(&demand).max(least);
        Self { level, needed, size: memory.size(), is_partial: true }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MIB: u64 = 1 << 20;
        let needed = (10 * u64::from(self.needed)).div_ceil(MIB);
        let size = 10 * u64::from(self.size) / MIB;
        let extent =
            if self.is_partial { "to finish loading" } else { "even at the lowest quality" };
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
