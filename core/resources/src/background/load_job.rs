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
    /// Has `cook` make an entry of the cache from a file. During play this may be [`Cause::Pending`]
    /// until it has, and `cook` is then called in several frames.
    pub fn cook_file(
        &mut self,
        name: &[u8],
        form: Form,
        cook: Cook<'_, 'a>,
    ) -> Result<(Cached, Span<u8>), LoadError> {
        if cooks_in_background(self) {
            match run_job(self, name, form, cook) {
                // A model takes less room if it is read a part at a time.
                Err(LoadError { cause: Cause::Memory(_), .. }) if !matches!(form, Form::Sound) => {}
                made => return made,
            }
        }
        self.with_source(name, |assets, source| assets.cook_source(source, cook))
    }

    /// As [`Assets::cook_file`], at once.
    pub fn cook_source(&mut self, source: &Source, cook: Cook<'_, 'a>) -> Made {
        let mut job = CookJob::at_once();
        let made = cook(self, &mut job, source);
        job.end(&mut self.library.memory, made.is_ok());
        made
    }
}

/// Whether what has no entry is cooked a little in each frame, instead of being waited for.
pub(crate) fn cooks_in_background(assets: &Assets<'_>) -> bool {
    assets.library.cooked.phase() == Phase::Playing && assets.platform.is_slow()
}

fn run_job<'a>(
    assets: &mut Assets<'a>,
    name: &[u8],
    form: Form,
    cook: Cook<'_, 'a>,
) -> Result<(Cached, Span<u8>), LoadError> {
    let mut job = take_job(assets, name, form)?;
    let made = advance_job(assets, &mut job, cook);
    if let Err(Cause::Pending) = made {
        assets.library.load_jobs.jobs.extend([job]);
    } else {
        end_job(assets, job, made.is_ok());
    }
    made.map_err(|cause| cause.of(name))
}

/// Takes a file's job out of the list, or starts one.
fn take_job(assets: &mut Assets<'_>, name: &[u8], form: Form) -> Result<LoadJob, LoadError> {
    let (hash, library) = (ContentHash(form.title(name).finish()), &mut *assets.library);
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
        end_job(assets, forgotten, false);
    }
    let (source, copy) = (assets.files().open(name)?, Cached::NONE);
    Ok(LoadJob { hash, source, copy, cooking: CookJob::at_once(), asked: turn.wrapping_sub(1) })
}

fn advance_job<'a>(assets: &mut Assets<'a>, job: &mut LoadJob, cook: Cook<'_, 'a>) -> Made {
    let LoadJobs { turn, micros, .. } = assets.library.load_jobs;
    if core::mem::replace(&mut job.asked, turn) == turn {
        return Err(Cause::Pending);
    }
    let place = match assets.library.memory.touch(job.copy) {
        Some(place) => place,
        None => {
            job.cooking.end(&mut assets.library.memory, false);
            let (claim, place) = assets.read_queue().source(job.hash, &job.source)?;
            job.copy = claim;
            place
        }
    };
    let began = assets.platform.now_micros();
    job.cooking.resume(&mut assets.library.memory, began + MICROS_A_FRAME.saturating_sub(micros));
    assets.library.load_jobs.is_busy = true;
    let made = cook(assets, &mut job.cooking, &job.source.with_copy(place));
    assets.library.load_jobs.is_busy = false;
    assets.library.load_jobs.micros += assets.platform.now_micros() - began;
    made
}

fn end_job(assets: &mut Assets<'_>, mut job: LoadJob, is_whole: bool) {
    job.cooking.end(&mut assets.library.memory, is_whole);
    let uncollected = assets.read_queue().take(job.hash).map_or(Cached::NONE, |(claim, _)| claim);
    [job.copy, uncollected].into_iter().for_each(|claim| assets.library.memory.free(claim));
    job.source.close(assets.platform);
}

pub(crate) fn cancel_load_jobs(assets: &mut Assets<'_>) {
    while let Some(job) = assets.library.load_jobs.jobs.pop() {
        end_job(assets, job, false);
    }
}
