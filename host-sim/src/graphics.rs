//! Opening a computer's GPU, and doing without one.

use temblor_gpu::{Failure, Gpu, no_gpu_notice};

use crate::tool::complain;

/// The GPU that has been opened. The player is told if there is none, or if it will be slow.
pub(crate) fn usable(opened: Result<Gpu, Failure>) -> Option<Gpu> {
    let gpu = opened.inspect_err(tell_of).ok()?;
    if gpu.is_software() {
        complain(format_args!("{} draws in software. --renderer ge may be quicker.", gpu.name()));
    }
    Some(gpu)
}

pub(crate) fn tell_of(failure: &Failure) {
    complain(no_gpu_notice(Some(failure)));
}
