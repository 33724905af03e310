//! The monsters. A breed is a row of [`BREEDS`], and fights by one of the [`Tactic`]s.

use temblor_render::Tile;

use super::{Activity, Actor, ActorId, Body, Layer, Role, flag};
use crate::actors::Actors;
use crate::art::{self, Sound};
use crate::dice::{Dice, Topic};
use crate::floor::{Floor, stored};
use crate::generate::{Rule, depth};
use crate::place::{PlotId, Point, dot, length, scaled};
use crate::play::{Attack, Item, Perk};
use crate::systems::Npcs;
use crate::world::State;

/// The most actors that a monster looks at for prey.
const MAX_NEIGHBOURS: usize = 12;
/// The turns for which a doorman's door is down after its swing.
pub(super) const OPENING: u8 = 17;
/// A matron gives birth while she has fewer monsters than this around her, herself included.
const BROOD: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tactic {
    /// Darts in from the side, bites, and darts off again.
    Harry,
    /// Comes straight on, and follows through doors long after losing sight.
    Stalk,
    /// Passes for furniture until someone is within a leap.
    Ambush,
    /// Keeps its distance, and shoots.
    Snipe,
    /// Is very fast, but cannot move while its prey faces it.
    Creep,
    /// Takes aim, runs in a straight line, and is stunned by what it hits.
    Charge,
    /// Comes on behind a door, which stops every blow from the front. It lowers that after it has swung,
    /// unless the player is swinging too.
    Shield,
    /// Hardly moves, spits, and keeps giving birth.
    Brood,
}

pub(crate) struct BreedRow {
    pub(crate) name: &'static str,
    /// Standing, striking and dead.
    pub(crate) tile: Tile,
    pub(crate) size: f32,
    pub(crate) tactic: Tactic,
    pub(super) health: u8,
    /// Cells a second.
    speed: f32,
    /// How far it notices prey.
    notice: f32,
    pub(super) blow: Attack,
    pub(crate) voice: Sound,
    /// How many share a den.
    pub(crate) pack: u8,
    pub(crate) experience: u32,
    pub(crate) loot: Item,
}

macro_rules! breeds {
    ($($breed:ident $tile:ident $size:literal $tactic:ident health $health:literal speed $speed:literal
        notice $notice:literal blow ($damage:literal, $reach:literal, $ticks:literal) $voice:ident
        pack $pack:literal xp $experience:literal $loot:ident;)*) => {
        stored! { Breed { $($breed,)* } }
        const BREEDS: &[BreedRow] = &[$(BreedRow {
            name: stringify!($breed), tile: art::$tile, size: $size, tactic: Tactic::$tactic, health: $health,
            speed: $speed, notice: $notice, voice: Sound::$voice, pack: $pack, experience: $experience,
            blow: Attack { damage: $damage, reach: $reach, ticks: $ticks, sound: Sound::$voice }, loot: Item::$loot,
        }),*];
    };
}

breeds! {
    Skitter SKITTER 0.62 Harry health 16 speed 3.8 notice 7.0 blow (4, 0.9, 70) Squeak pack 3 xp 4 Wire;
    Lodger LODGER 1.05 Stalk health 85 speed 1.7 notice 8.0 blow (14, 1.1, 70) Groan pack 1 xp 14 Bandage;
    Coat COAT 1.0 Ambush health 45 speed 4.0 notice 2.6 blow (11, 1.0, 48) Shriek pack 1 xp 14 Rounds;
    Boiler BOILER 0.95 Snipe health 55 speed 1.6 notice 9.0 blow (9, 7.0, 110) Steam pack 1 xp 18 Valve;
    Usher USHER 1.22 Creep health 110 speed 5.5 notice 10.0 blow (22, 1.1, 60) Whisper pack 1 xp 30 Ledger;
    Ram RAM 1.1 Charge health 150 speed 1.4 notice 9.0 blow (26, 1.0, 90) Bellow pack 1 xp 36 Gland;
    Doorman DOORMAN 1.1 Shield health 60 speed 2.2 notice 8.0 blow (17, 1.1, 110) Clang pack 1 xp 24 Valve;
    Bather BATHER 0.95 Ambush health 50 speed 5.2 notice 3.6 blow (10, 1.0, 56) Wade pack 2 xp 14 Water;
    Moth MOTH 0.6 Harry health 10 speed 4.6 notice 6.0 blow (4, 0.9, 60) Flutter pack 4 xp 4 Ledger;
    Knocker KNOCKER 1.15 Stalk health 70 speed 3.1 notice 9.0 blow (15, 1.1, 80) Knock pack 1 xp 28 Photograph;
    Matron MATRON 1.2 Brood health 90 speed 0.7 notice 10.0 blow (10, 7.0, 130) Groan pack 1 xp 40 Gland;
}

