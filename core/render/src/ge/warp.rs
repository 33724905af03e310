//! Bends the finished view: its ripple in a liquid, and its twist after a teleport.
//!
//! The depths have done their work, so the GE copies the view over them, and draws it back on a
//! grid whose texture coordinates have been pushed about.

use temblor_base::math;

use super::Frame;
use super::command::{self, Primitive, vertex};
use super::flat::{FIELDS, corners};
use super::grid::Grid;
use super::list::List;
use super::state::{
    BUFFER_LEN, Blend, Depth, Direct, Dither, SCREEN_STRIDE, Sampling, Texel, VRAM_ADDRESS,
};
use crate::{Rect, SCREEN_WIDTH};

const COPY: u32 = 2 * BUFFER_LEN;
/// The copy goes in upright strips this wide, each of which stays within the texture cache.
const STRIP: i16 = 32;
const CELLS: [usize; 2] = [20, 12];

/// How far the ripple moves a point, in heights of the view; its degrees from one line of the grid
/// to the next; and its degrees a second.
const RIPPLE: f32 = 0.011;
const RIPPLE_STEP: f32 = 45.0;
const RIPPLE_SPEED: f32 = 130.0;
/// At a teleport's start, the part by which the middle of the view is drawn in, and turned.
const PINCH: f32 = 0.55;
const TWIST: f32 = 0.5;

/// Has one of the screen's buffers be the texture, once all that has been drawn is in it.
fn read_from(list: &mut List<'_>, offset: u32) {
    list.direct(Direct::Rgb565);
    list.texture_level(0, VRAM_ADDRESS + offset, SCREEN_STRIDE, [SCREEN_STRIDE.ilog2() as u8; 2]);
    list.push([
        command::TEXTURE_MODE.with(0),
        command::TEXTURE_SYNC.with(0),
        command::TEXTURE_FLUSH.with(0),
    ]);
}

#[inline(never)]
pub(super) fn draw(list: &mut List<'_>, frame: &Frame<'_>) {
    let view = frame.eye.viewport;
    let Some(grid) = bent_grid(list, frame) else { return };
    list.depth(Depth::Ignore);
    list.blend(Blend::Opaque);
    list.dither(Dither::Off);
    list.textured(Sampling::Sharp, Texel::Plain);
    list.target(COPY, SCREEN_STRIDE, view);
    list.push([command::COLOUR_MASK.with(0)]);
    read_from(list, frame.side as u32 * BUFFER_LEN);
    let strips: [_; (SCREEN_WIDTH / STRIP) as usize] = core::array::from_fn(|strip| {
        let place = Rect { x: strip as i16 * STRIP, width: STRIP, ..view };
        corners(place, [place.x as u16, view.y as u16], [STRIP as u16, view.height as u16])
    });
    list.draw_copy(Primitive::Sprites, FIELDS, strips.as_flattened());

    frame.target_view(list);
    list.writes_colour(true);
    list.dither(Dither::On);
    list.textured(Sampling::Clamped, Texel::Plain);
    read_from(list, COPY);
    grid.draw(list);
}

fn bent_grid(list: &mut List<'_>, frame: &Frame<'_>) -> Option<Grid> {
    let (Rect { x, y, width, height }, extras) = (frame.eye.viewport, frame.scene.extras);
    let [width, height] = [width, height].map(f32::from);
    let middle = [f32::from(x) + 0.5 * width, f32::from(y) + 0.5 * height];
    let ripple = if extras.ripples { RIPPLE * height } else { 0.0 };
    let waves: [f32; CELLS[0] + 1] = core::array::from_fn(|line| {
        ripple * math::sin_cos(frame.scene.time * RIPPLE_SPEED + line as f32 * RIPPLE_STEP).0
    });
    // The picture is stretched a little, so that no pixel comes from beyond its edges.
    let [half_width, half_height] = [width, height].map(|side| 0.5 * side - ripple - 0.5);
    let warp = extras.warp * extras.warp;
    let fields = vertex::FLOAT_TEXEL | vertex::FLOAT_POSITION | vertex::ON_SCREEN;
    Grid::new(list, fields, CELLS, |column, row| {
        let across = column as i32 as f32 * (2.0 / CELLS[0] as f32) - 1.0;
        let down = row as i32 as f32 * (2.0 / CELLS[1] as f32) - 1.0;
        // The twist is strongest in the middle, and leaves the edges where they are.
        let force = warp * (1.0 - across * across) * (1.0 - down * down);
        let (scale, turn) = (1.0 - PINCH * force, TWIST * force);
        let (right, below) = (across * half_width, down * half_height);
        [
            middle[0] + right * scale - below * turn + waves[row],
            middle[1] + below * scale + right * turn + waves[column],
            middle[0] + across * 0.5 * width,
            middle[1] + down * 0.5 * height,
            0.0,
        ]
    })
}
