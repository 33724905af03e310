//! Moving a point through a tree of planes.

use temblor_base::{Vec3, math};
use temblor_formats::bsp::{ClipNode, Contents, MAX_TREE_DEPTH, Plane};

/// Traces stop this far short of a plane, so that rounding never leaves their end inside a wall.
const SURFACE_GAP: f32 = 1.0 / 32.0;
/// The part of its last stretch by which an end that is in a wall even so is taken back.
const RETREAT: f32 = 0.1;

/// Within this of a sloping plane, `f32` may put a point on the wrong side.
const DOUBT: f32 = 1.0 / 256.0;

/// How far in front of a plane points are. Mappers set things exactly on slopes, and whether those
/// start inside the floor hangs on the last bits, so the rare close call is made in `f64`.
#[inline(always)]
fn distances<const N: usize>(plane: &Plane, points: &[[f32; 3]; N]) -> [f32; N] {
    if let axis @ 0..3 = plane.axis as usize {
        return core::array::from_fn(|index| points[index][axis] - plane.offset);
    }
    core::array::from_fn(|index| {
        let roughly = plane.distance(points[index].into());
        if roughly.abs() < DOUBT { exactly(plane, points[index].into()) } else { roughly }
    })
}

#[cold]
fn exactly(plane: &Plane, point: Vec3) -> f32 {
    let term = |axis: usize| f64::from(plane.normal[axis]) * f64::from(point[axis]);
    (term(0) + term(1) + term(2) - f64::from(plane.offset)) as f32
}

/// A tree whose leaves say what fills space.
#[derive(Clone, Copy)]
pub(super) struct Hull<'a> {
    pub(super) planes: &'a [Plane],
    pub(super) nodes: &'a [ClipNode],
    /// As in [`ClipNode::children`].
    pub(super) root: i32,
    /// Whether moves end on slopes to the last bit as in QuakeSpasm, on which a slide along them
    /// hangs. Lines cross too many planes to afford that.
    pub(super) is_exact: bool,
}

/// How far a move got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    /// The part of the move that was made; 1 if nothing stopped it.
    pub fraction: f32,
    /// Where it ended.
    pub end: Vec3,
    /// Points out of the surface that stopped it, or is zero.
    pub normal: Vec3,
    /// That surface's distance from its model's origin, along the normal.
    pub plane_offset: f32,
    /// It began in a wall. Such a move is free to leave the wall.
    pub starts_solid: bool,
    /// It began in a wall and found no way out. Its `fraction` is 1 all the same.
    pub all_solid: bool,
    /// It passed through air.
    pub in_open: bool,
    /// It passed through something that is neither air nor wall.
    pub in_water: bool,
}

/// Part of a move.
#[derive(Clone, Copy)]
struct Stretch {
    ends: [Vec3; 2],
    /// How far through the whole move those two points are.
    fractions: [f32; 2],
}

impl Stretch {
    /// The point `part` of the way along, and how far through the whole move it is.
    #[inline]
    fn at(&self, part: f32) -> (Vec3, f32) {
        let [first, last] = self.fractions;
        (self.ends[0].lerp(self.ends[1], part), first + (last - first) * part)
    }
}

/// Where a stretch goes through a node's plane.
#[derive(Clone, Copy)]
struct Crossing<'a> {
    node: &'a ClipNode,
    from_behind: bool,
    stretch: Stretch,
    /// The part of the stretch that stays clear of the plane.
    part: f32,
}

impl Hull<'_> {
    /// What fills the space at a point (`SV_HullPointContents`).
    pub(super) fn contents(&self, point: Vec3) -> Contents {
        let (mut child, point) = (self.root, [point.to_array()]);
        // Contents are negative, and so beyond the end of any table.
        while let Some(node) = self.nodes.get(child as usize) {
            let behind = distances(&self.planes[node.plane as usize], &point)[0] < 0.0;
            child = node.children[usize::from(behind)];
        }
        Contents(child)
    }

    /// Moves a point from `start` towards `end` until it meets solid (`SV_RecursiveHullCheck`).
    ///
    /// The move visits its leaves in order. On the way down to one, each plane that it crosses cuts
    /// it short and is noted; the last one noted is then the way into the next leaf.
    #[inline(never)] // Keeps the notes off the stack of callers that nest.
    pub(super) fn trace(&self, start: Vec3, end: Vec3) -> Trace {
        let mut trace = Trace {
            fraction: 1.0,
            end,
            normal: Vec3::ZERO,
            plane_offset: 0.0,
            starts_solid: false,
            all_solid: true,
            in_open: false,
            in_water: false,
        };
        let mut ahead = heapless::Vec::<Crossing<'_>, MAX_TREE_DEPTH>::new();
        let mut entrance = None;
        let mut stretch = Stretch { ends: [start, end], fractions: [0.0, 1.0] };
        let mut child = self.root;
        // No move visits more leaves than a tree has, but branches that are shared could have it do so.
        for _ in 0..self.nodes.len() + MAX_TREE_DEPTH {
            while let Some(node) = self.nodes.get(child as usize) {
                let plane = &self.planes[node.plane as usize];
                let [near, far] = distances(plane, bytemuck::cast_ref(&stretch.ends));
                let from_behind = near < 0.0;
                if from_behind != (far < 0.0) {
                    let (near, far) = match self.is_exact && plane.axis > 2 {
                        true => (exactly(plane, stretch.ends[0]), exactly(plane, stretch.ends[1])),
                        false => (near, far),
                    };
                    let clear = if from_behind { near + SURFACE_GAP } else { near - SURFACE_GAP };
                    let part = math::clamp(clear / (near - far), 0.0, 1.0);
                    // One entry a level, and the tree's depth has been checked.
                    let _ = ahead.push(Crossing { node, from_behind, stretch, part });
                    (stretch.ends[1], stretch.fractions[1]) = stretch.at(part);
                }
                child = node.children[usize::from(from_behind)];
            }
            match (Contents(child), &entrance) {
                (Contents::SOLID, None) => trace.starts_solid = true,
                (Contents::SOLID, Some(_)) if trace.all_solid => return trace,
                (Contents::SOLID, Some(crossing)) => return self.stop_at(crossing, trace),
                (Contents::EMPTY, _) => (trace.all_solid, trace.in_open) = (false, true),
                _ => (trace.all_solid, trace.in_water) = (false, true),
            }
            entrance = ahead.pop();
            let Some(crossing) = &entrance else { return trace };
            stretch = crossing.stretch;
            (stretch.ends[0], stretch.fractions[0]) = stretch.at(crossing.part);
            child = crossing.node.children[usize::from(!crossing.from_behind)];
        }
        Trace { starts_solid: true, all_solid: true, ..trace }
    }

    fn stop_at(&self, crossing: &Crossing<'_>, mut trace: Trace) -> Trace {
        let Plane { normal, offset, .. } = self.planes[crossing.node.plane as usize];
        // Subtracting from zero makes no −0, which QuakeC would take for true.
        (trace.normal, trace.plane_offset) =
            if crossing.from_behind { (Vec3::ZERO - normal, -offset) } else { (normal, offset) };
        let mut part = crossing.part;
        loop {
            (trace.end, trace.fraction) = crossing.stretch.at(part);
            part -= RETREAT;
            if part < 0.0 || self.contents(trace.end) != Contents::SOLID {
                return trace;
            }
        }
    }
}
