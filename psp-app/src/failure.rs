//! The last thing that the program does after an error or a panic: a log file, and a screen that
//! needs neither the GE nor any game data. That screen also shows how far start-up has got.

use core::convert::Infallible;
use core::fmt::{Display, Write};
use core::panic::PanicInfo;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::{FONT_8X13, FONT_10X20};
use embedded_graphics_core::pixelcolor::Bgr565;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;
use embedded_text::TextBox;
use temblor_engine::{Event, Input, Key, SCREEN_HEIGHT, SCREEN_STRIDE, SCREEN_WIDTH, VRAM_ADDRESS};

use crate::{Pad, display, log, power, system};

/// More characters than the screen shows.
const MAX_MESSAGE_LEN: usize = 2048;

const PAPER: Bgr565 = Bgr565::new(3, 5, 3);
const INK: Bgr565 = Bgr565::new(29, 58, 27);
const AMBER: Bgr565 = Bgr565::new(31, 42, 6);
const MARGIN: u32 = 16;

static UNATTENDED: AtomicBool = AtomicBool::new(false);
static HAS_SHOWN_STEP: AtomicBool = AtomicBool::new(false);
static STOPPING: AtomicBool = AtomicBool::new(false);

/// Says that a script is in charge, so that a failure waits for no button.
pub(crate) fn set_unattended() {
    UNATTENDED.store(true, Relaxed);
}

/// The panic handler. The `psp` crate already has a `#[panic_handler]`, which only spins, so this
/// one takes that symbol's name, and `cargo xtask eboot` has the linker prefer it.
#[rustc_std_internal_symbol]
fn rust_begin_unwind(panic: &PanicInfo<'_>) -> ! {
    stop(format_args!("This is a bug in Temblor. Please report it.\n\nIt {panic}"))
}

/// Names the step of start-up that comes next, which stays on the screen if it never ends.
pub(crate) fn show_step(step: &str) {
    const ROWS: usize = 13;
    let top = SCREEN_HEIGHT - 2 * ROWS;
    let is_first = !HAS_SHOWN_STEP.swap(true, Relaxed);
    let rows = if is_first { 0..SCREEN_HEIGHT } else { top..top + ROWS };
    // SAFETY: the pixels are in VRAM, where the GE has yet to draw.
    unsafe {
        let start = (VRAM_ADDRESS as *mut u16).add(rows.start * SCREEN_STRIDE);
        start.write_bytes(0, rows.len() * SCREEN_STRIDE);
    }
    let area = Rectangle::new(Point::new(MARGIN as i32, top as i32), Screen.size());
    let Ok(_) = TextBox::new(step, area, MonoTextStyle::new(&FONT_8X13, INK)).draw(&mut Screen);
    display::flush_cache();
    if is_first {
        display::set_framebuffer(0, true);
    }
}

/// Tells the player what went wrong, and ends the program with status 1.
pub(crate) fn stop(reason: impl Display) -> ! {
    stop_with(1, &reason)
}

pub(crate) fn stop_with(status: u8, reason: &dyn Display) -> ! {
    if STOPPING.swap(true, Relaxed) {
        log::exit(status);
    }
    system::stop_main_thread();
    let mut message = heapless::String::<MAX_MESSAGE_LEN>::new();
    // This fails only when the message is full, and then what fits is enough.
    let _ = write!(message, "{reason}");
    let is_saved = log::save(&message).is_ok();
    log::print(&message);

    display::wait_for_ge();
    let Ok(()) = draw(&mut Screen, &message, is_saved);
    display::flush_cache();
    display::set_framebuffer(0, true);
    if !UNATTENDED.load(Relaxed) {
        wait_for_player();
    }
    log::exit(status)
}

fn draw(screen: &mut Screen, message: &str, is_saved: bool) -> Result<(), Infallible> {
    screen.clear(PAPER)?;
    let mut write = |text, top, height, font, colour| {
        let size = Size::new(SCREEN_WIDTH as u32 - 2 * MARGIN, height);
        let area = Rectangle::new(Point::new(MARGIN as i32, top), size);
        TextBox::new(text, area, MonoTextStyle::new(font, colour)).draw(screen).map(drop)
    };
    write("Temblor has stopped", 14, 20, &FONT_10X20, AMBER)?;
    write(message, 46, 182, &FONT_8X13, INK)?;
    if is_saved {
        write("This is also in temblor.log, beside the EBOOT.", 232, 13, &FONT_8X13, AMBER)?;
    }
    write("Press START to quit.", 247, 13, &FONT_8X13, AMBER)
}

/// Only START will do, as a player in a fight is pressing everything else.
fn wait_for_player() {
    let (mut pad, mut input) = (Pad::new(), Input::default());
    while !input.events.contains(&Event::Up(Key::PAD_START)) && !power::exit_wanted() {
        display::wait_for_vblank();
        pad.read(&mut input);
    }
}

/// The frame buffer at the start of VRAM, drawn on by the CPU.
struct Screen;

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new(SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32)
    }
}

impl DrawTarget for Screen {
    type Color = Bgr565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Bgr565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let screen = self.bounding_box();
        for Pixel(at, colour) in pixels.into_iter().filter(|pixel| screen.contains(pixel.0)) {
            let index = at.y as usize * SCREEN_STRIDE + at.x as usize;
            // SAFETY: the pixel is in VRAM, whose owner is not running.
            unsafe { (VRAM_ADDRESS as *mut u16).add(index).write_volatile(colour.into_storage()) };
        }
        Ok(())
    }
}
