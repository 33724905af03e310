//! Finds, for each row of pixels, the runs in which each polygon is the nearest.
//!
//! Polygons come with a key that orders them from near to far. Their edges wait in a list for the
//! row that they start on. Each row is then swept from left to right: a leading edge puts its
//! polygon on a stack that is ordered by key, a trailing edge takes it off, and whenever the top of
//! the stack changes a run ends. So no pixel is drawn twice, and no depth buffer is read.

use bytemuck::{Pod, Zeroable};
use temblor_base::{OutOfMemory, Region, Span};
use temblor_world::Assets;

use super::Area;
use super::lens::Gradient;
use super::outline::{Point, Slope, column_at, row_at};

/// The patch that is behind all others, and shows where there is nothing.
pub(super) const VOID: usize = 0;
/// An edge's owner has 15 bits.
const MAX_PATCHES: usize = 1 << 15;
/// Ends a list of edges or runs. The first item of those pools is not used.
const END: u16 = 0;

/// A face, or the part of one that is in one leaf.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Patch {
    /// Lower is nearer.
    pub(super) key: u32,
    /// This decides between equal keys.
    pub(super) nearness: Gradient,
    /// One over the distance of its nearest corner, and of that of its whole face.
    pub(super) nearest: [f32; 2],
    pub(super) face: u32,
    /// Whose face it is.
    pub(super) owner: u16,
    last_run: u16,
    /// Its leading edges less its trailing ones, so far in this row.
    open: i32,
}

/// Pixels side by side in one row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Run {
    pub(super) x: u16,
    pub(super) y: u16,
    pub(super) len: u16,
    previous: u16,
}

/// The runs of one patch.
#[derive(Clone)]
pub(super) struct Runs<'a> {
    pool: &'a [Run],
    next: u16,
}

impl Iterator for Runs<'_> {
    type Item = Run;

    #[inline]
    fn next(&mut self) -> Option<Run> {
        let run = *self.pool.get(usize::from(self.next)).filter(|_| self.next != END)?;
        self.next = run.previous;
        Some(run)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    x: i32,
    step: i32,
    last_row: u16,
    /// Twice its patch, and one more if it is a leading edge.
    owner: u16,
}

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
    stack: Span<[u32; 2]>,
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
            stack: assets.alloc(patches, PURPOSE)?,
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

/// The state of the sweep along a row.
struct Sweep<'a> {
    patches: &'a mut [Patch],
    /// The key and index of each patch that is open, the nearest last.
    stack: &'a mut [[u32; 2]],
    top: usize,
    runs: &'a mut [Run],
    run_count: usize,
    /// The patches that have runs.
    seen: &'a mut [u16],
    seen_count: usize,
    /// Where the top patch's run began.
    start: i32,
    row: u16,
}

