//! Running a list's commands.

use super::cache::TextureCache;
use super::command;
use super::cursor::{Cursor, Flow, MAX_COMMANDS};
use super::decoded::Decoded;
use super::fault::{Fault, Problem};
use super::memory::{Memory, ReadLog, load};
use super::pixel::Pipeline;
use super::primitive::{Assembler, Shape};
use super::raster::Rasteriser;
use super::registers::Registers;
use super::sampler::Sampler;
use super::shade::{Batch, Run};
use super::texture::{Clut, Texture};
use super::transform::{Placed, Transform};
use super::vertex::Layout;
use super::{Counts, Ge, Outcome};

/// A list that gets through this many vertices or pixels is taken to be in a loop.
const MAX_VERTICES: u64 = 4 << 20;
const MAX_PIXELS: u64 = 64 << 20;
/// Two of the texture functions.
const DECAL: u32 = 1;
const REPLACE: u32 = 3;

/// How far a list is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Commands,
    /// Every texel of each texture is taken to be read.
    Primitives,
    Pixels,
}

struct Interpreter<'a> {
    registers: &'a mut Registers,
    memory: Memory<'a>,
    reads: &'a ReadLog,
    cursor: Cursor,
    feed: Feed,
    clut: &'a mut Clut,
    cache: TextureCache<'a>,
    decoded: &'a mut Decoded,
    depth: Depth,
    is_lenient: bool,
    stalls: &'a [u32],
    runs: Vec<Run>,
    batch: Batch,
    /// The address of the command that is running.
    address: u32,
    outcome: Outcome,
}

/// Where vertices come from, and those of the draw that is running.
struct Feed {
    next_vertex: u32,
    next_index: u32,
    placed: Vec<Placed>,
    /// For each index, where in `placed` this draw may have put its vertex.
    places: Vec<u16>,
}

pub(super) fn run<'a>(
    ge: &'a mut Ge,
    memory: Memory<'a>,
    list: u32,
    stalls: &'a [u32],
    depth: Depth,
) -> Outcome {
    let Ge { registers, reads, decoded, clut, is_lenient, .. } = ge;
    let mut interpreter = Interpreter {
        registers,
        memory,
        reads,
        cursor: Cursor::at(list),
        feed: Feed { next_vertex: 0, next_index: 0, placed: Vec::new(), places: vec![0; 1 << 16] },
        clut,
        cache: TextureCache::new(memory, reads),
        decoded,
        depth,
        is_lenient: *is_lenient,
        stalls,
        runs: Vec::new(),
        batch: Batch::default(),
        address: list,
        outcome: Outcome::default(),
    };
    if let Err(problem) = interpreter.run_to_end() {
        interpreter.report(problem);
    }
    let mut outcome = interpreter.outcome;
    outcome.counts = interpreter.cache.with_misses(outcome.counts);
    outcome
}

