//! Sprites, as one entry of the cache: a header, a table of pictures, then their texels.

use bytemuck::{Pod, Zeroable};
use temblor_base::{ALIGN, Span, View};
use temblor_formats::sprite::{Orientation, Sprite};
use temblor_world::{Assets, LoadError, ModelId};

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

/// The start of a cooked sprite.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CookedSprite {
    orientation: u32,
    cels: Span<CookedCel>,
    end_times: Span<f32>,
}

impl CookedSprite {
    /// A sprite from the cache, which is cooked if it is not there.
    pub(crate) fn get(assets: &mut Assets<'_>, id: ModelId) -> Result<Self, LoadError> {
        let model = &assets.library.models[id];
        if let Some(entry) = assets.library.memory.touch(model.cooked) {
            return Ok(assets.region.get(Span::new(entry.offset(), 1))[0]);
        }
        let name = model.name;
        assets.with_file(name.as_bytes(), |assets, file| {
            let sprite = Sprite::parse(assets.region.get(file))?;
            let tables =
                size_of::<Self>() + sprite.cels * (size_of::<CookedCel>() + size_of::<f32>());
            let tables = tables.next_multiple_of(ALIGN as usize);
            let mut len = tables;
            sprite.for_each_cel(|cel| {
                len += plan_image(cel.picture.width, cel.picture.height).0.len()
            });

            let (cooked, entry) = assets.library.memory.cache(len, "a sprite")?;
            let (file, mut region) = assets.region.source_and_target(file, entry);
            let sprite = Sprite::parse(file)?;
            let cels = Span::new(entry.offset() + size_of::<Self>() as u32, sprite.cels);
            let header = Self {
                orientation: sprite.orientation as u32,
                cels,
                end_times: Span::new(cels.end(), sprite.cels),
            };
            region.take(Span::new(entry.offset(), 1))[0] = header;
            let mut slots = region.take(header.cels).iter_mut().zip(region.take(header.end_times));
            let mut offset = entry.offset() + tables as u32;
            sprite.for_each_cel(|cel| {
                let (texture, texels) = plan_image(cel.picture.width, cel.picture.height);
                let texture = Texture { offset, ..texture };
                offset = texture.span().end();
                cook_image(cel.picture, region.take(texture.span()));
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
            assets.library.models.set_cooked(id, cooked);
            Ok(header)
        })
    }

    pub(crate) fn orientation(&self) -> Orientation {
        ORIENTATIONS[self.orientation as usize]
    }

    /// The picture that a frame shows at a time. A frame that does not exist is frame 0.
    pub(crate) fn cel(&self, view: View<'_>, frame: u8, time: f32) -> CookedCel {
        let cels = view.get(self.cels);
        let run = |frame: u32| {
            cels.partition_point(|cel| cel.frame < frame)
                ..cels.partition_point(|cel| cel.frame <= frame)
        };
        let run = Some(run(frame.into())).filter(|run| !run.is_empty()).unwrap_or_else(|| run(0));
        cels[run.start
            + temblor_formats::animation::member_at(&view.get(self.end_times)[run], time).0]
    }
}
