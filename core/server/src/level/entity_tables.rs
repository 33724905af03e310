//! The tables that have a row for each entity. They grow in play, by moving to the top of the arena.

use core::ops::Range;

use bytemuck::Pod;
use temblor_base::{ALIGN, OutOfMemory, Span};
use temblor_formats::progs::Layout;
use temblor_level::collision::AreaLink;
use temblor_quakec::Machine;
use temblor_resources::Assets;

use super::{MAX_ENTITIES, SPARE_ENTITIES};
use crate::entities::Slot;
use crate::physics::{CachedContents, Pushed, Riders};
use crate::send::Leaves;

/// The tables grow once fewer entities than this have never been used, and by at least as many.
pub(super) const MARGIN: usize = 200;
/// The machine's two spans, and the others.
const SPANS: usize = 8;
/// What an entity has in those others.
const ROW_BYTES: usize = size_of::<(AreaLink, Slot, Leaves, Pushed, Riders, CachedContents)>();

/// In the order of their allocation.
pub(super) struct EntityTables {
    pub(super) machine: Machine,
    pub(super) links: Span<AreaLink>,
    pub(super) slots: Span<Slot>,
    pub(super) leaves: Span<Leaves>,
    pub(super) pushed: Span<Pushed>,
    pub(super) riders: Span<Riders>,
    pub(super) contents: Span<CachedContents>,
    /// All of them.
    pub(super) stretch: Range<u32>,
}

impl EntityTables {
    pub(super) fn new(
        assets: &mut Assets<'_>,
        (file, layout): (Span<u8>, Layout),
        entities: usize,
        text_bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        const PURPOSE: &str = "the game's entities";
        let start = assets.library.memory.top();
        Ok(Self {
            machine: Machine::new(file, layout, entities, text_bytes, |len, purpose| {
                assets.alloc(len, purpose)
            })?,
            links: assets.alloc(entities, PURPOSE)?,
            slots: assets.alloc(entities, PURPOSE)?,
            leaves: assets.alloc(entities, PURPOSE)?,
            pushed: assets.alloc(entities, PURPOSE)?,
            riders: assets.alloc(entities, PURPOSE)?,
            contents: assets.alloc(entities, PURPOSE)?,
            stretch: start..assets.library.memory.top(),
        })
    }

    /// Whether the game is about to use them up, and there can be more.
    pub(super) fn are_crowded(&self) -> bool {
        self.machine.entities().0 + MARGIN > self.slots.len() && self.slots.len() < MAX_ENTITIES
    }

    /// Makes them half as long again, or as long as `room` more bytes of the block allow.
    pub(super) fn grow(&mut self, assets: &mut Assets<'_>, room: usize) {
        let (old, top) = (self.stretch.clone(), assets.library.memory.top());
        let moving = if old.end == top { 0 } else { old.len() } + 2 * SPANS * ALIGN as usize;
        let affordable = room.saturating_sub(moving) / (self.machine.entities().1 + ROW_BYTES);
        if affordable < MARGIN {
            return;
        }
        let more = affordable.min(SPARE_ENTITIES.max(self.slots.len() / 2));
        if old.end == top {
            assets.library.memory.reclaim_spare(old.end);
            assets.library.memory.rewind(old.start);
        }
        self.relocate(assets, MAX_ENTITIES.min(self.slots.len() + more));
        if old.end != top {
            assets.library.memory.lend_spare(old.clone(), old.len() as u32);
        }
    }

    /// Moves them to the top of the arena, which must have the room.
    pub(super) fn relocate(&mut self, assets: &mut Assets<'_>, entities: usize) {
        fn rows<T: Pod>(
            table: &mut Span<T>,
            len: usize,
            place: &mut dyn FnMut(Span<u8>, usize) -> Span<u8>,
        ) {
            *table = place(table.cast(), len * size_of::<T>()).cast();
        }
        assets.wait_for_ge();
        let (start, had) = (assets.library.memory.top(), self.slots.len());
        let (mut moves, mut end) = (heapless::Vec::<_, SPANS>::new(), start);
        let place = &mut |old, len| {
            let new = Span::new(end.next_multiple_of(ALIGN), len);
            end = new.end();
            moves.extend([(old, new)]);
            new
        };
        self.machine.relocate(entities, place);
        rows(&mut self.links, entities, place);
        rows(&mut self.slots, entities, place);
        rows(&mut self.leaves, entities, place);
        rows(&mut self.pushed, entities, place);
        rows(&mut self.riders, entities, place);
        rows(&mut self.contents, entities, place);
        assets.library.memory.raise_top(end);

        // None may overwrite another that has yet to move.
        if entities > had {
            moves.reverse();
        }
        for (old, new) in moves {
            assets.region.copy(old, new.offset());
            assets.region.get_mut(new)[old.len()..].fill(0);
        }
        assets.region.get_mut(self.links)[had..].fill(AreaLink::unlisted());
        self.stretch = start..end;
    }
}
