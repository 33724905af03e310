//! The ripple of water, slime, lava and teleporters.
//!
//! The GE draws a rippled copy of the texture into VRAM, and faces then use that like any other.
//! So they need no cutting up, and a lake costs the CPU no more than a puddle.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::math;

use super::Frame;
use super::command::{self, vertex};
use super::grid::Grid;
use super::list::List;
use super::state::{BUFFER_LEN, Blend, Depth, Direct, Sampling, Texel, VRAM_ADDRESS};
use crate::Rect;
use crate::cook::{LIQUID_PERIOD, Texture};

const SIDE: i16 = LIQUID_PERIOD as i16;
/// Where each mip level of the copy is, in a buffer as wide as the first.
const LEVELS: [[i16; 2]; 4] = [[0, 0], [0, SIDE], [SIDE / 2, SIDE], [3 * SIDE / 4, SIDE]];
/// The part of VRAM that the buffer takes.
pub(super) const BUFFER: Range<u32> = 3 * BUFFER_LEN..3 * BUFFER_LEN + 3 * (SIDE * SIDE) as u32;
/// The cells across the copy, which holds one wave and two repeats of the texture.
const CELLS: usize = 8;
/// How far a texel strays, in widths of the texture.
const AMPLITUDE: f32 = 8.0 / 64.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    texel: [f32; 2],
    pixel: [i16; 4],
}

/// Makes a rippled copy of a texture whose colours are at an address, and leaves that ready to draw with.
pub(super) fn ripple(list: &mut List<'_>, frame: &Frame<'_>, texture: Texture, palette: u32) {
    list.textured(Sampling::Tiled, Texel::Plain);
    if frame.rippled.replace(Some(texture)) != Some(texture) {
        list.push([command::BLENDING.set(false)]);
        list.palette(palette);
        draw_copy(list, frame, texture);
    }
    list.blend(Blend::Opaque);
    for (level, [x, y]) in (0..).zip(LEVELS) {
        let address = VRAM_ADDRESS + BUFFER.start + 2 * (y as u32 * SIDE as u32 + x as u32);
        list.texture_level(level, address, SIDE as u32, [SIDE.ilog2() as u8 - level; 2]);
    }
    list.direct(Direct::Rgb565);
    list.push([
        command::TEXTURE_MODE.with((LEVELS.len() as u32 - 1) << 16),
        command::TEXTURE_SYNC.with(0),
        command::TEXTURE_FLUSH.with(0),
    ]);
}

fn draw_copy(list: &mut List<'_>, frame: &Frame<'_>, texture: Texture) {
    let phase = frame.scene.time.to_degrees();
    let waves: [f32; CELLS + 1] = core::array::from_fn(|line| {
        AMPLITUDE * math::sin_cos(phase + (line % CELLS) as f32 * (360.0 / CELLS as f32)).0
    });
    // One repeat is added, to keep coordinates positive.
    let lines: [f32; CELLS + 1] =
        core::array::from_fn(|line| 1.0 + line as f32 * (2.0 / CELLS as f32));
    let [width, height] = texture.size(0).map(|side| side as f32);
    list.target(BUFFER.start, SIDE as u32, Rect::new(0, 0, SIDE, 3 * SIDE / 2));
    list.depth(Depth::Ignore);
    list.texture(texture);
    for (level, [left, top]) in LEVELS.into_iter().enumerate() {
        let cell = (SIDE >> level) / CELLS as i16;
        let grid = Grid::new(
            list,
            vertex::FLOAT_TEXEL | vertex::SHORT_POSITION | vertex::ON_SCREEN,
            [CELLS; 2],
            |column, row| Vertex {
                texel: [
                    (lines[column] + waves[row]) * width,
                    (lines[row] + waves[column]) * height,
                ],
                pixel: [left + column as i16 * cell, top + row as i16 * cell, 0, 0],
            },
        );
        grid.inspect(|grid| grid.draw(list));
    }
    frame.target_view(list);
}
