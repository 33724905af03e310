//! The GE's commands. Each is a word: one of these numbers in the top byte, and a 24-bit value.

/// Does nothing.
pub const NOP: u8 = 0x00;
/// The low 24 bits of the next vertex's address.
pub const VERTEX_ADDRESS: u8 = 0x01;
/// The low 24 bits of the next index's address.
pub const INDEX_ADDRESS: u8 = 0x02;
/// Draws: a count of vertices, and above it the kind of primitive.
pub const PRIMITIVE: u8 = 0x04;
/// Goes on at another address.
pub const JUMP: u8 = 0x08;
/// Runs another list, up to its `RETURN`.
pub const CALL: u8 = 0x0a;
/// Ends a called list.
pub const RETURN: u8 = 0x0b;
/// Stops the GE.
pub const END: u8 = 0x0c;
/// Tells the CPU that the list is done.
pub const FINISH: u8 = 0x0f;
/// Bits 24 to 27 of addresses, in bits 16 to 19.
pub const BASE: u8 = 0x10;
/// The fields of a vertex and their formats.
pub const VERTEX_TYPE: u8 = 0x12;
/// The bottom right pixel of the drawing region.
pub const REGION_END: u8 = 0x16;
/// Turns lighting on.
pub const LIGHTING: u8 = 0x17;
/// Turns near clipping and depth clamping on (`ClipPlanes`).
pub const DEPTH_CLAMP: u8 = 0x1c;
/// Turns culling on.
pub const CULLING: u8 = 0x1d;
/// Turns texturing on.
pub const TEXTURING: u8 = 0x1e;
/// Turns fog on.
pub const FOG: u8 = 0x1f;
/// Turns dithering on.
pub const DITHERING: u8 = 0x20;
/// Turns blending on.
pub const BLENDING: u8 = 0x21;
/// Turns the alpha test on.
pub const ALPHA_TESTING: u8 = 0x22;
/// Turns the depth test, and with it depth writes, on.
pub const DEPTH_TESTING: u8 = 0x23;
/// The first of eight morph weights.
pub const MORPH_WEIGHT: u8 = 0x2c;
/// Which element of the world matrix comes next. The command after this one sets that element, of
/// four columns of three.
pub const WORLD_INDEX: u8 = 0x3a;
/// The same for the view matrix.
pub const VIEW_INDEX: u8 = 0x3c;
/// Which element of the projection matrix comes next.
pub const PROJECTION_INDEX: u8 = 0x3e;
/// An element of the projection matrix: four columns of four.
pub(crate) const PROJECTION_DATA: u8 = 0x3f;
/// The first of the viewport's scales, for x, y and z.
pub const VIEWPORT_SCALE: u8 = 0x42;
/// The first of the viewport's centres, for x, y and z.
pub const VIEWPORT_CENTRE: u8 = 0x45;
/// The first of the scales of u and v.
pub const TEXTURE_SCALE: u8 = 0x48;
/// The first of the offsets of u and v.
pub const TEXTURE_OFFSET: u8 = 0x4a;
/// The first of the screen's x and y in the guard band, in sixteenths of a pixel.
pub const SCREEN_OFFSET: u8 = 0x4c;
/// Blends colours across a triangle, rather than taking its last vertex's.
pub const GOURAUD: u8 = 0x50;
/// Bit 0 makes a vertex's colour its ambient material.
pub const MATERIAL_UPDATE: u8 = 0x53;
/// The colour that lighting adds.
pub const MATERIAL_EMISSIVE: u8 = 0x54;
/// The colour of a vertex that has none.
pub const MATERIAL_AMBIENT: u8 = 0x55;
/// The alpha of a vertex that has none.
pub const MATERIAL_ALPHA: u8 = 0x58;
/// The ambient light's colour.
pub const AMBIENT_COLOUR: u8 = 0x5c;
/// The ambient light's alpha.
pub const AMBIENT_ALPHA: u8 = 0x5d;
/// Culling keeps triangles that are clockwise on the screen if 1, the others if 0.
pub const FRONT_FACE: u8 = 0x9b;
/// The frame buffer's offset in VRAM.
pub const FRAME_ADDRESS: u8 = 0x9c;
/// The frame buffer's stride in pixels.
pub const FRAME_STRIDE: u8 = 0x9d;
/// The depth buffer's offset in VRAM.
pub const DEPTH_ADDRESS: u8 = 0x9e;
/// The depth buffer's stride in pixels.
pub const DEPTH_STRIDE: u8 = 0x9f;
/// The low 24 bits of the address of the first of eight mip levels.
pub const TEXTURE_ADDRESS: u8 = 0xa0;
/// The first level's stride in texels, and its address's top bits in bits 16 to 19.
pub const TEXTURE_STRIDE: u8 = 0xa8;
/// The low 24 bits of the palette's address.
pub const CLUT_ADDRESS: u8 = 0xb0;
/// The top bits of the palette's address, in bits 16 to 19.
pub const CLUT_ADDRESS_TOP: u8 = 0xb1;
/// The first level's width and height, as powers of two, a byte each.
pub const TEXTURE_SIZE: u8 = 0xb8;
/// Bit 0 is for swizzled texels, and bits 16 to 18 are the last mip level.
pub const TEXTURE_MODE: u8 = 0xc2;
/// The format of texels.
pub const TEXTURE_FORMAT: u8 = 0xc3;
/// Loads this many blocks of 32 bytes of the palette.
pub const LOAD_CLUT: u8 = 0xc4;
/// The palette's format, and the shift, mask and offset of indices.
pub const CLUT_FORMAT: u8 = 0xc5;
/// The filters for shrinking and for enlarging, a byte each.
pub const TEXTURE_FILTER: u8 = 0xc6;
/// Whether u and v are clamped, a byte each.
pub const TEXTURE_WRAP: u8 = 0xc7;
/// How the mip level is chosen, and in the top byte its bias in sixteenths.
pub const TEXTURE_LEVEL: u8 = 0xc8;
/// How texels combine with colour, whether they have alpha, and doubling.
pub const TEXTURE_FUNCTION: u8 = 0xc9;
/// Empties the texture cache.
pub const TEXTURE_FLUSH: u8 = 0xcb;
/// Waits until what has been drawn can be read as a texture.
pub const TEXTURE_SYNC: u8 = 0xcc;
/// The distance at which fog is solid.
pub const FOG_END: u8 = 0xcd;
/// One over the distance in which it thickens.
pub const FOG_SLOPE: u8 = 0xce;
/// The fog's colour.
pub const FOG_COLOUR: u8 = 0xcf;
/// The frame buffer's format.
pub const FRAME_FORMAT: u8 = 0xd2;
/// Bit 0 makes draws clear colour (bit 8) and depth (bit 10), with no tests.
pub const CLEAR_MODE: u8 = 0xd3;
/// The top left pixel that may be drawn, in ten bits each.
pub const SCISSOR_START: u8 = 0xd4;
/// The bottom right pixel that may be drawn.
pub const SCISSOR_END: u8 = 0xd5;
/// The least depth that is drawn.
pub(crate) const MIN_DEPTH: u8 = 0xd6;
/// The greatest depth that is drawn.
pub const MAX_DEPTH: u8 = 0xd7;
/// The alpha test's comparison, reference and mask, a byte each.
pub const ALPHA_TEST: u8 = 0xdb;
/// The depth test's comparison.
pub const DEPTH_TEST: u8 = 0xde;
/// The source factor, destination factor and equation, four bits each.
pub const BLEND_MODE: u8 = 0xdf;
/// The first of the fixed factors, for source and destination.
pub const BLEND_FIXED: u8 = 0xe0;
/// The first of the dither matrix's four rows of signed nibbles.
pub const DITHER_ROW: u8 = 0xe2;
/// Turns depth writes off.
pub const DEPTH_READ_ONLY: u8 = 0xe7;
/// The bits of colour that are not written.
pub const COLOUR_MASK: u8 = 0xe8;

