//! The sounds that are known by name. Their samples come and go with the cache.

use core::task::{Poll, ready};

use temblor_base::{Name, Span};
use temblor_console::Console;
use temblor_formats::wav::Wav;
use temblor_resources::{Assets, Cached, CookJob, Demand, Quality};
use temblor_storage::{Cause, ContentHash, Form, LoadError, RETRY_FRAMES, Source};

use crate::clip::{Clip, ClipHeader};
use crate::long;

/// The most sounds that are known at once: all that a level can name and the engine's own, but on a PSP.
const MAX_KNOWN_SOUNDS: usize = if cfg!(target_os = "psp") { 704 } else { 2112 };

/// How many samples are converted in a step.
const SAMPLES_A_STEP: usize = 4096;

/// A sound's place in the mixer's table, good until the next level begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundId(pub(crate) u16);

struct Known {
    /// With its `sound/`.
    path: Name,
    /// `None` until it has been read.
    clip: Option<Clip>,
    /// Its header and samples, and where they can be had again.
    entry: Cached,
    origin: Origin,
    /// Whether this level has asked for it.
    wanted: bool,
    failure: Failure,
}

/// What was learnt from a sound's file when that was last opened.
#[derive(Clone, Copy)]
struct Origin {
    hash: ContentHash,
    /// Whether the hash is that of its form for when memory is short.
    is_coarse: bool,
    len: u32,
}

impl Origin {
    const NONE: Self = Self { hash: ContentHash::NONE, is_coarse: false, len: 0 };
}

/// What went wrong before, and has been warned of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Failure {
    Nothing,
    /// It did not fit, or the storage was gone. It is tried again from this frame on.
    Passing(u32),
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
        for known in &mut self.0 {
            (known.wanted, known.failure) = (false, Failure::Nothing);
        }
    }

    /// The first sound from a place in the table on that this level has tried to read.
    pub(crate) fn next_tried(&self, from: usize) -> Option<SoundId> {
        let mut places = self.0.iter().zip(0..).skip(from);
        places.find(|(known, _)| known.wanted && known.origin.len > 0).map(|it| SoundId(it.1))
    }

    pub(crate) fn add_demand(&self, demand: &mut Demand) {
        for known in self.0.iter().filter(|known| known.wanted) {
            let held = if known.origin.len > long::MAX_WHOLE_LEN {
                long::PIECE_LEN
            } else {
                known.origin.len
            };
            demand.add_sound(known.clip.map_or(0, |clip| clip.bytes() as u32), held);
        }
    }

    /// Finds or makes the entry for a name within `sound/`.
    pub(crate) fn register(&mut self, name: &[u8]) -> Result<SoundId, LoadError> {
        let too_long = || Cause::TableFull("bytes in a name", Name::CAPACITY).of(name);
        let path = Name::join(&[b"sound/", name]).ok_or_else(too_long)?;
        let (entry, origin, failure) = (Cached::NONE, Origin::NONE, Failure::Nothing);
        let fresh = || Known { path, clip: None, entry, origin, wanted: true, failure };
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
    entry.slice(size_of::<ClipHeader>()..entry.len())
}

impl Known {
    #[cold]
    fn load(&mut self, assets: &mut Assets<'_>, console: &mut Console) -> Poll<Option<Span<u8>>> {
        let frame = assets.library.memory.frame();
        match self.failure {
            Failure::Unusable => return Poll::Ready(None),
            Failure::Passing(retry) if frame < retry => return Poll::Ready(None),
            Failure::Nothing | Failure::Passing(_) => {}
        }
        Poll::Ready(match assets.caching_for_cpu(|assets| self.read(assets)) {
            Ok((claim, entry)) => {
                let header: ClipHeader = assets.region.get(entry.head())[0];
                (self.clip, self.entry) = (Some(header.into()), claim);
                Some(entry)
            }
            Err(LoadError { cause: Cause::Pending, .. }) => return Poll::Pending,
            // Loading makes room for it, or fails.
            Err(LoadError { cause: Cause::Memory(_), .. }) if assets.is_loading() => None,
            Err(error) => {
                if self.failure == Failure::Nothing {
                    writeln!(console, "{error}");
                }
                // A file that was there before can only be missing if the storage is.
                self.failure = match error.may_pass() || error.is_missing() && self.clip.is_some() {
                    true => Failure::Passing(frame + u32::from(RETRY_FRAMES)),
                    false => Failure::Unusable,
                };
                None
            }
        })
    }

    fn read(&mut self, assets: &mut Assets<'_>) -> Result<(Cached, Span<u8>), LoadError> {
        let path = self.path.as_bytes();
        if self.origin.is_coarse == is_coarse(assets)
            && let Some(fetched) = assets
                .fetch(self.origin.hash, &ClipHeader::heads)
                .map_err(|cause| cause.of(path))?
        {
            return Ok(fetched);
        }
        from_file(assets, path, &mut self.origin)
    }
}

/// Makes sure that a sound's folder has its cooked form.
pub fn cook(assets: &mut Assets<'_>, path: &[u8]) -> Result<(), LoadError> {
    let mut origin = Origin::NONE;
    from_file(assets, path, &mut origin).map(drop)
}

fn is_coarse(assets: &Assets<'_>) -> bool {
    assets.library.quality <= Quality::Low
}

/// Fetches or cooks a sound into the cache, and notes its origin.
fn from_file(
    assets: &mut Assets<'_>,
    path: &[u8],
    origin: &mut Origin,
) -> Result<(Cached, Span<u8>), LoadError> {
    let is_long = origin.len > long::MAX_WHOLE_LEN;
    let cook = &mut |assets: &mut Assets<'_>, job: &mut CookJob, source: &Source| {
        let (key, is_coarse) = (assets.cache_key(source, path, Form::Sound), is_coarse(assets));
        let key = if is_coarse { key.derived(Form::Sound, &[]) } else { key };
        *origin = Origin { hash: key.hash, is_coarse, len: source.size() };
        match assets.fetch(key.hash, &ClipHeader::heads)? {
            Some(fetched) => Ok(fetched),
            None => convert(assets, job, source).inspect(|&(_, it)| assets.store(key, it)),
        }
    };
    // In the background, all of a file is read before it is cooked.
    if is_long {
        return assets.with_source(path, |assets, source| assets.cook_source(source, cook));
    }
    assets.cook_file(path, Form::Sound, cook)
}

fn convert(
    assets: &mut Assets<'_>,
    job: &mut CookJob,
    source: &Source,
) -> Result<(Cached, Span<u8>), Cause> {
    if source.size() > long::MAX_WHOLE_LEN {
        return long::convert(assets, job, source);
    }
    assets.with_part(source, 0, source.size(), |assets, file| {
        let wav = Wav::parse(assets.region.get(file))?;
        let clip = Clip::of(&wav, wav.frames(), is_coarse(assets));
        let len = clip.bytes().saturating_add(size_of::<ClipHeader>());
        let (claim, entry) = job.entry(assets, len, "a sound")?;
        assets.region.get_mut(entry.head())[0] = ClipHeader::from(clip);
        if clip.len > 0 {
            let (file, samples) = assets.region.pair(file, samples_of(entry));
            let wav = Wav::parse(file)?;
            job.time_slice(assets.platform).run(
                clip.len as usize,
                SAMPLES_A_STEP,
                &mut |some| clip.convert(&wav, some, samples),
            )?;
        }
        Ok((claim, entry))
    })
}
