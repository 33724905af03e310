//! Where a body can go, worked out from the level's own hulls, and routes over that for bots.
//!
//! - `graph` holds spots, about one for each 32 units square of floor, and the links between them.
//! - `chart` fills it as the level loads, by walking a box outwards from the places where bodies start.
//! - `stride` tries one such step.
//! - `routes` measures each spot's distance to a goal, a few hundred spots a tick. A bot then only
//!   walks downhill, wherever a fight has pushed it.

mod chart;
mod graph;
mod routes;
mod stride;

use bytemuck::{Pod, Zeroable};
use temblor_base::{OutOfMemory, Region, Span, Vec3};
use temblor_formats::bsp::Bsp;
use temblor_quakec::Entity;
use temblor_resources::Assets;

use crate::extras::Extra;
use crate::game::Game;
use crate::physics::is_floor;
use graph::{BUCKETS, CELL, Counts, Graph, Link, MAX_SPOTS, Spot};
use routes::{MAX_ROUTES, Route, Search};

/// Each spot has eight neighbours, but many lie along walls.
const LINKS_PER_SPOT: usize = 8;

/// A body can stand past the edge of a ledge, and on brushes that are not drawn.
const SPOTS_PER_CELL: f32 = 1.5;

/// The area of the faces that are level enough to stand on.
fn floor_area(level: &Bsp<'_>) -> f32 {
    let floors = level.faces.iter().filter(|face| {
        let normal = level.planes[face.plane as usize].normal;
        is_floor(if face.faces_back() { -normal } else { normal })
    });
    let doubled = floors.map(|face| {
        let last = level.face_vertices(face).last().unwrap_or(Vec3::ZERO);
        let sum = |(sum, from): (f32, Vec3), to: Vec3| (sum + (from - last).cross(to - last).z, to);
        level.face_vertices(face).fold((0.0, last), sum).0.abs()
    });
    doubled.sum::<f32>() * 0.5
}

/// What the game says of an entity, in its `nav_role`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Bodies start here.
    Start,
    /// A brush that opens or breaks for whoever comes to it.
    Opens,
    /// A box to keep out of.
    Hazard,
    /// A box that sends a body to its `goalentity`.
    Portal,
}

/// The small tables.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Ledger {
    counts: Counts,
    routes: [Route; MAX_ROUTES + 1],
    /// The spots before this one have all their links.
    charted: u32,
    /// Whether links across the corners have been added, up to which spot.
    cornered: u32,
}

/// Where the tables are. A game with no bots has none but the ledger.
pub(crate) struct NavTables {
    ledger: Span<Ledger>,
    buckets: Span<u16>,
    spots: Span<Spot>,
    links: Span<Link>,
    distances: Span<u16>,
    search: Search,
}

impl NavTables {
    /// Has room for all of the level's floor if it is to be `walked`, and else for none.
    pub(crate) fn new(assets: &mut Assets<'_>, walked: bool) -> Result<Self, OutOfMemory> {
        const PURPOSE: &str = "the bots' routes";
        let cells = walked.then(|| floor_area(&assets.level(0)) / (CELL * CELL));
        let spots =
            cells.map_or(0, |cells| ((cells * SPOTS_PER_CELL) as usize).clamp(256, MAX_SPOTS));
        Ok(Self {
            ledger: assets.alloc(1, PURPOSE)?,
            buckets: assets.alloc(if spots > 0 { BUCKETS } else { 0 }, PURPOSE)?,
            spots: assets.alloc(spots, PURPOSE)?,
            links: assets.alloc((spots * LINKS_PER_SPOT).min(u16::MAX.into()), PURPOSE)?,
            distances: assets.alloc(spots * (MAX_ROUTES + 1), PURPOSE)?,
            search: Search::new(),
        })
    }

    pub(crate) fn open<'a>(&'a mut self, memory: &mut Region<'a>) -> Nav<'a> {
        let Ledger { counts, routes, charted, cornered } = &mut memory.take(self.ledger)[0];
        let (buckets, spots) = (memory.take(self.buckets), memory.take(self.spots));
        Nav {
            graph: Graph { counts, buckets, spots, links: memory.take(self.links) },
            distances: memory.take(self.distances),
            search: &mut self.search,
            routes,
            charted,
            cornered,
        }
    }
}

/// The tables, during one of the server's calls.
pub(crate) struct Nav<'a> {
    pub(crate) graph: Graph<'a>,
    /// The last is the survey's.
    routes: &'a mut [Route; MAX_ROUTES + 1],
    /// For each route, from each spot to its goal.
    distances: &'a mut [u16],
    search: &'a mut Search,
    charted: &'a mut u32,
    cornered: &'a mut u32,
}

impl Game<'_> {
    pub(crate) fn role_of(&self, entity: Entity) -> Option<Role> {
        let roles = [Role::Start, Role::Opens, Role::Hazard, Role::Portal];
        roles.get((self.extra(entity, Extra::NavRole) as usize).wrapping_sub(1)).copied()
    }

    /// Does a tick's share of the searches that bots have asked for.
    #[inline]
    pub(crate) fn find_routes(&mut self) {
        if self.nav.graph.len() > 0 {
            self.nav.search_some();
        }
    }
}
