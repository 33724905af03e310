//! What has been left in lockers, on any floor. It is one small table, since nearly all are empty.

use bytemuck::{Pod, Zeroable};

use super::items::MAX_ITEMS;
use super::{Item, Page};
use crate::actors::ActorId;
use crate::art::Sound;
use crate::floor::Record;
use crate::place::CellAt;
use crate::systems::Inventory;

/// The most lockers that hold anything. One with only loot that was left lying gives way to another.
const MAX_STORES: usize = 64;
/// Marks a store that has never held anything of the player's.
const ONLY_LOOT: u32 = 1 << 31;

/// Whose things go into a locker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Player,
    /// They were found in it, and the bag had no room for them.
    Nobody,
}

/// Which locker. One that the Shift has made is another, though it stands in the same cell.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Address {
    at: CellAt,
    floor: u16,
    era: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Store {
    address: Address,
    /// The tick at which something was last put in, and [`ONLY_LOOT`].
    filled: u32,
    counts: [u8; MAX_ITEMS],
}

impl Store {
    fn is_empty(&self) -> bool {
        self.counts == [0; MAX_ITEMS]
    }

    fn is_players(&self) -> bool {
        !self.is_empty() && self.filled & ONLY_LOOT == 0
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lockers {
    /// The one that the player reached into last.
    open: Address,
    stores: [Store; MAX_STORES],
}

impl Lockers {
    fn slot(&self) -> Option<usize> {
        self.stores.iter().position(|store| store.address == self.open)
    }

    /// Opens one on the home landing, from any floor.
    pub(super) fn reach_into_home(&mut self, at: CellAt) {
        self.open = Address { at, floor: 0, era: 0 };
    }

    /// How many of something the open one holds.
    pub(crate) fn count(&self, item: Item) -> u8 {
        self.slot().map_or(0, |slot| self.stores[slot].counts[item as usize])
    }

    /// The store that the open one has or can take: an empty one, or else the stalest loot.
    fn room(&self) -> Option<usize> {
        let spare = (0..MAX_STORES).filter(|&slot| !self.stores[slot].is_players());
        let worth = |&slot: &usize| {
            let store = &self.stores[slot];
            (!store.is_empty(), store.address.floor == 0, store.filled)
        };
        self.slot().or_else(|| spare.min_by_key(worth))
    }

    /// Puts some of something in the open one, and returns how many there was room for.
    pub(super) fn put(&mut self, item: Item, count: u8, owner: Owner, tick: u32) -> u8 {
        let count = count.min(u8::MAX - self.count(item));
        let Some(slot) = self.room().filter(|_| count > 0) else { return 0 };
        let store = &mut self.stores[slot];
        if store.address != self.open {
            *store = Store { address: self.open, ..Store::zeroed() };
        }
        let is_players = owner == Owner::Player || store.is_players();
        store.counts[item as usize] += count;
        store.filled = if is_players { tick & !ONLY_LOOT } else { tick | ONLY_LOOT };
        count
    }

    /// The lockers of a floor that hold the player's things.
    fn in_use_on(&self, floor: u32) -> impl Iterator<Item = Address> {
        let addresses = self.stores.iter().filter(|it| it.is_players()).map(|it| it.address);
        addresses.filter(move |address| u32::from(address.floor) == floor)
    }

    /// Gives a floor that a save of version 2 had forgotten back the plots in which the player has left things.
    pub(crate) fn recall_plots(&self, record: &mut Record) {
        for Address { at, era, .. } in self.in_use_on(record.number) {
            let change = &mut record.changes[at.plot().index()];
            change.era = change.era.max(era as u8);
        }
    }
}

impl Inventory<'_> {
    /// Makes a locker the one that things go into and come out of.
    pub(super) fn reach_into(&mut self, at: CellAt) {
        let record = &self.floor.record;
        let (floor, era) = (record.number as u16, record.changes[at.plot().index()].era.into());
        self.lockers.open = Address { at, floor, era };
        self.free_lost_lockers();
    }

    /// Frees the stores of lockers that the Shift has taken, as far as their floors remember.
    pub(crate) fn free_lost_lockers(&mut self) {
        for store in self.lockers.stores.iter_mut().filter(|store| !store.is_empty()) {
            let Address { at, floor, era } = store.address;
            let changes = self.memory.changes_of(floor.into(), &self.floor.record);
            if changes.is_some_and(|changes| era != changes[at.plot().index()].era.into()) {
                *store = Store::zeroed();
            }
        }
    }

    /// Has the lockers that hold the player's things count as searched, on a floor that has just been made.
    pub(crate) fn recall_lockers(&mut self) {
        for Address { at, era, .. } in self.lockers.in_use_on(self.floor.record.number) {
            let bit = self.floor.container_bit(at).unwrap_or(0);
            let change = &mut self.floor.record.changes[at.plot().index()];
            change.looted |= if era == change.era.into() { bit } else { 0 };
        }
    }

    pub(super) fn open_locker(&mut self, at: CellAt) {
        self.reach_into(at);
        let is_empty = Item::all().all(|item| self.lockers.count(item) == 0);
        self.state.panel.open(if is_empty { Page::Put } else { Page::Take }, ActorId::PLAYER);
        self.effects.sound_here(self.actors, Sound::Rummage);
    }

    /// Moves a lot of something from the bag to the open locker, or as much as there is and as fits.
    pub(super) fn put_away(&mut self, item: Item) {
        let count = self.state.player.count(item).min(item.row().lot);
        let count = self.lockers.put(item, count, Owner::Player, self.state.tick);
        self.state.player.lose(item, count);
        self.effects.sound_here(self.actors, if count > 0 { Sound::Rummage } else { Sound::Click });
    }

    /// The same, the other way.
    pub(super) fn take_out(&mut self, item: Item) {
        let count = self.state.player.gain(item, self.lockers.count(item).min(item.row().lot));
        if let Some(slot) = self.lockers.slot() {
            self.lockers.stores[slot].counts[item as usize] -= count;
        }
        self.effects.sound_here(self.actors, if count > 0 { Sound::Rummage } else { Sound::Click });
    }
}

impl Lockers {
    /// Whether the open locker can take nothing, since so many others hold the player's things.
    pub(crate) fn is_full(&self) -> bool {
        self.room().is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Opens the one locker of a floor.
    fn open(lockers: &mut Lockers, floor: u32) -> &mut Lockers {
        lockers.open = Address { at: CellAt::new(3, 1), floor: floor as u16, era: 0 };
        lockers
    }

    #[test]
    fn a_full_table_gives_up_its_stalest_loot_and_never_the_players_things() {
        let (lockers, all) = (&mut Lockers::zeroed(), MAX_STORES as u32);
        for floor in 0..all {
            let owner = if [0, 5, 6, 7].contains(&floor) { Owner::Nobody } else { Owner::Player };
            let puts = [200, 200].map(|it| open(lockers, floor).put(Item::Nails, it, owner, floor));
            assert_eq!(puts, [200, 55]);
        }
        // Loot beside the player's things leaves them the player's, in either order.
        open(lockers, 1).put(Item::Tea, 1, Owner::Nobody, all);
        open(lockers, 5).put(Item::Tea, 1, Owner::Player, all);
        for (next, robbed) in (all..).zip([6, 7, 0]) {
            assert_eq!(open(lockers, robbed).count(Item::Nails), 255);
            assert_eq!(open(lockers, next).put(Item::Nails, 255, Owner::Player, next), 255);
            assert_eq!(open(lockers, robbed).count(Item::Nails), 0);
        }
        for owner in [Owner::Player, Owner::Nobody] {
            assert_eq!(open(lockers, 99).put(Item::Nails, 1, owner, 99), 0);
        }
        let kept = (0..all + 3).filter(|&floor| open(lockers, floor).count(Item::Nails) == 255);
        assert_eq!(kept.count(), MAX_STORES);
    }
}
