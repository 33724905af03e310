//! Textures as plain rows of colours, in which a bilinear sample is one read. They are kept from
//! list to list, and made again wherever the bytes that they came from have changed.

use std::collections::HashMap;

use super::texture::{Level, Texture, TextureKey};

/// All is forgotten when there are more texels than this.
const MAX_TEXELS: usize = 8 << 20;

/// A mip level. It has one more column than the level, which repeats the first.
#[derive(Default)]
pub(super) struct Image {
    /// Each texel, and the one below it. The first row is below the last.
    pub(super) colours: Vec<[u32; 2]>,
    source: Vec<u8>,
}

#[derive(Default)]
struct Entry {
    key: TextureKey,
    /// The list and the flush at which it was last compared with memory.
    compared: [u32; 2],
    images: [Image; 8],
}

#[derive(Default)]
pub(super) struct Decoded {
    entries: Vec<Entry>,
    places: HashMap<TextureKey, usize>,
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
        let key = texture.key();
        if self.entries.get(self.last).is_none_or(|entry| entry.key != key) {
            self.last = *self.places.entry(key).or_insert_with(|| {
                self.entries.push(Entry { key, ..Entry::default() });
                self.entries.len() - 1
            });
        }
        let (Entry { compared, images, .. }, now) =
            (&mut self.entries[self.last], [self.list, flushes]);
        if std::mem::replace(compared, now) != now {
            for (image, level) in images.iter_mut().zip(texture.levels()) {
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
        let [width, height] = level.size.map(|side| side as usize);
        self.colours.resize((width + 1) * height, [0; 2]);
        texture.follow(level, &mut self.source, |y, row| {
            for (half, y) in [y, (y + height - 1) % height].into_iter().enumerate() {
                let pairs = &mut self.colours[y * (width + 1)..][..=width];
                pairs.iter_mut().zip(row).for_each(|(pair, &colour)| pair[half] = colour);
                pairs[width][half] = row[0];
            }
        });
    }
}
