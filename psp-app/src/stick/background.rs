//! The reads that go on while the game does.

use core::task::Poll;

use psp::sys;
use temblor_engine::{IoError, MAX_POLLED_LEN, MAX_REFILL_LEN};

use super::descriptor::Descriptor;
use crate::aligned::Lines;

/// Each has one read at a time, and a place where the kernel puts its bytes. The engine's memory is
/// only borrowed, so that will not do.
#[derive(Clone, Copy)]
pub(super) enum Lane {
    Music,
    Refills,
}

impl Lane {
    /// The start and length of that place.
    fn landing(self) -> (*mut u8, usize) {
        static MUSIC: Lines<MAX_POLLED_LEN> = Lines::new();
        static REFILLS: Lines<MAX_REFILL_LEN> = Lines::new();
        match self {
            Self::Music => (MUSIC.start(), MAX_POLLED_LEN),
            Self::Refills => (REFILLS.start(), MAX_REFILL_LEN),
        }
    }
}

/// A file whose descriptor is not used for anything else, since one that is busy refuses every other
/// read. The [`super::Stick`] has at most one in each lane.
pub(super) struct Background {
    pub(super) handle: u32,
    lane: Lane,
    descriptor: Descriptor,
    /// The offset and length of the read that is under way.
    pending: Option<(u32, usize)>,
}

impl Background {
    pub(super) fn new(handle: u32, lane: Lane, descriptor: Descriptor) -> Self {
        Self { handle, lane, descriptor, pending: None }
    }

    /// Lets any read end, and gives the descriptor back unless that failed.
    pub(super) fn end(mut self) -> Option<Descriptor> {
        self.descriptor.wait().ok().map(|_| self.descriptor)
    }

    /// Starts a read or looks in on it. After an error, this is of no more use.
    pub(super) fn poll(&mut self, offset: u32, into: &mut [u8]) -> Poll<Result<(), IoError>> {
        let (landing, room) = self.lane.landing();
        if self.descriptor.is_stale() || into.len() > room {
            return Poll::Ready(Err(IoError::Failed));
        }
        let wanted = (offset, into.len());
        if self.pending.is_some() {
            let len = core::task::ready!(self.descriptor.poll())?;
            if self.pending.take() == Some(wanted) {
                if len as usize != into.len() {
                    return Poll::Ready(Err(IoError::CutShort));
                }
                // SAFETY: the kernel has put that many bytes there, and is done.
                unsafe { landing.copy_to_nonoverlapping(into.as_mut_ptr(), into.len()) };
                return Poll::Ready(Ok(()));
            }
        }
        // SAFETY: the bytes fit, and are left alone until the read is over.
        unsafe {
            sys::sceKernelDcacheWritebackInvalidateRange(landing.cast(), room as u32);
            self.descriptor.start_read(offset, landing, into.len())?;
        }
        self.pending = Some(wanted);
        Poll::Pending
    }
}
