//! Nodes, and the links between them.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Vec3, math};

/// The side of the square of floor that a node stands for.
pub(super) const CELL: f32 = 32.0;
/// The most nodes in a level.
pub(super) const MAX_NODES: usize = 12_288;
/// The chains in which nodes are found by their cell. Cells 64 apart share one.
pub(super) const BUCKETS: usize = 64 * 64;
/// Floors that are closer together than this, in one cell, are one node. A crouch is as high.
const STOREY: f32 = 36.0;
/// A link's cost is in these units.
pub(super) const COST_UNIT: f32 = 4.0;
/// What a link's failures add to its cost. After the last, only a bot with no other way tries it.
const SURCHARGES: [u16; 4] = [0, 120, 600, 4000];
/// How far to each side a failure spreads.
const FAILURE_CELLS: i32 = 4;
const FAILURE: u8 = (256 / SURCHARGES.len()) as u8;

/// How a body gets along a link. QuakeC knows these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i8)]
pub(crate) enum Traversal {
    /// The goal cannot be reached from here.
    None = -2,
    /// The search has yet to get here.
    Pending = -1,
    Arrived = 0,
    Walk = 1,
    Crouch = 2,
    /// Up a ledge, with the feet drawn up.
    Jump = 3,
    Drop = 4,
    Ladder = 5,
    /// The node is in a teleporter.
    Portal = 6,
}

impl Traversal {
    const OF_LINKS: [Self; 6] =
        [Self::Walk, Self::Crouch, Self::Jump, Self::Drop, Self::Ladder, Self::Portal];

    /// What it costs besides its length.
    fn penalty(self) -> f32 {
        match self {
            Self::Crouch => 64.0,
            Self::Jump | Self::Drop | Self::Ladder => 128.0,
            _ => 0.0,
        }
    }
}

/// A place to stand. Nodes and links are named by their index, and chained by that plus 1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    pub(super) feet: Vec3,
    next_in_bucket: u16,
    first_out: u16,
    first_in: u16,
    /// How many of its links are plain walks. Routes shun the nodes by walls and ledges.
    pub(super) walks: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Link {
    pub(super) from: u16,
    pub(super) to: u16,
    next_out: u16,
    next_in: u16,
    pub(super) cost: u8,
    /// Its place in [`Traversal::OF_LINKS`], and from [`FAILURE`] up how often it has failed.
    way: u8,
}

impl Link {
    pub(super) fn way(&self) -> Traversal {
        Traversal::OF_LINKS[usize::from(self.way % FAILURE)]
    }

    /// What it costs besides `cost`, for the bots that have not got along it.
    pub(super) fn surcharge(&self) -> u16 {
        SURCHARGES[usize::from(self.way / FAILURE)]
    }

    pub(super) fn note_failure(&mut self) {
        self.way = self.way.checked_add(FAILURE).unwrap_or(self.way);
    }

    pub(super) fn note_success(&mut self) {
        self.way = self.way.checked_sub(FAILURE).unwrap_or(self.way);
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Counts {
    nodes: u16,
    links: u16,
    /// Nonzero once something has not fitted.
    pub(super) dropped: u32,
}

pub(crate) struct Graph<'a> {
    pub(super) counts: &'a mut Counts,
    pub(super) buckets: &'a mut [u16],
    pub(super) nodes: &'a mut [Node],
    pub(super) links: &'a mut [Link],
}

/// The cell that a place is in. Their middles lie on multiples of 32, as those of doorways do.
pub(super) fn cell_of(place: Vec3) -> [i32; 2] {
    [place.x, place.y].map(|along| math::round(math::clamp(along / CELL, -1e6, 1e6)))
}

fn cells_around(place: Vec3, reach: i32) -> impl Iterator<Item = [i32; 2]> {
    let [x, y] = cell_of(place);
    (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| [x + dx, y + dy]))
}

fn bucket_of([x, y]: [i32; 2]) -> usize {
    (x & 63 | (y & 63) << 6) as usize
}

fn chain(first: u16, next: impl Fn(usize) -> u16) -> impl Iterator<Item = usize> {
    let index = |number: u16| usize::from(number).checked_sub(1);
    core::iter::successors(index(first), move |&at| index(next(at)))
}

