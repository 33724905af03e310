//! MDL models: monsters, items and the weapon.
//!
//! A model's triangles are a ready-made strip of indices. The CPU only copies the two poses that
//! it is between, with a shade for each vertex, and the GE blends and lights them.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::{Vec3, View, math};
use temblor_formats::mdl::PoseVertex;

use super::Frame;
use super::command::{self, Primitive, vertex};
use super::guard::Guard;
use super::list::List;
use super::long_triangles::Pieces;
use super::palettes::{Palette, Table};
use super::poses::{Found, Key, Poses};
use super::state::{Blend, Depth, Dither, Sampling, Texel};
use crate::Entity;
use crate::cook::{Mesh, SHORT_EDGE};
use crate::light::Shades;
use crate::sight::{AliasInstance, Placement};

/// The most light on a model. Twice this is a little less than twice its skin.
const BRIGHTEST: f32 = 96.0;
/// What the GE divides an 8-bit coordinate by.
pub(super) const BYTE_UNIT: f32 = 128.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub(super) texel: u32,
    pub(super) shade: u32,
    /// Steps from the middle of the model's grid, as three signed bytes.
    pub(super) position: u32,
}

/// A model's vertices for this frame.
pub(super) struct Posed<'a> {
    /// Each once, or twice running if it is between two poses.
    pub(super) vertices: &'a [Vertex],
    /// The second pose's share, if there is one.
    pub(super) blend: Option<f32>,
    address: u32,
}

/// Sets what all models share.
pub(super) fn begin(list: &mut List<'_>) {
    list.push([command::CULLING.set(true), command::LIGHTING.set(true)]);
    list.texture_scale([1.0; 2]);
}

pub(super) fn end(list: &mut List<'_>) {
    list.push([command::CULLING.set(false), command::LIGHTING.set(false)]);
}

impl AliasInstance {
    /// `light` is what falls on it, unless it is to show its skin as it is, and `hue` the share of
    /// that in each channel.
    pub(super) fn draw(
        &self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        (cache, kept): (View<'_>, &mut Poses<'_>),
        entity: &Entity,
        time: f32,
        (light, hue): (Option<f32>, Vec3),
    ) {
        let mesh = &self.cooked.mesh;
        let Some(posed) = self.pose(list, frame, (cache, kept), entity, time) else { return };
        let placement = Self::placement(entity);
        let factor = entity.scale.factor();
        let (step, middle) = (self.scale * factor, (self.offset + self.scale * BYTE_UNIT) * factor);
        frame.eye.place(
            list,
            &Placement { origin: placement.to_world(middle), ..placement },
            step * BYTE_UNIT,
        );

        let risky = self.risky_part(&frame.eye.guard, &placement, factor);
        let pieces = risky.and_then(|(guard, part)| {
            let pieces = Pieces::cut(
                list,
                &guard.in_steps(middle, step),
                &posed,
                &cache.get(mesh.strip)[part.clone()],
            )?;
            Some((pieces, part.start))
        });
        let draw = |list: &mut List<'_>, part: Range<usize>| {
            let whole_until = pieces.map_or(part.end, |(_, start)| start.min(part.end));
            posed.draw(
                list,
                Primitive::Strip,
                list.address(mesh.strip) + 2 * part.start as u32,
                whole_until.saturating_sub(part.start),
            );
            pieces.inspect(|(pieces, _)| pieces.draw(list, &posed));
        };

        list.depth(Depth::Write);
        list.blend(Blend::Opaque);
        list.texture(self.cooked.picture(cache, entity.skin, time).texture);
        let (texel, palette) = match (light, self.is_holey) {
            (Some(_), false) => (Texel::Lit, Palette::Lit),
            (Some(_), true) => (Texel::LitWithHoles, Palette::Lit),
            (None, false) => (Texel::Plain, Palette::Plain),
            (None, true) => (Texel::Plain, Palette::Holed),
        };
        list.textured(Sampling::Tiled, texel);
        if self.is_holey {
            list.holes(true);
        }
        let dressed = entity.colours.and_then(|colours| dressed(list, frame, palette, colours));
        list.palette(dressed.unwrap_or(frame.palette(palette)));
        let level = math::clamp(light.unwrap_or(0.0), entity.least_light.into(), BRIGHTEST) * 2.55;
        let [red, green, blue] = hue
            .to_array()
            .map(|share| frame.gamma.curve[math::round(level * share).clamp(0, 255) as usize]);
        list.push([command::AMBIENT_COLOUR.with(u32::from_le_bytes([red, green, blue, 0]))]);
        draw(list, 0..mesh.strip.len());

