//! The numbers that each draw gives the shaders. `draw.wgsl` says what each is.

use bytemuck::{Pod, Zeroable};
use temblor_ge::replay::{Factor, Function, State};

use crate::context::{self, Context};
use crate::targets::Target;

/// The GE's greatest depth.
const FAR: f32 = 65_535.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    to_clip: [[f32; 4]; 4],
    clarity: [f32; 4],
    colour: [[f32; 4]; 2],
    uv: [[f32; 2]; 2],
    weights: [f32; 2],
    half_size: [f32; 2],
    fog: [f32; 3],
    least_alpha: f32,
    gain: [f32; 3],
    doubling: f32,
    is_sprite: f32,
    is_flat_art: f32,
    enlargement: f32,
    has_alpha: f32,
    modulates: f32,
    adds: f32,
    /// Up to the 256 bytes that WebGL may want between two draws'.
    spare: [f32; 14],
}

/// Those of one frame.
pub(crate) struct UniformBuffer {
    draws: Vec<Uniforms>,
    buffer: wgpu::Buffer,
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) group: wgpu::BindGroup,
}

impl UniformBuffer {
    pub(crate) fn new(context: &Context) -> Self {
        let binding = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<Uniforms>() as u64),
        };
        let layout = context::layout(&context.device, binding);
        let buffer = context.buffer(1 << 16, wgpu::BufferUsages::UNIFORM);
        Self { draws: Vec::new(), group: group(context, &layout, &buffer), buffer, layout }
    }

    pub(crate) fn begin_frame(&mut self) {
        self.draws.clear();
    }

    /// Adds a draw's, and returns their offset. `frame_scale` is what its texture coordinates are
    /// multiplied by, if its texture is a frame.
    pub(crate) fn add(
        &mut self,
        state: &State<'_>,
        target: &Target,
        frame_scale: Option<[f32; 2]>,
    ) -> u32 {
        let (placing, texture) = (&state.placing, state.texture.as_ref());
        let ([width, height], size) = (target.ge_size.map(|it| it as f32), target.size());
        let unit = texture.filter(|_| state.is_through).map_or([1.0; 2], |it| it.size());
        let scale = frame_scale.unwrap_or([1.0; 2]);
        let shares = |colour: [u8; 3]| colour.map(|channel| f32::from(channel) / 255.0);
        let fixed = state.blend.filter(|blend| blend.factors[0] == Factor::Fixed);
        let function = texture.map_or(Function::Modulate, |it| it.function);
        let is_flat_art = state.is_through && state.is_sprites;
        self.draws.push(Uniforms {
            to_clip: placing.to_screen.map(|[x, y, depth, w]| {
                [2.0 * x / width - w, w - 2.0 * y / height, depth / FAR, w]
            }),
            clarity: placing.clarity,
            colour: placing.colour,
            uv: placing.uv.map(|pair| [0, 1].map(|axis| pair[axis] * scale[axis] / unit[axis])),
            weights: placing.weights,
            half_size: size.map(|side| side as f32 / 2.0),
            fog: shares(state.fog),
            least_alpha: (f32::from(state.least_alpha.unwrap_or(0)) + 0.5) / 255.0,
            gain: fixed.map_or([1.0; 3], |blend| shares(blend.fixed[0])),
            doubling: if texture.is_some_and(|it| it.is_doubled) { 2.0 } else { 1.0 },
            is_sprite: state.is_sprites.into(),
            is_flat_art: is_flat_art.into(),
            enlargement: match texture {
                Some(it) if is_flat_art && it.is_smooth[0] => size[0] as f32 / width,
                _ => 1.0,
            },
            has_alpha: texture.is_some_and(|it| it.has_alpha).into(),
            modulates: (function == Function::Modulate).into(),
            adds: (function == Function::Add).into(),
            spare: [0.0; _],
        });
        ((self.draws.len() - 1) * size_of::<Uniforms>()) as u32
    }

    pub(crate) fn upload(&mut self, context: &Context) {
        if context.refill(&mut self.buffer, bytemuck::cast_slice(&self.draws)) {
            self.group = group(context, &self.layout, &self.buffer);
        }
    }
}

fn group(
    context: &Context,
    layout: &wgpu::BindGroupLayout,
    buffer: &wgpu::Buffer,
) -> wgpu::BindGroup {
    const { assert!(size_of::<Uniforms>() == 256) };
    let size = wgpu::BufferSize::new(size_of::<Uniforms>() as u64);
    context.group(
        layout,
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size }),
    )
}