impl Graph<'_> {
    pub(crate) fn len(&self) -> usize {
        self.counts.nodes.into()
    }

    fn in_cell(&self, cell: [i32; 2]) -> impl Iterator<Item = usize> {
        let first = self.buckets.get(bucket_of(cell)).copied().unwrap_or(0);
        chain(first, |node| self.nodes[node].next_in_bucket)
    }

    /// The node that stands for the floor at a place.
    pub(super) fn node_at(&self, feet: Vec3) -> Option<usize> {
        self.in_cell(cell_of(feet)).find(|&node| {
            let other = self.nodes[node].feet;
            (other.z - feet.z).abs() < STOREY && cell_of(other) == cell_of(feet)
        })
    }

    /// The node that a body is most likely on or over, within `cells` of its own.
    pub(super) fn nearest(&self, feet: Vec3, cells: i32) -> Option<usize> {
        let mut best = (None, 512.0 * 512.0);
        for cell in cells_around(feet, cells) {
            for node in self.in_cell(cell) {
                let way = self.nodes[node].feet - feet;
                let way = Vec3 { z: way.z * if way.z > 20.0 { 6.0 } else { 1.5 }, ..way };
                if way.dot(way) < best.1 {
                    best = (Some(node), way.dot(way));
                }
            }
        }
        best.0
    }

    /// The node at a place, which is new unless there was one.
    pub(super) fn add_node(&mut self, feet: Vec3) -> Option<usize> {
        self.node_at(feet).or_else(|| {
            let Some(node) = self.nodes.get_mut(usize::from(self.counts.nodes)) else {
                self.counts.dropped = 1;
                return None;
            };
            self.counts.nodes += 1;
            let first = &mut self.buckets[bucket_of(cell_of(feet))];
            let next_in_bucket = core::mem::replace(first, self.counts.nodes);
            *node = Node { feet, next_in_bucket, ..Node::zeroed() };
            Some(self.len() - 1)
        })
    }

    pub(super) fn add_link(&mut self, from: usize, to: usize, way: Traversal) {
        let Some(link) = self.links.get_mut(usize::from(self.counts.links)) else {
            self.counts.dropped = 1;
            return;
        };
        self.counts.links += 1;
        let length = match way {
            Traversal::Portal => CELL,
            _ => (self.nodes[to].feet - self.nodes[from].feet).length(),
        };
        *link = Link {
            from: from as u16,
            to: to as u16,
            next_out: core::mem::replace(&mut self.nodes[from].first_out, self.counts.links),
            next_in: core::mem::replace(&mut self.nodes[to].first_in, self.counts.links),
            cost: (((length + way.penalty()) / COST_UNIT) as u8).max(1),
            way: way as u8 - 1,
        };
        self.nodes[from].walks += u16::from(way == Traversal::Walk);
    }

    /// Notes a failure of a link, and of those of its kind that run the same way beside it, as the
    /// ledge or the shut door that stops a body is seldom as narrow as a cell.
    pub(super) fn fail_abreast(&mut self, failed: usize) {
        let feet = |node: u16| self.nodes[usize::from(node)].feet;
        let course_of = |link: &Link| feet(link.to) - feet(link.from);
        let failed = &self.links[failed];
        let (start, course) = (feet(failed.from), course_of(failed));
        let is_abreast = |&node: &usize| {
            let off = self.nodes[node].feet - start;
            off.z.abs() < STOREY && off.dot(course).abs() <= 0.6 * course.dot(course)
        };
        let mut found = heapless::Vec::<usize, 64>::new();
        for cell in cells_around(start, FAILURE_CELLS) {
            for index in self.in_cell(cell).filter(is_abreast).flat_map(|it| self.links_from(it)) {
                let link = &self.links[index];
                let is_alike = link.way() == failed.way() && course_of(link).dot(course) > 0.0;
                if is_alike && cell_of(feet(link.from)) == cell {
                    _ = found.push(index);
                }
            }
        }
        found.into_iter().for_each(|link| self.links[link].note_failure());
    }

    #[inline]
    pub(super) fn links_from(&self, node: usize) -> impl Iterator<Item = usize> {
        chain(self.nodes[node].first_out, |link| self.links[link].next_out)
    }

    #[inline]
    pub(super) fn links_to(&self, node: usize) -> impl Iterator<Item = usize> {
        chain(self.nodes[node].first_in, |link| self.links[link].next_in)
    }
}
