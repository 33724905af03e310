//! Upright strips, one pixel wide. Each pixel of one is in another line of the CPU's cache, so
//! neighbours are gathered, and drawn together a few rows at a time.

use core::ops::Range;

use temblor_formats::picture::CLEAR;

use super::super::FrameBuffer;
use super::{Sampler, WINDOW};
use crate::MAX_SPAN_SIZE;

/// The columns and the rows that are drawn together.
const BATCH: usize = 64;
const BAND: usize = 16;

/// Something upright in one column.
pub(super) struct Strip<'a> {
    pub(super) sampler: Sampler<'a>,
    pub(super) x: usize,
    /// Those that have yet to be drawn.
    pub(super) rows: Range<usize>,
    /// The first one's place in the tile, and what each adds to `v`.
    pub(super) u: i32,
    pub(super) v: i32,
    pub(super) step: i32,
    pub(super) depth: u16,
}

impl Strip<'_> {
    /// Draws some of its first rows as a wall, which has no holes and nothing before it.
    #[inline(always)]
    fn draw_solid(&mut self, rows: Range<usize>, pixels: &mut [u8], stride: usize) {
        let (sampler, column, step) = (self.sampler, self.sampler.column(self.u), self.step);
        let pixels = &mut pixels[..rows.end * stride];
        let (mut at, mut v) = (rows.start * stride + self.x, self.v);
        // A tall wall has many pixels to a texel.
        while at < pixels.len() {
            let row = sampler.row(v);
            let colour = sampler.colour(sampler.texels[(row + column) % WINDOW]);
            while let Some(pixel) = pixels.get_mut(at) {
                (*pixel, at, v) = (colour, at + stride, v + step);
                if sampler.row(v) != row {
                    break;
                }
            }
        }
        self.v = v;
    }

    /// The same with holes, and against those rows' depths.
    #[inline(always)]
    fn draw_masked(&mut self, top: usize, depths: &mut [u16], pixels: &mut [u8], stride: usize) {
        let Self { sampler, u, mut v, step, depth, .. } = *self;
        let mut at = top * stride + self.x;
        for nearest in depths {
            let texel = sampler.texel(u, v);
            if texel != CLEAR && depth <= *nearest {
                (*nearest, pixels[at]) = (depth, sampler.colour(texel));
            }
            (at, v) = (at + stride, v + step);
        }
        self.v = v;
    }
}

/// Strips in different columns that wait to be drawn: as walls, unless there are depths.
pub(super) struct Strips<'a>(heapless::Vec<Strip<'a>, BATCH>);

impl<'a> Strips<'a> {
    pub(super) fn new() -> Self {
        Self(heapless::Vec::new())
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        strip: Strip<'a>,
        buffer: &mut FrameBuffer<'_>,
        depths: Option<&mut DepthColumns<'_>>,
    ) {
        if !strip.rows.is_empty() && self.0.push(strip).is_ok() && self.0.is_full() {
            self.flush(buffer, depths);
        }
    }

    #[inline(never)]
    pub(super) fn flush(
        &mut self,
        buffer: &mut FrameBuffer<'_>,
        mut depths: Option<&mut DepthColumns<'_>>,
    ) {
        let (pixels, stride) = (&mut *buffer.pixels, buffer.stride);
        let (mut top, mut end) = (usize::MAX, 0);
        for strip in &self.0 {
            (top, end) = (top.min(strip.rows.start), end.max(strip.rows.end));
        }
        while top < end {
            top += BAND;
            for strip in &mut self.0 {
                let rows = strip.rows.start..strip.rows.end.min(top);
                if rows.is_empty() {
                    continue;
                }
                strip.rows.start = rows.end;
                match &mut depths {
                    Some(depths) => {
                        strip.draw_masked(rows.start, depths.open(strip.x, rows), pixels, stride)
                    }
                    None => strip.draw_solid(rows, pixels, stride),
                }
            }
        }
        self.0.clear();
    }
}

/// The depths of boxes and billboards, column by column. Only those that are used are cleared.
pub(super) struct DepthColumns<'a> {
    depths: &'a mut [u16],
    height: usize,
    /// For each column, the first row that has been cleared and the one after the last.
    cleared: heapless::Vec<[u16; 2], { MAX_SPAN_SIZE[0] as usize }>,
}

impl<'a> DepthColumns<'a> {
    #[inline(always)]
    pub(super) fn new(depths: &'a mut [u16], [width, height]: [usize; 2]) -> Self {
        Self { depths, height, cleared: core::iter::repeat_n([0; 2], width).collect() }
    }

    /// Those of some rows of a column.
    #[inline]
    pub(super) fn open(&mut self, x: usize, rows: Range<usize>) -> &mut [u16] {
        let (column, cleared) = (&mut self.depths[x * self.height..], &mut self.cleared[x]);
        let [top, end] = if cleared[1] == 0 { [rows.start; 2] } else { cleared.map(usize::from) };
        if rows.start < top {
            column[rows.start..top].fill(u16::MAX);
        }
        if end < rows.end {
            column[end..rows.end].fill(u16::MAX);
        }
        *cleared = [top.min(rows.start) as u16, end.max(rows.end) as u16];
        &mut column[rows]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_depth_is_cleared_when_it_is_first_opened_and_never_again() {
        const FAR: u16 = u16::MAX;
        let mut stale = [7; 16];
        let mut depths = DepthColumns::new(&mut stale, [2, 8]);
        depths.open(1, 3..5).copy_from_slice(&[1, 2]);
        assert_eq!(depths.open(1, 6..7), [FAR]);
        assert_eq!(depths.open(1, 1..8), [FAR, FAR, 1, 2, FAR, FAR, FAR]);
        assert_eq!(stale[..9], [7; 9]);
    }
}
