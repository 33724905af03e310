//! Draws a world of cells: floors and ceilings row by row, then each column's wall, and then boxes and
//! billboards column by column, against the walls and each other.

use temblor_base::{Region, math};
use temblor_formats::picture::CLEAR;

use super::FrameBuffer;
use super::fog::{FOG_STEPS, FogTables, Table};
use crate::cells::{
    Billboard, CELL_HEIGHT, CellBox, CellScene, Column, LEVELS, NEAR, PreparedCells, TILE_SIDE,
    Texels, Tile, level_start, side_light,
};
use crate::cook::Blender;

/// A row of the floor looks up its light this often.
const STRETCH: usize = 8;
/// The steps in a cell of the depth buffer.
const DEPTH_STEPS: f32 = 2000.0;

/// A tile at one size, and the light and fog that it is seen in.
#[derive(Clone, Copy)]
struct Sampler<'a> {
    texels: &'a [u8],
    /// The base-2 logarithm of its side.
    bits: u32,
    light: &'a Table,
    fog: &'a Table,
}

impl Sampler<'_> {
    /// The texel at a place in 65,536ths of the tile.
    #[inline(always)]
    fn texel(&self, u: i32, v: i32) -> u8 {
        let part = |at: i32| usize::from(at as u16) >> (16 - self.bits);
        self.texels[part(v) << self.bits | part(u)]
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

/// Something upright in one column.
struct Strip<'a> {
    sampler: Sampler<'a>,
    u: i32,
    depth: f32,
    /// The heights of its ends.
    heights: [f32; 2],
}

/// `memory` is the block from the level's arena on.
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
        return;
    }
    let focus = buffer.size[0] as f32 * 0.5 / scene.eye.tangent;
    let horizon = buffer.size[1] as f32 * 0.5 + scene.eye.rise * focus;
    let fog_steps_per_cell = (FOG_STEPS - 1) as f32 / scene.air.reach;
    let view =
        View { scene, tiles, lights, fog, focus, horizon, size: buffer.size, fog_steps_per_cell };
    view.flats(buffer);
    view.walls(buffer);
    depths.fill(u16::MAX);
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

impl<'a> View<'a> {
    /// `pixels` is about how many the tile's side covers.
    #[inline]
    fn sampler(&self, tile: Tile, light: i32, depth: f32, pixels: f32) -> Sampler<'a> {
        let level = [48.0, 24.0, 12.0].iter().take_while(|&&least| pixels < least).count();
        let fog = math::round(depth * self.fog_steps_per_cell) as usize;
        let tile = self.tiles.get(usize::from(tile.0)).unwrap_or(&self.tiles[0]);
        Sampler {
            texels: &tile[level_start(level.min(LEVELS - 1))..],
            bits: TILE_SIDE.ilog2() - level as u32,
            light: &self.lights[63 - (light as usize >> 2).min(63)],
            fog: &self.fog.tables[fog.min(FOG_STEPS - 1)],
        }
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
    fn rows(&self, top: f32, bottom: f32) -> core::ops::Range<usize> {
        let row = |at: f32| math::round(math::clamp(at, 0.0, self.size[1] as f32)) as usize;
        row(top)..row(bottom)
    }

    #[inline]
    fn ray(&self, column: usize) -> [f32; 2] {
        self.scene.eye.ray((2 * column + 1) as f32 / self.size[0] as f32 - 1.0)
    }

    fn flats(&self, buffer: &mut FrameBuffer<'_>) {
        let (eye, [width, height]) = (&self.scene.eye, self.size);
        let furthest: heapless::Vec<f32, { crate::MAX_SPAN_SIZE[0] as usize / STRETCH }> = (self
            .scene
            .columns()
            .chunks(STRETCH))
        .map(|columns| columns.iter().fold(0.0, |most, column| math::max(most, column.depth)))
        .collect();
        let (first, across) = (self.ray(0), 2.0 * eye.tangent / width as f32);
        for (y, row) in buffer.pixels.chunks_exact_mut(buffer.stride).take(height).enumerate() {
            let below = y as f32 + 0.5 - self.horizon;
            let drop = if below > 0.0 { eye.at[2] } else { CELL_HEIGHT - eye.at[2] };
            let depth = drop * self.focus / (below.abs() + 1e-3);
            if depth >= self.scene.air.reach {
                row[..width].fill(self.fog());
                continue;
            }
            let mut at = [0, 1].map(|axis| fixed(eye.at[axis] + first[axis] * depth));
            let step = [-eye.facing[1], eye.facing[0]].map(|part| fixed(part * across * depth));
            for (pixels, &furthest) in row[..width].chunks_mut(STRETCH).zip(&furthest) {
                if depth <= furthest + 0.5 {
                    self.stretch(pixels, at, step, (depth, below > 0.0));
                }
                at = [0, 1].map(|axis| at[axis] + step[axis] * STRETCH as i32);
            }
        }
    }

