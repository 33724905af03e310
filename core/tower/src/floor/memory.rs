//! What the floors that the player has left remember.

use bytemuck::{Pod, Zeroable};

use super::{Change, Record};
use crate::place::PLOTS;

/// The most floors that are remembered. The one that was left longest ago goes back to how it began.
const MAX_REMEMBERED: usize = 24;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Remembered {
    number: u32,
    /// How many floors had been left when this one was, or 0 if the slot is free.
    left: u32,
    changes: [Change; PLOTS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Memory {
    departures: u32,
    floors: [Remembered; MAX_REMEMBERED],
}

impl Memory {
    /// What has happened to a floor, if it is the one whose record is `current` or is remembered.
    pub(crate) fn changes_of<'a>(
        &'a self,
        number: u32,
        current: &'a Record,
    ) -> Option<&'a [Change; PLOTS]> {
        let remembered = self.floors.iter().find(|floor| floor.left != 0 && floor.number == number);
        if number == current.number {
            Some(&current.changes)
        } else {
            remembered.map(|it| &it.changes)
        }
    }

    /// Keeps a record's changes, and makes it the record of another floor. Home is never forgotten.
    pub(crate) fn exchange(&mut self, record: &mut Record, number: u32) {
        self.departures = self.departures.saturating_add(1);
        let worth = |floor: &&mut Remembered| match floor.left {
            0 => 0,
            _ if floor.number == 0 || floor.number == number => u32::MAX,
            left => left,
        };
        if let Some(slot) = self.floors.iter_mut().min_by_key(worth) {
            (slot.number, slot.left) = (record.number, self.departures);
            slot.changes.copy_from_slice(&record.changes);
        }
        let (seed, version) = (record.seed, record.version.wrapping_add(1));
        bytemuck::write_zeroes(record);
        (record.seed, record.number, record.version) = (seed, number, version);
        if let Some(slot) =
            self.floors.iter_mut().find(|floor| floor.left != 0 && floor.number == number)
        {
            record.changes.copy_from_slice(&slot.changes);
            bytemuck::write_zeroes(slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn home_and_the_floors_left_last_are_remembered() {
        let (mut memory, mut record) = (bytemuck::zeroed_box::<Memory>(), Record::zeroed());
        for number in 1..=40 {
            record.changes[7].era = number as u8;
            memory.exchange(&mut record, number);
        }
        let eras = [39, 20, 0, 1].map(|number| {
            memory.exchange(&mut record, number);
            record.changes[7].era
        });
        assert_eq!(eras, [40, 21, 1, 0]);
    }
}
