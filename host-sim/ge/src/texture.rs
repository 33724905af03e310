//! The texture and palette that a draw names, checked against the hardware's limits.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::command;
use super::fault::Problem;
use super::memory::{Bytes, Memory, ReadLog, is_same, load};
use super::registers::Registers;

/// The base-2 logarithm of the greatest width or height.
const MAX_SIZE_LOG: u8 = 9;
/// A swizzled texture is stored in blocks of this many bytes by [`BLOCK_ROWS`].
pub(super) const BLOCK_WIDTH: usize = 16;
pub(super) const BLOCK_ROWS: usize = 8;

/// A format of 16-bit colour, as the bits of its red, green, blue and alpha, lowest first.
#[derive(Clone, Copy)]
pub(super) struct Packed([u32; 4]);

impl Packed {
    /// In the order of their codes.
    pub(super) const ALL: [Self; 3] = [Self([5, 6, 5, 0]), Self([5, 5, 5, 1]), Self([4; 4])];

    /// The colour with a byte for each channel.
    pub(super) fn expand(self, colour: u16) -> u32 {
        let mut rest = u32::from(colour);
        u32::from_le_bytes(self.0.map(|bits| {
            let channel = rest & ((1 << bits) - 1);
            rest >>= bits;
            match bits {
                0 => 255,
                1 => 255 * channel as u8,
                _ => (channel << (8 - bits) | channel >> (2 * bits - 8)) as u8,
            }
        }))
    }
}

/// The colour of each index.
pub(super) struct Palette {
    pub(super) colours: [u32; 256],
    hash: u64,
}

/// The GE's own copy of a palette.
pub(super) struct Clut {
    entries: [u32; 256],
    loaded_from: Option<u32>,
    /// The entries under the shift, mask and offset of `resolved_format`.
    resolved: Palette,
    resolved_format: Option<[u8; 3]>,
}

impl Default for Clut {
    fn default() -> Self {
        let resolved = Palette { colours: [0; 256], hash: 0 };
        Self { entries: [0; 256], loaded_from: None, resolved, resolved_format: None }
    }
}

impl Clut {
    fn address(registers: &Registers) -> u32 {
        registers.address(registers.get(command::CLUT_ADDRESS), command::CLUT_ADDRESS_TOP)
    }

    pub(super) fn load(
        &mut self,
        registers: &Registers,
        memory: Memory<'_>,
        reads: &ReadLog,
        blocks: u32,
    ) -> Result<(), Problem> {
        let address = Self::address(registers);
        let bytes = memory.get("palette", address, 32 * (blocks as usize & 0x3f), 16)?;
        reads.mark(address, bytes.len());
        for (entry, bytes) in self.entries.iter_mut().zip(bytes.chunks_exact(4)) {
            *entry = u32::from_le_bytes(load(bytes, 0));
        }
        (self.loaded_from, self.resolved_format) = (Some(address), None);
        Ok(())
    }

    fn resolve(&mut self, registers: &Registers) -> Result<&Palette, Problem> {
        let format @ [low, mask, offset] = registers.bytes(command::CLUT_FORMAT);
        if low & 3 != 3 {
            return Err(Problem::Unmodelled("a palette that is not 8888"));
        } else if self.loaded_from != Some(Self::address(registers)) {
            return Err(Problem::ClutNotLoaded);
        }
        if self.resolved_format.replace(format) != Some(format) {
            let entry = |index: usize| (index >> (low >> 2 & 31)) as u8 & mask | offset << 4;
            let colours = std::array::from_fn(|index| self.entries[usize::from(entry(index))]);
            let mut hasher = DefaultHasher::new();
            colours.hash(&mut hasher);
            self.resolved = Palette { colours, hash: hasher.finish() };
        }
        Ok(&self.resolved)
    }
}

/// How a texel's bytes become a colour.
#[derive(Clone, Copy)]
pub(super) enum Texels<'a> {
    Indexed(&'a Palette),
    Packed(Packed),
    Direct,
}