    #[inline]
    fn stretch(
        &self,
        pixels: &mut [u8],
        [mut u, mut v]: [i32; 2],
        [step_u, step_v]: [i32; 2],
        (depth, is_floor): (f32, bool),
    ) {
        let mut pixels = pixels.iter_mut();
        while pixels.len() > 0 {
            let (tile, light) =
                self.scene.patch_at(u >> 16, v >> 16).map_or((Tile(0), 0), |patch| {
                    let [a, b, c, d] = patch.light.map(i32::from);
                    let blend =
                        |from: i32, to: i32, at: i32| from + (((to - from) * (at & 0xffff)) >> 16);
                    let light = blend(blend(a, b, u), blend(d, c, u), v);
                    (if is_floor { patch.floor } else { patch.ceiling }, light)
                });
            let (sampler, from) =
                (self.sampler(tile, light, depth, 0.7 * self.focus / depth), [u, v]);
            for pixel in &mut pixels {
                *pixel = sampler.colour(sampler.texel(u, v));
                (u, v) = (u + step_u, v + step_v);
                if ((u ^ from[0]) | (v ^ from[1])) >> 16 != 0 {
                    break;
                }
            }
        }
    }

    fn walls(&self, buffer: &mut FrameBuffer<'_>) {
        for (x, &Column { depth, patch, side }) in self.scene.columns().iter().enumerate() {
            let (side, depth) = (usize::from(side), math::max(depth, NEAR));
            let patch = self.scene.patches().get(usize::from(patch));
            let Some(patch) = patch.filter(|_| side != usize::from(Column::LOST)) else {
                let scale = self.focus / depth;
                let rows = self.rows(self.row_of(CELL_HEIGHT, scale), self.row_of(0.0, scale));
                rows.for_each(|y| buffer.pixels[y * buffer.stride + x] = self.fog());
                continue;
            };
            let axis = 1 - side % 2;
            let along =
                self.scene.eye.at[axis] + self.ray(x)[axis] * depth - f32::from(patch.cell[axis]);
            let u = inside(if side == 1 || side == 2 { along } else { 1.0 - along });
            let [left, right] = patch.wall_light(side).map(i32::from);
            let light = left + (((right - left) * u) >> 16);
            let sampler = self.sampler(patch.walls[side], light, depth, self.focus / depth);
            let strip = Strip { sampler, u, depth, heights: [0.0, CELL_HEIGHT] };
            self.walk(&strip, |y, texel| {
                buffer.pixels[y * buffer.stride + x] = sampler.colour(texel)
            });
        }
    }

    /// Gives `put` each row of a strip that is on the screen, and its texel.
    #[inline(always)]
    fn walk(&self, strip: &Strip<'_>, mut put: impl FnMut(usize, u8)) {
        let scale = self.focus / strip.depth;
        let [bottom, top] = strip.heights.map(|height| self.row_of(height, scale));
        let rows = self.rows(top, bottom);
        let step = 0.9999 / math::max(bottom - top, 1.0);
        let (mut v, step) = (inside((rows.start as f32 + 0.5 - top) * step), fixed(step) - 1);
        for y in rows {
            put(y, strip.sampler.texel(strip.u, v));
            v += step;
        }
    }

    /// Draws a strip that may have holes, unless the column's wall is before it. `depths` go column by column.
    #[inline(never)]
    fn cutout(
        &self,
        strip: &Strip<'_>,
        x: usize,
        buffer: &mut FrameBuffer<'_>,
        depths: &mut [u16],
    ) {
        if strip.depth >= NEAR && strip.depth < self.scene.columns()[x].depth {
            let depths = &mut depths[x * self.size[1]..][..self.size[1]];
            let depth = math::round(strip.depth * DEPTH_STEPS) as u16;
            self.walk(strip, |y, texel| {
                if texel != CLEAR && depth <= depths[y] {
                    depths[y] = depth;
                    buffer.pixels[y * buffer.stride + x] = strip.sampler.colour(texel);
                }
            });
        }
    }

    /// The columns between two tangents.
    fn columns(&self, left: f32, right: f32) -> core::ops::Range<usize> {
        let width = self.size[0] as f32;
        let [left, right] = [left, right].map(|tangent| {
            math::round(math::clamp(width * 0.5 + tangent * self.focus, 0.0, width)) as usize
        });
        left..right
    }

