//! The player's body: looking, walking, needs, wounds and experience.

use bytemuck::{Pod, Zeroable};
use temblor_base::math;

use super::items::{MAX_ITEMS, Use};
use super::life::{BY_FLOOR, BY_SHIFT, BY_WANT};
use super::{Item, Page, Perk, PlayerInput};
use crate::actors::{Actor, ActorId, Actors, Role, WADING};
use crate::art::Sound;
use crate::effects::Effects;
use crate::floor::{Floor, Kind};
use crate::place::{CellAt, Offset, PlotId, Point, STEPS, dot, heading, length, scaled};
use crate::systems::{Inventory, Npcs, PlayerBody};
use crate::world::{SECOND, State, World};

/// Food, water and sleep each run down from this.
pub(crate) const NEED_FULL: u16 = 10_000;
/// What each loses in a second: they last 21, 14 and 33 minutes.
const DRAIN: [u16; 3] = [8, 12, 5];
const COMPLAINTS: [&str; 3] = ["You are hungry.", "You are thirsty.", "You need to sleep."];
/// Cells a second.
const RUN: f32 = 3.9;
/// The same, with the perk.
const SPRINT: f32 = 4.3;
/// How near the eye comes to a wall.
const RADIUS: f32 = 0.24;
/// How far furniture stands out from its wall, for someone who walks into it.
const FURNITURE_DEPTH: f32 = 0.46;
/// How far up or down the eye looks, in degrees.
const MOST_PITCH: f32 = 24.0;
/// The cells from one fall of the left foot to the next.
const TWO_STEPS: f32 = 2.8;
/// The ticks that a sleep takes.
pub(super) const SLEEP_TICKS: u8 = 200;
pub(super) const MAX_LEVEL: u8 = 15;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Player {
    /// Degrees clockwise from the east, and upwards.
    pub(crate) bearing: f32,
    pub(crate) pitch: f32,
    /// Cells a second.
    pub(crate) velocity: Offset,
    /// The cells that have been walked since the left foot came down.
    pub(crate) pace: f32,
    pub(crate) experience: u32,
    pub(crate) needs: [u16; 3],
    pub(crate) money: u16,
    pub(crate) bag: [u8; MAX_ITEMS],
    pub(crate) health: u8,
    /// 0 until the game has begun.
    pub(crate) level: u8,
    pub(super) weapon: u8,
    /// The ticks until the weapon is ready, and until waking.
    pub(crate) recovery: u8,
    pub(crate) asleep: u8,
    pub(crate) is_god: u8,
    /// Whether the button that uses things was held in the last tick.
    was_using: u8,
    /// The contracts that have been offered and then done or dropped.
    pub(crate) contracts: u8,
}

impl Player {
    /// Stands still, on a new floor or in a new game.
    pub(crate) fn arrive(&mut self, bearing: f32) {
        if self.level == 0 {
            (self.level, self.health, self.money, self.needs) = (1, 100, 12, [5500, 6500, 9000]);
            self.bag[Item::Fists as usize] = 1;
        }
        (self.bearing, self.pitch, self.velocity) = (bearing, 0.0, [0.0; 2]);
    }

    /// Whether play could have left these numbers. A save has no other floats.
    pub(crate) fn is_sound(&self) -> bool {
        self.bearing.abs() <= 720.0
            && self.pitch.abs() <= MOST_PITCH
            && self.velocity.iter().all(|speed| speed.abs() <= SPRINT)
            && (0.0..TWO_STEPS).contains(&self.pace)
    }

    pub(crate) fn weapon(&self) -> Item {
        self.weapon.into()
    }

    pub(crate) fn count(&self, item: Item) -> u8 {
        self.bag[item as usize]
    }

    /// How many more of something the bag holds.
    pub(super) fn room_for(&self, item: Item) -> u8 {
        item.row().most.saturating_sub(self.count(item))
    }

    /// Adds some of something, and returns how many there was room for.
    pub(super) fn gain(&mut self, item: Item, count: u8) -> u8 {
        let count = count.min(self.room_for(item));
        self.bag[item as usize] += count;
        count
    }

    /// Takes some of something away, and says whether there were that many.
    pub(super) fn lose(&mut self, item: Item, count: u8) -> bool {
        let left = self.count(item).checked_sub(count);
        self.bag[item as usize] = left.unwrap_or(self.count(item));
        if self.count(self.weapon()) == 0 {
            self.weapon = Item::Fists as u8;
        }
        left.is_some()
    }

