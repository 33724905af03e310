//! Which entities are near a box.
//!
//! Three grids lie over the level, each coarser than the last. An entity is listed in the finest
//! one where it spans at most two cells each way, under the cell of its lowest corner. So a search
//! costs the same however many entities there are elsewhere.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3, math};

use super::Lowest;
use super::precedence::Precedence;

/// The cells along a side of the finest grid.
const SIDE: usize = 32;
/// For each grid, how many times its cells are doubled, and where its rows start among all rows.
const GRIDS: [(usize, usize); 3] = [(0, 0), (2, SIDE), (5, SIDE + SIDE / 4)];
const ROWS: usize = SIDE + SIDE / 4 + 1;
const ROLES: usize = 4;
/// The least width of a cell, so that a monster is in the finest grid of a small level too.
const LEAST_CELL: f32 = 72.0;
/// No entity, or no cell.
const NONE: u16 = u16::MAX;

/// Why an entity is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It stops things, as a box.
    Solid,
    /// It stops even those that pass through boxes, as a door does.
    Brush,
    /// It notices them.
    Trigger,
    /// It does neither, but may be pushed.
    Ghost,
}

/// An entity's place in its cell's list. The box is a copy, so that passing over an entity reads
/// nothing of the entity itself.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct AreaLink {
    bounds: Bounds,
    next: u16,
    previous: u16,
    cell: u32,
    /// Sorts it among those that a search finds. Its low 16 bits are the entity.
    turn: u64,
}

impl AreaLink {
    /// That of an entity which is in no cell.
    pub fn unlisted() -> Self {
        Self { cell: NONE.into(), ..Self::zeroed() }
    }
}

/// The grids of an [`Area`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct AreaGrids {
    /// How many times an entity has been placed.
    placings: u64,
    precedence: Precedence,
    /// The middle of the first cell, and the cells in a unit of length.
    origin: [f32; 2],
    scale: [f32; 2],
    /// For each role's rows, a bit for each cell that has an entity.
    occupied: [u32; ROLES * ROWS],
    /// The first entity in each of those cells.
    firsts: [[u16; SIDE]; ROLES * ROWS],
}

/// Where all of a level's entities are (`sv_areanodes`).
pub struct Area<'a> {
    grids: &'a mut AreaGrids,
    links: &'a mut [AreaLink],
}

impl<'a> Area<'a> {
    /// The area that is in these, once [`Area::reset`] has been used on them. There is a link for
    /// each entity, of which there can be at most 65,000.
    pub fn new(grids: &'a mut AreaGrids, links: &'a mut [AreaLink]) -> Self {
        Self { grids, links }
    }

    /// Divides up a world with nothing in it.
    pub fn reset(&mut self, world: Bounds) {
        self.links.fill(AreaLink::unlisted());
        let grids = &mut *self.grids;
        grids.occupied.fill(0);
        grids.firsts.as_flattened_mut().fill(NONE);
        (grids.placings, grids.precedence) = (0, Precedence::new(world));
        for axis in 0..2 {
            let cell = math::max(world.size()[axis] / SIDE as f32, LEAST_CELL);
            (grids.origin[axis], grids.scale[axis]) = (world.min[axis] + cell / 2.0, 1.0 / cell);
        }
    }

    /// A point's column and row in the finest grid, whose outer cells go on for ever.
    #[inline]
    fn cell_at(&self, point: Vec3) -> [usize; 2] {
        let along = |value: f32, axis: usize| {
            let cells = (value - self.grids.origin[axis]) * self.grids.scale[axis];
            math::round(math::clamp(cells, 0.0, (SIDE - 1) as f32)) as usize % SIDE
        };
        [along(point.x, 0), along(point.y, 1)]
    }

