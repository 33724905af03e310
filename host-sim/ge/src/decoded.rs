//! Textures as plain rows of colours, in which a bilinear sample is one read. They are kept from
//! list to list, and made again wherever the bytes that they came from have changed.

use std::cell::Cell;
use std::collections::HashMap;

use super::memory::load;
use super::texture::{BLOCK_ROWS, BLOCK_WIDTH, Level, Texels, Texture};

/// All is forgotten when there are more texels than this.
const MAX_TEXELS: usize = 8 << 20;

/// A mip level. It has one more column than the level, which repeats the first.
#[derive(Default)]
pub(super) struct Image {
    /// Each texel, and the one below it. The first row is below the last.
    pub(super) colours: Vec<[u32; 2]>,
    source: Vec<u8>,
}

/// Each level's address, size and pitch; the meaning of a texel; and whether they are swizzled.
type Key = ([(u32, [i32; 2], i32); 8], u64, bool);

#[derive(Default)]
struct Entry {
    key: Key,
    /// The list and the flush at which it was last compared with memory.
    compared: [u32; 2],
    images: [Image; 8],
}

#[derive(Default)]
pub(super) struct Decoded {
    entries: Vec<Entry>,
    places: HashMap<Key, usize>,
    /// Most draws have the same texture as the one before.
    last: usize,
    list: u32,
    texels: usize,
}

impl Decoded {
    pub(super) fn begin_list(&mut self) {
        self.list += 1;
    }

    /// A texture's levels. Within a list only one that it draws to can change, and that must be
    /// flushed: `flushes` counts those for such a texture, and is 0 for any other.
    pub(super) fn get(&mut self, texture: &Texture<'_>, flushes: u32) -> &[Image; 8] {
        if self.texels > MAX_TEXELS {
            *self = Self { list: self.list, ..Self::default() };
        }
        let levels = texture.levels.map(|level| (level.address, level.size, level.pitch));
        let key = (levels, texture.texels.identity(), texture.is_swizzled);
        if self.entries.get(self.last).is_none_or(|entry| entry.key != key) {
            self.last = *self.places.entry(key).or_insert_with(|| {
                self.entries.push(Entry { key, ..Entry::default() });
                self.entries.len() - 1
            });
        }
        let (Entry { compared, images, .. }, now) =
            (&mut self.entries[self.last], [self.list, flushes]);
        if std::mem::replace(compared, now) != now {
            for (image, level) in images.iter_mut().zip(&texture.levels[..=texture.last_level]) {
                let before = image.colours.len();
                image.follow(level, texture);
                self.texels += image.colours.len() - before;
            }
        }
        images
    }
}

impl Image {
    fn follow(&mut self, level: &Level<'_>, texture: &Texture<'_>) {
        let ([width, height], pitch) = (level.size.map(|side| side as usize), level.pitch as usize);
        let is_new = self.colours.is_empty();
        self.colours.resize((width + 1) * height, [0; 2]);
        self.source.resize(level.bytes.len(), 0);
        let (band_len, mut row) = (BLOCK_ROWS * pitch, Vec::new());
        let bands = self.source.chunks_mut(band_len).zip(level.bytes.chunks(band_len));
        for (top, (then, now)) in (0..).step_by(BLOCK_ROWS).zip(bands) {
            let changes = then.iter().zip(now).fold(0, |any, (then, now)| any | then ^ now.get());
            if changes == 0 && !is_new {
                continue;
            }
            row.resize(width + 1, 0);
            then.iter_mut().zip(now).for_each(|(then, now)| *then = now.get());
            for y in 0..BLOCK_ROWS.min(height - top) {
                let (start, apart) = match texture.is_swizzled {
                    true => (y * BLOCK_WIDTH, BLOCK_ROWS * BLOCK_WIDTH),
                    false => (y * pitch, BLOCK_WIDTH),
                };
                let pieces = row[..width].chunks_mut(BLOCK_WIDTH >> texture.texels.size_log());
                for (colours, bytes) in pieces.zip(now[start..].chunks(apart)) {
                    decode(colours, bytes, texture.texels);
                }
                row[width] = row[0];
                for (half, y) in [top + y, (top + y + height - 1) % height].into_iter().enumerate()
                {
                    let pairs = self.colours[y * (width + 1)..].iter_mut().zip(&row);
                    pairs.for_each(|(pair, &colour)| pair[half] = colour);
                }
            }
        }
    }
}

#[inline(always)]
fn decode(colours: &mut [u32], bytes: &[Cell<u8>], texels: Texels<'_>) {
    for (index, colour) in colours.iter_mut().enumerate() {
        *colour = match texels {
            Texels::Indexed(palette) => palette.colours[usize::from(bytes[index].get())],
            Texels::Packed(format) => format.expand(u16::from_le_bytes(load(bytes, 2 * index))),
            Texels::Direct => u32::from_le_bytes(load(bytes, 4 * index)),
        };
    }
}
