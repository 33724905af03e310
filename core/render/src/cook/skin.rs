//! Takes the backdrop out of a skin, so that filtering and mips do not draw it into the seams.

use temblor_formats::picture::Palette;

/// Replaces the backdrop, which is all that joins the top left texel in its colour, with the
/// colours that it borders (`Mod_FloodFillSkin`). A black backdrop is harmless and is left.
/// `pending` is scratch of the skin's size.
pub(super) fn bleed_into_backdrop(
    skin: &mut [u8],
    pending: &mut [u8],
    width: usize,
    palette: &Palette,
) {
    if palette[usize::from(skin[0])] == [0; 3] {
        return;
    }
    mark_backdrop(skin, pending, width);
    // Four rounds reach as far as the third mip blends. Texels filled in one round are sources
    // only from the next, so that colours spread evenly in all directions.
    const ROUNDS: u8 = 4;
    for round in 0..ROUNDS {
        for at in 0..skin.len() {
            if pending[at] == u8::MAX
                && let Some(source) =
                    neighbours(at, width, skin.len()).find(|&next| pending[next] <= round)
            {
                (skin[at], pending[at]) = (skin[source], round + 1);
            }
        }
    }
    // Further out, any of the skin's own colours is better than the backdrop's.
    let mut nearby =
        pending.iter().position(|&state| state != u8::MAX).map_or(skin[0], |at| skin[at]);
    for (texel, &state) in skin.iter_mut().zip(&*pending) {
        if state == u8::MAX { *texel = nearby } else { nearby = *texel }
    }
}

/// Sets `marks` to 255 on the backdrop and 0 elsewhere. While the search is under way, a mark is
/// the way back to the texel before, which saves a stack.
fn mark_backdrop(skin: &[u8], marks: &mut [u8], width: usize) {
    const START: u8 = 5;
    let steps = [1, width, 1usize.wrapping_neg(), width.wrapping_neg()];
    marks.fill(0);
    marks[0] = START;
    let mut at = 0usize;
    loop {
        let fresh = |&way: &usize| {
            let next = at.wrapping_add(steps[way]);
            skin.get(next) == Some(&skin[0]) && marks[next] == 0
        };
        if let Some(way) = (0..steps.len()).find(fresh) {
            at = at.wrapping_add(steps[way]);
            marks[at] = way as u8 + 1;
            continue;
        }
        match core::mem::replace(&mut marks[at], u8::MAX) {
            START => return,
            way => at = at.wrapping_sub(steps[usize::from(way) - 1]),
        }
    }
}

/// Rows run on into each other, much as the texture wraps.
fn neighbours(at: usize, width: usize, len: usize) -> impl Iterator<Item = usize> {
    [at + 1, at.wrapping_sub(1), at + width, at.wrapping_sub(width)]
        .into_iter()
        .filter(move |&next| next < len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_backdrop_takes_the_colours_beside_it_but_an_island_of_its_colour_stays() {
        #[rustfmt::skip]
        let mut skin = [
            9, 9, 9, 9, 9, 9, 9,
            9, 9, 1, 1, 1, 9, 9,
            9, 9, 1, 9, 2, 9, 9,
            9, 9, 1, 1, 1, 9, 9,
        ];
        bleed_into_backdrop(&mut skin, &mut [0; 28], 7, &[[80; 3]; 256]);
        assert_eq!(skin[14..21], [1, 1, 1, 9, 2, 2, 2]);
        assert_eq!(skin.iter().filter(|&&index| index == 9).count(), 1);
    }
}
