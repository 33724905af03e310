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
const MAX_DRAW_COMMANDS: usize = 512;

/// The most rows of a game's own menu that can be tapped.
const MAX_ROWS: usize = 24;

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
    /// The texel at which it starts.
    pub(crate) corner: [u16; 2],
}

impl Image {
    /// Those of `count` rows, from `first` down, that the picture has.
    pub fn rows(&self, first: i16, count: i16) -> Self {
        self.part(Rect::new(0, first, self.width, count))
    }

    /// As much of a rectangle of its pixels as the picture has.
    pub fn part(&self, Rect { x, y, width, height }: Rect) -> Self {
        let cut = |axis: usize, first: i16, count: i16, side: i16| {
            let [first, end] =
                [first, first.saturating_add(count.max(0))].map(|at| at.clamp(0, side));
            let texel =
                |at: i16| (at as u32 * u32::from(self.texels[axis]) / side.max(1) as u32) as u16;
            (end - first, self.corner[axis] + texel(first), texel(end) - texel(first))
        };
        let ((width, left, across), (height, top, down)) =
            (cut(0, x, width, self.width), cut(1, y, height, self.height));
        Self { width, height, corner: [left, top], texels: [across, down], ..*self }
    }
}

/// The tint that changes nothing.
pub(crate) const WHITE: [u8; 4] = [u8::MAX; 4];

#[derive(Clone, Copy)]
pub(crate) enum DrawCommand {
    Image { image: Image, place: Rect, tint: [u8; 4] },
    Fill { place: Rect, colour: [u8; 4] },
    Text { glyphs: u16, side: i16, tint: [u8; 4] },
}

/// A magnification about a point.
#[derive(Clone, Copy)]
struct Zoom {
    centre: [i16; 2],
    /// The pixels that a character's side becomes.
    side: i16,
}

impl Zoom {
    const NONE: Self = Self { centre: [0; 2], side: GLYPH };

    #[inline]
    fn point(self, point: [i16; 2]) -> [i16; 2] {
        if self.side == GLYPH {
            return point;
        }
        [0, 1].map(|axis| {
            let away = i32::from(point[axis]) - i32::from(self.centre[axis]);
            let moved = (away * i32::from(self.side)).div_euclid(GLYPH.into());
            (i32::from(self.centre[axis]) + moved).clamp(i16::MIN.into(), i16::MAX.into()) as i16
        })
    }

    /// Moves the edges, so that rectangles that touched still do.
    #[inline]
    fn rect(self, Rect { x, y, width, height }: Rect) -> Rect {
        let [right, bottom] = self.point([x.saturating_add(width), y.saturating_add(height)]);
        let [x, y] = self.point([x, y]);
        Rect::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub(crate) at: [i16; 2],
    pub(crate) code: u8,
}

/// A frame's flat drawing, in order, for a renderer to carry out.
pub struct Canvas {
    pub(crate) commands: heapless::Vec<DrawCommand, MAX_DRAW_COMMANDS>,
    pub(crate) glyphs: heapless::Vec<Glyph, MAX_GLYPHS>,
    pub(crate) overflows: u32,
    rows: heapless::Vec<(Rect, u8), MAX_ROWS>,
    zoom: Zoom,
}

impl Canvas {
    /// A canvas with nothing on it.
    pub const fn new() -> Self {
        Self {
            commands: heapless::Vec::new(),
            glyphs: heapless::Vec::new(),
            overflows: 0,
            rows: heapless::Vec::new(),
            zoom: Zoom::NONE,
        }
    }

    /// Takes everything off.
    pub fn erase(&mut self) {
        self.commands.clear();
        self.glyphs.clear();
        self.rows.clear();
        self.overflows = 0;
        self.unzoom();
    }

    /// Magnifies about `centre` all that is drawn from now on, so that a character is `side` pixels
    /// across instead of [`GLYPH`].
    pub fn zoom(&mut self, centre: [i16; 2], side: i16) {
        self.zoom = Zoom { centre, side: side.clamp(1, 8 * GLYPH) };
    }

    /// Ends a [`Canvas::zoom`].
    pub fn unzoom(&mut self) {
        self.zoom = Zoom::NONE;
    }

    /// Notes where a numbered row of a game's own menu has been drawn, so that it can be tapped.
    pub fn mark_row(&mut self, place: Rect, number: u8) {
        self.rows.push((self.zoom.rect(place), number)).ok();
    }

    /// The number of the row that has a pixel.
    pub fn row_at(&self, pixel: [i16; 2]) -> Option<u8> {
        self.rows.iter().find(|(place, _)| place.contains(pixel)).map(|&(_, number)| number)
    }

    /// Draws a picture at its own size, with index 255 clear.
    pub fn image(&mut self, x: i16, y: i16, image: &Image) {
        self.stretched(Rect::new(x, y, image.width, image.height), image, u8::MAX);
    }

    /// Draws a picture to fill `place`.
    pub fn stretched(&mut self, place: Rect, image: &Image, opacity: u8) {
        self.tinted(place, image, [u8::MAX, u8::MAX, u8::MAX, opacity]);
    }

    /// The same, with its red, green, blue and opacity multiplied by a tint's.
    pub fn tinted(&mut self, place: Rect, image: &Image, tint: [u8; 4]) {
        let place = self.zoom.rect(place);
        if place.on_screen().is_some() {
            self.add(DrawCommand::Image { image: *image, place, tint });
        }
    }

    /// Fills a rectangle with red, green, blue and opacity.
    pub fn fill(&mut self, place: Rect, colour: [u8; 4]) {
        if let Some(place) = self.zoom.rect(place).on_screen() {
            self.add(DrawCommand::Fill { place, colour });
        }
    }

    /// Draws one line in the game's font, from its top left corner.
    pub fn text(&mut self, x: i16, y: i16, text: &[u8]) {
        self.tinted_text(x, y, text, WHITE);
    }

    /// The same in a tint.
    pub fn tinted_text(&mut self, x: i16, y: i16, text: &[u8], tint: [u8; 4]) {
        let ([mut x, y], side) = (self.zoom.point([x, y]), self.zoom.side);
        for &code in text {
            if code & 0x7f != b' '
                && x > -side
                && x < SCREEN_WIDTH
                && y > -side
                && y < SCREEN_HEIGHT
            {
                self.glyph(Glyph { at: [x, y], code }, tint);
            }
            x = x.saturating_add(side);
        }
    }

    fn glyph(&mut self, glyph: Glyph, tint: [u8; 4]) {
        let side = self.zoom.side;
        let goes_on = |command: &DrawCommand| matches!(*command, DrawCommand::Text { side: last, tint: hue, .. } if (last, hue) == (side, tint));
        if !self.commands.last().is_some_and(goes_on) {
            self.add(DrawCommand::Text { glyphs: 0, side, tint });
        }
        match self.commands.last_mut() {
            Some(DrawCommand::Text { glyphs, .. }) if self.glyphs.push(glyph).is_ok() => {
                *glyphs += 1
            }
            _ => self.overflows += 1,
        }
    }

    fn add(&mut self, command: DrawCommand) {
        self.overflows += u32::from(self.commands.push(command).is_err());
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
        // Neighbours in a row become one fill, since a frame has room for few.
        let mut pixels = pixels.into_iter().peekable();
        while let Some(Pixel(at, colour)) = pixels.next() {
            let mut run = Rectangle::new(at, Size::new(1, 1));
            while pixels.next_if_eq(&Pixel(at + run.size.x_axis(), colour)).is_some() {
                run.size.width += 1;
            }
            self.fill_solid(&run, colour)?;
        }
        Ok(())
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
