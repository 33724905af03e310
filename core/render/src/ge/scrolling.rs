//! The textures of a GoldSrc level that slide along their faces.

use temblor_base::math;
use temblor_base::text::leading_number;
use temblor_formats::entities::Entities;

use crate::decals::Ground;

/// Any more stand still.
const MAX_SCROLLING: usize = 8;
/// In texels a second.
const USUAL_SPEED: f32 = 100.0;
const MAX_SPEED: f32 = 4096.0;

/// Each one's material, and how many of its widths it goes in a second.
pub(super) struct Scrolling(heapless::Vec<(u16, f32), MAX_SCROLLING>);

impl Scrolling {
    pub(super) const NONE: Self = Self(heapless::Vec::new());

    /// One goes at the speed of the first `func_conveyor` that has it.
    pub(super) fn of(Ground { level, surfaces, materials }: &Ground<'_>) -> Self {
        let mut scrolling = Self::NONE;
        for (index, material) in (0..).zip(*materials) {
            let prefix = material.header.name().get(..6).unwrap_or_default();
            if !prefix.eq_ignore_ascii_case(b"scroll") || scrolling.0.is_full() {
                continue;
            }
            let speed = Entities::new(level.entities).flatten().find_map(|entity| {
                entity.get("classname").filter(|name| name == b"func_conveyor")?;
                let number = leading_number(entity.get("model")?.strip_prefix(b"*")?);
                let faces = &surfaces[level.submodels.get(number as usize)?.faces()];
                faces.iter().find(|face| face.material == index)?;
                entity.get("speed").map(leading_number).filter(|it| it.abs() > 0.0)
            });
            let speed = math::clamp(speed.unwrap_or(USUAL_SPEED), -MAX_SPEED, MAX_SPEED);
            scrolling.0.extend([(index, speed / f32::from(material.size[0]))]);
        }
        scrolling
    }

    /// What is added to a material's first texture coordinate at a time, if it is one of them.
    #[inline]
    pub(super) fn offset(&self, material: u16, time: f32) -> Option<f32> {
        let gone = self.0.iter().find(|it| it.0 == material)?.1 * time;
        Some(math::round(gone) as f32 - gone)
    }
}