impl Interpreter<'_> {
    fn report(&mut self, problem: Problem) {
        if !(self.is_lenient && problem.is_survivable()) {
            self.outcome.add_fault(Fault { address: self.address, problem });
        }
    }

    /// Notes the work so far at each stall address that the cursor has come to.
    fn pass_stalls(&mut self) -> Result<(), Problem> {
        while self.stalls.get(self.outcome.at_stalls.len()) == Some(&self.cursor.next_command) {
            self.outcome.at_stalls.push(self.cache.with_misses(self.outcome.counts));
            if self.outcome.at_stalls.len() == self.stalls.len() {
                return Err(Problem::NeverEnds);
            }
        }
        Ok(())
    }

    /// Follows the list. An error is a fault after which there is no telling what comes next.
    fn run_to_end(&mut self) -> Result<(), Problem> {
        for _ in 0..MAX_COMMANDS {
            self.pass_stalls()?;
            let (command, value) = self.cursor.fetch(self.memory)?;
            self.address = self.cursor.next_command - 4;
            self.reads.mark(self.address, 4);
            self.outcome.counts.commands += 1;
            match self.cursor.obey(command, value, self.registers)? {
                Flow::Ended => return Ok(()),
                Flow::Moved => {}
                Flow::Unmoved => {
                    self.execute(command, value).unwrap_or_else(|problem| self.report(problem))
                }
            }
            if let Some(command) = self.registers.take_inherited() {
                self.report(Problem::InheritedState(command));
            }
            if is_endless(&self.outcome) {
                break;
            }
        }
        Err(Problem::NeverEnds)
    }

    fn based(&self, low: u32) -> u32 {
        self.registers.address(low, command::BASE)
    }

    fn execute(&mut self, command: u8, value: u32) -> Result<(), Problem> {
        match command {
            command::VERTEX_ADDRESS => self.feed.next_vertex = self.based(value),
            command::INDEX_ADDRESS => self.feed.next_index = self.based(value),
            command::PRIMITIVE => self.draw(value >> 16 & 7, value as usize & 0xffff)?,
            // The system's list that resets every register has these two, with nothing to do.
            command::LOAD_CLUT | command::IMMEDIATE_VERTEX if value == 0 => {}
            command::LOAD_CLUT => self.clut.load(self.registers, self.memory, self.reads, value)?,
            // These are drawn and counted as the nearest that the model has: 565, and `Replace`.
            command::FRAME_FORMAT if self.is_lenient => self.registers.set(command, 0),
            command::TEXTURE_FUNCTION if self.is_lenient && value & 7 == DECAL => {
                self.registers.set(command, value & !7 | REPLACE);
            }
            command::TEXTURE_FLUSH => self.cache.flush(),
            command::TEXTURE_SYNC => self.cache.sync(),
            _ => match command::UNMODELLED_ACTIONS.iter().find(|(action, _)| *action == command) {
                Some((_, name)) => return Err(Problem::Unmodelled(name)),
                None => self.registers.set(command, value),
            },
        }
        Ok(())
    }

    fn draw(&mut self, kind: u32, count: usize) -> Result<(), Problem> {
        if count == 0 {
            return Ok(());
        }
        for (command, bits, name) in command::UNMODELLED_SETTINGS {
            if self.registers.get(command) & bits != 0 {
                return Err(Problem::Unmodelled(name));
            }
        }
        let layout = Layout::new(self.registers)?;
        let transform = Transform::new(self.registers, &layout)?;
        let storage = (self.memory, self.reads);
        self.feed.place(storage, (&layout, &transform), count, &mut self.outcome.counts)?;
        let shape = Shape::new(kind)?;

        let pipeline = Pipeline::new(self.registers, self.memory, layout.is_through)?;
        let is_textured = !pipeline.is_clearing && self.registers.is_on(command::TEXTURING);
        if is_textured && !layout.has_uv() {
            return Err(Problem::Unmodelled("a texture on vertices without coordinates"));
        }
        let texture = is_textured.then(|| Texture::new(self.registers, self.memory, self.clut));
        let texture = texture.transpose()?;
        let coherence = texture.as_ref().map_or(Ok(()), |texture| self.cache.bind(texture));
        match self.depth {
            Depth::Commands => return coherence,
            Depth::Primitives if is_textured => self.cache.read_all(),
            _ => {}
        }
        let fills = self.depth == Depth::Pixels;
        let sampler = texture.as_ref().filter(|_| fills).map(|texture| {
            Sampler::new(texture, self.decoded.get(texture, self.cache.flushes_of(texture)))
        });
        let target = pipeline.colour_addresses();
        let is_feedback = texture.as_ref().is_some_and(|it| target.contains(&it.levels[0].address));
        self.cache.note_drawn(target);

        loop {
            let pixels_before = self.outcome.counts.pixels;
            let mut rasteriser = Rasteriser {
                pipeline: &pipeline,
                sampler: sampler.as_ref(),
                cache: &mut self.cache,
                is_through: layout.is_through,
                fills,
                pixels: &mut self.outcome.counts.pixels,
                runs: &mut self.runs,
                batch: &mut self.batch,
            };
            let assembler = Assembler::new(self.registers, &transform, &mut rasteriser);
            let lost = assembler.draw(shape, &self.feed.placed);
            let lost = if self.is_lenient { 0 } else { lost };
            self.cache.fetch_missed();
            let counts = &mut self.outcome.counts;
            counts.textured_pixels += u64::from(is_textured) * (counts.pixels - pixels_before);
            let fault = Fault { address: self.address, problem: Problem::DroppedByGuardBand };
            (0..lost).for_each(|_| self.outcome.add_fault(fault));

            // A level's faces come one after another in the same state, which is worked out once.
            let is_plain = coherence.is_ok()
                && !is_feedback
                && !self.registers.has_used_inherited()
                && self.stalls.is_empty();
            let next = next_draw(self.memory, self.cursor.next_command, kind);
            let Some((vertices, count)) = next.filter(|_| is_plain && !is_endless(&self.outcome))
            else {
                return coherence;
            };
            let len = 4 + 4 * u32::from(vertices.is_some());
            self.reads.mark(self.cursor.next_command, len as usize);
            self.cursor.next_command += len;
            self.outcome.counts.commands += u64::from(len / 4);
            self.address = self.cursor.next_command - 4;
            if let Some(low) = vertices {
                self.feed.next_vertex = self.registers.address(low, command::BASE);
            }
            self.feed.place(storage, (&layout, &transform), count, &mut self.outcome.counts)?;
        }
    }
}