    /// Takes an entity out, if it is in.
    pub fn remove(&mut self, entity: u16) {
        let link = &mut self.links[usize::from(entity)];
        let (cell, previous, next) = (link.cell as usize, link.previous, link.next);
        link.cell = NONE.into();
        let Some(first) = self.grids.firsts.as_flattened_mut().get_mut(cell) else { return };
        *self.links.get_mut(usize::from(previous)).map_or(first, |link| &mut link.next) = next;
        match self.links.get_mut(usize::from(next)) {
            Some(link) => link.previous = previous,
            None if previous == NONE => self.grids.occupied[cell / SIDE] &= !(1 << (cell % SIDE)),
            None => {}
        }
    }

    /// Lists an entity at `bounds`, after all that have been placed so far.
    pub fn place(&mut self, entity: u16, role: Role, bounds: Bounds) {
        let ([left, top], [right, bottom]) = (self.cell_at(bounds.min), self.cell_at(bounds.max));
        let fits = |&(shift, _): &(usize, usize)| {
            right >> shift <= (left >> shift) + 1 && bottom >> shift <= (top >> shift) + 1
        };
        let (shift, first_row) = GRIDS.into_iter().find(fits).unwrap_or(GRIDS[2]);
        let (row, column) = (role as usize * ROWS + first_row + (top >> shift), left >> shift);
        let cell = (row * SIDE + column) as u32;
        if self.links[usize::from(entity)].cell != cell {
            self.remove(entity);
            let next = core::mem::replace(&mut self.grids.firsts[row][column], entity);
            self.grids.occupied[row] |= 1 << column;
            if let Some(link) = self.links.get_mut(usize::from(next)) {
                link.previous = entity;
            }
            let link = &mut self.links[usize::from(entity)];
            (link.cell, link.previous, link.next) = (cell, NONE, next);
        }
        self.grids.placings += 1;
        let rank = u64::from(self.grids.precedence.rank(&bounds));
        let link = &mut self.links[usize::from(entity)];
        (link.bounds, link.turn) =
            (bounds, rank << 59 | self.grids.placings << 16 | u64::from(entity));
    }

    /// Shows `visit`, in any order, each entity with one of some roles whose box touches `bounds`.
    #[inline]
    pub fn for_each_touching(&self, roles: &[Role], bounds: &Bounds, mut visit: impl FnMut(u16)) {
        let ([left, top], [right, bottom]) = (self.cell_at(bounds.min), self.cell_at(bounds.max));
        for &(shift, first_row) in &GRIDS {
            let [left, top] = [left, top].map(|cell| (cell >> shift).saturating_sub(1));
            let (rows, wanted) = (top..(bottom >> shift) + 1, !(!1 << (right >> shift)));
            for &role in roles {
                for row in rows.clone().map(|row| role as usize * ROWS + first_row + row) {
                    let (mut cells, mut column) =
                        ((self.grids.occupied[row] & wanted) >> left, left);
                    while cells != 0 {
                        self.search_list(self.grids.firsts[row][column % SIDE], bounds, &mut visit);
                        (cells, column) = (cells >> 1, column + 1);
                    }
                }
            }
        }
    }

    #[inline]
    fn search_list(&self, mut entity: u16, bounds: &Bounds, visit: &mut impl FnMut(u16)) {
        while let Some(link) = self.links.get(usize::from(entity)) {
            if link.bounds.touches(bounds) {
                visit(entity);
            }
            entity = link.next;
        }
    }

    /// Shows `visit` those of them that are `wanted`, in the order in which Quake meets them: by
    /// [`Precedence`], and then in the order of their placing.
    #[inline]
    pub fn in_turn(
        &self,
        roles: &[Role],
        bounds: &Bounds,
        wanted: impl Fn(u16) -> bool,
        mut visit: impl FnMut(u16),
    ) {
        let mut turns = Lowest::new();
        loop {
            self.for_each_touching(roles, bounds, |entity| {
                if wanted(entity) {
                    turns.offer(self.links[usize::from(entity)].turn);
                }
            });
            turns.kept().iter().for_each(|&turn| visit(turn as u16));
            if !turns.go_on() {
                return;
            }
        }
    }
}
