//! The floor that the player is on.
//!
//! It is 64 by 64 *plots* of 16 by 16 cells. Plots meet only at gates in the middle of their sides, which never
//! move. Three things follow from that:
//!
//! - A plot is a function of the seed, its place and four bytes of [`Change`], which count how often a Shift has
//!   rewritten it. So that is all that a save or the memory of a visited floor holds of it.
//! - If every plot is connected inside, so is the floor, at every moment of a Shift.
//! - A path is two look-ups. A shared flow field gives the gate that leads to the nearest kitchen, shelter or
//!   lift, and the plot's own table gives the door that leads to that gate.

mod audit;
mod cell;
mod flows;
mod memory;
mod plot;
mod ways;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::audit::Audit;
pub(crate) use self::cell::{Cell, Feature, Kind, Zone, stored};
pub(crate) use self::flows::{Flows, Goal};
pub(crate) use self::memory::Memory;
pub(crate) use self::plot::{
    Door, DoorKind, GATE, MAX_CONTAINERS, MAX_DOORS, MAX_ROOMS, Plot, Purpose, Room,
};
pub(crate) use self::ways::{Aim, DOOR_REACH, Way};
use crate::dice::Dice;
use crate::generate::{self, FloorKind, Site};
use crate::people::Faction;
use crate::place::{CellAt, PLOT_CELLS, PLOTS, PlotId, Point};

/// The most stains and scorches. The oldest gives way.
const MAX_MARKS: usize = 128;

/// What has happened to a plot. All zeros is nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Change {
    /// How often the Shift has rewritten it.
    pub(crate) era: u8,
    /// The faction that has taken it, plus 1.
    pub(crate) taker: u8,
    /// A bit for each container that has been emptied.
    pub(crate) looted: u8,
    /// How many of its den have died.
    pub(crate) slain: u8,
}

/// A stain on the ground, or a scorch on a wall.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Mark {
    pub(crate) at: Point,
    /// In 256ths of a cell, or 0 for the ground.
    pub(crate) height: u16,
    /// In 256ths of a cell, or 0 if the slot is free.
    pub(crate) size: u16,
}

/// All of a floor that cannot be generated again.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    pub(crate) seed: u32,
    pub(crate) number: u32,
    /// Goes up whenever walls, doors or rooms change.
    pub(crate) version: u32,
    next_mark: u32,
    pub(crate) marks: [Mark; MAX_MARKS],
    pub(crate) changes: [Change; PLOTS],
    /// For each plot, a bit for each room whose hatch is sealed.
    pub(crate) sealed: [u16; PLOTS],
    /// How long strangers have stood in each plot unchallenged.
    pub(crate) pressure: [u8; PLOTS],
    /// Whether the ring has the kinds with rules, and galleries. A game from a save of version 2 has not.
    pub(crate) has_variants: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Floor {
    pub(crate) record: Record,
    plots: [Plot; PLOTS],
    cells: [[Cell; PLOT_CELLS]; PLOTS],
}

impl Floor {
    #[inline(always)]
    pub(crate) fn cell(&self, at: CellAt) -> Cell {
        self.cells.as_flattened()[at.index()]
    }

    #[inline]
    pub(crate) fn plot(&self, plot: PlotId) -> &Plot {
        &self.plots[plot.index()]
    }

