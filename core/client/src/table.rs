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

    /// Moves the items to new room for `capacity` of them, unless they have that much.
    pub(crate) fn grow(
        &mut self,
        assets: &mut Assets<'_>,
        capacity: usize,
        purpose: &'static str,
    ) -> Result<(), OutOfMemory> {
        if capacity > self.room.len() {
            let room = assets.library.memory.alloc(capacity, purpose)?;
            let old = core::mem::replace(&mut self.room, room);
            if self.len > 0 {
                let (old, new) = assets.region.pair(old, room);
                new[..self.len].copy_from_slice(&old[..self.len]);
            }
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
