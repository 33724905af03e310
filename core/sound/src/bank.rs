//! The sounds that are known by name. Their samples come and go with the cache.

use temblor_base::{Name, Span};
use temblor_console::Console;
use temblor_formats::wav::Wav;
use temblor_world::{Assets, Cached, Cause, LoadError};

use crate::clip::Clip;

/// The most sounds that are known at once.
const MAX_KNOWN_SOUNDS: usize = 512;
/// How many requests for a sound that did not fit in memory go unanswered before it is read again.
const PATIENCE: u8 = 60;

/// A sound's place in the mixer's table, good until the next level begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundId(u16);

struct Known {
    /// With its `sound/`.
    path: Name,
    /// `None` until it has been read.
    clip: Option<Clip>,
    samples: Cached,
    /// Whether this level has asked for it.
    wanted: bool,
    trouble: Trouble,
}

/// What went wrong before, and has been warned of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trouble {
    Nothing,
    /// It did not fit. It may when this many more requests have passed.
    Crowded(u8),
    /// It is missing or damaged.
    Unusable,
}

pub(crate) struct Bank(heapless::Vec<Known, MAX_KNOWN_SOUNDS>);

impl Bank {
    pub(crate) const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn begin_level(&mut self) {
        self.0.iter_mut().for_each(|known| known.wanted = false);
    }

    /// Finds or makes the entry for a name within `sound/`.
    pub(crate) fn register(&mut self, name: &[u8]) -> Result<SoundId, LoadError> {
        let too_long = || Cause::TableFull("bytes in a name", Name::CAPACITY).of(name);
        let path = Name::join(&[b"sound/", name]).ok_or_else(too_long)?;
        let trouble = Trouble::Nothing;
        let fresh = || Known { path, clip: None, samples: Cached::NONE, wanted: true, trouble };
        let index = if let Some(index) = self.0.iter().position(|known| known.path == path) {
            self.0[index].wanted = true;
            index
        } else if self.0.push(fresh()).is_ok() {
            self.0.len() - 1
        } else {
            let full = || Cause::TableFull("sounds", MAX_KNOWN_SOUNDS).of(path.as_bytes());
            let index = self.0.iter().position(|known| !known.wanted).ok_or_else(full)?;
            self.0[index] = fresh();
            index
        };
        Ok(SoundId(index as u16))
    }

    pub(crate) fn path(&self, id: SoundId) -> &Name {
        &self.0[usize::from(id.0)].path
    }

    /// What is known of a sound without reading it.
    pub(crate) fn clip(&self, id: SoundId) -> Option<Clip> {
        self.0[usize::from(id.0)].clip
    }

    /// A sound's samples, which are read if the cache does not have them. The first failure is a
    /// warning.
    #[inline]
    pub(crate) fn fetch(
        &mut self,
        id: SoundId,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) -> Option<(Clip, Span<u8>)> {
        let known = &mut self.0[usize::from(id.0)];
        let cached = known.clip.zip(assets.library.memory.touch(known.samples));
        cached.or_else(|| known.load(assets, console))
    }
}

impl Known {
    #[cold]
    fn load(&mut self, assets: &mut Assets<'_>, console: &mut Console) -> Option<(Clip, Span<u8>)> {
        match &mut self.trouble {
            Trouble::Unusable => return None,
            Trouble::Crowded(wait @ 1..) => {
                *wait -= 1;
                return None;
            }
            Trouble::Nothing | Trouble::Crowded(0) => {}
        }
        let read = assets.with_file(self.path.as_bytes(), |assets, file| {
            let clip = Clip::of(&Wav::parse(assets.region.get(file))?);
            let (samples, span) = assets.library.memory.cache(clip.bytes(), "a sound")?;
            if clip.len > 0 {
                let (file, bytes) = assets.region.pair(file, span);
                clip.convert(&Wav::parse(file)?, bytes);
            }
            Ok((clip, samples, span))
        });
        match read {
            Ok((clip, samples, span)) => {
                (self.clip, self.samples) = (Some(clip), samples);
                Some((clip, span))
            }
            Err(error) => {
                if self.trouble == Trouble::Nothing {
                    writeln!(console, "{error}");
                }
                self.trouble = match error.cause {
                    Cause::Memory(_) => Trouble::Crowded(PATIENCE),
                    _ => Trouble::Unusable,
                };
                None
            }
        }
    }
}
