//! The reads that go on while the game does.

use core::ops::Range;
use core::task::Poll;

use psp::sys;
use temblor_engine::{IoError, MAX_POLLED_LEN, MAX_REFILL_LEN};

use super::Owner;
use super::descriptor::{Descriptor, Error};
use crate::aligned::Lines;
use crate::path::FullPath;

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
    pub(super) owner: Owner,
    lane: Lane,
    descriptor: Descriptor,
    is_open: bool,
    /// The offset and length of the read that is under way.
    pending: Option<(u32, usize)>,
    /// The part of the file that has been read ahead, and is in the lane's place.
    landed: Range<u32>,
}

impl Background {
    pub(super) fn new(handle: u32, lane: Lane, descriptor: Descriptor) -> Self {
        Self {
            owner: Owner::Handle(handle),
            lane,
            descriptor,
            is_open: true,
            pending: None,
            landed: 0..0,
        }
    }

    /// One whose file is opened in the background too.
    pub(super) fn opening(handle: u32, lane: Lane, path: &FullPath) -> Result<Self, Error> {
        Ok(Self { is_open: false, ..Self::new(handle, lane, Descriptor::start_open(path)?) })
    }

    /// Lets any read end, and gives the descriptor back unless that failed.
    pub(super) fn end(mut self) -> Option<Descriptor> {
        let ended = match self.is_open {
            true => self.descriptor.wait().map(drop),
            false => self.descriptor.wait_until_open(),
        };
        ended.ok().map(|()| self.descriptor)
    }

    /// What has been sent for from `offset` on, once it has come. There may be nothing.
    pub(super) fn ahead(&mut self, offset: u32) -> &[u8] {
        let covers = |&mut (start, len): &mut (u32, usize)| offset.wrapping_sub(start) < len as u32;
        if let Some((start, _)) = self.pending.take_if(covers) {
            self.landed = start..start + self.descriptor.wait().unwrap_or(0);
        }
        if !self.landed.contains(&offset) || self.descriptor.is_stale() {
            return &[];
        }
        // SAFETY: the kernel has put that many bytes there, and is done until the next poll.
        let landed =
            unsafe { core::slice::from_raw_parts(self.lane.landing().0, self.landed.len()) };
        &landed[(offset - self.landed.start) as usize..]
    }

    /// Starts a read or looks in on it. After an error, this is of no more use.
    pub(super) fn poll(&mut self, offset: u32, len: usize) -> Poll<Result<&[u8], Error>> {
        let (landing, room) = self.lane.landing();
        if self.descriptor.is_stale() || len > room {
            return Poll::Ready(Err(IoError::Failed.into()));
        }
        if !self.is_open {
            core::task::ready!(self.descriptor.poll_open())?;
            self.is_open = true;
        }
        let wanted = (offset, len);
        if self.pending.is_some() {
            let arrived = core::task::ready!(self.descriptor.poll())?;
            if self.pending.take() == Some(wanted) {
                if arrived as usize != len {
                    return Poll::Ready(Err(IoError::CutShort.into()));
                }
                // SAFETY: the kernel has put that many bytes there, and is done until the next poll.
                return Poll::Ready(Ok(unsafe { core::slice::from_raw_parts(landing, len) }));
            }
        }
        self.landed = 0..0;
        // SAFETY: the bytes fit, and are left alone until the read is over.
        unsafe {
            sys::sceKernelDcacheWritebackInvalidateRange(landing.cast(), room as u32);
            self.descriptor.start_read(offset, landing, len)?;
        }
        self.pending = Some(wanted);
        Poll::Pending
    }
}
