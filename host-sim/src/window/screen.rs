//! The window, the mouse's capture, and a picture that no GPU shows, as large as fits.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use softbuffer::{Context, Surface};
use temblor_engine::{SCREEN_HEIGHT, SCREEN_WIDTH};
use temblor_gpu::{Failure, Gpu, fitted};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

const PSP_SIZE: [u32; 2] = [SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32];
/// How many times the PSP's screen a new window is.
const FIRST_SCALE: u32 = 2;

/// Rows of `0x00RRGGBB`.
pub(super) struct Picture {
    pub(super) width: usize,
    pub(super) pixels: Vec<u32>,
}

impl Picture {
    fn size(&self) -> [u32; 2] {
        [self.width, self.pixels.len() / self.width].map(|side| side as u32)
    }
}

pub(super) struct Screen {
    window: Arc<Window>,
    /// There is none while a GPU has the window.
    surface: Option<Surface<Arc<Window>, Arc<Window>>>,
    /// As the window last gave it. Asking winit costs a trip to the display, and panics if that has gone.
    size: PhysicalSize<u32>,
    picture: Option<Picture>,
    has_focus: bool,
    has_mouse: bool,
}

impl Screen {
    pub(super) fn open(
        events: &ActiveEventLoop,
        is_full: bool,
        size: Option<[u16; 2]>,
    ) -> Result<Self, Box<dyn Error>> {
        let [width, height] = PSP_SIZE.map(|len| len * FIRST_SCALE);
        let size = size.map_or(Size::from(LogicalSize::new(width, height)), |[width, height]| {
            PhysicalSize::new(width, height).into()
        });
        let attributes = Window::default_attributes()
            .with_title("Temblor")
            .with_fullscreen(is_full.then_some(Fullscreen::Borderless(None)))
            .with_inner_size(size);
        let window = Arc::new(events.create_window(attributes)?);
        let size = window.inner_size();
        Ok(Self { window, surface: None, size, picture: None, has_focus: false, has_mouse: false })
    }

    pub(super) fn open_gpu(&self, events: &ActiveEventLoop) -> Result<Gpu, Failure> {
        let display = Box::new(events.owned_display_handle());
        Gpu::open(Some(Arc::clone(&self.window).into()), Some(display), self.size())
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.size.into()
    }

    /// The time between the refreshes of the screen that it is on.
    pub(super) fn period(&self) -> Duration {
        let rate = self.window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
        Duration::from_secs(1000) / rate.filter(|&rate| rate >= 24_000).unwrap_or(60_000)
    }

    /// Fills the screen or stops doing so, and says which.
    pub(super) fn toggle_fullscreen(&self) -> bool {
        let window = &self.window;
        let fills = window.fullscreen().is_none();
        window.set_fullscreen(fills.then_some(Fullscreen::Borderless(None)));
        fills
    }

    pub(super) fn set_size(&mut self, size: PhysicalSize<u32>) {
        self.size = size;
    }

    pub(super) fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
    }

    /// Whether the mouse is captured.
    pub(super) fn has_mouse(&self) -> bool {
        self.has_mouse
    }

    /// The pixel of the PSP's screen at a place in the window, unless the mouse is captured.
    pub(super) fn pixel_at(&self, place: [f64; 2]) -> Option<[i16; 2]> {
        pixel_at(place, self.picture.as_ref().map_or(PSP_SIZE, Picture::size), self.size())
            .filter(|_| !self.has_mouse)
    }

    /// Takes the engine's latest picture, and captures or frees the mouse.
    pub(super) fn update(&mut self, picture: Option<Picture>, wants_mouse: bool) {
        let window = &self.window;
        if let Some(picture) = picture {
            let size @ [width, height] = picture.size();
            if self.picture.as_ref().map(Picture::size) != Some(size)
                && width > PSP_SIZE[0]
                && window.fullscreen().is_none()
            {
                let _ = window.request_inner_size(PhysicalSize::new(width, height));
            }
            self.picture = Some(picture);
            window.request_redraw();
        }
        let captures = wants_mouse && self.has_focus;
        if captures != self.has_mouse {
            // Each system has one way or the other. A refusal is tried again after the next frame.
            let ways: &[_] = match captures {
                true => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
                false => &[CursorGrabMode::None],
            };
            self.has_mouse =
                ways.iter().any(|&way| window.set_cursor_grab(way).is_ok()) && captures;
            window.set_cursor_visible(!self.has_mouse);
        }
    }

    pub(super) fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let size = self.size;
        if let [Some(width), Some(height)] = [size.width, size.height].map(NonZeroU32::new)
            && let Some(picture) = &self.picture
        {
            let surface = match &mut self.surface {
                Some(surface) => surface,
                none => none.insert(Surface::new(
                    &Context::new(self.window.clone())?,
                    self.window.clone(),
                )?),
            };
            surface.resize(width, height)?;
            let mut pixels = surface.buffer_mut()?;
            letterbox(picture, &mut pixels, size.width as usize);
            pixels.present()?;
        }
        Ok(())
    }
}

fn pixel_at(place: [f64; 2], picture: [u32; 2], window: [u32; 2]) -> Option<[i16; 2]> {
    let (corner, size) = fitted(picture, window);
    let along = |axis: usize, pixels: usize| {
        let part = (place[axis] - f64::from(corner[axis])) / f64::from(size[axis]);
        (0.0..1.0).contains(&part).then_some((part * pixels as f64) as i16)
    };
    Some([along(0, SCREEN_WIDTH)?, along(1, SCREEN_HEIGHT)?])
}

/// Scales a picture into the middle of a window's pixels, and leaves the rest black.
fn letterbox(picture: &Picture, window: &mut [u32], window_width: usize) {
    let (corner, size) =
        fitted(picture.size(), [window_width, window.len() / window_width].map(|it| it as u32));
    let [[left, top], [width, height], [across, down]] =
        [corner, size, picture.size()].map(|pair| pair.map(|it| it as usize));
    let columns: Vec<_> = (0..width).map(|x| x * across / width).collect();
    window.fill(0);
    for (y, row) in window.chunks_exact_mut(window_width).skip(top).take(height).enumerate() {
        let source = &picture.pixels[y * down / height * across..][..across];
        row[left..].iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = source[x]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scaled(width: usize, height: usize) -> Vec<u32> {
        let picture = Picture {
            width: SCREEN_WIDTH,
            pixels: (1..).take(SCREEN_WIDTH * SCREEN_HEIGHT).collect(),
        };
        let mut window = vec![u32::MAX; width * height];
        letterbox(&picture, &mut window, width);
        window
    }

    #[test]
    fn a_wide_window_has_black_bars_at_its_sides() {
        let window = scaled(1000, 544);
        assert_eq!(window[18..24], [0, 0, 1, 1, 2, 2]);
        assert_eq!(window[543 * 1000 + 978..][..3], [480 * 272, 480 * 272, 0]);
    }

    #[test]
    fn the_mouse_points_at_the_pixel_that_is_drawn_under_it() {
        let pixels =
            [19.0, 20.0, 979.5, 980.0].map(|x| pixel_at([x, 101.0], [480, 272], [1000, 544]));
        assert_eq!(pixels, [None, Some([0, 50]), Some([479, 50]), None]);
    }

    #[test]
    fn a_window_of_one_pixel_is_no_trouble() {
        assert_eq!(scaled(1, 1), [0]);
    }
}
