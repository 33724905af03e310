//! The screen, and the GE that draws on it.

use core::ptr;

use psp::sys::{self, DisplayMode, DisplayPixelFormat, DisplaySetBufSync};
use temblor_engine::{Picture, SCREEN_HEIGHT, SCREEN_STRIDE, SCREEN_WIDTH, VRAM_ADDRESS};

use crate::system;

/// Asks the GE's driver to call nothing at the end of a list.
const NO_CALLBACK: i32 = -1;

/// Draws one picture at a time while the CPU works, and shows each when it is done.
pub struct Display {
    /// The frame buffer that the GE was last given, until it is shown.
    drawing: Option<u32>,
    /// Whether the screen has been told of a frame buffer.
    is_on: bool,
    /// The number of vblanks when the last picture was shown.
    shown_at: u32,
}

impl Display {
    pub(crate) fn new() -> Self {
        // SAFETY: these only reset the GE's registers and set the screen's mode.
        unsafe {
            sys::sceGuInit();
            sys::sceDisplaySetMode(DisplayMode::Lcd, SCREEN_WIDTH, SCREEN_HEIGHT);
        }
        Self { drawing: None, is_on: false, shown_at: vblanks() }
    }

    /// Starts the GE on a picture, and returns at once.
    pub fn draw(&mut self, picture: Picture) {
        start_list(picture.list);
        self.drawing = Some(picture.framebuffer);
    }

    /// Waits for the GE and shows its picture. Returns the microseconds spent waiting for vblank.
    ///
    /// A `paced` picture waits for vblank unless it has missed one already: a tear is better than
    /// halving the rate.
    pub fn show(&mut self, paced: bool) -> u32 {
        wait_for_ge();
        let waits = paced && vblanks() == self.shown_at;
        if let Some(framebuffer) = self.drawing.take() {
            // The first buffer sets the pixel format, which can only change at vblank.
            set_framebuffer(framebuffer, waits || !self.is_on);
            self.is_on = true;
        }
        let mut idle = 0;
        if waits {
            let began = system::now_micros();
            wait_for_vblank();
            idle = (system::now_micros() - began) as u32;
        }
        self.shown_at = vblanks();
        idle
    }

    /// Shows the last picture, and lets the CPU see all that the GE has drawn. Returns the microseconds that that took.
    pub fn settle(&mut self) -> u32 {
        let began = system::now_micros();
        self.show(false);
        flush_cache();
        (system::now_micros() - began) as u32
    }
}

/// Starts the GE on the display list at an address.
pub(crate) fn start_list(list: u32) {
    // SAFETY: the GE reads the block and writes to VRAM, which are both plain bytes.
    unsafe {
        sys::sceKernelDcacheWritebackAll();
        sys::sceGeListEnQueue(list as *const _, ptr::null_mut(), NO_CALLBACK, ptr::null_mut());
    }
}

pub(crate) fn wait_for_ge() {
    // SAFETY: no memory is involved.
    unsafe { sys::sceGeDrawSync(0) };
}

pub(crate) fn wait_for_vblank() {
    // SAFETY: no memory is involved.
    unsafe { sys::sceDisplayWaitVblankStart() };
}

pub(crate) fn vblanks() -> u32 {
    // SAFETY: no memory is involved.
    unsafe { sys::sceDisplayGetVcount() }
}

/// Writes the data cache to memory and empties it.
pub(crate) fn flush_cache() {
    // SAFETY: what the CPU has written stays as it is.
    unsafe { sys::sceKernelDcacheWritebackInvalidateAll() };
}

/// Shows the 565 pixels at an offset in VRAM.
pub(crate) fn set_framebuffer(offset: u32, at_vblank: bool) {
    let when = if at_vblank { DisplaySetBufSync::NextFrame } else { DisplaySetBufSync::Immediate };
    let pixels = (VRAM_ADDRESS + offset) as *const u8;
    // SAFETY: the screen only reads.
    unsafe { sys::sceDisplaySetFrameBuf(pixels, SCREEN_STRIDE, DisplayPixelFormat::Psm5650, when) };
}
