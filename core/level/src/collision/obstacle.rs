//! Moving a box against one thing.

use temblor_base::{Angles, Bounds, Vec3};
use temblor_formats::bsp::{ClipNode, Contents, Plane};

use super::{Hull, Trace};
use crate::Level;

/// Boxes narrower than this move as points.
const POINT_WIDTH: f32 = 3.0;
/// Boxes no wider than this move as players do, and the rest as big monsters do.
const PLAYER_WIDTH: f32 = 32.0;
/// In a GoldSrc level, whose boxes are centred, those no higher than this move as crouching players do.
const CROUCH_HEIGHT: f32 = 36.0;
/// The lowest corners of the boxes for which a Quake level has hulls, other than the point.
const HULL_CORNERS: [Vec3; 2] = [Vec3::new(-16.0, -16.0, -24.0), Vec3::new(-32.0, -32.0, -24.0)];

/// The tree of any box: the high and then the low side on each axis, with solid inside all six.
const BOX_NODES: [ClipNode; 6] = {
    const OUT: i32 = Contents::EMPTY.0;
    [
        ClipNode { plane: 0, children: [OUT, 1] },
        ClipNode { plane: 1, children: [2, OUT] },
        ClipNode { plane: 2, children: [OUT, 3] },
        ClipNode { plane: 3, children: [4, OUT] },
        ClipNode { plane: 4, children: [OUT, 5] },
        ClipNode { plane: 5, children: [Contents::SOLID.0, OUT] },
    ]
};

/// A box's move in a straight line.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// The box, about its origin.
    pub bounds: Bounds,
    /// Where the origin starts.
    pub start: Vec3,
    /// Where it would end.
    pub end: Vec3,
}

impl Sweep {
    /// The move of a point.
    #[inline]
    pub const fn line(start: Vec3, end: Vec3) -> Self {
        Self { bounds: Bounds::POINT, start, end }
    }

    /// Around all that the box passes through, with a unit to spare.
    #[inline]
    pub fn reach(&self) -> Bounds {
        let path = Bounds::new(self.start, self.start).including(self.end);
        Bounds::new(path.min + self.bounds.min, path.max + self.bounds.max).grown(Vec3::splat(1.0))
    }

    /// Whether, seen from above, the box's line passes a box by more than a unit to one side.
    #[inline]
    pub fn passes_by(&self, other: Bounds) -> bool {
        let grown = Bounds::new(other.min - self.bounds.max, other.max - self.bounds.min);
        let (way, to_middle) = (self.end - self.start, grown.centre() - self.start);
        let half = grown.size().map(|side| side.abs() * 0.5 + 1.0);
        (way.x * to_middle.y - way.y * to_middle.x).abs()
            > half.x * way.y.abs() + half.y * way.x.abs()
    }
}

/// The shape of something solid.
#[derive(Clone, Copy)]
pub enum Obstacle<'a> {
    /// A level's submodel. Number 0 is the world.
    Brush(&'a Level<'a>, u16),
    /// A box about its origin.
    Box(Bounds),
}

impl Obstacle<'_> {
    /// How far a move gets when this stands at `origin` (`SV_ClipMoveToEntity`).
    pub fn trace(&self, origin: Vec3, sweep: &Sweep) -> Trace {
        let sides: [Plane; 6];
        let (hull, shift) = match *self {
            Self::Brush(level, submodel) => {
                let (hull, corner) = level.hull_for(submodel, sweep.bounds.size());
                (hull, corner - sweep.bounds.min + origin)
            }
            Self::Box(own) => {
                let (high, low) = (own.max - sweep.bounds.min, own.min - sweep.bounds.max);
                let side = |axis: usize, corner: Vec3| {
                    let mut normal = Vec3::ZERO;
                    normal[axis] = 1.0;
                    Plane { normal, offset: corner[axis], axis: axis as u32 }
                };
                sides = core::array::from_fn(|index| side(index / 2, [high, low][index % 2]));
                (Hull { planes: &sides, nodes: &BOX_NODES, root: 0, is_exact: false }, origin)
            }
        };
        let mut trace = hull.trace(sweep.start - shift, sweep.end - shift);
        trace.end = if trace.fraction == 1.0 { sweep.end } else { trace.end + shift };
        trace
    }

    /// The same when this is turned about its origin. The box turns with it, as a hull cannot.
    pub fn trace_turned(&self, origin: Vec3, angles: Angles, sweep: &Sweep) -> Trace {
        let axes = angles.axes();
        let [start, end] = [sweep.start, sweep.end].map(|point| axes.to_own(point - origin));
        let trace = self.trace(Vec3::ZERO, &Sweep { start, end, ..*sweep });
        let end = if trace.fraction == 1.0 { sweep.end } else { axes.to_world(trace.end) + origin };
        Trace { end, normal: axes.to_world(trace.normal), ..trace }
    }
}

impl<'a> Level<'a> {
    /// What fills the world at a point (`SV_PointContents`).
    #[inline]
    pub fn contents(&self, point: Vec3) -> Contents {
        match self.hull_for(0, Vec3::ZERO).0.contents(point) {
            // Water with a current in it.
            Contents(-14..=-9) => Contents::WATER,
            contents => contents,
        }
    }

    /// A submodel's hull for a box of some size, and the lowest corner of the box it was made for.
    #[inline]
    fn hull_for(&self, submodel: u16, size: Vec3) -> (Hull<'a>, Vec3) {
        let (planes, submodel) = (self.planes, &self.submodels[usize::from(submodel)]);
        if size.x < POINT_WIDTH {
            let root = self.point_hull_child(submodel.root);
            return (Hull { planes, nodes: self.point_hull, root, is_exact: false }, Vec3::ZERO);
        }
        let (index, corner) = match (self.is_goldsrc, size.x > PLAYER_WIDTH) {
            (false, is_big) => (is_big.into(), HULL_CORNERS[usize::from(is_big)]),
            (true, true) => (1, Vec3::splat(-32.0)),
            (true, false) if size.z > CROUCH_HEIGHT => (0, Vec3::new(-16.0, -16.0, -CROUCH_HEIGHT)),
            (true, false) => (2, Vec3::new(-16.0, -16.0, -0.5 * CROUCH_HEIGHT)),
        };
        let (root, is_exact) = (submodel.clip_roots[index], index == 0 && !self.is_goldsrc);
        (Hull { planes, nodes: self.clip_nodes, root, is_exact }, corner)
    }
}
