//! Carries out a [`Canvas`], stretched from the PSP's screen to the frame.

use temblor_base::View;
use temblor_formats::picture::CLEAR;

use super::{Area, Sheet};
use crate::canvas::Stroke;
use crate::cook::{Blender, swizzled_offset};
use crate::{Canvas, GLYPH, Image, Rect};

/// This many texels of a swizzled row are side by side, from any multiple of it.
const PIECE: usize = 8;

/// Part of a picture.
struct Source<'a> {
    texels: &'a [u8],
    stride: usize,
    corner: [usize; 2],
    size: [usize; 2],
}

/// Pictures are in one of two parts of the block.
pub(super) fn draw(
    sheet: &mut Sheet<'_>,
    canvas: &Canvas,
    font: &Image,
    [low, high]: [View<'_>; 2],
    blender: &mut Blender<'_>,
) {
    let source = |image: &Image| {
        let span = image.texture.span();
        let texels = if low.holds(span) { low } else { high }.get(span);
        Source {
            texels,
            stride: image.texture.stride(0),
            corner: [0, image.top.into()],
            size: image.texels.map(usize::from),
        }
    };
    let mut glyphs = &canvas.glyphs[..];
    for stroke in &canvas.strokes {
        match *stroke {
            Stroke::Fill { place, colour: [red, green, blue, opacity] } => {
                let table: [u8; 256] = core::array::from_fn(|under| {
                    blender.overlay([red, green, blue], opacity, under as u8)
                });
                sheet
                    .area(place)
                    .rows(sheet.pixels, sheet.stride)
                    .flatten()
                    .for_each(|pixel| *pixel = table[usize::from(*pixel)]);
            }
            Stroke::Image { ref image, place, opacity: u8::MAX } => {
                sheet.stamp(place, &source(image), |index, pixel| {
                    if index != CLEAR {
                        *pixel = index
                    }
                })
            }
            Stroke::Image { ref image, place, opacity } => {
                sheet.stamp(place, &source(image), |index, pixel| {
                    if index != CLEAR {
                        *pixel = blender.overlay(blender.colour(index), opacity, *pixel)
                    }
                })
            }
            Stroke::Text { glyphs: count, side } => {
                let (run, font) =
                    (glyphs.split_off(..usize::from(count)).unwrap_or_default(), source(font));
                for glyph in run {
                    let corner = [glyph.code % 16, glyph.code / 16]
                        .map(|cell| usize::from(cell) * GLYPH as usize);
                    sheet.stamp(
                        Rect::new(glyph.at[0], glyph.at[1], side, side),
                        &Source { corner, size: [GLYPH as usize; 2], ..font },
                        |index, pixel| {
                            if index != 0 {
                                *pixel = index
                            }
                        },
                    );
                }
            }
        }
    }
}

impl Sheet<'_> {
    /// Lets `combine` change each pixel of a rectangle by its nearest texel.
    #[inline]
    fn stamp(&mut self, place: Rect, source: &Source<'_>, mut combine: impl FnMut(u8, &mut u8)) {
        let whole = self.area(place);
        let shown = Area {
            start: whole.start.map(|at| at.max(0)),
            end: [0, 1].map(|axis| whole.end[axis].min(self.size[axis] as i32)),
        };
        if shown.size().contains(&0) || source.size.contains(&0) {
            return;
        }
        if whole.size() == source.size
            && source.corner[0].is_multiple_of(PIECE)
            && shown.start == whole.start
        {
            return self.copy(shown, source, combine);
        }
        let steps = [0, 1].map(|axis| (source.size[axis] << 16) / whole.size()[axis]);
        let [left, mut y] = [0, 1].map(|axis| {
            (source.corner[axis] << 16)
                + (shown.start[axis] - whole.start[axis]) as usize * steps[axis]
                + steps[axis] / 2
        });
        for row in shown.rows(self.pixels, self.stride) {
            let (texels, mut x) =
                (&source.texels[swizzled_offset(0, y >> 16, source.stride)..], left);
            for pixel in row {
                combine(texels[swizzled_offset(x >> 16, 0, source.stride)], pixel);
                x += steps[0];
            }
            y += steps[1];
        }
    }

    /// The same for a texel to a pixel, which is most of the status bar.
    #[inline(never)]
    fn copy(&mut self, area: Area, source: &Source<'_>, mut combine: impl FnMut(u8, &mut u8)) {
        for (y, row) in (source.corner[1]..).zip(area.rows(self.pixels, self.stride)) {
            let texels = &source.texels[swizzled_offset(0, y, source.stride)..];
            let mut put = |piece: usize, pixels: &mut [u8]| {
                let texels = &texels
                    [swizzled_offset(source.corner[0] + piece * PIECE, 0, source.stride)..]
                    [..PIECE];
                pixels.iter_mut().zip(texels).for_each(|(pixel, &index)| combine(index, pixel));
            };
            let (pieces, rest) = row.as_chunks_mut::<PIECE>();
            pieces.iter_mut().enumerate().for_each(|(piece, pixels)| put(piece, pixels));
            if !rest.is_empty() {
                put(pieces.len(), rest);
            }
        }
    }
}
