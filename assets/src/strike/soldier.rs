//! The soldier. Skin 0 is a raider's and 1 a guard's, and the QuakeC knows the frames by number.

use std::f32::consts::TAU;

use temblor_base::Vec3;

use super::mesh::{AHEAD, Mesh, Patch, Pose, UP, at, joint, paint};
use crate::Image;
use crate::noise::grain;
use crate::palette::{
    AMBER, CLAY, CYAN_GLOW, FLAME, GREY, RED, Ramp, SAND, SHIRT, SKY, STEEL, WHITE_GLOW,
};

const TORSO: Patch = [0, 0, 64, 40];
const HEAD: Patch = [64, 0, 64, 32];
const THIGH: Patch = [0, 40, 24, 24];
const SHIN: Patch = [24, 40, 24, 24];
const BOOT: Patch = [48, 40, 16, 12];
const FLASH: Patch = [48, 52, 16, 12];
const UPPER_ARM: Patch = [64, 32, 24, 16];
const FOREARM: Patch = [64, 48, 24, 16];
const PACK: Patch = [88, 32, 24, 32];
const GUN: Patch = [112, 32, 16, 28];
const BLADE: Patch = [112, 60, 16, 4];

const LEG_BONE: f32 = 16.5;
const ARM_BONE: f32 = 11.0;

/// A pose, with the feet on the ground at a height of 0.
#[derive(Clone, Copy)]
struct Stance {
    hips: Vec3,
    /// How far the back leans forwards, in degrees.
    lean: f32,
    /// The left ankle and the right.
    ankles: [Vec3; 2],
    /// Where the gun is from its place at the shoulder, and its pitch and yaw.
    gun_shift: Vec3,
    gun_turn: [f32; 2],
    flash: f32,
    /// How far the whole body has toppled backwards, in degrees.
    fall: f32,
    /// How high the entity's origin is.
    origin: f32,
}

const STANDING: Stance = Stance {
    hips: at(-1.0, 0.0, 35.5),
    lean: 6.0,
    ankles: [at(4.0, 5.5, 4.0), at(-5.0, -5.5, 4.0)],
    gun_shift: Vec3::ZERO,
    gun_turn: [0.0; 2],
    flash: 0.0,
    fall: 0.0,
    origin: 36.0,
};

const CROUCHING: Stance = Stance {
    hips: at(-9.0, 0.0, 10.0),
    lean: 42.0,
    ankles: [at(6.0, 6.0, 4.0), at(-12.0, -6.0, 4.0)],
    origin: 18.0,
    ..STANDING
};

/// Part of the way through two steps, of some length and height.
fn stepping(from: Stance, part: f32, [length, lift]: [f32; 2]) -> Stance {
    let ankle = |side: f32| {
        let (sin, cos) = libm::sincosf(part * TAU);
        at(
            from.hips.x * 0.5 + side * sin * length - 2.0,
            side * 4.5,
            4.0 + (side * cos - side * sin * 0.5).max(0.0) * lift,
        )
    };
    let bob = at(0.0, 0.0, libm::cosf(2.0 * part * TAU) * lift * 0.12 - lift * 0.18);
    Stance {
        ankles: [1.0, -1.0].map(ankle),
        hips: from.hips + bob,
        lean: from.lean + lift * 0.6,
        ..from
    }
}

fn stances() -> Vec<Stance> {
    let lowered =
        |from: Stance| Stance { gun_shift: at(-1.0, 1.0, -7.0), gun_turn: [25.0, 30.0], ..from };
    let dying = |(fall, sag): (f32, f32)| Stance {
        fall,
        hips: at(-1.0, 0.0, 35.5 - sag),
        lean: 6.0 - fall * 0.06,
        ankles: [at(1.0, 9.0, 4.0), at(-1.0, -6.0, 4.0)],
        gun_shift: at(-7.0, -13.0, -12.0) * (fall / 88.0),
        gun_turn: [fall * 0.8, -fall * 0.5],
        ..STANDING
    };
    let mut all = vec![
        STANDING,
        Stance {
            gun_shift: at(-1.5, 0.0, 0.3),
            gun_turn: [-3.0, 0.0],
            flash: 1.0,
            lean: 4.0,
            ..STANDING
        },
    ];
    all.extend((0..8).map(|step| stepping(STANDING, step as f32 / 8.0, [15.0, 11.0])));
    all.push(CROUCHING);
    all.extend((0..6).map(|step| stepping(CROUCHING, step as f32 / 6.0, [9.0, 3.0])));
    all.push(Stance { ankles: [at(6.0, 5.0, 15.0), at(-9.0, -5.0, 11.0)], ..STANDING });
    all.extend([Stance { lean: 56.0, ..lowered(CROUCHING) }, lowered(STANDING)]);
    all.extend(
        [(6.0, 2.0), (18.0, 7.0), (42.0, 9.0), (72.0, 5.0), (90.0, 1.0), (88.0, 1.5)].map(dying),
    );
    all
}

