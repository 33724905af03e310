//! Where a body can go, worked out from the level's own hulls, and routes over that for bots.
//!
//! - `graph` holds nodes, about one for each 32 units square of floor, and the links between them.
//!   QuakeC calls a node a spot.
//! - `build` fills it as the level loads, by walking a box outwards from the places where bodies start.
//! - `probe` tries one such step.
//! - `routes` measures each node's distance to a goal, a few hundred nodes a tick. A bot then only
//!   walks downhill, wherever a fight has pushed it.

mod build;
mod graph;
mod heap;
mod probe;
mod routes;

use bytemuck::{Pod, Zeroable};
use temblor_base::{OutOfMemory, Region, Span, Vec3};
use temblor_formats::bsp::Bsp;
use temblor_movement::is_floor;
use temblor_quakec::Entity;
use temblor_resources::Assets;

use crate::error::Outcome;
use crate::game::Game;
use crate::space::Space;
use build::GraphBuilder;
use graph::{BUCKETS, CELL, Counts, Graph, Link, MAX_NODES, Node};
use heap::MinHeap;
use routes::{MAX_FRONTIER, MAX_ROUTES, Route, Search};

/// Each node has eight neighbours, but many lie along walls.
const LINKS_PER_NODE: usize = 8;

/// The game's function that is called once there is a graph.
const WHEN_BUILT: &[u8] = b"NavReady";

/// A body can stand past the edge of a ledge, and on brushes that are not drawn.
const NODES_PER_CELL: f32 = 1.5;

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
struct Header {
    counts: Counts,
    routes: [Route; MAX_ROUTES + 1],
    /// The nodes before this one have all their links.
    linked: u32,
    /// Whether links across the corners have been added, up to which node.
    cornered: u32,
    frontier_len: u32,
}

/// Where the tables are. A game with no bots has none but the header.
pub(crate) struct NavTables {
    header: Span<Header>,
    buckets: Span<u16>,
    nodes: Span<Node>,
    links: Span<Link>,
    distances: Span<u16>,
    frontier: Span<u32>,
    search: Search,
}

impl NavTables {
    /// Has room for all of the level's floor if it is to be `walked`, and else for none.
    pub(crate) fn new(assets: &mut Assets<'_>, walked: bool) -> Result<Self, OutOfMemory> {
        const PURPOSE: &str = "the bots' routes";
        let cells = walked.then(|| floor_area(&assets.level(0)) / (CELL * CELL));
        let nodes =
            cells.map_or(0, |cells| ((cells * NODES_PER_CELL) as usize).clamp(256, MAX_NODES));
        Ok(Self {
            header: assets.alloc(1, PURPOSE)?,
            buckets: assets.alloc(if nodes > 0 { BUCKETS } else { 0 }, PURPOSE)?,
            nodes: assets.alloc(nodes, PURPOSE)?,
            links: assets.alloc((nodes * LINKS_PER_NODE).min(u16::MAX.into()), PURPOSE)?,
            distances: assets.alloc(nodes * (MAX_ROUTES + 1), PURPOSE)?,
            frontier: assets.alloc(if nodes > 0 { MAX_FRONTIER } else { 0 }, PURPOSE)?,
            search: Search::new(),
        })
    }

    pub(crate) fn open<'a>(&'a mut self, memory: &mut Region<'a>) -> Nav<'a> {
        let Header { counts, routes, linked, cornered, frontier_len } =
            &mut memory.take(self.header)[0];
        let (buckets, nodes) = (memory.take(self.buckets), memory.take(self.nodes));
        Nav {
            graph: Graph { counts, buckets, nodes, links: memory.take(self.links) },
            distances: memory.take(self.distances),
            frontier: MinHeap::new(memory.take(self.frontier), frontier_len),
            search: &mut self.search,
            routes,
            linked,
            cornered,
        }
    }
}

/// The tables, during one of the server's calls.
pub(crate) struct Nav<'a> {
    pub(crate) graph: Graph<'a>,
    /// The last is the survey's.
    routes: &'a mut [Route; MAX_ROUTES + 1],
    /// For each route, from each node to its goal.
    distances: &'a mut [u16],
    /// The nodes that the search has reached but not settled: distances, with the node in the low half.
    frontier: MinHeap<'a>,
    search: &'a mut Search,
    linked: &'a mut u32,
    cornered: &'a mut u32,
}

pub(crate) fn graph_builder<'s, 'a>(game: &'s mut Game<'a>) -> GraphBuilder<'s, 'a> {
    let Game { vm, world, area, extras, state, assets, passed, slots, nav, .. } = game;
    let (precache, has_volumes) = (&state.precache, state.has_volumes);
    GraphBuilder {
        space: Space { vm, world, area, extras, precache, assets, passed, has_volumes },
        slots,
        nav,
    }
}

/// Tells the game that its graph is complete, if it has one.
pub(crate) fn announce_graph(game: &mut Game<'_>) -> Outcome {
    if game.nav.graph.counts.dropped != 0 {
        writeln!(game.console, "The level is too large for bots to know all of it.");
    }
    let function = game.vm.function_named(WHEN_BUILT).filter(|_| game.nav.graph.len() > 0);
    function.map_or(Ok(()), |function| game.run_as(Entity::WORLD, function))
}