    /// The experience at which the next level comes.
    pub(crate) fn next_level(&self) -> u32 {
        Self::experience_after(self.level)
    }

    pub(super) fn experience_after(level: u8) -> u32 {
        let level = u32::from(level);
        25 * level * (level + 1) * (level + 5) / 6
    }

    pub(crate) fn is_running(&self) -> bool {
        dot(self.velocity, self.velocity) > 4.0
    }

    /// The pitch and the bearing, with a [`Glance`](crate::Glance)'s turns if the player can make any.
    pub(crate) fn angles_with(&self, turns: Option<[[f32; 2]; 2]>) -> [f32; 2] {
        let [glide, mouse] =
            turns.filter(|_| self.health > 0 && self.asleep == 0).unwrap_or_default();
        let glide_up = if self.pitch.abs() < MOST_PITCH { glide[0] } else { 0.0 };
        [
            math::clamp(self.pitch + glide_up + mouse[0], -MOST_PITCH, MOST_PITCH),
            self.bearing + math::clamp(glide[1] + mouse[1], -360.0, 360.0),
        ]
    }
}

/// The cells that the corners of the player would be in.
fn corners(at: Point) -> [CellAt; 4] {
    [0, 1, 2, 3].map(|side| {
        at.moved(
            [0, 1].map(|axis| (STEPS[side][axis] + STEPS[(side + 1) % 4][axis]) as f32 * RADIUS),
        )
        .cell()
    })
}

/// Whether the player would be clear of the walls at a place.
pub(crate) fn fits(floor: &Floor, at: Point) -> bool {
    !corners(at).into_iter().any(|corner| floor.cell(corner).is_wall())
}

/// Whether the player has room at a place, coming from another.
fn has_room(floor: &Floor, from: Point, to: Point) -> bool {
    let is_in_furniture = |at: Point| {
        let (cell, [x, y]) = (floor.cell(at.cell()), at.within());
        let gap = [x, y, 1.0 - x, 1.0 - y][cell.facing()];
        cell.feature().is_furniture() && gap < FURNITURE_DEPTH
    };
    // A hatch that is sealed on someone lets them out of it.
    let is_barred =
        |at| floor.cell(at).is_wall() || (floor.is_sealed(at) && !corners(from).contains(&at));
    !corners(to).into_iter().any(is_barred) && (!is_in_furniture(to) || is_in_furniture(from))
}

impl Actors {
    #[inline]
    pub(crate) fn player_at(&self) -> Point {
        self[ActorId::PLAYER].at()
    }

    #[inline(never)]
    pub(crate) fn player_plot(&self) -> PlotId {
        self.player_at().plot()
    }
}

impl World {
    pub(crate) fn player_acts(&mut self, input: &PlayerInput) {
        self.player_body().feel();
        let player = &mut self.state.player;
        self.actors[ActorId::PLAYER].health = player.health;
        player.recovery = player.recovery.saturating_sub(1);
        let begins_to_use =
            core::mem::replace(&mut player.was_using, input.uses.into()) == 0 && input.uses;
        if player.health == 0 {
            // The eye sinks to the ground for as long as a sleep, and then the panel asks what now.
            player.asleep = player.asleep.saturating_add(2);
            if player.asleep >= SLEEP_TICKS && !self.state.panel.is_open() {
                self.state.panel.open(Page::Death, ActorId::PLAYER);
            }
            return;
        }
        if player.asleep > 0 {
            player.asleep -= 1;
            player.needs[2] =
                player.needs[2].saturating_add(NEED_FULL / u16::from(SLEEP_TICKS)).min(NEED_FULL);
            let mends = player.asleep.is_multiple_of(5);
            return self.state.heal(mends.into());
        }
        self.player_body().look(input);
        self.player_body().stride(input.walk);
        self.player_body().cycle_weapon(input.cycle);
        if input.attacks && self.state.player.recovery == 0 {
            self.strike();
        }
        if begins_to_use && let Some(target) = self.reach().target() {
            self.use_target(target);
        }
    }
}

