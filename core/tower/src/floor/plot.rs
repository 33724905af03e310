//! The sparse tables of one plot: its rooms, doors and containers, and the way from each room to each.
//!
//! A plot owns the wall along its north and west edges. Its neighbours meet it only at the gates in the
//! middle of its sides, which nothing ever moves, so it can be rewritten by itself.

use bytemuck::{Pod, Zeroable};

use super::cell::stored;

pub(crate) const MAX_ROOMS: usize = 16;
/// The first four are the gates, by their sides.
pub(crate) const MAX_DOORS: usize = 32;
/// Each has a bit in a byte, whose last is for the fungus.
pub(crate) const MAX_CONTAINERS: usize = 7;
/// How far along its side a gate is.
pub(crate) const GATE: i32 = 8;

stored! {
    /// What a room is for. There is a flow field to each of those before `Store`.
    Purpose { Kitchen, Toilet, Shelter, Work, Bed, Lift, Store, Hall, }
}

stored! {
    DoorKind {
        /// The slot is free, or the side has no gate.
        None,
        /// Only the place where two rooms meet.
        Gap,
        Arch,
        /// It slides open for whoever comes near.
        Leaf,
        /// The same, unless it is sealed. A shelter has no other door.
        Hatch,
        Lift,
    }
}

impl DoorKind {
    pub(crate) fn has_leaf(self) -> bool {
        self as u8 >= Self::Leaf as u8
    }
}

/// A rectangle, and maybe more cells from each of which every way towards that is open. So anyone can
/// cross a room in at most three straight lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Room {
    /// The rectangle's first and last cells.
    pub(crate) low: [u8; 2],
    pub(crate) high: [u8; 2],
    pub(crate) purpose: u8,
    pub(crate) decor: u8,
}

impl Room {
    /// The rectangle's cell that is nearest to another.
    #[inline]
    pub(crate) fn nearest(&self, cell: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| cell[axis].max(self.low[axis].into()).min(self.high[axis].into()))
    }

    pub(crate) fn middle(&self) -> [i32; 2] {
        [0, 1].map(|axis| (i32::from(self.low[axis]) + i32::from(self.high[axis])) / 2)
    }

    pub(crate) fn purpose(&self) -> Purpose {
        self.purpose.into()
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Door {
    /// The east and south gates are cells of the neighbours, at 16.
    pub(crate) at: [u8; 2],
    /// The rooms to its west or north, and to its east or south. A gate has its one room twice.
    pub(crate) rooms: [u8; 2],
    pub(crate) kind: u8,
    /// The axis along which it is walked through.
    pub(crate) axis: u8,
}

impl Door {
    #[inline]
    pub(crate) fn kind(&self) -> DoorKind {
        self.kind.into()
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Plot {
    pub(crate) rooms: [Room; MAX_ROOMS],
    pub(crate) doors: [Door; MAX_DOORS],
    /// Each one's cell.
    pub(crate) containers: [[u8; 2]; MAX_CONTAINERS],
    /// For each room that is sought, the door by which to leave each other.
    pub(crate) ways: [[u8; MAX_ROOMS]; MAX_ROOMS],
    /// For each purpose, a bit for each room that has it.
    pub(crate) purposes: [u16; 8],
    pub(crate) room_count: u8,
    pub(crate) door_count: u8,
    pub(crate) container_count: u8,
    /// The breed of monster that lives here, plus 1, or 0.
    pub(crate) den: u8,
}

impl Plot {
    pub(crate) fn rooms(&self) -> &[Room] {
        &self.rooms[..usize::from(self.room_count).min(MAX_ROOMS)]
    }

    #[inline]
    pub(crate) fn has_gate(&self, side: usize) -> bool {
        self.doors[side % 4].kind != DoorKind::None as u8
    }

    /// One of the rooms with a purpose, always the same for the same `selector`.
    #[inline]
    pub(crate) fn room_for(&self, purpose: Purpose, selector: u32) -> Option<usize> {
        let mut rooms = self.purposes[purpose as usize];
        let count = rooms.count_ones();
        (0..((selector & 0xff) * count) >> 8).for_each(|_| rooms &= rooms - 1);
        (count > 0).then(|| rooms.trailing_zeros() as usize)
    }

    /// Fills in `ways`, by spreading out from each room.
    pub(crate) fn find_ways(&mut self) {
        let mut doors_of = [0_u32; MAX_ROOMS];
        for (slot, door) in self.doors.iter().enumerate().take(self.door_count.into()).skip(4) {
            door.rooms
                .iter()
                .for_each(|&room| doors_of[usize::from(room) % MAX_ROOMS] |= 1 << slot);
        }
        for (sought, ways) in self.ways.iter_mut().enumerate().take(self.room_count.into()) {
            let (mut queue, mut len, mut seen) = ([sought; MAX_ROOMS], 1, 1_u32 << sought);
            let mut next = 0;
            while next < len {
                let room = queue[next % MAX_ROOMS] % MAX_ROOMS;
                let mut doors = doors_of[room];
                while doors != 0 {
                    let slot = doors.trailing_zeros() as usize % MAX_DOORS;
                    let [a, b] = self.doors[slot].rooms;
                    let beyond = (usize::from(a ^ b) ^ room) % MAX_ROOMS;
                    if seen & 1 << beyond == 0 {
                        (ways[beyond], queue[len % MAX_ROOMS]) = (slot as u8, beyond);
                        (seen, len) = (seen | 1 << beyond, len + 1);
                    }
                    doors &= doors - 1;
                }
                next += 1;
            }
        }
    }
}
