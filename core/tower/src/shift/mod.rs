//! The Shift: a siren, and then a wave that spreads out in rings and rewrites the plots that it passes.
//!
//! The block has one clock for it, which a ride in the lift only brings forward.
//!
//! A plot is rewritten within one tick, and keeps its gates, so every room can be reached at every
//! moment. Whoever is left inside a wall is pushed out of it in the same tick.

mod aftermath;
mod scene;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::aftermath::Aftermath;
pub(crate) use self::scene::{AT_THE_HATCH, ShiftScene};
use crate::actors::{Activity, ActorId, Actors, Body, Layer, MAX_ACTORS, flag};
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::effects::ParticleKind;
use crate::floor::{Floor, GATE, Zone, stored};
use crate::generate::FIRST_ANOMALY;
use crate::people::{SHOPKEEPER, STEWARD};
use crate::place::{PlotId, Point};
use crate::play::{Perk, Upgrade};
use crate::story::QUIET_ENDING;
use crate::systems::{Npcs, Wave};
use crate::world::{SECOND, State};

const SIREN: u32 = 30 * SECOND;
/// The least and the most seconds of a wave.
pub(crate) const WAVE_SECONDS: [u32; 2] = [20, 300];
/// The same for the calm between two.
const CALM_SECONDS: [i32; 2] = [420, 780];
/// The harm of being in a plot as it is rewritten.
const REWRITE_DAMAGE: u8 = 22;
/// How many in a hundred of the waking, and of sleepers, ignore a siren until its wave is on them.
const HEEDLESS: [u32; 2] = [2, 15];

stored! {
    Phase { Calm, Siren, Wave, }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shift {
    /// The ticks that are left of this phase.
    pub(crate) left: u32,
    /// The ticks of the wave.
    length: u32,
    /// How many plots of its spiral it has passed.
    passed: u32,
    centre: PlotId,
    phase: u8,
    /// The ring that it has reached.
    front: u8,
}

impl Shift {
    pub(crate) fn phase(&self) -> Phase {
        self.phase.into()
    }

    #[inline]
    pub(crate) fn is_calm(&self) -> bool {
        self.phase() == Phase::Calm
    }

    /// Puts the siren off, if it has not sounded.
    pub(crate) fn delay(&mut self, ticks: u32) {
        self.left = self.left.saturating_add(if self.is_calm() { ticks } else { 0 });
    }

    /// Brings it forward, though never to less than a few seconds from now.
    pub(crate) fn hasten(&mut self, ticks: u32) {
        self.left = self.left.saturating_sub(ticks).max(self.left.min(5 * SECOND));
    }

    /// The ticks since the wave began.
    pub(crate) fn elapsed(&self) -> u32 {
        if self.phase() == Phase::Wave { self.length.saturating_sub(self.left) } else { 0 }
    }

    /// Whether the wave is within `margin` plots of one, or past it.
    #[inline]
    fn reaches(&self, plot: PlotId, margin: u32) -> bool {
        self.phase() == Phase::Wave && self.centre.ring_of(plot) <= u32::from(self.front) + margin
    }

    /// Whether it is time to seal a plot's shelters.
    pub(crate) fn is_near(&self, plot: PlotId) -> bool {
        self.reaches(plot, 1)
    }

    /// A longer wave goes further.
    fn plots(&self) -> u32 {
        (2 * (3 + self.length.min(WAVE_SECONDS[1] * SECOND) / (40 * SECOND)) + 1).pow(2)
    }
}

impl State {
    fn shift_dice(&self, floor: &Floor) -> Dice {
        Dice::new(floor.record.seed, Topic::Shift).with(self.tick)
    }

    /// Whether the Shift is harming whoever is at a place.
    #[inline]
    pub(crate) fn is_exposed(&self, floor: &Floor, at: Point) -> bool {
        self.shift.reaches(at.plot(), 0) && floor.cell(at.cell()).zone() != Zone::Shelter
    }

    /// Whether the clock is going. An anomaly is outside it, and one ending stops it.
    pub(crate) fn is_shift_coming(&self, floor: &Floor) -> bool {
        floor.record.number < FIRST_ANOMALY && self.story.ending != QUIET_ENDING
    }

    /// Ends any Shift, and sets the time until the next.
    pub(crate) fn calm_down(&mut self, floor: &mut Floor) {
        let left = self.shift_dice(floor).between(CALM_SECONDS[0], CALM_SECONDS[1]) as u32 * SECOND;
        self.shift = Shift { left, ..Shift::zeroed() };
        floor.record.sealed.fill(0);
    }

    /// Starts the siren, for a wave of so many seconds or else of any length. Says whether it was calm.
    pub(crate) fn sound_siren(
        &mut self,
        floor: &Floor,
        actors: &Actors,
        seconds: Option<u32>,
    ) -> bool {
        if !self.shift.is_calm() {
            return false;
        }
        let (mut dice, [least, most]) = (self.shift_dice(floor), WAVE_SECONDS);
        // Short waves are the commonest.
        let any = least + 5 + dice.below(70).min(dice.below(70));
        self.shift = Shift {
            left: SIREN + if self.gear.owns(Upgrade::Wireless) { SIREN / 2 } else { 0 },
            length: seconds.unwrap_or(any).clamp(least, most) * SECOND,
            centre: actors.player_plot().step([dice.between(-2, 2), dice.between(-2, 2)]),
            phase: Phase::Siren as u8,
            ..Shift::zeroed()
        };
        self.note("The siren! Find a shelter.");
        true
    }
}

impl Npcs<'_> {
    /// Whether a person has anything on their mind but a shelter. The home area's two, and those whom
    /// the contract needs, are never late.
    #[inline]
    pub(crate) fn ignores_shift(&self, id: ActorId) -> bool {
        let (actor, shift) = (&self.actors[id], &self.state.shift);
        if shift.is_calm() {
            return true;
        }
        let person = actor.person_id();
        let is_alarmed = matches!(actor.activity(), Activity::Flee | Activity::Hide)
            || actor.is(flag::SHELTERED)
            || shift.reaches(actor.at().plot(), 0)
            || [STEWARD, SHOPKEEPER].contains(&person)
            || actor.neighbour().is_some()
            || self.state.contract.involves(person);
        let dice = || {
            Dice::new(shift.length, Topic::Shift).with(shift.centre.index() as u32).with(person.0)
        };
        !is_alarmed && dice().chance(HEEDLESS[usize::from(actor.is_asleep())])
    }
}