impl PlayerBody<'_> {
    fn look(&mut self, input: &PlayerInput) {
        let player = &mut self.state.player;
        // The view levels itself on the move, since a stick tilts it by accident.
        let levelling = match input.tilt == 0.0 && player.is_running() {
            true if player.pitch.abs() < 0.01 => 0.0,
            true => 0.97,
            false => 1.0,
        };
        player.bearing =
            math::wrap_degrees(player.bearing + math::clamp(input.turn, -360.0, 360.0));
        player.pitch = math::clamp(player.pitch * levelling + input.tilt, -MOST_PITCH, MOST_PITCH);
        self.actors[ActorId::PLAYER].face(heading(player.bearing));
    }

    fn stride(&mut self, [forwards, rightwards]: [f32; 2]) {
        let run = if self.state.gear.has(Perk::Legs) { SPRINT } else { RUN };
        let (from, player) = (self.actors.player_at(), &mut self.state.player);
        let [east, south] = heading(player.bearing);
        let wish = [forwards * east - rightwards * south, forwards * south + rightwards * east];
        let is_wading = self.floor.cell(from.cell()).kind() == Kind::Water;
        let speed = run
            * if is_wading && player.count(Item::Waders) == 0 { WADING } else { 1.0 }
            * if player.needs[2] == 0 { 0.7 } else { 1.0 };
        let wish = scaled(wish, speed / math::max(length(wish), 1.0));
        player.velocity = [0, 1].map(|axis| {
            let eased = player.velocity[axis] + (wish[axis] - player.velocity[axis]) * 0.22;
            if eased.abs() > 0.004 { math::clamp(eased, -SPRINT, SPRINT) } else { 0.0 }
        });
        let (mut at, step) = (from, scaled(player.velocity, 1.0 / SECOND as f32));
        for axis in (0..2).filter(|&axis| step[axis] != 0.0) {
            let along = |axis: usize, distance: f32| {
                if axis == 0 { [distance, 0.0] } else { [0.0, distance] }
            };
            let centring = 0.5 - at.within()[1 - axis];
            let (ahead, aside) =
                (at.moved(along(axis, step[axis])), at.moved(along(1 - axis, centring)));
            if has_room(self.floor, at, ahead) {
                at = ahead;
            } else if step[axis].abs() > step[1 - axis].abs()
                && has_room(self.floor, aside, aside.moved(along(axis, step[axis])))
            {
                // Someone who clips a door's frame is eased into the opening.
                let eased = at.moved(along(1 - axis, math::clamp(centring, -0.04, 0.04)));
                at = if has_room(self.floor, at, eased) { eased } else { at };
            }
        }
        self.actors.put(ActorId::PLAYER, at);
        let pace = player.pace + length(from.to(at));
        let has_stepped = (pace >= 1.4) != (player.pace >= 1.4) || pace >= TWO_STEPS;
        player.pace = if pace < TWO_STEPS { pace } else { 0.0 };
        if has_stepped {
            self.effects.sound_here(self.actors, if is_wading { Sound::Wade } else { Sound::Step });
        }
        if at.cell() != from.cell() {
            let ahead = at.cell().step(from.cell().to(at.cell()));
            if self.floor.door(ahead).is_some_and(|door| door.kind().has_leaf())
                && !self.floor.is_sealed(ahead)
            {
                self.effects.sound(self.actors, Sound::Door, ahead.centre());
            }
        }
    }

    fn cycle_weapon(&mut self, places: i8) {
        let player = &mut self.state.player;
        let order = |item: &Item| {
            (*item as u8).wrapping_sub(player.weapon).wrapping_mul(places as u8).wrapping_sub(1)
        };
        if places != 0
            && let Some(next) = Item::all()
                .filter(|&item| item.weapon().is_some() && player.count(item) > 0)
                .min_by_key(order)
        {
            player.weapon = next as u8;
            self.effects.sound_here(self.actors, Sound::Click);
        }
    }

    /// Runs the needs down, and takes this tick's wounds.
    fn feel(&mut self) {
        let (tick, is_exposed) =
            (self.state.tick, self.state.is_exposed(self.floor, self.actors.player_at()));
        let mut harm = core::mem::take(&mut self.actors[ActorId::PLAYER].wounds);
        if self.state.player.health == 0 {
            return;
        }
        if let blame = self.actors[ActorId::PLAYER].blame
            && harm > 0
            && blame != ActorId::PLAYER
        {
            harm = (u32::from(harm) * (100 - self.state.armour())).div_ceil(100) as u8;
            self.state.life.blame(&self.actors[blame]);
        } else if harm > 0 || is_exposed {
            self.state.life.cause = if self.state.shift.is_calm() { BY_FLOOR } else { BY_SHIFT };
        }
        if tick % SECOND == 0 && self.state.player.is_god == 0 {
            for need in 0..DRAIN.len() {
                let before = self.state.player.needs[need];
                let is_spared = self.state.gear.has(Perk::Appetite) && tick % (3 * SECOND) == 0;
                self.state.player.needs[need] =
                    before.saturating_sub(if is_spared { 0 } else { DRAIN[need] });
                if before >= NEED_FULL / 5 && self.state.player.needs[need] < NEED_FULL / 5 {
                    self.state.note(COMPLAINTS[need]);
                }
            }
            let (needs, is_due) = (self.state.player.needs, tick % (4 * SECOND) == 0);
            let is_wasting = is_due && needs[..2].contains(&0);
            let is_spared = self.state.gear.has(Perk::Furniture) && tick % (2 * SECOND) == 0;
            if is_wasting && harm == 0 {
                self.state.life.cause = BY_WANT;
            }
            harm = harm.saturating_add(u8::from(is_exposed && !is_spared) + u8::from(is_wasting));
            self.state.heal(u8::from(
                is_due && !is_exposed && needs.iter().all(|&need| need > NEED_FULL / 2),
            ));
        }
        let player = &mut self.state.player;
        if harm > 0 && player.is_god == 0 {
            (player.health, player.asleep) = (player.health.saturating_sub(harm), 0);
            self.effects.pain =
                self.effects.pain.saturating_add(harm.saturating_mul(2).saturating_add(6)).min(45);
            if player.health == 0 {
                self.effects.sound_here(self.actors, Sound::Cry);
                self.state.note("You have died.");
            } else if harm > 1 {
                self.effects.sound_here(self.actors, Sound::Hurt);
            }
        }
    }
}

