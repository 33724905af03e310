//! From a vertex in a model to a point on the screen, lit and fogged.

use std::array::from_fn;

use wide::f32x4;

use super::command;
use super::fault::Problem;
use super::registers::Registers;
use super::replay::Placing;
use super::vertex::{Layout, Vertex};

/// Screen positions are in sixteenths of a pixel.
pub(super) const SUBPIXELS: i32 = 16;
/// The GE's coordinates run from zero to just under 4,096 pixels.
const GUARD_BAND: std::ops::Range<f32> = 0.0..4095.0 + 15.5 / 16.0;
/// A position rounds up to the next sixteenth from five eighths of the way there.
const ROUNDING: f32 = 0.375;

/// A transformed vertex.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    /// The position before it is divided by w.
    pub(super) clip: [f32; 4],
    /// The position in the frame buffer, in [`SUBPIXELS`].
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) depth: u16,
    /// Whether the GE can represent that position. If not, it drops the whole primitive.
    pub(super) is_in_range: bool,
    pub(super) uv: [f32; 2],
    pub(super) colour: [u8; 4],
    /// How much of the colour shows through the fog, from 0 to 1.
    pub(super) clarity: f32,
}

impl Placed {
    /// How far in front of the near plane this is.
    pub(super) fn near_distance(&self) -> f32 {
        self.clip[2] + self.clip[3]
    }
}

/// The columns of a matrix.
#[derive(Clone, Copy, Default)]
struct Matrix([f32x4; 4]);

impl Matrix {
    fn affine(elements: &[f32; 16]) -> Self {
        Self(from_fn(|column| {
            let [x, y, z] = from_fn(|row| elements[3 * column + row]);
            f32x4::from_array([x, y, z, f32::from(column == 3)])
        }))
    }

    fn apply(&self, [x, y, z, w]: [f32; 4]) -> f32x4 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z + self.0[3] * w
    }

    fn after(&self, first: &Self) -> Self {
        Self(first.0.map(|column| self.apply(column.to_array())))
    }
}

/// How one draw's vertices are placed.
#[derive(Default)]
pub(super) struct Transform {
    pub(super) is_through: bool,
    pub(super) clamps_depth: bool,
    to_clip: Matrix,
    /// The plane whose distance from a model's vertex is its clarity, if there is fog.
    fog: Option<[f32; 4]>,
    viewport_scale: [f32; 3],
    viewport_centre: [f32; 3],
    screen_offset: [f32; 2],
    uv_scale: [f32; 2],
    uv_offset: [f32; 2],
    /// The colour that stands in for a vertex's own.
    material: Option<[u8; 4]>,
    /// The ambient light, and the emissive colour.
    lighting: Option<([u8; 4], [u8; 4])>,
}

impl Transform {
    pub(super) fn new(registers: &Registers, layout: &Layout) -> Result<Self, Problem> {
        let is_lit = !layout.is_through && registers.is_on(command::LIGHTING);
        let keeps_colour =
            layout.has_colour() && (!is_lit || registers.is_on(command::MATERIAL_UPDATE));
        let material = (!keeps_colour)
            .then(|| registers.rgba(command::MATERIAL_AMBIENT, command::MATERIAL_ALPHA));
        if layout.is_through {
            return Ok(Self { is_through: true, material, ..Self::default() });
        }
        if is_lit && (0..4).any(|light| registers.is_on(command::LIGHT + light)) {
            return Err(Problem::Unmodelled("lights other than the ambient one"));
        }

        let [world, view, projection] =
            registers.matrices.each_ref().map(|matrix| &matrix.elements);
        let to_view = Matrix::affine(view).after(&Matrix::affine(world));
        let projection = Matrix(bytemuck::cast(*projection));
        let fog = registers.is_on(command::FOG).then(|| {
            let mut plane = to_view.0.map(|column| column.to_array()[2]);
            plane[3] += registers.float(command::FOG_END);
            plane.map(|factor| factor * registers.float(command::FOG_SLOPE))
        });
        let uv_floats = |first| if layout.has_uv() { registers.floats(first) } else { [0.0; 2] };
        Ok(Self {
            is_through: false,
            clamps_depth: registers.is_on(command::DEPTH_CLAMP),
            to_clip: projection.after(&to_view),
            fog,
            viewport_scale: registers.floats(command::VIEWPORT_SCALE),
            viewport_centre: registers.floats(command::VIEWPORT_CENTRE),
            screen_offset: [0, 1]
                .map(|axis| f32::from(registers.get(command::SCREEN_OFFSET + axis) as u16)),
            uv_scale: uv_floats(command::TEXTURE_SCALE),
            uv_offset: uv_floats(command::TEXTURE_OFFSET),
            material,
            lighting: is_lit.then(|| {
                let ambient = registers.rgba(command::AMBIENT_COLOUR, command::AMBIENT_ALPHA);
                (ambient, registers.get(command::MATERIAL_EMISSIVE).to_le_bytes())
            }),
        })
    }