fn limb(ends: [Vec3; 2], front: Vec3, [top, bottom]: [f32; 2], patch: Patch) -> Mesh {
    // Each runs on past its joints, so that a bent one has no gap.
    let past = (ends[1] - ends[0]).normalized() * 1.2;
    Mesh::tube(
        [ends[0] - past, ends[1] + past],
        front,
        &[[0.0, top, top], [1.0, bottom, bottom]],
        5,
        patch,
    )
}

/// What a soldier holds.
#[derive(Clone, Copy, PartialEq)]
enum Arm {
    Rifle,
    Carbine,
    Smg,
    Shotgun,
    Sniper,
    Pistol,
    Magnum,
    Knife,
    Grenade,
    /// A hostage's hands are empty.
    Nothing,
}

impl Arm {
    /// Its parts, and how far along its muzzle is. The right hand is at the origin.
    fn parts(self) -> (Vec<Mesh>, Option<f32>) {
        let bar = |[from, to]: [f32; 2], z: f32, rings: &[[f32; 3]], patch| {
            Mesh::tube([at(from, 0.0, z), at(to, 0.0, z)], UP, rings, 4, patch)
        };
        let even = |depth: f32, width: f32| [[0.0, depth, width], [1.0, depth, width]];
        let hanging = |x: f32, length: f32, depth: f32| {
            Mesh::tube(
                [at(x, 0.0, 0.0), at(x + 1.0, 0.0, -length)],
                AHEAD,
                &even(depth, 0.9),
                4,
                GUN,
            )
        };
        let long = |barrel: f32, bore: f32| {
            let body = [[0.0, 2.6, 1.2], [0.22, 1.6, 1.3], [barrel, 1.7, 1.4]];
            [&body[..], &[[barrel + 0.02, bore, bore], [1.0, bore, bore]]].concat()
        };
        match self {
            Self::Rifle => (
                vec![bar([-8.0, 24.0], 0.0, &long(0.68, 0.65), GUN), hanging(5.5, 8.0, 1.8)],
                Some(23.5),
            ),
            Self::Carbine => {
                let handle = bar([0.0, 8.0], 2.6, &even(1.0, 0.6), BOOT);
                let body = bar([-7.0, 21.0], 0.0, &long(0.6, 1.0), BOOT);
                (vec![body, handle, hanging(5.0, 6.0, 1.4)], Some(20.5))
            }
            Self::Smg => (
                vec![bar([-4.0, 15.0], 0.0, &long(0.8, 0.7), BOOT), hanging(5.0, 9.0, 1.0)],
                Some(14.5),
            ),
            Self::Shotgun => {
                let pump = bar([8.0, 17.0], -1.6, &even(1.7, 1.9), PACK);
                (vec![bar([-8.0, 24.0], 0.0, &long(0.45, 1.2), GUN), pump], Some(23.5))
            }
            Self::Sniper => {
                let scope = bar([-1.0, 11.0], 3.2, &even(1.5, 1.5), BOOT);
                (vec![bar([-8.0, 33.0], 0.0, &long(0.52, 0.6), GUN), scope], Some(32.5))
            }
            Self::Pistol => (
                vec![bar([-1.5, 9.0], 0.0, &even(1.3, 1.0), BOOT), hanging(-0.5, 5.0, 1.3)],
                Some(8.5),
            ),
            Self::Magnum => (
                vec![bar([-2.0, 12.5], 0.3, &even(1.8, 1.3), BLADE), hanging(-0.5, 5.5, 1.5)],
                Some(12.0),
            ),
            Self::Knife => {
                let blade = [[0.0, 1.3, 0.4], [0.7, 1.3, 0.4], [1.0, 0.1, 0.1]];
                (vec![bar([1.0, 14.0], -3.0, &blade, BLADE)], None)
            }
            Self::Grenade => (vec![bar([-1.0, 4.0], -1.0, &even(2.8, 2.8), BOOT)], None),
            Self::Nothing => (vec![], None),
        }
    }

