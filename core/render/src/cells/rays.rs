//! Walks a ray for each column from cell to cell (a DDA), until it meets a wall.

use bytemuck::{Pod, Zeroable};

use super::{CellScene, MAX_PATCHES, Patch, Tile};

/// The side of the square of cells around the eye that rays can reach.
pub(crate) const WINDOW: usize = 64;
/// The furthest that a ray goes.
const CELL_REACH: f32 = 30.0;

/// The window's marks. Any other is a patch's index plus `FIRST`, and maybe `SHUT`.
const UNKNOWN: u16 = 0;
const SOLID: u16 = 1;
const FIRST: u16 = 2;
const SHUT: u16 = 1 << 15;

/// What a game says of a cell that a ray has reached.
pub enum Sighting {
    /// It is a wall.
    Solid,
    /// Rays pass through it.
    Open(Patch),
    /// Rays go no further, since a box is going to fill it from wall to wall.
    Shut(Patch),
}

/// Where a column's ray ended.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Column {
    pub(crate) depth: f32,
    /// The last open cell.
    pub(crate) patch: u16,
    /// The side by which it left that, or `LOST` if it ended in the fog.
    pub(crate) side: u16,
}

impl Column {
    pub(crate) const LOST: u16 = 4;
}

#[inline]
fn slot(x: i32, y: i32) -> usize {
    (y as usize % WINDOW) * WINDOW + x as usize % WINDOW
}

impl CellScene {
    /// Empties the scene, and finds what `width` columns show from its eye. `look` is asked once about
    /// each cell that a ray reaches, by how far east and south of the eye's that is.
    pub fn cast(&mut self, width: usize, look: &mut dyn FnMut(i32, i32) -> Sighting) {
        let width = width.min(self.columns.len());
        self.window.fill(UNKNOWN);
        self.lens = [width as u32, 0, 0, 0];
        // Rays leave the eye's own cell even if that is shut.
        let first = self.discover(0, 0, look) & !SHUT;
        self.window[0] = first;
        let step = 2.0 / width as f32;
        for column in 0..width {
            let ray = self.eye.ray((column as f32 + 0.5) * step - 1.0);
            self.columns[column] = self.follow(ray, first.max(FIRST), look);
        }
    }

    #[inline]
    fn follow(
        &mut self,
        ray: [f32; 2],
        mut last: u16,
        look: &mut dyn FnMut(i32, i32) -> Sighting,
    ) -> Column {
        let axis = |axis: usize| {
            let (stride, at) = (1.0 / (ray[axis].abs() + 1e-9), self.eye.at[axis]);
            let (step, side, gap) =
                if ray[axis] < 0.0 { (-1, axis, at) } else { (1, axis + 2, 1.0 - at) };
            (step, side as u16, stride, gap * stride)
        };
        let (step_x, side_x, stride_x, mut next_x) = axis(0);
        let (step_y, side_y, stride_y, mut next_y) = axis(1);
        // A ray at the view's edge is longer than it is deep, and must stay in the window.
        let shortest = if stride_x < stride_y { stride_x } else { stride_y };
        let reach = temblor_base::math::min(self.air.reach, CELL_REACH * shortest);
        let (mut x, mut y) = (0, 0);
        loop {
            let (depth, side);
            if next_x < next_y {
                (depth, side, x, next_x) = (next_x, side_x, x + step_x, next_x + stride_x);
            } else {
                (depth, side, y, next_y) = (next_y, side_y, y + step_y, next_y + stride_y);
            }
            let lost = Column { depth, patch: 0, side: Column::LOST };
            if last & SHUT != 0 {
                let patch = (last & !SHUT) - FIRST;
                let wall =
                    self.patches[usize::from(patch) % MAX_PATCHES].walls[usize::from(side) % 4];
                return if wall == Tile::NONE { lost } else { Column { depth, patch, side } };
            } else if depth >= reach {
                return lost;
            }
            let mark = match self.window[slot(x, y)] {
                UNKNOWN => self.discover(x, y, look),
                mark => mark,
            };
            if mark == SOLID {
                return Column { depth, patch: last - FIRST, side };
            }
            last = mark;
        }
    }

    #[inline(never)]
    fn discover(&mut self, x: i32, y: i32, look: &mut dyn FnMut(i32, i32) -> Sighting) -> u16 {
        let (count, sighting) = (self.lens[1] as usize, look(x, y));
        let mark = match sighting {
            Sighting::Open(patch) | Sighting::Shut(patch) if count < MAX_PATCHES => {
                (self.patches[count], self.lens[1]) = (patch, count as u32 + 1);
                count as u16 + FIRST + if matches!(sighting, Sighting::Shut(_)) { SHUT } else { 0 }
            }
            _ => SOLID,
        };
        self.window[slot(x, y)] = mark;
        mark
    }

    /// The patch of a cell, if that is in view.
    #[inline]
    pub fn patch_at(&self, x: i32, y: i32) -> Option<&Patch> {
        let index = (self.window[slot(x, y)] & !SHUT).wrapping_sub(FIRST);
        self.patches.get(usize::from(index))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;

    #[test]
    fn every_ray_meets_a_wall_that_faces_the_eye_at_the_same_depth() {
        let mut scenes = std::vec![CellScene::zeroed()];
        let scene = &mut scenes[0];
        (scene.eye.at, scene.eye.facing, scene.eye.tangent) = ([0.25, 0.5, 0.5], [1.0, 0.0], 1.0);
        scene.air.reach = 20.0;
        let mut asked = std::collections::HashSet::new();
        scene.cast(48, &mut |x, y| {
            assert!(asked.insert((x, y)));
            if x == 5 { Sighting::Solid } else { Sighting::Open(Patch::zeroed()) }
        });
        let is_right = |column: &Column| (column.depth - 4.75).abs() < 1e-4 && column.side == 2;
        assert!(scene.columns().iter().all(is_right));
        assert!(scene.patch_at(4, -3).is_some() && scene.patch_at(1, 3).is_none());
    }
}
