//! Resizes pictures smoothly without leaving their palette.

use core::ops::Range;

use temblor_base::Span;
use temblor_formats::picture::{CLEAR, FIRST_FULLBRIGHT, Palette, Picture};
use temblor_resources::Assets;

/// How many blended colours are remembered. The palette's order of brightness follows them.
const SLOTS: usize = 1 << 14;

/// The game's palette, and where the nearest index to each blended colour is remembered.
#[derive(Clone, Copy)]
pub(crate) struct Colours {
    pub(crate) palette: Palette,
    /// The palette's digest, which is part of the key of whatever is blended in it.
    pub(crate) digest: [u32; 2],
    pub(crate) memo: Span<u32>,
}

impl Colours {
    /// The length of [`Colours::memo`].
    pub(crate) const MEMO_LEN: usize = SLOTS + CLEAR as usize;

    /// Lets `work` blend with [`Usage::Own`], which the memo must neither help nor remember.
    pub(crate) fn apart<T>(
        &self,
        assets: &mut Assets<'_>,
        work: impl FnOnce(&mut Assets<'_>) -> T,
    ) -> T {
        assets.region.get_mut(self.memo).fill(0);
        let result = work(assets);
        assets.region.get_mut(self.memo).fill(0);
        result
    }
}

/// Which indices mean more than their colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    /// Only the fullbright ones.
    Wall,
    /// This one is also a hole.
    Keyed(u8),
    /// The shirt and trousers are also recoloured.
    Skin,
    /// None, in a palette that is the picture's own; or only the last, if that is a hole.
    Own { has_holes: bool },
}

/// Indices that may be blended with each other. A blend that strayed into another class would
/// glow, vanish or take a player's colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Ordinary,
    /// Ordinary, but for index 0.
    Cloud,
    /// Ordinary, but for the shirt and trousers.
    Body,
    Shirt,
    Trousers,
    Glowing,
    Hole,
}

impl Usage {
    fn class(self, index: u8) -> Class {
        match (self, index) {
            (Self::Keyed(hole), _) if index == hole => Class::Hole,
            (Self::Own { has_holes: true }, CLEAR) => Class::Hole,
            (Self::Own { .. }, _) => Class::Ordinary,
            (_, FIRST_FULLBRIGHT..) => Class::Glowing,
            (Self::Skin, 16..32) => Class::Shirt,
            (Self::Skin, 96..112) => Class::Trousers,
            (Self::Skin, _) => Class::Body,
            (Self::Keyed(0), _) => Class::Cloud,
            _ => Class::Ordinary,
        }
    }
}

impl Class {
    /// Tells apart the classes of any one [`Usage`], in the top two bits of a word.
    fn mark(self) -> u32 {
        match self {
            Self::Ordinary | Self::Cloud | Self::Body => 0,
            Self::Shirt | Self::Hole => 1 << 30,
            Self::Trousers => 2 << 30,
            Self::Glowing => 3 << 30,
        }
    }
}

/// The two texels on either side of a new one's middle, and the second's share in quarters.
type Tap = (usize, usize, u32);

/// How many columns are resampled at a time.
const BAND_WIDTH: usize = 128;

/// Blends palette indices.
pub(crate) struct Blender<'a> {
    /// Red, green and blue in 10-bit fields, so that four add up in one word, under a class's mark.
    packed: [u32; 256],
    classes: [Class; 256],
    palette: &'a Palette,
    /// Each index under the sum of its channels, darkest first, once a search has needed them.
    ranks: &'a mut [u32; CLEAR as usize],
    memo: &'a mut [u32; SLOTS],
}

impl<'a> Blender<'a> {
    pub(crate) fn new(palette: &'a Palette, memo: &'a mut [u32], usage: Usage) -> Self {
        let classes: [Class; 256] = core::array::from_fn(|index| usage.class(index as u8));
        let packed = core::array::from_fn(|index| {
            let [r, g, b] = palette[index].map(u32::from);
            r | g << 10 | b << 20 | classes[index].mark()
        });
        let (memo, ranks) = memo.as_chunks_mut();
        Self {
            packed,
            classes,
            palette,
            ranks: &mut ranks.as_chunks_mut().0[0],
            memo: &mut memo[0],
        }
    }

