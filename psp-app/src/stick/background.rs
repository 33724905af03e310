//! The read that goes on while the game does.

use core::task::Poll;

use psp::sys;
use temblor_engine::{IoError, MAX_POLLED_LEN};

use super::descriptor::Descriptor;
use crate::aligned::Lines;

/// Where the kernel puts the bytes. The engine's memory is only borrowed, so it will not do.
static LANDING: Lines<MAX_POLLED_LEN> = Lines::new();

/// A file with a descriptor of its own, since one that is busy refuses every other read. There is
/// at most one, in the [`super::Stick`].
pub(super) struct Background {
    pub(super) handle: u32,
    descriptor: Descriptor,
    /// The offset and length of the read that is under way.
    pending: Option<(u32, usize)>,
}

impl Background {
    pub(super) fn new(handle: u32, descriptor: Descriptor) -> Self {
        Self { handle, descriptor, pending: None }
    }

    /// Starts a read or looks in on it. After an error, this is of no more use.
    pub(super) fn poll(&mut self, offset: u32, into: &mut [u8]) -> Poll<Result<(), IoError>> {
        if self.descriptor.is_stale() || into.len() > MAX_POLLED_LEN {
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
                unsafe { LANDING.start().copy_to_nonoverlapping(into.as_mut_ptr(), into.len()) };
                return Poll::Ready(Ok(()));
            }
        }
        // SAFETY: the bytes fit, and are left alone until the read is over.
        unsafe {
            sys::sceKernelDcacheWritebackInvalidateRange(
                LANDING.start().cast(),
                MAX_POLLED_LEN as u32,
            );
            self.descriptor.start_read(offset, LANDING.start(), into.len())?;
        }
        self.pending = Some(wanted);
        Poll::Pending
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if self.pending.is_some() {
            self.descriptor.wait();
        }
    }
}
