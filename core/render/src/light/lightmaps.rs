//! Keeps the GE's atlas of lightmaps up to date.

use super::Lighting;
use crate::cook::{PAGE_SIDE, Surface, swizzled_offset};

/// One copy of a BSP file's lightmaps.
pub(crate) struct Lightmaps<'a> {
    pub(crate) lighting: Lighting<'a>,
    pub(crate) atlas: &'a mut [u8],
}

impl Lightmaps<'_> {
    pub(crate) fn build_all(&mut self, surfaces: &[Surface]) {
        surfaces.iter().enumerate().for_each(|(face, surface)| self.build(face, surface));
    }

    /// Takes the atlas to be as [`Lightmaps::build_all`] would leave it.
    pub(crate) fn assume_built(&mut self, surfaces: &[Surface]) {
        let now = self.lighting.styles.now();
        for (built, surface) in self.lighting.built.iter_mut().zip(surfaces) {
            *built = if surface.page == Surface::UNLIT { u32::MAX } else { now };
        }
    }

    /// Builds a face's lightmap again if its light has changed.
    #[inline]
    pub(crate) fn refresh(&mut self, face: usize, surface: &Surface) {
        if self.lighting.has_changed(face, surface) {
            self.build(face, surface);
        }
    }

    #[inline(never)]
    fn build(&mut self, face: usize, surface: &Surface) {
        if surface.page == Surface::UNLIT {
            self.lighting.built[face] = u32::MAX;
            return;
        }
        let page = &mut self.atlas[usize::from(surface.page) * PAGE_SIDE * PAGE_SIDE..];
        let [left, top] = surface.light_at.map(usize::from);
        self.lighting.add_up(face, |y, row| store_row(row, page, left, top + y));
    }
}

/// Writes sums in 256ths to a row of a swizzled page, which is broken every 16 texels.
#[inline]
fn store_row(mut sums: &[u32], page: &mut [u8], mut x: usize, y: usize) {
    while !sums.is_empty() {
        let (run, rest) = sums.split_at(sums.len().min(16 - x % 16));
        let texels = &mut page[swizzled_offset(x, y, PAGE_SIDE)..][..run.len()];
        texels.iter_mut().zip(run).for_each(|(texel, sum)| *texel = (sum >> 8).min(255) as u8);
        (sums, x) = (rest, x + run.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_clamped_and_split_between_tiles() {
        let mut page = [0; 2 * PAGE_SIDE];
        store_row(&[1 << 8, 2 << 8, 900 << 8], &mut page, 14, 1);
        assert_eq!([page[30], page[31], page[144]], [1, 2, 255]);
    }
}
