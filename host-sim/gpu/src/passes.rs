//! A frame as the GPU takes it: passes, each of which draws on one target.

use std::ops::Range;

use wgpu::{BindGroup, LoadOp, Operations, StoreOp};

use crate::context::{Image, corner, extent};
use crate::targets::{Cut, SCREEN, Targets};
use crate::vertices::VertexCache;

/// Triangles that share all their state.
pub(crate) struct Batch {
    pub(crate) pipeline: wgpu::RenderPipeline,
    /// The offset of its uniforms.
    pub(crate) uniforms: u32,
    pub(crate) texture: BindGroup,
    pub(crate) sampler: BindGroup,
    /// Its corner and its size.
    pub(crate) scissor: [u32; 4],
    /// Blending's fixed factor for the old colour.
    pub(crate) constant: [u8; 3],
    pub(crate) indices: Range<u32>,
}

pub(crate) struct Pass {
    pub(crate) target: usize,
    /// Whether no pass of the frame has drawn on that before.
    pub(crate) is_first: bool,
    pub(crate) batches: Vec<Batch>,
    /// The texture that is then cut out of it.
    pub(crate) cutting: Option<(Image, Vec<Cut>)>,
}

impl Pass {
    pub(crate) fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &Targets,
        vertices: &VertexCache,
        uniforms: &BindGroup,
    ) {
        let (image, is_screen) = (&targets.all[self.target].image, self.target == SCREEN);
        let multisampled = targets.multisampled.as_ref().filter(|_| is_screen);
        let colour = wgpu::RenderPassColorAttachment {
            view: multisampled.unwrap_or(&image.view),
            depth_slice: None,
            resolve_target: multisampled.map(|_| &image.view),
            ops: self.operations(wgpu::Color::BLACK),
        };
        let depth = is_screen.then(|| wgpu::RenderPassDepthStencilAttachment {
            view: &targets.depth,
            depth_ops: Some(self.operations(1.0)),
            stencil_ops: None,
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: depth,
            ..Default::default()
        });
        pass.set_vertex_buffer(0, vertices.vertex_buffer.slice(..));
        pass.set_index_buffer(vertices.index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        let mut last = None;
        for batch in self.batches.iter().filter(|batch| !batch.indices.is_empty()) {
            batch.encode(&mut pass, last.replace(batch), uniforms);
        }
        drop(pass);
        if let Some((cutting, cuts)) = &self.cutting {
            for (level, cut) in (0..).zip(cuts) {
                let from = corner(&image.texture, 0, cut.corner);
                let to = corner(&cutting.texture, level, [0, 0]);
                encoder.copy_texture_to_texture(from, to, extent(cut.size));
            }
        }
    }

    fn operations<T>(&self, blank: T) -> Operations<T> {
        let load = if self.is_first { LoadOp::Clear(blank) } else { LoadOp::Load };
        Operations { load, store: StoreOp::Store }
    }
}

impl Batch {
    /// wgpu itself leaves out a pipeline or a group that is set again.
    fn encode(&self, pass: &mut wgpu::RenderPass<'_>, last: Option<&Self>, uniforms: &BindGroup) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, uniforms, &[self.uniforms]);
        pass.set_bind_group(1, &self.texture, &[]);
        pass.set_bind_group(2, &self.sampler, &[]);
        if last.is_none_or(|last| last.scissor != self.scissor) {
            let [x, y, width, height] = self.scissor;
            pass.set_scissor_rect(x, y, width, height);
        }
        if last.is_none_or(|last| last.constant != self.constant) {
            let [r, g, b] = self.constant.map(|channel| f64::from(channel) / 255.0);
            pass.set_blend_constant(wgpu::Color { r, g, b, a: 1.0 });
        }
        pass.draw_indexed(self.indices.clone(), 0, 0..1);
    }
}
