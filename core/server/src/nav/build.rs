//! Fills the graph, outwards from the starts, the ladders and the teleporters' ends.

use temblor_base::{Bounds, Vec3};
use temblor_formats::bsp::Contents;
use temblor_level::collision;
use temblor_movement::{CROUCHING, STANDING, STEP_HEIGHT, ladder_normal};
use temblor_quakec::Entity;

use super::graph::{CELL, Traversal, cell_of};
use super::probe::raised;
use super::{Nav, Role};
use crate::entities::Slot;
use crate::space::{LADDER_SKIN, Space};

/// The nodes that get their links in one step of loading.
const NODES_PER_STEP: usize = 512;
/// Where in a cell a node may go, across the way there: a doorway need not be in the middle of one.
const SIDESTEPS: [f32; 5] = [0.0, 8.0, -8.0, 15.0, -15.0];

/// Builds a level's graph.
pub(crate) struct GraphBuilder<'s, 'a> {
    pub(super) space: Space<'s, 'a>,
    pub(super) slots: &'s [Slot],
    pub(super) nav: &'s mut Nav<'a>,
}

impl GraphBuilder<'_, '_> {
    /// Puts the first nodes down. A level with no starts gets none.
    pub(crate) fn begin(&mut self) {
        for wants_starts in [true, false] {
            let entities = (1..self.space.vm.entity_count() as u16).map(Entity);
            for entity in entities.filter(|entity| self.slots[entity.index()].is_in_use()) {
                let body = &self.space.vm[entity];
                match self.space.role_of(entity) {
                    Some(Role::Start) if wants_starts => _ = self.node_under(body.origin),
                    None if !wants_starts && body.skin == LADDER_SKIN => {
                        self.link_ladder(body.reach)
                    }
                    _ => {}
                }
            }
            if self.nav.graph.len() == 0 {
                return;
            }
        }
    }

    /// Does a fixed amount of the building, and says whether any is left.
    pub(crate) fn build_some(&mut self) -> bool {
        let (linked, cornered) = (*self.nav.linked as usize, *self.nav.cornered as usize);
        if linked < self.nav.graph.len() {
            for node in linked..linked + NODES_PER_STEP {
                if node < self.nav.graph.len() {
                    self.link_outwards(node);
                    *self.nav.linked += 1;
                }
            }
            return true;
        }
        if cornered < linked {
            // Without the room for these, bots only walk less straight.
            let dropped = self.nav.graph.counts.dropped;
            (0..linked).for_each(|node| self.cut_corners(node));
            self.nav.graph.counts.dropped = dropped;
            *self.nav.cornered = linked as u32;
            return true;
        }
        false
    }

    /// The node on which a body with this origin would land, whichever game the level was made for.
    fn node_under(&mut self, origin: Vec3) -> Option<usize> {
        let heights = [-20.0, -35.0, 1.0, STEP_HEIGHT];
        let feet = heights
            .into_iter()
            .find_map(|rise| self.space.landing(CROUCHING, raised(origin, rise)))?;
        self.nav.graph.add_node(feet)
    }

    /// Links the floor at a ladder's foot and the one at its head, on whichever side is open.
    fn link_ladder(&mut self, ladder: Bounds) {
        let (middle, size) = (ladder.centre(), ladder.size());
        for side in [-1.0, 1.0] {
            let normal = ladder_normal(ladder, middle + Vec3::splat(side));
            let out = normal * (normal.dot(size).abs() * 0.5 + STANDING.max.x + 2.0);
            let head = Vec3 { z: ladder.max.z + 2.0, ..middle + out };
            let foot =
                self.space.move_feet(CROUCHING, head, Vec3 { z: ladder.min.z - 48.0, ..head });
            if foot.starts_solid || foot.fraction == 1.0 || head.z - foot.end.z < 2.0 * STEP_HEIGHT
            {
                continue;
            }
            // A ladder may stand a long way proud of its landing.
            let landing = (0..(head.z - foot.end.z) as i32 / 32).take(4).find_map(|lower| {
                let from = raised(head, lower as f32 * -32.0);
                let across = self.space.move_feet(CROUCHING, from, from - out - normal * 28.0);
                self.space
                    .landing(CROUCHING, across.end)
                    .filter(|feet| across.fraction == 1.0 && feet.z > foot.end.z + 36.0)
            });
            let graph = &mut self.nav.graph;
            if let Some(landing) = landing
                && let Some((low, high)) = graph.add_node(foot.end).zip(graph.add_node(landing))
            {
                graph.add_link(low, high, Traversal::Ladder);
                graph.add_link(high, low, Traversal::Ladder);
            }
        }
    }

