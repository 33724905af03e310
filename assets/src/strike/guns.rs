//! The weapons, as they look from the side. X runs towards the muzzle from the grip, and Z up from
//! the bore. Their models, skins and icons are all made from this.

use crate::palette::{CLAY, GREY, MOSS, RED, Ramp, SAND, SHIRT, STEEL};

/// A ramp, and a brightness on it.
pub(super) type Finish = (Ramp, f32);

const BLUED: Finish = (STEEL, 0.3);
const BLACK: Finish = (GREY, 0.17);
const PARKERISED: Finish = (GREY, 0.27);
const BRIGHT: Finish = (STEEL, 0.72);
const WOOD: Finish = (CLAY, 0.42);
const WALNUT: Finish = (SHIRT, 0.42);
const OLIVE: Finish = (MOSS, 0.38);
const TAN: Finish = (SAND, 0.52);
const HOLE: Finish = (GREY, 0.03);

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A convex outline, anticlockwise, and half its thickness.
    Slab(&'static [[f32; 2]], f32),
    /// From one X to another, at a height, with a radius.
    Tube([f32; 2], f32, f32),
    /// Only paint: a rectangle's lowest and highest corners, repeated so many times, so far apart.
    Marks([f32; 4], u8, f32),
}

/// What a part does as the weapon is worked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Fixed,
    /// It comes out in a reload.
    Magazine,
    /// It goes back with each shot.
    Slide,
    /// It is pulled back after each shot.
    Pump,
}

#[derive(Clone, Copy)]
pub(super) struct Part(pub(super) Shape, pub(super) Finish, pub(super) Action);

/// How a weapon is held.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    Knife,
    Pistol,
    /// With the left hand this far along.
    Long(f32),
    Thrown,
}

pub(super) struct Gun {
    pub(super) stem: &'static str,
    pub(super) hold: Hold,
    /// How far a shot throws it back.
    pub(super) kick: f32,
    /// Later ones are painted over earlier ones.
    pub(super) parts: &'static [Part],
}

macro_rules! slab {
    ($finish:expr, $half:expr; $($x:expr, $z:expr);+) => { slab!($finish, $half, Fixed; $($x, $z);+) };
    ($finish:expr, $half:expr, $action:ident; $($x:expr, $z:expr);+) => {
        Part(Shape::Slab(&[$([$x, $z]),+], $half), $finish, Action::$action)
    };
}

const fn tube(finish: Finish, ends: [f32; 2], z: f32, radius: f32) -> Part {
    Part(Shape::Tube(ends, z, radius), finish, Action::Fixed)
}

const fn marks(finish: Finish, corners: [f32; 4], count: u8, gap: f32) -> Part {
    Part(Shape::Marks(corners, count, gap), finish, Action::Fixed)
}

