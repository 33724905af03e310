//! Fog in 256 colours: a table for each thickness, and a dither between neighbouring tables.

use bytemuck::{Pod, Zeroable};
use temblor_base::math;

use super::prepared::ColourMap;
use super::sweep::Runs;
use super::target::{Depths, Target};
use crate::atmosphere::Fog;
use crate::cook::Blender;

/// The steps from clear air to solid fog.
pub(super) const FOG_STEPS: usize = 16;
/// A thickness counts quarters of a step.
const SOLID: i32 = 4 * (FOG_STEPS as i32 - 1);
/// The pixels of a run that share one reading of the fog's thickness.
const STRETCH: usize = 8;

pub(super) type Table = [u8; 256];

/// Each colour through each thickness of fog.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FogTables {
    pub(super) tables: [Table; FOG_STEPS],
    /// The red, green and blue that the tables were made for, and then 1. All zeros until they are made.
    made_for: [u8; 4],
}

impl FogTables {
    pub(super) fn make_for(
        &mut self,
        colour @ [red, green, blue]: [u8; 3],
        blender: &mut Blender<'_>,
    ) {
        if core::mem::replace(&mut self.made_for, [red, green, blue, 1]) != [red, green, blue, 1] {
            for (step, table) in self.tables.iter_mut().enumerate() {
                let opacity = (step * 255 / (FOG_STEPS - 1)) as u8;
                *table = core::array::from_fn(|under| match step {
                    0 => under as u8,
                    _ => blender.overlay(colour, opacity, under as u8),
                });
            }
        }
    }
}

/// A level's fog in one frame.
#[derive(Clone, Copy)]
pub(super) struct Haze<'a> {
    tables: &'a [Table; FOG_STEPS],
    /// Where it begins and where it hides all, in sixteenths of a unit.
    reach: [i32; 2],
    /// Its thickness over the sky.
    on_sky: i32,
}

impl<'a> Haze<'a> {
    pub(super) fn new(fog: Fog, tables: &'a mut FogTables, blender: &mut Blender<'_>) -> Self {
        tables.make_for(fog.colour, blender);
        let [start, end] = fog.reach.map(|distance| (16.0 * distance) as i32);
        let on_sky = math::round((1.0 - fog.sky_clarity) * SOLID as f32);
        Self { tables: &tables.tables, reach: [start, end.max(start + 1)], on_sky }
    }

    /// Its thickness at a depth that has some bits of fraction.
    #[inline]
    pub(super) fn thickness(&self, depth: i32, fraction: u32) -> i32 {
        let ([start, end], distance) = (self.reach, (1 << 28) / (depth >> (fraction - 8)).max(1));
        (distance.clamp(start, end) - start) * SOLID / (end - start)
    }

    /// The same at a distance ahead.
    pub(super) fn thickness_at(&self, distance: f32) -> i32 {
        self.thickness(((1 << 24) as f32 / math::max(distance, 1.0)) as i32, 8)
    }

    /// What a colour becomes at a pixel.
    #[inline(always)]
    pub(super) fn veiled(&self, index: u8, thickness: i32, x: usize, y: usize) -> u8 {
        self.table(thickness, x, y)[usize::from(index)]
    }

    #[inline(always)]
    fn table(&self, thickness: i32, x: usize, y: usize) -> &Table {
        let step = (thickness + [[0, 2], [3, 1]][y % 2][x % 2]) as usize / 4;
        &self.tables[step % FOG_STEPS]
    }

    /// Fogs some of a row evenly.
    #[inline(always)]
    fn veil(&self, pixels: &mut [u8], thickness: i32, x: usize, y: usize) {
        if thickness <= 0 {
            return;
        }
        let [even, odd] = [x, x + 1].map(|x| self.table(thickness, x, y));
        let (fours, rest) = pixels.as_chunks_mut();
        for four in fours {
            let [a, b, c, d] = *four;
            *four = [
                even[usize::from(a)],
                odd[usize::from(b)],
                even[usize::from(c)],
                odd[usize::from(d)],
            ];
        }
        rest.iter_mut()
            .zip([even, odd, even])
            .for_each(|(it, table)| *it = table[usize::from(*it)]);
    }

    /// Fogs runs that have been drawn: a polygon's, given its `depths`, or else the sky's.
    #[inline(never)]
    pub(super) fn cover(&self, target: &mut Target<'_>, runs: Runs<'_>, depths: Option<Depths>) {
        for run in runs {
            let (x, y, pixels) = (usize::from(run.x), usize::from(run.y), target.pixels(run));
            let len = pixels.len();
            let thickness_from = |start: usize| {
                depths.map_or(self.on_sky, |Depths { plane, fraction }| {
                    self.thickness(plane.at(x + start + STRETCH.min(len - start) / 2, y), fraction)
                })
            };
            // It only grows or only shrinks along a run, so all that is left is even once it is the last's.
            let last_start = len.saturating_sub(1) / STRETCH * STRETCH;
            let (last, mut start) = (thickness_from(last_start), 0);
            while start < len {
                let thickness = if start == last_start { last } else { thickness_from(start) };
                let end = if thickness == last { len } else { start + STRETCH };
                self.veil(&mut pixels[start..end], thickness, x + start, y);
                start = end;
            }
        }
    }

    /// The colour map for a model that is some way ahead, which is made in `room` if need be.
    pub(super) fn colour_map<'m>(
        &self,
        plain: &'m ColourMap,
        distance: f32,
        room: &'m mut ColourMap,
    ) -> &'m ColourMap {
        let step = (self.thickness_at(distance) as usize + 2) / 4;
        if step == 0 {
            return plain;
        }
        let table = &self.tables[step % FOG_STEPS];
        room.iter_mut().zip(plain).for_each(|(to, &index)| *to = table[usize::from(index)]);
        room
    }
}
