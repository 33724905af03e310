//! The GE's textures in full colour, which stay on the GPU. Only rows that have changed are sent again.

use rustc_hash::FxHashMap;
use temblor_ge::replay::{Texture, TextureKey};
use wgpu::{AddressMode, BindGroup, FilterMode, MipmapFilterMode, TextureUsages};

use crate::context::{Context, Image};

/// With more texels than this, those that the last frame did without are dropped.
const MAX_TEXELS: u32 = 24 << 20;

struct Entry {
    image: Image,
    /// Each level's bytes, as they were sent.
    copies: Vec<Vec<u8>>,
    /// The last frame that used it.
    used: u32,
}

impl Entry {
    fn texels(&self) -> u32 {
        self.image.texture.width() * self.image.texture.height()
    }
}

/// How a texture is read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    pub(crate) is_clamped: [bool; 2],
    /// When it is enlarged, and when it is shrunk.
    pub(crate) is_smooth: [bool; 2],
    pub(crate) blends_levels: bool,
    pub(crate) anisotropy: u8,
}

pub(crate) struct TextureCache {
    entries: FxHashMap<TextureKey, Entry>,
    samplers: FxHashMap<Sampling, BindGroup>,
    /// For draws that have none.
    pub(crate) white: BindGroup,
    frame: u32,
    texels: u32,
    /// Rows on their way to the GPU.
    rows: Vec<u32>,
    pub(crate) uploaded: u64,
}

impl TextureCache {
    pub(crate) fn new(context: &Context) -> Self {
        let white = context.image([1, 1], 1, TextureUsages::COPY_DST);
        context.write_rows(&white.texture, 0, 0, &[u32::MAX]);
        Self {
            entries: FxHashMap::default(),
            samplers: FxHashMap::default(),
            white: white.group,
            frame: 0,
            texels: 0,
            rows: Vec::new(),
            uploaded: 0,
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        if self.texels > MAX_TEXELS {
            self.entries.retain(|_, entry| entry.used == self.frame);
            self.texels = self.entries.values().map(Entry::texels).sum();
        }
        self.frame += 1;
    }

    /// A texture that lies in memory, where it does not change during a frame.
    pub(crate) fn get(&mut self, context: &Context, texture: &Texture<'_>) -> BindGroup {
        let levels = texture.levels();
        let entry = self.entries.entry(texture.key()).or_insert_with(|| {
            let size = levels[0].size.map(i32::unsigned_abs);
            self.texels += size[0] * size[1];
            let image = context.image(size, levels.len() as u32, TextureUsages::COPY_DST);
            Entry { image, copies: vec![Vec::new(); levels.len()], used: 0 }
        });
        if std::mem::replace(&mut entry.used, self.frame) != self.frame {
            for (number, (level, copy)) in (0..).zip(levels.iter().zip(&mut entry.copies)) {
                let (rows, mut top) = (&mut self.rows, 0);
                let mut send = |rows: &mut Vec<u32>, top: usize| {
                    if !rows.is_empty() {
                        context.write_rows(&entry.image.texture, number, top as u32, rows);
                        self.uploaded += 4 * rows.drain(..).len() as u64;
                    }
                };
                texture.follow(level, copy, |y, row| {
                    if y != top + rows.len() / row.len() {
                        send(rows, std::mem::replace(&mut top, y));
                    }
                    rows.extend_from_slice(row);
                });
                send(rows, top);
            }
        }
        entry.image.group.clone()
    }

    pub(crate) fn sampler(&mut self, context: &Context, sampling: Sampling) -> BindGroup {
        let make = || {
            let [address_mode_u, address_mode_v] = sampling.is_clamped.map(|is_clamped| {
                if is_clamped { AddressMode::ClampToEdge } else { AddressMode::Repeat }
            });
            let [mag_filter, min_filter] = sampling
                .is_smooth
                .map(|is_smooth| if is_smooth { FilterMode::Linear } else { FilterMode::Nearest });
            // wgpu has anisotropy only with every filter linear.
            let anisotropy = if sampling.is_smooth == [true; 2] { sampling.anisotropy } else { 1 };
            context.sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter,
                min_filter,
                mipmap_filter: match sampling.blends_levels || anisotropy > 1 {
                    true => MipmapFilterMode::Linear,
                    false => MipmapFilterMode::Nearest,
                },
                anisotropy_clamp: anisotropy.clamp(1, 16).into(),
                ..Default::default()
            })
        };
        self.samplers.entry(sampling).or_insert_with(make).clone()
    }
}
