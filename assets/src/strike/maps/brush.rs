//! Convex solids and entities, and their text in a `.map` file (Valve's 220 form).

use std::f32::consts::TAU;
use std::fmt::Write;

use temblor_base::{Bounds, Vec3};

use crate::strike::mesh::{UP, at};
use crate::strike::surfaces::size_of;

/// How a texture lies on a face.
#[derive(Clone, Copy)]
pub(super) enum Cover {
    /// By the level's own grid, with so many units to a texel.
    Tiled(&'static str, f32),
    /// One copy over the whole face.
    Fitted(&'static str),
    /// As high as the face, and repeated along it.
    Banded(&'static str),
    /// Tiled, but left out where it faces up and so cannot be seen.
    Overhead(&'static str),
}

/// What is on a brush's sides, and what on its top and bottom.
#[derive(Clone, Copy)]
pub(super) struct Covers(pub(super) Cover, pub(super) Cover);

impl From<Cover> for Covers {
    fn from(cover: Cover) -> Self {
        Self(cover, cover)
    }
}

pub(super) struct Brush(String);

impl Brush {
    /// Between two outlines with the same number of corners.
    pub(super) fn between(one: &[Vec3], other: &[Vec3], covers: impl Into<Covers>) -> Self {
        let (covers, count) = (covers.into(), one.len());
        let middle =
            one.iter().chain(other).fold(Vec3::ZERO, |sum, &it| sum + it) * (0.5 / count as f32);
        let sides = (0..count)
            .map(|at| vec![one[at], one[(at + 1) % count], other[(at + 1) % count], other[at]]);
        let faces = sides
            .chain([one.to_vec(), other.to_vec()])
            .map(|corners| face(&corners, middle, covers));
        Self(format!("{{\n{}}}\n", faces.collect::<String>()))
    }

    /// An outline, drawn out along a vector.
    pub(super) fn drawn_out(outline: &[Vec3], by: Vec3, covers: impl Into<Covers>) -> Self {
        Self::between(
            outline,
            &outline.iter().map(|&corner| corner + by).collect::<Vec<_>>(),
            covers,
        )
    }

    /// The box with two opposite corners.
    pub(super) fn block(a: Vec3, b: Vec3, covers: impl Into<Covers>) -> Self {
        let Bounds { min, max } = Bounds::new(a, a).including(b);
        let floor = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)]
            .map(|(x, y)| at(x, y, min.z));
        Self::drawn_out(&floor, UP * (max.z - min.z), covers)
    }

    /// An upright of eight sides.
    pub(super) fn column(foot: Vec3, radius: f32, height: f32, covers: impl Into<Covers>) -> Self {
        let corner = |step: i32| {
            let (sin, cos) = libm::sincosf((step as f32 + 0.5) * TAU / 8.0);
            foot + at(cos, sin, 0.0).map(|part| libm::roundf(part * radius))
        };
        Self::drawn_out(&(0..8).map(corner).collect::<Vec<_>>(), UP * height, covers)
    }
}

fn face(corners: &[Vec3], inside: Vec3, Covers(side, top): Covers) -> String {
    let mut three = [corners[0], corners[1], corners[2]];
    let mut normal = (three[0] - three[1]).cross(three[2] - three[1]).normalized();
    if normal.dot(three[0] - inside) < 0.0 {
        three.swap(0, 2);
        normal = -normal;
    }
    let is_level = normal.z.abs() > 0.6;
    // The compiler leaves out what has `skip` on it, which suits the edges of thin things.
    let is_sliver =
        (corners[1] - corners[0]).length().min((corners[2] - corners[1]).length()) < 3.5;
    let is_unseen = matches!(top, Cover::Overhead(_)) && normal.z > 0.6;
    let cover = if is_sliver || is_unseen {
        Cover::Tiled("skip", 1.0)
    } else if is_level {
        top
    } else {
        side
    };
    let (right, down) = match cover {
        Cover::Fitted(_) if is_level => {
            let right = (corners[1] - corners[0]).normalized();
            (right, right.cross(normal))
        }
        _ if is_level => (at(1.0, 0.0, 0.0), at(0.0, -1.0, 0.0)),
        _ => (UP.cross(normal).normalized(), -UP),
    };
    let (Cover::Tiled(name, _) | Cover::Fitted(name) | Cover::Banded(name) | Cover::Overhead(name)) =
        cover;
    let fit = |axis: Vec3, texels: i32| {
        let along = corners.iter().map(|corner| corner.dot(axis));
        let (least, most) =
            (along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max));
        let scale = ((most - least) / texels as f32).max(0.5);
        (-least / scale, scale)
    };
    let [width, height] = size_of(name);
    let [(left, across), (above, downwards)] = match cover {
        Cover::Tiled(_, scale) => [(0.0, scale); 2],
        Cover::Overhead(_) => [(0.0, 1.5); 2],
        Cover::Fitted(_) => [fit(right, width), fit(down, height)],
        Cover::Banded(_) => [(0.0, fit(down, height).1), fit(down, height)],
    };
    let points = three.map(|it| format!("( {} )", spelt(it))).join(" ");
    format!(
        "{points} {name} [ {} {left} ] [ {} {above} ] 0 {across} {downwards}\n",
        spelt(right),
        spelt(down)
    )
}

pub(super) fn spelt(Vec3 { x, y, z }: Vec3) -> String {
    format!("{x} {y} {z}")
}

/// An entity's text.
pub(super) fn entity(
    class: &str,
    keys: &[(&str, &str)],
    brushes: impl IntoIterator<Item = Brush>,
) -> String {
    let mut text = format!("{{\n\"classname\" \"{class}\"\n");
    for (key, value) in keys {
        writeln!(text, "\"{key}\" \"{value}\"").ok();
    }
    text.extend(brushes.into_iter().map(|brush| brush.0));
    text + "}\n"
}
