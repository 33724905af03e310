//! The machine's memory, and the engine's access to it.

use core::cell::Cell;
use core::ops::{Index, IndexMut, Range};

use bytemuck::Pod;
use heapless::Vec;
use temblor_base::{Hasher, OutOfMemory, Region, Span};
use temblor_formats::progs::{Layout, Progs, SYSTEM_FIELDS, SYSTEM_GLOBALS};

use crate::interpreter::{Frame, MAX_CALL_DEPTH, OPERAND_WORDS, STATEMENT_BUDGET};
use crate::strings::StringHeap;
use crate::writes::Writes;
use crate::{Entity, EntityRef, Fields, FunctionRef, Globals};

/// Room for the locals of the functions that are under way.
const SAVED_LOCAL_WORDS: usize = 8192;
/// A vector operand may start at the last global.
const SPARE_GLOBALS: usize = 2;

/// A loaded game's state between passes.
pub struct Machine {
    file: Span<u8>,
    layout: Layout,
    /// The globals, then the saved locals, then the entities.
    words: Span<u32>,
    text: Span<u8>,
    state: State,
}

/// What a pass changes, other than the block.
pub(crate) struct State {
    pub(crate) first_entity_word: usize,
    pub(crate) entity_capacity: usize,
    /// The entities that have ever been used. Only these hold defined values.
    pub(crate) entity_count: usize,
    pub(crate) strings: StringHeap,
    pub(crate) frames: Vec<Frame, MAX_CALL_DEPTH>,
    /// The word after the last saved local.
    pub(crate) saved_top: usize,
    /// The next statement.
    pub(crate) counter: usize,
    /// The statements left before the pass counts as a runaway.
    pub(crate) budget: Cell<i32>,
    pub(crate) argument_count: usize,
    pub(crate) world_is_locked: bool,
    pub(crate) writes: Writes,
}

impl Machine {
    /// Allocates, after the checked `file`, the memory for a game with room for `entities`, at
    /// most 65,535, and for `text_bytes` of new strings. [`Vm::reset`] makes it ready to run.
    pub fn new(
        file: Span<u8>,
        layout: Layout,
        entities: usize,
        text_bytes: usize,
        mut allocate: impl FnMut(usize, &'static str) -> Result<Span<u32>, OutOfMemory>,
    ) -> Result<Self, OutOfMemory> {
        let first_entity_word = layout.global_words() + SPARE_GLOBALS + SAVED_LOCAL_WORDS;
        let words =
            entities.saturating_mul(layout.entity_words()).saturating_add(first_entity_word);
        let strings = StringHeap::after(layout.string_bytes());
        Ok(Self {
            file,
            layout,
            words: allocate(words.max(OPERAND_WORDS), "the game's entities")?,
            text: allocate((strings.top() + text_bytes).div_ceil(4), "the game's strings")?.cast(),
            state: State {
                first_entity_word,
                entity_capacity: entities,
                entity_count: 0,
                strings,
                frames: Vec::new(),
                saved_top: first_entity_word - SAVED_LOCAL_WORDS,
                counter: 0,
                budget: Cell::new(0),
                argument_count: 0,
                world_is_locked: false,
                writes: Writes::new(),
            },
        })
    }

    /// How many entities have been used, and the bytes of each.
    pub fn entities(&self) -> (usize, usize) {
        (self.state.entity_count, 4 * self.layout.entity_words())
    }

    /// Has room for more entities, or as many. `place` is given each of the machine's spans after its file
    /// and the bytes that it must have now, and says where those are. The caller moves the contents.
    pub fn relocate(
        &mut self,
        entities: usize,
        place: &mut dyn FnMut(Span<u8>, usize) -> Span<u8>,
    ) {
        let words = self.state.first_entity_word + entities * self.layout.entity_words();
        self.words = place(self.words.cast(), 4 * words.max(OPERAND_WORDS)).cast();
        self.text = place(self.text, self.text.len());
        self.state.entity_capacity = entities;
    }

    /// Takes the machine's spans from `memory`, which keeps what lies after them.
    pub fn open<'a>(&'a mut self, memory: &mut Region<'a>) -> Vm<'a> {
        let file = memory.take(self.file);
        self.open_with(file, memory)
    }

    /// The same, for a caller that has taken the file already.
    pub fn open_with<'a>(&'a mut self, file: &'a [u8], memory: &mut Region<'a>) -> Vm<'a> {
        self.state.budget.set(STATEMENT_BUDGET);
        Vm {
            progs: self.layout.view(file),
            words: memory.take(self.words),
            text: memory.take(self.text),
            first_entity_word: self.state.first_entity_word,
            offset: self.words.offset(),
            state: &mut self.state,
        }
    }
}

