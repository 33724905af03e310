//! What the player's two buttons do: strike with the weapon, and use what is in front.

use core::fmt::Write;

use super::lockers::Owner;
use super::player::SLEEP_TICKS;
use super::{Item, Line, NEED_FULL, line};
use crate::actors::{Activity, Actor, ActorId, Body, Layer, flag};
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::effects::ParticleKind;
use crate::floor::Floor;
use crate::floor::{Feature, Kind, Mark, Zone};
use crate::generate::FIRST_LOCKER;
use crate::place::{CellAt, Offset, PlotId, dot, heading, length, scaled};
use crate::shift::Phase;
use crate::systems::Inventory;
use crate::systems::Reach;
use crate::world::{SECOND, World};

/// How far a hand reaches.
const REACH: f32 = 1.7;
/// The most actors of each layer that a blow or a hand looks at.
const MAX_CANDIDATES: usize = 192;
/// What a stove's meal costs.
const MEAL_PRICE: u16 = 6;

/// Something that can be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Person(ActorId),
    Corpse(ActorId),
    Fixture(Feature, CellAt),
    Hatch(CellAt),
    Lift,
}

impl Reach<'_> {
    /// The first wanted actor within `width` of a line from the player, and its distance.
    fn along(
        &self,
        direction: Offset,
        reach: f32,
        width: f32,
        is_wanted: &dyn Fn(&Actor) -> bool,
    ) -> Option<(ActorId, f32)> {
        let (from, mut best) = (self.actors.player_at(), None);
        let middle = from.moved(scaled(direction, reach * 0.5));
        for layer in [Layer::Monsters, Layer::People] {
            self.actors.near(
                layer,
                (middle, reach * 0.5 + width),
                MAX_CANDIDATES,
                &mut |id, actor, _| {
                    let offset = from.to(actor.at());
                    let (distance, aside) =
                        (dot(offset, direction), dot(offset, [-direction[1], direction[0]]));
                    // The allowance grows with distance, since a stick cannot aim as a mouse does.
                    let is_in_line = aside.abs() < width + distance * 0.025 && distance > 0.0;
                    let is_nearer = distance < best.map_or(reach, |(_, least)| least);
                    if id != ActorId::PLAYER
                        && is_in_line
                        && is_nearer
                        && is_wanted(actor)
                        && self.floor.sees(from, actor.at())
                    {
                        best = Some((id, distance));
                    }
                },
            );
        }
        best
    }

    /// What the player would use.
    pub(crate) fn target(&self) -> Option<Target> {
        let (from, direction) = (self.actors.player_at(), heading(self.state.player.bearing));
        if self.floor.cell(from.cell()).kind() == Kind::Lift {
            return Some(Target::Lift);
        }
        let mut fixture = None;
        for distance in [0.4, 0.8, 1.2] {
            let at = from.moved(scaled(direction, distance)).cell();
            let (cell, feature) = (self.floor.cell(at), self.floor.cell(at).feature());
            let is_usable =
                feature != Feature::Table && (feature.is_furniture() || feature == Feature::Fungus);
            if self.floor.hatch_bit(at).is_some() && !self.state.shift.is_calm() {
                return Some(Target::Hatch(at));
            } else if is_usable && !(feature == Feature::Fungus && self.floor.is_looted(at)) {
                fixture = Some((Target::Fixture(feature, at), distance));
            }
            if fixture.is_some() || cell.is_wall() {
                break;
            }
        }
        let is_of_use = |actor: &Actor| match actor.body() {
            Body::Person => actor.activity() != Activity::Fight,
            Body::DeadPerson | Body::DeadMonster => !actor.is(flag::SPENT),
            _ => false,
        };
        // Whoever the contract is about comes before the crowd around them, and so does furniture.
        let is_sought = |actor: &Actor| {
            actor.body() == Body::Person && self.state.contract.seeks(actor.person_id())
        };
        let other = || self.along(direction, REACH, 0.35, &is_of_use).filter(|_| fixture.is_none());
        let actor = self.along(direction, REACH, 0.5, &is_sought).or_else(other).map(|(id, _)| id);
        let actor = actor.map(|id| {
            if self.actors[id].is_alive() { Target::Person(id) } else { Target::Corpse(id) }
        });
        actor.or(fixture.map(|(target, _)| target))
    }

    /// What using a target is called.
    pub(crate) fn prompt(&self, target: Target) -> Line {
        line(match target {
            Target::Person(id) => {
                let person = &self.census[self.actors[id].person_id()];
                return line(format_args!("{}, {}", person.name, person.trade().name()));
            }
            Target::Corpse(_) => "Search the body",
            Target::Hatch(at) if self.floor.is_sealed(at) => "Force the hatch",
            Target::Hatch(_) => "Seal the hatch",
            Target::Lift => "Choose a floor",
            Target::Fixture(feature, at) => match feature {
                Feature::Bed => "Sleep",
                Feature::Sink => "Drink",
                Feature::Stove if self.state.player.count(Item::Fungus) >= 2 => "Cook two fungus",
                Feature::Stove => {
                    return line(format_args!("Eat from the pot ({MEAL_PRICE} coupons)"));
                }
                Feature::Screen => "Read the forecast",
                Feature::Locker if self.floor.is_looted(at) => "Open the locker",
                Feature::Locker => "Search the locker",
                Feature::Bench => "Make nails from wire",
                Feature::Fungus => "Pick the fungus",
                _ => "Flush",
            },
        })
    }
}

