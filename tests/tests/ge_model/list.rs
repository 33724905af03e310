//! Writes display lists by hand.

use temblor::ge::command::*;

/// Where the probe runs a list from.
pub(crate) const ADDRESS: u32 = 0x0900_0000;
/// The bytes set aside for commands, ahead of what they read.
const COMMANDS_LEN: usize = 0x4000;

pub(crate) const POINTS: u32 = 0;
pub(crate) const TRIANGLES: u32 = 3;
pub(crate) const STRIP: u32 = 4;
pub(crate) const FAN: u32 = 5;
pub(crate) const SPRITES: u32 = 6;

/// The vertex type of a [`Vertex`].
pub(crate) const FLOATS: u32 = 3 | 7 << 2 | 3 << 7;
/// The bit of a vertex type for positions in pixels.
pub(crate) const THROUGH: u32 = 1 << 23;
pub(crate) const WHITE: u32 = !0;

/// Texture coordinates, a colour as `0xAABBGGRR`, and a position.
pub(crate) type Vertex = ([f32; 2], u32, [f32; 3]);

pub(crate) struct List {
    commands: Vec<u32>,
    data: Vec<u8>,
}

impl List {
    /// Clears the screen, looks down −z with a near plane at 1 and a far one at 1,000, and then
    /// runs `scene`.
    pub(crate) fn of(scene: impl FnOnce(&mut Self)) -> Self {
        let mut list = Self { commands: Vec::new(), data: Vec::new() };
        let switches = [LIGHTING, CULLING, TEXTURING, FOG, DITHERING, BLENDING, ALPHA_TESTING];
        for command in switches.into_iter().chain([DEPTH_TESTING, DEPTH_READ_ONLY, COLOUR_MASK]) {
            list.set(command, 0);
        }
        list.set(BASE, ADDRESS >> 24 << 16).target(0, 512, [480, 272]).set(REGION_END, 0xf_ffff);
        list.set(DEPTH_ADDRESS, 0x88000).set(DEPTH_STRIDE, 512).set(MAX_DEPTH, 0xffff);
        list.set(DEPTH_CLAMP, 1).set(GOURAUD, 1);
        list.floats(VIEWPORT_SCALE, &[240.0, -136.0, 32_767.0, 2048.0, 2048.0, 32_767.0]);
        list.set(SCREEN_OFFSET, (2048 - 240) * 16).set(SCREEN_OFFSET + 1, (2048 - 136) * 16);
        list.floats(TEXTURE_SCALE, &[1.0, 1.0, 0.0, 0.0]);
        let identity = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
        list.matrix(WORLD_INDEX, &identity).matrix(VIEW_INDEX, &identity);
        let projection = [
            [1.0, 0.0, 0.0, 0.0],
            [0.0, 480.0 / 272.0, 0.0, 0.0],
            [0.0, 0.0, -1001.0 / 999.0, -1.0],
            [0.0, 0.0, -2000.0 / 999.0, 0.0],
        ];
        list.matrix(PROJECTION_INDEX, projection.as_flattened());
        let corners =
            [0.0, 1.0].map(|end| ([0.0; 2], 0x30_2010, [480.0 * end, 272.0 * end, 65_535.0]));
        list.set(CLEAR_MODE, 0x701).draw(SPRITES, THROUGH, &corners).set(CLEAR_MODE, 0);
        scene(&mut list);
        list
    }

    pub(crate) fn set(&mut self, command: u8, value: u32) -> &mut Self {
        self.commands.push(word(command, value));
        self
    }

    /// Sets a run of commands.
    pub(crate) fn floats(&mut self, first: u8, values: &[f32]) -> &mut Self {
        values
            .iter()
            .zip(first..)
            .fold(self, |list, (value, at)| list.set(at, value.to_bits() >> 8))
    }

    pub(crate) fn matrix(&mut self, index: u8, elements: &[f32]) -> &mut Self {
        elements
            .iter()
            .fold(self.set(index, 0), |list, &element| list.floats(index + 1, &[element]))
    }

    /// Draws to an offset in VRAM.
    pub(crate) fn target(
        &mut self,
        offset: u32,
        stride: u32,
        [width, height]: [u32; 2],
    ) -> &mut Self {
        self.set(FRAME_ADDRESS, offset).set(FRAME_STRIDE, stride).set(SCISSOR_START, 0);
        self.set(SCISSOR_END, (height - 1) << 10 | (width - 1))
    }

