//! The tables of what is known by name. They lie at the end of the block, outlast levels, and are as
//! long as a level needs.
//!
//! ```text
//! ← cache | sounds | models | what is set aside | the index of cooked files |
//! ```

use bytemuck::Pod;
use temblor_base::{OutOfMemory, Span};

use crate::Assets;

/// A table grows by this many slots, and a level that has loaded leaves as many free.
const STEP: usize = 32;
/// Until a table has this many slots, it keeps what only earlier levels wanted.
const KEPT: usize = 256;

/// One of the tables.
#[derive(Clone, Copy)]
pub enum Registry {
    /// The mixer's.
    Sounds,
    /// That of [`Models`](crate::Models).
    Models,
}

/// What a table has for each name.
pub trait Slot: Pod {
    /// The table.
    const REGISTRY: Registry;
    /// The most slots in it.
    const MOST: usize;

    /// Whether this level has asked for it.
    fn is_wanted(&self) -> bool;
}

impl Assets<'_> {
    #[inline]
    pub(crate) fn slot_span<T: Slot>(&self) -> Span<T> {
        let start = self.library.memory.registry(T::REGISTRY).offset();
        Span::new(start, self.library.slots_used[T::REGISTRY as usize])
    }

    /// A table's slots.
    #[inline]
    pub fn slots<T: Slot>(&self) -> &[T] {
        self.region.get(self.slot_span())
    }

    /// A table's slots, to write.
    #[inline]
    pub fn slots_mut<T: Slot>(&mut self) -> &mut [T] {
        let span = self.slot_span();
        self.region.get_mut(span)
    }

    /// Finds a slot for a new name, and gives its place and what it had. `None` means that the level
    /// wants all that there can be.
    pub fn take_slot<T: Slot>(&mut self, fresh: T) -> Result<Option<(usize, T)>, OutOfMemory> {
        let used = self.slots::<T>().len();
        let unwanted = self.slots::<T>().iter().position(|slot| !slot.is_wanted());
        let place = match unwanted {
            Some(place) if used >= KEPT => place,
            None if used >= T::MOST => return Ok(None),
            _ => {
                if self.library.memory.registry(T::REGISTRY).cast::<T>().len() == used {
                    self.resize_registry(T::REGISTRY, (used + STEP) * size_of::<T>())?;
                }
                self.library.slots_used[T::REGISTRY as usize] += 1;
                self.slots_mut()[used] = T::zeroed();
                used
            }
        };
        Ok(Some((place, core::mem::replace(&mut self.slots_mut()[place], fresh))))
    }

    /// Sizes a table for a level that has named all its files. What the slots that go had in the cache
    /// is left to age out.
    pub fn trim_slots<T: Slot>(&mut self) -> Result<(), OutOfMemory> {
        let slots = self.slots::<T>();
        let wanted = slots.iter().rposition(T::is_wanted).map_or(0, |last| last + 1);
        let used = wanted.max(slots.len().min(KEPT));
        self.library.slots_used[T::REGISTRY as usize] = used;
        self.resize_registry(T::REGISTRY, (used.next_multiple_of(STEP) + STEP) * size_of::<T>())
    }

    fn resize_registry(&mut self, registry: Registry, len: usize) -> Result<(), OutOfMemory> {
        const PURPOSE: &str = "the list of models and sounds";
        if len > self.library.memory.registry(registry).len() && !self.is_loading() {
            if self.library.is_drawing {
                return Err(OutOfMemory { purpose: PURPOSE, wanted: len as u32, free: 0 });
            }
            self.wait_for_ge();
        }
        self.library.memory.resize_registry(&mut self.region, registry, len, PURPOSE)
    }
}
