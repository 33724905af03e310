//! Fills the graph, outwards from the starts, the ladders and the teleporters' ends.

use temblor_base::{Bounds, Vec3};
use temblor_formats::bsp::Contents;
use temblor_level::collision;
use temblor_quakec::Entity;

use super::Role;
use super::graph::{CELL, Way, cell_of};
use super::stride::raised;
use crate::error::Outcome;
use crate::game::Game;
use crate::physics::{CROUCHING, LADDER_SKIN, STANDING, STEP_HEIGHT, ladder_normal};

/// The spots that get their links in one step of loading.
const SPOTS_PER_STEP: usize = 512;
/// Where in a cell a spot may go, across the way there: a doorway need not be in the middle of one.
const SIDESTEPS: [f32; 5] = [0.0, 8.0, -8.0, 15.0, -15.0];
/// The game's function that is called once there is a graph.
const WHEN_CHARTED: &[u8] = b"NavReady";

impl Game<'_> {
    /// Puts the first spots down. A level with no starts gets none.
    pub(crate) fn begin_charting(&mut self) {
        for wants_starts in [true, false] {
            let mut entity = Entity::WORLD;
            while let Some(next) = self.next_entity(entity) {
                entity = next;
                let body = &self.vm[entity];
                match self.role_of(entity) {
                    Some(Role::Start) if wants_starts => _ = self.spot_under(body.origin),
                    None if !wants_starts && body.skin == LADDER_SKIN => {
                        self.chart_ladder(body.reach)
                    }
                    _ => {}
                }
            }
            if self.nav.graph.len() == 0 {
                return;
            }
        }
    }

    /// Does a fixed amount of the charting, and says whether any is left.
    pub(crate) fn chart_some(&mut self) -> Outcome<bool> {
        let (charted, cornered) = (*self.nav.charted as usize, *self.nav.cornered as usize);
        if charted < self.nav.graph.len() {
            for spot in charted..charted + SPOTS_PER_STEP {
                if spot < self.nav.graph.len() {
                    self.link_outwards(spot);
                    *self.nav.charted += 1;
                }
            }
            return Ok(true);
        }
        if cornered < charted {
            // Without the room for these, bots only walk less straight.
            let dropped = self.nav.graph.counts.dropped;
            (0..charted).for_each(|spot| self.cut_corners(spot));
            self.nav.graph.counts.dropped = dropped;
            *self.nav.cornered = charted as u32;
            return Ok(true);
        }
        if self.nav.graph.counts.dropped != 0 {
            writeln!(self.console, "The level is too large for bots to know all of it.");
        }
        if let Some(function) = self.vm.function_named(WHEN_CHARTED).filter(|_| charted > 0) {
            self.run_as(Entity::WORLD, function)?;
        }
        Ok(false)
    }

    /// The spot on which a body with this origin would land, whichever game the level was made for.
    fn spot_under(&mut self, origin: Vec3) -> Option<usize> {
        let heights = [-20.0, -35.0, 1.0, STEP_HEIGHT];
        let feet =
            heights.into_iter().find_map(|rise| self.landing(CROUCHING, raised(origin, rise)))?;
        self.nav.graph.add_spot(feet)
    }

    /// Links the floor at a ladder's foot and the one at its head, on whichever side is open.
    fn chart_ladder(&mut self, ladder: Bounds) {
        let (middle, size) = (ladder.centre(), ladder.size());
        for side in [-1.0, 1.0] {
            let normal = ladder_normal(ladder, middle + Vec3::splat(side));
            let out = normal * (normal.dot(size).abs() * 0.5 + STANDING.max.x + 2.0);
            let head = Vec3 { z: ladder.max.z + 2.0, ..middle + out };
            let foot = self.move_feet(CROUCHING, head, Vec3 { z: ladder.min.z - 48.0, ..head });
            if foot.starts_solid || foot.fraction == 1.0 || head.z - foot.end.z < 2.0 * STEP_HEIGHT
            {
                continue;
            }
            // A ladder may stand a long way proud of its landing.
            let landing = (0..(head.z - foot.end.z) as i32 / 32).take(4).find_map(|lower| {
                let from = raised(head, lower as f32 * -32.0);
                let across = self.move_feet(CROUCHING, from, from - out - normal * 28.0);
                self.landing(CROUCHING, across.end)
                    .filter(|feet| across.fraction == 1.0 && feet.z > foot.end.z + 36.0)
            });
            let graph = &mut self.nav.graph;
            if let Some(landing) = landing
                && let Some((low, high)) = graph.add_spot(foot.end).zip(graph.add_spot(landing))
            {
                graph.add_link(low, high, Way::Ladder);
                graph.add_link(high, low, Way::Ladder);
            }
        }
    }

    /// The first trigger with a role that a body would be in.
    fn trigger_at(&self, feet: Vec3, role: Role, margin: f32) -> Option<Entity> {
        let body =
            STANDING.moved(raised(feet, STANDING.max.z)).grown(Vec3::new(margin, margin, 0.0));
        let mut found = None;
        self.area.for_each_touching(&[collision::Role::Trigger], &body, |number| {
            if self.role_of(Entity(number)) == Some(role) {
                found = Some(found.map_or(number, |other: u16| other.min(number)));
            }
        });
        found.map(Entity)
    }

    fn link_outwards(&mut self, spot: usize) {
        let from = self.nav.graph.spots[spot].feet;
        if let Some(portal) = self.trigger_at(from, Role::Portal, 0.0) {
            let end = self.vm[self.vm.resolve(self.vm[portal].goalentity)].origin;
            if let Some(end) = self.spot_under(raised(end, STANDING.max.z)) {
                self.nav.graph.add_link(spot, end, Way::Portal);
            }
            return;
        }
        let [x, y] = cell_of(from).map(|along| along as f32 * CELL);
        for [dx, dy] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            let middle = Vec3::new(x + dx * CELL, y + dy * CELL, from.z);
            if let Some((next, way)) = self.neighbour(spot, middle, Vec3::new(dy, dx, 0.0)) {
                self.nav.graph.add_link(spot, next, way);
            }
        }
    }

    /// The spot that a body gets to in the cell with this middle, which may be a new one.
    fn neighbour(&mut self, spot: usize, middle: Vec3, across: Vec3) -> Option<(usize, Way)> {
        let graph = &self.nav.graph;
        let from = graph.spots[spot].feet;
        // A walk on the level is as good backwards.
        let came_from = graph.links_to(spot).map(|link| &graph.links[link]).find(|link| {
            let other = graph.spots[usize::from(link.from)].feet;
            link.way() == Way::Walk && cell_of(other) == cell_of(middle) && other.z == from.z
        });
        if let Some(link) = came_from {
            return Some((link.from.into(), Way::Walk));
        }
        let mut strides =
            SIDESTEPS.into_iter().filter_map(|by| self.way_between(from, middle + across * by));
        let first = strides.next()?;
        // A plain walk a little to one side beats a jump over the corner of a crate.
        let (way, feet) = match first {
            (Way::Jump | Way::Crouch, _) => {
                strides.find(|&(way, _)| way == Way::Walk).unwrap_or(first)
            }
            _ => first,
        };
        let burns = matches!(self.contents(raised(feet, 4.0)), Contents::LAVA | Contents::SLIME);
        if burns || self.trigger_at(feet, Role::Hazard, 8.0).is_some() {
            return None;
        }
        let next = self.nav.graph.add_spot(feet)?;
        match self.nav.graph.spots[next].feet {
            there if (there - feet).length() < 1.0 => Some((next, way)),
            there => {
                let (way, feet) = self.way_between(from, there)?;
                ((feet.z - there.z).abs() < 1.0).then_some((next, way))
            }
        }
    }

    /// Links a spot with those that two different pairs of walks lead to.
    fn cut_corners(&mut self, spot: usize) {
        let graph = &self.nav.graph;
        let straight_walks = |from: usize| {
            let [x, y] = cell_of(graph.spots[from].feet);
            let walks = graph
                .links_from(from)
                .map(|link| graph.links[link])
                .filter(|link| link.way() == Way::Walk);
            walks.map(|link| usize::from(link.to)).filter(move |&to| {
                let there = cell_of(graph.spots[to].feet);
                there[0] == x || there[1] == y
            })
        };
        let ends: heapless::Vec<usize, 16> = straight_walks(spot)
            .flat_map(straight_walks)
            .filter(|&end| end != spot)
            .take(16)
            .collect();
        for (index, &end) in ends.iter().enumerate() {
            if ends[..index].contains(&end) {
                self.nav.graph.add_link(spot, end, Way::Walk);
            }
        }
    }
}
