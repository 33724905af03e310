//! The sky: two layers that slide over a flattened dome, or a box.
//!
//! Its look depends only on the direction of view, so it is drawn on a grid over the view before
//! anything else, and the level then covers all but its sky faces. Only the part of the grid that
//! those reach into is drawn.

use temblor_base::{Vec3, math};

use super::Frame;
use super::batch::FloatVertex;
use super::command::Primitive;
use super::grid::Grid;
use super::guard::{Clipping, Outcode};
use super::list::List;
use super::palettes::Palette;
use super::state::{Blend, Depth, Direct, Sampling, Texel};
use crate::Rect;
use crate::cook::Texture;
use crate::polygon::{Corner, Polygon};
use crate::sight::{Placement, SKY_SPEEDS, Viewpoint, sky_place};
use crate::skybox::{SIDES, SkyBox};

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

    /// The pixels of a view that its cells cover, if any.
    fn pixels(&self, view: Rect) -> Option<Rect> {
        // The grid is a little larger than the view, which a few pixels more make up for.
        let margin = |side: usize, len: i16| {
            (self.margins[side] as i32 * i32::from(len) / CELLS[side % 2] as i32 - 3).max(0) as i16
        };
        let [left, right] = [0, 2].map(|side| margin(side, view.width));
        let [top, bottom] = [1, 3].map(|side| margin(side, view.height));
        Rect::new(
            view.x + left,
            view.y + top,
            view.width - left - right,
            view.height - top - bottom,
        )
        .on_screen()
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
    // Fog gives the gaps between the clouds a colour.
    let over = if list.fog.is_some() { Blend::Alpha } else { Blend::Premultiplied };
    let looks = [(Palette::Plain, Blend::Opaque), (Palette::Keyed, over)];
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

/// Draws a sky box, in the part of the view that the window has.
pub(super) fn draw_box(list: &mut List<'_>, frame: &Frame<'_>, window: &Window, sky: &SkyBox) {
    /// A wider row of pixels would cross more texels than the GE's cache holds.
    const STRIP: i16 = 64;
    list.texture_scale([1.0; 2]);
    let Some(part) = window.pixels(frame.eye.viewport) else { return };
    frame.eye.place(list, &Placement::WORLD, Vec3::splat(1.0));
    list.depth(Depth::Ignore);
    list.blend(Blend::Opaque);
    list.textured(Sampling::Clamped, Texel::Plain);
    list.direct(Direct::Rgb565);
    let sides = list.record(|list| draw_sides(list, frame, sky));
    for left in (part.x..part.x + part.width).step_by(STRIP as usize) {
        list.scissor(Rect { x: left, width: STRIP.min(part.x + part.width - left), ..part });
        list.call(&sides);
    }
    list.scissor(frame.eye.viewport);
}

fn draw_sides(list: &mut List<'_>, frame: &Frame<'_>, sky: &SkyBox) {
    /// Half the box's side. All of it that is in the guard band is beyond the near plane.
    const REACH: f32 = 1024.0;
    let inset = 0.5 - 0.5 / sky.side as f32;
    for (side, (_, [middle, right, down])) in SIDES.into_iter().enumerate() {
        let mut polygon: Polygon<2> = Polygon::new();
        polygon.extend([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| Corner {
            position: frame.eye.origin + (middle + right * x + down * y) * REACH,
            values: [0.5 + x * inset, 0.5 + y * inset],
        }));
        let beyond = polygon.iter().map(|corner| frame.eye.guard.beyond(corner.position));
        if Outcode::clipping(beyond) == Clipping::Unseen {
            continue;
        }
        frame.eye.guard.clip(&mut polygon);
        let Some((vertices, address)) = list.alloc(polygon.len()) else { break };
        for (vertex, &Corner { position, values: texel }) in vertices.iter_mut().zip(&polygon) {
            *vertex = FloatVertex { texel, position };
        }
        let offset = sky.picture(side).offset();
        list.texture(Texture { offset, ..Texture::holding(sky.side, sky.side) });
        list.draw_at(Primitive::Fan, FloatVertex::FIELDS, address, polygon.len());
    }
}

#[cfg(test)]
mod tests {
    use temblor_base::Angles;

    use super::*;
    use crate::Camera;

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
