//! Reads a level's light in colour.

use temblor_base::{Name, Span};
use temblor_formats::FormatError;
use temblor_formats::bsp::light::{LIT_HEADER, from_goldsrc, from_quake64, is_lit_for};
use temblor_resources::{Assets, LevelFile};
use temblor_storage::{CacheKey, Cause, Form, LoadError, Source};

const PURPOSE: &str = "the level's coloured light";

/// Red, green and blue for each of a level's samples of light, or for none.
#[derive(Clone, Copy)]
pub(crate) struct ColouredLight {
    pub(crate) samples: Span<[u8; 3]>,
    pub(crate) key: CacheKey,
}

impl ColouredLight {
    pub(crate) const NONE: Self = Self { samples: Span::EMPTY, key: CacheKey::NONE };

    /// Puts a GoldSrc or Quake 64 level's own in the arena, or else that of the `.lit` file beside a level.
    pub(crate) fn read(assets: &mut Assets<'_>, file: &LevelFile) -> Result<Self, LoadError> {
        let (name, count) = (file.name.as_bytes(), file.level(assets.region.view()).light.len());
        if file.is_goldsrc() {
            let samples = assets.with_source(name, |assets, source| {
                read_samples(assets, source, file.colours_offset(), count)
            })?;
            let levels = assets.region.get_mut(samples).as_flattened_mut();
            levels.iter_mut().for_each(|level| *level = from_goldsrc(*level));
            return Ok(Self { samples, key: file.key });
        }
        if file.is_quake64() {
            let samples = assets.with_source(name, |assets, source| {
                let samples = assets.alloc::<[u8; 3]>(count, PURPOSE)?;
                assets.read_span(
                    source,
                    file.colours_offset(),
                    samples.cast::<u8>().slice(0..2 * count),
                )?;
                Ok(samples)
            })?;
            let bytes = assets.region.get_mut(samples).as_flattened_mut();
            for at in (0..count).rev() {
                let colour = from_quake64([bytes[2 * at], bytes[2 * at + 1]]);
                bytes[3 * at..][..3].copy_from_slice(&colour);
            }
            return Ok(Self { samples, key: file.key });
        }
        let lit = name.strip_suffix(b"bsp").and_then(|start| Name::join(&[start, b"lit"]));
        let Some(lit) = lit.filter(|_| count > 0) else { return Ok(Self::NONE) };
        let read = assets.with_source(lit.as_bytes(), |assets, source| {
            let check = |header: &[u8]| {
                let fits = is_lit_for(header, source.size(), count);
                fits.then_some(()).ok_or(FormatError::NotA("the coloured light of this level"))
            };
            // A file that has an entry had its header checked then, and need not be opened.
            check(&LIT_HEADER[..])?;
            let key = assets.cache_key(source, lit.as_bytes(), Form::Colours);
            if let Some(entry) = assets.fetch_to_arena(key.hash, &mut |_, it| it.len() == 3 * count)
            {
                return Ok(Self { samples: entry.cast(), key });
            }
            check(assets.read_up_to(source, 0, &mut [0; LIT_HEADER.len()])?)?;
            let samples = read_samples(assets, source, LIT_HEADER.len() as u32, count)?;
            assets.store(key, samples.cast());
            Ok(Self { samples, key })
        });
        read.or_else(|error| if error.is_missing() { Ok(Self::NONE) } else { Err(error) })
    }
}

fn read_samples(
    assets: &mut Assets<'_>,
    source: &Source,
    offset: u32,
    count: usize,
) -> Result<Span<[u8; 3]>, Cause> {
    let samples = assets.alloc(count, PURPOSE)?;
    assets.read_span(source, offset, samples).map(|()| samples)
}