impl Breed {
    pub(crate) fn row(self) -> &'static BreedRow {
        &BREEDS[self as usize]
    }

    pub(crate) fn health_at(self, depth: u32) -> u8 {
        (u32::from(self.row().health) * (32 + depth) / 32).min(255) as u8
    }
}

impl Actor {
    /// Whether it is a monster that passes for something else.
    pub(crate) fn is_lurking(&self) -> bool {
        self.body() == Body::Monster
            && self.breed().row().tactic == Tactic::Ambush
            && self.activity() == Activity::Idle
    }

    /// Whether it is a monster with its door up. `aim` counts the turns for which that stays down.
    pub(crate) fn is_shielded(&self) -> bool {
        self.body() == Body::Monster
            && self.breed().row().tactic == Tactic::Shield
            && (self.activity() != Activity::Fight || self.aim == 0)
    }
}

impl Actors {
    /// Brings out those of a plot's den that have not been killed, and returns how many.
    pub(crate) fn spawn_den(&mut self, floor: &Floor, state: &mut State, plot: PlotId) -> u32 {
        let Some(breed) = floor.plot(plot).den.checked_sub(1).map(Breed::from) else {
            return 0;
        };
        let mut dice = Dice::new(floor.record.seed, Topic::Spawn).with(state.monsters_born);
        let room = dice.below(floor.plot(plot).room_count.into()) as usize;
        let left = breed.row().pack.saturating_sub(floor.record.changes[plot.index()].slain);
        for _ in 0..left {
            // Some of the mildest dens have a doorman instead, so that there are a few on every floor.
            let is_usurped = breed == Breed::Lodger && plot.index().is_multiple_of(2);
            let at = floor.spot(plot, room, &mut dice);
            self.spawn_monster(floor, state, if is_usurped { Breed::Doorman } else { breed }, at);
        }
        left.into()
    }

    pub(crate) fn spawn_monster(
        &mut self,
        floor: &Floor,
        state: &mut State,
        breed: Breed,
        at: Point,
    ) -> Option<ActorId> {
        state.monsters_born = state.monsters_born.wrapping_add(1);
        self.add(Actor::monster(breed, state.monsters_born, at, depth(floor.record.number)))
    }

    /// Sets the monsters that hear a shot on the player.
    pub(crate) fn rouse_monsters(&mut self) {
        let mut roused = heapless::Vec::<ActorId, MAX_NEIGHBOURS>::new();
        self.near(
            Layer::Monsters,
            (self.player_at(), 11.0),
            MAX_NEIGHBOURS,
            &mut |id, actor, _| {
                let is_at_ease = matches!(actor.activity(), Activity::Idle | Activity::Roam)
                    && !actor.is_lurking();
                roused.extend((actor.is_alive() && is_at_ease).then_some(id));
            },
        );
        roused.into_iter().for_each(|id| self.engage(id, ActorId::PLAYER));
    }
}

