//! A BSP file's faces as the GE's vertices.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3, math};
use temblor_formats::bsp::{Bsp, Face};
use temblor_level::Level;

use super::atlas::Packer;
use super::{Finish, Material};

/// A texture coordinate counts in these fractions of a texel.
pub(crate) const TEXEL_STEPS: f32 = 8.0;
/// A lightmap coordinate counts in these fractions of a sample.
pub(crate) const LIGHT_STEPS: f32 = 128.0;
/// A liquid's ripples, and two by two copies of its texture, repeat after this many texels.
pub(crate) const LIQUID_PERIOD: f32 = 128.0;

/// A corner of a face. The texture's pass and the lightmap's each have a set, with the very same
/// positions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct WorldVertex {
    pub(crate) texel: [u16; 2],
    /// In steps of [`CookedLevel::step`](super::CookedLevel::step).
    pub(crate) position: [i16; 3],
}

/// All that a frame needs to know of a face, in half a cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Surface {
    /// The middle of a sphere around it.
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
    pub(crate) first_vertex: u32,
    pub(crate) material: u16,
    pub(crate) vertex_count: u8,
    /// 0 if it is seen from the front of its plane, 1 from behind, and otherwise never.
    pub(crate) side: u8,
    pub(crate) styles: [u8; 4],
    /// Its lightmap's page, or [`Surface::UNLIT`].
    pub(crate) page: u8,
    pub(crate) light_at: [u8; 2],
    /// 1 for a liquid that has a lightmap.
    pub(crate) is_lit_liquid: u8,
}

impl Surface {
    pub(crate) const UNLIT: u8 = u8::MAX;
    /// The side of a face that is not drawn.
    pub(crate) const NEVER: u8 = u8::MAX;

    /// A face as yet with no vertices and no page. It adds to the area of its material.
    pub(crate) fn of(bsp: &Level<'_>, index: usize, materials: &mut [Material]) -> Self {
        /// More than the GE's 16 bits can move a corner.
        const SLACK: f32 = 1.0;
        let face = &bsp.faces[index];
        let corners = bsp.face_vertices(face);
        let centre = corners.clone().fold(Bounds::EMPTY, Bounds::including).centre();
        let reach = corners
            .clone()
            .map(|corner| (corner - centre).dot(corner - centre))
            .fold(0.0, math::max);
        let named = (bsp.mappings[face.mapping as usize].texture as usize).min(materials.len() - 1);
        let material =
            Material::tiled(materials, named, (index as u32).wrapping_mul(0x9e37_79b1) >> 16);
        let (radius, finish) = (math::sqrt(reach) + SLACK, materials[material].finish);
        materials[material].area += radius * radius;
        let is_hidden = corners.len() < 3
            || finish == Finish::HIDDEN
            || bsp.is_goldsrc && finish == Finish::LIQUID && is_under_a_pool(bsp, index, centre);
        Self {
            centre,
            radius,
            material: material as u16,
            vertex_count: corners.len() as u8,
            side: if is_hidden { Self::NEVER } else { face.faces_back().into() },
            styles: face.styles,
            page: Self::UNLIT,
            ..Self::zeroed()
        }
    }
}

/// Whether a face is a side or the bottom of a brush model. GoldSrc shows only the top of its water.
fn is_under_a_pool(bsp: &Bsp<'_>, index: usize, centre: Vec3) -> bool {
    let is_upright = bsp.planes[bsp.faces[index].plane as usize].normal.z.abs() < 0.5;
    let model = bsp.submodels[1..].iter().find(|model| model.faces().contains(&index));
    model.is_some_and(|model| is_upright || centre.z < model.bounds.centre().z - 0.5)
}

/// The length that 1 in a vertex's position stands for: the least power of two that reaches every
/// vertex, so that whole coordinates stay exact.
pub(super) fn position_step(vertices: &[Vec3]) -> f32 {
    let furthest = vertices
        .iter()
        .flat_map(|vertex| vertex.to_array())
        .fold(1.0, |most, value| math::max(most, value.abs()));
    (furthest as u32 + 1).next_power_of_two() as f32 / 32_768.0
}

/// Where [`SurfaceWriter::write`] puts what it makes.
pub(super) struct SurfaceWriter<'a> {
    pub(super) materials: &'a mut [Material],
    pub(super) surfaces: &'a mut [Surface],
    pub(super) textured: &'a mut [WorldVertex],
    pub(super) lit: &'a mut [WorldVertex],
    pub(super) packer: &'a mut Packer,
    pub(super) step: f32,
}

impl SurfaceWriter<'_> {
    /// Cooks a face whose vertices go at `first_vertex`, unless the atlas is full.
    pub(super) fn write(
        &mut self,
        bsp: &Level<'_>,
        index: usize,
        first_vertex: usize,
    ) -> Option<()> {
        let face = &bsp.faces[index];
        let mapping = &bsp.mappings[face.mapping as usize];
        let corners = bsp.face_vertices(face);
        let surface = Surface::of(bsp, index, self.materials);
        let material = &self.materials[usize::from(surface.material)];
        let is_lit_liquid = material.finish == Finish::LIQUID
            && !bsp.is_goldsrc
            && face.light_samples() > 0
            && !bsp.light.is_empty();
        let lit = material.finish.is_lit() && face.light_samples() > 0 || is_lit_liquid;
        let (page, light_at) =
            if lit { self.packer.place(face.light_size)? } else { (Surface::UNLIT, [0; 2]) };

        let least_texel = corners
            .clone()
            .map(|corner| mapping.texel(corner))
            .fold([f32::MAX; 2], |least, texel| {
                [0, 1].map(|axis| math::min(least[axis], texel[axis]))
            });

        // Whole repeats of the texture are taken off, so that the rest fits in 16 bits.
        let period = if material.finish == Finish::LIQUID {
            [LIQUID_PERIOD; 2]
        } else {
            material.size.map(f32::from)
        };
        let origin = [0, 1].map(|axis| {
            math::round(least_texel[axis] / period[axis] - 0.501) as f32 * period[axis]
        });
        let steps = |value: f32| math::round(math::clamp(value, 0.0, 65_535.0)) as u16;
        // It is a power of two, so this is as exact as dividing.
        let per_step = 1.0 / self.step;
        let vertices = self.textured[first_vertex..].iter_mut().zip(&mut self.lit[first_vertex..]);
        for (corner, (textured, lit)) in corners.clone().zip(vertices) {
            let texel = mapping.texel(corner);
            let position =
                corner.to_array().map(|value| math::round(value * per_step).min(32_767) as i16);
            *textured = WorldVertex {
                texel: [0, 1].map(|axis| steps((texel[axis] - origin[axis]) * TEXEL_STEPS)),
                position,
            };
            *lit = WorldVertex {
                texel: [0, 1]
                    .map(|axis| steps(light_sample(face, light_at, texel, axis) * LIGHT_STEPS)),
                position,
            };
        }
        self.surfaces[index] = Surface {
            first_vertex: first_vertex as u32,
            page,
            light_at,
            is_lit_liquid: is_lit_liquid.into(),
            ..surface
        };
        Some(())
    }
}

/// A sample belongs to the middle of its texel in the atlas.
fn light_sample(face: &Face, light_at: [u8; 2], texel: [f32; 2], axis: usize) -> f32 {
    (texel[axis] - face.light_origin[axis] as f32) / 16.0 + f32::from(light_at[axis]) + 0.5
}
