//! Sweeps along a row's edges, from left to right.
//!
//! A leading edge puts its polygon on a stack that is ordered by key, a trailing edge takes it off,
//! and whenever the top of the stack changes a run ends. So no pixel is drawn twice, and no depth
//! buffer is read.

use bytemuck::{Pod, Zeroable};

use super::lens::Gradient;
use super::outline::column_at;

/// The patch that is behind all others, and shows where there is nothing.
pub(super) const VOID: usize = 0;
/// The bits of a [`Tag`] that number its patch.
const PATCH_BITS: u32 = 15;
pub(super) const MAX_PATCHES: usize = 1 << PATCH_BITS;
/// The void's key, which every other is below.
pub(super) const MAX_KEY: u32 = u32::MAX >> PATCH_BITS;
/// Ends a list of runs. The first in their pool is not used.
const END: u16 = 0;

/// A face, or the part of one that is in one leaf.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Patch {
    /// This decides between patches in one leaf.
    pub(super) nearness: Gradient,
    /// One over the distance of its nearest corner, and of that of its whole face.
    pub(super) nearest: [f32; 2],
    pub(super) face: u32,
    /// Whose face it is.
    pub(super) owner: u16,
    last_run: u16,
    /// Its trailing edges that have come before a leading one in this row.
    early: u32,
}

/// A patch's key and then its index, so that lower is nearer. A node's key is even and a leaf's odd.
#[derive(Clone, Copy, PartialEq, PartialOrd, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Tag(u32);

impl Tag {
    pub(super) const fn new(key: u32, patch: usize) -> Self {
        Self(key << PATCH_BITS | patch as u32)
    }

    fn patch(self) -> usize {
        self.0 as usize % MAX_PATCHES
    }

    fn shares_a_leaf_with(self, other: Self) -> bool {
        (self.0 ^ other.0) >> PATCH_BITS == 0 && self.0 >> PATCH_BITS & 1 != 0
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    pub(super) x: i32,
    pub(super) step: i32,
    pub(super) tag: Tag,
    /// Twice its last row, and one more if it is a leading edge.
    pub(super) end: u32,
}

/// Pixels side by side in one row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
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

pub(super) struct Sweep<'a> {
    pub(super) patches: &'a mut [Patch],
    /// The patches that are open, the nearest last.
    stack: &'a mut [Tag],
    runs: &'a mut [Run],
    run_count: usize,
    /// The patches that have runs.
    seen: &'a mut [u16],
    seen_count: usize,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(
        patches: &'a mut [Patch],
        stack: &'a mut [Tag],
        runs: &'a mut [Run],
        seen: &'a mut [u16],
    ) -> Self {
        (patches[VOID], stack[0]) = (Patch::zeroed(), Tag::new(MAX_KEY, VOID));
        Self { patches, stack, runs, run_count: 1, seen, seen_count: 0 }
    }

    pub(super) fn has_room_for(&self, runs: usize) -> bool {
        self.run_count + runs <= self.runs.len()
    }

    /// Makes a row's runs from its edges, which are in order.
    #[inline(never)]
    pub(super) fn cross_row(&mut self, edges: &[Edge], row: u16, [mut start, end]: [i32; 2]) {
        let Self { patches, stack, runs, seen, .. } = self;
        let (patches, stack, runs) = (&mut **patches, &mut **stack, &mut **runs);
        let mut run_count = self.run_count;
        let mut end_run = |patches: &mut [Patch], tag: Tag, x: i32| {
            if x > start {
                let previous =
                    core::mem::replace(&mut patches[tag.patch()].last_run, run_count as u16);
                runs[run_count] =
                    Run { x: start as u16, y: row, len: (x - start) as u16, previous };
                (run_count, start) = (run_count + 1, x);
                if previous == END {
                    seen[self.seen_count] = tag.patch() as u16;
                    self.seen_count += 1;
                }
            }
        };
        let (mut height, mut top, mut any_early) = (0, stack[0], false);
        for edge @ &Edge { tag, .. } in edges {
            let ended = if edge.end % 2 == 0 {
                if tag != top {
                    // A polygon that rounding has turned inside out meets its trailing edge first,
                    // and never opens.
                    match remove(&mut stack[..=height], tag) {
                        true => height -= 1,
                        false => {
                            (patches[tag.patch()].early, any_early) =
                                (patches[tag.patch()].early + 1, true)
                        }
                    }
                    continue;
                }
                height -= 1;
                core::mem::replace(&mut top, stack[height])
            } else if any_early && patches[tag.patch()].early > 0 {
                patches[tag.patch()].early -= 1;
                continue;
            } else {
                let is_before = |other: Tag| match tag.shares_a_leaf_with(other) {
                    true => {
                        is_nearer([tag, other].map(|tag| patches[tag.patch()].nearness), edge, row)
                    }
                    false => tag < other,
                };
                height += 1;
                let open = &mut stack[..=height];
                if !is_before(top) {
                    let mut place = height - 1;
                    open[height] = top;
                    while place > 0 && !is_before(open[place - 1]) {
                        (open[place], place) = (open[place - 1], place - 1);
                    }
                    open[place] = tag;
                    continue;
                }
                open[height] = tag;
                core::mem::replace(&mut top, tag)
            };
            end_run(patches, ended, column_at(edge.x));
        }
        end_run(patches, top, end);
        self.run_count = run_count;
    }

