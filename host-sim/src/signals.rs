//! Holds back Ctrl+C, SIGTERM and SIGHUP until the game has been saved.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use signal_hook::consts;

const ENDINGS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

/// The signal that has arrived, or 0. A second changes nothing: a terminal that closes sends two.
pub(crate) struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub(crate) fn catch() -> Result<Self> {
        let (arrived, ignored) = (Arc::default(), ignored_signals().unwrap_or(0));
        for &signal in ENDINGS.iter().filter(|&signal| ignored >> (signal - 1) & 1 == 0) {
            signal_hook::flag::register_usize(signal, Arc::clone(&arrived), signal as usize)
                .context("Signals cannot be caught")?;
        }
        Ok(Self(arrived))
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Lets a signal that has arrived end the program, so that a shell or a script sees why it ended.
    pub(crate) fn release(self) {
        if let signal @ 1.. = self.0.load(Ordering::Relaxed) {
            signal_hook::low_level::emulate_default_handler(signal as c_int).ok();
        }
    }
}

/// A bit for each signal that Linux says this program was started to ignore, as by `nohup`.
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
