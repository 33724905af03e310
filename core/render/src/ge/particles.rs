//! Particles: the classic squares, or small lit cubes.
//!
//! The CPU makes no cube. It moves the GE's matrix to each, and draws the three sides that face the
//! eye, from one of eight ready-made fans. A cube too far off to show sides is a lit square.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Vec3, math};
use temblor_formats::picture::FIRST_FULLBRIGHT;

use super::Frame;
use super::command::{self, Primitive, vertex};
use super::list::List;
use super::palettes::Palette;
use crate::sight::{NEAR, Placement, particle_side};

/// The most cubes in a frame. The rest are squares.
const MAX_CUBES: usize = 384;
const CUBE_SIDE: f32 = 1.6;
/// The depths between which a particle is a cube. One that is nearer would hide the view.
const CUBE_DEPTHS: core::ops::Range<f32> = 12.0..200.0;
/// The row of the palette that fire is from, which gives its own light.
const FLAMES: core::ops::Range<u8> = 96..112;

/// The side of the cells of space whose particles share a light, and how many are remembered.
const CELL_SIDE: f32 = 64.0;
const CELLS: usize = 128;
/// The most cells whose light is looked up in a frame, and the frames that each is good for.
const LOOKUPS_PER_FRAME: u32 = 3;
const FRESH_FRAMES: u32 = 4;
/// The light that shows a particle's colour as it is, and the least that it has, so that it shows.
const FULL_LIGHT: f32 = 96.0;
const LEAST_LIGHT: f32 = 32.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SquareVertex {
    colour: u32,
    position: Vec3,
}

/// A shade and a position for each corner of a fan, for each octant that the eye can be in.
const FANS: [[[u32; 2]; 8]; 8] = {
    /// The axes along which each corner is opposite the one nearest the eye, and the shade of the
    /// triangle that it ends. The first triangles are a top or a bottom.
    const CORNERS: [(usize, u32); 8] =
        [(0, 0), (1, 0), (3, 255), (2, 255), (6, 200), (4, 200), (5, 150), (1, 150)];
    let (mut fans, mut index) = ([[[0; 2]; 8]; 8], 0);
    while index < 64 {
        let (octant, (across, shade)) = (index / 8, CORNERS[index % 8]);
        let shade = if shade == 255 && octant & 4 != 0 { 110 } else { shade };
        // A half along each axis, or minus a half.
        let negative = (octant ^ across) as u32;
        let position =
            0x40_4040 | (negative & 1) << 7 | (negative & 2) << 14 | (negative & 4) << 21;
        fans[octant][index % 8] = [0xff00_0000 | (shade * 0x01_0101), position];
        index += 1;
    }
    fans
};

/// Gives the red, green and blue of the light at a point, unless nothing is lit.
type Meter<'a> = &'a mut dyn FnMut(Vec3) -> Option<Vec3>;

/// The light in the cells where particles have lately been.
pub(super) struct ParticleLightCache {
    cells: [Cell; CELLS],
    frame: u32,
    lookups: u32,
}

#[derive(Clone, Copy)]
struct Cell {
    key: u32,
    /// The last frame that it is good for.
    until: u32,
    /// Red, green and blue, in 256ths.
    light: [u16; 3],
}

impl ParticleLightCache {
    pub(super) const NONE: Self =
        Self { cells: [Cell { key: 0, until: 0, light: [256; 3] }; CELLS], frame: 0, lookups: 0 };

    /// A colour in the light at a point.
    #[inline]
    fn shade(&mut self, colour: u32, point: Vec3, eye: &Vec3, meter: Meter<'_>) -> u32 {
        let [x, y, z] = point.to_array().map(|at| math::round(at * (1.0 / CELL_SIDE)) as u32);
        let key = x.wrapping_add(y.wrapping_mul(1031)).wrapping_add(z.wrapping_mul(1_048_627));
        let cell = &mut self.cells[key as usize % CELLS];
        if self.lookups > 0 && (cell.key != key || cell.until < self.frame) {
            self.lookups -= 1;
            *cell =
                Cell { key, until: self.frame + FRESH_FRAMES, light: look_up(point, eye, meter) };
        }
        let [red, green, blue] = cell.light.map(u32::from);
        let lit = |mask: u32, light: u32| (((colour & mask) * light) >> 8) & mask;
        lit(0xff, red) | lit(0xff00, green) | lit(0xff_0000, blue) | 0xff00_0000
    }
}

