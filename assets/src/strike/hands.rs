//! The weapons as their holder sees them. Frame 0 rests, 1 to 3 fire, 4 to 11 reload, and 12 is lowered.

use temblor_base::Vec3;

use super::guns::{Action, Gun, Hold};
use super::mesh::{AHEAD, Mesh, Patch, Pose, UP, at, model, paint};
use super::workshop::Side;
use crate::Image;
use crate::noise::grain;
use crate::palette::{CLAY, FLAME, GREY, SLATE, WHITE_GLOW};

const SIDE: Patch = [0, 0, 224, 64];
const SLEEVE: Patch = [224, 0, 32, 32];
const GLOVE: Patch = [224, 32, 32, 16];
const FINGER: Patch = [224, 48, 16, 16];
const FLASH: Patch = [240, 48, 16, 16];

/// How a frame differs from rest.
#[derive(Clone, Copy, Default)]
struct Frame {
    shift: Vec3,
    /// Pitch, yaw and roll.
    turn: [f32; 3],
    /// How far the magazine is out, and the slide and the pump are back.
    magazine: f32,
    slide: f32,
    pump: f32,
    /// How far the left hand has gone from its grip to the magazine, from 0 to 1.
    reach: f32,
    flash: f32,
}

fn frames(gun: &Gun) -> Vec<Frame> {
    let rest = Frame::default();
    let moved = |x, y, z, turn| Frame { shift: at(x, y, z), turn, ..rest };
    let kicked = |by: f32| {
        moved(
            -gun.kick * by,
            0.0,
            0.15 * by,
            [-gun.kick * by * if gun.hold == Hold::Pistol { 7.0 } else { 2.0 }, 0.0, 0.0],
        )
    };
    let firing = match gun.hold {
        Hold::Knife => [
            moved(5.0, 2.0, 3.0, [25.0, 15.0, 40.0]),
            moved(4.0, 10.0, 0.0, [35.0, 55.0, 60.0]),
            moved(0.0, 4.0, -2.5, [20.0, 25.0, 20.0]),
        ],
        Hold::Thrown => [
            moved(5.0, 2.0, 5.0, [20.0, 0.0, 0.0]),
            moved(6.0, 4.0, -6.0, [50.0, 0.0, 0.0]),
            moved(0.0, 2.0, -12.0, [50.0, 0.0, 0.0]),
        ],
        _ => [
            Frame { slide: 1.6, flash: 1.0, ..kicked(1.0) },
            Frame { pump: 3.0, ..kicked(0.55) },
            Frame { pump: 1.0, ..kicked(0.15) },
        ],
    };
    // How far over it is turned, the hand's reach, and the magazine's drop.
    let reload = [
        [0.6, 0.6, 0.0],
        [1.0, 1.0, 0.5],
        [1.0, 1.0, 6.0],
        [0.9, 1.0, 14.0],
        [0.9, 1.0, 7.0],
        [1.0, 1.0, 1.5],
        [1.15, 1.0, 0.0],
        [0.4, 0.3, 0.0],
    ];
    let reload = reload.map(|[over, reach, magazine]| Frame {
        magazine,
        reach,
        ..moved(0.5 * over, 1.2 * over, 1.6 * over, [-12.0 * over, 14.0 * over, 26.0 * over])
    });
    [&[rest][..], &firing, &reload, &[moved(-2.0, 0.0, -5.0, [28.0, 10.0, 0.0])]].concat()
}

/// A gloved fist round a bar that runs along `bar`, and the arm that leads to it from an elbow.
fn arm(fist: Vec3, bar: Vec3, elbow: Vec3) -> Mesh {
    let towards = (elbow - fist).normalized();
    let wrist = fist + towards * 2.4;
    let sleeve =
        [[0.0, 1.15, 1.15], [0.14, 1.25, 1.25], [0.16, 1.6, 1.6], [0.6, 2.2, 2.2], [1.0, 2.4, 2.4]];
    let palm = [[0.0, 0.9, 0.6], [0.3, 1.75, 1.3], [0.7, 1.6, 1.25], [1.0, 1.2, 1.15]];
    [
        Mesh::tube([wrist, elbow], UP, &sleeve, 7, SLEEVE),
        Mesh::tube([fist - towards * 1.3, wrist], bar, &palm, 6, GLOVE),
    ]
    .into_iter()
    .collect()
}

fn finger(from: Vec3, to: Vec3) -> Mesh {
    Mesh::tube(
        [from, to],
        AHEAD + at(0.0, 0.3, 0.1),
        &[[0.0, 0.5, 0.5], [0.75, 0.46, 0.46], [1.0, 0.25, 0.25]],
        5,
        FINGER,
    )
}

/// A star of flame, which has no size unless the weapon is firing.
fn flash(muzzle: f32, size: f32) -> Mesh {
    let tongue = |way: Vec3, girth: f32| {
        let rings = [[0.0, 0.2, 0.2], [0.3, girth, girth], [1.0, 0.02, 0.02]];
        Mesh::tube([Vec3::ZERO, way], at(0.3, 0.5, 0.8), &rings, 3, FLASH)
    };
    let petals = [[3.4, 1.4], [-3.4, 1.4], [0.0, 3.6], [2.2, -2.8], [-2.2, -2.8]]
        .map(|[y, z]| tongue(at(1.6, y, z), 0.7));
    let star: Mesh = petals.into_iter().chain([tongue(at(7.0, 0.0, 0.0), 1.4)]).collect();
    star.mapped(|point| point * size + at(muzzle - 0.3, 0.0, 0.0))
}

