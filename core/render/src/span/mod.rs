//! The software renderer, which draws as the 1996 game did: 256 colours, light through the colour
//! map, and every pixel of the level written once.
//!
//! - `world` gives the faces in view to `edges`, whose `sweep` finds the runs of pixels in which
//!   each is the nearest. `runs` fills those from the surface `cache`.
//! - `figures` and `cutouts` draw all else against the depths in the `target`.
//! - `flat` carries out the canvas.
//!
//! Floats only set polygons up, and all that is done for a row or a pixel is in integers. Both give
//! the same bits on every platform, so a frame is the same bytes everywhere.

mod cache;
mod cell_world;
mod cells;
mod cutouts;
mod dyed;
mod edges;
mod figures;
mod flat;
mod fog;
mod fragments;
mod lens;
mod mapping;
mod masked;
mod outline;
mod prepared;
mod reach;
mod runs;
mod scenery;
mod skin;
mod strip;
mod sweep;
mod target;
mod view;
mod waver;
mod world;

use temblor_base::{Hasher, OutOfMemory, Span, math};
use temblor_formats::picture::FIRST_FULLBRIGHT;
use temblor_resources::Assets;

pub(crate) use self::fog::FogTables;
pub(crate) use self::prepared::PreparedLevel;
use crate::cook::{Blender, Usage};
use crate::light::Shades;
use crate::palette::gamma_curve;
use crate::renderer::Job;
use crate::{Camera, Look, Rect, SCREEN_HEIGHT, SCREEN_STRIDE, SCREEN_WIDTH};

/// The greatest width and height of a frame.
pub const MAX_SPAN_SIZE: [u16; 2] = [3840, 2160];
const SCREEN: [usize; 2] = [SCREEN_WIDTH as usize, SCREEN_HEIGHT as usize];

/// About how many more bytes the span renderer takes at some size than at the PSP's.
pub fn span_memory(size: [u16; 2]) -> usize {
    let bytes = |[width, height]: [usize; 2]| {
        3 * width * height
            + prepared::cache_len([width, height])
            + prepared::note_count([width, height]) * size_of::<cells::Note>()
            + prepared::run_count(width) * size_of::<sweep::Run>()
    };
    bytes(size.map(usize::from)).saturating_sub(bytes(SCREEN))
}

/// A picture of palette indices in the block. It stays as it is during the next frame only if it
/// is the size of the PSP's screen.
#[derive(Clone, Copy, Debug)]
pub struct Indexed {
    pub(crate) pixels: Span<u8>,
    /// Red, green, blue and 255 for each index.
    pub(crate) palette: Span<[u8; 4]>,
    size: [usize; 2],
}

impl Indexed {
    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub(crate) fn fits_the_screen(&self) -> bool {
        self.size == SCREEN
    }

    fn stride(&self) -> usize {
        stride(self.size)
    }

    fn indices<'a>(&self, block: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let width = self.size[0];
        bytes(block, self.pixels).chunks_exact(self.stride()).map(move |row| &row[..width])
    }

    /// The red, green and blue of its pixels, row by row.
    pub fn colours<'a>(&self, block: &'a [u8]) -> impl Iterator<Item = [u8; 3]> + use<'a> {
        let palette = bytes(block, self.palette.cast()).as_chunks::<4>().0;
        self.indices(block)
            .flatten()
            .map(|&index| [0, 1, 2].map(|channel| palette[usize::from(index)][channel]))
    }

    /// A hash of its indices and its palette.
    pub fn hash(&self, block: &[u8]) -> u64 {
        let mut hasher = Hasher::new();
        self.indices(block)
            .chain([bytes(block, self.palette.cast())])
            .for_each(|bytes| hasher.bytes(bytes));
        hasher.finish()
    }
}

/// The pixels from one row to the next in a frame of some size.
fn stride(size: [usize; 2]) -> usize {
    if size == SCREEN { SCREEN_STRIDE as usize } else { size[0] }
}

fn bytes(block: &[u8], span: Span<u8>) -> &[u8] {
    &block[span.offset() as usize..span.end() as usize]
}

/// The pixels of a frame that is being drawn.
struct FrameBuffer<'a> {
    pixels: &'a mut [u8],
    stride: usize,
    size: [usize; 2],
}

/// A rectangle of a frame's pixels, up to but not including its `end`.
#[derive(Clone, Copy)]
struct Area {
    start: [i32; 2],
    end: [i32; 2],
}

impl FrameBuffer<'_> {
    /// Where a rectangle of the PSP's screen is in this frame, which it may overhang.
    fn area(&self, Rect { x, y, width, height }: Rect) -> Area {
        let scaled = |point: [i32; 2]| {
            [0, 1]
                .map(|axis| (point[axis] * self.size[axis] as i32).div_euclid(SCREEN[axis] as i32))
        };
        let [x, y, width, height] = [x, y, width, height].map(i32::from);
        Area { start: scaled([x, y]), end: scaled([x + width, y + height]) }
    }

    fn clear_around(&mut self, Area { start, end }: Area) {
        let ([left, top], [right, bottom]) =
            (start.map(|at| at as usize), end.map(|at| at as usize));
        for (y, row) in self.pixels.chunks_exact_mut(self.stride).enumerate() {
            if !(top..bottom).contains(&y) {
                row.fill(0);
            } else if right - left < self.size[0] {
                row[..left].fill(0);
                row[right..].fill(0);
            }
        }
    }
}

