//! The surface cache: each face's texture with its light already applied, so that a pixel is one
//! lookup.
//!
//! It is a ring. A new surface overwrites the oldest, and a surface is still there as long as less
//! than a whole turn has been written since. Surfaces of ordinary size stand side by side on shelves,
//! where a texel's place is two bytes.
//!
//! The biggest surfaces are the nearest, and so mostly beyond the view. While the light on one keeps
//! changing, only the cells that are in view are built, and of those only the ones that it reaches.

use bytemuck::{Pod, Zeroable};
use temblor_formats::bsp::Face;
use temblor_formats::picture::Picture;

use super::cells::{Cells, NOTED_SIDE, Note, SPACING, SurfaceBuilder};
use super::dyed::Dye;
use super::mapping::FRACTION;
use super::prepared::ColourMap;
use crate::cook::Surface;
use crate::light::Lighting;

/// A surface of no more texels than this is always built whole.
const SMALL: usize = 1024;
/// So is one whose light has been the same for this many frames.
const STEADY_FRAMES: u32 = 16;

/// The greatest side of a surface on a shelf.
const MAX_SHELVED: usize = 256;
/// The width of a shelf. Were it a power of two, the texels of a column would all compete for a
/// few lines of the CPU's cache.
pub(super) const SHELF: usize = 320;
/// The bytes after the ring's end, so that all of a highest shelf can be seen from any surface.
pub(super) const SLACK: usize = SHELF * MAX_SHELVED;
/// The heights of shelves.
const HEIGHTS: [usize; 12] = [2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, MAX_SHELVED];

/// Where the next surfaces go.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ledger {
    /// How much has been written.
    head: u32,
    /// For each height, the next place on its newest shelf, and the columns that are left there.
    shelves: [[u32; 2]; HEIGHTS.len()],
}

/// A surface in the cache.
#[derive(Clone, Copy)]
pub(super) struct Lit<'a> {
    /// From its first texel on, and at least [`SLACK`] long.
    pub(super) texels: &'a [u8],
    pub(super) stride: usize,
    pub(super) is_shelved: bool,
    /// The first column and row of texels that are up to date, and the ones after the last.
    pub(super) window: [[usize; 2]; 2],
}

impl Lit<'_> {
    #[inline(always)]
    pub(super) fn texel(&self, s: i32, t: i32) -> u8 {
        let [x, y] = [s, t].map(|texel| (texel as u32 >> FRACTION) as usize);
        self.texels.get(y * self.stride + x).copied().unwrap_or(0)
    }
}

/// What the cache has of a face.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// How much had been written before it.
    start: u32,
    /// The frame in which it was begun.
    frame: u32,
    /// What it was built from, or 0.
    recipe: u32,
    /// The part that has been built since.
    built: Cells,
}

pub(super) struct Cache<'a> {
    /// A power of two, and then the [`SLACK`].
    pub(super) texels: &'a mut [u8],
    /// One for each square of [`NOTED_SIDE`] in the shelves.
    pub(super) notes: &'a mut [Note],
    pub(super) ledger: &'a mut Ledger,
    pub(super) entries: &'a mut [Entry],
    pub(super) colour_map: &'a ColourMap,
}

/// A surface that is wanted.
pub(super) struct Order<'a> {
    pub(super) face: usize,
    pub(super) surface: &'a Surface,
    /// Its place in [`Cache::entries`].
    pub(super) entry: usize,
    pub(super) material: usize,
    pub(super) mip: usize,
    pub(super) texture: Picture<'a>,
    pub(super) dye: Option<Dye<'a>>,
    pub(super) is_lit: bool,
}

/// The width and height of a face's surface.
pub(super) fn surface_size(face: &Face, mip: usize) -> [usize; 2] {
    face.light_size.map(|samples| (usize::from(samples).saturating_sub(1) * SPACING) >> mip)
}

