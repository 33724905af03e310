//! Pictures that are drawn texel for pixel: the canvas's and sprites'.

use temblor_formats::picture::{CLEAR, Picture};

use super::texture::{MAX_SIDE, Texture, swizzle, swizzled_offset};

/// A texture, as yet nowhere, for a picture of this size, and how much of it the picture fills.
pub(crate) fn plan_image(width: usize, height: usize) -> (Texture, [u16; 2]) {
    let [width, height] = [width, height].map(|side| side.min(MAX_SIDE));
    (Texture::holding(width, height), [width as u16, height as u16])
}

/// Puts a picture in the corner of its texture from [`plan_image`], and leaves the rest clear. A
/// side that is too long for the GE loses some rows or columns.
pub(crate) fn cook_image(picture: Picture<'_>, texels: &mut [u8]) {
    let (texture, filled) = plan_image(picture.width, picture.height);
    let ([width, height], stride) = (filled.map(usize::from), texture.stride(0));
    texels.fill(CLEAR);
    if (width, height) == (picture.width, picture.height) {
        return swizzle(picture, texels, stride);
    }
    for y in 0..height {
        let row = &picture.pixels[y * picture.height / height * picture.width..];
        (0..width)
            .for_each(|x| texels[swizzled_offset(x, y, stride)] = row[x * picture.width / width]);
    }
}