impl World {
    pub(super) fn strike(&mut self) {
        let (from, player) = (self.actors.player_at(), &mut self.state.player);
        let Some(weapon) = player.weapon().weapon() else { return };
        player.recovery = weapon.blow.ticks;
        if weapon.ammunition.is_some_and(|ammunition| !player.lose(ammunition, 1)) {
            player.recovery = 20;
            return self.effects.sound_here(&self.actors, Sound::Click);
        }
        let damage =
            (u32::from(weapon.blow.damage) * (15 + u32::from(player.level)) / 16).min(255) as u8;
        let ([east, south], is_gun) = (heading(player.bearing), weapon.ammunition.is_some());
        let mut dice = Dice::new(self.floor.record.seed, Topic::Turn).with(self.state.tick);
        self.effects.sound_here(&self.actors, weapon.blow.sound);
        if is_gun {
            self.effects.flash = 5;
            self.actors.rouse_monsters();
        }
        for _ in 0..weapon.pellets {
            let stray = dice.swing() * weapon.spread;
            let direction = [east - south * stray, south + east * stray];
            let direction = scaled(direction, 1.0 / length(direction));
            let wall = self.floor.trace(from, direction, weapon.blow.reach);
            let reach = wall
                .as_ref()
                .map_or(weapon.blow.reach, |hit| hit.distance + 0.9)
                .clamp(0.0, weapon.blow.reach);
            // A blow goes past bystanders to an enemy, if there is one.
            let is_enemy = |actor: &Actor| {
                actor.body() == Body::Monster
                    || (actor.activity() == Activity::Fight && actor.foe == ActorId::PLAYER)
            };
            let width = if is_gun { 0.3 } else { 0.5 };
            let victim = self
                .reach()
                .along(direction, reach, width, &is_enemy)
                .or_else(|| self.reach().along(direction, reach, 0.2, &Actor::is_alive));
            if let Some((victim, _)) = victim {
                self.actors.wound(victim, ActorId::PLAYER, damage);
            } else if let Some(hit) = wall {
                let (at, height) = (
                    from.moved(scaled(direction, hit.distance - 0.015)),
                    0.7 + dice.swing() * weapon.spread * hit.distance * 0.5,
                );
                self.effects.spray(
                    &self.actors,
                    if is_gun { ParticleKind::Spark } else { ParticleKind::Dust },
                    at,
                    height,
                    3,
                );
                if hit.is_wall && is_gun {
                    self.floor.add_mark(Mark {
                        at,
                        height: (height.clamp(0.1, 1.1) * 256.0) as u16,
                        size: 26,
                    });
                }
            }
        }
    }

