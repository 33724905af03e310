//! Fills the runs of pixels in which a face is seen.

use temblor_base::{Vec3, math};
use temblor_formats::bsp::Face;
use temblor_formats::picture::{CLEAR, Picture};
use temblor_protocol::Blending;

use super::cache::{Cache, Lit, Order, SHELF, SLACK, surface_size};
use super::cells::{Cells, darkness};
use super::dyed::{Dye, fill_sky_box};
use super::lens::Lens;
use super::mapping::{FRACTION, Layout, Mapping, STRETCH, fill_stretch, in_fours};
use super::prepared::{ColourMap, LIQUID_SIDE, SKY_SIDE};
use super::scenery::{Owner, Scenery};
use super::sweep::{Patch, Run, Runs};
use super::target::{Depths, Target};
use super::world::outwards;
use super::wrapped;
use crate::cook::{Finish, Material};
use crate::light::Lighting;
use crate::sight::{SKY_SPEEDS, sky_place, texture_ticks};

/// The squares of the texels to a pixel beyond which each mip gives way to the next.
const MIP_LIMITS: [f32; 3] = [1.0, 2.5 * 2.5, 5.0 * 5.0];
/// The texels of each mip to one of the first.
const MIP_SCALES: [f32; 4] = [1.0, 0.5, 0.25, 0.125];
/// With a [`Lens::focus`] below this, 256ths of a texel are too small to see.
const COARSE_FOCUS: f32 = 400.0;
/// The length of a ripple, in texels of a liquid or pixels of a wavering view.
pub(super) const WAVE: usize = 128;

/// A sine wave from 0 to 2, in 65,536ths, as far along as it has moved by some time.
pub(super) fn waves(time: f32) -> [i32; WAVE] {
    /// A quarter of the wave, from its middle to its crest.
    const QUARTER: [i32; WAVE / 4 + 1] = {
        let (mut table, mut step) = ([0; WAVE / 4 + 1], 0);
        while step <= WAVE / 4 {
            // Bhaskara's formula, which is within 0.002.
            let product = (step * (WAVE / 2 - step)) as i32;
            table[step] = (1 << 16) * 4 * product / (5 * (WAVE * WAVE / 16) as i32 - product);
            step += 1;
        }
        table
    };
    let phase = (time * 20.0) as usize;
    core::array::from_fn(|step| {
        let step = (step + phase % WAVE) % WAVE;
        let height = QUARTER[(step % (WAVE / 2)).min(WAVE / 2 - step % (WAVE / 2))];
        (1 << 16) + if step < WAVE / 2 { height } else { -height }
    })
}

/// What it takes to texture faces.
pub(super) struct Texturer<'a> {
    pub(super) scenery: &'a Scenery<'a>,
    pub(super) cache: Cache<'a>,
    /// [`Lighting::built`] for all the files.
    pub(super) built: &'a mut [u32],
    pub(super) scratch: &'a mut ColourMap,
    pub(super) waves: &'a [i32; WAVE],
}

/// A picture, and how it lies on a face.
pub(super) struct FaceTexture<'a> {
    pub(super) layout: Layout,
    pub(super) sampler: Sampler<'a>,
    /// What the sampler's texels have yet to go through.
    pub(super) dye: Option<Dye<'a>>,
}

