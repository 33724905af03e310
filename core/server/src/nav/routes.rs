//! Each node's distance to a goal (Dijkstra's search, from the goal backwards), and the way down.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Random, Vec3};
use temblor_movement::STANDING;

use super::Nav;
use super::graph::{COST_UNIT, Link, Traversal, cell_of};
use super::probe::raised;

/// The most bots that can be on their way at once.
pub(super) const MAX_ROUTES: usize = 10;
const SURVEY: usize = MAX_ROUTES;
/// The nodes that searches settle in a tick.
const NODES_PER_TICK: usize = 200;
/// The most nodes on the frontier of a search. Any more keep the distance that they have.
pub(super) const MAX_FRONTIER: usize = 1024;
/// How much further than its bot a search goes, so that the bot may stray.
const MARGIN: u16 = 160;
/// How many plain walks a bot looks along.
const LOOK_AHEAD: usize = 3;
const UNREACHED: u16 = u16::MAX;

const IDLE: u16 = 0;
const WANTED: u16 = 1;
/// The search stopped a little beyond the bot.
const PARTIAL: u16 = 2;
const COMPLETE: u16 = 3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Route {
    /// Picks which parts of the level seem longer than they are, or 0 for none.
    seed: u32,
    goal: u16,
    /// Where the bot was when it last asked.
    bot_node: u16,
    /// The link that it was last sent along.
    link: u16,
    phase: u16,
}

/// The one search that is under way.
pub(super) struct Search {
    route: Option<usize>,
    /// What each district's links are multiplied by, in quarters.
    biases: [u8; 64],
    /// The route that had the last turn.
    last: usize,
}

impl Search {
    pub(super) const fn new() -> Self {
        Self { route: None, biases: [4; 64], last: 0 }
    }
}

