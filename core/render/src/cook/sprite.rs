//! Sprites, as one entry of the cache: a header, a table of pictures, then their texels.

use bytemuck::{Pod, Zeroable};
use temblor_base::{ALIGN, Span, Untrusted, View};
use temblor_formats::animation::{are_end_times, member_at};
use temblor_formats::sprite::{Orientation, Sprite};
use temblor_resources::{Assets, Cached, ModelId};
use temblor_storage::{Cause, Form, LoadError, Source};

use super::entry::load_cooked;
use super::{Texture, cook_image, plan_image};

const ORIENTATIONS: [Orientation; 5] = [
    Orientation::UprightParallel,
    Orientation::UprightFacing,
    Orientation::Parallel,
    Orientation::Fixed,
    Orientation::ParallelRolled,
];

/// One picture of a sprite.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CookedCel {
    pub(crate) texture: Texture,
    /// How much of the texture it fills.
    pub(crate) texels: [u16; 2],
    /// Its left and right edges, from the entity's origin.
    pub(crate) across: [f32; 2],
    /// Its top and bottom edges, upwards.
    pub(crate) up: [f32; 2],
    frame: u32,
}

/// The start of a cooked sprite. In the cache its offsets count from there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CookedSprite {
    orientation: u32,
    cels: Span<CookedCel>,
    end_times: Span<f32>,
    /// Where its pictures' offsets count from.
    start: u32,
}

impl CookedSprite {
    /// A sprite from the cache, which is cooked if it is not there.
    pub(crate) fn get(assets: &mut Assets<'_>, id: ModelId) -> Result<Self, LoadError> {
        let cooked = assets.models()[id].cooked;
        let entry = match assets.library.memory.touch(cooked) {
            Some(entry) => entry,
            None => load_cooked(
                assets,
                id,
                (Form::Sprite, &[]),
                &|it| Self::check(it).is_some(),
                |assets, _, it| Self::cook(assets, it),
            )?,
        };
        Ok(assets.region.get::<Self>(entry.head())[0].moved(entry.offset()))
    }

    fn check(entry: Untrusted<'_>) -> Option<()> {
        /// An edge is the sum of two of a file's whole numbers.
        const MAX_EDGE: f32 = (1u64 << 32) as f32;
        let sprite: &Self = entry.head()?;
        let (cels, end_times) = (entry.get(sprite.cels)?, entry.get(sprite.end_times)?);
        let is_cel = |&CookedCel { texture, texels, across, up, .. }: &CookedCel| {
            texture.is_sound(entry.bytes().len(), &(0..0))
                && (0..2).all(|side| (1..=texture.size(0)[side]).contains(&texels[side].into()))
                && [across, up].as_flattened().iter().all(|edge| edge.abs() <= MAX_EDGE)
        };
        let is_sound = sprite.start == 0
            && (sprite.orientation as usize) < ORIENTATIONS.len()
            && cels.first()?.frame == 0
            && cels.is_sorted_by_key(|cel| cel.frame)
            && cels.iter().all(is_cel)
            && end_times.len() == cels.len()
            && are_end_times(end_times);
        is_sound.then_some(())
    }

    fn moved(self, distance: u32) -> Self {
        let (cels, end_times) = (self.cels.moved(distance), self.end_times.moved(distance));
        Self { cels, end_times, start: self.start.wrapping_add(distance), ..self }
    }

    #[cold]
    fn cook(assets: &mut Assets<'_>, source: &Source) -> Result<(Cached, Span<u8>), Cause> {
        assets.with_part(source, 0, source.size(), |assets, file| {
            let sprite = Sprite::parse(assets.region.get(file))?;
            let tables =
                size_of::<Self>() + sprite.cels * (size_of::<CookedCel>() + size_of::<f32>());
            let tables = tables.next_multiple_of(ALIGN as usize);
            let mut len = tables;
            sprite.for_each_cel(|cel| {
                len += plan_image(cel.picture.width, cel.picture.height).0.len()
            });

            let (cooked, entry) = assets.cache_zeroed(len, "a sprite")?;
            let back = entry.offset().wrapping_neg();
            let (file, mut region) = assets.region.source_and_target(file, entry);
            let sprite = Sprite::parse(file)?;
            let cels = Span::new(entry.offset() + size_of::<Self>() as u32, sprite.cels);
            let header = Self {
                orientation: sprite.orientation as u32,
                cels,
                end_times: Span::new(cels.end(), sprite.cels),
                start: entry.offset(),
            };
            region.take(entry.head())[0] = header.moved(back);
            let mut slots = region.take(header.cels).iter_mut().zip(region.take(header.end_times));
            let mut offset = entry.offset() + tables as u32;
            sprite.for_each_cel(|cel| {
                let (texture, texels) = plan_image(cel.picture.width, cel.picture.height);
                let texture = Texture { offset, ..texture };
                offset = texture.span().end();
                cook_image(cel.picture, region.take(texture.span()));
                let texture = texture.moved(back);
                let (left, top) = (cel.left as f32, cel.top as f32);
                let (across, up) = (
                    [left, left + cel.picture.width as f32],
                    [top, top - cel.picture.height as f32],
                );
                if let Some((slot, end_time)) = slots.next() {
                    (*slot, *end_time) = (
                        CookedCel { texture, texels, across, up, frame: cel.frame as u32 },
                        cel.end_time,
                    );
                }
            });
            Ok((cooked, entry))
        })
    }

    pub(crate) fn orientation(&self) -> Orientation {
        ORIENTATIONS[self.orientation as usize]
    }

    /// The picture that a frame shows at a time. A frame that does not exist is frame 0.
    pub(crate) fn cel(&self, view: View<'_>, frame: u16, time: f32) -> CookedCel {
        let cels = view.get(self.cels);
        let run = |frame: u32| {
            cels.partition_point(|cel| cel.frame < frame)
                ..cels.partition_point(|cel| cel.frame <= frame)
        };
        let run = Some(run(frame.into())).filter(|run| !run.is_empty()).unwrap_or_else(|| run(0));
        let cel = cels[run.start + member_at(&view.get(self.end_times)[run], time).0];
        CookedCel { texture: cel.texture.moved(self.start), ..cel }
    }
}
