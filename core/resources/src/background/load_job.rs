//! Brings back models and sounds that have no entry, where the storage is slow. The source arrives
//! in the background, and is then cooked a little in each frame as a [`CookJob`].

use temblor_base::Span;
use temblor_storage::{Cause, ContentHash, Form, LoadError, Phase, Source};

use super::CookJob;
use crate::{Assets, Cached};

/// The most files that are cooked at once during play.
const MAX_JOBS: usize = 4;
/// How long a frame goes on cooking, once each job has had a step.
const MICROS_A_FRAME: u64 = 800;

/// What a source is given to, to be cooked.
type Cook<'c, 'a> = &'c mut dyn FnMut(&mut Assets<'a>, &mut CookJob, &Source) -> Made;
type Made = Result<(Cached, Span<u8>), Cause>;

/// A file that is being read or cooked during play.
struct LoadJob {
    /// Stands for its name and form.
    hash: ContentHash,
    source: Source,
    /// Its copy, once that has arrived.
    copy: Cached,
    cooking: CookJob,
    /// The last turn in which it was asked for.
    asked: u32,
}

pub(crate) struct LoadJobs {
    jobs: heapless::Vec<LoadJob, MAX_JOBS>,
    /// Counts the calls of [`Assets::enter`], and the time that jobs have had since the last.
    turn: u32,
    micros: u64,
    /// Whether a job is at work.
    pub(crate) is_busy: bool,
}

impl LoadJobs {
    pub(crate) const fn new() -> Self {
        Self { jobs: heapless::Vec::new(), turn: 0, micros: 0, is_busy: false }
    }

    pub(crate) fn next_turn(&mut self) {
        (self.turn, self.micros) = (self.turn.wrapping_add(1), 0);
    }
}

impl<'a> Assets<'a> {
    /// Whether what has no entry is cooked a little in each frame, instead of being waited for.
    pub(crate) fn cooks_in_background(&self) -> bool {
        self.library.cooked.phase() == Phase::Playing && self.platform.is_slow()
    }

    /// Has `cook` make an entry of the cache from a file. During play this may be [`Cause::Pending`]
    /// until it has, and `cook` is then called in several frames.
    pub fn cook_file(
        &mut self,
        name: &[u8],
        form: Form,
        cook: Cook<'_, 'a>,
    ) -> Result<(Cached, Span<u8>), LoadError> {
        if self.cooks_in_background() {
            match self.run_job(name, form, cook) {
                // A model takes less room if it is read a part at a time.
                Err(LoadError { cause: Cause::Memory(_), .. }) if !matches!(form, Form::Sound) => {}
                made => return made,
            }
        }
        self.with_source(name, |assets, source| assets.cook_source(source, cook))
    }

    fn run_job(
        &mut self,
        name: &[u8],
        form: Form,
        cook: Cook<'_, 'a>,
    ) -> Result<(Cached, Span<u8>), LoadError> {
        let mut job = self.take_job(name, form)?;
        let made = self.advance_job(&mut job, cook);
        if let Err(Cause::Pending) = made {
            self.library.load_jobs.jobs.extend([job]);
        } else {
            self.end_job(job, made.is_ok());
        }
        made.map_err(|cause| cause.of(name))
    }

    /// As [`Assets::cook_file`], at once.
    pub fn cook_source(&mut self, source: &Source, cook: Cook<'_, 'a>) -> Made {
        let mut job = CookJob::at_once();
        let made = cook(self, &mut job, source);
        job.end(&mut self.library.memory, made.is_ok());
        made
    }

    /// Takes a file's job out of the list, or starts one.
    fn take_job(&mut self, name: &[u8], form: Form) -> Result<LoadJob, LoadError> {
        let (hash, library) = (ContentHash(form.title(name).finish()), &mut *self.library);
        let (jobs, turn) = (&mut library.load_jobs.jobs, library.load_jobs.turn);
        if let Some(at) = jobs.iter().position(|job| job.hash == hash) {
            return Ok(jobs.remove(at));
        }
        if jobs.is_full() {
            // Giving up a read would wait for it.
            let is_forgotten =
                |job: &LoadJob| turn.wrapping_sub(job.asked) > 4 && !library.reads.awaits(job.hash);
            let at = jobs.iter().position(is_forgotten).ok_or(Cause::Pending.of(name))?;
            let forgotten = jobs.remove(at);
            self.end_job(forgotten, false);
        }
        let (source, copy) = (self.files().open(name)?, Cached::NONE);
        Ok(LoadJob { hash, source, copy, cooking: CookJob::at_once(), asked: turn.wrapping_sub(1) })
    }

    fn advance_job(&mut self, job: &mut LoadJob, cook: Cook<'_, 'a>) -> Made {
        let LoadJobs { turn, micros, .. } = self.library.load_jobs;
        if core::mem::replace(&mut job.asked, turn) == turn {
            return Err(Cause::Pending);
        }
        let place = match self.library.memory.touch(job.copy) {
            Some(place) => place,
            None => {
                job.cooking.end(&mut self.library.memory, false);
                let (claim, place) = self.read_queue().source(job.hash, &job.source)?;
                job.copy = claim;
                place
            }
        };
        let began = self.platform.now_micros();
        job.cooking.resume(&mut self.library.memory, began + MICROS_A_FRAME.saturating_sub(micros));
        self.library.load_jobs.is_busy = true;
        let made = cook(self, &mut job.cooking, &job.source.with_copy(place));
        self.library.load_jobs.is_busy = false;
        self.library.load_jobs.micros += self.platform.now_micros() - began;
        made
    }

    fn end_job(&mut self, mut job: LoadJob, is_whole: bool) {
        job.cooking.end(&mut self.library.memory, is_whole);
        let uncollected = self.read_queue().take(job.hash).map_or(Cached::NONE, |(claim, _)| claim);
        [job.copy, uncollected].into_iter().for_each(|claim| self.library.memory.free(claim));
        job.source.close(self.platform);
    }

    pub(crate) fn cancel_load_jobs(&mut self) {
        while let Some(job) = self.library.load_jobs.jobs.pop() {
            self.end_job(job, false);
        }
    }
}