    pub(crate) fn use_target(&mut self, target: Target) {
        match target {
            Target::Person(id) => self.greet(id),
            Target::Corpse(id) => self.inventory().search_body(id),
            Target::Fixture(feature, at) => self.inventory().use_fixture(feature, at),
            Target::Lift if self.state.shift.is_calm() => self.call_lift(),
            Target::Lift => self.state.note("The lift is dead until the Shift is over."),
            Target::Hatch(at) => {
                let bit = self.floor.hatch_bit(at).unwrap_or(0);
                self.floor.record.sealed[at.plot().index()] ^= bit;
                // Those inside would seal it again before anyone could walk in.
                let room = self.floor.plot(at.plot()).rooms[bit.trailing_zeros() as usize % 16];
                if !self.floor.is_sealed(at)
                    && self.floor.cell(self.actors.player_at().cell()).zone() != Zone::Shelter
                {
                    self.actors
                        .put(ActorId::PLAYER, at.plot().cell(room.nearest(at.local())).centre());
                    self.state.relations.please(self.floor.owner(at.plot()), -4);
                    self.state.note("You force your way in. Nobody thanks you.");
                }
                self.effects.sound(&self.actors, Sound::Seal, at.centre());
            }
        }
    }
}

impl Floor {
    /// Whether a cell has a container that has been searched.
    pub(crate) fn is_looted(&self, at: CellAt) -> bool {
        let looted = self.record.changes[at.plot().index()].looted;
        looted != 0 && self.container_bit(at).is_some_and(|bit| looted & bit != 0)
    }

    /// The bit in `looted` of a container. All the fungus of a plot shares the last.
    pub(super) fn container_bit(&self, at: CellAt) -> Option<u8> {
        match self.cell(at).feature() {
            Feature::Fungus => Some(1 << 7),
            Feature::Locker => {
                let is_here = |cell: &[u8; 2]| cell.map(i32::from) == at.local();
                self.plot(at.plot()).containers.iter().position(is_here).map(|index| 1 << index)
            }
            _ => None,
        }
    }
}

