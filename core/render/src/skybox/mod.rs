//! Sky boxes: six pictures on the inside of a cube that is always around the eye.

mod painted;

use temblor_base::{IoError, Name, Region, Span, Vec3};
use temblor_formats::bitmap::Bitmap;
use temblor_resources::{Assets, LevelFile};
use temblor_storage::{Cause, LoadError};

use crate::cook::swizzled_offset;
use crate::palette::{Inverse, nearest};
use crate::warning::{Warning, Warnings};

/// The texels along a side of the box, when it comes from files and when it is painted.
const READ_SIDE: usize = 256;
const PAINTED_SIDE: usize = 128;

/// The end of each side's name, and the directions of its middle, its right and its bottom.
pub(crate) const SIDES: [(&[u8; 2], [Vec3; 3]); 6] = {
    const fn axis(x: i8, y: i8, z: i8) -> Vec3 {
        Vec3::new(x as f32, y as f32, z as f32)
    }
    let (east, west, north, south) = (axis(1, 0, 0), axis(-1, 0, 0), axis(0, 1, 0), axis(0, -1, 0));
    let (up, down) = (axis(0, 0, 1), axis(0, 0, -1));
    [
        (b"rt", [east, south, down]),
        (b"lf", [west, north, down]),
        (b"bk", [north, east, down]),
        (b"ft", [south, west, down]),
        (b"up", [up, south, east]),
        (b"dn", [down, south, west]),
    ]
};

/// What a box's texels are.
#[derive(Clone, Copy)]
pub(crate) enum TexelFormat {
    /// Swizzled 565, for the GE.
    Direct,
    /// Rows of the game's colours, through a table that is in the arena.
    Indexed(Span<Inverse>),
}

/// A box's sides end to end, in the order of [`SIDES`].
#[derive(Clone, Copy)]
pub(crate) struct SkyBox {
    pub(crate) texels: Span<u8>,
    pub(crate) side: usize,
}

impl SkyBox {
    /// The box that a level's keys name, or an `other`. A GoldSrc level always has one, which is painted if its files
    /// are missing.
    pub(crate) fn of(
        assets: &mut Assets<'_>,
        file: &LevelFile,
        other: Option<Name>,
        format: TexelFormat,
        warnings: &mut Warnings,
    ) -> Result<Option<Self>, Cause> {
        let level = file.level(assets.region.view());
        let named = other
            .as_ref()
            .map_or(level.sky_box(), |it| Some(it.as_bytes()))
            .filter(|it| !it.is_empty());
        let Some(name) = named.or(level.is_goldsrc.then_some(b"desert")).map(Name::truncated)
        else {
            return Ok(None);
        };
        let top = assets.library.memory.top();
        match Self::read(assets, &name, format) {
            Ok(sky) => return Ok(Some(sky)),
            // Few players have the skies that came with GoldSrc's games.
            Err(error) if error.is_missing() && file.is_goldsrc() => {}
            Err(error) => warnings.add(Warning::Sky(error)),
        }
        assets.library.memory.rewind(top);
        file.is_goldsrc().then(|| Self::paint(assets, &name, format)).transpose()
    }

    fn alloc(assets: &mut Assets<'_>, side: usize, format: TexelFormat) -> Result<Self, Cause> {
        let texel_len = if let TexelFormat::Direct = format { 2 } else { 1 };
        Ok(Self { texels: assets.alloc(SIDES.len() * side * side * texel_len, "the sky")?, side })
    }

    /// The texels of one of [`SIDES`].
    pub(crate) fn picture(&self, side: usize) -> Span<u8> {
        let len = self.texels.len() / SIDES.len();
        self.texels.slice(side * len..(side + 1) * len)
    }

    fn read(assets: &mut Assets<'_>, name: &Name, format: TexelFormat) -> Result<Self, LoadError> {
        let path = |side: usize, [joint, ending]: [&str; 2]| {
            let parts =
                [b"gfx/env/", name.as_bytes(), joint.as_bytes(), SIDES[side].0, ending.as_bytes()];
            Name::join(&parts).unwrap_or(*name)
        };
        let forms =
            [["", ".tga"], ["", ".png"], ["", ".pcx"], ["_", ".tga"], ["_", ".png"], ["", ".bmp"]];
        let side_len = READ_SIDE >> assets.library.quality.halvings().min(1);
        let sky =
            Self::alloc(assets, side_len, format).map_err(|cause| cause.of(name.as_bytes()))?;
        // Sides are mostly of one form. A box may lack those that its level never shows.
        let mut usual = None;
        for side in 0..SIDES.len() {
            let mut candidates = usual.into_iter().chain(forms);
            let Some(form) =
                candidates.find(|&form| assets.files().exists(path(side, form).as_bytes()))
            else {
                continue;
            };
            assets.with_file(path(side, form).as_bytes(), |assets, file| {
                sky.read_side(assets, file, side, format)
            })?;
            usual = Some(form);
        }
        usual.map(|_| sky).ok_or(Cause::Io(IoError::NotFound).of(path(0, forms[0]).as_bytes()))
    }