/// A machine during one pass. Indexing it with an [`Entity`] gives that entity's [`Fields`].
pub struct Vm<'a> {
    pub(crate) progs: Progs<'a>,
    pub(crate) words: &'a mut [u32],
    pub(crate) text: &'a mut [u8],
    /// A copy, which saves each access to a field a load.
    first_entity_word: usize,
    /// Where `words` is in the block.
    offset: u32,
    pub(crate) state: &'a mut State,
}

impl<'a> Vm<'a> {
    /// Gives the globals and strings their first values, and makes a blank world the only entity.
    pub fn reset(&mut self) {
        let (globals, spare) = self.words.split_at_mut(self.progs.globals.len());
        globals.copy_from_slice(self.progs.globals);
        spare[..SPARE_GLOBALS].fill(0);
        self.state.saved_top = globals.len() + SPARE_GLOBALS;
        self.state.frames.clear();
        self.state.world_is_locked = false;
        self.forget_entities();
        self.add_entity();
        self.reset_strings();
    }

    /// Leaves no entities. The world must be added again before anything runs.
    pub fn forget_entities(&mut self) {
        self.state.entity_count = 0;
    }

    /// From now on, code that writes to one of the world's fields is at fault.
    pub fn lock_world(&mut self) {
        self.state.world_is_locked = true;
    }

