//! Draws a world of cells: floors and ceilings row by row, then each column's wall, and then boxes and
//! billboards in upright `strips`, against the walls and each other.

mod flats;
mod strips;

use core::ops::Range;

use temblor_base::{Region, math};
use temblor_formats::picture::CLEAR;

use self::strips::{DepthColumns, Strip, Strips};
use super::FrameBuffer;
use super::fog::{FOG_STEPS, FogTables, Table};
use crate::cells::{
    Billboard, CELL_HEIGHT, CellBox, CellScene, Column, LEVELS, NEAR, PreparedCells, TILE_SIDE,
    Texels, Tile, level_start, side_light,
};
use crate::cook::Blender;

/// The texels of a tile's first level.
const WINDOW: usize = TILE_SIDE * TILE_SIDE;
/// The steps in a cell of the depth buffer.
const DEPTH_STEPS: f32 = 2000.0;

/// A tile at one size, and the light and fog that it is seen in.
#[derive(Clone, Copy)]
struct Sampler<'a> {
    /// A part of the tile that holds the level, and where in it that starts.
    texels: &'a [u8; WINDOW],
    start: usize,
    /// The base-2 logarithm of its side.
    bits: u32,
    light: &'a Table,
    fog: &'a Table,
}

impl Sampler<'_> {
    /// The texel at a place in 65,536ths of the tile.
    #[inline(always)]
    fn texel(&self, u: i32, v: i32) -> u8 {
        self.texels[(self.row(v) + self.column(u)) % WINDOW]
    }

    /// The two parts of a texel's place in the window.
    #[inline(always)]
    fn row(&self, v: i32) -> usize {
        v as usize >> (16 - 2 * self.bits) & (((1 << self.bits) - 1) << self.bits)
    }

    #[inline(always)]
    fn column(&self, u: i32) -> usize {
        self.start + (usize::from(u as u16) >> (16 - self.bits))
    }

    #[inline(always)]
    fn colour(&self, texel: u8) -> u8 {
        self.fog[usize::from(self.light[usize::from(texel)])]
    }
}

/// All that is read while a frame is drawn.
struct View<'a> {
    scene: &'a CellScene,
    tiles: &'a [Texels],
    lights: &'a [Table],
    fog: &'a FogTables,
    /// The pixels that a cell spans at a depth of one.
    focus: f32,
    horizon: f32,
    size: [usize; 2],
    fog_steps_per_cell: f32,
}

/// Draws every pixel of the frame. `memory` is the block from the level's arena on.
#[inline(never)]
pub(super) fn draw(
    buffer: &mut FrameBuffer<'_>,
    (prepared, mut memory): (&PreparedCells, Region<'_>),
    blender: &mut Blender<'_>,
) {
    let (scene, tiles) = (&memory.take(prepared.scene)[0], &*memory.take(prepared.texels));
    let lights = memory.take(prepared.colour_map).as_chunks().0;
    let (fog, depths) = (&mut memory.take(prepared.fog)[0], memory.take(prepared.depths));
    // The palette will colour the fog as it does all else, and this undoes that.
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (fog, light) = (scene.air.fog[channel], scene.air.light[channel]);
        (256 * u32::from(fog) / (u32::from(light) + 1)).min(255) as u8
    });
    fog.make_for([red, green, blue], blender);
    if scene.columns().len() != buffer.size[0] {
        return buffer.pixels.fill(0);
    }
    let focus = buffer.size[0] as f32 * 0.5 / scene.eye.tangent;
    let horizon = buffer.size[1] as f32 * 0.5 + scene.eye.rise * focus;
    let fog_steps_per_cell = (FOG_STEPS - 1) as f32 / scene.air.reach;
    let view =
        View { scene, tiles, lights, fog, focus, horizon, size: buffer.size, fog_steps_per_cell };
    flats::draw(&view, buffer);
    view.walls(buffer);
    let depths = &mut DepthColumns::new(depths, buffer.size);
    scene.boxes().iter().for_each(|shape| view.cell_box(shape, buffer, depths));
    scene.billboards().iter().for_each(|board| view.billboard(board, buffer, depths));
}

/// A colour of the palette under a light.
pub(super) fn lit(colour: [u8; 3], light: [u8; 4]) -> [u8; 3] {
    [0, 1, 2]
        .map(|channel| ((u32::from(colour[channel]) * (u32::from(light[channel]) + 1)) >> 8) as u8)
}

#[inline]
fn fixed(value: f32) -> i32 {
    math::round(value * 65_536.0)
}

/// A place along a face, from 0 to 1, that stays off its far edge.
#[inline]
fn inside(value: f32) -> i32 {
    fixed(value).clamp(0, 0xffff)
}

/// The level of a tile whose side covers about so many pixels.
#[inline]
fn level_for(pixels: f32) -> usize {
    const LEAST: [f32; LEVELS - 1] = [48.0, 24.0, 12.0];
    LEAST.iter().take_while(|&&least| pixels < least).count()
}

