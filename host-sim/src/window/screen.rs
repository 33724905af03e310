//! The window: the PSP's screen, as large as fits, and the mouse's capture.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, Surface};
use temblor_engine::{SCREEN_HEIGHT, SCREEN_WIDTH};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

/// How many times the PSP's screen a new window is.
const FIRST_SCALE: u32 = 2;

/// Rows of `0x00RRGGBB`.
pub(super) struct Picture {
    pub(super) width: usize,
    pub(super) pixels: Vec<u32>,
}

impl Picture {
    fn size(&self) -> [usize; 2] {
        [self.width, self.pixels.len() / self.width]
    }
}

pub(super) struct Screen {
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// As the window last gave it. Asking winit costs a trip to the display, and panics if that has gone.
    size: PhysicalSize<u32>,
    picture: Picture,
    has_focus: bool,
    has_mouse: bool,
}

impl Screen {
    pub(super) fn open(events: &ActiveEventLoop, is_full: bool) -> Result<Self, Box<dyn Error>> {
        let [width, height] = [SCREEN_WIDTH, SCREEN_HEIGHT].map(|len| len as u32 * FIRST_SCALE);
        let attributes = Window::default_attributes()
            .with_title("Temblor")
            .with_fullscreen(is_full.then_some(Fullscreen::Borderless(None)))
            .with_inner_size(LogicalSize::new(width, height));
        let window = Arc::new(events.create_window(attributes)?);
        let size = window.inner_size();
        let surface = Surface::new(&Context::new(window.clone())?, window)?;
        let picture =
            Picture { width: SCREEN_WIDTH, pixels: vec![0; SCREEN_WIDTH * SCREEN_HEIGHT] };
        Ok(Self { surface, size, picture, has_focus: false, has_mouse: false })
    }

    /// Fills the screen or stops doing so, and says which.
    pub(super) fn toggle_fullscreen(&self) -> bool {
        let window = self.surface.window();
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
        let size = self.size;
        pixel_at(place, self.picture.size(), [size.width as usize, size.height as usize])
            .filter(|_| !self.has_mouse)
    }

    /// Takes the engine's latest picture, and captures or frees the mouse.
    pub(super) fn update(&mut self, picture: Option<Picture>, wants_mouse: bool) {
        let window = self.surface.window();
        if let Some(picture) = picture {
            let size @ [width, height] = picture.size();
            if size != self.picture.size() && width > SCREEN_WIDTH && window.fullscreen().is_none()
            {
                let _ = window.request_inner_size(PhysicalSize::new(width as u32, height as u32));
            }
            self.picture = picture;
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
        if let [Some(width), Some(height)] = [size.width, size.height].map(NonZeroU32::new) {
            self.surface.resize(width, height)?;
            let mut pixels = self.surface.buffer_mut()?;
            letterbox(&self.picture, &mut pixels, size.width as usize);
            pixels.present()?;
        }
        Ok(())
    }
}

/// The corner and the size of the picture in a window.
fn picture_in(
    [across, down]: [usize; 2],
    [window_width, window_height]: [usize; 2],
) -> ([usize; 2], [usize; 2]) {
    let width = window_width.min(window_height * across / down);
    let height = window_height.min(window_width * down / across);
    ([(window_width - width) / 2, (window_height - height) / 2], [width, height])
}

fn pixel_at(place: [f64; 2], picture: [usize; 2], window: [usize; 2]) -> Option<[i16; 2]> {
    let (corner, size) = picture_in(picture, window);
    let along = |axis: usize, pixels: usize| {
        let part = (place[axis] - corner[axis] as f64) / size[axis] as f64;
        (0.0..1.0).contains(&part).then_some((part * pixels as f64) as i16)
    };
    Some([along(0, SCREEN_WIDTH)?, along(1, SCREEN_HEIGHT)?])
}

/// Scales a picture into the middle of a window's pixels, and leaves the rest black.
fn letterbox(picture: &Picture, window: &mut [u32], window_width: usize) {
    let size @ [across, down] = picture.size();
    let ([left, top], [width, height]) =
        picture_in(size, [window_width, window.len() / window_width]);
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
