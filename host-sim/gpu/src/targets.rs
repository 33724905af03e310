//! What stands in for the GE's frame buffers.
//!
//! One that is as wide as a PSP's screen becomes as large as the picture. A narrower one holds a
//! texture, such as a liquid's ripple, and keeps its size.

use temblor_ge::replay::{State, Texture};
use wgpu::{BindGroup, TextureUsages, TextureView};

use crate::PSP_SIZE;
use crate::context::{COLOUR, Context, Image};

pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth24Plus;
/// The bytes in one of the GE's pixels.
const PIXEL_LEN: u32 = 2;
/// The first of [`Targets::all`].
pub(crate) const SCREEN: usize = 0;

pub(crate) struct Target {
    /// Its GE address, and the GE's pixels from one row to the next.
    address: u32,
    stride: u32,
    /// Its size in the GE's pixels.
    pub(crate) ge_size: [u32; 2],
    pub(crate) image: Image,
    /// The texture that was last cut out of it.
    cutting: Option<Image>,
    /// The last pass of this frame to draw on it.
    pub(crate) last_pass: Option<usize>,
}

/// A mip level's copy out of a target.
pub(crate) struct Cut {
    pub(crate) corner: [u32; 2],
    pub(crate) size: [u32; 2],
}

/// How a draw reads a target.
pub(crate) enum Reading {
    /// As it is, with texture coordinates multiplied by this.
    Whole(BindGroup, [f32; 2]),
    /// From a texture whose levels are copied out of it after a pass.
    Cut(Image, Vec<Cut>, usize),
}

pub(crate) struct Targets {
    pub(crate) all: Vec<Target>,
    /// The screen's depths, and its samples if it has several to a pixel.
    pub(crate) depth: TextureView,
    pub(crate) multisampled: Option<TextureView>,
    pub(crate) samples: u32,
    size: [u32; 2],
}

impl Target {
    fn new(
        context: &Context,
        address: u32,
        stride: u32,
        ge_size: [u32; 2],
        size: [u32; 2],
    ) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let image = context.image(size, 1, usage);
        Self { address, stride, ge_size, image, cutting: None, last_pass: None }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.image.texture.width(), self.image.texture.height()]
    }

    /// The corner and the size, in its own pixels, of the part between some of the GE's edges.
    pub(crate) fn part(&self, edges: [u32; 4]) -> [u32; 4] {
        let [left, top, right, bottom] = std::array::from_fn(|edge| {
            let (own, ge) = (self.size()[edge % 2], self.ge_size[edge % 2]);
            ((edges[edge] * own + ge / 2) / ge).min(own)
        });
        [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
    }
}

impl Targets {
    pub(crate) fn new(context: &Context, size: [u32; 2], samples: u32) -> Self {
        let attachment = |format| {
            let texture =
                context.texture(size, [1, samples], format, TextureUsages::RENDER_ATTACHMENT);
            texture.create_view(&Default::default())
        };
        Self {
            all: vec![Target::new(context, 0, PSP_SIZE[0], PSP_SIZE, size)],
            depth: attachment(DEPTH),
            multisampled: (samples > 1).then(|| attachment(COLOUR)),
            samples,
            size,
        }
    }

    /// Starts a frame whose picture is in the frame buffer at a GE address.
    pub(crate) fn begin_frame(
        &mut self,
        context: &Context,
        screen: u32,
        size: [u32; 2],
        samples: u8,
    ) {
        let has = |format, count| {
            context.adapter.get_texture_format_features(format).flags.sample_count_supported(count)
        };
        // Four is the only number that every GPU with any has.
        let samples = if samples > 1 && has(COLOUR, 4) && has(DEPTH, 4) { 4 } else { 1 };
        if (self.size, self.samples) != (size, samples) {
            *self = Self::new(context, size, samples);
        }
        self.all[SCREEN].address = screen;
        self.all.iter_mut().for_each(|target| target.last_pass = None);
    }

    /// The one that a draw goes to. A new one that holds a texture is as high as its scissor reaches.
    pub(crate) fn of(&mut self, context: &Context, state: &State<'_>) -> usize {
        let found = self.all.iter().position(|target| target.address == state.target);
        found.unwrap_or_else(|| {
            let (ge_size, size) = match state.stride < PSP_SIZE[0] {
                true => [[state.stride, state.scissor[3]]; 2].into(),
                false => (PSP_SIZE, self.size),
            };
            self.all.push(Target::new(context, state.target, state.stride, ge_size, size));
            self.all.len() - 1
        })
    }

    /// How to read a texture, if this frame has drawn it.
    pub(crate) fn reading(&mut self, context: &Context, texture: &Texture<'_>) -> Option<Reading> {
        let (levels, size) = (texture.levels(), texture.size());
        let target = self.all.iter_mut().find(|target| target.address == levels[0].address)?;
        let pass = target.last_pass?;
        if target.ge_size == PSP_SIZE {
            let scale = [0, 1].map(|axis| size[axis] / PSP_SIZE[axis] as f32);
            return Some(Reading::Whole(target.image.group.clone(), scale));
        }
        let cuts = Vec::from_iter(levels.iter().map(|level| {
            let pixel = level.address.wrapping_sub(target.address) / PIXEL_LEN;
            let corner = [pixel % target.stride, pixel / target.stride];
            Cut { corner, size: level.size.map(i32::unsigned_abs) }
        }));
        let (size, count) = (cuts[0].size, cuts.len() as u32);
        target.cutting.take_if(|Image { texture, .. }| {
            [texture.width(), texture.height(), texture.mip_level_count()]
                != [size[0], size[1], count]
        });
        let make = || context.image(size, count, TextureUsages::COPY_DST);
        Some(Reading::Cut(target.cutting.get_or_insert_with(make).clone(), cuts, pass))
    }
}