#[rustfmt::skip]
pub(super) const GUNS: [Gun; 11] = [
    Gun { stem: "knife", hold: Hold::Knife, kick: 0.0, parts: &[
        slab!(BRIGHT, 0.12; 2.6,-0.7; 8.0,-0.7; 10.0,-0.2; 11.2,0.7; 2.6,0.7),
        slab!(BLACK, 0.5; -2.4,-0.6; 2.2,-0.7; 2.2,0.65; -2.4,0.7),
        slab!(BLUED, 0.55; 2.1,-1.3; 2.7,-1.3; 2.7,1.1; 2.1,1.1),
        marks(BLUED, [3.2, 0.1, 8.0, 0.35], 1, 0.0),
        marks(PARKERISED, [-1.8, -0.6, -1.5, 0.6], 5, 0.8),
    ] },
    Gun { stem: "pistol", hold: Hold::Pistol, kick: 1.0, parts: &[
        slab!(BLUED, 0.42, Magazine; -1.7,-5.0; 0.1,-5.0; 0.9,-1.2; -0.8,-1.2),
        slab!(BLACK, 0.58; -1.8,-4.6; 0.3,-4.6; 1.1,-1.0; -0.9,-1.0),
        slab!(BLACK, 0.56; -1.4,-1.3; 5.8,-1.2; 5.8,-0.5; -1.4,-0.5),
        slab!(BLACK, 0.2; 0.9,-2.4; 2.9,-2.4; 3.0,-2.1; 0.9,-2.1),
        tube(PARKERISED, [4.0, 6.5], 0.0, 0.32),
        slab!(BLUED, 0.55, Slide; -1.3,-0.55; 6.2,-0.55; 6.2,0.6; -1.2,0.6),
        slab!(BLACK, 0.36, Slide; -1.0,0.55; -0.5,0.55; -0.6,0.9; -1.0,0.9),
        slab!(BRIGHT, 0.1, Slide; 5.5,0.55; 6.0,0.55; 5.9,0.9; 5.6,0.9),
        marks(HOLE, [-0.9, -0.35, -0.72, 0.35], 5, 0.36),
        marks(BRIGHT, [2.0, 0.0, 3.3, 0.4], 1, 0.0),
    ] },
    Gun { stem: "magnum", hold: Hold::Pistol, kick: 2.2, parts: &[
        slab!(BLUED, 0.45, Magazine; -1.9,-5.3; 0.1,-5.3; 0.9,-1.2; -0.9,-1.2),
        slab!(WALNUT, 0.66; -2.0,-4.9; 0.3,-4.9; 1.1,-1.2; -1.0,-1.2),
        slab!(BRIGHT, 0.6; -1.9,-1.5; 6.0,-1.4; 7.8,-0.7; -1.9,-0.7),
        slab!(BRIGHT, 0.2; 0.9,-2.7; 3.1,-2.7; 3.2,-2.4; 0.9,-2.4),
        slab!(BRIGHT, 0.55; 2.8,-0.7; 8.4,-0.7; 8.4,0.8; 2.8,0.8),
        slab!(BRIGHT, 0.68, Slide; -1.6,-0.75; 3.0,-0.75; 3.0,0.8; -1.1,0.8),
        slab!(BLACK, 0.4, Slide; -0.9,0.75; -0.3,0.75; -0.4,1.15; -0.9,1.15),
        slab!((RED, 0.8), 0.1; 7.4,0.75; 8.1,0.75; 8.0,1.2; 7.7,1.2),
        marks(BLUED, [-0.8, -0.5, -0.6, 0.45], 6, 0.4),
        marks(BLUED, [3.6, -0.2, 7.8, 0.05], 1, 0.0),
    ] },
    Gun { stem: "smg", hold: Hold::Long(8.0), kick: 0.6, parts: &[
        slab!(BLUED, 0.45, Magazine; 4.9,-7.6; 6.3,-7.2; 5.0,-1.0; 3.6,-1.0),
        slab!(BLACK, 0.58; -2.0,-5.2; -0.2,-5.2; 1.0,-1.4; -1.0,-1.4),
        slab!(BLACK, 0.4; -9.0,-0.6; -2.0,-0.6; -2.0,0.3; -9.0,0.3),
        slab!(BLACK, 0.6; -9.6,-3.2; -8.8,-3.2; -8.8,0.6; -9.6,0.6),
        slab!(PARKERISED, 0.78; -2.4,-1.7; 5.6,-1.7; 5.6,0.9; -2.0,0.9),
        slab!(BLACK, 0.92; 5.6,-1.7; 10.4,-1.0; 10.4,0.5; 5.6,0.5),
        tube(BLUED, [-1.5, 11.0], 0.85, 0.5),
        tube(BLUED, [10.0, 13.2], -0.1, 0.36),
        slab!(BLACK, 0.5; -1.4,1.2; -0.2,1.2; -0.4,2.0; -1.2,2.0),
        slab!(BLACK, 0.16; 10.2,1.2; 11.0,1.2; 10.9,2.2; 10.5,2.2),
        marks(HOLE, [6.3, -0.6, 6.8, 0.0], 4, 1.0),
        marks(BLUED, [-1.5, -0.5, 5.0, -0.3], 1, 0.0),
        marks((RED, 0.7), [0.0, -1.3, 0.3, -1.0], 2, 0.6),
    ] },
    Gun { stem: "shotgun", hold: Hold::Long(11.5), kick: 2.4, parts: &[
        slab!(WALNUT, 0.75; -12.0,-5.0; -4.0,-2.6; -4.0,-0.8; -12.0,-1.0),
        slab!(WALNUT, 0.62; -4.2,-2.9; -2.2,-3.2; 0.0,-1.5; 0.0,0.3; -4.2,-0.9),
        slab!(BLUED, 0.7; -0.4,-1.8; 6.4,-1.8; 6.4,0.6; 1.0,0.6; -0.4,0.1),
        tube(BLUED, [6.0, 19.0], -1.1, 0.46),
        tube(PARKERISED, [6.0, 21.5], 0.1, 0.5),
        slab!(WALNUT, 0.95, Pump; 9.0,-2.1; 15.0,-2.0; 15.0,-0.3; 9.0,-0.3),
        slab!(BRIGHT, 0.12; 20.6,0.5; 21.1,0.5; 21.0,0.95; 20.7,0.95),
        marks((SHIRT, 0.18), [9.6, -1.9, 9.85, -0.5], 8, 0.68),
        marks(BRIGHT, [2.6, -0.6, 5.0, 0.1], 1, 0.0),
    ] },
    Gun { stem: "rifle", hold: Hold::Long(10.5), kick: 1.0, parts: &[
        slab!((CLAY, 0.3), 0.52, Magazine; 4.0,-4.6; 6.4,-3.9; 5.7,-1.2; 3.3,-1.2),
        slab!((CLAY, 0.3), 0.52, Magazine; 5.8,-7.6; 7.8,-6.2; 6.4,-3.9; 4.0,-4.6),
        slab!(WOOD, 0.56; -2.2,-5.2; -0.5,-5.4; 0.8,-1.6; -1.0,-1.6),
        slab!(WOOD, 0.7; -11.5,-4.2; -2.4,-1.7; -2.4,0.1; -11.5,-0.8),
        slab!(BLUED, 0.74; -2.6,-1.8; 7.6,-1.5; 7.6,0.9; -1.6,0.9; -2.6,0.2),
        tube(BLUED, [7.0, 21.0], -0.2, 0.33),
        tube(PARKERISED, [12.5, 16.4], 0.75, 0.36),
        slab!(WOOD, 0.86; 7.6,-1.6; 13.2,-1.1; 13.2,0.2; 7.6,0.2),
        tube(WOOD, [8.8, 13.0], 0.65, 0.6),
        slab!(BLACK, 0.42; 6.0,0.8; 8.6,0.8; 8.6,1.5; 6.0,1.3),
        slab!(BLUED, 0.2; 18.8,0.0; 19.9,0.0; 19.7,1.9; 19.3,1.9),
        marks(HOLE, [-1.5, -0.3, 6.8, -0.12], 1, 0.0),
        marks(BRIGHT, [-0.8, -1.2, -0.5, -0.9], 4, 2.2),
    ] },
    Gun { stem: "carbine", hold: Hold::Long(10.0), kick: 0.8, parts: &[
        slab!(PARKERISED, 0.48, Magazine; 3.6,-7.2; 6.0,-6.7; 5.3,-1.5; 2.9,-1.5),
        slab!(TAN, 0.56; -2.3,-5.4; -0.6,-5.4; 0.8,-1.8; -1.0,-1.8),
        tube(BLACK, [-7.0, -1.5], 0.0, 0.55),
        slab!(TAN, 0.72; -10.4,-3.8; -9.2,-3.8; -5.4,-0.8; -5.4,0.7; -10.4,0.7),
        slab!(BLACK, 0.66; -1.6,-2.0; 5.5,-2.9; 5.7,-0.6; -1.6,-0.6),
        slab!(PARKERISED, 0.66; -1.9,-0.7; 6.0,-0.7; 6.0,1.0; -1.6,1.0),
        tube(BLUED, [13.0, 18.0], 0.0, 0.3),
        tube(BLACK, [17.6, 19.6], 0.0, 0.45),
        slab!(TAN, 0.85; 6.0,-1.0; 14.0,-0.9; 14.0,0.95; 6.0,0.95),
        slab!(BLACK, 0.4; 1.0,1.0; 3.4,1.0; 3.2,1.6; 1.2,1.6),
        tube(BLACK, [0.4, 4.0], 2.1, 0.62),
        slab!(BLACK, 0.16; 13.0,0.9; 13.9,0.9; 13.7,2.1; 13.3,2.1),
        marks(HOLE, [6.8, -0.25, 7.9, 0.2], 4, 1.75),
        marks(BLUED, [6.2, 0.6, 6.45, 0.95], 15, 0.52),
        marks(BRIGHT, [2.2, -0.2, 4.4, 0.3], 1, 0.0),
    ] },
    Gun { stem: "sniper", hold: Hold::Long(9.5), kick: 2.6, parts: &[
        slab!(BLACK, 0.52, Magazine; 3.2,-3.9; 6.2,-3.6; 6.2,-1.5; 3.2,-1.5),
        slab!(OLIVE, 0.8; -12.0,-4.6; -4.0,-3.2; -4.0,-0.2; -12.0,-0.2),
        slab!(OLIVE, 0.6; -4.2,-3.4; -1.6,-5.0; -0.2,-4.8; 0.8,-1.6; -4.2,-0.6),
        tube(BLUED, [-1.6, 7.0], 0.0, 0.68),
        tube(PARKERISED, [7.0, 24.0], 0.0, 0.38),
        tube(BLACK, [23.0, 25.4], 0.0, 0.56),
        slab!(OLIVE, 0.9; -1.5,-2.2; 13.6,-1.7; 14.2,-0.3; -1.5,-0.3),
        slab!(BLACK, 0.34; 0.6,0.5; 5.0,0.5; 5.0,1.4; 0.6,1.4),
        tube(BLACK, [-0.5, 6.5], 1.9, 0.55),
        tube(PARKERISED, [-2.4, 0.0], 1.9, 0.78),
        tube(PARKERISED, [6.0, 9.2], 1.9, 0.95),
        slab!(BLUED, 0.4; 2.4,2.2; 3.3,2.2; 3.3,3.0; 2.4,3.0),
        marks(HOLE, [8.0, -1.2, 9.0, -0.85], 3, 1.7),
    ] },
    Gun { stem: "grenade", hold: Hold::Thrown, kick: 0.0, parts: &[
        slab!(OLIVE, 1.45; -0.8,-2.6; 0.8,-2.6; 1.6,-1.6; 1.6,0.4; 0.8,1.3; -0.8,1.3; -1.6,0.4; -1.6,-1.6),
        slab!(BRIGHT, 0.5; -0.6,1.2; 0.6,1.2; 0.6,2.3; -0.6,2.3),
        slab!(BRIGHT, 0.3; -2.2,-1.0; -1.8,-1.0; -0.5,2.3; -1.0,2.3),
        marks((SAND, 0.75), [-1.3, 0.3, 1.3, 0.55], 1, 0.0),
        marks((MOSS, 0.15), [-0.9, -2.2, -0.75, 0.1], 3, 0.8),
    ] },
    Gun { stem: "flash", hold: Hold::Thrown, kick: 0.0, parts: &[
        slab!(BRIGHT, 0.95; -1.0,-3.0; 1.0,-3.0; 1.0,1.3; -1.0,1.3),
        slab!(BLACK, 0.5; -0.6,1.2; 0.6,1.2; 0.6,2.3; -0.6,2.3),
        slab!(BLACK, 0.3; -1.7,-1.4; -1.3,-1.4; -0.5,2.3; -1.0,2.3),
        marks(HOLE, [-0.7, -2.4, -0.4, 0.6], 3, 0.55),
    ] },
    Gun { stem: "smoke", hold: Hold::Thrown, kick: 0.0, parts: &[
        slab!((GREY, 0.5), 1.4; -1.6,-3.0; 1.6,-3.0; 1.6,1.3; -1.6,1.3),
        slab!(BRIGHT, 0.5; -0.6,1.2; 0.6,1.2; 0.6,2.3; -0.6,2.3),
        slab!(BRIGHT, 0.3; -2.3,-1.0; -1.9,-1.0; -0.5,2.3; -1.0,2.3),
        marks((MOSS, 0.7), [-1.5, -0.9, 1.5, 0.2], 1, 0.0),
    ] },
];

