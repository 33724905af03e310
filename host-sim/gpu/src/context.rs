//! The device, and the kinds of thing that every part makes with it.

use std::sync::{Arc, OnceLock};

use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, TextureUsages};

use crate::Failure;

/// The GE blends colours as they are stored, so this is not sRGB.
pub(crate) const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The layouts of a bind group that holds one texture, and of one that holds one sampler.
    pub(crate) texture_layout: BindGroupLayout,
    pub(crate) sampler_layout: BindGroupLayout,
    /// The first thing that has gone wrong.
    failure: Arc<OnceLock<String>>,
}

/// A texture, ready to be drawn to or from.
#[derive(Clone)]
pub(crate) struct Image {
    pub(crate) texture: wgpu::Texture,
    pub(crate) view: wgpu::TextureView,
    pub(crate) group: BindGroup,
}

impl Context {
    pub(crate) fn open(
        target: Option<wgpu::SurfaceTarget<'static>>,
        display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>), Failure> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor {
                display,
                flags: wgpu::InstanceFlags::empty(),
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            }
            .with_env(),
        );
        let surface = target.map(|target| instance.create_surface(target)).transpose();
        let surface = surface.map_err(|_| "no driver can draw here")?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            compatible_surface: surface.as_ref(),
            ..Default::default()
        }));
        let adapter = adapter.map_err(|_| "no driver has one")?;
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let opened = pollster::block_on(adapter.request_device(&wanted));
        let (device, queue) = opened.map_err(|error| error.to_string())?;

        let failure = Arc::<OnceLock<String>>::default();
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, why| _ = on_loss.set(why));
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let [texture_layout, sampler_layout] = [texture, sampler].map(|it| layout(&device, it));
        Ok((Self { adapter, device, queue, texture_layout, sampler_layout, failure }, surface))
    }

    pub(crate) fn check(&self) -> Result<(), Failure> {
        self.failure.get().map_or(Ok(()), |why| Err(why.clone().into()))
    }

    pub(crate) fn wait(&self) {
        // A device that has gone has told its callback.
        self.device.poll(wgpu::PollType::wait_indefinitely()).ok();
    }

    pub(crate) fn group(
        &self,
        layout: &BindGroupLayout,
        resource: BindingResource<'_>,
    ) -> BindGroup {
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    pub(crate) fn texture(
        &self,
        size: [u32; 2],
        [mip_level_count, sample_count]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    pub(crate) fn image(&self, size: [u32; 2], levels: u32, usage: TextureUsages) -> Image {
        let texture =
            self.texture(size, [levels, 1], COLOUR, usage | TextureUsages::TEXTURE_BINDING);
        let view = texture.create_view(&Default::default());
        let group = self.group(&self.texture_layout, BindingResource::TextureView(&view));
        Image { texture, view, group }
    }

    pub(crate) fn sampler(&self, wanted: &wgpu::SamplerDescriptor<'_>) -> BindGroup {
        let sampler = self.device.create_sampler(wanted);
        self.group(&self.sampler_layout, BindingResource::Sampler(&sampler))
    }

    pub(crate) fn buffer(&self, len: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: len as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Writes the start of a buffer, which is replaced if it is too short. Says whether it was.
    pub(crate) fn refill(&self, buffer: &mut wgpu::Buffer, bytes: &[u8]) -> bool {
        let is_short = buffer.size() < bytes.len() as u64;
        if is_short {
            *buffer = self.buffer(bytes.len().next_power_of_two(), buffer.usage());
        }
        self.queue.write_buffer(buffer, 0, bytes);
        is_short
    }

    /// Writes whole rows of a mip level, from `top` down.
    pub(crate) fn write_rows(
        &self,
        texture: &wgpu::Texture,
        level: u32,
        top: u32,
        colours: &[u32],
    ) {
        let width = (texture.width() >> level).max(1);
        self.queue.write_texture(
            corner(texture, level, [0, top]),
            bytemuck::cast_slice(colours),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            extent([width, colours.len() as u32 / width]),
        );
    }
}

/// The layout of a bind group with one binding.
pub(crate) fn layout(device: &wgpu::Device, ty: BindingType) -> BindGroupLayout {
    let visibility = match ty {
        BindingType::Buffer { .. } => wgpu::ShaderStages::VERTEX_FRAGMENT,
        _ => wgpu::ShaderStages::FRAGMENT,
    };
    let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

pub(crate) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

/// A texel of a mip level, at which a copy starts.
pub(crate) fn corner(
    texture: &wgpu::Texture,
    mip_level: u32,
    [x, y]: [u32; 2],
) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x, y, z: 0 };
    wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() }
}