    /// Shows `draw` each patch that has runs, with its index, and empties their pool.
    pub(super) fn flush(&mut self, draw: &mut impl FnMut(usize, &Patch, Runs<'_>)) {
        for index in self.seen[..self.seen_count].iter().copied().map(usize::from) {
            let next = core::mem::replace(&mut self.patches[index].last_run, END);
            draw(index, &self.patches[index], Runs { pool: self.runs, next });
        }
        (self.run_count, self.seen_count) = (1, 0);
    }
}

/// Closes the gap that a tag leaves in a stack, if it is there.
#[inline(always)]
fn remove(stack: &mut [Tag], tag: Tag) -> bool {
    let mut carried = Tag(0);
    for slot in stack.iter_mut().rev() {
        carried = core::mem::replace(slot, carried);
        if carried == tag {
            return true;
        }
    }
    stack.iter_mut().for_each(|slot| carried = core::mem::replace(slot, carried));
    false
}

/// Whether the first of two planes is the nearer from an edge on.
#[inline(always)]
fn is_nearer([new, old]: [Gradient; 2], edge: &Edge, row: u16) -> bool {
    let [x, y] = [column_at(edge.x), row.into()].map(|at| at as f32);
    let [here, there] = [new, old].map(|[across, down, base]| across * x + down * y + base);
    // Where they meet, the one that comes towards the eye faster wins.
    if (here - there).abs() > 0.005 * there { here > there } else { new[0] >= old[0] }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use super::*;

    /// The patch and length of each run, for edges given as column, patch and whether they lead.
    /// A patch's key is twice its index.
    fn runs_of(edges: &[(i32, usize, bool)]) -> Vec<(usize, u16)> {
        let (mut patches, mut stack) = ([Patch::zeroed(); 4], [Tag(0); 4]);
        let (mut runs, mut seen, mut found) = ([Run::zeroed(); 16], [0; 4], Vec::new());
        let edge = |&(column, patch, leads): &(i32, usize, bool)| Edge {
            x: column << 15,
            step: 0,
            tag: Tag::new(2 * patch as u32, patch),
            end: leads.into(),
        };
        let mut sweep = Sweep::new(&mut patches, &mut stack, &mut runs, &mut seen);
        sweep.cross_row(&edges.iter().map(edge).collect::<Vec<_>>(), 0, [0, 20]);
        sweep.flush(&mut |patch, _, runs| found.extend(runs.map(|run| (run.x, patch, run.len))));
        found.sort_unstable();
        found.into_iter().map(|(_, patch, len)| (patch, len)).collect()
    }

    #[test]
    fn a_nearer_polygon_hides_the_start_of_one_and_the_end_of_another() {
        let edges = [
            (2, 2, true),
            (4, 1, true),
            (5, 3, true),
            (6, 2, false),
            (9, 1, false),
            (12, 3, false),
        ];
        assert_eq!(runs_of(&edges), [(VOID, 2), (2, 2), (1, 5), (3, 3), (VOID, 8)]);
    }

    #[test]
    fn a_polygon_that_is_inside_out_shows_nowhere_and_disturbs_nothing() {
        let edges = [
            (1, 3, true),
            (2, 2, true),
            (5, 1, false),
            (6, 1, true),
            (9, 2, false),
            (12, 3, false),
        ];
        assert_eq!(runs_of(&edges), [(VOID, 1), (3, 1), (2, 7), (3, 3), (VOID, 8)]);
    }
}