impl Part {
    /// How far inside its edge a point is. That is negative outside.
    pub(super) fn depth(&self, [x, z]: [f32; 2]) -> f32 {
        match self.0 {
            Shape::Slab(outline, _) => {
                let edges = outline.iter().zip(outline.iter().cycle().skip(1));
                let depths = edges.map(|(a, b)| {
                    let [dx, dz] = [b[0] - a[0], b[1] - a[1]];
                    (dx * (z - a[1]) - dz * (x - a[0])) / libm::sqrtf(dx * dx + dz * dz)
                });
                depths.fold(f32::MAX, f32::min)
            }
            Shape::Tube([from, to], height, radius) => {
                (x - from).min(to - x).min(radius - (z - height).abs())
            }
            Shape::Marks([left, low, right, high], count, gap) => {
                let which = if count > 1 {
                    libm::floorf((x - left) / gap).clamp(0.0, f32::from(count - 1))
                } else {
                    0.0
                };
                let x = x - which * gap;
                (x - left).min(right - x).min(z - low).min(high - z)
            }
        }
    }

    /// The lowest and highest X, and then Z.
    pub(super) fn extent(&self) -> [[f32; 2]; 2] {
        match self.0 {
            Shape::Slab(outline, _) => {
                [0, 1].map(|axis| span(outline.iter().map(|point| [point[axis]; 2])))
            }
            Shape::Tube(ends, z, radius) => [ends, [z - radius, z + radius]],
            Shape::Marks([left, low, right, high], count, gap) => {
                [[left, right + f32::from(count - 1) * gap], [low, high]]
            }
        }
    }
}

fn span(spans: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    spans.fold([f32::MAX, f32::MIN], |[low, high], [from, to]| [low.min(from), high.max(to)])
}

impl Gun {
    /// As [`Part::extent`].
    pub(super) fn extent(&self) -> [[f32; 2]; 2] {
        [0, 1].map(|axis| span(self.parts.iter().map(|part| part.extent()[axis])))
    }
}
