//! The floors and ceilings, row by row.

use super::super::FrameBuffer;
use super::super::fog::Table;
use super::super::mapping::fill_stretch;
use super::{View, fixed, level_for};
use crate::MAX_SPAN_SIZE;
use crate::cells::{CELL_HEIGHT, Tile};

/// A row looks up its light this often.
const STRETCH: usize = 8;

/// What is the same all along a row.
struct Row<'a> {
    is_floor: bool,
    fog: &'a Table,
    level: usize,
    /// What a pixel adds to a place, in 65,536ths of a cell.
    step: [i32; 2],
}

/// Draws all that the walls are not going to cover.
#[inline(never)]
pub(super) fn draw(view: &View<'_>, buffer: &mut FrameBuffer<'_>) {
    let (eye, [width, height]) = (&view.scene.eye, view.size);
    let covered: heapless::Vec<[u16; 2], { MAX_SPAN_SIZE[0] as usize / STRETCH }> = (view
        .scene
        .columns()
        .chunks(STRETCH))
    .map(|columns| {
        columns.iter().map(|it| view.wall_rows(it)).fold([0, u16::MAX], |[top, end], rows| {
            [top.max(rows.start as u16), end.min(rows.end as u16)]
        })
    })
    .collect();
    let (first, across) = (view.ray(0), 2.0 * eye.tangent / width as f32);
    for (y, pixels) in buffer.pixels.chunks_exact_mut(buffer.stride).take(height).enumerate() {
        let below = y as f32 + 0.5 - view.horizon;
        let drop = if below > 0.0 { eye.at[2] } else { CELL_HEIGHT - eye.at[2] };
        let depth = drop * view.focus / (below.abs() + 1e-3);
        if depth >= view.scene.air.reach {
            pixels[..width].fill(view.fog());
            continue;
        }
        let row = Row {
            is_floor: below > 0.0,
            fog: view.fog_at(depth),
            level: level_for(0.7 * view.focus / depth),
            step: [-eye.facing[1], eye.facing[0]].map(|part| fixed(part * across * depth)),
        };
        let mut at = [0, 1].map(|axis| fixed(eye.at[axis] + first[axis] * depth));
        for (pixels, &[top, end]) in pixels[..width].chunks_mut(STRETCH).zip(&covered) {
            if !(top..end).contains(&(y as u16)) {
                row.fill(view, pixels, at);
            }
            at = row.after(at, STRETCH);
        }
    }
}

impl<'a> Row<'a> {
    #[inline(always)]
    fn after(&self, at: [i32; 2], pixels: usize) -> [i32; 2] {
        [0, 1].map(|axis| at[axis] + self.step[axis] * pixels as i32)
    }

    /// Fills a stretch, one cell's part of it at a time.
    #[inline(always)]
    fn fill(&self, view: &View<'a>, mut pixels: &mut [u8], mut at: [i32; 2]) {
        while !pixels.is_empty() {
            let [u, v] = at;
            let (tile, light) =
                view.scene.patch_at(u >> 16, v >> 16).map_or((Tile(0), 0), |patch| {
                    let [a, b, c, d] = patch.light.map(i32::from);
                    let blend =
                        |from: i32, to: i32, at: i32| from + (((to - from) * (at & 0xffff)) >> 16);
                    let light = blend(blend(a, b, u), blend(d, c, u), v);
                    (if self.is_floor { patch.floor } else { patch.ceiling }, light)
                });
            let is_in_cell = |[x, y]: [i32; 2]| ((x ^ u) | (y ^ v)) >> 16 == 0;
            let sampler = view.sampler_in(tile, light, self.fog, self.level);
            let sample = |u, v| sampler.colour(sampler.texel(u, v));
            if is_in_cell(self.after(at, STRETCH - 1)) {
                return fill_stretch(pixels, at, self.step, sample);
            }
            while is_in_cell(at)
                && let Some(pixel) = pixels.split_off_first_mut()
            {
                (*pixel, at) = (sample(at[0], at[1]), self.after(at, 1));
            }
        }
    }
}
