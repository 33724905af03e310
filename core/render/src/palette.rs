//! What a player's choices do to the game's colours.

use temblor_base::math;

/// The nearest of the game's colours to each colour of 15 bits, red lowest.
pub(crate) type Inverse = [u8; 1 << 15];

/// Looks up a colour whose channels are below 256.
#[inline(always)]
pub(crate) fn nearest(inverse: &Inverse, [red, green, blue]: [u32; 3]) -> u8 {
    inverse[((red >> 3 | green >> 3 << 5 | blue >> 3 << 10) & 0x7fff) as usize]
}

/// What a gamma does to each brightness, when `white` is to stay as it is.
pub(crate) fn gamma_curve(power: f32, white: f32) -> [u8; 256] {
    core::array::from_fn(|level| {
        math::round(white * libm::powf(level as f32 / white, power)).min(255) as u8
    })
}

/// Gives a table of colours a player's shirt and trousers, each a row of the `plain` one.
pub(crate) fn dress<T: Copy>(table: &mut [T; 256], plain: &[T; 256], colours: u8) {
    const SHIRT: usize = 16;
    const TROUSERS: usize = 96;
    for (first, row) in [(SHIRT, colours >> 4), (TROUSERS, colours & 15)] {
        let clothes = &mut table[first..][..16];
        clothes.copy_from_slice(&plain[usize::from(row) * 16..][..16]);
        // The palette's later rows run from light to dark.
        if row >= 8 {
            clothes.reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_wears_the_rows_that_their_colours_name() {
        let plain = core::array::from_fn(|index| index);
        let mut table = plain;
        dress(&mut table, &plain, 0x4c);
        assert_eq!(
            [15, 16, 31, 96, 111, 112].map(|index| table[index]),
            [15, 64, 79, 207, 192, 112]
        );
    }

    #[test]
    fn a_gamma_of_a_half_takes_square_roots() {
        assert_eq!([0, 64, 255].map(|level| gamma_curve(0.5, 255.0)[level]), [0, 128, 255]);
        assert_eq!([32, 128].map(|level| gamma_curve(0.5, 128.0)[level]), [64, 128]);
    }
}
