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
use temblor_base::{Bounds, OutOfMemory, Region, Span};
use temblor_quakec::Entity;
use temblor_world::Assets;

use crate::extras::Extra;
use crate::game::Game;
use graph::{BUCKETS, CELL, Counts, Graph, Link, MAX_SPOTS, Spot};
use routes::{MAX_ROUTES, Route, Search};

/// Each spot has eight neighbours, but many lie along walls.
const LINKS_PER_SPOT: usize = 8;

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
    /// Has room for two floors all over the level's box, if there is one to be `walked`.
    pub(crate) fn new(
        assets: &mut Assets<'_>,
        walked: Option<Bounds>,
    ) -> Result<Self, OutOfMemory> {
        const PURPOSE: &str = "the bots' routes";
        let cells = |size: temblor_base::Vec3| (size.x / CELL + 1.0) * (size.y / CELL + 1.0);
        let spots = walked.map_or(0, |level| ((2.0 * cells(level.size())) as usize).min(MAX_SPOTS));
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