impl<'a> View<'a> {
    /// `pixels` is about how many the tile's side covers.
    #[inline]
    fn sampler(&self, tile: Tile, light: i32, depth: f32, pixels: f32) -> Sampler<'a> {
        self.sampler_in(tile, light, self.fog_at(depth), level_for(pixels))
    }

    #[inline(always)]
    fn sampler_in(&self, tile: Tile, light: i32, fog: &'a Table, level: usize) -> Sampler<'a> {
        const SMALLER: usize = size_of::<Texels>() - WINDOW;
        let tile = self.tiles.get(usize::from(tile.0)).unwrap_or(&self.tiles[0]);
        let skipped = if level == 0 { 0 } else { SMALLER };
        Sampler {
            texels: tile[skipped..].first_chunk().expect("a tile holds its first level"),
            start: level_start(level) - skipped,
            bits: TILE_SIDE.ilog2() - level as u32,
            light: &self.lights[63 - (light as usize >> 2).min(63)],
            fog,
        }
    }

    #[inline]
    fn fog_at(&self, depth: f32) -> &'a Table {
        &self.fog.tables[(math::round(depth * self.fog_steps_per_cell) as usize).min(FOG_STEPS - 1)]
    }

    fn fog(&self) -> u8 {
        self.fog.tables[FOG_STEPS - 1][0]
    }

    /// The row that a height is in at some scale, which is `focus` over the depth.
    #[inline]
    fn row_of(&self, height: f32, scale: f32) -> f32 {
        self.horizon - (height - self.scene.eye.at[2]) * scale
    }

    /// The rows whose middles are between two.
    #[inline]
    fn rows(&self, top: f32, bottom: f32) -> Range<usize> {
        let row = |at: f32| math::round(math::clamp(at, 0.0, self.size[1] as f32)) as usize;
        row(top)..row(bottom)
    }

    #[inline]
    fn ray(&self, column: usize) -> [f32; 2] {
        self.scene.eye.ray((2 * column + 1) as f32 / self.size[0] as f32 - 1.0)
    }

    /// The rows that a column's wall covers.
    fn wall_rows(&self, column: &Column) -> Range<usize> {
        let scale = self.focus / math::max(column.depth, NEAR);
        self.rows(self.row_of(CELL_HEIGHT, scale), self.row_of(0.0, scale))
    }

    fn walls(&self, buffer: &mut FrameBuffer<'_>) {
        let mut strips = Strips::new();
        for (x, column @ &Column { depth, patch, side }) in self.scene.columns().iter().enumerate()
        {
            let (side, depth) = (usize::from(side), math::max(depth, NEAR));
            let patch = self.scene.patches().get(usize::from(patch));
            let Some(patch) = patch.filter(|_| side != usize::from(Column::LOST)) else {
                self.wall_rows(column)
                    .for_each(|y| buffer.pixels[y * buffer.stride + x] = self.fog());
                continue;
            };
            let axis = 1 - side % 2;
            let along =
                self.scene.eye.at[axis] + self.ray(x)[axis] * depth - f32::from(patch.cell[axis]);
            let u = inside(if side == 1 || side == 2 { along } else { 1.0 - along });
            let [left, right] = patch.wall_light(side).map(i32::from);
            let light = left + (((right - left) * u) >> 16);
            let sampler = self.sampler(patch.walls[side], light, depth, self.focus / depth);
            strips.add(self.strip(sampler, x, u, depth, [0.0, CELL_HEIGHT]), buffer, None);
        }
        strips.flush(buffer, None);
    }

    /// As much as is on the screen of something upright, whose ends are at two heights.
    #[inline(never)]
    fn strip(
        &self,
        sampler: Sampler<'a>,
        x: usize,
        u: i32,
        depth: f32,
        heights: [f32; 2],
    ) -> Strip<'a> {
        let scale = self.focus / depth;
        let [bottom, top] = heights.map(|height| self.row_of(height, scale));
        let rows = self.rows(top, bottom);
        let step = 0.9999 / math::max(bottom - top, 1.0);
        let (v, step) = (inside((rows.start as f32 + 0.5 - top) * step), fixed(step) - 1);
        Strip { sampler, x, rows, u, v, step, depth: math::round(depth * DEPTH_STEPS) as u16 }
    }

    /// Whether a depth is between the eye and a column's wall.
    #[inline]
    fn is_open(&self, x: usize, depth: f32) -> bool {
        depth >= NEAR && depth < self.scene.columns()[x].depth
    }

    /// The columns between two tangents.
    fn columns(&self, left: f32, right: f32) -> Range<usize> {
        let width = self.size[0] as f32;
        let [left, right] = [left, right].map(|tangent| {
            math::round(math::clamp(width * 0.5 + tangent * self.focus, 0.0, width)) as usize
        });
        left..right
    }

    fn billboard(
        &self,
        board: &Billboard,
        buffer: &mut FrameBuffer<'_>,
        depths: &mut DepthColumns<'_>,
    ) {
        let ([right, depth], [width, height]) = (board.place, board.size);
        let (half, scale) = (width.abs() * 0.5, self.focus / depth);
        let sampler = self.sampler(board.tile, board.light.into(), depth, height * scale);
        let (middle, step) = (self.size[0] as f32 * 0.5 + right * scale, 1.0 / (width * scale));
        let (columns, mut strips) =
            (self.columns((right - half) / depth, (right + half) / depth), Strips::new());
        for x in columns.filter(|&x| self.is_open(x, depth)) {
            let u = inside(0.5 + (x as f32 + 0.5 - middle) * step);
            let heights = [board.foot, board.foot + height];
            strips.add(self.strip(sampler, x, u, depth, heights), buffer, Some(depths));
        }
        strips.flush(buffer, Some(depths));
    }

    fn cell_box(
        &self,
        shape: &CellBox,
        buffer: &mut FrameBuffer<'_>,
        depths: &mut DepthColumns<'_>,
    ) {
        let (eye, &CellBox { low, high, tiles, light }) = (&self.scene.eye, shape);
        let (mut left, mut right) = (f32::MAX, f32::MIN);
        for corner in [[low[0], low[1]], [high[0], low[1]], [high[0], high[1]], [low[0], high[1]]] {
            let [aside, depth] = eye.locate(corner);
            let ends = if depth > 0.01 { [aside / depth; 2] } else { [-9.0, 9.0] };
            (left, right) = (math::min(left, ends[0]), math::max(right, ends[1]));
        }
        let size = [0, 1].map(|axis| high[axis] - low[axis] + 1e-6);
        let (columns, mut strips) = (self.columns(left, right), Strips::new());
        for x in columns.clone() {
            let ray = self.ray(x);
            let Some(([depth, _], face)) = self.crossing(shape, ray) else { continue };
            if tiles[face] != Tile::NONE && self.is_open(x, depth) {
                let axis = 1 - face;
                let along = (eye.at[axis] + ray[axis] * depth - low[axis]) / size[axis];
                let u = inside(if (ray[face] > 0.0) == (face == 0) { along } else { 1.0 - along });
                let pixels = math::max(size[axis], high[2] - low[2]) * self.focus / depth;
                let sampler =
                    self.sampler(tiles[face], side_light(light, face).into(), depth, pixels);
                strips.add(
                    self.strip(sampler, x, u, depth, [low[2], high[2]]),
                    buffer,
                    Some(depths),
                );
            }
        }
        strips.flush(buffer, Some(depths));
        if tiles[2] == Tile::NONE || (low[2]..=high[2]).contains(&eye.at[2]) {
            return;
        }
        for x in columns {
            let ray = self.ray(x);
            let Some(([near, far], _)) = self.crossing(shape, ray) else { continue };
            let reach = [math::max(near, NEAR), math::min(far, self.scene.columns()[x].depth)];
            if reach[0] < reach[1] {
                self.lid(shape, (x, ray, reach), buffer, depths);
            }
        }
    }

    /// The depths at which a ray enters a box and leaves it, and the axis that it enters along.
    #[inline(always)]
    fn crossing(&self, shape: &CellBox, ray: [f32; 2]) -> Option<([f32; 2], usize)> {
        let between = |axis: usize| {
            let stride = 1.0 / (ray[axis] + 1e-9);
            let [a, b] =
                [shape.low, shape.high].map(|it| (it[axis] - self.scene.eye.at[axis]) * stride);
            if a < b { [a, b] } else { [b, a] }
        };
        let ([in_x, out_x], [in_y, out_y]) = (between(0), between(1));
        let (near, far) = (math::max(in_x, in_y), math::min(out_x, out_y));
        (near <= far && far >= NEAR).then_some(([near, far], if in_x > in_y { 0 } else { 1 }))
    }

    /// Draws one column of a box's top or bottom, between two depths.
    fn lid(
        &self,
        &CellBox { low, high, tiles, light }: &CellBox,
        (x, ray, reach): (usize, [f32; 2], [f32; 2]),
        buffer: &mut FrameBuffer<'_>,
        depths: &mut DepthColumns<'_>,
    ) {
        let at = self.scene.eye.at;
        let height = math::clamp(at[2], low[2], high[2]);
        let [near, far] = reach.map(|depth| self.row_of(height, self.focus / depth));
        let sampler = self.sampler(tiles[2], light.into(), reach[0], 0.6 * self.focus / reach[0]);
        let scales = [0, 1].map(|axis| 1.0 / (high[axis] - low[axis] + 1e-6));
        let rows = self.rows(math::min(near, far), math::max(near, far));
        for (y, nearest) in rows.clone().zip(depths.open(x, rows)) {
            let depth = (at[2] - height) * self.focus / (y as f32 + 0.5 - self.horizon);
            let [u, v] = [0, 1]
                .map(|axis| inside((at[axis] + ray[axis] * depth - low[axis]) * scales[axis]));
            let (texel, depth) = (sampler.texel(u, v), math::round(depth * DEPTH_STEPS) as u16);
            if texel != CLEAR && depth <= *nearest {
                (*nearest, buffer.pixels[y * buffer.stride + x]) = (depth, sampler.colour(texel));
            }
        }
    }
}
