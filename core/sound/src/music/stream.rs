//! A track's bytes, read ahead of their use, round and round.

use core::ops::Range;
use core::task::Poll;

use temblor_base::MAX_POLLED_LEN;
use temblor_resources::Assets;
use temblor_storage::{Cause, Source};

/// The bytes that are held: over a quarter of a second of a CD's sound.
const BUFFER_LEN: usize = 3 * MAX_POLLED_LEN;

/// A window on part of a file. That part's start is read right after its end, so that a loop
/// never waits for the storage.
pub(super) struct StreamBuffer {
    /// The part of the file that is played.
    lap: Range<u32>,
    /// Where in the file the first unused byte is from, and where the next read starts.
    head: u32,
    next_read: u32,
    unused: Range<usize>,
    bytes: [u8; BUFFER_LEN],
}

impl StreamBuffer {
    pub(super) const fn new() -> Self {
        Self { lap: 0..0, head: 0, next_read: 0, unused: 0..0, bytes: [0; BUFFER_LEN] }
    }

    /// Before [`StreamBuffer::start`], reads up to `most` bytes of a file's header. This is
    /// [`Cause::Pending`] until they have arrived.
    pub(super) fn look(
        &mut self,
        assets: &mut Assets<'_>,
        source: &Source,
        offset: u32,
        most: usize,
    ) -> Result<&[u8], Cause> {
        let room = &mut self.bytes[..most.min(source.size().saturating_sub(offset) as usize)];
        match (!room.is_empty()).then(|| source.poll_read(assets.platform, offset, room)) {
            Some(Poll::Pending) => Err(Cause::Pending),
            Some(Poll::Ready(Err(cause))) => Err(cause),
            Some(Poll::Ready(Ok(()))) | None => Ok(room),
        }
    }

    pub(super) fn start(&mut self, lap: Range<u32>) {
        (self.head, self.next_read, self.unused) = (lap.start, lap.start, 0..0);
        self.lap = lap;
    }

    /// Takes in the read that was under way, if it is done and there is room.
    pub(super) fn top_up(&mut self, source: &Source, assets: &mut Assets<'_>) -> Result<(), Cause> {
        if self.unused.len() + MAX_POLLED_LEN > BUFFER_LEN {
            return Ok(());
        }
        if self.unused.end + MAX_POLLED_LEN > BUFFER_LEN {
            self.bytes.copy_within(self.unused.clone(), 0);
            self.unused = 0..self.unused.len();
        }
        let len = MAX_POLLED_LEN.min((self.lap.end - self.next_read) as usize);
        let room = &mut self.bytes[self.unused.end..][..len];
        if let Poll::Ready(result) = source.poll_read(assets.platform, self.next_read, room) {
            result?;
            self.unused.end += len;
            self.next_read += len as u32;
            if self.next_read == self.lap.end {
                self.next_read = self.lap.start;
            }
        }
        Ok(())
    }

    /// The next `len` bytes, or all that are left of the lap. `None` if they have yet to arrive.
    pub(super) fn peek(&self, len: usize) -> Option<&[u8]> {
        self.bytes[self.unused.clone()].get(..len.min((self.lap.end - self.head) as usize))
    }

    /// As [`StreamBuffer::peek`] will be after `offset` more bytes, and whether that is at a lap's start.
    pub(super) fn peek_ahead(&self, offset: usize, len: usize) -> Option<(&[u8], bool)> {
        let into_lap = (self.head - self.lap.start) as usize + offset;
        let into_lap = into_lap.checked_rem(self.lap.len())?;
        let bytes = self.bytes[self.unused.clone()].get(offset..)?;
        Some((bytes.get(..len.min(self.lap.len() - into_lap))?, into_lap == 0))
    }

    /// Moves past bytes that [`StreamBuffer::peek`] gave.
    pub(super) fn advance(&mut self, len: usize) {
        self.unused.start += len;
        self.head += len as u32;
    }

    /// Goes on to the next lap if this one is over, and says whether it was.
    pub(super) fn turn(&mut self) -> bool {
        let is_over = self.head == self.lap.end;
        if is_over {
            self.head = self.lap.start;
        }
        is_over
    }
}
