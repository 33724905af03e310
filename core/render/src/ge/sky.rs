//! The sky: two layers that slide over a flattened dome.
//!
//! Its look depends only on the direction of view, so it is drawn on a grid over the view before
//! anything else, and the level then covers all but its sky faces. Only the part of the grid that
//! those reach into is drawn.

use temblor_base::{Vec3, math};

use super::Frame;
use super::batch::FloatVertex;
use super::grid::Grid;
use super::list::List;
use super::palettes::Palette;
use super::state::{Blend, Depth, Sampling, Texel};
use crate::cook::Texture;
use crate::sight::{Placement, SKY_SPEEDS, Viewpoint, sky_place};

const CELLS: [usize; 2] = [18, 12];
/// How far ahead the grid is, which only has to be beyond the near plane.
const DISTANCE: f32 = 64.0;

/// A rectangle of the grid's cells.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The ray to the grid's top left corner, and what a cell across and one down add to it.
    rays: [Vec3; 3],
    /// Times a point, these give its distance ahead, and that times its cells from the middle.
    ahead: Vec3,
    measures: [Vec3; 2],
    /// The cells that are left out at the left, the top, the right and the bottom.
    margins: [usize; 4],
}

impl Window {
    /// With none of the cells, or else all.
    pub(super) fn new(eye: &Viewpoint, is_open: bool) -> Self {
        // A little more than the view, so that rounding leaves no pixel out.
        let (right, up) =
            (eye.axes.right * (1.01 * eye.tangents[0]), eye.axes.up * (1.01 * eye.tangents[1]));
        let steps = [right * (2.0 / CELLS[0] as f32), up * (-2.0 / CELLS[1] as f32)];
        Self {
            rays: [eye.axes.forward - right + up, steps[0], steps[1]],
            ahead: eye.axes.forward,
            measures: steps.map(|step| step * (1.0 / step.dot(step))),
            margins: if is_open { [0; 4] } else { [CELLS[0], CELLS[1], CELLS[0], CELLS[1]] },
        }
    }

    /// Widens it to hold a polygon, whose corners are measured from the eye.
    pub(super) fn include(&mut self, corners: &[Vec3]) {
        /// How much of a cell is kept between a polygon and a side, against rounding.
        const SLACK: f32 = 0.125;
        for (side, margin) in self.margins.iter_mut().enumerate() {
            let (axis, way) = (side % 2, if side < 2 { 1.0 } else { -1.0 });
            // The plane through the eye and a line of the grid, facing the cells that are kept.
            while *margin > 0 {
                let from_middle = CELLS[axis] as f32 / 2.0 - *margin as i32 as f32 - SLACK;
                let inwards = self.measures[axis] * way + self.ahead * from_middle;
                if corners.iter().all(|&corner| inwards.dot(corner) >= 0.0) {
                    break;
                }
                *margin -= 1;
            }
        }
    }
}

pub(super) fn draw(list: &mut List<'_>, frame: &Frame<'_>, window: &Window, layers: [Texture; 2]) {
    let (eye, [top_left, across, down]) = (frame.eye, window.rays);
    let [left, top, right, bottom] = window.margins;
    let cells = [CELLS[0].saturating_sub(left + right), CELLS[1].saturating_sub(top + bottom)];
    // The faces that come next need some scale too, grid or no grid.
    list.texture_scale([1.0; 2]);
    if cells.contains(&0) {
        return;
    }
    let grid = Grid::new(list, FloatVertex::FIELDS, cells, |column, row| {
        let ray =
            top_left + across * (left + column) as i32 as f32 + down * (top + row) as i32 as f32;
        FloatVertex { texel: sky_place(ray), position: ray }
    });
    let Some(grid) = grid else { return };
    eye.place(list, &Placement { origin: eye.origin, ..Placement::WORLD }, Vec3::splat(DISTANCE));
    list.depth(Depth::Ignore);
    list.textured(Sampling::Tiled, Texel::Plain);
    let looks = [(Palette::Plain, Blend::Opaque), (Palette::Keyed, Blend::Premultiplied)];
    for ((texture, speed), (palette, blend)) in layers.into_iter().zip(SKY_SPEEDS).zip(looks) {
        let slid = frame.scene.time * speed;
        list.palette(frame.palette(palette));
        list.blend(blend);
        list.texture(texture);
        list.texture_offset([slid - math::round(slid) as f32; 2]);
        grid.draw(list);
    }
    list.texture_offset([0.0; 2]);
}

#[cfg(test)]
mod tests {
    use temblor_base::Angles;

    use super::*;
    use crate::{Camera, Rect};

    fn margins_for(corners: &[[f32; 3]]) -> [usize; 4] {
        let (origin, angles) = (Vec3::ZERO, Angles::ZERO);
        let tangents = CELLS.map(|cells| cells as f32 / 20.0 / 1.01);
        let eye = Viewpoint::new(&Camera { origin, angles, viewport: Rect::SCREEN, tangents });
        let mut window = Window::new(&eye.unwrap(), false);
        window
            .include(&corners.iter().map(|&corner| corner.into()).collect::<heapless::Vec<_, 4>>());
        window.margins
    }

    #[test]
    fn a_hole_ahead_opens_the_cells_that_it_is_in() {
        // At 100 units a cell is 10 wide: these are in columns 6 and 10, and rows 1 and 3.
        assert_eq!(margins_for(&[[100.0, 25.0, 45.0], [100.0, -15.0, 25.0]]), [6, 1, 7, 8]);
    }

    #[test]
    fn a_ceiling_that_goes_on_behind_the_eye_opens_all_that_is_above_its_far_side() {
        let ceiling = [[100.0, 500.0], [100.0, -500.0], [-100.0, -500.0], [-100.0, 500.0]];
        assert_eq!(margins_for(&ceiling.map(|[x, y]| [x, y, 25.0])), [0, 0, 0, 8]);
    }
}