#[inline(never)]
fn look_up(point: Vec3, eye: &Vec3, meter: Meter<'_>) -> [u16; 3] {
    /// Dust is as often just inside a wall as outside.
    const TOWARDS_EYE: f32 = 12.0;
    let point = point + (*eye - point).normalized() * TOWARDS_EYE;
    meter(point).map_or([FULL_LIGHT; 3], Vec3::to_array).map(|light| {
        math::round(math::clamp(light, LEAST_LIGHT, FULL_LIGHT) * (256.0 / FULL_LIGHT)) as u16
    })
}

/// The GE's matrix must be the world's.
#[inline(never)]
pub(super) fn draw(
    list: &mut List<'_>,
    frame: &Frame<'_>,
    particle_lights: &mut ParticleLightCache,
    meter: Meter<'_>,
) {
    let (eye, particles) = (frame.eye, frame.scene.particles);
    // Each square is two vertices, and all are one draw.
    let room = particles.len().min(usize::from(u16::MAX) / 2);
    let Some((squares, address)) = list.alloc::<[SquareVertex; 2]>(room) else { return };
    let colours = &frame.tables[Palette::Plain as usize];
    let (is_modern, diagonal) = (frame.scene.extras.cubes, (eye.axes.right - eye.axes.up) * 0.5);
    let (origin, axes, [widest, _]) = (eye.origin, eye.axes, eye.tangents);
    let mut cubes = heapless::Vec::<_, MAX_CUBES>::new();
    let mut free = squares.iter_mut();
    (particle_lights.frame, particle_lights.lookups) =
        (particle_lights.frame + 1, LOOKUPS_PER_FRAME);
    for particle in particles {
        let offset = particle.origin - origin;
        let depth = axes.forward.dot(offset);
        let side = particle_side(depth);
        if depth <= NEAR + 0.5 || axes.right.dot(offset).abs() > depth * widest + side {
            continue;
        }
        let mut colour = colours[usize::from(particle.colour)];
        if is_modern {
            if particle.colour < FIRST_FULLBRIGHT && !FLAMES.contains(&particle.colour) {
                colour = particle_lights.shade(colour, particle.origin, &eye.origin, meter);
            }
            if depth < CUBE_DEPTHS.end
                && (depth < CUBE_DEPTHS.start || cubes.push((&particle.origin, colour)).is_ok())
            {
                continue;
            }
        }
        if let Some(square) = free.next() {
            *square = [particle.origin - diagonal * side, particle.origin + diagonal * side]
                .map(|position| SquareVertex { colour, position });
        }
    }
    let count = 2 * (room - free.len());
    list.untextured();
    list.draw_at(Primitive::Sprites, vertex::COLOUR | vertex::FLOAT_POSITION, address, count);
    if !cubes.is_empty() {
        draw_cubes(list, frame, &cubes);
    }
}

fn draw_cubes(list: &mut List<'_>, frame: &Frame<'_>, cubes: &[(&Vec3, u32)]) {
    let Some((fans, address)) = list.alloc(FANS.len()) else { return };
    fans.copy_from_slice(&FANS);
    let eye = frame.eye;
    eye.place(list, &Placement::WORLD, Vec3::splat(CUBE_SIDE));
    list.push([
        command::GOURAUD.set(false),
        command::LIGHTING.set(true),
        command::VERTEX_TYPE.with(vertex::COLOUR | vertex::BYTE_POSITION),
    ]);
    for &(&origin, colour) in cubes {
        let [x, y, z] = (eye.origin - origin).to_array().map(|towards| towards.to_bits() >> 31);
        let [select, east, north, up] = eye.shift(origin);
        list.push([select, east, north, up, command::AMBIENT_COLOUR.at(colour)]);
        list.vertices_at(address + (x | y << 1 | z << 2) * size_of_val(&FANS[0]) as u32);
        list.draw(Primitive::Fan, FANS[0].len());
    }
    list.push([command::GOURAUD.set(true), command::LIGHTING.set(false)]);
}