impl Nav<'_> {
    fn distances(&self, route: usize) -> &[u16] {
        &self.distances[route * self.graph.nodes.len()..][..self.graph.len()]
    }

    /// The origin of a body that stands on a node.
    pub(crate) fn node(&self, node: usize) -> Vec3 {
        let node = self.graph.nodes[..self.graph.len()].get(node);
        node.map_or(Vec3::ZERO, |node| raised(node.feet, STANDING.max.z))
    }

    /// The node nearest to a place, which may be an origin or a point on the floor.
    pub(crate) fn node_near(&self, place: Vec3) -> Option<usize> {
        self.node_under(raised(place, -16.0))
    }

    fn node_under(&self, feet: Vec3) -> Option<usize> {
        self.graph.nearest(feet, 1).or_else(|| self.graph.nearest(feet, 4))
    }

    /// Measures, at once, how far each node is from a place.
    pub(crate) fn survey(&mut self, place: Vec3) {
        let Some(goal) = self.node_near(place) else {
            self.routes[SURVEY].phase = IDLE;
            return;
        };
        self.routes[SURVEY] = Route { goal: goal as u16, phase: WANTED, ..Route::zeroed() };
        self.begin_search(SURVEY);
        self.settle(SURVEY, usize::MAX);
    }

    /// What [`Nav::survey`] found, or −1 for a node from which there is no way.
    pub(crate) fn surveyed_distance(&self, node: usize) -> f32 {
        match self.distances(SURVEY).get(node) {
            Some(&distance) if distance != UNREACHED && self.routes[SURVEY].phase == COMPLETE => {
                f32::from(distance) * COST_UNIT
            }
            _ => -1.0,
        }
    }

    /// The next node on the way from one to the place that was surveyed, or −1 if there is none.
    pub(crate) fn surveyed_step(&self, node: usize) -> f32 {
        let link = (self.surveyed_distance(node) > 0.0).then(|| self.downhill(SURVEY, node));
        link.flatten().map_or(-1.0, |link| self.graph.links[link].to.into())
    }

    /// How a body at `origin` goes on towards `goal`, and the origin that it should head for.
    pub(crate) fn next(
        &mut self,
        route: usize,
        origin: Vec3,
        shape: Bounds,
        goal: Vec3,
        seed: u32,
    ) -> (Traversal, Vec3) {
        let here = self.node_under(raised(origin, shape.min.z));
        let (Some(here), Some(end), ..MAX_ROUTES) = (here, self.node_near(goal), route) else {
            return (Traversal::None, goal);
        };
        let is_reached = self.distances(route)[here] != UNREACHED;
        let it = &mut self.routes[route];
        let is_new = it.phase == IDLE || (usize::from(it.goal), it.seed) != (end, seed);
        if is_new || (it.phase == PARTIAL && !is_reached) {
            *it = Route { seed, goal: end as u16, phase: WANTED, ..*it };
            self.search.route.take_if(|searched| *searched == route);
        }
        let step = (it.bot_node, here as u16);
        let taken = self.graph.links.get_mut(usize::from(it.link));
        if let Some(link) = taken.filter(|link| (link.from, link.to) == step) {
            link.note_success();
        }
        it.bot_node = here as u16;
        match it.phase {
            _ if here == end => (Traversal::Arrived, self.node(end)),
            WANTED => (Traversal::Pending, origin),
            _ if !is_reached => (Traversal::None, goal),
            _ => self.head_downhill(route, here),
        }
    }

    fn head_downhill(&mut self, route: usize, here: usize) -> (Traversal, Vec3) {
        let Some(first) = self.downhill(route, here) else {
            return (Traversal::None, self.node(here));
        };
        self.routes[route].link = first as u16;
        let mut link = self.graph.links[first];
        if link.way() == Traversal::Portal {
            return (Traversal::Portal, self.node(here));
        }
        for _ in 1..LOOK_AHEAD {
            // Only where there is floor all round can a corner be cut.
            let is_open =
                link.way() == Traversal::Walk && self.graph.nodes[usize::from(link.to)].walks >= 8;
            match self.downhill(route, link.to.into()).map(|next| self.graph.links[next]) {
                Some(next) if is_open && next.way() == Traversal::Walk => link = next,
                _ => break,
            }
        }
        (link.way(), self.node(link.to.into()))
    }

    /// The link from a node that leads to the goal soonest.
    fn downhill(&self, route: usize, node: usize) -> Option<usize> {
        let distances = self.distances(route);
        let left = |link: usize| distances[usize::from(self.graph.links[link].to)];
        let lower = self.graph.links_from(node).filter(|&link| left(link) < distances[node]);
        lower.min_by_key(|&index| {
            let link = &self.graph.links[index];
            u32::from(left(index)) + u32::from(link.cost) + u32::from(link.surcharge())
        })
    }

    fn is_found(&self, route: usize) -> bool {
        self.routes[..MAX_ROUTES].get(route).is_some_and(|it| it.phase > WANTED)
    }

    /// What was left of a route, by its costs, when its bot last asked, or −1 if there was no way.
    pub(crate) fn left(&self, route: usize) -> f32 {
        let distance = |route| self.distances(route)[usize::from(self.routes[route].bot_node)];
        let left = self.is_found(route).then(|| distance(route)).filter(|&it| it != UNREACHED);
        left.map_or(-1.0, |left| f32::from(left) * COST_UNIT)
    }

    /// Makes a link and those beside it cost more for all, as a route's bot cannot get along it, and has that route
    /// found again. It is the link that leads on from some feet, or else the one that was last given.
    pub(crate) fn avoid(&mut self, route: usize, feet: Option<Vec3>) {
        if !self.is_found(route) {
            return;
        }
        let link = match feet {
            Some(feet) => self.node_under(feet).and_then(|node| self.downhill(route, node)),
            None => Some(self.routes[route].link.into()),
        };
        if let Some(link) = link.filter(|&link| link < self.graph.links.len()) {
            self.graph.fail_abreast(link);
        }
        self.routes[route].phase = IDLE;
    }

    /// Does a tick's share of the searches that bots have asked for.
    pub(crate) fn search_some(&mut self) {
        if self.search.route.is_none() {
            let mut in_turn = (1..=MAX_ROUTES).map(|step| (self.search.last + step) % MAX_ROUTES);
            let Some(route) = in_turn.find(|&route| self.routes[route].phase == WANTED) else {
                return;
            };
            self.begin_search(route);
        }
        if let Some(route) = self.search.route {
            self.settle(route, NODES_PER_TICK);
        }
    }

    fn begin_search(&mut self, route: usize) {
        let Route { goal, seed, .. } = self.routes[route];
        let distances = &mut self.distances[route * self.graph.nodes.len()..][..self.graph.len()];
        distances.fill(UNREACHED);
        distances[usize::from(goal)] = 0;
        let (search, mut random) = (&mut *self.search, Random::new(seed));
        self.frontier.clear();
        self.frontier.push(goal.into());
        search
            .biases
            .fill_with(|| if seed == 0 { 4 } else { [4, 4, 7, 16][random.below(4) as usize] });
        (search.route, search.last) = (Some(route), route);
    }

    fn settle(&mut self, route: usize, nodes: usize) {
        let (graph, search, it) = (&self.graph, &mut *self.search, &mut self.routes[route]);
        let distances = &mut self.distances[route * graph.nodes.len()..][..graph.len()];
        for _ in 0..nodes {
            let Some(nearest) = self.frontier.pop() else {
                (it.phase, search.route) = (COMPLETE, None);
                return;
            };
            let (distance, node) = ((nearest >> 16) as u16, nearest as u16 as usize);
            if route != SURVEY
                && distance > distances[usize::from(it.bot_node)].saturating_add(MARGIN)
            {
                (it.phase, search.route) = (PARTIAL, None);
                return;
            }
            if distance > distances[node] {
                continue;
            }
            let [x, y] = cell_of(graph.nodes[node].feet);
            let bias = u16::from(search.biases[(x >> 4 & 7 | (y >> 4 & 7) << 3) as usize]);
            let penalty = if graph.nodes[node].walks < 8 { 6 } else { 0 };
            for link in graph.links_to(node) {
                let link @ Link { from, cost, .. } = graph.links[link];
                let cost = u16::from(cost) * bias / 4 + penalty + link.surcharge();
                let further = distance.saturating_add(cost);
                if further < distances[usize::from(from)] {
                    distances[usize::from(from)] = further;
                    self.frontier.push(u32::from(further) << 16 | u32::from(from));
                }
            }
        }
    }
}