    /// The first trigger with a role that a body would be in.
    fn trigger_at(&self, feet: Vec3, role: Role, margin: f32) -> Option<Entity> {
        let body =
            STANDING.moved(raised(feet, STANDING.max.z)).grown(Vec3::new(margin, margin, 0.0));
        let mut found = None;
        self.space.area.for_each_touching(&[collision::Role::Trigger], &body, |number| {
            if self.space.role_of(Entity(number)) == Some(role) {
                found = Some(found.map_or(number, |other: u16| other.min(number)));
            }
        });
        found.map(Entity)
    }

    fn link_outwards(&mut self, node: usize) {
        let from = self.nav.graph.nodes[node].feet;
        if let Some(portal) = self.trigger_at(from, Role::Portal, 0.0) {
            let end = self.space.vm[self.space.vm.resolve(self.space.vm[portal].goalentity)].origin;
            if let Some(end) = self.node_under(raised(end, STANDING.max.z)) {
                self.nav.graph.add_link(node, end, Traversal::Portal);
            }
            return;
        }
        let [x, y] = cell_of(from).map(|along| along as f32 * CELL);
        for [dx, dy] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            let middle = Vec3::new(x + dx * CELL, y + dy * CELL, from.z);
            if let Some((next, way)) = self.neighbour(node, middle, Vec3::new(dy, dx, 0.0)) {
                self.nav.graph.add_link(node, next, way);
            }
        }
    }

    /// The node that a body gets to in the cell with this middle, which may be a new one.
    fn neighbour(&mut self, node: usize, middle: Vec3, across: Vec3) -> Option<(usize, Traversal)> {
        let graph = &self.nav.graph;
        let from = graph.nodes[node].feet;
        // A walk on the level is as good backwards.
        let came_from = graph.links_to(node).map(|link| &graph.links[link]).find(|link| {
            let other = graph.nodes[usize::from(link.from)].feet;
            link.way() == Traversal::Walk && cell_of(other) == cell_of(middle) && other.z == from.z
        });
        if let Some(link) = came_from {
            return Some((link.from.into(), Traversal::Walk));
        }
        let mut strides = SIDESTEPS
            .into_iter()
            .filter_map(|by| self.space.way_between(from, middle + across * by));
        let first = strides.next()?;
        // A plain walk a little to one side beats a jump over the corner of a crate.
        let (way, feet) = match first {
            (Traversal::Jump | Traversal::Crouch, _) => {
                strides.find(|&(way, _)| way == Traversal::Walk).unwrap_or(first)
            }
            _ => first,
        };
        let burns =
            matches!(self.space.contents(raised(feet, 4.0)), Contents::LAVA | Contents::SLIME);
        if burns || self.trigger_at(feet, Role::Hazard, 8.0).is_some() {
            return None;
        }
        let next = self.nav.graph.add_node(feet)?;
        match self.nav.graph.nodes[next].feet {
            there if (there - feet).length() < 1.0 => Some((next, way)),
            there => {
                let (way, feet) = self.space.way_between(from, there)?;
                // At a stair's very edge, a body rests on one tread or the next by the way it came.
                ((feet.z - there.z).abs() <= STEP_HEIGHT).then_some((next, way))
            }
        }
    }

    /// Links a node with those that two different pairs of walks lead to.
    fn cut_corners(&mut self, node: usize) {
        let graph = &self.nav.graph;
        let straight_walks = |from: usize| {
            let [x, y] = cell_of(graph.nodes[from].feet);
            let walks = graph
                .links_from(from)
                .map(|link| graph.links[link])
                .filter(|link| link.way() == Traversal::Walk);
            walks.map(|link| usize::from(link.to)).filter(move |&to| {
                let there = cell_of(graph.nodes[to].feet);
                there[0] == x || there[1] == y
            })
        };
        let ends: heapless::Vec<usize, 16> = straight_walks(node)
            .flat_map(straight_walks)
            .filter(|&end| end != node)
            .take(16)
            .collect();
        for (index, &end) in ends.iter().enumerate() {
            if ends[..index].contains(&end) {
                self.nav.graph.add_link(node, end, Traversal::Walk);
            }
        }
    }
}
