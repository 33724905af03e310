//! The light that a model takes from the floor below it (`R_LightPoint`).

use temblor_base::{Vec3, math};
use temblor_formats::bsp::{Face, MAX_TREE_DEPTH};
use temblor_level::Level;

use super::Styles;
use crate::Light;

/// How far down a floor is looked for.
const DEPTH: f32 = 8192.0;
/// The number of places whose light is remembered. Most models stand still most of the time.
const REMEMBERED: usize = 128;

/// The brightness of each of a face's styles at one point.
#[derive(Clone, Copy)]
struct Spot {
    styles: [u8; 4],
    samples: [u8; 4],
    /// The level's sample that gives it most of its light, and so its colour.
    brightest: u32,
}

const DARK: Spot = Spot { styles: [0; 4], samples: [0; 4], brightest: u32::MAX };

/// The spots that models were last seen above.
pub(crate) struct FloorLightCache {
    spots: [Option<(Vec3, Spot)>; REMEMBERED],
}

impl FloorLightCache {
    pub(crate) const fn new() -> Self {
        Self { spots: [None; REMEMBERED] }
    }

    /// If a model's origin is in the dark, it may be sunk in the floor, so a second look is taken from
    /// `rise` higher.
    fn spot(&mut self, level: &Level<'_>, origin: Vec3, rise: f32) -> Spot {
        let key = origin.to_array().iter().fold(0u32, |key, value| {
            (key ^ value.to_bits()).wrapping_mul(0x9e37_79b1).rotate_left(9)
        });
        match &mut self.spots[key as usize % REMEMBERED] {
            Some((place, spot)) if *place == origin => *spot,
            slot => {
                let below =
                    |point| spot_below(level, point).filter(|spot| spot.samples != DARK.samples);
                slot.insert((
                    origin,
                    below(origin).or_else(|| below(origin + Vec3::UP * rise)).unwrap_or(DARK),
                ))
                .1
            }
        }
    }

    /// The light on a model, where 128 shows a wall's texture as it is.
    pub(crate) fn light(
        &mut self,
        level: &Level<'_>,
        styles: &Styles,
        lights: &[Light],
        origin: Vec3,
        rise: f32,
    ) -> f32 {
        let steady = self.spot(level, origin, rise).level(styles);
        lights.iter().fold(steady, |sum, light| sum + share(light, origin))
    }

    /// What each channel of that light is to be multiplied by, in a level that has `colours`.
    pub(crate) fn hue(
        &mut self,
        (level, colours): (&Level<'_>, &[[u8; 3]]),
        styles: &Styles,
        lights: &[Light],
        origin: Vec3,
        rise: f32,
    ) -> Vec3 {
        let (spot, vector) =
            (self.spot(level, origin, rise), |colour: [u8; 3]| Vec3::from(colour.map(f32::from)));
        let (mut total, mut sum) = (spot.level(styles) + 1.0, Vec3::splat(1.0));
        if let Some(&colour) = colours.get(spot.brightest as usize) {
            // The fours keep the hue of what is nearly black from being mere noise.
            let grey = f32::from(level.light[spot.brightest as usize]) + 4.0;
            sum = (vector(colour) + Vec3::splat(4.0)) * (total / grey);
        }
        for light in lights {
            let share = share(light, origin);
            (total, sum) = (total + share, sum + vector(light.colour) * (share * (1.0 / 255.0)));
        }
        sum * (1.0 / total)
    }
}

impl Spot {
    fn level(self, styles: &Styles) -> f32 {
        let layers = self.styles.into_iter().zip(self.samples);
        let sum: u32 = layers.map(|(style, sample)| styles.value(style) * u32::from(sample)).sum();
        (sum >> 8) as i32 as f32
    }
}

/// What a dynamic light adds at a point.
#[inline]
fn share(light: &Light, point: Vec3) -> f32 {
    let squared = (light.origin - point).dot(light.origin - point);
    if squared < light.radius * light.radius { light.radius - math::sqrt(squared) } else { 0.0 }
}

/// Follows a plumb line down the tree, and tries the faces of each plane that it crosses.
fn spot_below(level: &Level<'_>, point: Vec3) -> Option<Spot> {
    let at = |z: f32| Vec3::new(point.x, point.y, z);
    let mut crossings = heapless::Vec::<_, MAX_TREE_DEPTH>::new();
    let (mut child, mut top, mut bottom) = (level.submodels[0].root, point.z, point.z - DEPTH);
    loop {
        while let Some(node) = child.node().map(|index| &level.nodes[index]) {
            let plane = &level.planes[node.plane as usize];
            let upper = plane.distance(at(top));
            let lower = upper + plane.normal.z * (bottom - top);
            if (upper < 0.0) != (lower < 0.0) {
                let crossing = top + (bottom - top) * (upper / (upper - lower));
                // The tree's depth has been checked.
                let _ = crossings.push((
                    node,
                    node.children[usize::from(lower < 0.0)],
                    crossing,
                    bottom,
                ));
                bottom = crossing;
            }
            child = node.children[usize::from(upper < 0.0)];
        }
        let node;
        (node, child, top, bottom) = crossings.pop()?;
        if let Some(spot) =
            level.faces[node.faces()].iter().find_map(|face| sample(level, face, at(top)))
        {
            return Some(spot);
        }
    }
}

/// Blends the four samples around a point, if it is within a face's lightmap.
fn sample(level: &Level<'_>, face: &Face, point: Vec3) -> Option<Spot> {
    let texel = level.mappings[face.mapping as usize].texel(point);
    let place = |axis: usize| {
        let (texels, last) =
            (texel[axis] - face.light_origin[axis] as f32, i32::from(face.light_size[axis]) - 1);
        (texels >= 0.0 && texels <= (16 * last) as f32).then(|| {
            let texels = math::round(texels);
            (
                [texels / 16, (texels / 16 + 1).min(last)].map(|sample| sample as usize),
                texels as u32 % 16,
            )
        })
    };
    let (([left, right], across), (rows, down)) = (place(0)?, place(1)?);
    let mix = |[a, b]: [u32; 2], share: u32| a * (16 - share) + b * share;
    let mut spot = DARK;
    for (layer, (style, samples)) in level.lightmaps(face).enumerate() {
        let row = |y: usize| {
            mix(
                [left, right].map(|x| samples[y * usize::from(face.light_size[0]) + x].into()),
                across,
            )
        };
        (spot.styles[layer], spot.samples[layer]) = (style, (mix(rows.map(row), down) >> 8) as u8);
    }
    let corners = rows
        .into_iter()
        .flat_map(|y| [left, right].map(|x| y * usize::from(face.light_size[0]) + x));
    let layers = (0..level.light_layers(face))
        .map(|layer| face.first_sample() + layer * face.light_samples());
    let places = layers.flat_map(|first| corners.clone().map(move |corner| first + corner));
    spot.brightest =
        places.max_by_key(|&place| level.light[place]).map_or(u32::MAX, |place| place as u32);
    Some(spot)
}
