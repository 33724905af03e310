//! The sounds that are known by name. Their samples come and go with the cache.

use core::task::{Poll, ready};

use temblor_base::{Name, Span};
use temblor_console::Console;
use temblor_formats::wav::Wav;
use temblor_world::{Assets, Cached, Cause, Form, Key, LoadError, Source};

use crate::clip::{Clip, Label};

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
    /// Its label and samples, and where they can be had again.
    entry: Cached,
    key: Key,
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
        let (entry, key, trouble) = (Cached::NONE, Key::NONE, Trouble::Nothing);
        let fresh = || Known { path, clip: None, entry, key, wanted: true, trouble };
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
    ) -> Poll<Option<(Clip, Span<u8>)>> {
        let known = &mut self.0[usize::from(id.0)];
        let entry = match assets.library.memory.touch(known.entry) {
            None => ready!(known.load(assets, console)),
            cached => cached,
        };
        Poll::Ready(known.clip.zip(entry.map(samples_of)))
    }
}

fn samples_of(entry: Span<u8>) -> Span<u8> {
    entry.slice(size_of::<Label>()..entry.len())
}

impl Known {
    #[cold]
    fn load(&mut self, assets: &mut Assets<'_>, console: &mut Console) -> Poll<Option<Span<u8>>> {
        match &mut self.trouble {
            Trouble::Unusable => return Poll::Ready(None),
            Trouble::Crowded(wait @ 1..) => {
                *wait -= 1;
                return Poll::Ready(None);
            }
            Trouble::Nothing | Trouble::Crowded(0) => {}
        }
        Poll::Ready(match self.read(assets) {
            Ok((claim, entry)) => {
                let label: Label = assets.region.get(entry.head())[0];
                (self.clip, self.entry) = (Some(label.into()), claim);
                Some(entry)
            }
            Err(LoadError { cause: Cause::Pending, .. }) => return Poll::Pending,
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
        })
    }

    fn read(&mut self, assets: &mut Assets<'_>) -> Result<(Cached, Span<u8>), LoadError> {
        let path = self.path.as_bytes();
        if let Some(fetched) = assets.fetch(self.key).map_err(|cause| cause.of(path))? {
            return Ok(fetched);
        }
        from_file(assets, path, &mut self.key)
    }
}

/// Makes sure that a sound's folder has its cooked form.
pub fn cook(assets: &mut Assets<'_>, path: &[u8]) -> Result<(), LoadError> {
    let mut key = Key::NONE;
    from_file(assets, path, &mut key).map(drop)
}

/// Fetches or cooks a sound into the cache, and notes its key.
fn from_file(
    assets: &mut Assets<'_>,
    path: &[u8],
    key: &mut Key,
) -> Result<(Cached, Span<u8>), LoadError> {
    assets.with_source(path, |assets, source| {
        let ticket = assets.ticket(source, path, Form::Sound);
        *key = ticket.key;
        match assets.fetch(ticket.key)? {
            Some(fetched) => Ok(fetched),
            None => convert(assets, source).inspect(|&(_, entry)| assets.keep(ticket, entry)),
        }
    })
}

fn convert(assets: &mut Assets<'_>, source: &Source) -> Result<(Cached, Span<u8>), Cause> {
    assets.with_part(source, 0, source.size(), |assets, file| {
        let clip = Clip::of(&Wav::parse(assets.region.get(file))?);
        let len = clip.bytes().saturating_add(size_of::<Label>());
        let (claim, entry) = assets.library.memory.cache(len, "a sound")?;
        assets.region.get_mut(entry.head())[0] = Label::from(clip);
        if clip.len > 0 {
            let (file, samples) = assets.region.pair(file, samples_of(entry));
            clip.convert(&Wav::parse(file)?, samples);
        }
        Ok((claim, entry))
    })
}
