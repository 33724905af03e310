//! From a script's places and colours to the canvas's.

use temblor_base::{Vec3, math};
use temblor_console::Variables;
use temblor_render::{Canvas, GLYPH, Image, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use crate::view::lens::bar_zoom;

/// No coordinate is further than this from the screen, so that sums of them fit.
const FURTHEST: f32 = 8000.0;

pub(super) struct Pen<'a> {
    canvas: &'a mut Canvas,
    /// The pixels in one of the script's units.
    scale: f32,
    /// Nothing is drawn outside this.
    clip: Rect,
}

pub(super) fn tint(colour: Vec3, opacity: f32) -> [u8; 4] {
    [colour.x, colour.y, colour.z, opacity]
        .map(|part| math::round(math::clamp(part, 0.0, 1.0) * 255.0) as u8)
}

impl<'a> Pen<'a> {
    pub(super) fn new(canvas: &'a mut Canvas, vars: &Variables) -> Self {
        Self { canvas, scale: f32::from(bar_zoom(vars)) / f32::from(GLYPH), clip: Rect::SCREEN }
    }

    /// The screen, in the script's units.
    pub(super) fn size(&self) -> Vec3 {
        Vec3::new(SCREEN_WIDTH.into(), SCREEN_HEIGHT.into(), 0.0).map(|side| side / self.scale)
    }

    fn pixels(&self, units: f32) -> i16 {
        math::round(math::clamp(units * self.scale, -FURTHEST, FURTHEST)) as i16
    }

    fn rect(&self, at: Vec3, size: Vec3) -> Rect {
        let [x, y, right, bottom] =
            [at.x, at.y, at.x + size.x, at.y + size.y].map(|it| self.pixels(it));
        Rect::new(x, y, right - x, bottom - y)
    }

    fn clipped(&self, place: Rect) -> Option<Rect> {
        let (x, y) = (place.x.max(self.clip.x), place.y.max(self.clip.y));
        let right = (place.x + place.width).min(self.clip.x + self.clip.width);
        let bottom = (place.y + place.height).min(self.clip.y + self.clip.height);
        (right > x && bottom > y).then(|| Rect::new(x, y, right - x, bottom - y))
    }

    pub(super) fn clip_to(&mut self, area: Option<[Vec3; 2]>) {
        self.clip = area.map_or(Rect::SCREEN, |[at, size]| self.rect(at, size));
    }

    pub(super) fn fill(&mut self, at: Vec3, size: Vec3, colour: [u8; 4]) {
        if let Some(place) = self.clipped(self.rect(at, size)) {
            self.canvas.fill(place, colour);
        }
    }

    pub(super) fn mark_row(&mut self, at: Vec3, size: Vec3, number: u8) {
        self.canvas.mark_row(self.rect(at, size), number);
    }

    pub(super) fn picture(&mut self, at: Vec3, size: Vec3, image: &Image, tint: [u8; 4]) {
        let whole = self.rect(at, size);
        let Some(shown) = self.clipped(whole) else { return };
        if shown == whole {
            return self.canvas.tinted(whole, image, tint);
        }
        let share = |part: i16, of: i16, side: i16| {
            (i32::from(part) * i32::from(side) / i32::from(of)) as i16
        };
        let [x, width] =
            [shown.x - whole.x, shown.width].map(|it| share(it, whole.width, image.width));
        let [y, height] =
            [shown.y - whole.y, shown.height].map(|it| share(it, whole.height, image.height));
        self.canvas.tinted(shown, &image.part(Rect::new(x, y, width, height)), tint);
    }

    /// Characters are square, and one that is partly outside the clip area is left out.
    pub(super) fn text(&mut self, at: Vec3, side: f32, text: &[u8], tint: [u8; 4]) {
        let (y, side, mut x) =
            (self.pixels(at.y), self.pixels(side).clamp(1, 8 * GLYPH), self.pixels(at.x));
        let (clip, mut text) = (self.clip, text);
        if clip != Rect::SCREEN {
            if y < clip.y || y + side > clip.y + clip.height {
                return;
            }
            let hidden = ((clip.x - x).max(0) + side - 1) / side;
            x += hidden * side;
            let shown = (clip.x + clip.width - x).max(0) / side;
            text = text.get(hidden as usize..).unwrap_or_default();
            text = &text[..text.len().min(shown as usize)];
        }
        self.canvas.zoom([x, y], side);
        self.canvas.tinted_text(x, y, text, tint);
        self.canvas.unzoom();
    }
}
