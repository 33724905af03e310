//! The alias models. The QuakeC knows their frames by number.

mod block;
mod skin;

use std::f32::consts::TAU;

use crate::File;
use block::{Block, model};
use skin::Material::{self, *};

/// The model flag that turns a pickup on the spot.
const SPIN: i32 = 8;
/// A figure's feet are this far below its origin.
const FLOOR: f32 = -24.0;
/// How far over a figure is, in degrees, in each frame of its fall.
const FALL: [f32; 5] = [8.0, 28.0, 60.0, 88.0, 84.0];

pub(crate) fn files() -> impl Iterator<Item = File> {
    let pickup = gun(0.0).into_iter().map(|block| block.moved([-4.0, 0.0, 26.0])).collect();
    [
        ("v_gun", model(&view_gun(), 0)),
        ("gun", model(&[pickup], SPIN)),
        ("health", model(&[supplies(Medical)], SPIN)),
        ("shells", model(&[supplies(Shells)], SPIN)),
        ("target", model(&target(), 0)),
        ("walker", model(&figure(Steel, Bullseye), 0)),
        ("player", model(&figure(Shirt, Shirt), 0)),
    ]
    .into_iter()
    .map(|(name, model)| (format!("progs/{name}.mdl"), model.bytes()))
}

/// The gun, with its pump drawn back by `pump` units.
fn gun(pump: f32) -> Vec<Block> {
    vec![
        Block::new([1.0, 0.0, 0.0], [12.0, 3.6, 4.0], Vents).tapered(2, 0.8),
        Block::new([13.0, 0.8, 0.6], [16.0, 1.4, 1.4], Steel).fronted(Dark),
        Block::new([13.0, -0.8, 0.6], [16.0, 1.4, 1.4], Steel).fronted(Dark),
        Block::new([19.0, 0.0, 0.6], [1.5, 3.6, 2.0], Dark),
        Block::new([19.0, 0.0, 2.0], [1.0, 0.5, 1.0], Flash),
        Block::new([13.5 - pump, 0.0, -1.0], [7.0, 4.0, 2.2], Trousers),
        Block::new([-2.0, 0.0, -4.0], [2.6, 2.2, 6.0], Dark).tipped(-15.0, [-2.0, -2.0]),
        Block::new([-9.0, 0.0, -1.0], [9.0, 2.8, 4.6], Trousers).tapered(0, 0.6),
    ]
}

/// Frame 0 rests, and frames 1 to 5 fire and work the pump.
fn view_gun() -> Vec<Vec<Block>> {
    let poses = [(0.0, 0.0), (3.0, 0.0), (2.0, 0.5), (1.0, 3.0), (0.5, 2.0), (0.1, 0.5)];
    let pose = |(kick, pump): (f32, f32)| {
        let held =
            |block: Block| block.tipped(kick * 2.0, [0.0; 2]).moved([11.0 - kick, 0.0, -9.0]);
        gun(pump).into_iter().map(held).collect()
    };
    poses.map(pose).into()
}

fn supplies(label: Material) -> Vec<Block> {
    vec![
        Block::new([0.0, 0.0, 14.0], [16.0; 3], label),
        Block::new([0.0, 0.0, 23.0], [18.0, 18.0, 2.0], Steel).tapered(2, 0.8),
        Block::new([0.0, 0.0, 5.0], [18.0, 18.0, 2.0], Steel),
    ]
}

/// A board on a hinged post. Frames 0 to 7 sway, 8 and 9 flinch, and 10 to 14 fall.
fn target() -> Vec<Vec<Block>> {
    let pose = |degrees: f32| {
        let hinged = [
            Block::new([0.0, 0.0, -10.0], [3.0, 4.0, 20.0], Trousers),
            Block::new([0.0, 0.0, 13.0], [3.0, 30.0, 30.0], Steel).fronted(Bullseye),
        ];
        let base = Block::new([0.0, 0.0, FLOOR + 3.0], [22.0, 22.0, 6.0], Dark).tapered(2, 0.6);
        hinged.map(|part| part.tipped(degrees, [0.0, -20.0])).into_iter().chain([base]).collect()
    };
    cycle().map(|swing| swing * 2.5).chain([14.0, 6.0]).chain(FALL).map(pose).collect()
}

/// A two-legged figure. Frames 0 to 7 walk, 8 and 9 flinch, and 10 to 14 fall. Frame 0 also stands.
fn figure(body: Material, chest: Material) -> Vec<Vec<Block>> {
    let pose = |(stride, lean): (f32, f32)| {
        let mut parts = vec![
            Block::new([0.0, 0.0, 10.0], [8.0, 13.0, 18.0], body).fronted(chest).tapered(2, 1.3),
            Block::new([0.0, 0.0, 24.5], [9.0; 3], Steel).fronted(Visor).tapered(2, 0.85),
            Block::new([0.0, 0.0, -1.0], [8.5, 13.5, 4.0], Dark),
        ];
        for side in [-1.0, 1.0] {
            let swing = stride * side * 28.0;
            let leg = Block::new([0.0, side * 4.0, -11.0], [5.0, 4.5, 20.0], Trousers);
            let boot = Block::new([1.5, side * 4.0, -22.0], [9.0, 5.5, 4.0], Dark);
            let arm = Block::new([0.0, side * 10.5, 8.0], [4.0, 3.5, 20.0], body).tapered(2, 1.4);
            parts.extend([leg.tapered(2, 1.3), boot].map(|part| part.tipped(swing, [0.0, -2.0])));
            parts.push(arm.tipped(lean - swing, [0.0, 16.0]));
        }
        parts.into_iter().map(|part| part.tipped(lean, [-4.0, FLOOR])).collect()
    };
    let leaning = [10.0, 4.0].into_iter().chain(FALL).map(|lean| (0.0, lean));
    cycle().map(|stride| (stride, 0.0)).chain(leaning).map(pose).collect()
}

/// Eight steps of a sine wave.
fn cycle() -> impl Iterator<Item = f32> {
    (0..8).map(|step| libm::sinf(step as f32 * TAU / 8.0))
}
