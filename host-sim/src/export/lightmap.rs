//! All of a level's lightmaps in one picture, with every light on.
//!
//! Light that is brighter than the texture is clipped.

use temblor_formats::bsp::{Bsp, Face};

use super::pictures::Image;

/// The texels from one sample to the next.
const SPACING: f32 = 16.0;

pub(super) struct Atlas {
    pub(super) image: Image,
    /// Where each face's first sample is.
    corners: Vec<[usize; 2]>,
}

impl Atlas {
    pub(super) fn new(bsp: &Bsp<'_>, colours: &[[u8; 3]]) -> Self {
        let maps: Vec<_> = bsp.faces.iter().map(|face| lightmap(bsp, colours, face)).collect();
        let mut order: Vec<_> = (0..maps.len()).collect();
        order.sort_by_key(|&face| std::cmp::Reverse(maps[face].size[1]));
        let (image, places) = Image::sheet(order.iter().map(|&face| &maps[face]));
        let mut corners = places.clone();
        order.into_iter().zip(places).for_each(|(face, place)| corners[face] = place);
        Self { image, corners }
    }

    /// Where in the picture one of a face's texels has its light.
    pub(super) fn place(&self, index: usize, face: &Face, texel: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| {
            let sample = (texel[axis] - face.light_origin[axis] as f32) / SPACING;
            let sample = sample.clamp(0.0, face.light_size[axis].saturating_sub(1).into());
            (self.corners[index][axis] as f32 + sample + 0.5) / self.image.size[axis] as f32
        })
    }
}

/// A light of 128 shows a texture as it is, and is white here. So are sky and liquids.
fn lightmap(bsp: &Bsp<'_>, colours: &[[u8; 3]], face: &Face) -> Image {
    let size = face.light_size.map(|side| usize::from(side).max(1));
    let is_lit = face.light_samples() > 0 && !bsp.light.is_empty();
    let mut pixels =
        vec![if is_lit { [0, 0, 0, u8::MAX] } else { [u8::MAX; 4] }; size[0] * size[1]];
    for at in 0..bsp.light_layers(face) * face.light_samples() {
        let place = face.first_sample() + at;
        let sample = colours.get(place).copied().unwrap_or([bsp.light[place]; 3]);
        for (level, more) in pixels[at % face.light_samples()].iter_mut().zip(sample) {
            *level = level.saturating_add(more.saturating_mul(2));
        }
    }
    Image { size, pixels }
}
