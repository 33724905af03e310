//! The GE's nanoseconds for a pixel and for a vertex. It draws on the depth buffer, which nobody sees.

use core::fmt::{Result, Write};

use psp::sys::GeCommand as Ge;
use temblor_engine::{SCREEN_HEIGHT, SCREEN_STRIDE, VRAM_ADDRESS};

use super::{line, quickest};
use crate::display;

/// Where the depth buffer is in VRAM.
const TARGET: u32 = 2 * 2 * (SCREEN_STRIDE * SCREEN_HEIGHT) as u32;
/// The side of the square that is filled, and how many times it is.
const SIDE: u16 = 256;
const FILLS: u32 = 16;
/// The length of a strip whose triangles have no area.
const VERTICES: u32 = 30_000;
/// The scratch memory has a list, a sprite's corners, zeros for a texture or that strip, and its indices.
const CORNERS_AT: usize = 2048;
const ZEROS_AT: usize = 4096;
const INDICES_AT: usize = 900 << 10;

/// Formats of vertex: a texel and a place on the screen in 16 bits, and a place in space as floats.
const ON_SCREEN: u32 = 2 | 2 << 7 | 1 << 23;
const IN_SPACE: u32 = 3 << 7;
/// A texel and a place in space, and an index, all in 16 bits.
const OF_A_LEVEL: u32 = 2 | 2 << 7 | 2 << 11;
const TWO_TARGETS: u32 = 1 << 18;
const SPRITES: u32 = 6 << 16;
const STRIP: u32 = 4 << 16;
/// The top 24 bits of the float 1.
const ONE: u32 = 0x3f_8000;

/// The first and last commands of the runs of settings that are harmless at 0.
const ZEROED: [(Ge, Ge); 9] = [
    (Ge::OffsetAddr, Ge::OffsetAddr),
    (Ge::Region1, Ge::LogicOpEnable),
    (Ge::ViewportXScale, Ge::OffsetY),
    (Ge::ShadeMode, Ge::LightMode),
    (Ge::TexMapMode, Ge::TexFormat),
    (Ge::TexFilter, Ge::TexEnvColor),
    (Ge::FramebufPixFormat, Ge::MaxZ),
    (Ge::ZWriteDisable, Ge::MaskAlpha),
    (Ge::Cull, Ge::ZBufWidth),
];

struct List<'a> {
    scratch: &'a mut [u8],
    len: usize,
}

impl<'a> List<'a> {
    /// One that relies on no earlier list.
    fn new(scratch: &'a mut [u8]) -> Self {
        let mut list = Self { scratch, len: 0 };
        let zeroed = ZEROED.into_iter().flat_map(|(first, last)| first as u32..=last as u32);
        zeroed.for_each(|command| list.word(command << 24));
        let corner = u32::from(SIDE - 1) * (1 << 10 | 1);
        list.set(&[(Ge::Region2, corner), (Ge::Scissor2, corner), (Ge::MaxZ, 0xffff)]);
        list.set(&[(Ge::FrameBufPtr, TARGET), (Ge::FrameBufWidth, SCREEN_STRIDE as u32)]);
        list.set(&[(Ge::ZWriteDisable, 1)]);
        list
    }

    fn word(&mut self, word: u32) {
        self.scratch[self.len..][..4].copy_from_slice(&word.to_le_bytes());
        self.len += 4;
    }

    fn set(&mut self, commands: &[(Ge, u32)]) {
        commands.iter().for_each(|&(command, value)| self.word((command as u32) << 24 | value));
    }

    /// Sets the matrices to leave positions as they are, the morph weights, and the indices' place.
    fn set_for_strips(&mut self) {
        for (start, data, columns) in [
            (Ge::WorldMatrixNumber, Ge::WorldMatrixData, 3),
            (Ge::ViewMatrixNumber, Ge::ViewMatrixData, 3),
            (Ge::ProjMatrixNumber, Ge::ProjMatrixData, 4),
        ] {
            self.set(&[(start, 0)]);
            (0..4 * columns)
                .for_each(|at| self.set(&[(data, ONE * u32::from(at % (columns + 1) == 0))]));
        }
        self.set(&[(Ge::MorphWeight0, ONE), (Ge::MorphWeight1, ONE)]);
        let indices = self.scratch[INDICES_AT..].as_ptr() as u32;
        self.set(&[(Ge::Base, indices >> 24 << 16), (Ge::Iaddr, indices & 0xff_ffff)]);
    }

    fn draw(&mut self, format: u32, offset: usize, primitive: u32) {
        let address = self.scratch[offset..].as_ptr() as u32;
        self.set(&[(Ge::VertexType, format), (Ge::Base, address >> 24 << 16)]);
        self.set(&[(Ge::Vaddr, address & 0xff_ffff), (Ge::Prim, primitive)]);
    }

    /// Runs it, and gives the tenths of a nanosecond for each of so many things.
    fn time(mut self, count: u32) -> u32 {
        self.set(&[(Ge::Finish, 0), (Ge::End, 0)]);
        display::flush_cache();
        let micros = quickest(&mut || {
            display::start_list(self.scratch.as_ptr() as u32);
            display::wait_for_ge();
        });
        (u64::from(micros) * 10_000 / u64::from(count)) as u32
    }
}

pub(super) fn measure(scratch: &mut [u8], into: &mut dyn Write) -> Result {
    scratch.fill(0);
    let far_corner = [SIDE; 4].map(u16::to_le_bytes);
    scratch[CORNERS_AT + 10..][..8].copy_from_slice(far_corner.as_flattened());
    let ram = scratch[ZEROS_AT..].as_ptr() as u32;
    // A side of 2^5 stays in the texture cache, and one of 2^8 does not.
    for (name, texture) in [
        ("plain pixel", None),
        ("pixel from the texture cache", Some((ram, 5))),
        ("pixel from VRAM", Some((VRAM_ADDRESS, 8))),
        ("pixel from RAM", Some((ram, 8))),
    ] {
        let mut list = List::new(scratch);
        if let Some((address, power)) = texture {
            list.set(&[(Ge::TextureMapEnable, 1), (Ge::TexMode, 1), (Ge::TexSize0, power * 0x101)]);
            list.set(&[(Ge::TexAddr0, address & 0xff_ffff)]);
            list.set(&[(Ge::TexBufWidth0, address >> 24 << 16 | 1 << power), (Ge::TexFlush, 0)]);
        }
        (0..FILLS).for_each(|_| list.draw(ON_SCREEN, CORNERS_AT, SPRITES | 2));
        line(into, name, list.time(FILLS * u32::from(SIDE).pow(2)), "ns")?;
    }

    let indices = scratch[INDICES_AT..].as_chunks_mut().0.iter_mut();
    indices.zip(0..VERTICES as u16).for_each(|(place, index)| *place = index.to_le_bytes());
    for (name, format) in [
        ("vertex", IN_SPACE),
        ("indexed vertex of a level", OF_A_LEVEL),
        ("vertex with two morph targets", IN_SPACE | TWO_TARGETS),
    ] {
        let mut list = List::new(scratch);
        list.set_for_strips();
        list.draw(format, ZEROS_AT, STRIP | VERTICES);
        line(into, name, list.time(VERTICES), "ns")?;
    }
    Ok(())
}
