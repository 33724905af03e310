//! Cooking that can be spread over many frames.
//!
//! Such work is written straight through, and is begun again in each frame. It gets the same memory
//! each time, and passes over the steps that it has done. So it keeps all that a step finds out in
//! that memory, and never lets that decide which steps there are.

use core::ops::Range;

use temblor_base::{Platform, Span};
use temblor_storage::{Cause, Source};

use crate::{Assets, Cached, Memory};

/// How many bytes are copied or cleared in a step.
const BYTES_A_STEP: usize = 128 << 10;

/// The making of one entry of the cache, and how far it has got.
pub struct CookJob {
    /// When this frame's share ends, unless it is all to be done at once.
    deadline: Option<u64>,
    /// The items that have been done, and those that this frame has come to.
    done: usize,
    passed: usize,
    /// Whether this frame has had the one step that it gets however late it is.
    has_worked: bool,
    entry: Cached,
    scratch: Cached,
}

impl CookJob {
    /// One that is done in one go.
    pub const fn at_once() -> Self {
        let [entry, scratch] = [Cached::NONE; 2];
        Self { deadline: None, done: 0, passed: 0, has_worked: false, entry, scratch }
    }

    /// Goes back to the top for another frame, or starts afresh if the cache has lost its memory.
    pub(super) fn resume(&mut self, memory: &mut Memory, deadline: u64) {
        let claims = [self.entry, self.scratch];
        if claims.into_iter().any(|it| it != Cached::NONE && memory.touch(it).is_none()) {
            self.end(memory, false);
        }
        (self.deadline, self.passed, self.has_worked) = (Some(deadline), 0, false);
    }

    /// Gives back its scratch memory, and its entry unless that `is_whole`.
    pub(super) fn end(&mut self, memory: &mut Memory, is_whole: bool) {
        memory.free(self.scratch);
        memory.free(if is_whole { Cached::NONE } else { self.entry });
        *self = Self::at_once();
    }

    /// The place of what is being made, with anything in it.
    pub fn entry(
        &mut self,
        assets: &mut Assets<'_>,
        len: usize,
        purpose: &'static str,
    ) -> Result<(Cached, Span<u8>), Cause> {
        let place = claim(&mut self.entry, &mut assets.library.memory, len, purpose)?;
        Ok((self.entry, place))
    }

    /// Zeroes a part of that.
    pub fn clear(&mut self, assets: &mut Assets<'_>, place: Span<u8>) -> Result<(), Cause> {
        let bytes = assets.region.get_mut(place);
        self.time_slice(assets.platform)
            .run(bytes.len(), BYTES_A_STEP, &mut |part| bytes[part].fill(0))
    }

    /// The one stretch of memory that lasts until the entry is made, with anything in it.
    pub fn scratch(&mut self, assets: &mut Assets<'_>, len: usize) -> Result<Span<u8>, Cause> {
        claim(&mut self.scratch, &mut assets.library.memory, len, "loading")
    }

    /// As [`Assets::read_span`], as some slice.
    pub fn read(
        &mut self,
        assets: &mut Assets<'_>,
        source: &Source,
        offset: u32,
        into: Span<u8>,
    ) -> Result<(), Cause> {
        let Some(from) = source.copied_part(offset, into.len())? else {
            return assets.read_span(source, offset, into);
        };
        let (from, into) = assets.region.pair(from, into);
        self.time_slice(assets.platform).run(from.len(), BYTES_A_STEP, &mut |part| {
            into[part.clone()].copy_from_slice(&from[part])
        })
    }

    /// The job together with a clock.
    pub fn time_slice<'a>(&'a mut self, platform: &'a mut dyn Platform) -> TimeSlice<'a> {
        TimeSlice(Some((self, platform)))
    }
}

fn claim(
    claim: &mut Cached,
    memory: &mut Memory,
    len: usize,
    purpose: &'static str,
) -> Result<Span<u8>, Cause> {
    if let Some(place) = memory.peek(*claim) {
        return Ok(place);
    }
    Ok(memory.cache(len, purpose).map(|(fresh, place)| {
        *claim = fresh;
        place
    })?)
}

/// Hands out a [`CookJob`]'s work while the frame has time for it.
pub struct TimeSlice<'a>(Option<(&'a mut CookJob, &'a mut dyn Platform)>);

impl TimeSlice<'_> {
    /// For work that is never spread.
    pub const UNBROKEN: Self = Self(None);

    /// Has `work` do whichever of `len` items are left, `stride` at a time, which should take a PSP
    /// well under a millisecond. This is [`Cause::Pending`] if the frame's time runs out first.
    pub fn run(
        &mut self,
        len: usize,
        stride: usize,
        work: &mut dyn FnMut(Range<usize>),
    ) -> Result<(), Cause> {
        let Some((job @ CookJob { deadline: Some(_), .. }, platform)) = &mut self.0 else {
            work(0..len);
            return Ok(());
        };
        while job.done < job.passed + len {
            if job.has_worked && Some(platform.now_micros()) >= job.deadline {
                return Err(Cause::Pending);
            }
            let start = job.done - job.passed;
            let end = len.min(start + stride.max(1));
            work(start..end);
            (job.done, job.has_worked) = (job.passed + end, true);
        }
        job.passed += len;
        Ok(())
    }

    /// Has `work` done as one step, unless it has been.
    pub fn once(&mut self, work: &mut dyn FnMut()) -> Result<(), Cause> {
        self.run(1, 1, &mut |_| work())
    }
}
