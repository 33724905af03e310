//! The sky: two layers that slide over a flattened dome.
//!
//! Its look depends only on the direction of view, so it is drawn over the whole view before
//! anything else, and the level then covers all but its sky faces.

use temblor_base::{Vec3, math};

use super::Frame;
use super::batch::FloatVertex;
use super::grid::Grid;
use super::list::List;
use super::palettes::Palette;
use super::state::{Blend, Depth, Sampling, Texel};
use crate::cook::Texture;
use crate::sight::{Placement, SKY_SPEEDS, sky_place};

const CELLS: [usize; 2] = [18, 12];
/// How far ahead the grid is, which only has to be beyond the near plane.
const DISTANCE: f32 = 64.0;

pub(super) fn draw(list: &mut List<'_>, frame: &Frame<'_>, layers: [Texture; 2]) {
    let eye = frame.eye;
    // A little more than the view, so that rounding leaves no pixel out.
    let (right, up) =
        (eye.axes.right * (1.01 * eye.tangents[0]), eye.axes.up * (1.01 * eye.tangents[1]));
    let (top_left, across, down) = (
        eye.axes.forward - right + up,
        right * (2.0 / CELLS[0] as f32),
        up * (-2.0 / CELLS[1] as f32),
    );
    let grid = Grid::new(list, FloatVertex::FIELDS, CELLS, |column, row| {
        let ray = top_left + across * column as i32 as f32 + down * row as i32 as f32;
        FloatVertex { texel: sky_place(ray), position: ray }
    });
    let Some(grid) = grid else { return };
    eye.place(list, &Placement { origin: eye.origin, ..Placement::WORLD }, Vec3::splat(DISTANCE));
    list.depth(Depth::Ignore);
    list.textured(Sampling::Tiled, Texel::Plain);
    list.texture_scale([1.0; 2]);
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
