//! The flat things over the view: status bar, text, console.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Pixel, RgbColor, Size};
use embedded_graphics_core::primitives::Rectangle;

use crate::cook::Texture;
use crate::{Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

/// The width and height of a character.
pub const GLYPH: i16 = 8;
/// The most characters in a frame: a full console over a full status bar.
const MAX_GLYPHS: usize = 2560;
/// The most pictures, fills and runs of text in a frame.
const MAX_STROKES: usize = 512;

/// A picture from [`Renderer::load_picture`](crate::Renderer::load_picture) or
/// [`Renderer::wad_picture`](crate::Renderer::wad_picture), good until the game changes.
#[derive(Clone, Copy)]
pub struct Image {
    /// Pixels across.
    pub width: i16,
    /// Pixels down.
    pub height: i16,
    pub(crate) texture: Texture,
    /// How much of the texture it fills.
    pub(crate) texels: [u16; 2],
}

#[derive(Clone, Copy)]
pub(crate) enum Stroke {
    Image { image: Image, place: Rect, opacity: u8 },
    Fill { place: Rect, colour: [u8; 4] },
    Text { glyphs: u16 },
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub(crate) at: [i16; 2],
    pub(crate) code: u8,
}

/// A frame's flat drawing, in order, for a renderer to carry out.
pub struct Canvas {
    pub(crate) strokes: heapless::Vec<Stroke, MAX_STROKES>,
    pub(crate) glyphs: heapless::Vec<Glyph, MAX_GLYPHS>,
    pub(crate) overflows: u32,
}

impl Canvas {
    /// A canvas with nothing on it.
    pub const fn new() -> Self {
        Self { strokes: heapless::Vec::new(), glyphs: heapless::Vec::new(), overflows: 0 }
    }

    /// Takes everything off.
    pub fn erase(&mut self) {
        self.strokes.clear();
        self.glyphs.clear();
        self.overflows = 0;
    }

    /// Draws a picture at its own size, with index 255 clear.
    pub fn image(&mut self, x: i16, y: i16, image: &Image) {
        self.stretched(Rect::new(x, y, image.width, image.height), image, u8::MAX);
    }

    /// Draws a picture to fill `place`.
    pub fn stretched(&mut self, place: Rect, image: &Image, opacity: u8) {
        if place.on_screen().is_some() {
            self.add(Stroke::Image { image: *image, place, opacity });
        }
    }

    /// Fills a rectangle with red, green, blue and opacity.
    pub fn fill(&mut self, place: Rect, colour: [u8; 4]) {
        if let Some(place) = place.on_screen() {
            self.add(Stroke::Fill { place, colour });
        }
    }

    /// Draws one line in the game's font, from its top left corner.
    pub fn text(&mut self, x: i16, y: i16, text: &[u8]) {
        let mut x = x;
        for &code in text {
            if code & 0x7f != b' '
                && x > -GLYPH
                && x < SCREEN_WIDTH
                && y > -GLYPH
                && y < SCREEN_HEIGHT
            {
                self.glyph(Glyph { at: [x, y], code });
            }
            x = x.saturating_add(GLYPH);
        }
    }

    fn glyph(&mut self, glyph: Glyph) {
        if !matches!(self.strokes.last(), Some(Stroke::Text { .. })) {
            self.add(Stroke::Text { glyphs: 0 });
        }
        match self.strokes.last_mut() {
            Some(Stroke::Text { glyphs }) if self.glyphs.push(glyph).is_ok() => *glyphs += 1,
            _ => self.overflows += 1,
        }
    }

    fn add(&mut self, stroke: Stroke) {
        self.overflows += u32::from(self.strokes.push(stroke).is_err());
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|Pixel(at, colour)| {
            self.fill_solid(&Rectangle::new(at, Size::new(1, 1)), colour)
        })
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb888) -> Result<(), Infallible> {
        let Rectangle { top_left, size } =
            area.intersection(&Rectangle::new(Default::default(), self.size()));
        let place =
            Rect::new(top_left.x as i16, top_left.y as i16, size.width as i16, size.height as i16);
        self.fill(place, [colour.r(), colour.g(), colour.b(), u8::MAX]);
        Ok(())
    }
}