    fn billboard(&self, board: &Billboard, buffer: &mut FrameBuffer<'_>, depths: &mut [u16]) {
        let ([right, depth], [width, height]) = (board.place, board.size);
        let (half, scale) = (width.abs() * 0.5, self.focus / depth);
        let sampler = self.sampler(board.tile, board.light.into(), depth, height * scale);
        let (middle, step) = (self.size[0] as f32 * 0.5 + right * scale, 1.0 / (width * scale));
        for x in self.columns((right - half) / depth, (right + half) / depth) {
            let u = inside(0.5 + (x as f32 + 0.5 - middle) * step);
            let heights = [board.foot, board.foot + height];
            self.cutout(&Strip { sampler, u, depth, heights }, x, buffer, depths);
        }
    }

    fn cell_box(&self, shape: &CellBox, buffer: &mut FrameBuffer<'_>, depths: &mut [u16]) {
        let (eye, &CellBox { low, high, tiles, light }) = (&self.scene.eye, shape);
        let (mut left, mut right) = (f32::MAX, f32::MIN);
        for corner in [[low[0], low[1]], [high[0], low[1]], [high[0], high[1]], [low[0], high[1]]] {
            let [aside, depth] = eye.locate(corner);
            let ends = if depth > 0.01 { [aside / depth; 2] } else { [-9.0, 9.0] };
            (left, right) = (math::min(left, ends[0]), math::max(right, ends[1]));
        }
        let size = [0, 1].map(|axis| high[axis] - low[axis] + 1e-6);
        for x in self.columns(left, right) {
            let ray = self.ray(x);
            let [[in_x, out_x], [in_y, out_y]] = [0, 1].map(|axis| {
                let stride = 1.0 / (ray[axis] + 1e-9);
                let [a, b] = [low, high].map(|corner| (corner[axis] - eye.at[axis]) * stride);
                if a < b { [a, b] } else { [b, a] }
            });
            let (depth, far) = (math::max(in_x, in_y), math::min(out_x, out_y));
            if depth > far || far < NEAR {
                continue;
            }
            let (face, axis) = if in_x > in_y { (0, 1) } else { (1, 0) };
            if tiles[face] != Tile::NONE && depth >= NEAR {
                let along = (eye.at[axis] + ray[axis] * depth - low[axis]) / size[axis];
                let u = inside(if (ray[face] > 0.0) == (face == 0) { along } else { 1.0 - along });
                let pixels = math::max(size[axis], high[2] - low[2]) * self.focus / depth;
                let sampler =
                    self.sampler(tiles[face], side_light(light, face).into(), depth, pixels);
                self.cutout(
                    &Strip { sampler, u, depth, heights: [low[2], high[2]] },
                    x,
                    buffer,
                    depths,
                );
            }
            let reach = [math::max(depth, NEAR), math::min(far, self.scene.columns()[x].depth)];
            if tiles[2] != Tile::NONE && reach[0] < reach[1] {
                self.lid(shape, (x, ray, reach), buffer, depths);
            }
        }
    }

    /// Draws one column of a box's top or bottom, between two depths, if the eye sees either.
    fn lid(
        &self,
        &CellBox { low, high, tiles, light }: &CellBox,
        (x, ray, reach): (usize, [f32; 2], [f32; 2]),
        buffer: &mut FrameBuffer<'_>,
        depths: &mut [u16],
    ) {
        let at = self.scene.eye.at;
        let height = math::clamp(at[2], low[2], high[2]);
        let [near, far] = reach.map(|depth| self.row_of(height, self.focus / depth));
        let sampler = self.sampler(tiles[2], light.into(), reach[0], 0.6 * self.focus / reach[0]);
        let scales = [0, 1].map(|axis| 1.0 / (high[axis] - low[axis] + 1e-6));
        for y in self.rows(math::min(near, far), math::max(near, far)) {
            let depth = (at[2] - height) * self.focus / (y as f32 + 0.5 - self.horizon);
            let [u, v] = [0, 1]
                .map(|axis| inside((at[axis] + ray[axis] * depth - low[axis]) * scales[axis]));
            let (texel, depth) = (sampler.texel(u, v), math::round(depth * DEPTH_STEPS) as u16);
            let nearest = &mut depths[x * self.size[1] + y];
            if texel != CLEAR && depth <= *nearest {
                (*nearest, buffer.pixels[y * buffer.stride + x]) = (depth, sampler.colour(texel));
            }
        }
    }
}
