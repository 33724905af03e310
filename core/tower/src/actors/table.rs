//! The table of actors, and the buckets that say who is near where.

use core::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use temblor_base::math;

use super::{Actor, Body};
use crate::place::{Point, SIDE, dot};

pub(crate) const MAX_ACTORS: usize = 4096;
/// The cells along a bucket.
const BUCKET_SIDE: i32 = 8;
const BUCKETS_ACROSS: usize = SIDE as usize / BUCKET_SIDE as usize;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ActorId(u16);

impl ActorId {
    pub(crate) const PLAYER: Self = Self(0);

    #[inline]
    pub(crate) fn nth(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % MAX_ACTORS
    }
}

/// Each has its own buckets, so that a crowd never hides a monster from a capped query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    People,
    Monsters,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Actors {
    /// The slots in use, and where the search for a free one starts.
    used: u16,
    cursor: u16,
    table: [Actor; MAX_ACTORS],
    /// The latest actor to enter each bucket, plus 1.
    buckets: [[u16; BUCKETS_ACROSS * BUCKETS_ACROSS]; 2],
}

impl Index<ActorId> for Actors {
    type Output = Actor;

    #[inline]
    fn index(&self, id: ActorId) -> &Actor {
        &self.table[id.index()]
    }
}

impl IndexMut<ActorId> for Actors {
    #[inline]
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        &mut self.table[id.index()]
    }
}

#[inline]
fn bucket_index(x: i32, y: i32) -> usize {
    y as usize % BUCKETS_ACROSS * BUCKETS_ACROSS + x as usize % BUCKETS_ACROSS
}

#[inline]
fn bucket_of(at: Point) -> usize {
    let [x, y] = at.cell().xy();
    bucket_index(x / BUCKET_SIDE, y / BUCKET_SIDE)
}

impl Actors {
    pub(crate) fn all(&self) -> &[Actor] {
        &self.table
    }

    /// Counts the whole table, so it is not for every tick.
    pub(crate) fn living(&self) -> usize {
        self.table.iter().filter(|actor| actor.is_alive()).count()
    }

    pub(crate) fn is_full(&self) -> bool {
        usize::from(self.used) >= MAX_ACTORS
    }

    /// The first to be added to an empty table is the player.
    pub(crate) fn add(&mut self, actor: Actor) -> Option<ActorId> {
        if self.is_full() {
            return None;
        }
        let mut slots = (0..MAX_ACTORS)
            .map(|step| ActorId::nth((usize::from(self.cursor) + step) % MAX_ACTORS));
        let id = slots.find(|&id| self[id].body() == Body::Free)?;
        (self[id], self.cursor, self.used) = (Actor { blame: id, ..actor }, id.0, self.used + 1);
        self.link(id);
        Some(id)
    }

    pub(crate) fn remove(&mut self, id: ActorId) {
        self.unlink(id);
        (self[id], self.used) = (Actor::zeroed(), self.used.saturating_sub(1));
    }

    #[inline]
    pub(crate) fn put(&mut self, id: ActorId, at: Point) {
        if bucket_of(at) == bucket_of(self[id].at) {
            self[id].at = at;
        } else {
            self.unlink(id);
            self[id].at = at;
            self.link(id);
        }
    }

    fn head(&mut self, id: ActorId) -> &mut u16 {
        let is_monster = self[id].is_or_was_monster();
        &mut self.buckets[usize::from(is_monster)][bucket_of(self.table[id.index()].at)]
    }

    fn link(&mut self, id: ActorId) {
        let next = core::mem::replace(self.head(id), id.0 + 1);
        self[id].links = [0, next];
        if next != 0 {
            self[ActorId(next - 1)].links[0] = id.0 + 1;
        }
    }

    fn unlink(&mut self, id: ActorId) {
        let [previous, next] = self[id].links;
        match previous {
            0 => *self.head(id) = next,
            _ => self[ActorId(previous - 1)].links[1] = next,
        }
        if next != 0 {
            self[ActorId(next - 1)].links[0] = previous;
        }
    }

    /// Shows `visit` those within `radius`, the dead too, with the square of each one's distance. It
    /// looks at no more than `cap`, and at those in the centre's own bucket first.
    #[inline(never)]
    pub(crate) fn near(
        &self,
        layer: Layer,
        (centre, radius): (Point, f32),
        mut cap: usize,
        visit: &mut dyn FnMut(ActorId, &Actor, f32),
    ) {
        let (heads, [x, y], reach) =
            (&self.buckets[layer as usize], centre.cell().xy(), math::round(radius) + 1);
        let mut walk = |mut link: u16| {
            while link != 0 && cap > 0 {
                let (id, actor) = (ActorId(link - 1), &self[ActorId(link - 1)]);
                let offset = centre.to(actor.at);
                if dot(offset, offset) < radius * radius {
                    visit(id, actor, dot(offset, offset));
                }
                (link, cap) = (actor.links[1], cap - 1);
            }
        };
        let own = bucket_of(centre);
        walk(heads[own]);
        let span = |middle: i32| {
            (middle - reach).div_euclid(BUCKET_SIDE)..(middle + reach).div_euclid(BUCKET_SIDE) + 1
        };
        for row in span(y) {
            for bucket in span(x).map(|column| bucket_index(column, row)) {
                if heads[bucket] != 0 && bucket != own {
                    walk(heads[bucket]);
                }
            }
        }
    }

    /// The nearest of those that [`Actors::near`] shows that is wanted.
    #[inline]
    pub(crate) fn nearest(
        &self,
        layer: Layer,
        circle: (Point, f32),
        cap: usize,
        mut is_wanted: impl FnMut(ActorId, &Actor) -> bool,
    ) -> Option<ActorId> {
        let (mut best, mut least) = (None, f32::MAX);
        self.near(layer, circle, cap, &mut |id, actor, squared| {
            if squared < least && is_wanted(id, actor) {
                (best, least) = (Some(id), squared);
            }
        });
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Topic};
    use crate::place::CellAt;

    #[test]
    fn a_query_finds_what_a_scan_does_across_the_wrap_and_stops_at_its_cap() {
        let (mut actors, mut dice) = (bytemuck::zeroed_box::<Actors>(), Dice::new(1, Topic::Turn));
        let spot =
            |dice: &mut Dice| CellAt::new(dice.between(-20, 20), dice.between(-20, 20)).centre();
        for _ in 0..3000 {
            let id = ActorId::nth(dice.below(300) as usize);
            match (actors[id].body(), dice.below(4)) {
                (Body::Free, _) => drop(actors.add(Actor::new(Body::Person, spot(&mut dice)))),
                (_, 0) => actors.remove(id),
                _ => actors.put(id, spot(&mut dice)),
            }
            let (centre, mut found, mut capped) = (spot(&mut dice), 0, 0);
            actors.near(Layer::People, (centre, 6.5), usize::MAX, &mut |_, _, _| found += 1);
            actors.near(Layer::People, (centre, 6.5), 3, &mut |_, _, _| capped += 1);
            let is_near = |actor: &&Actor| actor.is_alive() && actor.at.is_within(6.5, centre);
            assert_eq!(found, actors.table.iter().filter(is_near).count());
            assert!(capped <= 3);
        }
    }
}