impl Texels<'_> {
    /// A number that is the same only if the same bytes make the same colours.
    pub(super) fn identity(self) -> u64 {
        match self {
            Self::Indexed(palette) => palette.hash,
            Self::Packed(Packed([_, green, ..])) => green.into(),
            Self::Direct => 0,
        }
    }

    #[inline(always)]
    fn decode(self, colours: &mut [u32], bytes: &Bytes) {
        for (index, colour) in colours.iter_mut().enumerate() {
            *colour = match self {
                Self::Indexed(palette) => palette.colours[usize::from(bytes[index].get())],
                Self::Packed(format) => format.expand(u16::from_le_bytes(load(bytes, 2 * index))),
                Self::Direct => u32::from_le_bytes(load(bytes, 4 * index)),
            };
        }
    }

    /// The base-2 logarithm of the bytes in one.
    pub(super) fn size_log(self) -> u32 {
        match self {
            Self::Indexed(_) => 0,
            Self::Packed(_) => 1,
            Self::Direct => 2,
        }
    }
}

/// One mip level.
#[derive(Clone, Copy, Default)]
pub struct Level<'a> {
    /// Its GE address.
    pub address: u32,
    pub(super) bytes: &'a Bytes,
    /// Its width and height.
    pub size: [i32; 2],
    /// The bytes from one row to the next, were it not swizzled.
    pub pitch: i32,
}

/// How a texel combines with its pixel's colour.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its sum")]
pub enum Function {
    Modulate,
    Replace,
    Add,
}

/// Each level's address, size and pitch; the meaning of a texel; and whether they are swizzled.
pub type TextureKey = ([(u32, [i32; 2], i32); 8], u64, bool);

/// All the texturing state of one draw.
pub struct Texture<'a> {
    pub(super) levels: [Level<'a>; 8],
    pub(super) last_level: usize,
    pub(super) texels: Texels<'a>,
    pub(super) is_swizzled: bool,
    /// Whether u and v stop at its edges.
    pub is_clamped: [bool; 2],
    /// Whether the filters for enlarging and for shrinking are bilinear.
    pub is_smooth: [bool; 2],
    /// Whether the two nearest levels are blended.
    pub blends_levels: bool,
    /// Whether the level follows the texture's scale on the screen, or is the bias alone.
    pub(super) follows_scale: bool,
    /// In sixteenths of a level.
    pub(super) bias: i32,
    /// How a texel combines with its pixel's colour.
    pub function: Function,
    /// Whether a texel's alpha counts.
    pub has_alpha: bool,
    /// Whether the outcome is doubled.
    pub is_doubled: bool,
}

impl<'a> Texture<'a> {
    pub(super) fn new(
        registers: &Registers,
        memory: Memory<'a>,
        clut: &'a mut Clut,
    ) -> Result<Self, Problem> {
        let [mode, _, last_level] = registers.bytes(command::TEXTURE_MODE);
        let [shrink, enlarge, _] = registers.bytes(command::TEXTURE_FILTER);
        let [clamp_u, clamp_v, _] = registers.bytes(command::TEXTURE_WRAP);
        let [level_mode, _, bias] = registers.bytes(command::TEXTURE_LEVEL);
        let [function, alpha, doubling] = registers.bytes(command::TEXTURE_FUNCTION);
        if registers.get(command::TEXTURE_MAPPING) & 3 != 0 {
            return Err(Problem::Unmodelled("generated texture coordinates"));
        } else if level_mode & 3 == 2 {
            return Err(Problem::Unmodelled("mip levels chosen by slope"));
        }
        let mut texture = Self {
            levels: Default::default(),
            last_level: if shrink & 4 != 0 { usize::from(last_level & 7) } else { 0 },
            texels: match registers.get(command::TEXTURE_FORMAT) & 15 {
                format @ 0..=2 => Texels::Packed(Packed::ALL[format as usize]),
                3 => Texels::Direct,
                5 => Texels::Indexed(clut.resolve(registers)?),
                _ => {
                    return Err(Problem::Unmodelled("compressed texels, or indices not of 8 bits"));
                }
            },
            is_swizzled: mode & 1 != 0,
            is_clamped: [clamp_u & 1 != 0, clamp_v & 1 != 0],
            is_smooth: [enlarge & 1 != 0, shrink & 1 != 0],
            blends_levels: shrink & 2 != 0,
            follows_scale: level_mode & 3 == 0,
            bias: bias.cast_signed().into(),
            function: match function & 7 {
                0 => Function::Modulate,
                3 => Function::Replace,
                4 => Function::Add,
                _ => return Err(Problem::Unmodelled("the decal or blend texture function")),
            },
            has_alpha: alpha & 1 != 0,
            is_doubled: doubling & 1 != 0,
        };
        for index in 0..=texture.last_level {
            texture.levels[index] = texture.level(registers, memory, index as u8)?;
        }
        Ok(texture)
    }

