//! Turns a list's draws into passes.

use temblor_ge::replay::{Renderer, State, Texture, Vertices};
use wgpu::BindGroup;

use crate::context::{Context, Image};
use crate::passes::{Batch, Pass};
use crate::pipelines::Pipelines;
use crate::targets::{Reading, SCREEN, Targets};
use crate::textures::{Sampling, TextureCache};
use crate::uniforms::UniformBuffer;
use crate::vertices::VertexCache;
use crate::{PSP_SIZE, Quality, Uploads};

pub(crate) struct Recorder {
    context: Context,
    pipelines: Pipelines,
    targets: Targets,
    textures: TextureCache,
    uniforms: UniformBuffer,
    vertices: VertexCache,
    passes: Vec<Pass>,
    anisotropy: u8,
}

impl Recorder {
    pub(crate) fn new(context: &Context) -> Self {
        let uniforms = UniformBuffer::new(context);
        Self {
            context: context.clone(),
            pipelines: Pipelines::new(context, &uniforms.layout),
            targets: Targets::new(context, PSP_SIZE, 1),
            textures: TextureCache::new(context),
            uniforms,
            vertices: VertexCache::new(context),
            passes: Vec::new(),
            anisotropy: 1,
        }
    }

    /// Starts a frame of some size, whose picture is in the frame buffer at a GE address.
    pub(crate) fn begin(&mut self, screen: u32, size: [u32; 2], quality: Quality) {
        self.targets.begin_frame(&self.context, screen, size, quality.samples);
        self.textures.begin_frame();
        self.uniforms.begin_frame();
        self.vertices.begin_frame();
        self.passes.clear();
        self.anisotropy = quality.anisotropy;
    }

    /// Sends the frame to the GPU, and returns what it is drawn on.
    pub(crate) fn submit(&mut self) -> &Image {
        self.vertices.upload(&self.context);
        self.uniforms.upload(&self.context);
        let mut encoder = self.context.device.create_command_encoder(&Default::default());
        for pass in &self.passes {
            pass.encode(&mut encoder, &self.targets, &self.vertices, &self.uniforms.group);
        }
        self.context.queue.submit([encoder.finish()]);
        &self.targets.all[SCREEN].image
    }

    pub(crate) fn uploads(&self) -> Uploads {
        Uploads { textures: self.textures.uploaded, vertices: self.vertices.uploaded }
    }

    /// A draw's texture, and what its coordinates are multiplied by if that is a frame.
    fn bind(&mut self, texture: &Texture<'_>) -> (BindGroup, Option<[f32; 2]>) {
        match self.targets.reading(&self.context, texture) {
            None => (self.textures.get(&self.context, texture), None),
            Some(Reading::Whole(group, scale)) => (group, Some(scale)),
            Some(Reading::Cut(image, cuts, pass)) => {
                let group = image.group.clone();
                self.passes[pass].cutting = Some((image, cuts));
                (group, None)
            }
        }
    }
}

impl Renderer for Recorder {
    fn set_state(&mut self, state: &State<'_>) {
        let (texture, frame_scale) = match &state.texture {
            Some(texture) => self.bind(texture),
            None => (self.textures.white.clone(), None),
        };
        let index = self.targets.of(&self.context, state);
        let (samples, target) = (self.targets.samples, &mut self.targets.all[index]);
        if self.passes.last().is_none_or(|pass| pass.target != index) {
            let is_first = target.last_pass.replace(self.passes.len()).is_none();
            self.passes.push(Pass { target: index, is_first, batches: Vec::new(), cutting: None });
        }
        let sampling = state.texture.as_ref().map_or(Sampling::default(), |texture| Sampling {
            is_clamped: texture.is_clamped,
            is_smooth: texture.is_smooth,
            // On a large screen, the line between two mip levels would show.
            blends_levels: texture.blends_levels || target.size()[0] > target.ge_size[0],
            anisotropy: if texture.levels().len() > 1 { self.anisotropy } else { 1 },
        });
        let start = self.vertices.index_count();
        let batch = Batch {
            pipeline: self.pipelines.get(
                &self.context,
                state,
                (index == SCREEN).then_some(samples),
            ),
            uniforms: self.uniforms.add(state, target, frame_scale),
            texture,
            sampler: self.textures.sampler(&self.context, sampling),
            scissor: target.part(state.scissor),
            constant: state.blend.map_or([u8::MAX; 3], |blend| blend.fixed[1]),
            indices: start..start,
        };
        let last = self.passes.len() - 1;
        self.passes[last].batches.push(batch);
    }

    #[inline]
    fn draw(&mut self, vertices: &Vertices<'_>) {
        self.vertices.add(vertices);
        if let Some(batch) = self.passes.last_mut().and_then(|pass| pass.batches.last_mut()) {
            batch.indices.end = self.vertices.index_count();
        }
    }
}
