//! What the floors that the player has left remember.

use bytemuck::{Pod, Zeroable};

use super::{Change, Record};
use crate::generate::FIRST_ANOMALY;
use crate::place::PLOTS;

/// Every floor is remembered but the anomalies, to which there is no way back.
const MAX_REMEMBERED: usize = FIRST_ANOMALY as usize;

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
    /// The bytes of it that a save of version 2 has, which remembered 24 floors.
    pub(crate) const VERSION_2_LEN: usize = size_of::<u32>() + 24 * size_of::<Remembered>();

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

    /// Keeps a record's changes, and makes it the record of another floor.
    pub(crate) fn exchange(&mut self, record: &mut Record, number: u32) {
        self.departures = self.departures.saturating_add(1);
        let slot = self.floors.iter_mut().find(|floor| floor.left == 0);
        if let Some(slot) = slot.filter(|_| record.number < FIRST_ANOMALY) {
            (slot.number, slot.left) = (record.number, self.departures);
            slot.changes.copy_from_slice(&record.changes);
        }
        let Record { seed, version, has_variants, .. } = *record;
        bytemuck::write_zeroes(record);
        (record.seed, record.number) = (seed, number);
        (record.version, record.has_variants) = (version.wrapping_add(1), has_variants);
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
    fn every_floor_is_remembered_but_an_anomaly() {
        let (mut memory, mut record) = (bytemuck::zeroed_box::<Memory>(), Record::zeroed());
        for number in 1..=FIRST_ANOMALY + 1 {
            record.changes[7].era = number as u8;
            memory.exchange(&mut record, number);
        }
        for number in 0..=FIRST_ANOMALY {
            memory.exchange(&mut record, number);
            let era = if number < FIRST_ANOMALY { number + 1 } else { 0 };
            assert_eq!(u32::from(record.changes[7].era), era);
        }
    }
}
