//! A pipeline for each way of testing and writing pixels that a list has asked for.

use rustc_hash::FxHashMap;
use temblor_ge::replay::{Comparison, Factor, State};
use wgpu::{BlendFactor, CompareFunction, RenderPipeline};

use crate::context::{COLOUR, Context};
use crate::targets::DEPTH;
use crate::vertices;

/// What only a draw to the screen has. Other targets have one sample to a pixel, and no depths.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ScreenState {
    samples: u32,
    depth_test: Comparison,
    writes_depth: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    screen: Option<ScreenState>,
    keeps_clockwise: Option<bool>,
    has_holes: bool,
    writes_colour: bool,
    blend: Option<[Factor; 2]>,
}

pub(crate) struct Pipelines {
    made: FxHashMap<Key, RenderPipeline>,
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

impl Pipelines {
    pub(crate) fn new(context: &Context, uniforms: &wgpu::BindGroupLayout) -> Self {
        let groups = [uniforms, &context.texture_layout, &context.sampler_layout].map(Some);
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
        Self {
            made: FxHashMap::default(),
            shader: context.device.create_shader_module(wgpu::include_wgsl!("draw.wgsl")),
            layout: context.device.create_pipeline_layout(&layout),
        }
    }

    /// `samples` are those of the screen, if the draw goes there.
    pub(crate) fn get(
        &mut self,
        context: &Context,
        state: &State<'_>,
        samples: Option<u32>,
    ) -> RenderPipeline {
        let key = Key {
            screen: samples.map(|samples| ScreenState {
                samples,
                depth_test: state.depth,
                writes_depth: state.writes_depth,
            }),
            keeps_clockwise: state.keeps_clockwise,
            has_holes: state.least_alpha.is_some(),
            writes_colour: state.writes_colour,
            blend: state.blend.map(|blend| blend.factors),
        };
        let make = || make(context, &self.shader, &self.layout, key);
        self.made.entry(key).or_insert_with(make).clone()
    }
}

fn make(
    context: &Context,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    key: Key,
) -> RenderPipeline {
    let factor = |factor, other, fixed| match factor {
        Factor::OtherColour => other,
        Factor::Alpha => BlendFactor::SrcAlpha,
        Factor::RestOfAlpha => BlendFactor::OneMinusSrcAlpha,
        Factor::Fixed => fixed,
    };
    // A GPU has one constant, so the shader multiplies the new colour by its own.
    let blend = key.blend.map(|[new, old]| wgpu::BlendState {
        color: wgpu::BlendComponent {
            src_factor: factor(new, BlendFactor::Dst, BlendFactor::One),
            dst_factor: factor(old, BlendFactor::Src, BlendFactor::Constant),
            operation: wgpu::BlendOperation::Add,
        },
        alpha: wgpu::BlendComponent::REPLACE,
    });
    let write_mask =
        if key.writes_colour { wgpu::ColorWrites::COLOR } else { wgpu::ColorWrites::empty() };
    context.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: Default::default(),
            buffers: &[Some(vertices::LAYOUT)],
        },
        primitive: wgpu::PrimitiveState {
            front_face: wgpu::FrontFace::Cw,
            cull_mode: key
                .keeps_clockwise
                .map(|is_so| if is_so { wgpu::Face::Back } else { wgpu::Face::Front }),
            ..Default::default()
        },
        depth_stencil: key.screen.map(|screen| wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(screen.writes_depth),
            depth_compare: Some(compare(screen.depth_test)),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState {
            count: key.screen.map_or(1, |screen| screen.samples),
            ..Default::default()
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(if key.has_holes { "shade_with_holes" } else { "shade" }),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { format: COLOUR, blend, write_mask })],
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn compare(test: Comparison) -> CompareFunction {
    match test {
        Comparison::Never => CompareFunction::Never,
        Comparison::Always => CompareFunction::Always,
        Comparison::Equal => CompareFunction::Equal,
        Comparison::NotEqual => CompareFunction::NotEqual,
        Comparison::Less => CompareFunction::Less,
        Comparison::LessOrEqual => CompareFunction::LessEqual,
        Comparison::Greater => CompareFunction::Greater,
        Comparison::GreaterOrEqual => CompareFunction::GreaterEqual,
    }
}
