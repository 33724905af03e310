//! What has been left in lockers, on any floor. It is one small table, since nearly all are empty.

use bytemuck::{Pod, Zeroable};

use super::items::MAX_ITEMS;
use super::{Item, Page};
use crate::actors::ActorId;
use crate::art::Sound;
use crate::place::CellAt;
use crate::world::World;

/// The most lockers that hold anything. The one that was filled longest ago is robbed, and floor 0's last.
const MAX_STORES: usize = 64;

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
    /// The tick at which something was last put in.
    filled: u32,
    counts: [u8; MAX_ITEMS],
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

    /// How many of something the open one holds.
    pub(crate) fn count(&self, item: Item) -> u8 {
        self.slot().map_or(0, |slot| self.stores[slot].counts[item as usize])
    }

    /// Puts some of something in the open one, and returns how many there was room for.
    pub(super) fn put(&mut self, item: Item, count: u8, tick: u32) -> u8 {
        let count = count.min(u8::MAX - self.count(item));
        if count == 0 {
            return 0;
        }
        let worth = |&slot: &usize| {
            let store = &self.stores[slot];
            (store.counts != [0; MAX_ITEMS], store.address.floor == 0, store.filled)
        };
        let slot = self.slot().or_else(|| (0..MAX_STORES).min_by_key(worth)).unwrap_or(0);
        let store = &mut self.stores[slot];
        if store.address != self.open {
            *store = Store { address: self.open, ..Store::zeroed() };
        }
        store.counts[item as usize] += count;
        store.filled = tick;
        count
    }
}

impl World {
    /// Makes a locker the one that things go into and come out of.
    pub(super) fn reach_into(&mut self, at: CellAt) {
        let record = &self.floor.record;
        let (floor, era) = (record.number as u16, record.changes[at.plot().index()].era.into());
        self.lockers.open = Address { at, floor, era };
    }

    pub(super) fn open_locker(&mut self, at: CellAt) {
        self.reach_into(at);
        let is_empty = Item::all().all(|item| self.lockers.count(item) == 0);
        self.state.panel.open(if is_empty { Page::Put } else { Page::Take }, ActorId::PLAYER);
        self.sound_here(Sound::Rummage);
    }

    /// Moves a lot of something from the bag to the open locker, or as much as there is and as fits.
    pub(super) fn put_away(&mut self, item: Item) {
        let count = self.state.player.count(item).min(item.row().lot);
        let count = self.lockers.put(item, count, self.state.tick);
        self.state.player.lose(item, count);
        self.sound_here(if count > 0 { Sound::Rummage } else { Sound::Click });
    }

    /// The same, the other way.
    pub(super) fn take_out(&mut self, item: Item) {
        let count = self.state.player.gain(item, self.lockers.count(item).min(item.row().lot));
        if let Some(slot) = self.lockers.slot() {
            self.lockers.stores[slot].counts[item as usize] -= count;
        }
        self.sound_here(if count > 0 { Sound::Rummage } else { Sound::Click });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_gives_up_its_oldest_locker_and_spares_the_home_floors() {
        let mut lockers = Lockers::zeroed();
        let address = |x: u32| Address { at: CellAt::new(x as i32, 1), floor: x as u16, era: 0 };
        for tick in 0..=MAX_STORES as u32 {
            lockers.open = address(tick);
            assert_eq!([200, 200].map(|count| lockers.put(Item::Nails, count, tick)), [200, 55]);
        }
        let counts = [0, 1, 2, MAX_STORES as u32].map(|x| {
            lockers.open = address(x);
            lockers.count(Item::Nails)
        });
        assert_eq!(counts, [255, 0, 255, 255]);
    }
}
