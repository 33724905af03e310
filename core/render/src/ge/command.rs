//! The GE's commands. Each is a word, with its number in the top byte and a value in the rest.

/// A command's number.
#[derive(Clone, Copy)]
pub(super) struct Command(u8);

impl Command {
    /// The word with a value of 24 bits.
    #[inline]
    pub(super) const fn with(self, value: u32) -> u32 {
        (self.0 as u32) << 24 | value
    }

    /// The word with the low 24 bits of an address.
    #[inline]
    pub(super) const fn at(self, address: u32) -> u32 {
        self.with(address & 0xff_ffff)
    }

    /// The word with the top bits of an address.
    #[inline]
    pub(super) const fn top_of(self, address: u32) -> u32 {
        self.with(address >> 24 << 16)
    }

    /// The word with a float, rounded to lose its low eight bits.
    #[inline]
    pub(super) const fn float(self, value: f32) -> u32 {
        self.with(value.to_bits().wrapping_add(0x80) >> 8)
    }

    #[inline]
    pub(super) const fn set(self, on: bool) -> u32 {
        self.with(on as u32)
    }

    /// A later one of a series, such as a mip level's or an axis's.
    #[inline]
    pub(super) const fn nth(self, index: u8) -> Self {
        Self(self.0 + index)
    }
}

macro_rules! commands {
    ($($name:ident = $number:literal,)*) => { $(pub(super) const $name: Command = Command($number);)* };
}

commands! {
    VERTEX_ADDRESS = 0x01,
    INDEX_ADDRESS = 0x02,
    PRIMITIVE = 0x04,
    JUMP = 0x08,
    CALL = 0x0a,
    RETURN = 0x0b,
    END = 0x0c,
    FINISH = 0x0f,
    BASE = 0x10,
    VERTEX_TYPE = 0x12,
    ADDRESS_OFFSET = 0x13,
    REGION_START = 0x15,
    REGION_END = 0x16,
    LIGHTING = 0x17,
    LIGHT = 0x18,
    NEAR_CLIPPING = 0x1c,
    CULLING = 0x1d,
    TEXTURING = 0x1e,
    FOG = 0x1f,
    DITHERING = 0x20,
    BLENDING = 0x21,
    ALPHA_TESTING = 0x22,
    DEPTH_TESTING = 0x23,
    STENCIL_TESTING = 0x24,
    ANTIALIASING = 0x25,
    COLOUR_TESTING = 0x27,
    LOGIC = 0x28,
    MORPH_WEIGHT = 0x2c,
    WORLD_MATRIX = 0x3a,
    VIEW_MATRIX = 0x3c,
    PROJECTION_MATRIX = 0x3e,
    VIEWPORT_SCALE = 0x42,
    VIEWPORT_CENTRE = 0x45,
    TEXTURE_SCALE = 0x48,
    TEXTURE_OFFSET = 0x4a,
    SCREEN_OFFSET = 0x4c,
    GOURAUD = 0x50,
    MATERIAL_UPDATE = 0x53,
    MATERIAL_EMISSIVE = 0x54,
    MATERIAL_COLOUR = 0x55,
    MATERIAL_ALPHA = 0x58,
    AMBIENT_COLOUR = 0x5c,
    AMBIENT_ALPHA = 0x5d,
    LIGHT_MODE = 0x5e,
    KEEP_CLOCKWISE = 0x9b,
    FRAME_ADDRESS = 0x9c,
    FRAME_STRIDE = 0x9d,
    DEPTH_ADDRESS = 0x9e,
    DEPTH_STRIDE = 0x9f,
    TEXTURE_ADDRESS = 0xa0,
    TEXTURE_STRIDE = 0xa8,
    PALETTE_ADDRESS = 0xb0,
    PALETTE_TOP = 0xb1,
    TEXTURE_SIZE = 0xb8,
    TEXTURE_MAPPING = 0xc0,
    TEXTURE_MODE = 0xc2,
    TEXTURE_FORMAT = 0xc3,
    LOAD_PALETTE = 0xc4,
    PALETTE_FORMAT = 0xc5,
    TEXTURE_FILTER = 0xc6,
    TEXTURE_CLAMP = 0xc7,
    TEXTURE_LEVEL = 0xc8,
    TEXTURE_FUNCTION = 0xc9,
    TEXTURE_FLUSH = 0xcb,
    TEXTURE_SYNC = 0xcc,
    FOG_END = 0xcd,
    FOG_SLOPE = 0xce,
    FOG_COLOUR = 0xcf,
    FRAME_FORMAT = 0xd2,
    CLEAR_MODE = 0xd3,
    SCISSOR_START = 0xd4,
    SCISSOR_END = 0xd5,
    LEAST_DEPTH = 0xd6,
    GREATEST_DEPTH = 0xd7,
    ALPHA_TEST = 0xdb,
    DEPTH_TEST = 0xde,
    BLEND_MODE = 0xdf,
    BLEND_FIXED = 0xe0,
    DITHER_ROW = 0xe2,
    DEPTH_READ_ONLY = 0xe7,
    COLOUR_MASK = 0xe8,
    ALPHA_MASK = 0xe9,
}

/// How a draw's vertices are joined.
#[derive(Clone, Copy)]
pub(super) enum Primitive {
    Triangles = 3,
    Strip = 4,
    Fan = 5,
    /// Upright rectangles, from two corners each.
    Sprites = 6,
}

/// The fields of a vertex, to be joined with `|`. In memory they come in this order.
pub(super) mod vertex {
    /// Fractions of 32,768, or whole texels on the screen.
    pub(in super::super) const SHORT_TEXEL: u32 = 2;
    pub(in super::super) const FLOAT_TEXEL: u32 = 3;
    pub(in super::super) const COLOUR: u32 = 7 << 2;
    /// Fractions of 128.
    pub(in super::super) const BYTE_POSITION: u32 = 1 << 7;
    /// Fractions of 32,768, or whole pixels on the screen.
    pub(in super::super) const SHORT_POSITION: u32 = 2 << 7;
    pub(in super::super) const FLOAT_POSITION: u32 = 3 << 7;
    pub(in super::super) const INDEXED: u32 = 2 << 11;
    /// Each vertex is two, which the morph weights blend.
    pub(in super::super) const MORPHING: u32 = 1 << 18;
    /// Positions are pixels and coordinates are texels, with no transformation.
    pub(in super::super) const ON_SCREEN: u32 = 1 << 23;
}
