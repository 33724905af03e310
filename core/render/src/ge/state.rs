//! The GE's settings, by what they are for.

use temblor_base::Span;

use super::command::{self, Primitive, vertex};
use super::list::List;
use crate::Rect;
use crate::cook::Texture;

/// Where the GE sees VRAM.
pub const VRAM_ADDRESS: u32 = 0x0400_0000;
/// The pixels from one row of the screen's buffers to the next.
pub const SCREEN_STRIDE: u32 = 512;
/// The bytes in each of the screen's buffers: two of colour at the start of VRAM, then depth.
pub(crate) const BUFFER_LEN: u32 = 2 * SCREEN_STRIDE * crate::SCREEN_HEIGHT as u32;

pub(super) const WHITE: u32 = 0xff_ffff;

/// How a pixel combines with what is under it.
#[derive(Clone, Copy)]
pub(super) enum Blend {
    Opaque,
    /// By its alpha.
    Alpha,
    /// By its alpha, which its colour has been multiplied by already.
    Premultiplied,
    /// Twice their product, so that mid-grey changes nothing and white overbrightens.
    Double,
    /// What is under it, times one less its alpha plus its colour.
    Stain,
    Add,
}

/// What a pixel does with the depth buffer.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    Ignore,
    /// It hides, and is hidden by, other things.
    Write,
    /// It is hidden by other things, and hides none.
    Test,
    /// It is drawn only where an earlier pass of the same triangles was.
    Equal,
}

/// The pattern that hides the screen's few bits of colour.
#[derive(Clone, Copy)]
pub(super) enum Dither {
    Off,
    On,
    /// For a second pass, whose pattern then cancels the first one's instead of doubling it.
    Reversed,
}

/// How texels are read.
#[derive(Clone, Copy)]
pub(super) enum Sampling {
    /// Smooth, repeating, and from the nearest mip.
    Tiled,
    /// Smooth, and from the first level.
    Clamped,
    /// One texel a pixel.
    Sharp,
}

/// The bits of red, green and blue in a texel that needs no palette.
#[derive(Clone, Copy)]
pub(super) enum Direct {
    Rgb565 = 0,
    Rgb555 = 1,
}

/// What becomes of a texel.
#[derive(Clone, Copy)]
pub(super) enum Texel {
    /// It is the pixel's colour and alpha.
    Plain,
    /// It is multiplied by the vertices' colour and alpha.
    Tinted,
    /// It is multiplied by twice the vertices' colour.
    Lit,
    /// The same, with its alpha.
    LitWithHoles,
}

