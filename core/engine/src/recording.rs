//! The end of a demo's recording.

use core::fmt;

use temblor_base::{GamePath, IoError, Platform};
use temblor_client::Recorder;
use temblor_console::Console;

/// A recording could not be written.
pub(crate) struct Unfinished(pub(crate) GamePath, pub(crate) IoError);

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The recording has stopped: {} {}.", self.0, self.1)
    }
}

/// Completes the recording, and says whether there was one.
pub(crate) fn finish(
    recorder: &mut Recorder,
    platform: &mut dyn Platform,
    console: &mut Console,
) -> bool {
    match recorder.stop(platform) {
        Some((path, Ok(()))) => writeln!(console, "Recorded {path}."),
        Some((path, Err(error))) => writeln!(console, "{}", Unfinished(path, error)),
        None => return false,
    }
    true
}

/// Ends a recording that the storage has refused, and says why.
pub(crate) fn take_failure(
    recorder: &mut Recorder,
    platform: &mut dyn Platform,
) -> Option<Unfinished> {
    let (path, result) = recorder.has_failed().then(|| recorder.stop(platform))??;
    Some(Unfinished(path, result.err()?))
}
