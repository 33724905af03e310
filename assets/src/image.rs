//! Pictures made of palette indices.

use crate::palette::CLEAR;

/// A picture of palette indices, stored row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
    /// `width` times `height` palette indices.
    pub pixels: Vec<u8>,
}

impl Image {
    /// A picture of one colour.
    pub fn filled(width: i32, height: i32, colour: u8) -> Self {
        Self::from_fn(width, height, |_, _| colour)
    }

    /// A picture whose pixel at column `x` and row `y` is `paint(x, y)`.
    pub fn from_fn(width: i32, height: i32, paint: impl Fn(i32, i32) -> u8) -> Self {
        let pixels = (0..width * height).map(|at| paint(at % width, at / width)).collect();
        Self { width, height, pixels }
    }

    /// The pixel at a place, which is clear beyond the edges.
    pub(crate) fn get(&self, x: i32, y: i32) -> u8 {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if inside { self.pixels[(y * self.width + x) as usize] } else { CLEAR }
    }

    /// This picture with another laid over it, its top left corner at `left`, `top`.
    pub(crate) fn with(&self, other: &Self, left: i32, top: i32) -> Self {
        Self::from_fn(self.width, self.height, |x, y| match other.get(x - left, y - top) {
            CLEAR => self.get(x, y),
            colour => colour,
        })
    }

    /// This picture with another laid over its middle.
    pub(crate) fn with_centred(&self, other: &Self) -> Self {
        self.with(other, (self.width - other.width) / 2, (self.height - other.height) / 2)
    }
}

/// How far a pixel is from the nearest edge of a rectangle at the origin.
pub(crate) fn inset(x: i32, y: i32, width: i32, height: i32) -> i32 {
    x.min(y).min(width - 1 - x).min(height - 1 - y)
}

/// The change in brightness that makes a rectangle look raised and lit from the top left.
pub(crate) fn bevel(x: i32, y: i32, width: i32, height: i32) -> f32 {
    match inset(x, y, width, height) {
        0 => -0.24,
        1 if x == 1 || y == 1 => 0.12,
        1 => -0.1,
        _ => 0.0,
    }
}

/// The distance from a pixel's centre to a point on the pixel grid.
pub(crate) fn distance(x: i32, y: i32, to_x: i32, to_y: i32) -> f32 {
    libm::hypotf((x - to_x) as f32 + 0.5, (y - to_y) as f32 + 0.5)
}
