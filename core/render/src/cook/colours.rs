//! Reads a level's light in colour.

use temblor_base::{MAX_REFILL_LEN, Name, Span};
use temblor_formats::FormatError;
use temblor_formats::bsp::light::{LIT_HEADER, from_goldsrc, from_quake64, is_lit_for};
use temblor_resources::{Assets, LevelFile};
use temblor_storage::{CacheKey, Form, LoadError};

const PURPOSE: &str = "the level's coloured light";

/// Red, green and blue for each of a level's samples of light, or for none.
#[derive(Clone, Copy)]
pub(crate) struct ColouredLight {
    pub(crate) samples: Span<[u8; 3]>,
    pub(crate) key: CacheKey,
    /// The `.lit` file, if the samples have yet to be [read](ColouredLight::read_in_pieces) from it.
    unread: Option<Name>,
}

impl ColouredLight {
    pub(crate) const NONE: Self = Self { samples: Span::EMPTY, key: CacheKey::NONE, unread: None };

    /// Puts a GoldSrc or Quake 64 level's own in the arena, or else that of the `.lit` file beside a level.
    pub(crate) fn read(assets: &mut Assets<'_>, file: &LevelFile) -> Result<Self, LoadError> {
        let (name, count) = (file.name.as_bytes(), file.level(assets.region.view()).light.len());
        if file.is_goldsrc() {
            let samples = assets.with_source(name, |assets, source| {
                let samples = assets.alloc_to_fill::<[u8; 3]>(count, PURPOSE)?;
                assets.read_span(source, file.colours_offset(), samples).map(|()| samples)
            })?;
            let levels = assets.region.get_mut(samples).as_flattened_mut();
            levels.iter_mut().for_each(|level| *level = from_goldsrc(*level));
            return Ok(Self { samples, key: file.key, unread: None });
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
            return Ok(Self { samples, key: file.key, unread: None });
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
                return Ok(Self { samples: entry.cast(), key, unread: None });
            }
            check(assets.read_up_to(source, 0, &mut [0; LIT_HEADER.len()])?)?;
            Ok(Self { samples: assets.alloc_to_fill(count, PURPOSE)?, key, unread: Some(lit) })
        });
        read.or_else(|error| if error.is_missing() { Ok(Self::NONE) } else { Err(error) })
    }

    /// Reads what [`ColouredLight::read`] has left, and tells `work` how many samples have come while
    /// the next are on their way.
    pub(crate) fn read_in_pieces(
        &mut self,
        assets: &mut Assets<'_>,
        work: &mut dyn FnMut(&mut Assets<'_>, usize),
    ) -> Result<(), LoadError> {
        let Some(lit) = self.unread.take() else { return Ok(()) };
        let bytes = self.samples.cast::<u8>();
        assets.with_source(lit.as_bytes(), |assets, source| {
            for start in (0..bytes.len()).step_by(MAX_REFILL_LEN) {
                let end = bytes.len().min(start + MAX_REFILL_LEN);
                let [offset, next] = [start, end].map(|at| (LIT_HEADER.len() + at) as u32);
                assets.read_span(source, offset, bytes.slice(start..end))?;
                source.read_ahead(assets.platform, next, MAX_REFILL_LEN as u32);
                work(assets, end / 3);
            }
            assets.store_from_arena(self.key, bytes);
            Ok(())
        })
    }
}
