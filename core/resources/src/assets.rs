//! What is loaded, and the three things that it takes to load more.

use bytemuck::Pod;
use temblor_base::{Arena, Name, OutOfMemory, Platform, Region, Span, View};
use temblor_storage::{Cause, Phase, SearchPath, Stores};

use crate::background::{self, LoadJobs, Reads, Verifier};
use crate::{Cached, Memory, ModelTable, Quality, ReadsInPlay};

/// All that the engine remembers about its memory, files and models from frame to frame.
pub struct Library {
    /// Who has which part of the block.
    pub memory: Memory,
    /// The BSP files that are loaded.
    pub models: ModelTable,
    /// What has been cooked before.
    pub cooked: Stores,
    /// How finely the level's textures and sounds are kept. [`Assets::set_quality`] changes it.
    pub quality: Quality,
    /// The size of the block that is being cooked for, if that is another machine's.
    pub cooks_for: Option<usize>,
    /// Since the program started.
    pub reads_in_play: ReadsInPlay,
    /// Whether this frame's picture has been begun, and may need anything that is cached.
    pub is_drawing: bool,
    /// Whether [`Assets::wait_for_ge`] has been called in this frame.
    pub has_waited: bool,
    /// For each [`Registry`](crate::Registry).
    pub(crate) slots_used: [usize; 2],
    pub(crate) texts: Span<u8>,
    pub(crate) path: SearchPath,
    /// The file that a load reads next, and the offset and length of what it wants first.
    pub(crate) next_file: Option<(Name, [u32; 2])>,
    pub(crate) reads: Reads,
    pub(crate) load_jobs: LoadJobs,
    pub(crate) verifier: Verifier,
}

impl Library {
    /// A library with no memory and no files, until [`Assets::reset`].
    pub const fn new() -> Self {
        Self {
            memory: Memory::new(),
            models: ModelTable::new(),
            cooked: Stores::new(),
            quality: Quality::Full,
            cooks_for: None,
            is_drawing: false,
            has_waited: false,
            slots_used: [0; 2],
            texts: Span::EMPTY,
            path: SearchPath::new(),
            next_file: None,
            reads_in_play: ReadsInPlay { background: 0, blocking: 0 },
            reads: Reads::new(),
            load_jobs: LoadJobs::new(),
            verifier: Verifier::new(),
        }
    }

    /// Starts a frame.
    pub fn next_frame(&mut self) {
        self.memory.next_frame();
        (self.is_drawing, self.has_waited) = (false, false);
    }
}

impl Default for Library {
    fn default() -> Self {
        Self::new()
    }
}

/// The [`Library`] together with the block and the platform: all that it takes to load something.
pub struct Assets<'a> {
    /// The block, or the part of it above what [`Assets::lend`] has lent.
    pub region: Region<'a>,
    /// What is loaded, and where.
    pub library: &'a mut Library,
    /// Where files come from.
    pub platform: &'a mut dyn Platform,
    /// The part of the block below what is lent, where the PAKs' directories are.
    pub(crate) below: View<'a>,
}

impl<'a> Assets<'a> {
    /// Brings the three together for a while.
    pub fn new(
        block: &'a mut [u8],
        library: &'a mut Library,
        platform: &'a mut dyn Platform,
    ) -> Self {
        let (below, region) = Region::new(block).split_at(0);
        Self { region, library, platform, below: below.into_view() }
    }

    /// Forgets every file, model and allocation, as at the start of a game.
    pub fn reset(&mut self) {
        self.enter(Phase::Idle);
        background::cancel_load_jobs(self);
        self.read_queue().clear();
        self.library.verifier.forget_names();
        self.library.cooked.close(self.platform);
        self.library.path.unmount_all(self.platform);
        self.library.models.clear();
        (self.library.texts, self.library.slots_used) = (Span::EMPTY, [0; 2]);
        self.library.quality = Quality::Full;
        self.library.memory.reset(self.region.range().end);
    }

    /// Frees the last level's memory, and marks every model as unreferenced.
    pub fn begin_level(&mut self) {
        self.library.memory.drop_level();
        self.set_quality(Quality::Full);
        self.forget_models();
        self.library.path.survey_folders(self.platform);
    }

    /// Has the GE finish the last picture, so that what it was drawn from may be overwritten.
    pub fn wait_for_ge(&mut self) {
        self.platform.wait_for_ge();
        self.library.has_waited = true;
    }

