//! Using furniture, searching lockers and bodies, and putting what comes of that in the bag.

use core::fmt::Write;

use super::lockers::Owner;
use super::player::SLEEP_TICKS;
use super::{Item, Line, NEED_FULL, Perk, Upgrade};
use crate::actors::{ActorId, Body, flag};
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::floor::{Feature, Floor};
use crate::generate::{FIRST_LOCKER, FLAT, FLOORS};
use crate::people::mark;
use crate::place::{CellAt, PlotId};
use crate::systems::Inventory;

/// What a stove's meal costs.
pub(super) const MEAL_PRICE: u16 = 6;

impl Floor {
    /// Whether a cell is in the player's own room.
    pub(crate) fn is_in_flat(&self, at: CellAt) -> bool {
        self.record.number == 0 && at.plot() == PlotId::LANDING && self.room_at(at) == FLAT
    }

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
    pub(super) fn make_nails(&mut self) {
        let player = &mut self.state.player;
        if player.room_for(Item::Nails) >= Item::Nails.row().lot && player.lose(Item::Wire, 1) {
            self.receive(&[Item::Nails], 0);
        }
    }

    pub(super) fn use_fixture(&mut self, feature: Feature, at: CellAt) {
        let (full_health, gear, is_at_home) =
            (self.state.full_health(), self.state.gear, self.floor.is_in_flat(at));
        let (is_looted, player) = (self.floor.is_looted(at), &mut self.state.player);
        // What would not fit in the bag is neither picked nor made.
        let product = match feature {
            Feature::Fungus => Some(Item::Fungus),
            Feature::Stove if player.count(Item::Fungus) >= 2 => Some(Item::Stew),
            _ => None,
        };
        if let Some(item) = product.filter(|&item| player.room_for(item) < item.row().lot) {
            return self.effects.toast(&format_args!("No room for: {}", item.row().name));
        }
        match feature {
            Feature::Locker if is_looted => self.open_locker(at),
            Feature::Bed
                if player.needs[2] > NEED_FULL / 10 * 9 && player.health >= full_health =>
            {
                self.state.note("You are not tired.")
            }
            Feature::Bed => {
                (player.asleep, player.velocity) = (SLEEP_TICKS, [0.0; 2]);
                if is_at_home && gear.owns(Upgrade::Bed) {
                    player.health = full_health;
                }
                player.needs[..2]
                    .iter_mut()
                    .for_each(|need| *need = need.saturating_sub(NEED_FULL / 10));
            }
            Feature::Sink => self.nourish([0, 60, 0], 0),
            Feature::Stove if player.count(Item::Fungus) >= 2 => {
                player.lose(Item::Fungus, 2);
                self.receive(&[Item::Stew], 0);
            }
            Feature::Stove if is_at_home && gear.owns(Upgrade::Pot) => {
                self.nourish([100, 30, 0], 8)
            }
            Feature::Stove if player.money >= MEAL_PRICE => {
                player.money -= MEAL_PRICE;
                self.nourish([50, 10, 0], 8);
            }
            Feature::Stove => self.state.note("The pot is not free."),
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
        let is_old = record.has_variants == 0 && record.number < FLOORS;
        let roll = |dice: &mut Dice| match is_old {
            true => Item::found_before_story(dice),
            false => Item::found(dice, self.state.chapter()),
        };
        // Saves do not hold what is in a locker, so the order of these rolls can never change.
        let [first, second, third] = [(); 3].map(|()| roll(&mut dice));
        // Lockers where people live are lean, and those that the Shift has made are rich.
        let count = usize::from(dice.chance(80))
            + usize::from(record.number != 0)
            + usize::from(self.state.gear.has(Perk::LongArms))
            + usize::from(record.changes[plot].era > 0);
        let coupons = if dice.chance(40) { dice.below(9) as u16 } else { 0 };
        let found = [first, second, third, roll(&mut dice)];
        let (items, money): (&[Item], _) = match feature {
            Feature::Fungus => return self.receive(&[Item::Fungus], 0),
            _ if self.floor.is_first_locker(at) => {
                self.state.player.weapon = Item::Pipe as u8;
                (&[Item::Pipe, Item::Bread, Item::Bread, Item::Water, Item::Bandage], 0)
            }
            _ => (&found[..count], coupons),
        };
        self.reach_into(at);
        self.pocket(items, money, Some(Owner::Nobody));
    }

    pub(super) fn search_body(&mut self, id: ActorId) {
        self.actors[id].flags |= flag::SPENT;
        let actor = self.actors[id];
        let mut dice = Dice::new(self.floor.record.seed, Topic::Loot).with(actor.who);
        if actor.body() == Body::DeadMonster {
            return self.receive(&[actor.breed().row().loot][..usize::from(dice.chance(70))], 0);
        }
        let person = &mut self.census[actor.person_id()];
        let (money, weapon) = (core::mem::take(&mut person.money), Item::carried_by(person));
        let own = Item::owned_by(person);
        person.set(mark::PARTED);
        let rounds = (weapon == Item::Pistol).then_some(Item::Rounds);
        let things =
            [own, Some(weapon).filter(|&it| it != Item::Fists), rounds].into_iter().flatten();
        self.receive(&heapless::Vec::<Item, 3>::from_iter(things), money);
    }

    pub(crate) fn receive(&mut self, items: &[Item], money: u16) {
        self.pocket(items, money, None);
    }

    /// Takes a reward. What the bag has no room for waits in the first steward's locker.
    pub(crate) fn receive_reward(&mut self, items: &[Item], money: u16) {
        let mut player = self.state.player;
        if items.iter().all(|&item| player.gain(item, item.row().lot) == item.row().lot) {
            return self.receive(items, money);
        }
        self.lockers.reach_into_home(PlotId::LANDING.cell(FIRST_LOCKER));
        self.pocket(items, money, Some(Owner::Player));
        self.state.note("The rest is in the steward's locker, at home.");
    }

    /// Puts things in the bag, and says so in passing. What does not fit goes into the open locker, if it has an
    /// owner there.
    fn pocket(&mut self, items: &[Item], money: u16, rest: Option<Owner>) {
        self.effects.sound_here(self.actors, Sound::Rummage);
        self.effects.gain = 14;
        self.state.player.money = self.state.player.money.saturating_add(money);
        let [mut got, mut left] = [Line::new(), Line::new()];
        for (index, &item) in
            items.iter().enumerate().filter(|(index, item)| !items[..*index].contains(item))
        {
            let count = item
                .row()
                .lot
                .saturating_mul(items[index..].iter().filter(|&&it| it == item).count() as u8);
            let taken = self.state.player.gain(item, count);
            if let Some(owner) = rest {
                self.lockers.put(item, count - taken, owner, self.state.tick);
            }
            let list = if taken > 0 { &mut got } else { &mut left };
            write!(list, ", {}", item.row().name).ok();
            if taken > 1 {
                write!(list, " ({taken})").ok();
            }
        }
        if money > 0 {
            write!(got, ", {money} coupons").ok();
        }
        match [&got, &left].map(|list| list.get(2..)) {
            [Some(got), Some(left)] => {
                self.effects.toast(&format_args!("Got: {got}. No room for: {left}"))
            }
            [Some(got), None] => self.effects.toast(&format_args!("Got: {got}")),
            [None, Some(left)] => self.effects.toast(&format_args!("No room for: {left}")),
            [None, None] => self.effects.toast(&"Nothing."),
        }
    }
}
