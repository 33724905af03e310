//! Reading a list for another renderer to draw.
//!
//! That gets each draw's [`State`] in plain terms, and its [`Vertices`] where they lie in memory.

mod state;
mod vertices;

pub use self::state::{Blend, Comparison, Factor, Placing, State};
pub use self::vertices::Vertices;
use crate::command;
use crate::cursor::{Cursor, Flow, MAX_COMMANDS};
use crate::fault::Problem;
use crate::memory::{Memory, ReadLog};
pub use crate::primitive::Shape;
use crate::registers::Registers;
use crate::texture::Clut;
pub use crate::texture::{Function, Level, Texture, TextureKey};
use crate::vertex::Layout;
pub use crate::vertex::Vertex;

/// What draws a list.
pub trait Renderer {
    /// Takes the state of the draws that follow.
    fn set_state(&mut self, state: &State<'_>);
    /// Takes a draw.
    fn draw(&mut self, vertices: &Vertices<'_>);
}

/// Shows a renderer each draw of the list at a GE address, as far as its first fault.
pub fn replay(memory: Memory<'_>, list: u32, renderer: &mut impl Renderer) -> Result<(), Problem> {
    let (mut registers, mut clut) = (Registers::default(), Clut::default());
    let (mut cursor, mut next_vertex, mut next_index) = (Cursor::at(list), 0, 0);
    // What the renderer's state is for, until a command changes it.
    let mut current: Option<(Layout, bool)> = None;
    for _ in 0..MAX_COMMANDS {
        let (command, value) = cursor.fetch(memory)?;
        match cursor.obey(command, value, &registers)? {
            Flow::Ended => return Ok(()),
            Flow::Moved => continue,
            Flow::Unmoved => {}
        }
        match command {
            command::BASE => registers.set(command, value),
            command::VERTEX_ADDRESS => next_vertex = registers.address(value, command::BASE),
            command::INDEX_ADDRESS => next_index = registers.address(value, command::BASE),
            command::VERTEX_TYPE if value == registers.get(command) => {}
            command::PRIMITIVE if value & 0xffff == 0 => {}
            command::PRIMITIVE => {
                let shape = Shape::new(value >> 16 & 7)?;
                let is_sprites = shape == Shape::Sprites;
                let (layout, _) = match &mut current {
                    Some(current) if current.1 == is_sprites => current,
                    _ => {
                        let layout = Layout::new(&registers)?;
                        let state = State::new(&registers, memory, &mut clut, &layout, is_sprites)?;
                        renderer.set_state(&state);
                        current.insert((layout, is_sprites))
                    }
                };
                let feed = (&mut next_vertex, &mut next_index);
                let count = value as usize & 0xffff;
                renderer.draw(&Vertices::take(&registers, memory, layout, feed, shape, count)?);
            }
            command::LOAD_CLUT => {
                clut.load(&registers, memory, &ReadLog::default(), value)?;
                current = None;
            }
            _ => {
                registers.set(command, value);
                current = None;
            }
        }
    }
    Err(Problem::NeverEnds)
}