        if light.is_some() && !mesh.glowing().is_empty() {
            list.depth(Depth::Equal);
            list.blend(Blend::Add);
            list.dither(Dither::Off);
            list.textured(Sampling::Tiled, Texel::Plain);
            list.palette(frame.palette(if self.is_holey {
                Palette::HoledGlow
            } else {
                Palette::Glow
            }));
            draw(list, mesh.glowing());
            list.dither(Dither::On);
        }
        if self.is_holey {
            list.holes(false);
        }
    }

    /// The end of the strip whose triangles might leave the guard band, and that in the model's
    /// space.
    fn risky_part(
        &self,
        guard: &Guard,
        placement: &Placement,
        factor: f32,
    ) -> Option<(Guard, Range<usize>)> {
        let mesh = &self.cooked.mesh;
        if mesh.longest_edge * factor <= guard.safe_edge {
            return None;
        }
        let guard = guard.in_model(placement);
        let start = if SHORT_EDGE * factor <= guard.safe_edge { mesh.short().end } else { 0 };
        (!guard.holds_box(self.bounds.centre() * factor, self.bounds.size() * (0.5 * factor)))
            .then_some((guard, start..mesh.strip.len()))
    }

    fn pose<'a, 'l: 'a>(
        &self,
        list: &mut List<'l>,
        frame: &Frame<'_>,
        (cache, kept): (View<'_>, &'a mut Poses<'_>),
        entity: &Entity,
        time: f32,
    ) -> Option<Posed<'a>> {
        let ([from, to], blend) = self.poses(cache, entity, time, frame.look.blends_groups);
        // Weights in 64ths are exact in the GE's floats, so they add up to 1.
        let share = math::round(math::clamp(blend, 0.0, 1.0) * 64.0);
        let (from, share) = if share == 64 || from == to { (to, 64) } else { (from, share) };
        let (mesh, turn) = (&self.cooked.mesh, Shades::turn(entity.angles.yaw));
        let len = |is_pair: bool| mesh.texels.len() * (size_of::<Vertex>() << usize::from(is_pair));
        let key = Key {
            model: entity.model.index() as u16,
            from: from as u16,
            to: to as u16,
            turn: turn as u16,
        };
        let found = kept.pose_cache.find(key, len(from != to));
        let is_pair = if let Found::Kept(_, is_pair) = found { is_pair } else { from != to };
        let (bytes, address) = match found {
            Found::Kept(start, _) | Found::Room(start) => {
                (&mut kept.bytes[start..][..len(is_pair)], kept.address + start as u32)
            }
            Found::Nowhere => list.alloc(len(is_pair))?,
        };
        let (shades, pose) =
            (frame.shades.for_yaw(entity.angles.yaw), |pose| self.geometry.pose(cache, pose));
        match found {
            Found::Kept(..) => {}
            _ if is_pair => copy(bytes, cache, mesh, [pose(from), pose(to)], shades),
            _ => copy(bytes, cache, mesh, [pose(to)], shades),
        }
        let blend = is_pair.then_some(share as f32 / 64.0);
        if let Some(share) = blend {
            list.push([
                command::MORPH_WEIGHT.float(1.0 - share),
                command::MORPH_WEIGHT.nth(1).float(share),
            ]);
        }
        Some(Posed { vertices: bytemuck::cast_slice(bytes), blend, address })
    }
}

/// Fills `bytes` with a model's vertices, each in all of some poses.
#[inline(never)]
fn copy<const POSES: usize>(
    bytes: &mut [u8],
    cache: View<'_>,
    mesh: &Mesh,
    poses: [&[PoseVertex]; POSES],
    shades: &[u32; 256],
) {
    let vertices: &mut [[Vertex; POSES]] = bytemuck::cast_slice_mut(bytes);
    let poses = poses.map(bytemuck::cast_slice::<PoseVertex, u32>);
    let (originals, twins) = vertices.split_at_mut(poses[0].len());
    let (texels, twin_texels) = cache.get(mesh.texels).split_at(originals.len());
    let vertex = |texel: u32, posed: u32| Vertex {
        texel,
        shade: shades[posed as usize >> 24],
        position: posed ^ 0x80_8080,
    };
    for ((vertices, &texel), (&first, &last)) in
        originals.iter_mut().zip(texels).zip(poses[0].iter().zip(poses[POSES - 1]))
    {
        *vertices =
            core::array::from_fn(|pose| vertex(texel, if pose == 0 { first } else { last }));
    }
    for ((twin, &texel), &original) in twins.iter_mut().zip(twin_texels).zip(cache.get(mesh.twins))
    {
        *twin = originals[usize::from(original)].map(|vertex| Vertex { texel, ..vertex });
    }
}

impl Posed<'_> {
    /// Draws `count` of the indices that the GE sees at `indices`.
    pub(super) fn draw(
        &self,
        list: &mut List<'_>,
        primitive: Primitive,
        indices: u32,
        count: usize,
    ) {
        if count != 0 {
            let morphing = if self.blend.is_some() { vertex::MORPHING } else { 0 };
            list.indices_at(indices);
            list.draw_at(
                primitive,
                vertex::SHORT_TEXEL
                    | vertex::COLOUR
                    | vertex::BYTE_POSITION
                    | vertex::INDEXED
                    | morphing,
                self.address,
                count,
            );
        }
    }
}

/// The address of a palette with a player's colours.
fn dressed(list: &mut List<'_>, frame: &Frame<'_>, palette: Palette, colours: u8) -> Option<u32> {
    let (table, address) = list.alloc::<Table>(1)?;
    table[0] = frame.tables[palette as usize];
    crate::palette::dress(&mut table[0], &frame.tables[Palette::Plain as usize], colours);
    Some(address)
}
