//! Makes a weapon's mesh and skin from its side view, and the other things that lie about.

use super::guns::{Action, Gun, Part, Shape};
use super::mesh::{Mesh, Patch, Pose, UP, at, model, paint};
use crate::Image;
use crate::image::distance;
use crate::noise::{clouds, grain};
use crate::palette::{CLEAR, FLAME, GREEN_GLOW, GREY, RED, RED_GLOW, SAND, STEEL, YELLOW};
use crate::write::{Facing, spr};

/// A weapon's side view, as it lies in a patch of a skin.
pub(super) struct Side<'a> {
    gun: &'a Gun,
    patch: Patch,
    /// The X and Z of the patch's top left corner, and the texels in a unit of each.
    corner: [f32; 2],
    scale: [f32; 2],
}

impl<'a> Side<'a> {
    pub(super) fn new(gun: &'a Gun, patch: Patch) -> Self {
        let [[left, right], [low, high]] = gun.extent();
        let scale = [(patch[2] - 2) as f32 / (right - left), (patch[3] - 2) as f32 / (high - low)];
        Self { gun, patch, corner: [left - 1.0 / scale[0], high + 1.0 / scale[1]], scale }
    }

    fn texel(&self, [x, z]: [f32; 2]) -> [f32; 2] {
        let [left, top, ..] = self.patch.map(|it| it as f32 - 0.5);
        [left + (x - self.corner[0]) * self.scale[0], top + (self.corner[1] - z) * self.scale[1]]
    }

    /// Each part runs a little over its edge first, so that filtering never brings in a stranger.
    pub(super) fn paint(&self, skin: &mut Image) {
        for (overrun, part) in
            [0.5, 0.0].into_iter().flat_map(|by| self.gun.parts.iter().map(move |it| (by, it)))
        {
            let [[left, right], [low, high]] = part.extent();
            let [[x0, y0], [x1, y1]] =
                [[left - overrun, high + overrun], [right + overrun, low - overrun]]
                    .map(|it| self.texel(it).map(|at| at as i32));
            let [first_x, first_y, width, height] = self.patch;
            for y in y0.max(first_y)..(y1 + 2).min(first_y + height) {
                for x in x0.max(first_x)..(x1 + 2).min(first_x + width) {
                    let [across, down] = [x - first_x, y - first_y].map(|at| at as f32 + 0.5);
                    let point = [
                        self.corner[0] + across / self.scale[0],
                        self.corner[1] - down / self.scale[1],
                    ];
                    if part.depth(point) > -overrun {
                        skin.pixels[(y * skin.width + x) as usize] = shade(part, point, [x, y]);
                    }
                }
            }
        }
    }

    /// The parts that do one thing. A `rough` mesh has no bevels, for what is seen from afar.
    pub(super) fn mesh(&self, action: Action, rough: bool) -> Mesh {
        let parts = self.gun.parts.iter().filter(|part| part.2 == action);
        parts
            .filter_map(|part| match part.0 {
                Shape::Slab(outline, half) => {
                    let bevel = if rough || half < 0.5 { 0.0 } else { half * 0.36 };
                    Some(Mesh::slab(outline, half, bevel, |point| self.texel(point)))
                }
                Shape::Tube([from, to], z, radius) => {
                    let rings = [[0.0, radius, radius], [1.0, radius, radius]];
                    let tube = Mesh::tube(
                        [at(from, 0.0, z), at(to, 0.0, z)],
                        UP,
                        &rings,
                        if rough { 4 } else { 8 },
                        self.patch,
                    );
                    Some(tube.projected(|[x, up]| {
                        self.texel([x.clamp(from + 0.2, to - 0.2), z + (up - z) * 0.7])
                    }))
                }
                Shape::Marks(..) => None,
            })
            .collect()
    }
}

/// Light from above, worn edges, and a grain along the length.
fn shade(part: &Part, [x, z]: [f32; 2], [column, row]: [i32; 2]) -> u8 {
    let (Part(shape, (ramp, brightness), _), [_, [low, high]]) = (part, part.extent());
    let height = ((z - low) / (high - low)).clamp(0.0, 1.0);
    let form = match shape {
        Shape::Marks(..) => return ramp.shade(*brightness),
        Shape::Tube(..) => 0.22 * (1.0 - (height - 0.75).abs() * 2.4),
        Shape::Slab(..) if part.depth([x, z + 0.3]) < 0.0 => 0.13,
        Shape::Slab(..) if part.depth([x, z]) < 0.14 => -0.1,
        Shape::Slab(..) => 0.12 * (height - 0.5),
    };
    ramp.shade(
        brightness + form + grain(column / 9, row, 60) * 0.06 + grain(column, row, 61) * 0.03,
    )
}