pub(super) enum Sampler<'a> {
    Cached(Lit<'a>),
    /// A texture that repeats, with no light.
    Tiled(Picture<'a>),
    Liquid(&'a [u8]),
    LitLiquid(&'a [u8], LiquidLight<'a>),
    /// The back layer and the front.
    Sky([&'a [u8]; 2]),
}

/// The light on a liquid's face, whose texels move and so cannot be cached with it.
pub(super) struct LiquidLight<'a> {
    /// For each sample, its row of the colour map in quarters.
    darkness: &'a [u8],
    face: &'a Face,
    colour_map: &'a ColourMap,
}

impl LiquidLight<'_> {
    fn shade(&self, index: u8, texel: [i32; 2]) -> u8 {
        let size = self.face.light_size.map(i32::from);
        // In 256ths of the way from sample to sample.
        let [x, y] = [0, 1].map(|axis| {
            let place = texel[axis].wrapping_sub(self.face.light_origin[axis] << FRACTION)
                >> (FRACTION - 4);
            place.clamp(0, (size[axis] - 1) << 8)
        });
        let first = (y >> 8) * size[0] + (x >> 8);
        let sample = |at: i32| self.darkness.get(at as usize).map_or(0, |&it| i32::from(it));
        let between = |from: i32, to: i32, part: i32| (from << 8) + (to - from) * (part & 255);
        let [above, below] =
            [first, first + size[0]].map(|at| between(sample(at), sample(at + 1), x));
        self.colour_map[(between(above, below, y) >> 18 << 8) as usize | usize::from(index)]
    }
}

impl Sampler<'_> {
    /// The slow way to read any sampler's texels, for those that few pixels have.
    #[inline(never)]
    pub(super) fn texel(&self, dye: Option<Dye<'_>>, waves: &[i32; WAVE], s: i32, t: i32) -> u8 {
        let wrap = |texel: i32, side: usize| (texel >> FRACTION).rem_euclid(side as i32) as usize;
        let index = match self {
            Self::Cached(lit) => lit.texel(s, t),
            Self::Tiled(it) => it.pixels[wrap(t, it.height) * it.width + wrap(s, it.width)],
            Self::Liquid(texels) => texels[rippled(waves, s, t)],
            Self::LitLiquid(texels, light) => light.shade(texels[rippled(waves, s, t)], [s, t]),
            Self::Sky(_) => return CLEAR,
        };
        dye.map_or(index, |dye| dye.plain(index))
    }
}

/// A liquid's texel. Each coordinate is pushed by up to 16, by a wave along the other.
#[inline(always)]
pub(super) fn rippled(waves: &[i32; WAVE], s: i32, t: i32) -> usize {
    let pushed = |own: i32, other: i32| {
        (own.wrapping_add(8 * waves[(other >> FRACTION) as usize % WAVE]) >> FRACTION) as usize
            % LIQUID_SIDE
    };
    pushed(t, s) * LIQUID_SIDE + pushed(s, t)
}

impl Texturer<'_> {
    /// The light on an owner's faces.
    pub(super) fn lighting<'l>(
        built: &'l mut [u32],
        scenery: &'l Scenery<'_>,
        owner: &'l Owner<'_>,
    ) -> Lighting<'l> {
        Lighting {
            level: &owner.level,
            colours: owner.colours,
            styles: scenery.styles,
            lights: &owner.lights,
            built: &mut built[owner.first_face..][..owner.surfaces.len()],
        }
    }

    /// What a face shows when its nearest corner has some nearness.
    pub(super) fn face_texture<'c>(
        &'c mut self,
        owner: &'c Owner<'_>,
        index: usize,
        nearest: f32,
    ) -> FaceTexture<'c> {
        let (face, surface) = (&owner.level.faces[index], &owner.surfaces[index]);
        let shown = Material::animated(
            owner.materials,
            surface.material.into(),
            owner.is_alternate,
            texture_ticks(self.scenery.scene),
        );
        let (material, mapping) =
            (&owner.materials[shown], &owner.level.mappings[face.mapping as usize]);
        let pixels = |level: usize| self.scenery.fixed.get(owner.pictures[shown][level]);
        let picture = |level| {
            let [width, height] = material.mip_size(level);
            Picture { width, height, pixels: pixels(level) }
        };
        let axes = mapping.axes.map(|[x, y, z, offset]| (Vec3::new(x, y, z), offset));
        let squared = (axes[0].0.dot(axes[0].0) + axes[1].0.dot(axes[1].0)) / 2.0;

        let dye = self.scenery.dyes.zip(owner.palettes.get(shown)).map(|(dyes, palette)| Dye {
            palette,
            inverse: &self.scenery.fixed.get(dyes.inverse)[0],
            has_holes: material.finish == Finish::FENCE,
        });
        let (first_mip, mut scale) = (usize::from(material.dropped), 1.0);

        let is_lit = !self.scenery.look.unlit
            && !owner.level.light.is_empty()
            && owner.blend_mode.is_none_or(|blend_mode| blend_mode.blending == Blending::LIT);

        let sampler = match material.finish {
            Finish::SKY => Sampler::Sky([pixels(0), pixels(1)]),
            Finish::LIQUID if is_lit && dye.is_none() && face.light_samples() > 0 => {
                let (width, samples) = (usize::from(face.light_size[0]), &mut *self.scratch);
                Self::lighting(self.built, self.scenery, owner).add_up(index, |y, sums| {
                    let row = samples[y * width..].iter_mut().zip(sums);
                    row.for_each(|(sample, &sum)| *sample = (darkness(sum) >> 6) as u8);
                });
                let colour_map = self.cache.colour_map;
                Sampler::LitLiquid(pixels(0), LiquidLight { darkness: samples, face, colour_map })
            }
            Finish::LIQUID => Sampler::Liquid(pixels(0)),
            _ if surface_size(face, 0).contains(&0) => {
                scale = MIP_SCALES[first_mip];
                Sampler::Tiled(picture(first_mip))
            }
            _ => {
                let pixels_a_unit = nearest * owner.lens.focus;
                let is_too_big = |mip| {
                    surface_size(face, mip).into_iter().product::<usize>() > self.cache.biggest()
                };
                let mip = (0..MIP_LIMITS.len())
                    .take_while(|&mip| {
                        squared > MIP_LIMITS[mip] * pixels_a_unit * pixels_a_unit || is_too_big(mip)
                    })
                    .count()
                    .max(first_mip);
                let order = Order {
                    face: index,
                    surface,
                    entry: owner.first_face + index,
                    material: shown,
                    mip,
                    texture: picture(mip),
                    dye,
                    is_lit,
                };
                let lit = self.cache.get(
                    &order,
                    &mut Self::lighting(self.built, self.scenery, owner),
                    || Cells::in_view(owner, face),
                );
                let (size, scale) = (surface_size(face, mip), MIP_SCALES[mip]);
                let axes = [0, 1].map(|axis| {
                    (axes[axis].0 * scale, (axes[axis].1 - face.light_origin[axis] as f32) * scale)
                });
                let layout = Layout { window: Some(lit.window), ..Layout::within(axes, size) };
                return FaceTexture { layout, sampler: Sampler::Cached(lit), dye: None };
            }
        };
        FaceTexture {
            layout: Layout {
                axes: axes.map(|(axis, offset)| (axis * scale, offset * scale)),
                middle: mapping.texel(surface.centre).map(|texel| texel * scale),
                reach: surface.radius * math::sqrt(2.0 * squared),
                window: None,
            },
            sampler,
            dye,
        }
    }

    pub(super) fn draw(
        &mut self,
        target: &mut Target<'_>,
        owner: &Owner<'_>,
        patch: &Patch,
        runs: Runs<'_>,
    ) {
        let Some(pixel) = runs.clone().next().map(|run| [run.x.into(), run.y.into()]) else {
            return;
        };
        let (normal, offset) = outwards(&owner.level, &owner.level.faces[patch.face as usize]);
        let nearness = owner.lens.nearness(normal, offset);
        let depths = Depths::new(nearness, patch.nearest[0], pixel);
        target.fill_depths(runs.clone(), depths);

        let (waves, scenery) = (self.waves, self.scenery);
        let FaceTexture { layout, sampler, dye } =
            self.face_texture(owner, patch.face as usize, patch.nearest[1]);
        let mapping = Mapping::new(&owner.lens, nearness, patch.nearest[0], &layout, pixel);
        let (drawn, is_sky) = (runs.clone(), matches!(sampler, Sampler::Sky(_)));
        match sampler {
            Sampler::Cached(lit) => match lit.texels.first_chunk() {
                Some(shelf) if lit.is_shelved && scenery.lens.focus < COARSE_FOCUS => {
                    fill_shelved(target, runs, &mapping, shelf)
                }
                _ => fill_wall(target, runs, &mapping, lit),
            },
            Sampler::Liquid(texels) if dye.is_none() => {
                fill_liquid(target, runs, &mapping, texels, waves)
            }
            Sampler::Tiled(_) | Sampler::Liquid(_) | Sampler::LitLiquid(..) => {
                fill(target, runs, &mapping, |s, t| sampler.texel(dye, waves, s, t))
            }
            Sampler::Sky(layers) => match scenery.dyes.and_then(|dyes| dyes.sky) {
                Some(sky) if dye.is_some() || scenery.look.sky_boxes => {
                    fill_sky_box(target, runs, &scenery.lens, &sky, scenery.fixed)
                }
                _ if dye.is_some() => fill_void(target, runs),
                _ => fill_sky(target, runs, &scenery.lens, layers, scenery.scene.time),
            },
        }
        if let Some(haze) = &scenery.haze {
            haze.cover(target, drawn, Some(depths).filter(|_| !is_sky));
        }
    }
}

