//! Walking and seeing on a floor. Finding the way is looking it up: nobody searches.

use super::{Cell, DoorKind, Floor, Kind, MAX_DOORS, MAX_ROOMS};
use crate::place::{CellAt, Offset, PlotId, Point, length, scaled};

/// A door's leaf is out of the way of anyone this near.
pub(crate) const DOOR_REACH: f32 = 1.6;

/// Where in a plot someone is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Room(usize),
    /// Out, by a side.
    Gate(usize),
}

/// The next straight line of a journey.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    /// There is none: this is the room, and its rectangle.
    Here,
    To(Point),
    /// It ends in the next plot.
    Out(Point),
}

/// Where a ray met a wall or a shut door.
pub(crate) struct Hit {
    pub(crate) distance: f32,
    pub(crate) is_wall: bool,
}

impl Floor {
    pub(crate) fn way(&self, from: Point, aim: Aim) -> Way {
        let (at, cell) = (from.cell(), self.cell(from.cell()));
        let (id, here, slot) = (at.plot(), at.local(), self.room_at(at));
        let plot = self.plot(id);
        let room = &plot.rooms[slot];
        let towards = |sought: usize| usize::from(plot.ways[sought % MAX_ROOMS][slot]) % MAX_DOORS;
        let exit = match aim {
            Aim::Room(sought) if sought == slot => None,
            Aim::Room(sought) => Some(towards(sought)),
            Aim::Gate(side) if usize::from(plot.doors[side % 4].rooms[0]) == slot => Some(side % 4),
            Aim::Gate(side) => Some(towards(plot.doors[side % 4].rooms[0].into())),
        };
        let is_in_door = cell.kind() == Kind::Door;
        let to = |cell| id.cell(cell).centre();
        let inwards = room.nearest(here);
        let Some(exit) = exit.filter(|&exit| !is_in_door || exit == cell.slot()) else {
            return if inwards == here { Way::Here } else { Way::To(to(inwards)) };
        };
        let door = &plot.doors[exit];
        let (mut beyond, axis) = (door.at.map(i32::from), usize::from(door.axis) % 2);
        if here[1 - axis] != beyond[1 - axis] {
            return Way::To(to(if inwards == here { room.nearest(beyond) } else { inwards }));
        }
        beyond[axis] += if beyond[axis] > here[axis] { 1 } else { -1 };
        if exit < 4 { Way::Out(to(beyond)) } else { Way::To(to(beyond)) }
    }

    /// The gate that leads most directly towards another plot, if any leads that way at all.
    pub(crate) fn gate_towards(&self, from: PlotId, to: PlotId) -> Option<usize> {
        let [east, south] = from.to(to);
        let gains = [-east, -south, east, south];
        let sides = (0..4).filter(|&side| gains[side] > 0 && self.plot(from).has_gate(side));
        sides.max_by_key(|&side| gains[side])
    }

    /// The bit in `sealed` of the shelter behind a hatch.
    pub(crate) fn hatch_bit(&self, at: CellAt) -> Option<u16> {
        let door = self.door(at).filter(|door| door.kind() == DoorKind::Hatch)?;
        let rooms =
            door.rooms.iter().fold(0, |bits, &room| bits | 1 << (usize::from(room) % MAX_ROOMS));
        Some(rooms & self.plot(at.plot()).purposes[super::Purpose::Shelter as usize])
    }

    pub(crate) fn is_sealed(&self, at: CellAt) -> bool {
        let sealed = self.record.sealed[at.plot().index()];
        sealed != 0 && self.hatch_bit(at).is_some_and(|bit| sealed & bit != 0)
    }

    /// Moves by under a cell, sliding along whatever `is_barred` says that it cannot enter.
    #[inline]
    pub(crate) fn slide(
        &self,
        from: Point,
        [x, y]: Offset,
        is_barred: impl Fn(CellAt, Cell) -> bool,
    ) -> Point {
        let whole = from.moved([x, y]);
        if whole.cell() == from.cell() {
            return whole;
        }
        [[x, 0.0], [0.0, y]].into_iter().fold(from, |at, part| {
            let next = at.moved(part);
            let cell = self.cell(next.cell());
            let is_stopped = cell.is_wall() || is_barred(next.cell(), cell);
            if next.cell() != at.cell() && is_stopped { at } else { next }
        })
    }

    /// Follows a unit vector for at most `reach`. Doors are open near either end.
    pub(crate) fn trace(&self, from: Point, direction: Offset, reach: f32) -> Option<Hit> {
        let (within, mut at) = (from.within(), from.cell());
        let strides = direction.map(|part| 1.0 / (part.abs() + 1e-9));
        let gap =
            |axis: usize| if direction[axis] < 0.0 { within[axis] } else { 1.0 - within[axis] };
        let mut next = [gap(0) * strides[0], gap(1) * strides[1]];
        loop {
            let axis = usize::from(next[1] < next[0]);
            let (distance, sign) = (next[axis], if direction[axis] < 0.0 { -1 } else { 1 });
            if distance >= reach || distance.is_nan() {
                return None;
            }
            next[axis] += strides[axis];
            at = at.step(if axis == 0 { [sign, 0] } else { [0, sign] });
            let is_wall = self.cell(at).is_wall();
            let is_far = distance > DOOR_REACH - 0.5 && distance < reach - DOOR_REACH - 0.5;
            let is_shut = |kind: DoorKind| kind.has_leaf() && (is_far || self.is_sealed(at));
            if is_wall || self.door(at).is_some_and(|door| is_shut(door.kind())) {
                return Some(Hit { distance, is_wall });
            }
        }
    }

    pub(crate) fn sees(&self, from: Point, to: Point) -> bool {
        let distance = length(from.to(to)) + 1e-6;
        self.trace(from, scaled(from.to(to), 1.0 / distance), distance).is_none()
    }
}