impl Area {
    fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.end[axis] - self.start[axis]).max(0) as usize)
    }

    /// Its part of each of its rows in a buffer.
    fn rows<T>(self, buffer: &mut [T], stride: usize) -> impl Iterator<Item = &mut [T]> {
        let ([left, top], [width, height]) = (self.start.map(|at| at as usize), self.size());
        buffer[top * stride..][..height * stride]
            .chunks_exact_mut(stride)
            .map(move |row| &mut row[left..][..width])
    }
}

/// What lasts from one frame to the next.
pub(crate) struct Painter {
    /// The GE shows one while the CPU draws the other.
    frames: [Indexed; 2],
    side: usize,
    gamma: f32,
    curve: [u8; 256],
    shades: Shades,
}

impl Painter {
    pub(crate) const fn new() -> Self {
        let frame = Indexed { pixels: Span::EMPTY, palette: Span::EMPTY, size: [0; 2] };
        Self { frames: [frame; 2], side: 0, gamma: 0.0, curve: [0; 256], shades: Shades::new() }
    }

    /// Takes the memory of its frames, and gives that. It is at least what a PSP's take, and is idle while the
    /// GE draws levels.
    pub(crate) fn start(
        &mut self,
        assets: &mut Assets<'_>,
        size: [u16; 2],
    ) -> Result<Span<u8>, OutOfMemory> {
        const PURPOSE: &str = "a frame";
        let size = [0, 1].map(|axis| size[axis].clamp(1, MAX_SPAN_SIZE[axis]).into());
        let mut allocate = || {
            let frame = Indexed { pixels: Span::EMPTY, palette: assets.alloc(256, PURPOSE)?, size };
            Ok(Indexed { pixels: assets.alloc(frame.stride() * size[1], PURPOSE)?, ..frame })
        };
        let first = allocate()?;
        self.frames = [first, if first.fits_the_screen() { allocate()? } else { first }];
        self.shades.build(&core::array::from_fn(|grey| grey as u8));
        let (start, least) = (first.palette.offset(), 2 * stride(SCREEN) * SCREEN[1]);
        assets
            .alloc::<u8>(least.saturating_sub(assets.library.memory.since(start).len()), PURPOSE)?;
        Ok(Span::new(start, least))
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.frames[0].size
    }

    /// A camera for the PSP's screen, changed so that pixels are square in a frame of this shape.
    pub(crate) fn fitted(&self, camera: Camera, look: Look) -> Camera {
        let ([width, height], [across, down]) = (self.size(), camera.tangents);
        let widening = (width * SCREEN[1]) as f32 / (height * SCREEN[0]) as f32;
        Camera {
            tangents: if look.keeps_height {
                [across * widening, down]
            } else {
                [across, down / widening]
            },
            ..camera
        }
    }

    /// Returns the picture, and how many things a full pool left out of it.
    pub(crate) fn paint(&mut self, assets: &mut Assets<'_>, mut job: Job<'_>) -> (Indexed, u32) {
        self.side ^= 1;
        if core::mem::replace(&mut self.gamma, job.look.gamma) != job.look.gamma {
            self.curve = gamma_curve(self.gamma, 255.0);
        }
        let (frame, colours) = (self.frames[self.side], job.colours);
        let (region, models) = assets.region_and_models();
        let (below, mut rest) = region.split_at(colours.memo.offset());
        let (memo, palette) = (rest.take(colours.memo), rest.take(frame.palette));
        let mut buffer = FrameBuffer {
            pixels: rest.take(frame.pixels),
            stride: frame.stride(),
            size: frame.size,
        };

        // The whole screen takes the tint, status bar and all, since it is in the palette. So is the
        // colour of a world of cells' light.
        let air = job.cells.map(|prepared| rest.get(prepared.scene)[0].air);
        let tint = air.map(|air| air.tint).or(job.view.map(|(scene, _)| scene.tint));
        let [tint @ .., opacity] = tint.unwrap_or_default().map(i32::from);
        for (index, (entry, &colour)) in palette.iter_mut().zip(&colours.palette).enumerate() {
            let colour = match air {
                Some(air) if index < FIRST_FULLBRIGHT.into() => cell_world::lit(colour, air.light),
                _ => colour,
            };
            let tinted = |channel: usize| {
                i32::from(colour[channel])
                    + ((opacity * (tint[channel] - i32::from(colour[channel]))) >> 8)
            };
            let [red, green, blue] = [0, 1, 2].map(|channel| self.curve[tinted(channel) as usize]);
            *entry = [red, green, blue, u8::MAX];
        }

        match job.view {
            Some((_, viewpoint)) => buffer.clear_around(buffer.area(viewpoint.viewport)),
            None if job.cells.is_some() => {}
            None => buffer.pixels.fill(0),
        }
        let mut blender = Blender::new(&colours.palette, memo, Usage::Wall);
        let overflows = view::draw(
            &mut buffer,
            &mut job,
            (&self.shades, &mut blender),
            &models,
            rest.reborrow(),
        );
        if let Some(prepared) = job.cells {
            cell_world::draw(&mut buffer, (prepared, rest.reborrow()), &mut blender);
        }
        flat::draw(&mut buffer, job.canvas, job.font, [below.view(), rest.view()], &mut blender);
        (frame, overflows)
    }
}

/// A float as a fixed-point number with `bits` of fraction, modulo 2³².
#[inline]
fn wrapped(value: f32, bits: u32) -> i32 {
    let whole = math::round(value);
    (whole << bits).wrapping_add(math::round((value - whole as f32) * (1 << bits) as f32))
}
