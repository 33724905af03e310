use temblor_base::{Angles, Bounds, Vec3, View};
use temblor_formats::animation::member_at;
use temblor_resources::AliasModel;

use super::Placement;
use crate::Entity;
use crate::cook::CookedAlias;

/// An MDL that is in the cache for this frame.
pub(crate) struct AliasInstance {
    pub(crate) geometry: AliasModel,
    pub(crate) cooked: CookedAlias,
    /// The size of a step of a pose's vertices, and where a vertex of no steps is.
    pub(crate) scale: Vec3,
    pub(crate) offset: Vec3,
    pub(crate) bounds: Bounds,
    /// Whether index 255 is a hole in its skins.
    pub(crate) is_holey: bool,
}

impl AliasInstance {
    /// An MDL's pitch goes the other way from everything else's.
    pub(crate) fn placement(entity: &Entity) -> Placement {
        Placement::new(entity.origin, Angles { pitch: -entity.angles.pitch, ..entity.angles })
    }

    /// The two poses that an entity is between, and the second's share.
    pub(crate) fn poses(
        &self,
        cache: View<'_>,
        entity: &Entity,
        time: f32,
        blends_groups: bool,
    ) -> ([usize; 2], f32) {
        let frames = cache.get(self.geometry.frames);
        let [from, to] = [entity.previous_frame, entity.frame]
            .map(|frame| *frames.get(usize::from(frame)).unwrap_or(&frames[0]));
        let (first, count) = (usize::from(to.first), usize::from(to.count));
        if count == 1 {
            return ([from.first.into(), first], entity.blend);
        }
        let (member, part) =
            member_at(&cache.get(self.geometry.end_times)[first..first + count], time);
        ([first + member, first + (member + 1) % count], if blends_groups { part } else { 0.0 })
    }
}