impl List<'_> {
    /// Sets everything that some draw relies on and no pass sets for itself.
    pub(super) fn reset_state(&mut self) {
        use command::*;
        const OFF: [Command; 21] = [
            ADDRESS_OFFSET,
            REGION_START,
            LIGHTING,
            LIGHT,
            LIGHT.nth(1),
            LIGHT.nth(2),
            LIGHT.nth(3),
            CULLING,
            FOG,
            ALPHA_TESTING,
            STENCIL_TESTING,
            ANTIALIASING,
            COLOUR_TESTING,
            LOGIC,
            MATERIAL_EMISSIVE,
            LIGHT_MODE,
            TEXTURE_MAPPING,
            FRAME_FORMAT,
            LEAST_DEPTH,
            COLOUR_MASK,
            ALPHA_MASK,
        ];
        self.push(
            const {
                let (mut words, mut index) = ([0; OFF.len()], 0);
                while index < OFF.len() {
                    words[index] = OFF[index].with(0);
                    index += 1;
                }
                words
            },
        );
        self.push([
            REGION_END.with(1023 << 10 | 1023),
            NEAR_CLIPPING.set(true),
            GOURAUD.set(true),
            KEEP_CLOCKWISE.set(true),
            MATERIAL_UPDATE.with(1),
            AMBIENT_ALPHA.with(0xff),
            DEPTH_ADDRESS.with(2 * BUFFER_LEN),
            DEPTH_STRIDE.with(SCREEN_STRIDE),
            GREATEST_DEPTH.with(0xffff),
            // Entries of 32 bits, and every bit of an index counts.
            PALETTE_FORMAT.with(0xff03),
            TEXTURE_LEVEL.with(0),
            BLEND_FIXED.with(0xff_ffff),
            BLEND_FIXED.nth(1).with(0xff_ffff),
            DITHERING.set(false),
        ]);
        self.least_alpha(None);
        self.colour([u8::MAX; 4]);
        self.texture_offset([0.0; 2]);
    }

    /// Draws to part of a 565 buffer at an offset in VRAM.
    pub(super) fn target(&mut self, offset: u32, stride: u32, part: Rect) {
        self.push([command::FRAME_ADDRESS.with(offset), command::FRAME_STRIDE.with(stride)]);
        self.scissor(part);
    }

    /// Draws to another part of the same buffer.
    pub(super) fn scissor(&mut self, Rect { x, y, width, height }: Rect) {
        let corner = |x: i16, y: i16| (y as u32) << 10 | x as u32;
        self.push([
            command::SCISSOR_START.with(corner(x, y)),
            command::SCISSOR_END.with(corner(x + width - 1, y + height - 1)),
        ]);
    }

    /// Makes the screen black, and everything in it infinitely far.
    pub(super) fn clear(&mut self) {
        const FAR: u16 = u16::MAX;
        self.push([command::CLEAR_MODE.with(0x701)]);
        self.colour([0; 4]);
        let corners = [[0, 0, FAR], [crate::SCREEN_WIDTH as u16, crate::SCREEN_HEIGHT as u16, FAR]];
        self.draw_copy(Primitive::Sprites, vertex::SHORT_POSITION | vertex::ON_SCREEN, &corners);
        self.push([command::CLEAR_MODE.with(0)]);
        self.writes_colour(true);
    }

    /// Green's sixth bit is never written. One dither serves all three channels, and it would push
    /// a finer one upwards, which turns shadows green.
    pub(super) fn writes_colour(&mut self, on: bool) {
        self.push([command::COLOUR_MASK.with(if on { 0x00_0400 } else { 0xff_ffff })]);
    }

    #[inline]
    pub(super) fn blend(&mut self, blend: Blend) {
        const OTHER_COLOUR: u32 = 0;
        const ALPHA: u32 = 2;
        const REST_OF_ALPHA: u32 = 3;
        const WHOLE: u32 = 10;
        if let Some(fog) = self.fog {
            // What is laid on something that is in the fog already must only fade.
            let fades_to = match blend {
                Blend::Add => 0,
                Blend::Double => 0x80_8080,
                _ if self.veil == Some(WHITE) => 0,
                _ => fog,
            };
            self.push([command::FOG_COLOUR.with(fades_to)]);
        }
        let (new, old) = match blend {
            Blend::Opaque | Blend::Add if let Some(kept) = self.veil => {
                let kept = if let Blend::Add = blend { WHITE } else { kept };
                self.push([command::BLEND_FIXED.nth(1).with(kept)]);
                (WHOLE, WHOLE)
            }
            Blend::Opaque => return self.push([command::BLENDING.set(false)]),
            Blend::Alpha => (ALPHA, REST_OF_ALPHA),
            Blend::Premultiplied => (WHOLE, REST_OF_ALPHA),
            Blend::Double => (OTHER_COLOUR, OTHER_COLOUR),
            Blend::Stain => (OTHER_COLOUR, REST_OF_ALPHA),
            Blend::Add => (WHOLE, WHOLE),
        };
        self.push([command::BLENDING.set(true), command::BLEND_MODE.with(old << 4 | new)]);
    }

    #[inline]
    pub(super) fn depth(&mut self, depth: Depth) {
        const EQUAL: u32 = 2;
        const NO_FURTHER: u32 = 5;
        let (test, read_only) = match depth {
            Depth::Ignore => return self.push([command::DEPTH_TESTING.set(false)]),
            Depth::Write => (NO_FURTHER, false),
            Depth::Test => (NO_FURTHER, true),
            Depth::Equal => (EQUAL, true),
        };
        self.push([
            command::DEPTH_TESTING.set(true),
            command::DEPTH_TEST.with(test),
            command::DEPTH_READ_ONLY.set(read_only),
        ]);
    }

    /// Whether to leave out the texels that are mostly clear.
    #[inline]
    pub(super) fn holes(&mut self, on: bool) {
        self.push([command::ALPHA_TESTING.set(on)]);
    }

    /// The alpha that a texel must be over, not to be a hole. It is usually two thirds, which keeps
    /// filtered holes the size that they were.
    pub(super) fn least_alpha(&mut self, alpha: Option<u8>) {
        self.push([command::ALPHA_TEST.with(0xff_0006 | u32::from(alpha.unwrap_or(0xaa)) << 8)]);
    }

    #[inline]
    pub(super) fn dither(&mut self, dither: Dither) {
        // From 0 to 7, which makes up for the three bits that are cut off.
        const ROWS: [u32; 4] = [0x5140, 0x3726, 0x4051, 0x2637];
        let flip = match dither {
            Dither::Off => return self.push([command::DITHERING.set(false)]),
            Dither::On => 0,
            Dither::Reversed => 0x7777,
        };
        self.push([command::DITHERING.set(true)]);
        self.push(
            [0, 1, 2, 3]
                .map(|row| command::DITHER_ROW.nth(row).with(ROWS[usize::from(row)] ^ flip)),
        );
    }

    /// The colour of vertices that have none.
    #[inline]
    pub(super) fn colour(&mut self, colour: [u8; 4]) {
        self.push([
            command::MATERIAL_COLOUR.at(u32::from_le_bytes(colour)),
            command::MATERIAL_ALPHA.with(colour[3].into()),
        ]);
    }

    #[inline]
    pub(super) fn untextured(&mut self) {
        self.push([command::TEXTURING.set(false)]);
    }

    #[inline]
    pub(super) fn textured(&mut self, sampling: Sampling, texel: Texel) {
        let (filter, clamp) = match sampling {
            Sampling::Tiled => (if self.smooth { 0x105 } else { 0x004 }, 0),
            Sampling::Clamped => (0x101, 0x101),
            Sampling::Sharp => (0, 0x101),
        };
        let function = match texel {
            Texel::Plain => 0x103,
            Texel::Tinted => 0x100,
            Texel::Lit => 0x1_0000,
            Texel::LitWithHoles => 0x1_0100,
        };
        self.push([
            command::TEXTURING.set(true),
            command::TEXTURE_FILTER.with(filter),
            command::TEXTURE_CLAMP.with(clamp),
            command::TEXTURE_FUNCTION.with(function),
        ]);
    }

    /// Has textures' texels be colours themselves.
    #[inline]
    pub(super) fn direct(&mut self, format: Direct) {
        self.push([command::TEXTURE_FORMAT.with(format as u32)]);
    }

    /// Has textures' texels index the 256 colours at an address.
    #[inline]
    pub(super) fn palette(&mut self, address: u32) {
        const EIGHT_BIT_INDICES: u32 = 5;
        self.push([
            command::TEXTURE_FORMAT.with(EIGHT_BIT_INDICES),
            command::PALETTE_ADDRESS.at(address),
            command::PALETTE_TOP.top_of(address),
            command::LOAD_PALETTE.with(256 / 8),
        ]);
    }

    pub(super) fn texture(&mut self, texture: Texture) {
        const SWIZZLED: u32 = 1;
        let mut address = match texture.in_vram {
            0 => self.address(Span::<u8>::new(texture.offset, 0)),
            _ => VRAM_ADDRESS + texture.offset,
        };
        for level in 0..texture.levels {
            self.texture_level(
                level,
                address,
                texture.stride(level) as u32,
                texture.log_size.map(|log| log - level),
            );
            address += texture.level_len(level) as u32;
        }
        self.push([
            command::TEXTURE_MODE.with(u32::from(texture.levels - 1) << 16 | SWIZZLED),
            command::TEXTURE_FLUSH.with(0),
        ]);
    }

    #[inline]
    pub(super) fn texture_level(
        &mut self,
        level: u8,
        address: u32,
        stride: u32,
        [log_width, log_height]: [u8; 2],
    ) {
        self.push([
            command::TEXTURE_ADDRESS.nth(level).at(address),
            command::TEXTURE_STRIDE.nth(level).top_of(address) | stride,
            command::TEXTURE_SIZE
                .nth(level)
                .with(u32::from(log_height) << 8 | u32::from(log_width)),
        ]);
    }

    /// What vertices' texture coordinates are multiplied by.
    #[inline]
    pub(super) fn texture_scale(&mut self, [across, down]: [f32; 2]) {
        self.push([
            command::TEXTURE_SCALE.float(across),
            command::TEXTURE_SCALE.nth(1).float(down),
        ]);
    }

    /// What is then added to them.
    #[inline]
    pub(super) fn texture_offset(&mut self, [across, down]: [f32; 2]) {
        self.push([
            command::TEXTURE_OFFSET.float(across),
            command::TEXTURE_OFFSET.nth(1).float(down),
        ]);
    }
}
