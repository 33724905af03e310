//! How far a model reaches in one pose. Its own bounds hold every pose, lying dead and swinging an
//! axe alike, and so cover many times the pixels that it does.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3, View};
use temblor_resources::ModelId;

use crate::sight::AliasInstance;

/// The poses that are remembered.
pub(super) const REACHES: usize = 1024;

/// The least and the greatest steps of a pose's vertices.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Reach {
    /// Which model's pose it is, or 0.
    key: [u16; 2],
    corners: [[u8; 3]; 2],
}

/// A box around every blend of two of a model's poses. `known` must start a level as zeros.
pub(super) fn bounds_between(
    known: &mut [Reach],
    cache: View<'_>,
    (model, figure): (ModelId, &AliasInstance),
    poses: [usize; 2],
) -> Bounds {
    let [from, to] = poses.map(|pose| {
        let key = [model.index() as u16 + 1, pose as u16];
        // A model's poses follow each other, from a place of its own.
        let reach = &mut known[(model.index() * 157 + pose) % REACHES];
        if reach.key != key {
            let steps = figure.geometry.pose(cache, pose).iter().map(|vertex| vertex.steps);
            *reach = Reach { key, corners: steps.fold([[u8::MAX; 3], [0; 3]], widened) };
        }
        reach.corners
    });
    let [a, b] = to.into_iter().fold(from, widened).map(|steps| {
        let [x, y, z] = steps.map(f32::from);
        figure.offset + Vec3::new(x * figure.scale.x, y * figure.scale.y, z * figure.scale.z)
    });
    // A scale may be negative.
    Bounds { min: a, max: a }.including(b)
}

#[inline(always)]
fn widened([least, most]: [[u8; 3]; 2], steps: [u8; 3]) -> [[u8; 3]; 2] {
    [
        [0, 1, 2].map(|axis| least[axis].min(steps[axis])),
        [0, 1, 2].map(|axis| most[axis].max(steps[axis])),
    ]
}
