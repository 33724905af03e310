//! Finds, for each row of pixels, the runs in which each polygon is the nearest.
//!
//! Polygons come with a key that orders them from near to far. Their edges wait in a list for the
//! row that they start on, and are then kept in order as they step down, for `sweep` to cross.

use core::cell::Cell;

use bytemuck::{Pod, Zeroable};
use temblor_base::{OutOfMemory, Region, Span};
use temblor_resources::Assets;

use super::Area;
use super::outline::{Point, Slope, row_at};
use super::sweep::{Edge, MAX_KEY, MAX_PATCHES, Patch, Run, Runs, Sweep, Tag};

/// Ends a list of edges. The first in their pool is not used.
const END: u32 = 0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Waiting {
    edge: Edge,
    next: u32,
}

/// Where the pools are, in the order of their allocation.
#[derive(Clone, Copy)]
pub(super) struct Pools {
    patches: Span<Patch>,
    waiting: Span<Waiting>,
    starts: Span<u32>,
    active: Span<Edge>,
    arriving: Span<Edge>,
    stack: Span<Tag>,
    runs: Span<Run>,
    seen: Span<u16>,
}

impl Pools {
    pub(super) fn alloc(
        assets: &mut Assets<'_>,
        patches: usize,
        rows: usize,
        runs: usize,
    ) -> Result<Self, OutOfMemory> {
        const PURPOSE: &str = "the span renderer";
        let patches = patches.min(MAX_PATCHES);
        Ok(Self {
            patches: assets.alloc(patches, PURPOSE)?,
            waiting: assets.alloc(4 * patches, PURPOSE)?,
            starts: assets.alloc(rows, PURPOSE)?,
            active: assets.alloc(4 * patches, PURPOSE)?,
            arriving: assets.alloc(4 * patches, PURPOSE)?,
            // A polygon that rounding has bent may be open twice.
            stack: assets.alloc(2 * patches, PURPOSE)?,
            runs: assets.alloc(runs, PURPOSE)?,
            seen: assets.alloc(patches, PURPOSE)?,
        })
    }
}

/// A frame's polygons.
pub(super) struct Edges<'a> {
    waiting: &'a mut [Waiting],
    waiting_len: usize,
    /// For each row, the last edge that was added to start there.
    starts: &'a mut [u32],
    active: &'a mut [Edge],
    arriving: &'a mut [Edge],
    patch_count: usize,
    sweep: Sweep<'a>,
    /// The polygons that there was no room for.
    pub(super) overflows: u32,
}

impl<'a> Edges<'a> {
    pub(super) fn new(pools: &Pools, memory: &mut Region<'a>) -> Self {
        let (patches, waiting, starts) =
            (memory.take(pools.patches), memory.take(pools.waiting), memory.take(pools.starts));
        let (active, arriving, stack) =
            (memory.take(pools.active), memory.take(pools.arriving), memory.take(pools.stack));
        let (runs, seen) = (memory.take(pools.runs), memory.take(pools.seen));
        starts.fill(END);
        let sweep = Sweep::new(patches, stack, runs, seen);
        Self {
            waiting,
            waiting_len: 1,
            starts,
            active,
            arriving,
            patch_count: 1,
            sweep,
            overflows: 0,
        }
    }

    /// Whether all but an eighth of a pool is used. The level stops there, far faces last, which
    /// leaves room for doors and lifts.
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        self.patch_count * 8 > self.sweep.patches.len() * 7
            || self.waiting_len * 8 > self.waiting.len() * 7
    }

    /// Adds a clockwise polygon that is within the view. If it crosses any row, `describe` fills in
    /// its patch.
    #[inline]
    pub(super) fn add(&mut self, points: &[Point], key: u32, describe: impl FnOnce(&mut Patch)) {
        let (Some(patch), Some(&last), true) = (
            self.sweep.patches.get_mut(self.patch_count),
            points.last(),
            self.waiting_len + points.len() <= self.waiting.len() && key < MAX_KEY,
        ) else {
            self.overflows += u32::from(!points.is_empty());
            return;
        };
        let (before, mut from) = (self.waiting_len, last);
        for &to in points {
            let is_leading = to[1] < from[1];
            let (top, bottom) = if is_leading { (to, from) } else { (from, to) };
            let (first_row, end_row) = (row_at(top[1]), row_at(bottom[1]));
            if first_row < end_row {
                let Slope { x, step } = Slope::new(top, bottom);
                let edge = Edge {
                    x,
                    step,
                    tag: Tag::new(key, self.patch_count),
                    end: 2 * (end_row as u32 - 1) + u32::from(is_leading),
                };
                let next = core::mem::replace(
                    &mut self.starts[first_row as usize],
                    self.waiting_len as u32,
                );
                self.waiting[self.waiting_len] = Waiting { edge, next };
                self.waiting_len += 1;
            }
            from = to;
        }
        if self.waiting_len > before {
            *patch = Patch::zeroed();
            describe(patch);
            self.patch_count += 1;
        }
    }

    /// Shows `draw` each patch that can be seen, with its index and runs. Together those are every
    /// pixel of `area`, once. When the pool of runs fills, a patch comes again with more.
    pub(super) fn scan(&mut self, area: Area, mut draw: impl FnMut(usize, &Patch, Runs<'_>)) {
        let mut active = 0;
        for row in area.start[1]..area.end[1] {
            if !self.sweep.has_room_for(area.size()[0]) {
                self.sweep.flush(&mut draw);
            }
            active = self.admit(row as usize, active);
            let edges = &mut self.active[..active];
            self.sweep.cross_row(edges, row as u16, [area.start[0], area.end[0]]);
            active = step_down(edges, row as u32);
        }
        self.sweep.flush(&mut draw);
    }

    /// Merges a row's new edges in among the first `active`, and returns how many there then are.
    fn admit(&mut self, row: usize, active: usize) -> usize {
        let (mut link, mut count) = (self.starts[row], 0);
        while link != END {
            let Waiting { edge, next } = self.waiting[link as usize];
            (self.arriving[count], link, count) = (edge, next, count + 1);
        }
        let (arriving, edges) = (&mut self.arriving[..count], &mut self.active[..active + count]);
        arriving.sort_unstable_by_key(|edge| edge.x);
        let mut old = active;
        for (before, edge) in arriving.iter().enumerate().rev() {
            while old > 0 && edges[old - 1].x > edge.x {
                edges[old + before] = edges[old - 1];
                old -= 1;
            }
            edges[old + before] = *edge;
        }
        edges.len()
    }
}

/// Moves the edges that go on below a row to the next, in order and to the front. Returns how many
/// those are.
#[inline(never)]
fn step_down(edges: &mut [Edge], row: u32) -> usize {
    let (slots, mut rightmost) = (Cell::from_mut(edges).as_slice_of_cells(), i32::MIN);
    let mut kept = 0;
    for edge in slots.iter().map(Cell::get).filter(|edge| edge.end / 2 != row) {
        let x = edge.x.wrapping_add(edge.step);
        slots[kept].set(Edge { x, ..edge });
        kept += 1;
        if x >= rightmost {
            rightmost = x;
        } else {
            sink(&slots[..kept]);
        }
    }
    kept
}

/// Moves the last of some edges, which has crossed others, back to its place among them.
#[cold]
#[inline(never)]
fn sink(edges: &[Cell<Edge>]) {
    for [before, after] in edges.array_windows().rev() {
        if before.get().x <= after.get().x {
            return;
        }
        before.set(after.replace(before.get()));
    }
}