    pub(crate) fn kind(&self) -> &'static FloorKind {
        self.kind_of(self.record.number)
    }

    pub(crate) fn kind_of(&self, number: u32) -> &'static FloorKind {
        generate::kind_of(self.record.seed, self.record.has_variants != 0, number)
    }

    /// The middle of a plot's first room, where things are left. A Shift moves it with the room.
    #[inline(never)]
    pub(crate) fn middle_of(&self, plot: PlotId) -> Point {
        plot.cell(self.plot(plot).rooms[0].middle()).centre()
    }

    /// A bit for each of a plot's cells that is wall, row by row.
    pub(crate) fn walls_of(&self, plot: PlotId) -> [u16; 16] {
        let mut rows = [0; 16];
        for (index, cell) in self.cells[plot.index()].iter().enumerate() {
            rows[index / 16] |= u16::from(cell.is_wall()) << (index % 16);
        }
        rows
    }

    /// The door that a cell is, if it is one.
    #[inline]
    pub(crate) fn door(&self, at: CellAt) -> Option<&Door> {
        let cell = self.cell(at);
        (cell.kind() == Kind::Door).then(|| &self.plot(at.plot()).doors[cell.slot()])
    }

    /// The room that an open cell is in. A door counts as in the one to its east or south.
    #[inline]
    pub(crate) fn room_at(&self, at: CellAt) -> usize {
        self.door(at).map_or(self.cell(at).slot(), |door| door.rooms[1].into()) % MAX_ROOMS
    }

    pub(crate) fn owner(&self, plot: PlotId) -> Faction {
        Faction(self.cells[plot.index()][0].faction())
    }

    #[inline(never)]
    pub(crate) fn is_shelter(&self, at: Point) -> bool {
        self.cell(at.cell()).zone() == Zone::Shelter
    }

    /// Whether the Shift leaves a plot alone.
    pub(crate) fn is_protected(&self, plot: PlotId) -> bool {
        self.cells[plot.index()][0].zone() as u8 >= Zone::Protected as u8
    }

    /// Generates a plot as its [`Change`] says that it is now.
    pub(crate) fn build(&mut self, plot: PlotId) {
        generate::build(
            &self.site(plot),
            &mut self.plots[plot.index()],
            &mut self.cells[plot.index()],
        );
    }

    pub(crate) fn site(&self, plot: PlotId) -> Site {
        let Record { seed, number, ref changes, has_variants, .. } = self.record;
        Site {
            seed,
            has_variants: has_variants != 0,
            floor: number,
            plot,
            change: changes[plot.index()],
        }
    }

    /// Gives a plot of an automaton its other state. Neither has a room that anyone seeks, so the flow
    /// fields stay good.
    pub(crate) fn flip(&mut self, plot: PlotId) {
        self.record.changes[plot.index()].era ^= 1;
        self.build(plot);
    }

    /// Makes a plot into another, and returns how many of its cells that changed in more than light
    /// and air.
    pub(crate) fn rewrite(&mut self, plot: PlotId) -> u32 {
        let before = self.cells[plot.index()];
        let change = &mut self.record.changes[plot.index()];
        *change = Change { era: change.era % u8::MAX + 1, looted: 0, slain: 0, ..*change };
        self.build(plot);
        self.record.version = self.record.version.wrapping_add(1);
        let marks = self.record.marks.iter_mut().filter(|mark| mark.at.plot() == plot);
        marks.for_each(|mark| *mark = Mark::zeroed());
        let outward = |cell: &Cell| (cell.kind(), cell.decor, cell.feature());
        let pairs = before.iter().zip(&self.cells[plot.index()]);
        pairs.filter(|(old, new)| outward(old) != outward(new)).count() as u32
    }

    pub(crate) fn hand_over(&mut self, plot: PlotId, faction: Faction) {
        self.record.changes[plot.index()].taker = faction.0 + 1;
        self.cells[plot.index()].iter_mut().for_each(|cell| cell.set_faction(faction.0));
    }

    pub(crate) fn add_mark(&mut self, mark: Mark) {
        self.record.next_mark = self.record.next_mark.wrapping_add(1);
        self.record.marks[self.record.next_mark as usize % MAX_MARKS] = mark;
    }

    /// Somewhere to stand in one of a plot's rooms.
    pub(crate) fn spot(&self, plot: PlotId, room: usize, dice: &mut Dice) -> Point {
        let Room { low, high, .. } = self.plot(plot).rooms[room % MAX_ROOMS];
        let cell = [0, 1].map(|axis| dice.between(low[axis].into(), high[axis].into()));
        plot.cell(cell).centre().moved([dice.swing() * 0.22, dice.swing() * 0.22])
    }

    /// The middle of the open cell of a plot that is nearest to a place in it.
    pub(crate) fn nearest_opening(&self, at: CellAt) -> Point {
        let [x, y] = at.local();
        let cells = self.plot(at.plot()).rooms().iter().map(|room| room.nearest([x, y]));
        let nearest = cells.min_by_key(|cell| (cell[0] - x).abs() + (cell[1] - y).abs());
        at.plot().cell(nearest.unwrap_or([GATE; 2])).centre()
    }

    /// For tests of the audit, which need a floor that is wrong.
    #[cfg(test)]
    pub(crate) fn wall_up(&mut self, at: CellAt) {
        self.cells.as_flattened_mut()[at.index()].set_kind(Kind::Wall);
    }
}
