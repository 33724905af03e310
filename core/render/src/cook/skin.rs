//! Takes the backdrop out of a skin, so that filtering and mips do not draw it into the seams.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_formats::picture::Palette;
use temblor_resources::TimeSlice;
use temblor_storage::Cause;

/// How many texels are passed over at a time where there is no backdrop.
const RUN_LEN: usize = 32;
/// How many runs are looked at in a step, and how many steps the search takes.
const RUNS_A_STEP: usize = 256;
const STEPS_A_STEP: usize = 4096;
/// The mark of the texel that the search starts from.
const START: u8 = 5;

/// What one step leaves for the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Bleed {
    /// Where the search is, or all ones once it is over.
    at: u32,
    /// Nonzero if the backdrop is to be replaced.
    is_needed: u16,
    /// The last of the skin's own colours that was passed.
    nearby: u16,
}

/// Replaces the backdrop, which is all that joins the top left texel in its colour, with the
/// colours that it borders (`Mod_FloodFillSkin`). A black backdrop is harmless and is left.
/// `pending` is scratch of the skin's size.
pub(super) fn bleed_into_backdrop(
    [skin, pending]: [&mut [u8]; 2],
    width: usize,
    palette: &Palette,
    (bleed, slice): (&mut Bleed, &mut TimeSlice<'_>),
) -> Result<(), Cause> {
    let runs = skin.len().div_ceil(RUN_LEN);
    slice.once(&mut || {
        let is_needed = palette[usize::from(skin[0])] != [0; 3];
        *bleed =
            Bleed { at: if is_needed { 0 } else { !0 }, is_needed: is_needed.into(), nearby: 0 };
        if is_needed {
            pending.fill(0);
            pending[0] = START;
        }
    })?;
    // The search comes to each texel once, and goes back from it once.
    slice.run(2 * skin.len(), STEPS_A_STEP, &mut |steps| {
        if bleed.at != !0 {
            bleed.at = mark_backdrop(skin, pending, width, bleed.at as usize, steps.len()) as u32;
        }
    })?;
    // Four rounds reach as far as the third mip blends. Texels filled in one round are sources
    // only from the next, so that colours spread evenly in all directions.
    const ROUNDS: u8 = 4;
    let is_needed = bleed.is_needed != 0;
    for round in 0..ROUNDS {
        slice.run(runs, RUNS_A_STEP, &mut |runs| {
            if is_needed {
                spread(skin, pending, width, round, runs);
            }
        })?;
    }
    // Further out, any of the skin's own colours is better than the backdrop's.
    slice.run(runs, RUNS_A_STEP, &mut |runs| {
        if is_needed && runs.start == 0 {
            let first = pending.iter().position(|&state| state != u8::MAX);
            bleed.nearby = skin[first.unwrap_or(0)].into();
        }
        let (texels, mut nearby) = (runs.start * RUN_LEN, bleed.nearby as u8);
        let pairs = skin[texels..].chunks_mut(RUN_LEN).zip(pending[texels..].chunks(RUN_LEN));
        for (texels, states) in pairs.take(if is_needed { runs.len() } else { 0 }) {
            if is_clear_of_backdrop(states) {
                nearby = texels[texels.len() - 1];
                continue;
            }
            for (texel, &state) in texels.iter_mut().zip(states) {
                if state == u8::MAX { *texel = nearby } else { nearby = *texel }
            }
        }
        bleed.nearby = nearby.into();
    })
}

/// Fills the texels of the backdrop in some runs that are beside one from an earlier round.
fn spread(skin: &mut [u8], pending: &mut [u8], width: usize, round: u8, runs: Range<usize>) {
    for run in runs.map(|run| run * RUN_LEN) {
        if is_clear_of_backdrop(&pending[run..]) {
            continue;
        }
        for start in (run..skin.len().min(run + RUN_LEN)).step_by(4) {
            if is_off_the_border(pending, start, width) {
                continue;
            }
            for at in start..skin.len().min(start + 4) {
                if pending[at] == u8::MAX
                    && let Some(source) =
                        neighbours(at, width, skin.len()).find(|&next| pending[next] <= round)
                {
                    (skin[at], pending[at]) = (skin[source], round + 1);
                }
            }
        }
    }
}

/// Whether the first [`RUN_LEN`] texels are surely none of the backdrop.
#[inline]
fn is_clear_of_backdrop(pending: &[u8]) -> bool {
    pending.first_chunk::<RUN_LEN>().is_some_and(|run| {
        let words = run.as_chunks().0.iter().map(|&four| u32::from_le_bytes(four));
        words.fold(0, |all, word| all | word) & 0x8080_8080 == 0
    })
}

/// Whether four texels are surely none of the backdrop, or are surrounded by it, as nearly all are.
#[inline]
fn is_off_the_border(pending: &[u8], at: usize, width: usize) -> bool {
    let four = |at: usize| Some(u32::from_le_bytes(*pending.get(at..)?.first_chunk()?));
    let is_backdrop = |at: usize| four(at) == Some(u32::MAX);
    four(at).is_some_and(|states| states & 0x8080_8080 == 0)
        || is_backdrop(at + 1)
            && is_backdrop(at.wrapping_sub(1))
            && is_backdrop(at + width)
            && is_backdrop(at.wrapping_sub(width))
}

/// Takes a search some steps on from `at`, and says where it has got to, or all ones at its end.
/// It leaves `marks` at 255 on the backdrop. While it is under way, a mark is the way back to the
/// texel before, which saves a stack.
fn mark_backdrop(skin: &[u8], marks: &mut [u8], width: usize, mut at: usize, most: usize) -> usize {
    let (steps, backdrop) = ([1, width, 1usize.wrapping_neg(), width.wrapping_neg()], skin[0]);
    let marks = &mut marks[..skin.len()];
    for _ in 0..most {
        let fresh = |way: usize| {
            let next = at.wrapping_add(steps[way]);
            (marks.get(next) == Some(&0) && skin[next] == backdrop).then_some((next, way as u8 + 1))
        };
        if let Some((next, mark)) =
            fresh(0).or_else(|| fresh(1)).or_else(|| fresh(2)).or_else(|| fresh(3))
        {
            (at, marks[next]) = (next, mark);
            continue;
        }
        match core::mem::replace(&mut marks[at], u8::MAX) {
            START => return !0,
            way => at = at.wrapping_sub(steps[usize::from(way - 1) % steps.len()]),
        }
    }
    at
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

    fn bleed<const N: usize>(skin: &mut [u8; N], width: usize) {
        let progress = (&mut Bleed::zeroed(), &mut { TimeSlice::UNBROKEN });
        bleed_into_backdrop([skin, &mut [0; N]], width, &[[80; 3]; 256], progress).unwrap();
    }

    #[test]
    fn the_backdrop_takes_the_colours_beside_it_but_an_island_of_its_colour_stays() {
        #[rustfmt::skip]
        let mut skin = [
            9, 9, 9, 9, 9, 9, 9,
            9, 9, 1, 1, 1, 9, 9,
            9, 9, 1, 9, 2, 9, 9,
            9, 9, 1, 1, 1, 9, 9,
        ];
        bleed(&mut skin, 7);
        assert_eq!(skin[14..21], [1, 1, 1, 9, 2, 2, 2]);
        assert_eq!(skin.iter().filter(|&&index| index == 9).count(), 1);
    }

    #[test]
    fn a_backdrop_beyond_the_rounds_takes_the_last_colour_before_it_at_any_offset() {
        for painted in 1..3 * RUN_LEN {
            // The row that the backdrop has to itself joins its two ends.
            let width = 4 * RUN_LEN;
            let mut skin = [9; 3 * 4 * RUN_LEN];
            (1..=painted).for_each(|at| skin[at] = 100 + at as u8);
            bleed(&mut skin, width);
            assert!(skin[painted..width - 4].iter().all(|&it| it == 100 + painted as u8));
            assert!(!skin.contains(&9));
        }
    }
}