    fn mesh(self, flash: f32) -> Mesh {
        let (parts, muzzle) = self.parts();
        let flame = [[0.0, 0.4, 0.4], [0.3, 4.0, 4.0], [1.0, 0.1, 0.1]];
        let flame = muzzle.map(|muzzle| {
            Mesh::tube([Vec3::ZERO, AHEAD * 13.0], UP, &flame, 4, FLASH)
                .mapped(|point| point * flash + AHEAD * muzzle)
        });
        parts.into_iter().chain(flame).collect()
    }

    /// Where it is from a rifle's place, and where the left hand is from it.
    fn grip(self) -> [Vec3; 2] {
        match self {
            Self::Pistol | Self::Magnum => [at(9.0, 3.0, 2.0), at(0.0, 1.2, -3.8)],
            Self::Knife => [at(3.0, -4.0, -5.0), at(-3.0, 17.0, -5.0)],
            Self::Grenade => [at(-6.0, -7.0, 9.0), at(14.0, 17.0, -14.0)],
            Self::Nothing => [at(-1.0, 2.5, -14.0), at(0.0, 2.5, -3.5)],
            _ => [Vec3::ZERO, at(10.0, 0.8, -2.0)],
        }
    }
}

fn body(stance: &Stance, arm: Arm) -> Mesh {
    let [shift, left_hand] = arm.grip();
    let back = Pose::new(stance.hips, [stance.lean, -16.0, 0.0]);
    let neck = back.place(at(0.5, 0.0, 23.0));
    let gun = Pose::new(
        neck + at(8.0, -4.0, -2.5) + stance.gun_shift + shift,
        [stance.gun_turn[0], stance.gun_turn[1] + 2.0, 0.0],
    );
    let torso =
        [[0.0, 2.6, 3.4], [0.1, 4.8, 9.2], [0.38, 6.2, 8.6], [0.7, 5.4, 7.2], [1.0, 4.6, 7.6]];
    let head = [
        [0.0, 2.4, 2.2],
        [0.16, 4.9, 4.5],
        [0.4, 5.5, 5.0],
        [0.44, 4.6, 4.1],
        [0.8, 4.3, 3.6],
        [1.0, 2.8, 2.6],
    ];
    let chest = back.angles.axes().forward;
    let mut parts = vec![
        Mesh::tube([neck, back.place(at(0.0, 0.0, -4.0))], chest, &torso, 8, TORSO),
        Mesh::tube([neck + at(1.5, 0.0, 12.0), neck + at(1.0, 0.0, -0.5)], AHEAD, &head, 7, HEAD),
        // The dead have dropped it.
        arm.mesh(stance.flash).mapped(|point| point * f32::from(stance.fall == 0.0)).posed(gun),
    ];
    if arm != Arm::Nothing {
        let ends = [20.0, 7.0].map(|z| back.place(at(-6.8, 0.0, z)));
        parts.push(Mesh::tube(ends, -chest, &[[0.0, 2.6, 5.0], [1.0, 3.2, 5.6]], 5, PACK));
    }
    for (side, ankle, hand) in
        [(1.0, stance.ankles[0], left_hand), (-1.0, stance.ankles[1], at(0.0, -0.6, -3.5))]
    {
        let hip = stance.hips + at(0.0, side * 3.9, -1.0);
        let knee = joint([hip, ankle], LEG_BONE, at(1.0, side * 0.25, 0.3));
        let (shoulder, hand) = (back.place(at(0.0, side * 8.6, 19.0)), gun.place(hand));
        let elbow = joint([shoulder, hand], ARM_BONE, at(-0.3, side * 0.7, -1.0));
        let toe = ankle + at(7.5, side * 1.0, -2.2 - (ankle.z - 4.0) * 0.35);
        parts.extend([
            limb([hip, knee], AHEAD + UP, [4.7, 3.5], THIGH),
            limb([knee, ankle], AHEAD - UP * 0.3, [3.6, 2.6], SHIN),
            Mesh::tube(
                [ankle + at(-3.0, 0.0, -1.0), toe],
                UP,
                &[[0.0, 3.0, 2.6], [1.0, 1.7, 2.4]],
                5,
                BOOT,
            ),
            limb([shoulder, elbow], at(0.0, side, 0.2), [3.4, 2.6], UPPER_ARM),
            limb([elbow, hand], UP, [2.7, 1.9], FOREARM),
        ]);
    }
    let toppled = Pose::new(
        at(stance.fall * 0.3, 0.0, stance.fall * 0.055 - stance.origin),
        [-stance.fall, 0.0, 0.0],
    );
    parts.into_iter().collect::<Mesh>().posed(toppled)
}

