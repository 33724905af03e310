//! Draws Temblor's display lists with a GPU, at any size. `docs/internals/gpu.md` introduces it.
//!
//! `temblor-ge` reads a list. `recorder` turns its draws into the passes of a frame, with the help of
//! `vertices`, `textures` and `pipelines`, which keep what they have made, and `targets`, which
//! stand in for the GE's frame buffers. `screen` shows the outcome.
//!
//! The picture has 8 bits a channel and no dither. That, and the choice of mip levels, is most of
//! how it differs from the goldens. The HUD's sprites are not filtered, so that they stay crisp.
//!
//! Internal: programs use `temblor-engine`.

#![forbid(unsafe_code)]

mod context;
mod passes;
mod pipelines;
mod recorder;
mod screen;
mod targets;
mod textures;
mod uniforms;
mod vertices;

use std::error::Error;

use temblor_ge::Memory;
pub use wgpu::{SurfaceTarget, rwh};

use self::context::Context;
use self::recorder::Recorder;
use self::screen::Screen;
pub use self::screen::fitted;

/// The width and height of a PSP's screen.
const PSP_SIZE: [u32; 2] = [480, 272];

/// Why there is no GPU, or none any longer.
pub type Failure = Box<dyn Error + Send + Sync>;

/// What a player is told who has to do without a GPU.
pub fn no_gpu_notice(why: Option<&Failure>) -> String {
    let why = why.map(|why| format!(" ({why})")).unwrap_or_default();
    format!("There is no usable GPU{why}, so this is the PSP's view.")
}

/// The player's choices about the picture. The GPU gives as much of each as it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Quality {
    /// The samples in each pixel.
    pub samples: u8,
    /// The most samples of a texture that is seen at a slant.
    pub anisotropy: u8,
}

/// The bytes that have been sent to the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uploads {
    /// Those of textures.
    pub textures: u64,
    /// Those of vertices.
    pub vertices: u64,
}

/// A GPU, and the picture that it has drawn.
pub struct Gpu {
    context: Context,
    recorder: Recorder,
    screen: Screen,
    /// Whether [`Quality::anisotropy`] is heeded. It starts false for a driver in software: Mesa's can
    /// take a minute over one frame with it, and LibreQuake's config turns it on.
    pub has_anisotropy: bool,
}

impl Gpu {
    /// Opens one that draws for a window or a canvas, or else for [`Gpu::read`] alone. OpenGL needs
    /// a window's `display`.
    pub fn open(
        target: Option<SurfaceTarget<'static>>,
        display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>,
        size: [u32; 2],
    ) -> Result<Self, Failure> {
        let (context, surface) = Context::open(target, display)?;
        let screen = Screen::new(&context, surface, size)?;
        let mut gpu =
            Self { recorder: Recorder::new(&context), screen, context, has_anisotropy: true };
        gpu.has_anisotropy = !gpu.is_software();
        gpu.context.check().map(|()| gpu)
    }

    /// What its maker calls it.
    pub fn name(&self) -> String {
        self.context.adapter.get_info().name
    }

    /// Whether it is only a program on the CPU.
    pub fn is_software(&self) -> bool {
        self.context.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Takes the size of the window or the canvas.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.screen.resize(&self.context, size);
    }

    /// Starts to draw a list, whose picture is in the frame buffer at the GE address `framebuffer`.
    pub fn draw(
        &mut self,
        memory: Memory<'_>,
        list: u32,
        framebuffer: u32,
        quality: Quality,
    ) -> Result<(), Failure> {
        let (_, size) = fitted(PSP_SIZE, self.screen.size());
        let anisotropy = if self.has_anisotropy { quality.anisotropy } else { 1 };
        self.recorder.begin(
            framebuffer,
            size.map(|side| side.max(1)),
            Quality { anisotropy, ..quality },
        );
        temblor_ge::replay::replay(memory, list, &mut self.recorder)
            .map_err(|it| it.to_string())?;
        self.screen.take_drawn(self.recorder.submit());
        self.context.check()
    }

    /// Takes a picture that has been drawn elsewhere, as rows of red, green and blue.
    pub fn take_pixels(&mut self, width: usize, pixels: impl Iterator<Item = [u8; 3]>) {
        self.screen.take_pixels(&self.context, width, pixels);
    }

    /// Shows the last picture in the window or the canvas, at its next refresh.
    pub fn present(&mut self) -> Result<(), Failure> {
        self.screen.present(&self.context)?;
        self.context.check()
    }

    /// Returns once all has been drawn.
    pub fn wait(&self) {
        self.context.wait();
    }

    /// The last picture as a window shows it: its width, and its rows. A browser cannot wait for those.
    pub fn read(&mut self) -> Option<(usize, Vec<[u8; 3]>)> {
        cfg!(not(target_family = "wasm")).then(|| self.screen.read(&self.context))?
    }

    /// What has been sent since it was opened.
    pub fn uploads(&self) -> Uploads {
        self.recorder.uploads()
    }
}
