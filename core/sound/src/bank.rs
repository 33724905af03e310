//! The sounds that are known by name. Their samples come and go with the cache.

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable};
use temblor_base::{Name, Span};
use temblor_console::Console;
use temblor_formats::wav::Wav;
use temblor_resources::{Assets, Cached, CookJob, Demand, Quality, Registry, Revision, Slot};
use temblor_storage::{Cause, ContentHash, Form, LoadError, RETRY_FRAMES, Source};

use crate::clip::{Clip, ClipHeader, Length};
use crate::long;

/// The most sounds that are known at once: all that a level can name and the engine's own.
const MAX_KNOWN_SOUNDS: usize = 2112;

/// How many samples are converted in a step.
const SAMPLES_A_STEP: usize = 4096;

/// A sound's place in the mixer's table, good until the next level begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundId(pub(crate) u16);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Known {
    /// With its `sound/`.
    path: Name,
    /// Zeros until it has been read.
    clip: ClipHeader,
    /// Its header and samples, and where they can be had again.
    entry: Cached,
    origin: Origin,
    /// Whether this level has asked for it.
    is_wanted: u32,
    /// After a failure, which has been warned of, the frame from which it is tried again.
    retry: u32,
}

/// The [`Known::retry`] of a sound that is missing or damaged.
const NEVER: u32 = u32::MAX;

impl Slot for Known {
    const REGISTRY: Registry = Registry::Sounds;
    const MOST: usize = MAX_KNOWN_SOUNDS;

    fn is_wanted(&self) -> bool {
        self.is_wanted != 0
    }
}

/// What was learnt from a sound's file when that was last opened.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Origin {
    hash: ContentHash,
    /// Whether the hash is that of its form for when memory is short.
    is_coarse: u32,
    len: u32,
    /// The bytes that its samples take, whether or not there was room for them.
    samples_len: u32,
    revision: Revision,
}

/// The sounds' slots are in the block. Their lengths are here too, since starting one needs no more.
pub(crate) struct Bank([Length; MAX_KNOWN_SOUNDS]);

impl SoundId {
    #[inline]
    fn known<'a>(self, assets: &'a Assets<'_>) -> &'a Known {
        &assets.slots()[usize::from(self.0)]
    }

    pub(crate) fn path(self, assets: &Assets<'_>) -> Name {
        self.known(assets).path
    }

    /// What is known of a sound without reading it.
    #[inline]
    pub(crate) fn clip(self, assets: &Assets<'_>) -> Option<Clip> {
        self.known(assets).clip.clip()
    }
}

pub(crate) fn begin_level(assets: &mut Assets<'_>) {
    assets
        .slots_mut::<Known>()
        .iter_mut()
        .for_each(|known| (known.is_wanted, known.retry) = (0, 0));
}

/// The first sound from a place in the table on that this level has tried to read.
pub(crate) fn next_tried(assets: &Assets<'_>, from: usize) -> Option<SoundId> {
    let mut places = assets.slots::<Known>().iter().zip(0..).skip(from);
    places.find(|(known, _)| known.is_wanted() && known.origin.len > 0).map(|it| SoundId(it.1))
}

pub(crate) fn add_demand(assets: &Assets<'_>, demand: &mut Demand) {
    for known in assets.slots::<Known>().iter().filter(|known| known.is_wanted()) {
        let is_long = known.origin.len > long::MAX_WHOLE_LEN;
        let held = if is_long { long::PIECE_LEN } else { known.origin.len };
        demand.add_sound(known.origin.samples_len, held);
    }
}

impl Bank {
    pub(crate) const fn new() -> Self {
        Self([Length::UNKNOWN; _])
    }

    /// Finds or makes the entry for a name within `sound/`.
    pub(crate) fn register(
        &mut self,
        name: &[u8],
        assets: &mut Assets<'_>,
    ) -> Result<SoundId, LoadError> {
        let too_long = || Cause::TableFull("bytes in a name", Name::CAPACITY).of(name);
        let path = Name::join(&[b"sound/", name]).ok_or_else(too_long)?;
        if let Some(index) = assets.slots::<Known>().iter().position(|known| known.path == path) {
            let Known { is_wanted, origin, .. } = assets.slots()[index];
            if is_wanted == 0
                && origin.len > 0
                && assets.has_changed(path.as_bytes(), Form::Sound, origin.revision)
            {
                (assets.slots_mut()[index], self.0[index]) =
                    (Known { path, ..Known::zeroed() }, Length::UNKNOWN);
            }
            let known = &mut assets.slots_mut::<Known>()[index];
            known.is_wanted = 1;
            let entry = known.entry;
            assets.library.memory.demote(entry);
            return Ok(SoundId(index as u16));
        }
        let taken = assets.take_slot(Known { path, is_wanted: 1, ..Known::zeroed() });
        let full = Cause::TableFull("sounds", MAX_KNOWN_SOUNDS);
        let taken = taken.map_err(Cause::from).and_then(|taken| taken.ok_or(full));
        let (index, _) = taken.map_err(|cause| cause.of(path.as_bytes()))?;
        self.0[index] = Length::UNKNOWN;
        Ok(SoundId(index as u16))
    }