    /// The game's code and definitions.
    pub fn progs(&self) -> &Progs<'a> {
        &self.progs
    }

    /// The first function with a name.
    pub fn function_named(&self, name: &[u8]) -> Option<FunctionRef> {
        self.progs.function_named(name).map(|index| FunctionRef(index as u32))
    }

    /// The name of a function that [`Vm::function_named`] has given.
    pub fn function_name(&self, function: FunctionRef) -> &[u8] {
        self.progs.name(self.progs.functions[function.0 as usize].name)
    }

    /// The globals that the engine knows.
    #[inline]
    pub fn globals(&self) -> &Globals {
        bytemuck::from_bytes(bytemuck::cast_slice(&self.words[..SYSTEM_GLOBALS]))
    }

    /// The globals that the engine knows, to write.
    #[inline]
    pub fn globals_mut(&mut self) -> &mut Globals {
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut self.words[..SYSTEM_GLOBALS]))
    }

    /// Any global, or 0 if there is no such global.
    #[inline]
    pub fn global(&self, offset: usize) -> u32 {
        self.words[..self.progs.globals.len()].get(offset).copied().unwrap_or(0)
    }

    /// Writes a value of one word or three among the globals, if it lies among them.
    pub fn set_global<T: Pod>(&mut self, offset: usize, value: T) {
        let words: &[u32] = bytemuck::cast_slice(core::slice::from_ref(&value));
        if let Some(place) =
            self.words[..self.progs.globals.len()].get_mut(offset..offset + words.len())
        {
            place.copy_from_slice(words);
        }
    }

    /// Sets one of the eight arguments of the function that is called next.
    pub fn set_argument<T: Pod>(&mut self, index: usize, value: T) {
        bytemuck::cast_slice_mut(&mut self.globals_mut().arguments[index])[0] = value;
    }

    /// How many arguments the built-in that is being called was given.
    #[inline]
    pub fn argument_count(&self) -> usize {
        self.state.argument_count
    }

    /// One of the eight arguments, as a type of one word or three.
    #[inline]
    pub fn argument<T: Pod>(&self, index: usize) -> T {
        bytemuck::cast_slice(&self.globals().arguments[index])[0]
    }

    /// Sets what the built-in that is being called returns.
    #[inline]
    pub fn set_result<T: Pod>(&mut self, value: T) {
        bytemuck::cast_slice_mut(&mut self.globals_mut().result)[0] = value;
    }

    /// How many entities have been used, the world and freed ones included.
    #[inline]
    pub fn entity_count(&self) -> usize {
        self.state.entity_count
    }

    /// The part of the block that is for entities yet to be used. What it holds does not matter.
    pub fn unused_bytes(&self) -> Range<u32> {
        let [start, end] =
            [self.place_of(Entity(self.state.entity_count as u16), 0).start, self.words.len()];
        self.offset + 4 * start as u32..self.offset + 4 * end as u32
    }

    /// Takes one more entity into use, blank, if there is room.
    pub fn add_entity(&mut self) -> Option<Entity> {
        let entity = Entity(self.state.entity_count as u16);
        (entity.index() < self.state.entity_capacity).then(|| {
            self.state.entity_count += 1;
            self.entity_words_mut(entity).fill(0);
            entity
        })
    }

    /// The entity that the game means, or the world if there is no such entity.
    #[inline]
    pub fn resolve(&self, entity: EntityRef) -> Entity {
        let exists = (entity.0 as usize) < self.state.entity_count;
        if exists { Entity(entity.0 as u16) } else { Entity::WORLD }
    }

    /// All of an entity's fields, the game's own too.
    #[inline]
    pub fn entity_words(&self, entity: Entity) -> &[u32] {
        &self.words[self.place_of(entity, self.progs.entity_words)]
    }

    /// All of an entity's fields, to write.
    #[inline]
    pub fn entity_words_mut(&mut self, entity: Entity) -> &mut [u32] {
        let place = self.place_of(entity, self.progs.entity_words);
        self.state.writes.note(entity.0.into());
        &mut self.words[place]
    }

    /// Whether the game or the engine may have written to an entity in this tick or the last. Asking
    /// reads none of its fields, so it is a cheap way to pass over the many that are idle.
    #[inline]
    pub fn is_written_lately(&self, entity: Entity) -> bool {
        self.state.writes.is_recent(entity.0.into())
    }

    /// Begins a tick, as far as [`Vm::is_written_lately`] is concerned.
    pub fn next_tick(&mut self) {
        self.state.writes.next_tick();
    }

    /// Gives one entity all of another's fields.
    pub fn copy_entity(&mut self, from: Entity, to: Entity) {
        self.state.writes.note(to.0.into());
        let (from, to) = (self.place_of(from, self.progs.entity_words), self.place_of(to, 0).start);
        self.words.copy_within(from, to);
    }

    #[inline]
    fn place_of(&self, entity: Entity, words: usize) -> Range<usize> {
        let start = self.first_entity_word + entity.index() * self.progs.entity_words;
        start..start + words
    }

    /// Takes in every global, field and made string.
    pub fn hash_into(&self, hasher: &mut Hasher) {
        let end = self.place_of(Entity(self.state.entity_count as u16), 0).start;
        let globals = &self.words[..self.progs.globals.len()];
        for &word in globals.iter().chain(&self.words[self.first_entity_word..end]) {
            // Processors differ in the bits of the NaNs that they make.
            hasher.word(if f32::from_bits(word).is_nan() { u32::MAX } else { word });
        }
        hasher.bytes(self.made_strings());
    }
}

impl Index<Entity> for Vm<'_> {
    type Output = Fields;

    #[inline]
    fn index(&self, entity: Entity) -> &Fields {
        bytemuck::from_bytes(bytemuck::cast_slice(
            &self.words[self.place_of(entity, SYSTEM_FIELDS)],
        ))
    }
}

impl IndexMut<Entity> for Vm<'_> {
    #[inline]
    fn index_mut(&mut self, entity: Entity) -> &mut Fields {
        let place = self.place_of(entity, SYSTEM_FIELDS);
        self.state.writes.note(entity.0.into());
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut self.words[place]))
    }
}