fn is_endless(outcome: &Outcome) -> bool {
    outcome.counts.vertices > MAX_VERTICES || outcome.counts.pixels > MAX_PIXELS
}

/// If the commands at an address are another draw of a kind, with or without an address for its
/// vertices before it: that, and the number of its vertices.
fn next_draw(memory: Memory<'_>, address: u32, kind: u32) -> Option<(Option<u32>, usize)> {
    let words: [u32; 2] = bytemuck::cast(load::<8>(memory.get("list", address, 8, 4).ok()?, 0));
    let [first, second] = words.map(u32::from_le);
    let vertices = ((first >> 24) as u8 == command::VERTEX_ADDRESS).then_some(first & 0xff_ffff);
    let draw = if vertices.is_some() { second } else { first };
    let is_alike = (draw >> 24) as u8 == command::PRIMITIVE && draw >> 16 & 7 == kind;
    (is_alike && draw & 0xffff != 0).then_some((vertices, draw as usize & 0xffff))
}

impl Feed {
    /// Fills `placed`, and moves the vertex or index pointer past what was read.
    fn place(
        &mut self,
        (memory, reads): (Memory<'_>, &ReadLog),
        (layout, transform): (&Layout, &Transform),
        count: usize,
        counts: &mut Counts,
    ) -> Result<(), Problem> {
        counts.vertices += count as u64;
        counts.lit_vertices += count as u64 * u64::from(transform.is_lit());
        counts.morph_targets += (count * (layout.morph_targets - 1)) as u64;
        self.placed.clear();
        let stride = layout.stride();
        let read = |what, address, len, align| {
            memory.get(what, address, len, align).inspect(|_| reads.mark(address, len))
        };
        if layout.is_indexed {
            let indices = read("index array", self.next_index, 2 * count, 2)?;
            self.next_index += indices.len() as u32;
            let index_at = |place: usize| u16::from_le_bytes(load(indices, 2 * place));
            for place in 0..count {
                let index = index_at(place);
                let earlier = usize::from(std::mem::replace(
                    &mut self.places[usize::from(index)],
                    place as u16,
                ));
                self.placed.push(if earlier < place && index_at(earlier) == index {
                    self.placed[earlier]
                } else {
                    let address = self.next_vertex + u32::from(index) * stride as u32;
                    transform.place(layout.decode(read("vertex", address, stride, layout.align)?))
                });
            }
        } else {
            let array = read("vertex array", self.next_vertex, count * stride, layout.align)?;
            self.next_vertex += array.len() as u32;
            let vertices = array.chunks_exact(stride);
            self.placed.extend(vertices.map(|vertex| transform.place(layout.decode(vertex))));
        }
        Ok(())
    }
}