impl Inventory<'_> {
    /// Eats, drinks or applies something, or takes it in hand.
    pub(super) fn use_item(&mut self, item: Item) {
        let player = &mut self.state.player;
        match item.row().usage {
            Use::Wield(_) => {
                player.weapon = item as u8;
                self.effects.sound_here(self.actors, Sound::Click);
            }
            Use::Carry if item == Item::Lamp => {
                self.state.gear.is_lamp_out = self.state.has_light().into();
                self.effects.sound_here(self.actors, Sound::Click);
            }
            Use::Consume(relief, health) if player.lose(item, 1) => {
                self.state.contract.count_meal(item);
                self.nourish(relief, health);
            }
            _ => {}
        }
    }

    pub(crate) fn nourish(&mut self, relief: [u8; 3], health: u8) {
        let player = &mut self.state.player;
        for (need, hundredths) in player.needs.iter_mut().zip(relief) {
            *need = need.saturating_add(NEED_FULL / 100 * u16::from(hundredths)).min(NEED_FULL);
        }
        self.state.heal(
            health
                .saturating_add(self.state.gear.bonus(Perk::FirstAid, u32::from(health) / 2) as u8),
        );
        self.tally.meals += u32::from(relief[0] > 0);
        self.effects.sound_here(
            self.actors,
            match relief {
                [1..=255, ..] => Sound::Eat,
                [_, 1..=255, _] => Sound::Drink,
                _ => Sound::Rummage,
            },
        );
    }
}

impl Npcs<'_> {
    pub(crate) fn credit_kill(&mut self, monster: &Actor) {
        let row = monster.breed().row();
        self.state.contract.count_kill(self.floor.record.number);
        self.state.life.kills = self.state.life.kills.saturating_add(1);
        if self.state.player.health > 0 {
            self.state.heal(self.state.gear.bonus(Perk::SecondWind, 5) as u8);
        }
        self.effects.toast(&format_args!("You kill the {}.", row.name));
        self.state.learn(
            self.effects,
            self.actors,
            row.experience * if monster.role() == Role::Elite { 3 } else { 1 } / 2,
        );
    }
}

impl State {
    pub(crate) fn learn(&mut self, effects: &mut Effects, actors: &Actors, experience: u32) {
        let player = &mut self.player;
        player.experience = player.experience.saturating_add(experience);
        let before = player.level;
        while player.experience >= player.next_level() && player.level < MAX_LEVEL {
            player.level += 1;
        }
        if let level = player.level
            && level > before
        {
            self.heal(if self.player.health > 0 { u8::MAX } else { 0 });
            effects.sound_here(actors, Sound::Reward);
            self.note(format_args!("Level {level}: open your bag to choose a perk."));
        }
    }
}