    /// Makes one piece of the cache's room, if it [is fragmented](Memory::is_fragmented). Nothing may hold a
    /// place in it but by its claim.
    pub fn compact_cache(&mut self) {
        if self.library.memory.is_fragmented() {
            self.wait_for_ge();
            self.library.memory.compact(&mut |from, to| self.region.copy(from, to));
        }
    }

    /// Lends out a stretch of the arena, and goes on with what is above it. That is how the server
    /// loads a model while QuakeC runs in its own memory, which it allocates before any model's.
    pub fn lend(&mut self, stretch: core::ops::Range<u32>) -> (Region<'_>, Assets<'_>) {
        let (below, rest) = self.region.reborrow().split_at(stretch.start);
        let (lent, region) = rest.split_at(stretch.end);
        (
            lent,
            Assets {
                region,
                library: self.library,
                platform: self.platform,
                below: below.into_view(),
            },
        )
    }

    /// What [`load_texts`](crate::load_texts) has read, if anything.
    pub fn texts(&self) -> &[u8] {
        if self.region.range().start > 0 { self.below } else { self.region.view() }
            .get(self.library.texts)
    }

    /// Takes `len` zeroed items from the arena, until the next level. `purpose` completes "not
    /// enough memory for". This evicts from the cache without waiting, scratch memory included.
    pub fn alloc<T: Pod>(
        &mut self,
        len: usize,
        purpose: &'static str,
    ) -> Result<Span<T>, OutOfMemory> {
        self.take_bytes(len.saturating_mul(size_of::<T>()), true, purpose).map(Span::cast)
    }

    /// As [`Assets::alloc`], with anything in them, for a caller that writes every one.
    pub fn alloc_to_fill<T: Pod>(
        &mut self,
        len: usize,
        purpose: &'static str,
    ) -> Result<Span<T>, OutOfMemory> {
        self.take_bytes(len.saturating_mul(size_of::<T>()), false, purpose).map(Span::cast)
    }

    #[inline(never)]
    fn take_bytes(
        &mut self,
        len: usize,
        zeroed: bool,
        purpose: &'static str,
    ) -> Result<Span<u8>, OutOfMemory> {
        let start = self.library.memory.top();
        let span = self.library.memory.alloc(len, purpose)?;
        // The gap before it always is, since that may become part of a cooked entry.
        let end = if zeroed { span.end() } else { span.offset() };
        self.region.get_mut(Span::<u8>::new(start, (end - start) as usize)).fill(0);
        Ok(span)
    }

    /// As [`Assets::alloc`], but fails rather than evict `kept`, which is in the cache.
    pub fn alloc_below<T: Pod>(
        &mut self,
        kept: Span<u8>,
        len: usize,
        purpose: &'static str,
    ) -> Result<Span<T>, OutOfMemory> {
        Arena::new(self.library.memory.top()..kept.offset()).alloc::<T>(len, purpose)?;
        self.alloc(len, purpose)
    }

    /// Runs `work`, which may cache nothing that the GE will read. That lets it use the spare.
    pub fn caching_for_cpu<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.library.memory.may_use_spare = true;
        let result = work(self);
        self.library.memory.may_use_spare = false;
        result
    }

    /// Runs `work`, which caches something before it is needed. On slow storage it is refused memory
    /// that has anything of this level's, since that would only have to be read again.
    pub fn caching_early<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.library.memory.is_caching_early = self.platform.is_slow() && self.is_loading();
        let result = work(self);
        self.library.memory.is_caching_early = false;
        result
    }

    /// Takes `len` zeroed bytes of the cache, as [`Memory::cache`] does.
    pub fn cache_zeroed(
        &mut self,
        len: usize,
        purpose: &'static str,
    ) -> Result<(Cached, Span<u8>), OutOfMemory> {
        let place = self.library.memory.cache(len, purpose);
        place.inspect(|&(_, span)| self.region.get_mut(span).fill(0))
    }

    /// Borrows `len` items of the cache, holding anything, while `work` runs. `work` may use the
    /// cache, and the arena only through [`Assets::alloc_below`].
    pub fn with_scratch<T: Pod, R>(
        &mut self,
        len: usize,
        work: impl FnOnce(&mut Self, Span<T>) -> Result<R, Cause>,
    ) -> Result<R, Cause> {
        let (scratch, span) =
            self.library.memory.cache(len.saturating_mul(size_of::<T>()), "loading")?;
        let result = work(self, span.cast());
        debug_assert!(
            self.library.memory.peek(scratch).is_some(),
            "the arena grew into scratch memory"
        );
        self.library.memory.free(scratch);
        result
    }
}