    /// Fills `to`, which is `width` wide, with `from`. Each texel blends the four nearest, which
    /// wrap around the edges, so halving is a box filter and shrinking further skips texels.
    pub(crate) fn resample(&mut self, from: Picture<'_>, to: &mut [u8], width: usize) {
        self.resample_rows(from, to, width, 0..to.len() / width);
    }

    /// Does that for some of the rows of `to`.
    pub(super) fn resample_rows(
        &mut self,
        from: Picture<'_>,
        to: &mut [u8],
        width: usize,
        some: Range<usize>,
    ) {
        let height = to.len() / width;
        let to = &mut to[some.start * width..some.end * width];
        let row_of = |y: usize| &from.pixels[y * from.width..][..from.width];
        // Every row has the same taps, so they are found once for each band of columns.
        let mut all_columns = taps(from.width, width, 0);
        for start in (0..width).step_by(BAND_WIDTH) {
            let columns: heapless::Vec<Tap, BAND_WIDTH> =
                all_columns.by_ref().take(BAND_WIDTH).collect();
            let rows = to.chunks_exact_mut(width).zip(taps(from.height, height, some.start));
            for (row, (upper, lower, down)) in rows {
                // A share that the compiler knows saves a multiplication, or a whole row's blend.
                let blend_rows = match (down, from.width == 2 * width) {
                    (0, true) => Self::halve_rows::<0>,
                    (2, true) => Self::halve_rows::<2>,
                    (0, _) => Self::blend_rows::<0>,
                    (1, _) => Self::blend_rows::<1>,
                    (2, _) => Self::blend_rows::<2>,
                    (3, _) => Self::blend_rows::<3>,
                    _ => Self::blend_rows::<4>,
                };
                let band = &mut row[start..start + columns.len()];
                blend_rows(self, [row_of(upper), row_of(lower)], &columns, band);
            }
        }
    }

    /// What [`Blender::blend_rows`] does for a row that is half as wide, as a mip level's is.
    fn halve_rows<const DOWN: u32>(&mut self, rows: [&[u8]; 2], columns: &[Tap], row: &mut [u8]) {
        let [upper, lower] = rows.map(|row| &row[columns[0].0..]);
        let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        for (texel, (&[a, b], &[c, d])) in row.iter_mut().zip(pairs) {
            *texel = self.blend([a, b, c, d], 2, DOWN);
        }
    }

    fn blend_rows<const DOWN: u32>(&mut self, rows: [&[u8]; 2], columns: &[Tap], row: &mut [u8]) {
        let (upper, lower) = (rows[0], &rows[1][..rows[0].len()]);
        for (texel, &(left, right, across)) in row.iter_mut().zip(columns) {
            let corners = [upper[left], upper[right], lower[left], lower[right]];
            *texel = self.blend(corners, across, DOWN);
        }
    }

    #[inline]
    pub(crate) fn colour(&self, index: u8) -> [u8; 3] {
        self.palette[usize::from(index)]
    }

    /// The ordinary index that is nearest to a colour laid over another index with some opacity.
    #[inline]
    pub(crate) fn overlay(&mut self, colour: [u8; 3], opacity: u8, under: u8) -> u8 {
        let (under, opacity) =
            (self.palette[usize::from(under)], u32::from(opacity) + u32::from(opacity >> 7));
        let [r, g, b] = [0, 1, 2].map(|channel| {
            (u32::from(colour[channel]) * opacity + u32::from(under[channel]) * (256 - opacity))
                >> 8
        });
        self.nearest(r | g << 10 | b << 20, Class::Ordinary)
    }

