//! Carries out a [`Canvas`].

use bytemuck::{Pod, Zeroable};

use super::command::{Primitive, vertex};
use super::list::List;
use super::palettes::{Gamma, Palette};
use super::state::{Blend, Depth, Sampling, Texel};
use crate::canvas::{DrawCommand, Glyph};
use crate::{Canvas, GLYPH, Image, Rect};

pub(super) const FIELDS: u32 = vertex::SHORT_TEXEL | vertex::SHORT_POSITION | vertex::ON_SCREEN;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    texel: [u16; 2],
    pixel: [i16; 3],
}

pub(super) fn corners(
    Rect { x, y, width, height }: Rect,
    texel: [u16; 2],
    texels: [u16; 2],
) -> [Vertex; 2] {
    [
        Vertex { texel, pixel: [x, y, 0] },
        Vertex {
            texel: [texel[0] + texels[0], texel[1] + texels[1]],
            pixel: [x.saturating_add(width), y.saturating_add(height), 0],
        },
    ]
}

/// Blends a colour, which the gamma has been applied to, into a rectangle.
pub(super) fn fill(list: &mut List<'_>, place: Rect, colour: [u8; 4]) {
    list.depth(Depth::Ignore);
    list.blend(Blend::Alpha);
    list.untextured();
    list.colour(colour);
    list.draw_copy(Primitive::Sprites, FIELDS, &corners(place, [0; 2], [0; 2]));
}

/// `address_of` says where the GE sees each palette.
pub(super) fn draw(
    list: &mut List<'_>,
    canvas: &Canvas,
    font: &Image,
    gamma: &Gamma,
    address_of: impl Fn(Palette) -> u32,
) {
    let mut loaded = None;
    let mut begin = |list: &mut List<'_>, image: &Image, palette, sampling, tint| {
        if loaded.replace(palette) != Some(palette) {
            list.palette(address_of(palette));
        }
        list.textured(sampling, Texel::Tinted);
        list.colour(tint);
        list.texture(image.texture);
    };
    list.depth(Depth::Ignore);
    list.blend(Blend::Alpha);
    // A clear texel is left out, since blending it would dither its pixel a second time.
    list.least_alpha(Some(0));
    list.holes(true);
    let mut glyphs = &canvas.glyphs[..];
    for command in &canvas.commands {
        match *command {
            DrawCommand::Fill { place, colour: [red, green, blue, alpha] } => {
                fill(list, place, gamma.apply([red, green, blue], alpha))
            }
            DrawCommand::Image { ref image, place, tint } => {
                let is_exact = [place.width, place.height].map(|side| side as u16) == image.texels;
                begin(
                    list,
                    image,
                    Palette::Holed,
                    if is_exact { Sampling::Sharp } else { Sampling::Clamped },
                    tint,
                );
                // Filtering would blend the last row and column with the clear texels after them.
                let texels = image.texels.map(|side| side - u16::from(!is_exact && side > 1));
                list.draw_copy(Primitive::Sprites, FIELDS, &corners(place, image.corner, texels));
            }
            DrawCommand::Text { glyphs: count, side, tint } => {
                let run;
                (run, glyphs) = glyphs.split_at(count.into());
                begin(list, font, Palette::Keyed, Sampling::Sharp, tint);
                draw_text(list, run, side);
            }
        }
    }
}

fn draw_text(list: &mut List<'_>, glyphs: &[Glyph], side: i16) {
    let Some((squares, address)) = list.alloc(glyphs.len()) else { return };
    for (square, &Glyph { at: [x, y], code }) in squares.iter_mut().zip(glyphs) {
        *square = corners(
            Rect::new(x, y, side, side),
            [code % 16, code / 16].map(|cell| u16::from(cell) * GLYPH as u16),
            [GLYPH as u16; 2],
        );
    }
    list.draw_at(Primitive::Sprites, FIELDS, address, 2 * glyphs.len());
}