/// What a team wears. Each is a ramp and a brightness.
struct Uniform {
    shirt: (Ramp, f32),
    trousers: (Ramp, f32),
    vest: (Ramp, f32),
    /// For the band on the arm and the badge on the back.
    badge: (Ramp, f32),
    has_helmet: bool,
}

const RAIDER: Uniform = Uniform {
    shirt: (AMBER, 0.44),
    trousers: (SAND, 0.38),
    vest: (SHIRT, 0.36),
    badge: (RED, 0.62),
    has_helmet: false,
};
const GUARD: Uniform = Uniform {
    shirt: (SKY, 0.46),
    trousers: (SKY, 0.27),
    vest: (STEEL, 0.2),
    badge: (GREY, 0.92),
    has_helmet: true,
};

fn skin(uniform: &Uniform) -> Image {
    let mut skin = Image::filled(128, 64, 0);
    let Uniform { shirt, trousers, vest, badge, has_helmet } = *uniform;
    // Creases, and a shadow low down.
    let cloth = |(ramp, level): (Ramp, f32), u: f32, v: f32| {
        ramp.shade(
            level + 0.06 - v * 0.12
                + grain((u * 6.0 + v * 3.0) as i32, (v * 11.0) as i32, 63) * 0.13,
        )
    };
    let darker = |(ramp, level): (Ramp, f32), by: f32| ramp.shade(level - by);
    paint(&mut skin, TORSO, |u, v| {
        let off = (u - 0.5).abs();
        let is_pouch = off < 0.19 && (0.42..0.66).contains(&v);
        match v {
            0.84.. => cloth(trousers, u, v),
            0.76.. => GREY.shade(if off < 0.025 { 0.7 } else { 0.12 }),
            _ if is_pouch && (off * 32.0 + 1.0) as i32 % 3 == 0 => darker(vest, 0.16),
            _ if is_pouch => darker(vest, if v < 0.48 { -0.22 } else { -0.1 }),
            0.22..0.3 if has_helmet && off < 0.09 => darker(badge, 0.1),
            0.16.. if !(0.2..0.3).contains(&off) || v > 0.45 => cloth(vest, u, v),
            ..0.16 if (0.07..0.13).contains(&off) => darker(vest, 0.0),
            _ => cloth(shirt, u, v),
        }
    });
    paint(&mut skin, HEAD, |u, v| {
        let off = (u - 0.5).abs();
        match (has_helmet, v) {
            (true, ..0.36) => SKY.shade(0.5 - v * 0.6),
            (true, ..0.45) => STEEL.shade(0.1),
            (true, ..0.62) if off < 0.16 => {
                if v < 0.52 {
                    CYAN_GLOW.shade(0.3)
                } else {
                    SKY.shade(0.2)
                }
            }
            (true, _) if off < 0.12 && v < 0.9 => {
                CLAY.shade(if (0.76..0.8).contains(&v) && off < 0.04 { 0.35 } else { 0.68 })
            }
            (true, _) => STEEL.shade(0.16),
            (false, 0.52..0.57) if (0.025..0.08).contains(&off) => GREY.shade(0.08),
            (false, 0.45..0.64) if off < 0.15 => CLAY.shade(0.62),
            (false, ..0.45) => SAND.shade(0.62 - ((v + u * 0.3) * 18.0) as i32 as f32 % 2.0 * 0.12),
            (false, _) => cloth((RED, 0.52), u, v),
        }
    });
    paint(&mut skin, THIGH, |u, v| match ((u - 0.5).abs(), v) {
        (0.17..0.34, 0.35..0.7) => darker(trousers, if v < 0.45 { 0.18 } else { 0.08 }),
        _ => cloth(trousers, u, v),
    });
    paint(&mut skin, SHIN, |u, v| match ((u - 0.5).abs(), v) {
        (..0.17, ..0.26) => darker(vest, v * 0.4 - 0.08),
        (_, 0.72..) => GREY.shade(0.14),
        _ => cloth(trousers, u, v),
    });
    paint(&mut skin, BOOT, |u, _| GREY.shade(0.22 - (u - 0.5).abs() * 0.35));
    paint(&mut skin, FLASH, |_, v| {
        if v < 0.4 { WHITE_GLOW.shade(0.5) } else { FLAME.shade(1.3 - v * 0.7) }
    });
    paint(&mut skin, UPPER_ARM, |u, v| {
        if (0.35..0.6).contains(&v) { darker(badge, 0.0) } else { cloth(shirt, u, v) }
    });
    paint(&mut skin, FOREARM, |u, v| match v {
        0.72.. => GREY.shade(0.15),
        0.4.. if !has_helmet => CLAY.shade(0.62),
        _ => cloth(shirt, u, v),
    });
    paint(&mut skin, PACK, |u, v| match ((u - 0.5).abs(), v) {
        (..0.16, 0.2..0.42) => darker(badge, 0.05),
        (_, 0.52..0.57) => darker(vest, 0.14),
        _ => cloth(if has_helmet { (SKY, 0.34) } else { (AMBER, 0.3) }, u, v),
    });
    paint(&mut skin, GUN, |u, v| {
        let is_wood = !has_helmet && !(0.22..0.48).contains(&v) && v < 0.68;
        darker(if is_wood { (CLAY, 0.45) } else { (STEEL, 0.3) }, (u - 0.5).abs() * 0.4)
    });
    paint(&mut skin, BLADE, |_, _| STEEL.shade(0.9));
    skin
}

