//! How people come to life on the player's floor and fold back, and all that happens on the others.

use super::{IDENTITIES, Identity, PersonId, SHOPKEEPER, STEWARD};
use crate::actors::{Activity, Actor, ActorId, Actors, Body, MAX_ACTORS};
use crate::dice::{Dice, Topic};
use crate::floor::Purpose;
use crate::generate::{FLOORS, OFFICE};
use crate::people::Census;
use crate::place::{PlotId, Point};
use crate::systems::Migration;
use crate::world::SECOND;

/// Nobody moves to a floor that has this many.
const MAX_RESIDENTS: u16 = 3300;
/// With fewer than this, home is where every caravan goes.
const THRIVING_HOME: u16 = 2900;
const MAX_CARAVAN: usize = 12;
/// How many a half landing has for each share of `populace`.
const SETTLERS: u32 = 30;
/// The identities that are looked at for a caravan, or for one person.
const SEARCH: usize = 1024;

impl Migration<'_> {
    /// Brings one of the floor's people to life, in a district of their faction if chance finds one.
    pub(crate) fn spawn_at_home(&mut self, id: PersonId) {
        let (record, sprawl) = (&self.floor.record, self.floor.kind().sprawl);
        let mut dice = Dice::new(record.seed, Topic::Spawn).with(id.0).with(record.number);
        let sprawl = if dice.chance(12) { 3 * sprawl } else { sprawl };
        let mut home = PlotId::LANDING;
        for _ in 0..5 {
            let [x, y] = [(); 2]
                .map(|()| dice.between(0, sprawl) - dice.between(0, sprawl) + dice.between(-1, 1));
            home = PlotId::new(x, y);
            if self.floor.owner(home) == self.census[id].faction() && self.floor.plot(home).den == 0
            {
                break;
            }
        }
        let (home, room) = match id {
            STEWARD => (PlotId::LANDING, OFFICE),
            SHOPKEEPER => (PlotId::LANDING, 0),
            // The home area's small rooms are not for a crowd.
            _ if home == PlotId::LANDING => (home.step([dice.between(0, 1), 0]), 0),
            _ => (home, dice.below(self.floor.plot(home).room_count.into()) as usize),
        };
        let at = self.floor.spot(home, room, &mut dice);
        self.spawn_person(id, at, home, &mut dice);
    }

    pub(crate) fn spawn_person(
        &mut self,
        id: PersonId,
        at: Point,
        home: PlotId,
        dice: &mut Dice,
    ) -> Option<ActorId> {
        let mut actor = Actor::person(id, &self.census[id], at, home, dice);
        // People are found in the middle of whatever their room is for.
        let purpose = self.floor.plot(at.plot()).rooms[self.floor.room_at(at.cell())].purpose();
        if matches!(purpose, Purpose::Kitchen | Purpose::Work | Purpose::Bed) {
            actor.begin(Activity::Use, purpose as u8, dice.below(20) as u8);
        }
        self.actors.add(actor)
    }

    /// Brings someone wanted from another floor to a place on this one, if a short search finds anyone.
    pub(crate) fn summon(
        &mut self,
        at: Point,
        dice: &mut Dice,
        is_wanted: &dyn Fn(&Identity) -> bool,
    ) -> Option<ActorId> {
        let id = self.find_elsewhere(dice, is_wanted)?;
        let actor = self.spawn_person(id, at, at.plot(), dice)?;
        self.resettle(id, self.floor.record.number);
        self.actors[actor].begin(Activity::Idle, 0, 4);
        Some(actor)
    }

    fn find_elsewhere(
        &self,
        dice: &mut Dice,
        is_wanted: &dyn Fn(&Identity) -> bool,
    ) -> Option<PersonId> {
        let first = dice.below((IDENTITIES - SEARCH) as u32);
        let is_free = |id: PersonId| self.census[id].floor != 0 && self.may_move(id);
        (first..first + SEARCH as u32)
            .map(PersonId)
            .find(|&id| is_wanted(&self.census[id]) && is_free(id))
    }

    /// Gives a half landing its people, the first time that the lift stops there.
    pub(crate) fn settle(&mut self) {
        let (number, kind) = (self.floor.record.number, self.floor.kind());
        let mut dice = Dice::new(self.floor.record.seed, Topic::Travel).with(number);
        let is_empty = number >= FLOORS && self.state.residents[number as usize] == 0;
        for _ in 0..if is_empty { SETTLERS * u32::from(kind.populace) } else { 0 } {
            let faction = dice.weighted(kind.factions.into_iter());
            if let Some(id) = self.find_elsewhere(&mut dice, &|it| it.faction().index() == faction)
            {
                self.resettle(id, number);
            }
        }
    }

    /// Takes someone from home out of the census's floors, to be the player.
    pub(crate) fn withdraw(&mut self, id: PersonId) {
        self.resettle(id, u8::MAX.into());
    }

    fn resettle(&mut self, id: PersonId, floor: u32) {
        let from = core::mem::replace(&mut self.census[id].floor, floor as u8);
        let residents = &mut self.state.residents;
        residents[usize::from(from)] = residents[usize::from(from)].saturating_sub(1);
        residents[floor as usize] = residents[floor as usize].saturating_add(1);
    }

    fn may_move(&self, id: PersonId) -> bool {
        let person = &self.census[id];
        let is_away = person.health > 0 && u32::from(person.floor) != self.floor.record.number;
        let is_in_ring = u32::from(person.floor) < FLOORS;
        is_away
            && is_in_ring
            && id != STEWARD
            && id != SHOPKEEPER
            && !self.state.contract.involves(id)
    }

    /// One person moves between other floors each second, and a caravan sets out three times a minute.
    pub(crate) fn travel(&mut self) {
        let (tick, here) = (self.state.tick, self.floor.record.number);
        if tick % SECOND != 7 {
            return;
        }
        let mut dice = Dice::new(self.floor.record.seed, Topic::Travel).with(tick);
        let neighbour =
            |floor: u32, dice: &mut Dice| (floor + FLOORS - 2 + dice.pick(&[0, 1, 3, 4])) % FLOORS;
        let has_room =
            |world: &Self, floor: u32| world.state.residents[floor as usize] < MAX_RESIDENTS;
        let migrant = PersonId(dice.below(IDENTITIES as u32));
        let to = neighbour(self.census[migrant].floor.into(), &mut dice);
        if self.may_move(migrant) && to != here && has_room(self, to) {
            self.resettle(migrant, to);
        }
        if tick / SECOND % 20 != 19 {
            return;
        }
        let from = 1 + dice.below(FLOORS - 1);
        let to =
            if self.state.residents[0] < THRIVING_HOME { 0 } else { neighbour(from, &mut dice) };
        let found = self.census.sample(from, SEARCH, &mut dice).filter(|&id| self.may_move(id));
        let caravan: heapless::Vec<_, MAX_CARAVAN> = found.take(MAX_CARAVAN).collect();
        if !has_room(self, to) || (to == here && !self.state.shift.is_calm()) {
            return;
        }
        let lift = self.floor.plot(PlotId::LANDING).room_for(Purpose::Lift, 0).unwrap_or(0);
        for id in caravan {
            let at = self.floor.spot(PlotId::LANDING, lift, &mut dice);
            let home = PlotId::LANDING.spiral(9 + dice.below(72));
            if to != here || self.spawn_person(id, at, home, &mut dice).is_some() {
                self.resettle(id, to);
            }
        }
    }

    /// Moves people here from other floors until so many actors are alive, or the table is full.
    pub(crate) fn crowd(&mut self, wanted: usize) {
        let mut lacking = wanted.min(MAX_ACTORS).saturating_sub(self.actors.living());
        for id in (0..IDENTITIES as u32).map(PersonId) {
            if lacking == 0 || self.actors.is_full() {
                return;
            }
            if self.may_move(id) {
                self.resettle(id, self.floor.record.number);
                self.spawn_at_home(id);
                lacking -= 1;
            }
        }
    }
}

impl Actors {
    /// Folds the floor's people back into their identities, and empties the table.
    pub(crate) fn fold(&mut self, census: &mut Census) {
        for actor in self.all().iter().filter(|actor| actor.body() == Body::Person) {
            census[actor.person_id()].health = actor.health;
        }
        bytemuck::write_zeroes(self);
    }
}
