//! What a platform lends the engine, and what it gets back for each frame.

use temblor_base::Platform;
use temblor_render::Indexed;

/// The screen's width in pixels.
pub const SCREEN_WIDTH: usize = temblor_render::SCREEN_WIDTH as usize;
/// The screen's height in pixels.
pub const SCREEN_HEIGHT: usize = temblor_render::SCREEN_HEIGHT as usize;
/// The pixels from the start of one row of a frame buffer to the start of the next.
pub const SCREEN_STRIDE: usize = temblor_render::SCREEN_STRIDE as usize;
/// Where the GE sees the first byte of VRAM.
pub const VRAM_ADDRESS: u32 = temblor_render::VRAM_ADDRESS;
/// The bytes of VRAM.
pub const VRAM_LEN: usize = 2 << 20;
/// The bytes of the block on a PSP-1000.
pub const DEFAULT_BLOCK_LEN: usize = 20 << 20;
/// The block starts on a line of the data cache.
pub const BLOCK_ALIGN: usize = 64;
/// The stereo samples in a second of sound.
pub const SAMPLE_RATE: u32 = temblor_sound::OUTPUT_RATE;

/// All that the engine has of the world. Every call takes the same memory, with its contents kept.
pub struct Machine<'a> {
    /// The engine's only dynamic memory, aligned to [`BLOCK_ALIGN`].
    pub block: &'a mut [u8],
    /// Where the GE sees the first byte of `block`.
    pub block_address: u32,
    /// The [`VRAM_LEN`] bytes that the GE sees at [`VRAM_ADDRESS`].
    pub vram: &'a mut [u8],
    /// Files, the clock and the log.
    pub platform: &'a mut dyn Platform,
}

/// What one step made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// What to draw, if anything.
    pub picture: Option<Picture>,
    /// Sound to append to the platform's ring, at [`SAMPLE_RATE`]. The engine mixes by the
    /// platform's clock, and stays about 50 ms ahead of it.
    pub samples: &'a [[i16; 2]],
    /// Whether to wait for vblank. A timedemo and a load do not, nor a headless run unless it is online.
    pub paced: bool,
    /// Whether the step has called [`Platform::wait_for_ge`], and so may have changed what the last
    /// picture was drawn from.
    pub has_waited: bool,
    /// Whether others count on this machine, or it on them, so that its frames must not be held up.
    pub is_online: bool,
    /// Whether the mouse turns the view, so that a window should capture it.
    pub wants_mouse: bool,
    /// What the player's keys go to.
    pub focus: Focus,
    /// How a computer is to draw the picture with its GPU, unless the player wants the PSP's own.
    pub gpu: Option<GpuSettings>,
    /// Whether a screenshot is to be made of the picture. If that is not drawn in VRAM, it needs
    /// [`Engine::take_pixels`](crate::Engine::take_pixels).
    pub wants_pixels: bool,
    /// The speed, from 222 to 333, at which the player wants a PSP to run.
    pub cpu_mhz: u32,
    /// The speed that is enough for the CPU alone in the next frame. It is at most `cpu_mhz`.
    pub enough_mhz: u32,
    /// Whether to go on.
    pub status: Status,
}

/// What the player's keys go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Focus {
    /// The game.
    Game,
    /// A panel of the game's own, such as a shop.
    Panel,
    /// The menu, or a demo, at which any key opens that.
    Menu,
    /// The console, or a page that takes any key.
    Text,
}

/// The player's choices about a GPU's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuSettings {
    /// The samples in each pixel (`vid_fsaa`).
    pub samples: u8,
    /// The most samples of a texture that is seen at a slant (`gl_texture_anisotropy`).
    pub anisotropy: u8,
}

/// A display list and the frame buffer that it fills.
///
/// The list sets all the state that it relies on, and ends with `FINISH` and `END`. What it reads
/// stays as it is during the next step, unless that [waits](Frame::has_waited), so that the GE can draw while the CPU works.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// The GE address of the list's first command.
    pub list: u32,
    /// The offset in VRAM of the 565 pixels to show once the list has finished.
    pub framebuffer: u32,
    pub(crate) indexed: Option<Indexed>,
}

impl Picture {
    /// What a test's own list draws. It is no part of the interface.
    #[doc(hidden)]
    pub fn of_list(list: u32, framebuffer: u32) -> Self {
        Self { list, framebuffer, indexed: None }
    }

    /// Whether the CPU has drawn it. If so its colours can be read without running the list.
    pub fn is_software(&self) -> bool {
        self.indexed.is_some()
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.indexed.map_or([SCREEN_WIDTH, SCREEN_HEIGHT], |indexed| indexed.size())
    }

    /// The red, green and blue of its pixels, row by row.
    pub fn colours<'a>(
        &self,
        block: &'a [u8],
        vram: &'a [u8],
    ) -> impl Iterator<Item = [u8; 3]> + use<'a> {
        let drawn = vram
            .get(self.framebuffer as usize..)
            .filter(|_| !self.is_software())
            .unwrap_or_default();
        let rows = drawn.as_chunks().0.chunks_exact(SCREEN_STRIDE).take(SCREEN_HEIGHT);
        let drawn = rows
            .flat_map(|row| &row[..SCREEN_WIDTH])
            .map(|&pixel| rgb_from_565(u16::from_le_bytes(pixel)));
        self.indexed.into_iter().flat_map(|indexed| indexed.colours(block)).chain(drawn)
    }
}

/// Whether the platform's loop goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is another frame.
    Running,
    /// The player quit, or the command line's work is done.
    Quit,
    /// The engine cannot go on, and [`Engine::failure`](crate::Engine::failure) says why.
    Failed,
}

/// What only the platform knows of a frame's cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameCost {
    /// The time spent waiting for vblank or real time since the last frame's cost was given.
    pub idle_micros: u32,
    /// What the GE model counted, if it drew the frame.
    pub ge: Option<GeCost>,
}

/// What the GE model counted in one list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GeCost {
    /// The pixels covered, whether or not they passed their tests.
    pub pixels: u32,
    /// An estimate of the time that a device's GE would take.
    pub estimate_micros: u32,
    /// The things that would go wrong on a device.
    pub faults: u32,
}

/// The red, green and blue of a frame buffer's pixel. Each channel's top bits repeat below it, so
/// that full brightness is 255.
#[inline]
pub const fn rgb_from_565(pixel: u16) -> [u8; 3] {
    let (red, green, blue) = (pixel as u8 & 31, (pixel >> 5) as u8 & 63, (pixel >> 11) as u8);
    [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
}