/// Where there is no face, it is black and infinitely far.
pub(super) fn fill_void(target: &mut Target<'_>, runs: Runs<'_>) {
    target.fill_depths(runs.clone(), Depths::INFINITELY_FAR);
    runs.for_each(|run| target.pixels(run).fill(0));
}

#[inline(always)]
fn fill(
    target: &mut Target<'_>,
    runs: Runs<'_>,
    mapping: &Mapping,
    sample: impl Fn(i32, i32) -> u8,
) {
    for run @ Run { x, y, .. } in runs {
        mapping.walk(target.pixels(run), x.into(), y.into(), |stretch, texel, step| {
            fill_stretch(stretch, texel, step, &sample)
        });
    }
}

#[inline(never)]
fn fill_wall(target: &mut Target<'_>, runs: Runs<'_>, mapping: &Mapping, lit: Lit<'_>) {
    fill(target, runs, mapping, |s, t| lit.texel(s, t));
}

/// Most pixels are drawn here. Both coordinates share one word, with a byte of fraction each.
#[inline(never)]
fn fill_shelved(target: &mut Target<'_>, runs: Runs<'_>, mapping: &Mapping, shelf: &[u8; SLACK]) {
    const { assert!(SHELF == 256 + 256 / 4) };
    let packed = |[s, t]: [i32; 2]| (s >> 8 << 16).wrapping_add(t >> 8) as u32;
    for run @ Run { x, y, .. } in runs {
        mapping.walk(
            target.pixels(run),
            x.into(),
            y.into(),
            #[inline(always)]
            |stretch, texel, step| {
                let (mut place, step) = (packed(texel), packed(step));
                in_fours(stretch, || {
                    let (column, row) = (place >> 24, place & 0xff00);
                    place = place.wrapping_add(step);
                    shelf[(column + row + row / 4) as usize]
                });
            },
        );
    }
}