    fn read_side(
        &self,
        assets: &mut Assets<'_>,
        file: Span<u8>,
        side: usize,
        format: TexelFormat,
    ) -> Result<(), Cause> {
        let room = Bitmap::room_for(assets.region.get(file))?;
        assets.with_scratch(room, |assets, room| {
            let (mut writer, mut cache) = self.writer(assets, side, format);
            let (file, room) = cache.pair(file, room);
            let bitmap = Bitmap::parse(file, room)?;
            let [width, height] = bitmap.size;
            Ok(bitmap.for_each_row(&mut |y, row| {
                for y in (y * self.side).div_ceil(height)..((y + 1) * self.side).div_ceil(height) {
                    writer.fill_row(y, |x| row[x * width / self.side]);
                }
            })?)
        })
    }

    fn paint(assets: &mut Assets<'_>, name: &Name, format: TexelFormat) -> Result<Self, Cause> {
        let (sky, colours) =
            (Self::alloc(assets, PAINTED_SIDE, format)?, painted::SkyColours::of(name.as_bytes()));
        for (side, (_, [middle, right, down])) in SIDES.into_iter().enumerate() {
            let (mut writer, _) = sky.writer(assets, side, format);
            // The outermost texels are on the edges, so that neighbours agree there.
            let offset =
                |texel: usize| texel as i32 as f32 * (2.0 / (PAINTED_SIDE - 1) as f32) - 1.0;
            for y in 0..PAINTED_SIDE {
                writer
                    .fill_row(y, |x| colours.colour(middle + right * offset(x) + down * offset(y)));
            }
        }
        Ok(sky)
    }

    /// One side to fill, and the memory beyond it.
    fn writer<'a>(
        &self,
        assets: &'a mut Assets<'_>,
        side: usize,
        format: TexelFormat,
    ) -> (BoxWriter<'a>, Region<'a>) {
        let mut rest = assets.region.reborrow();
        let inverse = if let TexelFormat::Indexed(table) = format {
            Some(&rest.take(table)[0])
        } else {
            None
        };
        (BoxWriter { texels: rest.take(self.picture(side)), side: self.side, inverse }, rest)
    }
}

struct BoxWriter<'a> {
    texels: &'a mut [u8],
    side: usize,
    inverse: Option<&'a Inverse>,
}

impl BoxWriter<'_> {
    /// A sky is mostly gentle slopes of colour, so it is dithered.
    fn fill_row(&mut self, y: usize, colour: impl Fn(usize) -> [u8; 3]) {
        for x in 0..self.side {
            let nudge = [[1, 5], [7, 3]][y % 2][x % 2];
            let colour = colour(x).map(|level| (level - level / 33).saturating_add(nudge));
            if let Some(inverse) = self.inverse {
                self.texels[y * self.side + x] = nearest(inverse, colour.map(u32::from));
            } else {
                let [red, green, blue] = colour.map(|level| u16::from(level >> 3));
                let texel = red | (green << 1 | green >> 4) << 5 | blue << 11;
                self.texels[swizzled_offset(2 * x, y, 2 * self.side)..][..2]
                    .copy_from_slice(&texel.to_le_bytes());
            }
        }
    }
}

/// Which of [`SIDES`] a ray from the eye meets.
#[inline]
pub(crate) fn side_towards(ray: Vec3) -> usize {
    let size = ray.map(f32::abs);
    let axis =
        if size.x >= size.y && size.x >= size.z { 0 } else { 1 + usize::from(size.z > size.y) };
    2 * axis + usize::from(ray[axis] < 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_is_met_by_its_middle_and_is_not_mirrored_from_inside() {
        for (side, (_, [middle, right, down])) in SIDES.into_iter().enumerate() {
            assert_eq!(side_towards(middle + right * 0.9 - down * 0.9), side);
            assert_eq!(right.cross(down), middle);
        }
    }
}