impl Inventory<'_> {
    fn use_fixture(&mut self, feature: Feature, at: CellAt) {
        let (is_looted, player) = (self.floor.is_looted(at), &mut self.state.player);
        // What would not fit in the bag is neither picked nor made.
        let product = match feature {
            Feature::Fungus => Some(Item::Fungus),
            Feature::Stove if player.count(Item::Fungus) >= 2 => Some(Item::Stew),
            Feature::Bench => Some(Item::Nails),
            _ => None,
        };
        if let Some(item) = product.filter(|&item| player.room_for(item) < item.row().lot) {
            return self.state.note(format_args!("No room for: {}", item.row().name));
        }
        match feature {
            Feature::Locker if is_looted => self.open_locker(at),
            Feature::Bed
                if player.needs[2] > NEED_FULL / 10 * 9
                    && player.health >= player.full_health() =>
            {
                self.state.note("You are not tired.")
            }
            Feature::Bed => {
                (player.asleep, player.velocity) = (SLEEP_TICKS, [0.0; 2]);
                player.needs[..2]
                    .iter_mut()
                    .for_each(|need| *need = need.saturating_sub(NEED_FULL / 10));
            }
            Feature::Sink => self.nourish([0, 60, 0], 0),
            Feature::Stove if player.count(Item::Fungus) >= 2 => {
                player.lose(Item::Fungus, 2);
                self.receive(&[Item::Stew], 0);
            }
            Feature::Stove if player.money >= MEAL_PRICE => {
                player.money -= MEAL_PRICE;
                self.nourish([50, 10, 0], 8);
            }
            Feature::Stove => self.state.note("The pot is not free."),
            Feature::Bench if player.lose(Item::Wire, 1) => self.receive(&[Item::Nails], 0),
            Feature::Bench => self.state.note("You have no wire."),
            Feature::Screen => match self.state.shift.phase() {
                Phase::Calm => {
                    let minutes = self.state.shift.left.div_ceil(60 * SECOND);
                    self.state.note(format_args!("\"A Shift is expected within {minutes} min.\""));
                }
                _ => self.state.note("\"Remain where you were. Do not count the doors.\""),
            },
            Feature::Locker | Feature::Fungus => self.search_container(feature, at),
            _ => self.effects.sound_here(self.actors, Sound::Wade),
        }
    }

    fn search_container(&mut self, feature: Feature, at: CellAt) {
        let bit = self.floor.container_bit(at).unwrap_or(0);
        let (record, plot) = (&mut self.floor.record, at.plot().index());
        record.changes[plot].looted |= bit;
        let key = record.number << 24 | at.index() as u32;
        let mut dice =
            Dice::new(record.seed, Topic::Loot).with(key).with(record.changes[plot].era.into());
        let found = [(); 3].map(|()| Item::found(&mut dice));
        // Lockers where people live are lean, and those that the Shift has made are rich.
        let count = usize::from(dice.chance(80))
            + usize::from(record.number != 0)
            + usize::from(record.changes[plot].era > 0);
        let (items, money): (&[Item], _) = match feature {
            Feature::Fungus => return self.receive(&[Item::Fungus], 0),
            _ if self.floor.is_first_locker(at) => {
                self.state.player.weapon = Item::Pipe as u8;
                (&[Item::Pipe, Item::Bread, Item::Bread, Item::Water, Item::Bandage], 0)
            }
            _ => (&found[..count], if dice.chance(40) { dice.below(9) as u16 } else { 0 }),
        };
        self.reach_into(at);
        self.pocket(items, money, Some(Owner::Nobody));
    }

    fn search_body(&mut self, id: ActorId) {
        self.actors[id].flags |= flag::SPENT;
        let actor = self.actors[id];
        let mut dice = Dice::new(self.floor.record.seed, Topic::Loot).with(actor.who);
        if actor.body() == Body::DeadMonster {
            return self.receive(&[actor.breed().row().loot][..usize::from(dice.chance(70))], 0);
        }
        let person = &mut self.census[actor.person_id()];
        let (money, weapon) = (core::mem::take(&mut person.money), Item::carried_by(person));
        let pocket = if weapon == Item::Pistol { Item::Rounds } else { Item::found(&mut dice) };
        self.receive(&[pocket, weapon][..1 + usize::from(weapon != Item::Fists)], money);
    }

    pub(super) fn receive(&mut self, items: &[Item], money: u16) {
        self.pocket(items, money, None);
    }

    /// Takes the pay for a contract. What the bag has no room for waits in the first steward's locker.
    pub(crate) fn receive_reward(&mut self, items: &[Item], money: u16) {
        let mut player = self.state.player;
        if items.iter().all(|&item| player.gain(item, item.row().lot) == item.row().lot) {
            return self.receive(items, money);
        }
        self.reach_into(PlotId::LANDING.cell(FIRST_LOCKER));
        self.pocket(items, money, Some(Owner::Player));
        self.state.note("The rest is in the steward's locker.");
    }

    /// Puts things in the bag, and says so. What does not fit goes into the open locker, if it has an
    /// owner there.
    fn pocket(&mut self, items: &[Item], money: u16, rest: Option<Owner>) {
        self.effects.sound_here(self.actors, Sound::Rummage);
        self.effects.gain = 14;
        self.state.player.money = self.state.player.money.saturating_add(money);
        for &item in items {
            let (row, mut text) = (item.row(), Line::new());
            let taken = self.state.player.gain(item, row.lot);
            if let Some(owner) = rest {
                self.lockers.put(item, row.lot - taken, owner, self.state.tick);
            }
            let verb = if taken > 0 { "Got" } else { "No room for" };
            write!(text, "{verb}: {}", row.name).ok();
            if row.lot > 1 && taken > 0 {
                write!(text, " ({taken})").ok();
            }
            self.state.note(text);
        }
        match money {
            0 if items.is_empty() => self.state.note("Nothing."),
            0 => {}
            _ => self.state.note(format_args!("Got: {money} coupons")),
        }
    }
}
