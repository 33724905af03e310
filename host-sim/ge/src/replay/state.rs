//! What the registers mean for a draw.

use crate::command;
use crate::fault::Problem;
use crate::memory::{Memory, VRAM_ADDRESS};
use crate::registers::Registers;
use crate::texture::{Clut, Texture};
use crate::transform::Transform;
use crate::vertex::Layout;

/// When a pixel's depth passes, beside that which is there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named for its test")]
pub enum Comparison {
    Never,
    Always,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// What a new or an old colour is multiplied by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Factor {
    /// The other of the two.
    OtherColour,
    /// The new one's alpha.
    Alpha,
    /// One less that.
    RestOfAlpha,
    /// Its colour in [`Blend::fixed`].
    Fixed,
}

/// How a new colour is added to the old one. Each pair is for the new and then the old.
#[derive(Clone, Copy)]
pub struct Blend {
    /// What they are multiplied by.
    pub factors: [Factor; 2],
    /// The colours of [`Factor::Fixed`].
    pub fixed: [[u8; 3]; 2],
}

/// What becomes of a vertex.
#[derive(Clone, Copy)]
pub struct Placing {
    /// The columns of the matrix that gives its x and y in pixels and its depth, all times w; and w.
    pub to_screen: [[f32; 4]; 4],
    /// The plane whose distance from it is the part of its colour that shows through the fog.
    pub clarity: [f32; 4],
    /// The shares of its first two morph targets.
    pub weights: [f32; 2],
    /// What its texture coordinates are multiplied by, and what is then added.
    pub uv: [[f32; 2]; 2],
    /// The same for its colour, from 0 to 1.
    pub colour: [[f32; 4]; 2],
}

/// All that a draw depends on, apart from its vertices.
pub struct State<'a> {
    /// The GE address of the frame buffer.
    pub target: u32,
    /// The pixels from one of its rows to the next.
    pub stride: u32,
    /// The left, top, right and bottom edges of the pixels that may be drawn.
    pub scissor: [u32; 4],
    /// Whether positions are in pixels, and texture coordinates in texels.
    pub is_through: bool,
    /// Whether the vertices are the corners of rectangles.
    pub is_sprites: bool,
    /// What becomes of each vertex.
    pub placing: Placing,
    /// If there is culling, whether it keeps the triangles that are clockwise on the screen.
    pub keeps_clockwise: Option<bool>,
    /// The texture, if there is one.
    pub texture: Option<Texture<'a>>,
    /// The alpha that a pixel must be over, if that is tested.
    pub least_alpha: Option<u8>,
    /// The colour of the fog.
    pub fog: [u8; 3],
    /// The depth test.
    pub depth: Comparison,
    /// Whether depth is written.
    pub writes_depth: bool,
    /// Whether colour is written.
    pub writes_colour: bool,
    /// The blending, if there is any.
    pub blend: Option<Blend>,
}

impl<'a> State<'a> {
    pub(super) fn new(
        registers: &Registers,
        memory: Memory<'a>,
        clut: &'a mut Clut,
        layout: &Layout,
        is_sprites: bool,
    ) -> Result<Self, Problem> {
        let clear = registers.get(command::CLEAR_MODE);
        let is_clearing = clear & 1 != 0;
        let is_on = |switch| !is_clearing && registers.is_on(switch);
        let [start, end] = [command::SCISSOR_START, command::SCISSOR_END]
            .map(|corner| registers.get(corner))
            .map(|corner| [corner & 0x3ff, corner >> 10 & 0x3ff]);
        let least_alpha = match registers.bytes(command::ALPHA_TEST) {
            _ if !is_on(command::ALPHA_TESTING) => None,
            [code, least, u8::MAX] if comparison(code.into()) == Comparison::Greater => Some(least),
            _ => return Err(Problem::Unmodelled("an alpha test other than \"greater\"")),
        };
        let (depth, writes_depth) = match is_on(command::DEPTH_TESTING) {
            true => (
                comparison(registers.get(command::DEPTH_TEST)),
                !registers.is_on(command::DEPTH_READ_ONLY),
            ),
            false => (Comparison::Always, is_clearing && clear & 0x400 != 0),
        };
        let is_masked = registers.bytes(command::COLOUR_MASK) == [u8::MAX; 3];
        let texture = is_on(command::TEXTURING).then(|| Texture::new(registers, memory, clut));
        Ok(Self {
            target: VRAM_ADDRESS + registers.get(command::FRAME_ADDRESS),
            stride: registers.get(command::FRAME_STRIDE) & 0x7ff,
            scissor: [start[0], start[1], end[0] + 1, end[1] + 1],
            is_through: layout.is_through,
            is_sprites,
            placing: Transform::new(registers, layout)?.placing(layout.first_weights()),
            keeps_clockwise: (is_on(command::CULLING) && !is_sprites)
                .then(|| registers.is_on(command::FRONT_FACE)),
            texture: texture.transpose()?,
            least_alpha,
            fog: registers.bytes(command::FOG_COLOUR),
            depth,
            writes_depth,
            writes_colour: !is_masked && (!is_clearing || clear & 0x100 != 0),
            blend: is_on(command::BLENDING).then(|| blend(registers)).transpose()?,
        })
    }
}

fn comparison(code: u32) -> Comparison {
    use Comparison::*;
    [Never, Always, Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual][code as usize & 7]
}

fn blend(registers: &Registers) -> Result<Blend, Problem> {
    let mode = registers.get(command::BLEND_MODE);
    let factor = |code: u32| match code & 15 {
        _ if mode >> 8 != 0 => Err(Problem::Unmodelled("blending other than by adding")),
        0 => Ok(Factor::OtherColour),
        2 => Ok(Factor::Alpha),
        3 => Ok(Factor::RestOfAlpha),
        10.. => Ok(Factor::Fixed),
        _ => Err(Problem::Unmodelled("a rare factor of blending")),
    };
    let fixed = [0, 1].map(|side| registers.bytes(command::BLEND_FIXED + side));
    Ok(Blend { factors: [factor(mode)?, factor(mode >> 4)?], fixed })
}
