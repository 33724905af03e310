//! The firmware: `calls` has a row for each function that a program may import, and the others are
//! what the kernel keeps.

mod calls;
mod files;
mod partition;
mod threads;

pub(crate) use self::calls::{Call, Reply, find_call};
pub(crate) use self::files::{Background, Files, Request};
pub(crate) use self::partition::{End, Partition};
pub(crate) use self::threads::{Body, Program, RETURN_ADDRESS, ThreadId, Threads, Wait};

/// The firmware's error codes.
pub(crate) mod error {
    pub(crate) const INVALID_ID: u32 = 0x8000_0100;
    pub(crate) const INVALID_INDEX: u32 = 0x8000_0102;
    pub(crate) const INVALID_VALUE: u32 = 0x8000_01fe;
    pub(crate) const ALREADY: u32 = 0x8000_0020;
    pub(crate) const MEMORY_IN_USE: u32 = 0x802b_0200;
    pub(crate) const NO_SLOT: u32 = 0x8000_0022;
    pub(crate) const NO_SUCH_FILE: u32 = 0x8001_0002;
    pub(crate) const IO: u32 = 0x8001_0005;
    pub(crate) const DENIED: u32 = 0x8001_000d;
    pub(crate) const EXISTS: u32 = 0x8001_0011;
    pub(crate) const NO_DEVICE: u32 = 0x8001_0013;
    pub(crate) const IS_FOLDER: u32 = 0x8001_0015;
    pub(crate) const TOO_MANY_FILES: u32 = 0x8001_0018;
    pub(crate) const UNKNOWN_ID: u32 = 0x8002_00cb;
    pub(crate) const NO_MEMORY: u32 = 0x8002_00d9;
    pub(crate) const ILLEGAL_PRIORITY: u32 = 0x8002_0193;
    pub(crate) const UNKNOWN_SEMAPHORE: u32 = 0x8002_0199;
    pub(crate) const NOT_DORMANT: u32 = 0x8002_01a4;
    pub(crate) const NO_SUCH_DRIVE: u32 = 0x8002_0321;
    pub(crate) const BAD_DESCRIPTOR: u32 = 0x8002_0323;
    pub(crate) const ASYNC_BUSY: u32 = 0x8002_0329;
    pub(crate) const NO_ASYNC: u32 = 0x8002_032a;
    pub(crate) const BAD_CHANNEL: u32 = 0x8026_0003;
    pub(crate) const NO_CHANNEL: u32 = 0x8026_0005;
    pub(crate) const BAD_SAMPLE_COUNT: u32 = 0x8026_0006;
    pub(crate) const DECODING: u32 = 0x807f_00fd;
}

/// What a call returns: a number, or one of the [`error`] codes.
pub(crate) type Status = Result<u32, u32>;

/// The priorities that a program may give a thread. A smaller number runs first.
pub(crate) const USER_PRIORITIES: std::ops::Range<u32> = 8..120;
