//! Brings back, while the game goes on, the models and sounds that the cache has evicted.
//!
//! One queue reads for all of them. A cooked entry is ready once it has arrived. A source with no
//! entry has a load job, which waits for it in the same queue and then runs its [`CookJob`]. While the queue
//! is idle, the verifier reads the sources whose dates are new.

mod cook_job;
mod load_job;
mod read_queue;
mod verifier;

pub use self::cook_job::{CookJob, TimeSlice};
pub(crate) use self::load_job::{LoadJobs, cancel_load_jobs, cooks_in_background};
pub(crate) use self::read_queue::Reads;
pub(crate) use self::verifier::{Verifier, stop_verifying, verify};

/// How often a model or a sound has been read while a level was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadsInPlay {
    /// While the game went on.
    pub background: u32,
    /// While a frame waited.
    pub blocking: u32,
}