    /// `across` and `down` are the second column's and row's shares, in quarters.
    #[inline(always)]
    fn blend(&mut self, [a, b, c, d]: [u8; 4], across: u32, down: u32) -> u8 {
        if a == b && a == c && a == d {
            return a;
        }
        let colour = |index: u8| self.packed[usize::from(index)];
        let colours = [colour(a), colour(b), colour(c), colour(d)];
        let differences =
            (colours[0] ^ colours[1]) | (colours[0] ^ colours[2]) | (colours[0] ^ colours[3]);
        // Four of one class are not holes, since only one index is.
        if differences >> 30 == 0 {
            return self.nearest(mix(colours, across, down), self.classes[usize::from(a)]);
        }
        // An even blend has no nearest texel, so the class with most of them wins.
        let is_outvoted = (across, down) == (2, 2)
            && ((colours[1] ^ colours[2]) | (colours[1] ^ colours[3])) >> 30 == 0;
        let (left, right) = if down > 2 { (c, d) } else { (a, b) };
        let nearest = if across > 2 || is_outvoted { right } else { left };
        let (class, stand_in) = (self.classes[usize::from(nearest)], colour(nearest));
        if class == Class::Hole {
            return nearest;
        }
        // The nearest texel stands in for those that are not of its class.
        let kept =
            |at: usize| if (colours[at] ^ stand_in) >> 30 == 0 { colours[at] } else { stand_in };
        self.nearest(mix([kept(0), kept(1), kept(2), kept(3)], across, down), class)
    }

    #[inline(always)]
    fn nearest(&mut self, packed: u32, class: Class) -> u8 {
        const TOP_SIXES: u32 = 0xfc | 0xfc << 10 | 0xfc << 20;
        const SLOT_BITS: u32 = SLOTS.ilog2();
        const IN_USE: u32 = 1 << (32 - SLOT_BITS);
        // An odd factor loses nothing, so a slot and the rest of the product stand for one key.
        let product = (packed & TOP_SIXES | (class as u32) << 8).wrapping_mul(0x9e37_79b1);
        let (slot, tag) = ((product / IN_USE) as usize, product | IN_USE);
        // The index is in the top byte.
        let known = self.memo[slot];
        if (known ^ tag) << (SLOT_BITS - 1) == 0 {
            return (known >> 24) as u8;
        }
        let index = self.search(packed, class);
        self.memo[slot] = tag & 0xff_ffff | u32::from(index) << 24;
        index
    }

    /// Goes outwards from the colour's own brightness, until that alone is further off than the best.
    #[cold]
    #[inline(never)]
    fn search(&mut self, packed: u32, class: Class) -> u8 {
        let sum = |index: u8| self.palette[usize::from(index)].map(u32::from).iter().sum::<u32>();
        // No two ranks are the same, so the second is not 0 once they are known.
        if self.ranks[1] == 0 {
            *self.ranks = core::array::from_fn(|index| sum(index as u8) << 8 | index as u32);
            self.ranks.sort_unstable();
        }
        // Twice the colour, so that it can be the middle of a step of four.
        let doubled = |shift: u32| (packed >> shift & 0xfc) as i32 * 2 + 3;
        let (red, green, blue) = (doubled(0), doubled(10), doubled(20));
        let excess = |rank: u32| 2 * (rank >> 8) as i32 - (red + green + blue);
        // The least distance so far, above its index.
        let mut best = i32::MAX & !0xff;
        let mut is_worth_going_on = |&rank: &u32| {
            let (index, brighter) = (usize::from(rank as u8), excess(rank).pow(2));
            if self.classes[index] == class {
                let [r, g, b] = self.palette[index].map(|channel| 2 * i32::from(channel));
                let squares = (r - red).pow(2) + (g - green).pow(2) + (b - blue).pow(2);
                // A wrong hue shows far more than a wrong brightness: grey must not turn green.
                best = best.min((7 * squares - 2 * brighter) << 8 | index as i32);
            }
            brighter <= 3 * (best >> 8)
        };
        let (darker, lighter) =
            self.ranks.split_at(self.ranks.partition_point(|&it| excess(it) < 0));
        _ = lighter.iter().all(&mut is_worth_going_on);
        _ = darker.iter().rev().all(is_worth_going_on);
        best as u8
    }
}