/// A shirt, a tie and a bare head.
fn hostage_skin() -> Image {
    let (white, dark) = ((GREY, 0.85), (STEEL, 0.35));
    let mut skin = skin(&Uniform {
        shirt: white,
        trousers: dark,
        vest: dark,
        badge: white,
        has_helmet: false,
    });
    paint(&mut skin, TORSO, |u, v| match ((u - 0.5).abs(), v) {
        (_, 0.8..) => STEEL.shade(0.33),
        (..0.025, 0.05..0.62) => RED.shade(0.6),
        _ => GREY.shade(0.9 - v * 0.2),
    });
    paint(&mut skin, HEAD, |u, v| match ((u - 0.5).abs(), v) {
        (_, ..0.36) | (0.24.., ..0.7) => SHIRT.shade(0.25),
        (0.025..0.08, 0.52..0.57) | (..0.04, 0.78..0.81) => CLAY.shade(0.2),
        _ => CLAY.shade(0.72),
    });
    paint(&mut skin, FOREARM, |_, v| if v < 0.6 { GREY.shade(0.8) } else { CLAY.shade(0.72) });
    skin
}

/// A model for each thing that a soldier may hold, and the hostage's. Only the first has the frames of dying.
pub(super) fn models() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let all = [
        ("soldier", Arm::Rifle, 26),
        ("s_carbine", Arm::Carbine, 20),
        ("s_smg", Arm::Smg, 20),
        ("s_shotgun", Arm::Shotgun, 20),
        ("s_sniper", Arm::Sniper, 20),
        ("s_pistol", Arm::Pistol, 20),
        ("s_magnum", Arm::Magnum, 20),
        ("s_knife", Arm::Knife, 20),
        ("s_grenade", Arm::Grenade, 20),
        ("hostage", Arm::Nothing, 11),
    ];
    all.into_iter().map(|(name, arm, count)| {
        let frames: Vec<Mesh> = stances()[..count].iter().map(|it| body(it, arm)).collect();
        let skins = match arm {
            Arm::Nothing => vec![hostage_skin()],
            _ => vec![skin(&RAIDER), skin(&GUARD)],
        };
        (name, super::mesh::model(&frames, &skins))
    })
}
