//! Joins triangles into one long strip, which costs the GE little over half as many vertices.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

const NONE: u16 = u16::MAX;

/// A triangle on its way into a strip.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Facet {
    pub(super) corners: [u16; 3],
    /// Only triangles of one group are joined.
    pub(super) group: u16,
    /// For each corner, the next corner of any triangle on the same vertex, as 3 × triangle + corner.
    next_on_vertex: [u16; 3],
    /// The last attempt that took it, or [`NONE`] once it is in the strip.
    taken_by: u16,
}

impl Facet {
    pub(super) fn new(corners: [u16; 3], group: u16) -> Self {
        Self { corners, group, next_on_vertex: [NONE; 3], taken_by: 0 }
    }
}

/// The most indices that one triangle adds to a strip.
pub(super) const MOST_INDICES: usize = 6;

pub(super) struct Stripper<'a> {
    pub(super) facets: &'a mut [Facet],
    /// Scratch with an item for each vertex.
    pub(super) first_on_vertex: &'a mut [u16],
    /// How many runs have been tried, from 0.
    pub(super) attempts: &'a mut u16,
}

impl Stripper<'_> {
    /// Finds each vertex's triangles, before any is added.
    pub(super) fn link(&mut self) {
        self.first_on_vertex.fill(NONE);
        for (index, facet) in self.facets.iter_mut().enumerate() {
            for (corner, vertex) in facet.corners.into_iter().enumerate() {
                let first = &mut self.first_on_vertex[usize::from(vertex)];
                facet.next_on_vertex[corner] =
                    core::mem::replace(first, (3 * index + corner) as u16);
            }
        }
    }

    /// Adds a group's runs from some triangles to the `len` indices in `strip`, and returns the new
    /// length. The group starts at an even place and repeats its first and last vertices, so it can
    /// be drawn alone or together with its neighbours.
    pub(super) fn add_group(
        &mut self,
        (group, starts): (u16, Range<usize>),
        strip: &mut [u16],
        mut len: usize,
    ) -> usize {
        for start in starts {
            if self.facets[start].group != group || self.facets[start].taken_by == NONE {
                continue;
            }
            let turn = (0..3).max_by_key(|&turn| {
                *self.attempts += 1;
                self.follow(start, turn, *self.attempts, |_| ())
            });
            let turn = turn.unwrap_or(0);
            // Repeated vertices make triangles of no area, which carry the strip to its next run.
            let first = self.facets[start].corners[turn];
            let mut push = |vertex| {
                strip[len] = vertex;
                len += 1;
            };
            push(first);
            self.follow(start, turn, NONE, &mut push);
            let last = strip[len - 1];
            let end = (len + 1).next_multiple_of(2);
            strip[len..end].fill(last);
            len = end;
        }
        len
    }

    /// Gives `emit` the vertices of the run that starts at one corner of a triangle, and counts its
    /// triangles that need no turn. The first is reversed, as it falls on an odd place.
    fn follow(
        &mut self,
        start: usize,
        turn: usize,
        attempt: u16,
        mut emit: impl FnMut(u16),
    ) -> usize {
        let Facet { corners, group, .. } = self.facets[start];
        self.facets[start].taken_by = attempt;
        let [mut oldest, mut older, mut newest] =
            [0, 2, 1].map(|corner| corners[(turn + corner) % 3]);
        [oldest, older].into_iter().for_each(&mut emit);
        let (mut is_odd, mut straight) = (true, 1);
        loop {
            let mut across = |vertex: u16, is_odd: bool| match is_odd {
                true => self.take_across(vertex, newest, group, attempt),
                false => self.take_across(newest, vertex, group, attempt),
            };
            let next = if let Some(next) = across(older, is_odd) {
                (is_odd, straight) = (!is_odd, straight + 1);
                next
            } else if let Some(next) = across(oldest, !is_odd) {
                // Repeating one vertex turns the strip out through the triangle's other edge.
                emit(oldest);
                older = oldest;
                next
            } else {
                emit(newest);
                return straight;
            };
            emit(newest);
            (oldest, older, newest) = (older, newest, next);
        }
    }

    /// Takes a free triangle with an edge that runs `from` → `to`, and returns its third vertex.
    fn take_across(&mut self, from: u16, to: u16, group: u16, attempt: u16) -> Option<u16> {
        let mut link = self.first_on_vertex[usize::from(from)];
        while link != NONE {
            let (facet, corner) = (&mut self.facets[usize::from(link / 3)], usize::from(link % 3));
            if facet.corners[(corner + 1) % 3] == to
                && facet.group == group
                && facet.taken_by != attempt
                && facet.taken_by != NONE
            {
                facet.taken_by = attempt;
                return Some(facet.corners[(corner + 2) % 3]);
            }
            link = facet.next_on_vertex[corner];
        }
        None
    }
}

/// The triangles of a strip that have an area, each wound as the first would be.
pub(crate) fn triangles(strip: &[u16]) -> impl Iterator<Item = [u16; 3]> {
    let wound = strip.windows(3).enumerate().map(|(place, three)| match place % 2 {
        0 => [three[0], three[1], three[2]],
        _ => [three[1], three[0], three[2]],
    });
    wound.filter(|[a, b, c]| a != b && b != c && a != c)
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;

    #[test]
    fn a_strip_has_each_triangle_once_and_the_right_way_round() {
        let mut random = temblor_base::Random::new(3);
        let mut facets = Vec::new();
        for cell in (0..90u16).filter(|cell| cell % 10 != 9) {
            facets.push(Facet::new([cell, cell + 1, cell + 10], u16::from(random.below(9) == 0)));
            facets.push(Facet::new(
                [cell + 1, cell + 11, cell + 10],
                u16::from(random.below(9) == 0),
            ));
        }
        let sorted = |triangles: &mut dyn Iterator<Item = [u16; 3]>| {
            let mut all: Vec<_> = triangles
                .map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]].into_iter().min())
                .collect();
            all.sort();
            all
        };
        let expected = |group: Option<u16>| {
            sorted(
                &mut facets
                    .iter()
                    .filter(|f| group.is_none_or(|g| f.group == g))
                    .map(|f| f.corners),
            )
        };

        let (mut work, mut vertices, mut strip) =
            (facets.clone(), [0; 100], [0; 162 * MOST_INDICES]);
        let mut stripper =
            Stripper { facets: &mut work, first_on_vertex: &mut vertices, attempts: &mut 0 };
        stripper.link();
        let all = 0..stripper.facets.len();
        let middle = stripper.add_group((0, all.clone()), &mut strip, 0);
        let end = stripper.add_group((1, all), &mut strip, middle);
        assert_eq!(sorted(&mut triangles(&strip[middle..end])), expected(Some(1)));
        assert_eq!(sorted(&mut triangles(&strip[..end])), expected(None));
        assert!(middle < 2 * expected(Some(0)).len(), "{middle}");
    }
}