impl Wave<'_> {
    pub(crate) fn advance_shift(&mut self) {
        if self.state.shift.is_calm() && !self.state.is_shift_coming(self.floor) {
            return;
        }
        let shift = &mut self.state.shift;
        shift.left = shift.left.saturating_sub(1);
        match shift.phase() {
            Phase::Calm if shift.left == 0 => {
                _ = self.state.sound_siren(self.floor, self.actors, None)
            }
            Phase::Siren if shift.left == 0 => {
                (shift.phase, shift.left) = (Phase::Wave as u8, shift.length);
                self.tally.shifts += 1;
                self.state.aftermath.begin_wave();
                self.state.note("The Shift has begun.");
            }
            Phase::Wave if shift.left == 0 => {
                self.state.calm_down(self.floor);
                self.state.note("The Shift is over. The hatches open.");
                if self.state.prizes(self.floor.record.number).next().is_some() {
                    self.state.note("It has left glass, and spores. See your map.");
                }
            }
            Phase::Wave => {
                let due = shift.plots() * shift.length.saturating_sub(shift.left).min(1 << 20)
                    / shift.length.max(1);
                if shift.passed <= due {
                    let plot = shift.centre.spiral(shift.passed);
                    (shift.passed, shift.front) =
                        (shift.passed + 1, shift.centre.ring_of(plot) as u8);
                    if !self.floor.is_protected(plot)
                        && (self.state.shift_dice(self.floor).chance(70)
                            || plot == self.actors.player_plot())
                    {
                        self.rewrite_plot(plot);
                    }
                }
            }
            _ => {}
        }
    }

    fn rewrite_plot(&mut self, plot: PlotId) {
        let walls = self.floor.walls_of(plot);
        self.tally.cells_changed =
            self.tally.cells_changed.saturating_add(self.floor.rewrite(plot));
        self.after_rewrite(plot, walls, true);
        self.actors.spawn_den(self.floor, self.state, plot);
        if (1..=3).contains(&self.actors.player_plot().ring_of(plot))
            && self.state.shift_dice(self.floor).with(1).chance(40)
        {
            self.state.aftermath.infect(self.floor.record.number, plot);
        }
    }

    /// Moves actors out of a plot's new walls, and shows its old `walls` giving way. A Shift's rewrite
    /// `is_violent`, and harms all who are in the plot. An automaton floor's is not.
    pub(crate) fn after_rewrite(&mut self, plot: PlotId, walls: [u16; 16], is_violent: bool) {
        let middle = plot.cell([GATE; 2]).centre();
        let mut inside = [0_u32; MAX_ACTORS / 32];
        for layer in [Layer::People, Layer::Monsters] {
            self.actors.near(layer, (middle, 12.5), MAX_ACTORS, &mut |id, actor, _| {
                inside[id.index() / 32] |=
                    u32::from(actor.at().plot() == plot) << (id.index() % 32);
            });
        }
        for (word, mut bits) in inside.into_iter().enumerate() {
            while bits != 0 {
                self.displace(ActorId::nth(32 * word + bits.trailing_zeros() as usize), is_violent);
                bits &= bits - 1;
            }
        }
        self.effects.sound(self.actors, Sound::Grind, middle);
        if self.actors.player_plot().ring_of(plot) <= 1 {
            self.effects.move_walls(plot, walls);
            self.effects.quake = if is_violent { 50 } else { 12 };
            self.effects.spray(
                self.actors,
                ParticleKind::Dust,
                self.actors.player_at(),
                1.1,
                if is_violent { 40 } else { 0 },
            );
        }
    }

    fn displace(&mut self, id: ActorId, is_violent: bool) {
        let (at, body) = (self.actors[id].at(), self.actors[id].body());
        let is_walled_in = self.floor.cell(at.cell()).is_wall();
        if is_walled_in {
            self.actors.put(id, self.floor.nearest_opening(at.cell()));
        } else if body == Body::Player && !crate::play::fits(self.floor, at) {
            // The player has a width, and only a cell's middle is sure to have room for it.
            self.actors.put(id, at.cell().centre());
        }
        let halves = u8::from(body == Body::Player && self.state.gear.has(Perk::Furniture));
        match body {
            // Its den is gone, and so is it.
            Body::Monster | Body::DeadMonster | Body::DeadPerson if is_violent => {
                self.actors.remove(id)
            }
            _ if is_violent => {
                self.actors[id].begin(Activity::Idle, 0, 0);
                self.actors.wound(id, id, REWRITE_DAMAGE >> halves);
            }
            Body::Player if is_walled_in => {
                self.actors.wound(id, id, (REWRITE_DAMAGE / 3) >> halves)
            }
            _ => self.actors[id].flags &= !flag::WALKING,
        }
    }
}
