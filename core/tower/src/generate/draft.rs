//! A plot while it is laid out. Rooms go from 1 to 15 on each axis, and never touch.

use crate::art::Decor;
use crate::dice::Dice;
use crate::floor::{
    Cell, Door, DoorKind, GATE, Kind, MAX_DOORS, MAX_ROOMS, Plot, Purpose, Room, Zone,
};
use crate::place::{PLOT_CELLS, PLOT_SIDE, STEPS, local_index};

use super::FloorKind;

/// The last cell of a plot along an axis.
pub(super) const LAST: i32 = PLOT_SIDE as i32 - 1;

pub(super) struct Draft<'a> {
    pub(super) plot: &'a mut Plot,
    pub(super) cells: &'a mut [Cell; PLOT_CELLS],
    pub(super) dice: Dice,
    pub(super) kind: &'static FloorKind,
    gates: [bool; 4],
    /// Whether [`Draft::room`] and [`Draft::gate`] swap the axes, which makes two layouts of one.
    pub(super) is_turned: bool,
    /// Its state, on a floor that is an automaton.
    pub(super) is_live: bool,
    /// A bit for each room that has its furniture already.
    pub(super) furnished: u16,
    /// A bit for each that has grown beyond its rectangle.
    pub(super) sprawling: u16,
}

impl<'a> Draft<'a> {
    pub(super) fn new(
        (plot, cells): (&'a mut Plot, &'a mut [Cell; PLOT_CELLS]),
        dice: Dice,
        kind: &'static FloorKind,
        gates: [bool; 4],
    ) -> Self {
        Self {
            plot,
            cells,
            dice,
            kind,
            gates,
            is_turned: false,
            is_live: false,
            furnished: 0,
            sprawling: 0,
        }
    }

    /// Makes it all wall.
    pub(super) fn blank(&mut self, zone: Zone, owner: u8) {
        let mut wall: Cell = bytemuck::Zeroable::zeroed();
        wall.set_zone(zone);
        wall.set_faction(owner);
        self.cells.fill(wall);
        bytemuck::write_zeroes(self.plot);
        self.plot.door_count = 4;
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, at: [i32; 2]) -> &mut Cell {
        &mut self.cells[local_index(at)]
    }

    /// The neighbours' cells are wall, but for their gates.
    #[inline]
    pub(super) fn kind_at(&self, [x, y]: [i32; 2]) -> Kind {
        match [x, y] {
            [0..=LAST, 0..=LAST] => self.cells[local_index([x, y])].kind(),
            [_, GATE] if self.gates[2] => Kind::Door,
            [GATE, _] if self.gates[3] => Kind::Door,
            _ => Kind::Wall,
        }
    }

    /// Adds a cell outside its rectangle to a room.
    pub(super) fn extend(&mut self, at: [i32; 2], room: usize) {
        self.carve(at, room);
        self.sprawling |= 1 << room;
    }

    #[inline]
    fn carve(&mut self, at: [i32; 2], room: usize) {
        let Room { decor, purpose, .. } = self.plot.rooms[room % MAX_ROOMS];
        let cell = self.cell(at);
        cell.set_kind(if purpose == Purpose::Lift as u8 { Kind::Lift } else { Kind::Floor });
        cell.set_slot(room);
        cell.decor = decor;
        if purpose == Purpose::Shelter as u8 {
            cell.set_zone(Zone::Shelter);
        }
    }

    /// Carves a room from its first and last x, and its first and last y.
    pub(super) fn room(
        &mut self,
        xs: [i32; 2],
        ys: [i32; 2],
        purpose: Purpose,
        decor: Decor,
    ) -> usize {
        let [xs, ys] = if self.is_turned { [ys, xs] } else { [xs, ys] };
        let slot = usize::from(self.plot.room_count);
        let [low, high] = [0, 1].map(|end| [xs[end] as u8, ys[end] as u8]);
        self.plot.rooms[slot] = Room { low, high, purpose: purpose as u8, decor: decor as u8 };
        self.plot.room_count += 1;
        self.plot.purposes[purpose as usize] |= 1 << slot;
        self.carve([xs[0], ys[0]], slot);
        let cell = *self.cell([xs[0], ys[0]]);
        for y in ys[0]..ys[1] + 1 {
            self.cells[local_index([xs[0], y])..local_index([xs[1], y]) + 1].fill(cell);
        }
        slot
    }

    /// Joins two rooms that face each other by a straight passage, with a door at the second one's end.
    pub(super) fn join(&mut self, from: usize, to: usize, kind: DoorKind) {
        let [a, b] = [from, to].map(|room| self.plot.rooms[room]);
        let axis = usize::from(a.low[0].max(b.low[0]) <= a.high[0].min(b.high[0]));
        let across = 1 - axis;
        let [first, last] = [a.low[across].max(b.low[across]), a.high[across].min(b.high[across])];
        let is_rising = a.high[axis] < b.low[axis];
        let mut at = [self.dice.between(first.into(), last.into()); 2];
        at[axis] = if is_rising { i32::from(b.low[axis]) - 1 } else { i32::from(b.high[axis]) + 1 };
        let rooms = if is_rising { [from, to] } else { [to, from] };
        let slot = usize::from(self.plot.door_count);
        self.plot.door_count += 1;
        self.door(slot, at, (from, rooms), axis, kind);
    }

    /// Leads a side's gate, if it has one, to a room that lies across the line to it.
    pub(super) fn gate(&mut self, side: usize, room: usize, kind: DoorKind) {
        let side = side ^ usize::from(self.is_turned);
        if self.gates[side] {
            let at = STEPS[side].map(|step| GATE + step * GATE);
            self.door(side, at, (room, [room; 2]), side % 2, kind);
        }
    }

    /// Makes a door, and a passage from it to `room`.
    fn door(
        &mut self,
        slot: usize,
        at: [i32; 2],
        (room, rooms): (usize, [usize; 2]),
        axis: usize,
        kind: DoorKind,
    ) {
        self.plot.doors[slot % MAX_DOORS] = Door {
            at: at.map(|part| part as u8),
            rooms: rooms.map(|room| room as u8),
            kind: kind as u8,
            axis: axis as u8,
        };
        let (mut next, end) = (at, self.plot.rooms[room].nearest(at));
        let step = (end[axis] - at[axis]).signum();
        for _ in 1..(end[axis] - at[axis]).abs() {
            next[axis] += step;
            self.extend(next, room);
        }
        if at[axis] <= LAST {
            self.carve(at, room);
            let cell = self.cell(at);
            cell.set_kind(Kind::Door);
            cell.set_slot(slot);
        }
    }

    /// Turns one of a room's cells to water.
    pub(super) fn flood(&mut self, [x, y]: [i32; 2]) {
        let cell = self.cell(if self.is_turned { [y, x] } else { [x, y] });
        if cell.kind() == Kind::Floor {
            cell.set_kind(Kind::Water);
        }
    }
}