    /// Its mip levels.
    pub fn levels(&self) -> &[Level<'a>] {
        &self.levels[..=self.last_level]
    }

    /// What tells it from others, apart from its bytes.
    pub fn key(&self) -> TextureKey {
        let levels = self.levels.map(|level| (level.address, level.size, level.pitch));
        (levels, self.texels.identity(), self.is_swizzled)
    }

    /// Brings a copy of a level's bytes, which starts empty, up to date. `visit` is shown the number
    /// and the colours of each row near which they have changed, from the top down.
    pub fn follow(
        &self,
        level: &Level<'_>,
        copy: &mut Vec<u8>,
        mut visit: impl FnMut(usize, &[u32]),
    ) {
        let ([width, height], pitch) = (level.size.map(|side| side as usize), level.pitch as usize);
        let is_new = copy.is_empty();
        copy.resize(level.bytes.len(), 0);
        let (band_len, mut row) = (BLOCK_ROWS * pitch, Vec::new());
        let bands = copy.chunks_mut(band_len).zip(level.bytes.chunks(band_len));
        for (top, (then, now)) in (0..).step_by(BLOCK_ROWS).zip(bands) {
            if !is_new && is_same(now, then) {
                continue;
            }
            row.resize(width, 0);
            then.iter_mut().zip(now).for_each(|(then, now)| *then = now.get());
            for y in 0..BLOCK_ROWS.min(height - top) {
                let (start, apart) = match self.is_swizzled {
                    true => (y * BLOCK_WIDTH, BLOCK_ROWS * BLOCK_WIDTH),
                    false => (y * pitch, BLOCK_WIDTH),
                };
                let pieces = row.chunks_mut(BLOCK_WIDTH >> self.texels.size_log());
                for (colours, bytes) in pieces.zip(now[start..].chunks(apart)) {
                    self.texels.decode(colours, bytes);
                }
                visit(top + y, &row);
            }
        }
    }

    /// The width and height of the first level.
    pub fn size(&self) -> [f32; 2] {
        self.levels[0].size.map(|texels| texels as f32)
    }

    fn level(
        &self,
        registers: &Registers,
        memory: Memory<'a>,
        index: u8,
    ) -> Result<Level<'a>, Problem> {
        let [width_log, height_log, _] = registers.bytes(command::TEXTURE_SIZE + index);
        if width_log.max(height_log) > MAX_SIZE_LOG {
            return Err(Problem::TextureTooBig);
        }
        let (width, height) = (1_usize << width_log, 1_usize << height_log);
        let stride = registers.get(command::TEXTURE_STRIDE + index) as usize & 0x7ff;
        let (pitch, row_len) = (stride << self.texels.size_log(), width << self.texels.size_log());
        if !pitch.is_multiple_of(BLOCK_WIDTH) || pitch < row_len {
            return Err(Problem::BadStride("texture"));
        }
        let (last_row, last_byte) = (height - 1, row_len - 1);
        let last = if self.is_swizzled {
            (last_row / BLOCK_ROWS * pitch + last_byte / BLOCK_WIDTH * BLOCK_WIDTH) * BLOCK_ROWS
                + last_row % BLOCK_ROWS * BLOCK_WIDTH
                + last_byte % BLOCK_WIDTH
        } else {
            last_row * pitch + last_byte
        };
        let low = registers.get(command::TEXTURE_ADDRESS + index);
        let address = registers.address(low, command::TEXTURE_STRIDE + index);
        let bytes = memory.get("texture", address, last + 1, 16)?;
        Ok(Level { address, bytes, size: [width as i32, height as i32], pitch: pitch as i32 })
    }
}