pub(super) fn on_the_ground(gun: &Gun) -> Vec<u8> {
    let (mut skin, side) = (Image::filled(64, 16, 0), Side::new(gun, [0, 0, 64, 16]));
    side.paint(&mut skin);
    let actions = [Action::Fixed, Action::Magazine, Action::Slide, Action::Pump];
    let whole: Mesh = actions.into_iter().map(|action| side.mesh(action, true)).collect();
    let lying =
        whole.posed(Pose::new(at(-3.0, 0.0, 1.5), [0.0, 0.0, 80.0])).mapped(|point| point * 1.3);
    model(&[lying], &[skin])
}

/// Three charges under a timer, whose lamp is lit on the second skin.
pub(super) fn bomb() -> Vec<u8> {
    const CHARGE: Patch = [0, 0, 16, 32];
    const TIMER: Patch = [16, 0, 16, 32];
    let charge = |y: f32| {
        Mesh::tube(
            [at(-8.0, y, 2.2), at(8.0, y, 2.2)],
            UP,
            &[[0.0, 2.4, 2.4], [1.0, 2.4, 2.4]],
            6,
            CHARGE,
        )
    };
    let outline = [[-4.5, -3.0], [4.5, -3.0], [4.5, 3.0], [-4.5, 3.0]];
    let timer = Mesh::slab(&outline, 1.2, 0.0, |[x, z]| [23.5 + z * 2.5, 15.5 + x * 3.4]);
    let timer = timer.posed(Pose::new(at(0.0, 0.0, 5.2), [0.0, 0.0, 90.0]));
    let skin = |is_lit: bool| {
        let mut skin = Image::filled(32, 32, 0);
        paint(&mut skin, CHARGE, |_, v| match (v * 16.0) as i32 {
            2 | 13 => GREY.shade(0.15),
            4 => YELLOW.shade(0.8),
            _ => SAND.shade(0.55),
        });
        paint(&mut skin, TIMER, |u, v| match [(u * 16.0) as i32, (v * 32.0) as i32] {
            [2..=13, 3..=9] if is_lit => RED_GLOW.shade(1.0),
            [2..=13, 3..=9] => RED.shade(0.3),
            [2..=13, 12..=14] => GREEN_GLOW.shade(0.4),
            [x @ 2..=13, y @ 17..=28] if x % 4 != 1 && y % 4 != 0 => STEEL.shade(0.7),
            _ => STEEL.shade(0.2),
        });
        skin
    };
    model(
        &[[charge(-4.2), charge(0.0), charge(4.2), timer].into_iter().collect()],
        &[false, true].map(skin),
    )
}

pub(super) fn tracer() -> Vec<u8> {
    let rings = [[0.0, 0.05, 0.05], [0.8, 0.45, 0.45], [1.0, 0.1, 0.1]];
    let streak = Mesh::tube([at(0.0, 0.0, 0.0), at(72.0, 0.0, 0.0)], UP, &rings, 3, [0, 0, 8, 8]);
    model(&[streak], &[Image::from_fn(8, 8, |_, y| FLAME.shade(0.6 + y as f32 * 0.06))])
}

pub(super) fn vest() -> Vec<u8> {
    let outline = [[-9.0, -8.0], [6.0, -9.0], [10.0, -5.0], [10.0, 5.0], [6.0, 9.0], [-9.0, 8.0]];
    let plate = Mesh::slab(&outline, 2.5, 1.2, |[x, z]| [7.5 + z * 0.75, 7.5 + x * 0.7]);
    let skin =
        Image::from_fn(16, 16, |x, y| STEEL.shade(if x % 4 == 3 || y == 7 { 0.2 } else { 0.42 }));
    model(&[plate.posed(Pose::new(at(0.0, 0.0, 3.0), [0.0, 0.0, 90.0]))], &[skin])
}

/// One puff, which is lighter above and frays at its edge.
pub(super) fn smoke() -> Vec<u8> {
    let puff = Image::from_fn(176, 160, |x, y| {
        let (reach, billow) = (distance(x, y, 88, 80) / 82.0, clouds(x, y, 64, 9));
        if reach + billow * 0.3 + grain(x, y, 9) * 0.14 > 0.86 {
            return CLEAR;
        }
        GREY.shade(0.74 - y as f32 / 900.0 + billow * 0.16 + grain(x, y, 10) * 0.05)
    });
    spr(Facing::ViewParallel, &[puff])
}
