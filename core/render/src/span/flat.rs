//! Carries out a [`Canvas`], stretched from the PSP's screen to the frame.

use temblor_base::View;
use temblor_formats::picture::CLEAR;

use super::{Area, FrameBuffer};
use crate::canvas::{DrawCommand, WHITE};
use crate::cook::{Blender, swizzled_offset};
use crate::{Canvas, GLYPH, Image, Rect};

/// This many texels of a swizzled row are side by side, from any multiple of it.
const PIECE: usize = 16;

/// Part of a picture.
struct Source<'a> {
    texels: &'a [u8],
    stride: usize,
    corner: [usize; 2],
    size: [usize; 2],
}

/// Pictures are in one of two parts of the block.
pub(super) fn draw(
    buffer: &mut FrameBuffer<'_>,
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
            corner: image.corner.map(usize::from),
            size: image.texels.map(usize::from),
        }
    };
    let mut glyphs = &canvas.glyphs[..];
    for command in &canvas.commands {
        match *command {
            DrawCommand::Fill { place, colour: [red, green, blue, opacity] } => {
                // Most fills are small, and meet few of the colours.
                let mut blends = [None; 256];
                for row in buffer.area(place).rows(buffer.pixels, buffer.stride) {
                    recolour(row, &mut blends, &mut |under| {
                        blender.overlay([red, green, blue], opacity, under)
                    });
                }
            }
            DrawCommand::Image { ref image, place, tint } => {
                buffer.put(place, &source(image), CLEAR, tint, blender)
            }
            DrawCommand::Text { glyphs: count, side, tint } => {
                let (run, font) =
                    (glyphs.split_off(..usize::from(count)).unwrap_or_default(), source(font));
                for glyph in run {
                    let corner = [glyph.code % 16, glyph.code / 16]
                        .map(|cell| usize::from(cell) * GLYPH as usize);
                    buffer.put(
                        Rect::new(glyph.at[0], glyph.at[1], side, side),
                        &Source { corner, size: [GLYPH as usize; 2], ..font },
                        0,
                        tint,
                        blender,
                    );
                }
            }
        }
    }
}

/// Changes pixels by a table, whose entries are made when they are first wanted.
#[inline(never)]
fn recolour(pixels: &mut [u8], table: &mut [Option<u8>; 256], make: &mut dyn FnMut(u8) -> u8) {
    for pixel in pixels {
        *pixel = *table[usize::from(*pixel)].get_or_insert_with(|| make(*pixel));
    }
}

impl FrameBuffer<'_> {
    /// As much of a rectangle as is in the frame.
    fn shown(&self, place: Rect) -> Area {
        let Area { start, end } = self.area(place);
        Area {
            start: start.map(|at| at.max(0)),
            end: [0, 1].map(|axis| end[axis].min(self.size[axis] as i32)),
        }
    }

    /// Draws all but the texels that are `clear`, in a tint.
    fn put(
        &mut self,
        place: Rect,
        source: &Source<'_>,
        clear: u8,
        tint: [u8; 4],
        blender: &mut Blender<'_>,
    ) {
        if tint == WHITE {
            return self.paste(place, source, clear);
        }
        self.stamp(place, source, |index, pixel| {
            if index != clear {
                let own = blender.colour(index);
                let colour = [0, 1, 2]
                    .map(|part| ((u16::from(own[part]) * (u16::from(tint[part]) + 1)) >> 8) as u8);
                *pixel = blender.overlay(colour, tint[3], *pixel);
            }
        })
    }

    /// Lets `combine` change each pixel of a rectangle by its nearest texel.
    #[inline]
    fn stamp(&mut self, place: Rect, source: &Source<'_>, mut combine: impl FnMut(u8, &mut u8)) {
        let (whole, shown) = (self.area(place), self.shown(place));
        if shown.size().contains(&0) || source.size.contains(&0) {
            return;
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

    /// The same with no tint.
    #[inline(never)]
    fn paste(&mut self, place: Rect, source: &Source<'_>, clear: u8) {
        let (whole, area) = (self.area(place), self.shown(place));
        let skipped = source.corner[0] % PIECE;
        let put = |index: u8, pixel: &mut u8| {
            if index != clear {
                *pixel = index
            }
        };
        if whole.size() != source.size
            || area.start != whole.start
            || area.size().contains(&0)
            || skipped != 0 && skipped + source.size[0] > PIECE
        {
            return self.stamp(place, source, put);
        }
        // A texel to a pixel is most of the status bar, and most of that has no holes.
        for (y, row) in (source.corner[1]..).zip(area.rows(self.pixels, self.stride)) {
            let texels = &source.texels[swizzled_offset(source.corner[0], y, source.stride)..];
            let apart = swizzled_offset(PIECE, 0, source.stride);
            let put_each = |pixels: &mut [u8], texels: &[u8]| {
                pixels.iter_mut().zip(texels).for_each(|(pixel, &index)| put(index, pixel))
            };
            let (pieces, rest) = row.as_chunks_mut::<PIECE>();
            for (place, pixels) in pieces.iter_mut().enumerate() {
                match texels[place * apart..].first_chunk() {
                    Some(texels) if lacks(texels, clear) => *pixels = *texels,
                    texels => texels.into_iter().for_each(|texels| put_each(pixels, texels)),
                }
            }
            if !rest.is_empty() {
                put_each(rest, &texels[pieces.len() * apart..]);
            }
        }
    }
}

/// Whether an index is not among some, found a word at a time.
#[inline(always)]
fn lacks(texels: &[u8; PIECE], index: u8) -> bool {
    const ONES: u32 = u32::from_ne_bytes([1; 4]);
    let words: [u32; PIECE / 4] = bytemuck::cast(*texels);
    // Only a byte that is zero gains its top bit when one is taken from it.
    let gained = words
        .map(|word| word ^ (ONES * u32::from(index)))
        .map(|word| word.wrapping_sub(ONES) & !word);
    gained.into_iter().fold(0, |any, word| any | word) & ONES << 7 == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_is_found_in_any_place_and_no_other_is_taken_for_it() {
        for (index, other, place) in [0, CLEAR].into_iter().flat_map(|index| {
            (0..=u8::MAX).map(move |other| (index, other, usize::from(other) % PIECE))
        }) {
            let mut texels = [other; PIECE];
            assert_eq!(lacks(&texels, index), other != index);
            texels[place] = index;
            assert!(!lacks(&texels, index));
        }
    }
}
