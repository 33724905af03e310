//! The sounds that belong to a level: its torches and hums, and its water and wind.

use temblor_base::math;
use temblor_console::{Console, Variables};
use temblor_resources::Assets;

use crate::SoundId;
use crate::Var;
use crate::bank::Bank;
use crate::space::{Emitter, Gains, Listener, SILENT};

/// The most static sounds in a level.
const MAX_STATIC_SOUNDS: usize = 512;
/// The most different sounds among them, water and wind included.
const MAX_LOOPS: usize = 64;
/// What each of a leaf's first two ambient levels plays.
pub(crate) const AMBIENT_SOUNDS: [&[u8]; 2] = [b"ambience/water1.wav", b"ambience/wind2.wav"];
/// Water and wind that would be quieter than this are left out.
const LEAST_AMBIENT: f32 = 8.0;

/// One sound, mixed once however many places it comes from.
pub(crate) struct Loop {
    pub(crate) sound: SoundId,
    pub(crate) position: u32,
    pub(crate) gains: Gains,
    /// Whether it is a static sound that has yet to be checked for a cue point.
    unchecked: bool,
}

pub(crate) struct StaticSounds {
    pub(crate) loops: heapless::Vec<Loop, MAX_LOOPS>,
    /// Each static sound, with its place in `loops`.
    emitters: heapless::Vec<(Emitter, u8), MAX_STATIC_SOUNDS>,
    /// How loud water and wind have become, with their places in `loops` once they were heard.
    ambients: [(f32, Option<u8>); 2],
}

impl StaticSounds {
    pub(crate) const fn new() -> Self {
        Self {
            loops: heapless::Vec::new(),
            emitters: heapless::Vec::new(),
            ambients: [(0.0, None); 2],
        }
    }

    pub(crate) fn clear(&mut self) {
        self.loops.clear();
        self.emitters.clear();
        self.ambients = [(0.0, None); 2];
    }

    /// `None` if there is no room.
    pub(crate) fn add_static(&mut self, sound: SoundId, emitter: Emitter) -> Option<()> {
        let index = self.loop_of(sound)?;
        self.loops[usize::from(index)].unchecked = true;
        self.emitters.push((emitter, index)).ok()
    }

    fn loop_of(&mut self, sound: SoundId) -> Option<u8> {
        let index = self.loops.iter().position(|known| known.sound == sound);
        if index.is_none() {
            self.loops.push(Loop { sound, position: 0, gains: SILENT, unchecked: false }).ok()?;
        }
        Some(index.unwrap_or(self.loops.len() - 1) as u8)
    }

    /// Moves water and wind towards a leaf's levels (`S_UpdateAmbientSounds`).
    pub(crate) fn fade(&mut self, leaf: [u8; 2], seconds: f32, vars: &Variables) {
        let step = math::max(seconds * vars.number(Var::AmbientFade), 0.0);
        for ((level, _), loudness) in self.ambients.iter_mut().zip(leaf) {
            let wanted = math::min(vars.number(Var::AmbientLevel) * f32::from(loudness), 255.0);
            let wanted = if wanted < LEAST_AMBIENT { 0.0 } else { wanted };
            *level = math::clamp(wanted, *level - step, *level + step);
        }
    }

    /// Gives each loop the sum of what is heard from all its places.
    pub(crate) fn gather(&mut self, listener: &Listener, bank: &mut Bank, assets: &mut Assets<'_>) {
        for (kind, name) in AMBIENT_SOUNDS.into_iter().enumerate() {
            if matches!(self.ambients[kind], (level, None) if level > 0.0) {
                self.ambients[kind].1 =
                    bank.register(name, assets).ok().and_then(|it| self.loop_of(it));
            }
        }
        self.loops.iter_mut().for_each(|sound| sound.gains = SILENT);
        let mut add = |index: u8, gains: Gains| {
            let total = &mut self.loops[usize::from(index)].gains;
            *total = [total[0] + gains[0], total[1] + gains[1]];
        };
        for (emitter, index) in &self.emitters {
            let gains = emitter.gains(listener);
            if gains[0] | gains[1] != 0 {
                add(*index, gains);
            }
        }
        for (level, index) in self.ambients {
            index.into_iter().for_each(|index| add(index, [math::round(level); 2]));
        }
    }
}

impl Loop {
    /// Whether the sound may turn out to loop. Without a cue point it stays silent.
    pub(crate) fn is_playable(&mut self, assets: &Assets<'_>, console: &mut Console) -> bool {
        let Some(clip) = self.sound.clip(assets) else { return true };
        if core::mem::take(&mut self.unchecked) && clip.loop_start.is_none() {
            writeln!(console, "{} has no cue point, so it cannot loop.", self.sound.path(assets));
        }
        clip.loop_start.is_some()
    }
}