/// Blends four packed colours of one class. Their marks add up to a carry out of the word.
#[inline(always)]
fn mix([a, b, c, d]: [u32; 4], across: u32, down: u32) -> u32 {
    const FIELDS: u32 = 0xff | 0xff << 10 | 0xff << 20;
    const HALVES: u32 = 2 | 2 << 10 | 2 << 20;
    let between = |from: u32, to: u32, share: u32| {
        (from << 2).wrapping_add(to.wrapping_sub(from).wrapping_mul(share)).wrapping_add(HALVES)
            >> 2
            & FIELDS
    };
    match down {
        0 => between(a, b, across),
        4 => between(c, d, across),
        _ => between(between(a, b, across), between(c, d, across), down),
    }
}

/// Whether any index is [`FIRST_FULLBRIGHT`] or more, which is to have its top three bits set.
pub(super) fn has_fullbright(pixels: &[u8]) -> bool {
    let (fours, rest) = pixels.as_chunks();
    let mut words = fours.iter().map(|&four| u32::from_le_bytes(four));
    words.any(|word| word & word << 1 & word << 2 & 0x8080_8080 != 0)
        || rest.iter().any(|&index| index >= FIRST_FULLBRIGHT)
}

/// The tap of each of `to` texels among `from`, from the `first` on.
fn taps(from: usize, to: usize, first: usize) -> impl Iterator<Item = Tap> {
    let step = (from << 16) / to;
    // One whole picture is added so that the first tap, which may be left of the edge, wraps.
    let start = (from << 16) + step / 2 - (1 << 15);
    (first..to).map(move |texel| {
        let place = start + texel * step;
        let wrap = |index: usize| if index >= from { index - from } else { index };
        let first = wrap(place >> 16);
        (first, wrap(first + 1), ((place as u32 & 0xffff) + 0x2000) >> 14)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Index i is the grey i, so a blend's right answer is the mean of its indices.
    fn resampled<const N: usize>(
        usage: Usage,
        pixels: &[u8],
        width: usize,
        to_width: usize,
    ) -> [u8; N] {
        let (palette, mut memo, mut to) =
            (core::array::from_fn(|i| [i as u8; 3]), [0; Colours::MEMO_LEN], [0; N]);
        let from = Picture { width, height: pixels.len() / width, pixels };
        Blender::new(&palette, &mut memo, usage).resample(from, &mut to, to_width);
        to
    }

    #[test]
    fn halving_gives_the_mean_of_four() {
        assert_eq!(resampled(Usage::Wall, &[10, 20, 50, 84], 2, 1), [41]);
    }

    #[test]
    fn a_row_of_several_bands_has_no_seam() {
        const WIDTH: usize = BAND_WIDTH + 40;
        let ramp: [u8; 2 * WIDTH] = core::array::from_fn(|at| (at / 2 % 50 * 4 + 1) as u8);
        let wanted: [u8; WIDTH] = core::array::from_fn(|at| ramp[2 * at]);
        assert_eq!(resampled(Usage::Wall, &ramp, 2 * WIDTH, WIDTH), wanted);
        assert_eq!(resampled(Usage::Wall, &wanted, WIDTH, WIDTH), wanted);
    }

    #[test]
    fn stretching_blends_across_the_wrapped_edge() {
        assert_eq!(resampled(Usage::Wall, &[1, 81], 2, 4), [21, 21, 61, 61]);
    }

    #[test]
    fn a_blend_never_changes_what_an_index_means() {
        assert_eq!(resampled(Usage::Keyed(255), &[255, 41, 41, 41], 2, 1), [41]);
        assert_eq!(resampled(Usage::Keyed(255), &[41, 255, 255, 255], 2, 1), [255]);
        assert_eq!(resampled(Usage::Wall, &[229, 229, 0, 229], 2, 1), [229]);
        // The mean, 21, would be a shirt's colour.
        assert_eq!(resampled(Usage::Skin, &[2, 40, 2, 40], 2, 1), [15]);
    }
}
