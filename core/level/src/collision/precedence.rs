//! The order in which Quake meets entities, which a game can tell from the order of its touches.

use bytemuck::{Pod, Zeroable};
use temblor_base::Bounds;

/// How many times the world is halved.
const DEPTH: usize = 4;
const SPLITS: usize = (1 << DEPTH) - 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Split {
    is_along_x: u32,
    middle: f32,
}

/// The world halved again and again, across its longer side. A box belongs to the smallest part
/// that holds all of it. A part comes before its upper half, and all of that before its lower half.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Precedence {
    /// Part `n` is split into `2n + 1`, above, and `2n + 2`, below.
    splits: [Split; SPLITS],
}

impl Precedence {
    pub(super) fn new(world: Bounds) -> Self {
        let (mut parts, mut splits) = ([world; 2 * SPLITS + 1], [Split::zeroed(); SPLITS]);
        for (part, split) in splits.iter_mut().enumerate() {
            let [mut above, mut below] = [parts[part]; 2];
            let is_along_x = above.size().x > above.size().y;
            let axis = usize::from(!is_along_x);
            let middle = above.centre()[axis];
            (above.min[axis], below.max[axis]) = (middle, middle);
            (parts[2 * part + 1], parts[2 * part + 2]) = (above, below);
            *split = Split { is_along_x: is_along_x.into(), middle };
        }
        Self { splits }
    }

    /// How many parts come before a box's: at most 30.
    #[inline]
    pub(super) fn rank(&self, Bounds { min, max }: &Bounds) -> u32 {
        let (mut part, mut rank, mut parts_in_half) = (0, 0, SPLITS as u32);
        while let Some(&Split { is_along_x, middle }) = self.splits.get(part) {
            let (low, high) = if is_along_x != 0 { (min.x, max.x) } else { (min.y, max.y) };
            (part, rank) = match (low > middle, high < middle) {
                (true, _) => (2 * part + 1, rank + 1),
                (_, true) => (2 * part + 2, rank + 1 + parts_in_half),
                _ => break,
            };
            parts_in_half /= 2;
        }
        rank
    }
}