    /// The same, for another renderer.
    pub(super) fn placing(&self, weights: [f32; 2]) -> Placing {
        let shares = |colour: [u8; 4]| colour.map(|channel| f32::from(channel) / 255.0);
        let [light, glow] = self.lighting.unwrap_or(([u8::MAX; 4], [0; 4])).into();
        let [light, glow] = [light, glow].map(shares);
        let colour = match self.material.map(shares) {
            Some(own) => {
                [[0.0; 4], from_fn(|channel| own[channel] * light[channel] + glow[channel])]
            }
            None => [light, glow],
        };
        let on_screen = |clip: f32x4| {
            let [x, y, w] = self.undivided_pixels(clip.to_array()).map(|part| part as f32);
            [x, y, clip.to_array()[2] * self.viewport_scale[2] + self.viewport_centre[2] * w, w]
        };
        let (to_screen, uv) = match self.is_through {
            true => {
                (from_fn(|column| from_fn(|row| f32::from(row == column))), [[1.0; 2], [0.0; 2]])
            }
            false => (self.to_clip.0.map(on_screen), [self.uv_scale, self.uv_offset]),
        };
        Placing {
            to_screen,
            clarity: self.fog.unwrap_or([0.0, 0.0, 0.0, 1.0]),
            weights,
            uv,
            colour,
        }
    }

    pub(super) fn is_lit(&self) -> bool {
        self.lighting.is_some()
    }

    #[inline]
    pub(super) fn place(&self, vertex: Vertex) -> Placed {
        let [x, y, z] = vertex.position;
        let mut colour = self.material.unwrap_or(vertex.colour);
        if self.is_through {
            let [x, y] = [x, y].map(|pixels| (pixels * SUBPIXELS as f32) as i32);
            let is_in_range = [x, y].iter().all(|at| at.unsigned_abs() < 4096 * SUBPIXELS as u32);
            let (clip, uv) = ([0.0, 0.0, 0.0, 1.0], vertex.uv);
            return Placed { clip, x, y, depth: z as u16, is_in_range, uv, colour, clarity: 1.0 };
        }
        if let Some((ambient, emissive)) = self.lighting {
            colour = from_fn(|channel| {
                let centred = |value: [u8; 4]| 2 * u32::from(value[channel]) + 1;
                emissive[channel].saturating_add(((centred(colour) * centred(ambient)) >> 10) as u8)
            });
        }
        self.project(Placed {
            clip: self.to_clip.apply([x, y, z, 1.0]).to_array(),
            uv: from_fn(|axis| vertex.uv[axis] * self.uv_scale[axis] + self.uv_offset[axis]),
            colour,
            clarity: self.fog.map_or(1.0, |[a, b, c, d]| a * x + b * y + c * z + d),
            ..Placed::default()
        })
    }

    /// The point where an edge meets the near plane.
    pub(super) fn cut(&self, behind: &Placed, in_front: &Placed) -> Placed {
        let share = behind.near_distance() / (behind.near_distance() - in_front.near_distance());
        let mix = |from: f32, to: f32| from * (1.0 - share) + to * share;
        self.project(Placed {
            clip: from_fn(|axis| mix(behind.clip[axis], in_front.clip[axis])),
            uv: from_fn(|axis| mix(behind.uv[axis], in_front.uv[axis])),
            colour: from_fn(|channel| {
                let weight = (share * 256.0) as u32;
                let [from, to] = [behind, in_front].map(|end| u32::from(end.colour[channel]));
                ((from * (256 - weight.min(256)) + to * weight.min(256)) / 256) as u8
            }),
            clarity: mix(behind.clarity, in_front.clarity),
            ..Placed::default()
        })
    }

    /// Where a point is in the frame buffer, in pixels times its w, and that w.
    pub(super) fn undivided_pixels(&self, clip: [f32; 4]) -> [f64; 3] {
        let w = f64::from(clip[3]);
        let [x, y] = from_fn(|axis| {
            let centre = self.viewport_centre[axis] - self.screen_offset[axis] / SUBPIXELS as f32;
            f64::from(clip[axis] * self.viewport_scale[axis]) + f64::from(centre) * w
        });
        [x, y, w]
    }

    /// Fills in the screen position from the clip position.
    #[inline]
    fn project(&self, vertex: Placed) -> Placed {
        let clip = vertex.clip;
        let [x, y, z] = from_fn(|axis| {
            clip[axis] * self.viewport_scale[axis] / clip[3] + self.viewport_centre[axis]
        });
        let snap = |at: f32, offset: f32| (at * SUBPIXELS as f32 + ROUNDING - offset) as i32;
        Placed {
            x: snap(x, self.screen_offset[0]),
            y: snap(y, self.screen_offset[1]),
            depth: z as u16,
            is_in_range: GUARD_BAND.contains(&x)
                && GUARD_BAND.contains(&y)
                && (self.clamps_depth || (0.0..65_536.0).contains(&z)),
            ..vertex
        }
    }
}