pub(super) const IMMEDIATE_VERTEX: u8 = 0xf7;

/// Commands that act at once in ways that the model lacks.
pub(super) const UNMODELLED_ACTIONS: [(u8, &str); 8] = [
    (0x05, "a Bezier patch"),
    (0x06, "a spline patch"),
    (0x07, "a bounding-box test"),
    (0x09, "a conditional jump"),
    (0x0e, "a signal"),
    (0x14, "an origin for addresses"),
    (0xea, "a block transfer"),
    (IMMEDIATE_VERTEX, "an immediate vertex"),
];

/// Settings that the model lacks, with the bits that have to be clear when anything is drawn.
pub(super) const UNMODELLED_SETTINGS: [(u8, u32, &str); 7] = [
    (0x13, 0xff_ffff, "an offset to addresses"),
    (0x15, 0xf_ffff, "a drawing region that starts away from the corner"),
    (0x24, 1, "the stencil test"),
    (0x25, 1, "antialiasing"),
    (0x27, 1, "the colour test"),
    (0x28, 1, "a logic operation"),
    (FRAME_FORMAT, 3, "a frame buffer that is not 565"),
];

/// The first of the switches of the four lights, which the model lacks.
pub(super) const LIGHT: u8 = 0x18;
/// How texture coordinates are generated. The model only takes them from vertices.
pub(super) const TEXTURE_MAPPING: u8 = 0xc0;
