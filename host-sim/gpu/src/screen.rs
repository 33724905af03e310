//! Shows a picture, as large as fits between black bars, in a window, on a canvas or in a screenshot.

use rustc_hash::FxHashMap;
use wgpu::{CurrentSurfaceTexture, RenderPipeline, Surface, TextureFormat, TextureUsages};

use crate::Failure;
use crate::context::{COLOUR, Context, Image, extent};

#[derive(Clone)]
struct Picture {
    image: Image,
    /// Whether the GPU drew it from a display list, or else was given its pixels.
    is_drawn: bool,
}

pub(crate) struct Screen {
    /// The window or the canvas, if there is one.
    surface: Option<(Surface<'static>, wgpu::SurfaceConfiguration)>,
    size: [u32; 2],
    picture: Option<Picture>,
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    sampler: wgpu::BindGroup,
    /// By the format that they draw in, and by [`Picture::is_drawn`].
    pipelines: FxHashMap<(TextureFormat, bool), RenderPipeline>,
}

/// The corner and the size of a picture that is as large as fits in the middle of a window.
pub fn fitted([across, down]: [u32; 2], window: [u32; 2]) -> ([u32; 2], [u32; 2]) {
    let size = [window[0].min(window[1] * across / down), window[1].min(window[0] * down / across)];
    ([0, 1].map(|axis| (window[axis] - size[axis]) / 2), size)
}

impl Screen {
    pub(crate) fn new(
        context: &Context,
        surface: Option<Surface<'static>>,
        size: [u32; 2],
    ) -> Result<Self, Failure> {
        let configured = |surface: Surface<'static>| {
            let formats = surface.get_capabilities(&context.adapter).formats;
            let plain =
                [COLOUR, TextureFormat::Bgra8Unorm].into_iter().find(|it| formats.contains(it));
            let settings = wgpu::SurfaceConfiguration {
                format: plain?,
                present_mode: wgpu::PresentMode::AutoVsync,
                desired_maximum_frame_latency: 1,
                ..surface.get_default_config(&context.adapter, 1, 1)?
            };
            Some((surface, settings))
        };
        let surface = surface.map(|it| configured(it).ok_or("it cannot show plain colours"));
        let groups = [&context.texture_layout, &context.sampler_layout].map(Some);
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
        let mut screen = Self {
            surface: surface.transpose()?,
            size: [0; 2],
            picture: None,
            shader: context.device.create_shader_module(wgpu::include_wgsl!("show.wgsl")),
            layout: context.device.create_pipeline_layout(&layout),
            sampler: context.sampler(&Default::default()),
            pipelines: FxHashMap::default(),
        };
        screen.resize(context, size);
        Ok(screen)
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(crate) fn resize(&mut self, context: &Context, size: [u32; 2]) {
        let size = size.map(|side| side.clamp(1, context.device.limits().max_texture_dimension_2d));
        if std::mem::replace(&mut self.size, size) != size
            && let Some((surface, settings)) = &mut self.surface
        {
            [settings.width, settings.height] = size;
            surface.configure(&context.device, settings);
        }
    }

    pub(crate) fn take_drawn(&mut self, image: &Image) {
        self.picture = Some(Picture { image: image.clone(), is_drawn: true });
    }

    pub(crate) fn take_pixels(
        &mut self,
        context: &Context,
        width: usize,
        pixels: impl Iterator<Item = [u8; 3]>,
    ) {
        let colours =
            Vec::from_iter(pixels.map(|[r, g, b]| u32::from_le_bytes([r, g, b, u8::MAX])));
        let size = [width, colours.len() / width].map(|side| side as u32);
        self.picture.take_if(|it| it.is_drawn || it.image.texture.size() != extent(size));
        let make =
            || Picture { image: context.image(size, 1, TextureUsages::COPY_DST), is_drawn: false };
        context.write_rows(&self.picture.get_or_insert_with(make).image.texture, 0, 0, &colours);
    }

    pub(crate) fn present(&mut self, context: &Context) -> Result<(), Failure> {
        let Some((surface, settings)) = &self.surface else { return Ok(()) };
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                let encoder = self.show(context, &frame.texture);
                context.queue.submit([encoder.finish()]);
                context.queue.present(frame);
            }
            CurrentSurfaceTexture::Outdated => surface.configure(&context.device, settings),
            // Nothing holds back the frames of a window that is hidden.
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => context.wait(),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                return Err("it has lost the window".into());
            }
        }
        Ok(())
    }

    pub(crate) fn read(&mut self, context: &Context) -> Option<(usize, Vec<[u8; 3]>)> {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let (copy, [width, height]) =
            (context.texture(self.size, [1, 1], COLOUR, usage), self.size);
        let pitch = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = context.buffer((pitch * height) as usize, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
        let mut encoder = self.show(context, &copy);
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(copy.as_image_copy(), to, copy.size());
        context.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        context.wait();
        let bytes = buffer.get_mapped_range(..).ok()?;
        let rows =
            bytes.chunks_exact(pitch as usize).map(|row| &row.as_chunks().0[..width as usize]);
        Some((width as usize, rows.flatten().map(|&[r, g, b, _]| [r, g, b]).collect()))
    }

    /// The commands that draw the picture on something of the screen's size.
    fn show(&mut self, context: &Context, onto: &wgpu::Texture) -> wgpu::CommandEncoder {
        let mut encoder = context.device.create_command_encoder(&Default::default());
        let colour = wgpu::RenderPassColorAttachment {
            view: &onto.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                ..Default::default()
            },
        };
        let attachments = [Some(colour)];
        let wanted =
            wgpu::RenderPassDescriptor { color_attachments: &attachments, ..Default::default() };
        let mut pass = encoder.begin_render_pass(&wanted);
        if let Some(Picture { image, is_drawn }) = self.picture.clone() {
            let shape = if is_drawn {
                crate::PSP_SIZE
            } else {
                [image.texture.width(), image.texture.height()]
            };
            let ([x, y], [width, height]) = fitted(shape, self.size);
            pass.set_pipeline(self.pipeline(context, onto.format(), is_drawn));
            pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
            pass.set_bind_group(0, &image.group, &[]);
            pass.set_bind_group(1, &self.sampler, &[]);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        encoder
    }

    fn pipeline(
        &mut self,
        context: &Context,
        format: TextureFormat,
        is_drawn: bool,
    ) -> &RenderPipeline {
        self.pipelines.entry((format, is_drawn)).or_insert_with(|| {
            context.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: &self.shader,
                    entry_point: Some("place"),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &self.shader,
                    entry_point: Some(if is_drawn { "brightened" } else { "plain" }),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}