    /// Adds something for the GE to read, and returns its address.
    pub(crate) fn put<T: bytemuck::Pod>(&mut self, data: &[T]) -> u32 {
        let address = ADDRESS + (COMMANDS_LEN + self.data.len()) as u32;
        self.data.extend(bytemuck::cast_slice(data));
        self.data.resize(self.data.len().next_multiple_of(64), 0);
        address
    }

    /// Draws vertices, with some more bits in their type.
    pub(crate) fn draw(&mut self, shape: u32, bits: u32, vertices: &[Vertex]) -> &mut Self {
        let words = |&([u, v], colour, [x, y, z]): &Vertex| {
            [u.to_bits(), v.to_bits(), colour, x.to_bits(), y.to_bits(), z.to_bits()]
        };
        let words: Vec<_> = vertices.iter().map(words).collect();
        self.draw_raw(shape, FLOATS | bits, vertices.len(), &words)
    }

    pub(crate) fn draw_raw<T: bytemuck::Pod>(
        &mut self,
        shape: u32,
        kind: u32,
        count: usize,
        vertices: &[T],
    ) -> &mut Self {
        let address = self.put(vertices);
        self.set(VERTEX_TYPE, kind).set(VERTEX_ADDRESS, address);
        self.set(PRIMITIVE, shape << 16 | count as u32)
    }

    /// Copies a texture's corner of some texels to a rectangle of the screen.
    pub(crate) fn blit(
        &mut self,
        texels: f32,
        colour: u32,
        [x, y, width, height]: [f32; 4],
    ) -> &mut Self {
        let far = ([texels; 2], colour, [x + width, y + height, 0.0]);
        self.draw(SPRITES, THROUGH, &[([0.0; 2], colour, [x, y, 0.0]), far])
    }

    /// Names a square mip level.
    pub(crate) fn level(&mut self, level: u8, address: u32, size: u32, stride: u32) -> &mut Self {
        self.set(TEXTURE_ADDRESS + level, address);
        self.set(TEXTURE_STRIDE + level, address >> 24 << 16 | stride);
        self.set(TEXTURE_SIZE + level, size.ilog2() * 0x101)
    }

    /// Turns on a smooth, repeating texture of one level that is not swizzled, and modulates by it.
    pub(crate) fn plain_texture(&mut self, format: u32, address: u32, size: u32) -> &mut Self {
        self.level(0, address, size, size).set(TEXTURE_FORMAT, format).set(TEXTURE_MODE, 0);
        self.set(TEXTURE_FILTER, 0x101).set(TEXTURE_WRAP, 0).set(TEXTURE_LEVEL, 0);
        self.set(TEXTURE_FUNCTION, 0x100).set(TEXTURING, 1).set(TEXTURE_FLUSH, 0)
    }

    /// The same for swizzled indices, 64 texels square, with four levels that look unlike. A quarter
    /// of the palette is clear.
    pub(crate) fn wall_texture(&mut self) -> &mut Self {
        let colour = |index: u32| {
            let alpha = if index % 16 < 4 { 0 } else { 255 };
            u32::from_le_bytes(
                [index % 16 * 17, index / 16 * 17, index * 37, alpha].map(|at| at as u8),
            )
        };
        let palette = self.put(&(0..256).map(colour).collect::<Vec<_>>());
        self.plain_texture(5, 0, 64).set(CLUT_ADDRESS, palette);
        self.set(CLUT_ADDRESS_TOP, palette >> 24 << 16).set(CLUT_FORMAT, 0xff03).set(LOAD_CLUT, 32);
        for level in 0..4 {
            let (size, stride) = (64 >> level, 16.max(64 >> level));
            let texel = |at: u32| {
                let (block, blocks_across) = (at / 128, stride / 16);
                let (x, y) =
                    (block % blocks_across * 16 + at % 16, block / blocks_across * 8 + at / 16 % 8);
                (x * 16 / size + (y * 4 / size + level * 4) * 16) as u8
            };
            let address = self.put(&(0..stride * size).map(texel).collect::<Vec<_>>());
            self.level(level as u8, address, size, stride);
        }
        self.set(TEXTURE_MODE, 3 << 16 | 1).set(TEXTURE_FILTER, 0x105).set(TEXTURE_FLUSH, 0)
    }

    /// Ends the list, and returns the memory from [`ADDRESS`] on.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.set(FINISH, 0).set(END, 0);
        assert!(4 * self.commands.len() <= COMMANDS_LEN);
        self.commands.resize(COMMANDS_LEN / 4, 0);
        [bytemuck::cast_slice(&self.commands), &self.data[..]].concat()
    }
}

pub(crate) fn word(command: u8, value: u32) -> u32 {
    u32::from(command) << 24 | value & 0xff_ffff
}