    pub(crate) fn length(&self, id: SoundId) -> Length {
        self.0[usize::from(id.0)]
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
        let claim = id.known(assets).entry;
        let entry = match assets.library.memory.touch(claim) {
            None => ready!(self.load(id, assets, console)),
            cached => cached,
        };
        Poll::Ready(id.clip(assets).zip(entry.map(samples_of)))
    }

    /// Reads a sound before it is heard, if there is room. Models stay in the cache longer.
    pub(crate) fn preload(&mut self, id: SoundId, assets: &mut Assets<'_>, console: &mut Console) {
        let mut later = assets.slots::<Known>()[usize::from(id.0) + 1..].iter();
        let is_unread =
            |it: &&Known| it.is_wanted() && assets.library.memory.peek(it.entry).is_none();
        if let Some(&Known { path, .. }) = later.find(is_unread) {
            assets.expect_file(path, [0, u32::MAX]);
        }
        _ = assets.caching_early(|assets| self.fetch(id, assets, console));
        let entry = id.known(assets).entry;
        assets.library.memory.demote(entry);
    }

    #[cold]
    fn load(
        &mut self,
        id: SoundId,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) -> Poll<Option<Span<u8>>> {
        let (index, mut known) = (usize::from(id.0), *id.known(assets));
        let entry = known.load(assets, console);
        (assets.slots_mut()[index], self.0[index]) = (known, Length::of(known.clip.clip()));
        entry
    }
}

fn samples_of(entry: Span<u8>) -> Span<u8> {
    entry.slice(size_of::<ClipHeader>()..entry.len())
}

impl Known {
    fn load(&mut self, assets: &mut Assets<'_>, console: &mut Console) -> Poll<Option<Span<u8>>> {
        let frame = assets.library.memory.frame();
        if frame < self.retry {
            return Poll::Ready(None);
        }
        Poll::Ready(match assets.caching_for_cpu(|assets| self.read(assets)) {
            Ok((claim, entry)) => {
                (self.clip, self.entry) = (assets.region.get(entry.head())[0], claim);
                Some(entry)
            }
            Err(LoadError { cause: Cause::Pending, .. }) => return Poll::Pending,
            // It is read when it is heard, unless the level turns out not to fit.
            Err(LoadError { cause: Cause::Memory(_), .. }) if assets.is_loading() => None,
            Err(LoadError { cause: Cause::Memory(_), .. })
                if assets.library.memory.is_fragmented() =>
            {
                return Poll::Pending;
            }
            Err(error) => {
                if self.retry == 0 {
                    writeln!(console, "{error}");
                }
                // A file that was there before can only be missing if the storage is.
                let may_pass = error.may_pass() || error.is_missing() && self.clip.clip().is_some();
                self.retry = if may_pass { frame + u32::from(RETRY_FRAMES) } else { NEVER };
                None
            }
        })
    }

    fn read(&mut self, assets: &mut Assets<'_>) -> Result<(Cached, Span<u8>), LoadError> {
        let path = self.path.as_bytes();
        if self.origin.is_coarse == is_coarse(assets).into()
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
    let mut origin = Origin::zeroed();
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
        let revision = match origin.len {
            0 => assets.revision(source, path, Form::Sound, key),
            _ => origin.revision.in_doubt(),
        };
        let key = if is_coarse { key.derived(Form::Sound, &[]) } else { key };
        let (hash, len) = (key.hash, source.size());

        *origin = Origin { hash, is_coarse: is_coarse.into(), len, revision, ..*origin };
        if let Some(entry) = assets.library.cooked.find(hash, &assets.region) {
            origin.samples_len = entry.size().saturating_sub(size_of::<ClipHeader>()) as u32;
        }
        if let Some(fetched) = assets.fetch(hash, &ClipHeader::heads)? {
            return Ok(fetched);
        }
        let made = convert(assets, job, source).inspect(|&(_, it)| assets.store(key, it));
        origin.samples_len = match made {
            Ok((_, entry)) => samples_of(entry).len() as u32,
            // Whether the level fits depends on it all the same.
            Err(Cause::Memory(_)) if assets.is_loading() => {
                long::measure(assets, source, is_coarse)?.bytes() as u32
            }
            Err(_) => origin.samples_len,
        };
        made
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
        assets.read_next_file_ahead();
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