impl Npcs<'_> {
    pub(super) fn monster_thinks(&mut self, id: ActorId, dice: &mut Dice) {
        let actor = &mut self.actors[id];
        actor.timer = actor.timer.saturating_sub(1);
        let (at, row, activity, is_due) =
            (actor.at(), actor.breed().row(), actor.activity(), actor.timer == 0);
        match activity {
            Activity::Charge | Activity::Use | Activity::Flee if is_due => {
                self.actors[id].begin(Activity::Fight, 0, 10)
            }
            Activity::Charge | Activity::Use | Activity::Flee => {}
            Activity::Fight if !self.keeps_after_foe(id) => {
                self.actors[id].begin(Activity::Idle, 0, 4)
            }
            Activity::Fight => {
                if row.tactic == Tactic::Stalk && self.actors[id].is(flag::SEES_FOE) {
                    self.actors[id].timer = 60;
                } else if row.tactic == Tactic::Brood && dice.chance(14) {
                    self.give_birth(id);
                }
            }
            _ => {
                let circle = (at, row.notice * self.visibility());
                let prey =
                    self.actors.nearest(Layer::People, circle, MAX_NEIGHBOURS, |_, other| {
                        // The story's people are only in danger while the player leads them.
                        let is_spared =
                            other.role() != Role::Follower && other.neighbour().is_some();
                        other.is_alive()
                            && other.health > 0
                            && !is_spared
                            && !self.floor.is_safe(other.at())
                    });
                if let Some(prey) = prey.filter(|&prey| self.floor.sees(at, self.actors[prey].at()))
                {
                    self.actors.engage(id, prey);
                    self.effects.sound(self.actors, row.voice, at);
                } else if is_due && row.tactic != Tactic::Ambush {
                    self.stroll(id, 1, dice);
                }
            }
        }
    }

    /// How far monsters notice prey, against the usual.
    fn visibility(&self) -> f32 {
        let light = match self.floor.kind().rule {
            Rule::Dark if self.state.has_light() => 1.6,
            Rule::Dark => 0.5,
            _ => 1.0,
        };
        light * if self.state.gear.has(Perk::SoftShoes) { 0.75 } else { 1.0 }
    }

    fn give_birth(&mut self, id: ActorId) {
        let (Actor { foe, .. }, at, mut count) = (self.actors[id], self.actors[id].at(), 0);
        self.actors.near(Layer::Monsters, (at, 10.0), 64, &mut |_, it, _| {
            count += usize::from(it.is_alive())
        });
        if count < BROOD
            && let Some(young) =
                self.actors.spawn_monster(self.floor, self.state, Breed::Skitter, at)
        {
            self.actors.engage(young, foe);
            self.effects.sound(self.actors, Sound::Squeak, at);
        }
    }

    pub(super) fn monster_acts(&mut self, id: ActorId, dice: &mut Dice) {
        let actor = self.actors[id];
        let (row, foe) = (actor.breed().row(), self.actors[actor.foe]);
        match actor.activity() {
            Activity::Roam => return self.roam(id, row.speed * 0.4, dice),
            Activity::Fight | Activity::Flee | Activity::Charge => {}
            _ => return,
        }
        let distance = length(actor.at().to(foe.at())) + 1e-6;
        let towards @ [east, south] = scaled(actor.at().to(foe.at()), 1.0 / distance);
        let (sees, hand) =
            (actor.is(flag::SEES_FOE), if actor.turns & 8 == 0 { 0.7 } else { -0.7 });
        match (actor.activity(), row.tactic) {
            (Activity::Flee, _) => drop(self.step(
                id,
                [-0.7 * east - hand * south, -0.7 * south + hand * east],
                row.speed,
                1.0,
            )),
            (Activity::Charge, _) => self.charge(id, distance, dice),
            (_, Tactic::Creep)
                if sees && dot(foe.forwards(), towards) < -0.62 && distance > row.blow.reach => {}
            (_, Tactic::Shield) if actor.aim > 0 => self.actors[id].aim -= 1,
            (_, Tactic::Snipe) if sees && distance < 3.5 && actor.recovery > 0 => {
                self.step(id, [-east, -south], row.speed, 1.0);
            }
            (_, Tactic::Charge)
                if sees && actor.recovery == 0 && (2.0..8.0).contains(&distance) =>
            {
                self.actors[id].face(towards);
                self.actors[id].begin(Activity::Charge, 0, 6);
                self.actors[id].recovery = 10;
                self.effects.sound(self.actors, row.voice, actor.at());
            }
            (_, tactic) if self.attack(id, &row.blow, dice) => {
                if tactic == Tactic::Harry && self.actors[id].recovery > 0 {
                    self.actors[id].begin(Activity::Flee, 0, 2);
                } else if tactic == Tactic::Shield
                    && actor.recovery == 0
                    && (actor.foe != ActorId::PLAYER || self.state.player.recovery == 0)
                {
                    self.actors[id].aim = OPENING;
                }
            }
            (_, Tactic::Harry) if sees && distance > 2.0 => {
                self.step(
                    id,
                    [0.7 * east - hand * south, 0.7 * south + hand * east],
                    row.speed,
                    1.0,
                );
            }
            _ => self.pursue(id, row.speed, dice),
        }
    }

    /// It paws the ground while it recovers, which is the time to step aside.
    fn charge(&mut self, id: ActorId, distance: f32, dice: &mut Dice) {
        let actor = self.actors[id];
        let blow = &actor.breed().row().blow;
        if actor.recovery > 0 {
            return;
        }
        let has_hit = distance < blow.reach * 0.8 && self.attack(id, blow, dice);
        if has_hit || !self.step(id, actor.forwards(), 7.5, 1.0) {
            self.actors[id].begin(Activity::Use, 0, 4);
            self.effects.sound(self.actors, Sound::Thump, actor.at());
        }
    }
}