/// Whether a surface of some size goes on a shelf.
fn is_shelved([width, height]: [usize; 2]) -> bool {
    width <= MAX_SHELVED && height <= MAX_SHELVED
}

impl Cache<'_> {
    fn turn(&self) -> usize {
        (self.texels.len() - SLACK) / SHELF * SHELF
    }

    /// The most bytes in one surface. A face of any size fits at its last mip.
    pub(super) fn biggest(&self) -> usize {
        (self.texels.len() - SLACK) / 4
    }

    /// A surface, with at least the cells that are `in_view` up to date.
    pub(super) fn get(
        &mut self,
        order: &Order<'_>,
        lighting: &mut Lighting<'_>,
        in_view: impl FnOnce() -> Cells,
    ) -> Lit<'_> {
        let recipe =
            (order.material << 4 | order.mip << 2 | usize::from(order.is_lit) << 1 | 1) as u32;
        let (face, now) = (&lighting.level.faces[order.face], lighting.styles.now());
        let (mut entry, size) = (self.entries[order.entry], surface_size(face, order.mip));
        let is_new = entry.recipe != recipe || !self.has(entry.start);
        if is_new {
            entry = Entry { start: self.place(size), frame: now, recipe, built: Cells::NONE };
        } else if entry.frame != now
            && order.is_lit
            && lighting.has_changed(order.face, order.surface)
        {
            entry = Entry { frame: now, built: Cells::NONE, ..entry };
        }
        let offset = entry.start as usize % self.turn();
        let (stride, all) = (if is_shelved(size) { SHELF } else { size[0] }, Cells::of(face));
        if entry.built != all {
            let is_worth_it = size[0] * size[1] <= SMALL || now - entry.frame > STEADY_FRAMES;
            let wanted = if is_worth_it { all } else { in_view().and(entry.built) };
            if wanted != entry.built {
                let first_note =
                    (offset / SHELF / NOTED_SIDE * SHELF + offset % SHELF) / NOTED_SIDE;
                let is_noted = is_shelved(size) && SPACING >> order.mip >= NOTED_SIDE;
                let mut site = SurfaceBuilder {
                    texels: &mut self.texels[offset..],
                    stride,
                    notes: if is_noted { &mut self.notes[first_note..] } else { &mut [] },
                    wanted,
                    built: entry.built,
                    map: self.colour_map,
                };
                if is_new {
                    site.forget(all, order.mip);
                }
                site.build(order, lighting);
            }
            entry.built = wanted;
            self.entries[order.entry] = entry;
        }
        let window = entry.built.texels(order.mip);
        Lit { texels: &self.texels[offset..], stride, is_shelved: is_shelved(size), window }
    }

    /// Whether the shelf or surface that a place is in has not been written over.
    fn has(&self, place: u32) -> bool {
        (self.ledger.head as usize - place as usize / SHELF * SHELF) <= self.turn()
    }

    fn place(&mut self, size @ [width, height]: [usize; 2]) -> u32 {
        if self.ledger.head > u32::MAX / 2 {
            self.entries.fill(Entry::zeroed());
            *self.ledger = Ledger::zeroed();
        }
        if !is_shelved(size) {
            return self.advance((width * height).next_multiple_of(SHELF));
        }
        let kind = HEIGHTS.partition_point(|&shelf| shelf < height);
        let [place, left] = match self.ledger.shelves[kind] {
            shelf @ [place, left] if left as usize >= width && self.has(place) => shelf,
            _ => [self.advance(HEIGHTS[kind] * SHELF), SHELF as u32],
        };
        self.ledger.shelves[kind] = [place + width as u32, left - width as u32];
        place
    }

    fn advance(&mut self, len: usize) -> u32 {
        let (head, turn) = (self.ledger.head as usize, self.turn());
        let start = if head % turn + len > turn { head.next_multiple_of(turn) } else { head };
        self.ledger.head = (start + len) as u32;
        start as u32
    }
}
