//! Puts the span renderer's picture on the screen, as a texture with a palette.

use super::command::{self, Primitive};
use super::flat::{FIELDS, corners};
use super::list::List;
use super::state::{Blend, Depth, SCREEN_STRIDE, Sampling, Texel};
use crate::{Indexed, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

/// The picture goes in upright strips this wide, each of which stays within the texture cache.
const STRIP: i16 = 32;

pub(super) fn draw(list: &mut List<'_>, picture: &Indexed) {
    if !picture.fits_the_screen() {
        return list.clear();
    }
    list.depth(Depth::Ignore);
    list.blend(Blend::Opaque);
    list.textured(Sampling::Sharp, Texel::Plain);
    list.palette(list.address(picture.palette));
    list.texture_level(
        0,
        list.address(picture.pixels),
        SCREEN_STRIDE,
        [SCREEN_STRIDE.ilog2() as u8; 2],
    );
    list.push([
        command::CLEAR_MODE.with(0),
        command::TEXTURE_MODE.with(0),
        command::TEXTURE_FLUSH.with(0),
    ]);
    let strips: [_; (SCREEN_WIDTH / STRIP) as usize] = core::array::from_fn(|strip| {
        let left = strip as i16 * STRIP;
        corners(
            Rect::new(left, 0, STRIP, SCREEN_HEIGHT),
            [left as u16, 0],
            [STRIP as u16, SCREEN_HEIGHT as u16],
        )
    });
    list.draw_copy(Primitive::Sprites, FIELDS, strips.as_flattened());
}
