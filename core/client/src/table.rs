//! A list whose items are in the block, for as long as a level lasts.

use bytemuck::Pod;
use temblor_base::{OutOfMemory, Region, Span};
use temblor_resources::{Assets, Memory};

pub(crate) struct Table<T> {
    room: Span<T>,
    len: usize,
}

impl<T: Pod> Table<T> {
    /// A table with no room.
    pub(crate) const NONE: Self = Self { room: Span::EMPTY, len: 0 };

    /// Takes room for so many items. It writes nothing there yet, since the GE may still be drawing the
    /// last level from that memory.
    pub(crate) fn new(
        memory: &mut Memory,
        capacity: usize,
        purpose: &'static str,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self { room: memory.alloc(capacity, purpose)?, len: 0 })
    }

    /// Makes room for one more item if there is none, unless it has `most`. The arena must be free to grow.
    pub(crate) fn reserve(
        &mut self,
        assets: &mut Assets<'_>,
        most: usize,
        purpose: &'static str,
    ) -> Result<(), OutOfMemory> {
        const STEP: usize = 128;
        let (old, memory) = (self.room, &mut assets.library.memory);
        if self.len < old.len() || self.len >= most {
            return Ok(());
        }
        // The arena's last allocation can grow where it is.
        let is_last = self.len > 0 && old.end() == memory.top();
        if is_last {
            memory.rewind(old.offset());
        }
        let more = if is_last { STEP } else { STEP.max(self.len) };
        self.room = memory.alloc(most.min(self.len + more), purpose)?;
        if self.len > 0 && !is_last {
            let (old, new) = assets.region.pair(old, self.room);
            new[..self.len].copy_from_slice(old);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn get<'r>(&self, region: &'r Region<'_>) -> &'r [T] {
        region.get(Span::new(self.room.offset(), self.len))
    }

    #[inline]
    pub(crate) fn get_mut<'r>(&self, region: &'r mut Region<'_>) -> &'r mut [T] {
        region.get_mut(Span::new(self.room.offset(), self.len))
    }

    /// Says whether there was room.
    pub(crate) fn push(&mut self, region: &mut Region<'_>, item: T) -> bool {
        let place = region.get_mut(self.room).get_mut(self.len);
        self.len += usize::from(place.is_some());
        place.map(|place| *place = item).is_some()
    }
}