fn frame(gun: &Gun, side: &Side<'_>, frame: &Frame) -> Mesh {
    let (origin, turn) = match gun.hold {
        Hold::Knife => (at(13.0, -6.5, -6.5), [-38.0, 22.0, 10.0]),
        Hold::Pistol => (at(13.0, -4.4, -3.9), [-1.0, 3.0, 0.0]),
        Hold::Long(_) => (at(10.5, -4.8, -4.9), [-1.5, 2.5, 0.0]),
        Hold::Thrown => (at(13.0, -5.5, -4.6), [-10.0, 10.0, -12.0]),
    };
    let pose = Pose::new(origin + frame.shift, [0, 1, 2].map(|axis| turn[axis] + frame.turn[axis]));
    let (drop, pump) = (at(-0.15, 0.0, -1.0) * frame.magazine, AHEAD * -frame.pump);
    let has_pump = gun.parts.iter().any(|part| part.2 == Action::Pump);
    let moves = [
        (Action::Fixed, Vec3::ZERO),
        (Action::Magazine, drop),
        (Action::Slide, AHEAD * -frame.slide),
        (Action::Pump, pump),
    ];
    let mut parts: Vec<Mesh> =
        moves.map(|(action, by)| side.mesh(action, false).mapped(|point| point + by)).into();

    let (right, left) = match gun.hold {
        Hold::Knife => (at(-0.2, -0.2, -0.2), None),
        Hold::Thrown => (at(-0.9, -0.8, -1.6), None),
        Hold::Pistol => (at(-0.6, -0.35, -3.0), Some([at(0.0, 0.75, -3.7), at(-0.8, 0.4, -5.6)])),
        Hold::Long(along) => {
            let grip = at(along, 0.35, -2.1) + if has_pump { pump } else { Vec3::ZERO };
            (at(-0.8, -0.35, -3.2), Some([grip, at(4.4, 0.6, if has_pump { -2.8 } else { -5.0 })]))
        }
    };
    parts.push(finger(right + at(-0.6, 0.9, 0.8), right + at(2.0, 1.25, 1.5)));
    let left = left.map(|[grip, magazine]| grip.lerp(magazine + drop, frame.reach));
    if let Some(fist) = left {
        parts.push(flash(gun.extent()[0][1], frame.flash * (0.7 + gun.kick * 0.2)));
        parts.push(finger(fist + at(-0.8, 0.7, 0.2), fist + at(1.4, 0.9, 2.0)));
        parts.extend(
            [0.0, 1.0, 2.0]
                .map(|x| finger(fist + at(x - 0.4, -1.0, 0.0), fist + at(x, -1.45, 1.9))),
        );
    }
    let held: Mesh = parts.into_iter().collect();
    let bar =
        if gun.hold == Hold::Knife { pose.angles.axes().forward } else { pose.angles.axes().up };
    let arms =
        [(Some(right), bar, at(-9.0, -4.0, -6.0)), (left, at(0.6, -0.8, 0.3), at(-9.0, 8.0, -8.5))];
    let arms = arms.into_iter().filter_map(|(fist, bar, elbow)| {
        fist.map(|it| arm(pose.place(it), bar, pose.place(it) + elbow))
    });
    arms.chain([held.posed(pose)]).collect::<Mesh>()
}

pub(super) fn in_view(gun: &Gun) -> Vec<u8> {
    let (mut skin, side) = (Image::filled(256, 64, 0), Side::new(gun, SIDE));
    side.paint(&mut skin);
    let speck = |u: f32, v: f32, cell: f32| grain((u * cell) as i32, (v * cell) as i32, 62);
    paint(&mut skin, SLEEVE, |u, v| match v {
        ..0.14 => CLAY.shade(0.66 + speck(u, v, 32.0) * 0.06),
        ..0.24 => SLATE.shade(0.28),
        _ => SLATE.shade(0.42 + speck(u + v * 0.3, v, 7.0) * 0.26 + speck(u, v, 32.0) * 0.05),
    });
    paint(&mut skin, GLOVE, |u, v| {
        let is_padded = (0.2..0.45).contains(&v) && (u * 10.0) as i32 % 2 == 0;
        GREY.shade(if is_padded { 0.3 } else { 0.19 } + speck(u, v, 32.0) * 0.05)
    });
    paint(
        &mut skin,
        FINGER,
        |_, v| if v < 0.5 { GREY.shade(0.21) } else { CLAY.shade(0.6 + v * 0.1) },
    );
    paint(&mut skin, FLASH, |_, v| {
        if v < 0.35 { WHITE_GLOW.shade(0.6) } else { FLAME.shade(1.3 - v * 0.8) }
    });
    let frames: Vec<Mesh> = frames(gun).iter().map(|it| frame(gun, &side, it)).collect();
    model(&frames, &[skin])
}
