//! One frame's display list, and the vertices that are made for it.

use bytemuck::Pod;
use temblor_base::{ALIGN, Span};

use super::command::{self, Primitive};

/// A display list that is being written. What does not fit is left out, and counted.
pub(super) struct List<'a> {
    words: &'a mut [u32],
    /// Where in the block they are.
    offset: u32,
    len: usize,
    /// What `BASE` was last set to.
    base: u32,
    /// The memory that is left for vertices, and where the GE sees it.
    spare: &'a mut [u8],
    spare_address: u32,
    block_address: u32,
    /// Whether tiled textures are filtered.
    pub(super) smooth: bool,
    /// The colour of the fog, while there is any.
    pub(super) fog: Option<u32>,
    /// While what is drawn is see-through: how much of what is behind it is kept, in each channel.
    pub(super) veil: Option<u32>,
    pub(super) tally: Tally,
}

/// What went into a list, and what did not.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) draws: u32,
    pub(super) vertices: u32,
    pub(super) overflows: u32,
}

/// A stretch of a list that can be called.
pub(super) struct Recording {
    /// Where the GE sees it.
    start: u32,
    draws: u32,
    vertices: u32,
}

impl<'a> List<'a> {
    /// The words and `spare` are at their offsets in a block that the GE sees at `block_address`.
    pub(super) fn new(
        (words, offset): (&'a mut [u32], u32),
        (spare, spare_offset): (&'a mut [u8], u32),
        block_address: u32,
    ) -> Self {
        Self {
            words,
            offset,
            len: 0,
            base: u32::MAX,
            spare,
            spare_address: block_address + spare_offset,
            block_address,
            smooth: true,
            fog: None,
            veil: None,
            tally: Tally::default(),
        }
    }

    #[inline]
    pub(super) fn push<const N: usize>(&mut self, words: [u32; N]) {
        match self.words.get_mut(self.len..).and_then(<[u32]>::first_chunk_mut) {
            Some(room) => (*room, self.len) = (words, self.len + N),
            None => self.overflow(),
        }
    }

    /// Nothing more is taken, since it might rely on what was left out.
    #[cold]
    fn overflow(&mut self) {
        self.words = &mut core::mem::take(&mut self.words)[..self.len];
        self.tally.overflows += 1;
    }

    /// Where the GE sees something in the block.
    #[inline]
    pub(super) fn address<T: Pod>(&self, span: Span<T>) -> u32 {
        self.block_address + span.offset()
    }

    /// Room for `len` items that last until the frame is drawn, and where the GE sees them.
    #[inline]
    pub(super) fn alloc<T: Pod>(&mut self, len: usize) -> Option<(&'a mut [T], u32)> {
        let bytes = len * size_of::<T>();
        let taken = bytes.next_multiple_of(ALIGN as usize);
        if taken > self.spare.len() {
            self.tally.overflows += 1;
            return None;
        }
        let (room, spare) = core::mem::take(&mut self.spare).split_at_mut(taken);
        let address = self.spare_address;
        (self.spare, self.spare_address) = (spare, address + taken as u32);
        Some((bytemuck::cast_slice_mut(&mut room[..bytes]), address))
    }

    /// Says where the next draw's vertices are. Each draw without indices moves on past its own.
    #[inline]
    pub(super) fn vertices_at(&mut self, address: u32) {
        self.reach(address);
        self.push([command::VERTEX_ADDRESS.at(address)]);
    }

    #[inline]
    pub(super) fn indices_at(&mut self, address: u32) {
        self.reach(address);
        self.push([command::INDEX_ADDRESS.at(address)]);
    }

    #[inline]
    fn reach(&mut self, address: u32) {
        if address >> 24 != self.base {
            self.base = address >> 24;
            self.push([command::BASE.top_of(address)]);
        }
    }

    /// Draws up to 65,535 vertices or indices.
    #[inline]
    pub(super) fn draw(&mut self, primitive: Primitive, count: usize) {
        self.push([command::PRIMITIVE.with((primitive as u32) << 16 | count as u32)]);
        self.tally.draws += 1;
        self.tally.vertices += count as u32;
    }

    /// Draws each count of vertices, `stride` bytes long, from its address. This is a level's
    /// innermost loop, so the list's state stays in registers.
    #[inline]
    pub(super) fn draw_each(
        &mut self,
        primitive: Primitive,
        stride: u32,
        draws: impl Iterator<Item = (u32, u32)>,
    ) {
        let (capacity, mut base, mut tally) = (self.words.len(), self.base, self.tally);
        let (mut room, mut expected, mut fits) = (&mut self.words[self.len..], u32::MAX, true);
        for (address, count) in draws {
            fits = room.len() >= 3;
            if !fits {
                break;
            }
            let mut used = 0;
            if address != expected {
                if address >> 24 != base {
                    (room[0], base, used) = (command::BASE.top_of(address), address >> 24, 1);
                }
                room[used] = command::VERTEX_ADDRESS.at(address);
                used += 1;
            }
            room[used] = command::PRIMITIVE.with((primitive as u32) << 16 | count);
            (room, expected) = (&mut room[used + 1..], address + count * stride);
            (tally.draws, tally.vertices) = (tally.draws + 1, tally.vertices + count);
        }
        (self.len, self.base, self.tally) = (capacity - room.len(), base, tally);
        if !fits {
            self.overflow();
        }
    }

    /// Draws vertices that are at an address, and have some fields.
    #[inline]
    pub(super) fn draw_at(
        &mut self,
        primitive: Primitive,
        fields: u32,
        address: u32,
        count: usize,
    ) {
        self.push([command::VERTEX_TYPE.with(fields)]);
        self.vertices_at(address);
        self.draw(primitive, count);
    }

    /// Draws a copy of a few vertices.
    pub(super) fn draw_copy<T: Pod>(&mut self, primitive: Primitive, fields: u32, vertices: &[T]) {
        if let Some((copy, address)) = self.alloc(vertices.len()) {
            copy.copy_from_slice(vertices);
            self.draw_at(primitive, fields, address, vertices.len());
        }
    }

    /// Has `write` add some commands that are jumped over, and that [`List::call`] carries out.
    pub(super) fn record(&mut self, write: impl FnOnce(&mut Self)) -> Recording {
        let (jump, before) = (self.len, self.tally);
        self.push([0; 2]);
        let start = self.next_address();
        self.base = u32::MAX;
        write(self);
        self.push([command::RETURN.with(0)]);
        let end = self.next_address();
        if let Some(words) = self.words.get_mut(jump..jump + 2) {
            words.copy_from_slice(&[command::BASE.top_of(end), command::JUMP.at(end)]);
        }
        let (draws, vertices) =
            (self.tally.draws - before.draws, self.tally.vertices - before.vertices);
        (self.base, self.tally) = (u32::MAX, Tally { overflows: self.tally.overflows, ..before });
        Recording { start, draws, vertices }
    }

    pub(super) fn call(&mut self, &Recording { start, draws, vertices }: &Recording) {
        self.push([command::BASE.top_of(start), command::CALL.at(start)]);
        self.base = u32::MAX;
        (self.tally.draws, self.tally.vertices) =
            (self.tally.draws + draws, self.tally.vertices + vertices);
    }

    fn next_address(&self) -> u32 {
        self.block_address + self.offset + (self.len * size_of::<u32>()) as u32
    }

    /// The number of words that have been written.
    pub(super) fn len(&self) -> usize {
        self.len
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base_is_set_only_when_an_address_is_in_another_sixteen_mebibytes() {
        let mut words = [0; 5];
        let mut list = List::new((&mut words, 0), (&mut [], 0), 0);
        [0x08ff_fff0, 0x0800_0010, 0x0900_0020]
            .into_iter()
            .for_each(|address| list.vertices_at(address));
        assert_eq!(words, [0x1008_0000, 0x01ff_fff0, 0x0100_0010, 0x1009_0000, 0x0100_0020]);
    }

    #[test]
    fn a_recording_is_jumped_over_and_one_that_is_cut_off_is_never_called() {
        let written = |room: usize| {
            let mut words = [0; 6];
            let mut list = List::new((&mut words[..room], 0x100), (&mut [], 0), 0x0900_0000);
            let recording = list.record(|list| list.push([7]));
            list.call(&recording);
            words
        };
        let base = 0x1009_0000;
        assert_eq!(written(6), [base, 0x0800_0110, 7, 0x0b00_0000, base, 0x0a00_0108]);
        assert_eq!(written(3), [base, 0x0800_010c, 7, 0, 0, 0]);
    }

    #[test]
    fn nothing_follows_what_did_not_fit() {
        let mut words = [0; 4];
        let mut list = List::new((&mut words, 0), (&mut [], 0), 0);
        list.push([1, 2]);
        list.push([3, 4, 5]);
        list.push([6]);
        assert!(list.alloc::<u32>(1).is_none());
        assert_eq!((list.len(), list.tally.overflows), (2, 3));
    }
}