#[inline(never)]
fn fill_liquid(
    target: &mut Target<'_>,
    runs: Runs<'_>,
    mapping: &Mapping,
    texels: &[u8],
    waves: &[i32; WAVE],
) {
    let texels = &texels[..LIQUID_SIDE * LIQUID_SIDE];
    fill(target, runs, mapping, |s, t| texels[rippled(waves, s, t)]);
}

#[inline(never)]
fn fill_sky(target: &mut Target<'_>, runs: Runs<'_>, lens: &Lens, layers: [&[u8]; 2], time: f32) {
    const BITS: u32 = FRACTION + SKY_SIDE.ilog2();
    /// Both coordinates share a word, each as a part of a layer's side in 16 bits.
    fn packed([s, t]: [i32; 2]) -> u32 {
        (t >> (BITS - 16) << 16).wrapping_add(s >> (BITS - 16)) as u32
    }
    let [back, front] = layers.map(|layer| &layer[..SKY_SIDE * SKY_SIDE]);
    let [back_slid, front_slid] =
        SKY_SPEEDS.map(|speed| packed([wrapped(time * speed, BITS - 4) << 4; 2]));
    let behind = back_slid.wrapping_sub(front_slid);
    let texel = |layer: &[u8], place: u32| {
        let [y, x] = [32, 16].map(|top| (place >> (top - SKY_SIDE.ilog2())) as usize % SKY_SIDE);
        layer[y * SKY_SIDE + x]
    };
    for run in runs {
        let [across, down, base] = lens.rays;
        let mut ray = base + across * f32::from(run.x) + down * f32::from(run.y);
        let place =
            |ray| sky_place(ray).map(|widths| math::round(widths * (1 << (BITS - 4)) as f32) << 4);
        let mut from = place(ray);
        for stretch in target.pixels(run).chunks_mut(2 * STRETCH) {
            ray += across * (2 * STRETCH) as f32;
            let to = place(ray);
            let step =
                packed([0, 1].map(|axis| to[axis].wrapping_sub(from[axis]) / (2 * STRETCH as i32)));
            let mut at = packed(from).wrapping_add(front_slid);
            in_fours(stretch, || {
                let colour = match texel(front, at) {
                    0 => texel(back, at.wrapping_add(behind)),
                    cloud => cloud,
                };
                at = at.wrapping_add(step);
                colour
            });
            from = to;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wave_is_a_sine_that_moves_twenty_steps_a_second() {
        for (step, wave) in waves(0.5).into_iter().enumerate() {
            let (sine, _) = math::sin_cos((step + 10) as f32 * 360.0 / 128.0);
            assert!((wave as f32 / 65_536.0 - 1.0 - sine).abs() < 0.002, "{step}");
        }
    }
}
