//! A map's plan: a grid in which each cell is two characters, its ground and what stands there.
//!
//! | Ground | |
//! | --- | --- |
//! | `#` | A building |
//! | `0` to `6` | Open ground, that many times 32 units up |
//! | `a` to `g` | The same heights, under a roof |
//! | `/`, `%` | Stairs between two heights, in the open and under a roof |
//! | `~` | A channel of water, below ground `1` |
//!
//! `props.rs` says what the second character can be.

use temblor_base::Vec3;

use crate::noise::grain;
use crate::strike::mesh::at;

/// The side of a cell.
pub(super) const CELL: f32 = 96.0;
/// From a floor to the roof over it.
pub(super) const HEADROOM: f32 = 160.0;
/// Under every floor, and over every building.
pub(super) const BOTTOM: f32 = -64.0;
pub(super) const TOP: f32 = 640.0;

/// A column and a row. Rows run southwards.
pub(super) type Cell = [i32; 2];
pub(super) const WAYS: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

pub(super) fn step([x, y]: Cell, [dx, dy]: Cell, cells: i32) -> Cell {
    [x + dx * cells, y + dy * cells]
}

pub(super) fn direction([dx, dy]: Cell) -> Vec3 {
    at(dx as f32, -dy as f32, 0.0)
}

pub(super) struct Plan {
    rows: Vec<&'static [u8]>,
    size: Cell,
}

impl Plan {
    pub(super) fn new(text: &'static str) -> Self {
        let rows: Vec<_> = text.lines().map(str::as_bytes).collect();
        Self { size: [rows[0].len() as i32 / 2, rows.len() as i32], rows }
    }

    /// Each cell, and a border of buildings round them.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [width, height] = self.size;
        (-1..=height).flat_map(move |y| (-1..=width).map(move |x| [x, y]))
    }

    fn character(&self, [x, y]: Cell, which: usize) -> u8 {
        let row = self.rows.get(y as usize).filter(|_| x >= 0);
        row.and_then(|row| row.get(2 * x as usize + which).copied()).unwrap_or(b'#')
    }

    pub(super) fn ground(&self, cell: Cell) -> u8 {
        self.character(cell, 0)
    }

    pub(super) fn thing(&self, cell: Cell) -> u8 {
        self.character(cell, 1)
    }

    pub(super) fn is_building(&self, cell: Cell) -> bool {
        self.ground(cell) == b'#'
    }

    pub(super) fn is_roofed(&self, cell: Cell) -> bool {
        matches!(self.ground(cell), b'a'..=b'g' | b'%')
    }

    pub(super) fn is_outdoors(&self, cell: Cell) -> bool {
        !self.is_building(cell) && !self.is_roofed(cell)
    }

    /// The way to the corner of a bare cell that has buildings on just two sides, which meet.
    pub(super) fn corner(&self, cell: Cell) -> Option<Cell> {
        let side = |way: Cell| {
            let [ahead, behind] = [1, -1].map(|cells| self.is_building(step(cell, way, cells)));
            (ahead != behind).then_some(if ahead { 1 } else { -1 })
        };
        let is_bare = self.level(cell).is_some() && b" .AB".contains(&self.thing(cell));
        Some([side([1, 0])?, side([0, 1])?]).filter(|_| is_bare)
    }

    /// The height of ground that is level.
    pub(super) fn level(&self, cell: Cell) -> Option<f32> {
        match self.ground(cell) {
            digit @ b'0'..=b'6' => Some(f32::from(digit - b'0') * 32.0),
            letter @ b'a'..=b'g' => Some(f32::from(letter - b'a') * 32.0),
            b'~' => Some(0.0),
            _ => None,
        }
    }

    /// The way that stairs rise, and their height where they enter a cell and where they leave it.
    pub(super) fn stairs(&self, cell: Cell) -> Option<(Cell, [f32; 2])> {
        let is_stairs = |cell| matches!(self.ground(cell), b'/' | b'%');
        let end = |way, sign: i32| {
            (1..).find(|&cells| !is_stairs(step(cell, way, sign * cells))).unwrap_or(1)
        };
        WAYS.into_iter().filter(|_| is_stairs(cell)).find_map(|way| {
            let (behind, ahead) = (end(way, -1), end(way, 1));
            let (low, high) =
                (self.level(step(cell, way, -behind))?, self.level(step(cell, way, ahead))?);
            let rise = (high - low) / (behind + ahead - 1) as f32;
            let is_meant = self.thing(cell) != if way[0] == 0 { b'=' } else { b'"' };
            (high > low && is_meant)
                .then(|| (way, [behind - 1, behind].map(|cells| low + rise * cells as f32)))
        })
    }

    /// The lowest and the highest floor in a cell that is no building.
    pub(super) fn floors(&self, cell: Cell) -> Option<[f32; 2]> {
        self.level(cell).map(|level| [level; 2]).or_else(|| Some(self.stairs(cell)?.1))
    }

    /// The middle of a cell, at a height.
    pub(super) fn middle(&self, [x, y]: Cell, z: f32) -> Vec3 {
        at(
            (x - self.size[0] / 2) as f32 * CELL + CELL / 2.0,
            (self.size[1] / 2 - y) as f32 * CELL - CELL / 2.0,
            z,
        )
    }

    /// From 0 to 1, and the same for all of a building's cells.
    pub(super) fn house_dice(&self, [x, y]: Cell, salt: u32) -> f32 {
        (grain((x + 8) / 4, (y + 8) / 4, salt) + 0.5).min(0.999)
    }

    /// The top of the building that is in a cell, or over it.
    pub(super) fn roof(&self, cell: Cell) -> f32 {
        let corner = cell.map(|along| (along + 8) / 4 * 4 - 8);
        let around = (0..36).map(|near| [corner[0] - 1 + near % 6, corner[1] - 1 + near / 6]);
        let highest = around
            .filter_map(|cell| self.floors(cell))
            .fold(0.0, |most, floors| floors[1].max(most));
        highest + 208.0 + libm::floorf(self.house_dice(cell, 130) * 4.0) * 40.0
    }

    /// Covers the cells that have a key with the fewest rectangles that it easily can, each of one key.
    /// A rectangle is its first and last cells.
    pub(super) fn rectangles<K: PartialEq>(
        &self,
        key: impl Fn(Cell) -> Option<K>,
    ) -> Vec<([Cell; 2], K)> {
        let all: Vec<Cell> = self.cells().collect();
        let (mut left, mut found): (std::collections::BTreeSet<Cell>, _) =
            (all.iter().copied().collect(), Vec::new());
        for first in all {
            let Some(own) = key(first).filter(|_| left.contains(&first)) else { continue };
            let fits = |cell: Cell| left.contains(&cell) && key(cell).as_ref() == Some(&own);
            let right =
                (first[0]..).take_while(|&x| fits([x, first[1]])).last().unwrap_or(first[0]);
            let bottom = (first[1]..)
                .take_while(|&y| (first[0]..=right).all(|x| fits([x, y])))
                .last()
                .unwrap_or(first[1]);
            left.retain(|&[x, y]| {
                !((first[0]..=right).contains(&x) && (first[1]..=bottom).contains(&y))
            });
            found.push(([first, [right, bottom]], own));
        }
        found
    }

    /// The lowest and highest corners of a rectangle between two heights.
    pub(super) fn corners(&self, [first, last]: [Cell; 2], [low, high]: [f32; 2]) -> [Vec3; 2] {
        let half = at(CELL, CELL, 0.0) * 0.5;
        [
            self.middle([first[0], last[1]], low) - half,
            self.middle([last[0], first[1]], high) + half,
        ]
    }
}
