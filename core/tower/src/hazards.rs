//! The rules that some floors have, and the spores that a Shift leaves.

use bytemuck::{Pod, Zeroable};

use crate::actors::ActorId;
use crate::art::Sound;
use crate::effects::ParticleKind;
use crate::floor::{Floor, Kind};
use crate::generate::Rule;
use crate::place::{PlotId, STEPS, dot, heading};
use crate::play::{Item, Perk};
use crate::systems::Wave;
use crate::world::{SECOND, State};

/// The seconds of the water's cycle, and those at which the lamps begin to buzz and it goes live.
const CYCLE: u32 = 24;
const BUZZ: u32 = 18;
const LIVE: u32 = 21;
/// How long the player can stand still before the floor notices.
const PATIENCE: u16 = 3 * SECOND as u16;
/// The ticks of an automaton's generation, and the plots around the player that it is worked out for.
const GENERATION: u32 = 11 * SECOND;
const WINDOW: u32 = 25;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Hazards {
    /// A bit for each plot of the spiral around `centre` that has yet to flip in this generation.
    flips: u32,
    centre: PlotId,
    /// The ticks for which the player has not moved.
    still: u16,
    pub(crate) is_truce_broken: u8,
    spare: [u8; 3],
}

impl State {
    /// Whether a floor's water is about to be live, or is.
    pub(crate) fn is_buzzing(&self, floor: &Floor) -> bool {
        floor.kind().rule == Rule::Current && self.tick / SECOND % CYCLE >= BUZZ
    }

    /// What the floor is doing to the player in a plot, or is about to.
    pub(crate) fn warning(&self, floor: &Floor, plot: PlotId) -> Option<&'static str> {
        Some(match () {
            () if self.is_buzzing(floor) && self.player.count(Item::Waders) == 0 => {
                "Get out of the water"
            }
            () if self.hazards.still > PATIENCE / 2 => "Keep moving",
            () if self.is_breathing_spores(floor, plot) => "Spores",
            () => return None,
        })
    }

    fn is_breathing_spores(&self, floor: &Floor, plot: PlotId) -> bool {
        self.shift.is_calm()
            && self.player.count(Item::Mask) == 0
            && self.aftermath.is_infected(floor.record.number, plot)
    }
}

impl Wave<'_> {
    pub(crate) fn enforce_rule(&mut self) {
        let (tick, at, rule) = (self.state.tick, self.actors.player_at(), self.floor.kind().rule);
        let velocity = self.state.player.velocity;
        let is_prey = rule == Rule::Digestion
            && dot(velocity, velocity) < 0.25
            && !self.floor.is_protected(at.plot());
        self.state.hazards.still =
            if is_prey { self.state.hazards.still.saturating_add(1) } else { 0 };
        // The ticks from one point of harm to the next.
        let mut period = if self.state.hazards.still > PATIENCE {
            20
        } else if self.state.is_breathing_spores(self.floor, at.plot()) {
            45
        } else {
            0
        };
        if self.state.is_buzzing(self.floor) {
            let is_wet = self.floor.cell(at.cell()).kind() == Kind::Water;
            if tick % 45 == 0 {
                self.effects.sound_here(self.actors, Sound::Zap);
            }
            if is_wet && tick / SECOND % CYCLE >= LIVE {
                self.effects.spray(
                    self.actors,
                    ParticleKind::Spark,
                    at.moved(heading(tick as f32 * 47.0)),
                    0.1,
                    1,
                );
                period = if self.state.player.count(Item::Waders) == 0 { 14 } else { period };
            }
        }
        if period > 0 && tick % (period << u8::from(self.state.gear.has(Perk::Furniture))) == 0 {
            self.actors.wound(ActorId::PLAYER, ActorId::PLAYER, 1);
        }
        if rule == Rule::Automaton && self.state.shift.is_calm() {
            self.advance_automaton();
        }
    }

    /// A plot is live next if an odd number of the four beside it are now. One flips in every fourth tick.
    fn advance_automaton(&mut self) {
        let hazards = &mut self.state.hazards;
        if self.state.tick.is_multiple_of(GENERATION) {
            (hazards.centre, hazards.flips) = (self.actors.player_plot(), 0);
            let is_live = |plot| self.floor.site(plot).is_live();
            for count in 0..WINDOW {
                let plot = hazards.centre.spiral(count);
                let next =
                    STEPS.iter().fold(false, |is_odd, &step| is_odd ^ is_live(plot.step(step)));
                hazards.flips |= u32::from(next != is_live(plot)) << count;
            }
        } else if self.state.tick % 4 == 1 && hazards.flips != 0 {
            let plot = hazards.centre.spiral(hazards.flips.trailing_zeros());
            hazards.flips &= hazards.flips - 1;
            if !self.floor.is_protected(plot) {
                let walls = self.floor.walls_of(plot);
                self.floor.flip(plot);
                self.after_rewrite(plot, walls, false);
            }
        }
    }
}
