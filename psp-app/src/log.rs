//! Standard output, which a debugger or an emulator shows, and the log file of a failure.

use core::fmt::Write;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU8, AtomicUsize};

use psp::sys;
use temblor_engine::{IoError, VERSION};

use crate::path::FullPath;
use crate::{stick, system};

/// The log file, beside the EBOOT.
const FILE_NAME: &str = "temblor.log";
/// The length at which it starts again, as it does for the engine's errors.
const MAX_FILE_LEN: u32 = 64 * 1024;
/// How much of the latest output the log file gets. A power of two.
const RECENT_LEN: usize = 2048;
/// Where a longer line is broken.
const MAX_LINE_LEN: usize = 512;

/// A ring that a panic on any thread can read.
static RECENT: [AtomicU8; RECENT_LEN] = [const { AtomicU8::new(0) }; RECENT_LEN];
static PRINTED: AtomicUsize = AtomicUsize::new(0);
static LINE_START: AtomicUsize = AtomicUsize::new(0);

/// Prints each line once it is whole.
pub(crate) fn print(text: &str) {
    for byte in text.bytes() {
        let end = PRINTED.load(Relaxed) + 1;
        RECENT[(end - 1) % RECENT_LEN].store(byte, Relaxed);
        PRINTED.store(end, Relaxed);
        if byte == b'\n' || end - LINE_START.load(Relaxed) >= MAX_LINE_LEN {
            let line = recent::<MAX_LINE_LEN>(LINE_START.swap(end, Relaxed));
            // SAFETY: the kernel reads no more than the line's length.
            unsafe { sys::sceIoWrite(sys::sceKernelStdout(), line.as_ptr().cast(), line.len()) };
        }
    }
}

/// What has been printed since the count was `start`, or the last `N` bytes of that.
fn recent<const N: usize>(start: usize) -> heapless::Vec<u8, N> {
    let end = PRINTED.load(Relaxed);
    let indices = start.max(end.saturating_sub(N))..end;
    indices.map(|index| RECENT[index % RECENT_LEN].load(Relaxed)).collect()
}

/// Adds `message` and the output that led up to it to the log file.
pub(crate) fn save(message: &str) -> Result<(), IoError> {
    let recent = recent::<RECENT_LEN>(0);
    let path = FullPath::argument(FILE_NAME)?;
    let heading = b"\n\nThe last of the console:\n";
    let (version, message) = (VERSION.as_bytes(), message.as_bytes());
    let parts = [b"Temblor ", version, b"\n\n", message, heading, &recent, b"\n"];
    stick::add_to_log(&path, MAX_FILE_LEN, &parts)
}

/// Ends the program. The system takes no exit status, so that is printed.
pub(crate) fn exit(status: u8) -> ! {
    let mut line = heapless::String::<80>::new();
    let (stack, ram) = (system::untouched_stack(), system::free_memory());
    if writeln!(line, "\nExit status {status}, {stack} bytes of stack, {ram} of RAM free").is_ok() {
        print(&line);
    }
    system::exit()
}
