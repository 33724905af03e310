//! Which entities are near a box.

use bytemuck::{Pod, Zeroable};
use temblor_base::Bounds;

/// How many times the world is halved. Triggers are touched in the tree's order, so a game can
/// tell.
const DEPTH: usize = 4;
const SPLITS: usize = (1 << DEPTH) - 1;
/// Each area, split or not, heads a list for each [`Role`].
const HEADS: usize = 2 * (2 * SPLITS + 1);

/// Why an entity is in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It stops things.
    Solid,
    /// It notices them.
    Trigger,
}

/// A place in one of the tree's rings. The box is a copy, so that passing over an entity reads
/// nothing of the entity itself.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct AreaLink {
    bounds: Bounds,
    previous: u16,
    next: u16,
}

/// The world halved again and again, with each entity listed in the smallest area that holds all
/// of it (`sv_areanodes`). Area `n` is split into `2n + 1`, above, and `2n + 2`, below.
pub struct AreaTree<'a> {
    /// The heads of the lists, then the entities. The head of an area's solids holds its bounds.
    links: &'a mut [AreaLink],
}

impl<'a> AreaTree<'a> {
    /// The links that a tree of `entities` needs. There can be at most 65,000.
    pub const fn links_for(entities: usize) -> usize {
        HEADS + entities
    }

    /// The tree that is in `links`, once [`AreaTree::reset`] has been used on them.
    pub fn new(links: &'a mut [AreaLink]) -> Self {
        Self { links }
    }

    /// Divides up a world with nothing in it.
    pub fn reset(&mut self, world: Bounds) {
        for (index, link) in (0..).zip(self.links.iter_mut()) {
            *link = AreaLink { bounds: world, previous: index, next: index };
        }
        for area in 0..SPLITS {
            let (axis, middle) = self.split(area);
            let [mut above, mut below] = [self.links[2 * area].bounds; 2];
            (above.min[axis], below.max[axis]) = (middle, middle);
            self.links[2 * (2 * area + 1)].bounds = above;
            self.links[2 * (2 * area + 2)].bounds = below;
        }
    }

    /// The longer of an area's level axes, and its middle on that one.
    #[inline]
    fn split(&self, area: usize) -> (usize, f32) {
        let Bounds { min, max } = self.links[2 * area].bounds;
        if max.x - min.x > max.y - min.y {
            (0, 0.5 * (max.x + min.x))
        } else {
            (1, 0.5 * (max.y + min.y))
        }
    }

    /// Takes an entity out, if it is in.
    #[inline]
    pub fn remove(&mut self, entity: u16) {
        let index = HEADS as u16 + entity;
        let link = &mut self.links[usize::from(index)];
        let (previous, next) = (link.previous, link.next);
        (link.previous, link.next) = (index, index);
        self.links[usize::from(previous)].next = next;
        self.links[usize::from(next)].previous = previous;
    }

    /// Moves an entity to the end of the list of the area that holds `bounds`.
    pub fn place(&mut self, entity: u16, role: Role, bounds: Bounds) {
        self.remove(entity);
        let mut area = 0;
        while area < SPLITS {
            area = match self.split(area) {
                (axis, middle) if bounds.min[axis] > middle => 2 * area + 1,
                (axis, middle) if bounds.max[axis] < middle => 2 * area + 2,
                _ => break,
            };
        }
        let (index, head) = (HEADS as u16 + entity, 2 * area + role as usize);
        let previous = core::mem::replace(&mut self.links[head].previous, index);
        self.links[usize::from(previous)].next = index;
        self.links[usize::from(index)] = AreaLink { bounds, previous, next: head as u16 };
    }

    /// Shows `visit` each entity with a role whose box touches `bounds`: those of larger areas
    /// first, and within an area in the order of their placing.
    #[inline]
    pub fn for_each_touching(&self, role: Role, bounds: &Bounds, mut visit: impl FnMut(u16)) {
        let mut pending = [0; DEPTH + 1];
        let mut count = 1;
        while count > 0 {
            count -= 1;
            let area = pending[count];
            let mut index = usize::from(self.links[2 * area + role as usize].next);
            while index >= HEADS {
                let link = &self.links[index];
                if link.bounds.touches(bounds) {
                    visit((index - HEADS) as u16);
                }
                index = link.next.into();
            }
            if area < SPLITS {
                let (axis, middle) = self.split(area);
                let (below, above) = (bounds.min[axis] < middle, bounds.max[axis] > middle);
                for (half, reached) in [(2 * area + 2, below), (2 * area + 1, above)] {
                    pending[count] = half;
                    count += usize::from(reached);
                }
            }
        }
    }
}
