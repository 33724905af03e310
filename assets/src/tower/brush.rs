//! Paints shaded shapes on a tile. Light comes from the top left.

use crate::image::{Image, bevel};
use crate::noise::grain;
use crate::palette::{CLEAR, FIRST_FULLBRIGHT, GREY, Ramp};

/// The pixels along a tile.
pub(super) const SIDE: i32 = 64;

/// A hue and a brightness.
pub(super) type Paint = (Ramp, f32);

pub(super) fn tile(paint: impl Fn(i32, i32) -> u8) -> Image {
    Image::from_fn(SIDE, SIDE, paint)
}

pub(super) fn blank() -> Image {
    Image::filled(SIDE, SIDE, CLEAR)
}

impl Image {
    /// Paints the pixels of a rectangle for which `shade` gives a change of brightness.
    fn dab(
        mut self,
        [left, top, right, bottom]: [i32; 4],
        (ramp, level): Paint,
        shade: impl Fn(i32, i32) -> Option<f32>,
    ) -> Self {
        for y in top.max(0)..bottom.min(SIDE) {
            for x in left.max(0)..right.min(SIDE) {
                if let Some(change) = shade(x, y) {
                    self.pixels[(y * SIDE + x) as usize] =
                        ramp.shade(level + change + grain(x, y, 70) * 0.07);
                }
            }
        }
        self
    }

    /// A flat rectangle, from its left, top, width and height.
    pub(super) fn patch(self, [x, y, width, height]: [i32; 4], paint: Paint) -> Self {
        self.dab([x, y, x + width, y + height], paint, |_, _| Some(0.0))
    }

    /// A raised one.
    pub(super) fn plate(self, [left, top, width, height]: [i32; 4], paint: Paint) -> Self {
        self.dab([left, top, left + width, top + height], paint, |x, y| {
            Some(bevel(x - left, y - top, width, height))
        })
    }

    /// An egg, from its middle and its radii.
    pub(super) fn blob(self, [middle_x, middle_y, across, down]: [i32; 4], paint: Paint) -> Self {
        self.dab(
            [middle_x - across, middle_y - down, middle_x + across, middle_y + down],
            paint,
            |x, y| {
                let [u, v] = [(x - middle_x, across), (y - middle_y, down)]
                    .map(|(away, radius)| (away as f32 + 0.5) / radius as f32);
                roundness(u, v)
            },
        )
    }

    /// Round rods through some points, that taper from one radius to another.
    pub(super) fn limb(self, points: &[[i32; 2]], [first, last]: [f32; 2], paint: Paint) -> Self {
        let count = (points.len() - 1) as f32;
        points.windows(2).zip(0..).fold(self, |image, (pair, index)| {
            let ([ax, ay], [bx, by], margin) = (pair[0], pair[1], first.max(last) as i32 + 1);
            let [dx, dy] = [bx - ax, by - ay].map(|part| part as f32);
            image.dab(
                [
                    ax.min(bx) - margin,
                    ay.min(by) - margin,
                    ax.max(bx) + margin,
                    ay.max(by) + margin,
                ],
                paint,
                |x, y| {
                    let [x, y] = [x - ax, y - ay].map(|part| part as f32 + 0.5);
                    let along = ((x * dx + y * dy) / (dx * dx + dy * dy + 0.001)).clamp(0.0, 1.0);
                    let radius = first + (last - first) * (index as f32 + along) / count;
                    roundness((x - along * dx) / radius, (y - along * dy) / radius)
                },
            )
        })
    }

    /// Paints something for each of some values.
    pub(super) fn each<T>(
        self,
        values: impl IntoIterator<Item = T>,
        paint: impl Fn(Self, T) -> Self,
    ) -> Self {
        values.into_iter().fold(self, paint)
    }

    /// Gives what does not glow a dark edge, which keeps a figure apart from a wall of its own colour.
    pub(super) fn outlined(&self) -> Self {
        tile(|x, y| {
            let is_edge = [[1, 0], [-1, 0], [0, 1], [0, -1]]
                .iter()
                .any(|[dx, dy]| self.get(x + dx, y + dy) < FIRST_FULLBRIGHT);
            if self.get(x, y) == CLEAR && is_edge { GREY.shade(0.06) } else { self.get(x, y) }
        })
    }

    /// The same figure, fallen on its side and seen from standing height.
    pub(super) fn fallen(&self) -> Self {
        tile(|x, y| self.get(32 + (y - 57) * 2, x))
    }
}

/// The shading of a ball at a place on its disc.
fn roundness(u: f32, v: f32) -> Option<f32> {
    let squared = u * u + v * v;
    (squared <= 1.0).then_some(0.06 - 0.1 * u - 0.07 * v - 0.16 * squared)
}