impl<'a> Edges<'a> {
    pub(super) fn new(pools: &Pools, memory: &mut Region<'a>) -> Self {
        let (patches, waiting, starts) =
            (memory.take(pools.patches), memory.take(pools.waiting), memory.take(pools.starts));
        let (active, arriving, stack) =
            (memory.take(pools.active), memory.take(pools.arriving), memory.take(pools.stack));
        let (runs, seen) = (memory.take(pools.runs), memory.take(pools.seen));
        starts.fill(END.into());
        (patches[VOID], stack[0]) = (Patch::zeroed(), [u32::MAX, VOID as u32]);
        let sweep = Sweep {
            patches,
            stack,
            top: 0,
            runs,
            run_count: 1,
            seen,
            seen_count: 0,
            start: 0,
            row: 0,
        };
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
    pub(super) fn add(&mut self, points: &[Point], describe: impl FnOnce(&mut Patch)) {
        let (Some(patch), Some(&last), true) = (
            self.sweep.patches.get_mut(self.patch_count),
            points.last(),
            self.waiting_len + points.len() <= self.waiting.len(),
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
                    last_row: end_row as u16 - 1,
                    owner: 2 * self.patch_count as u16 + u16::from(is_leading),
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
            (patch.last_run, patch.open) = (END, 0);
            describe(patch);
            self.patch_count += 1;
        }
    }

    /// Shows `draw` each patch that can be seen, with its index and runs. Together those are every
    /// pixel of `area`, once. When the pool of runs fills, a patch comes again with more.
    pub(super) fn scan(&mut self, area: Area, mut draw: impl FnMut(usize, &Patch, Runs<'_>)) {
        let mut active = 0;
        for row in area.start[1]..area.end[1] {
            if self.sweep.run_count + area.size()[0] > self.sweep.runs.len() {
                self.sweep.flush(&mut draw);
            }
            active = self.admit(row as usize, active);
            active = self.sweep.cross_row(&mut self.active[..active], row as u16, area);
        }
        self.sweep.flush(&mut draw);
    }

    /// Merges a row's new edges in among the first `active`, and returns how many there then are.
    fn admit(&mut self, row: usize, active: usize) -> usize {
        let (mut link, mut count) = (self.starts[row], 0);
        while link != END.into() {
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

impl Sweep<'_> {
    /// Makes a row's runs, and moves the edges that go on to the next row, in order, to the front.
    /// Returns how many those are.
    #[inline(never)]
    fn cross_row(&mut self, edges: &mut [Edge], row: u16, area: Area) -> usize {
        (self.start, self.row) = (area.start[0], row);
        let mut kept = 0;
        for index in 0..edges.len() {
            let edge = edges[index];
            self.cross(edge);
            if edge.last_row != row {
                let moved = Edge { x: edge.x + edge.step, ..edge };
                let mut place = kept;
                while place > 0 && edges[place - 1].x > moved.x {
                    edges[place] = edges[place - 1];
                    place -= 1;
                }
                (edges[place], kept) = (moved, kept + 1);
            }
        }
        self.end_run(VOID, area.end[0]);
        kept
    }

    /// A polygon that rounding has turned inside out meets its trailing edge first, and never opens.
    #[inline(always)]
    fn cross(&mut self, edge: Edge) {
        let (index, is_leading) = (usize::from(edge.owner >> 1), edge.owner & 1 != 0);
        let patch = &mut self.patches[index];
        patch.open += if is_leading { 1 } else { -1 };
        if patch.open != is_leading.into() {
            return;
        }
        let (key, [top_key, top]) = (patch.key, self.stack[self.top]);
        if !is_leading {
            if top as usize == index {
                self.end_run(index, column_at(edge.x));
            } else {
                let mut carried = [top_key, top];
                for slot in self.stack[..self.top].iter_mut().rev() {
                    carried = core::mem::replace(slot, carried);
                    if carried[1] as usize == index {
                        break;
                    }
                }
            }
            self.top -= 1;
            return;
        }
        let (x, mut place) = (column_at(edge.x), self.top + 1);
        loop {
            let below @ [other_key, other] = self.stack[place - 1];
            if key < other_key || key == other_key && self.is_nearer(index, other as usize, x) {
                break;
            }
            (self.stack[place], place) = (below, place - 1);
        }
        self.stack[place] = [key, index as u32];
        self.top += 1;
        if place == self.top {
            self.end_run(top as usize, x);
        }
    }

    /// Whether one of two patches in the same leaf is the nearer from a column on.
    #[inline(never)]
    fn is_nearer(&self, patch: usize, other: usize, x: i32) -> bool {
        let [new, old] = [patch, other].map(|patch| self.patches[patch].nearness);
        let [here, there] = [new, old]
            .map(|[across, down, base]| across * x as f32 + down * f32::from(self.row) + base);
        // Where they meet, the one that comes towards the eye faster wins.
        if (here - there).abs() > 0.005 * there { here > there } else { new[0] >= old[0] }
    }

    #[inline(always)]
    fn end_run(&mut self, index: usize, x: i32) {
        if x > self.start {
            let previous =
                core::mem::replace(&mut self.patches[index].last_run, self.run_count as u16);
            self.runs[self.run_count] =
                Run { x: self.start as u16, y: self.row, len: (x - self.start) as u16, previous };
            (self.run_count, self.start) = (self.run_count + 1, x);
            if previous == END {
                self.seen[self.seen_count] = index as u16;
                self.seen_count += 1;
            }
        }
    }

    fn flush(&mut self, draw: &mut impl FnMut(usize, &Patch, Runs<'_>)) {
        for index in self.seen[..self.seen_count].iter().copied().map(usize::from) {
            let next = core::mem::replace(&mut self.patches[index].last_run, END);
            draw(index, &self.patches[index], Runs { pool: self.runs, next });
        }
        (self.run_count, self.seen_count) = (1, 0);
    }
}
