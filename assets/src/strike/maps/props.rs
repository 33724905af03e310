//! What stands in a plan's cells.
//!
//! | Character | |
//! | --- | --- |
//! | `.` | Paving |
//! | `T`, `C` | Where an attacker starts, facing north, and a defender, facing south |
//! | `A`, `B` | The bomb sites, each the box round its letters |
//! | `x`, `X`, `s` | A crate, a stack of them, and one low enough to jump on |
//! | `o`, `K`, `P`, `t` | Drums, a freight container, a pillar, a tree |
//! | `r`, `O` | A boulder, and a round tower |
//! | `h` | A hostage. A plan that has these has no sites, and they are led to the defenders' starts |
//! | `_` | A parapet, on each side where the ground drops with no ladder |
//! | `n` | An arch across a passage |
//! | `D`, `S`, `G` | Across a passage: a door that swings, one that slides, and glass |
//! | `H` | A ladder, up to the higher ground beside it |
//! | `*` | A lamp |
//! | `=`, `"` | On stairs that could run either way: east and west, or north and south |

use std::f32::consts::PI;

use temblor_base::{Angles, Bounds, Vec3};

use super::brush::{Brush, Cover, Covers, spelt};
use super::plan::{CELL, Cell, HEADROOM, WAYS, direction, step};
use super::shell::tiled;
use super::{Site, Tree};
use crate::noise::grain;
use crate::strike::mesh::{UP, at};

/// A box on the floor, turned by some degrees.
fn case(foot: Vec3, side: f32, yaw: f32, texture: &'static str) -> Brush {
    let axes = Angles::new(0.0, yaw, 0.0).axes();
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let outline =
        corners.map(|(x, y)| foot + axes.to_world(at(x, y, 0.0) * (side / 2.0)).map(libm::roundf));
    Brush::drawn_out(&outline, UP * side, Cover::Fitted(texture))
}

impl Site {
    pub(super) fn furnish(&mut self) {
        for cell in self.plan.cells() {
            if let Some([floor, _]) = self.plan.floors(cell) {
                self.put_thing(cell, self.plan.middle(cell, floor));
            }
        }
        let plan = &self.plan;
        let long_things = plan.rectangles(|cell| {
            b"Kn".contains(&plan.thing(cell)).then(|| (plan.thing(cell), plan.level(cell)))
        });
        for (cells, (thing, floor)) in long_things {
            let [low, high] = self.plan.corners(cells, [floor.unwrap_or(0.0); 2]);
            if thing == b'n' {
                self.arch(cells[0], [low, high]);
                continue;
            }
            let texture =
                ["redbox", "bluebox", "yellowbox"][(cells[0][0] + cells[0][1]) as usize % 3];
            self.detail.push(Brush::block(
                low,
                high + UP * 104.0,
                Covers(Cover::Banded(texture), tiled(texture)),
            ));
        }
        for letter in *b"AB" {
            let cells = self.plan.cells().filter(|&cell| self.plan.thing(cell) == letter);
            let corners = cells.flat_map(|cell| {
                self.plan.corners([cell; 2], self.plan.floors(cell).unwrap_or_default())
            });
            let site =
                corners.map(|it| Bounds::new(it, it)).reduce(|all, it| all.including(it.min));
            let Some(site) = site else { continue };
            self.add(
                "func_bomb_target",
                &[],
                [Brush::block(site.min, site.max + UP * 96.0, tiled("aaatrigger"))],
            );
        }
    }

    /// The way to a building beside a cell, if there is one.
    fn wall_by(&self, cell: Cell) -> Option<Vec3> {
        WAYS.into_iter().find(|&way| self.plan.is_building(step(cell, way, 1))).map(direction)
    }

    fn put_thing(&mut self, cell: Cell, foot: Vec3) {
        let dice = grain(cell[0], cell[1], 133);
        let (texture, to_wall) =
            (self.theme.crates[usize::from(dice > 0.0)], self.wall_by(cell).unwrap_or(Vec3::ZERO));
        match self.plan.thing(cell) {
            side @ (b'T' | b'C') => {
                let (class, angles) = match side {
                    b'T' => ("info_player_deathmatch", "0 90 0"),
                    _ => ("info_player_start", "0 270 0"),
                };
                self.add(class, &[("origin", &spelt(foot + UP * 37.0)), ("angles", angles)], []);
            }
            b'x' => self.detail.push(case(foot + to_wall * 16.0, 64.0, 0.0, texture)),
            b's' => self.detail.push(case(foot + to_wall * 16.0, 40.0, dice * 50.0, texture)),
            b'X' => self.detail.extend([
                case(foot + to_wall * 8.0, 80.0, 0.0, texture),
                case(foot + to_wall * 8.0 + UP * 80.0, 52.0, dice * 50.0, self.theme.crates[0]),
            ]),
            b'o' => self.detail.extend(
                [(at(-16.0, -12.0, 0.0), "drum"), (at(16.0, 12.0, 0.0), "fuel")].map(
                    |(by, paint)| {
                        Brush::column(
                            foot + by + to_wall * 12.0,
                            17.0,
                            48.0,
                            Covers(Cover::Banded(paint), tiled("iron")),
                        )
                    },
                ),
            ),
            b'P' => self.detail.extend(
                [(22.0, 0.0, 20.0), (16.0, 20.0, HEADROOM - 36.0), (24.0, HEADROOM - 16.0, 16.0)]
                    .map(|(half, up, height)| {
                        Brush::block(
                            foot + at(-half, -half, up),
                            foot + at(half, half, up + height),
                            tiled(self.theme.stone),
                        )
                    }),
            ),
            b'h' => self.add(
                "hostage_entity",
                &[("origin", &spelt(foot + UP)), ("angles", "0 90 0")],
                [],
            ),
            b'r' => self.boulder(foot + to_wall * 20.0, dice),
            b'O' => self.detail.extend([
                Brush::column(foot, 62.0, 232.0, tiled(self.theme.plinth)),
                Brush::column(foot + UP * 232.0, 70.0, 32.0, tiled(self.theme.stone)),
            ]),
            b't' => self.tree(foot + to_wall * 16.0, dice),
            b'*' => self.lamp(cell, foot),
            b'_' => self.parapets(cell, foot),
            b'H' => self.ladder(cell, foot),
            kind @ (b'D' | b'S' | b'G') => self.partition(cell, foot, kind),
            _ => {}
        }
    }

    /// Six steep sides that draw in towards a flat top, which is too high to see over from a crouch.
    fn boulder(&mut self, foot: Vec3, dice: f32) {
        let corners =
            [(12.0, 0.0), (7.0, 10.0), (-5.0, 11.0), (-12.0, 2.0), (-8.0, -9.0), (5.0, -11.0)];
        let ring = |scale: f32, z: f32| {
            corners.map(|(x, y)| {
                foot + if dice > 0.0 { at(x, y, 0.0) } else { at(y, -x, 0.0) } * scale + UP * z
            })
        };
        let height = libm::roundf(84.0 + dice * 40.0);
        self.detail.push(Brush::between(
            &ring(4.0, 0.0),
            &ring(3.0, height),
            tiled(self.theme.walls[0]),
        ));
    }

    fn light(&mut self, place: Vec3) {
        let [strength, colour] = self.theme.lights[2];
        self.add(
            "light",
            &[("origin", &spelt(place)), ("light", strength), ("_color", colour), ("wait", "0.6")],
            [],
        );
    }

    fn lamp(&mut self, cell: Cell, foot: Vec3) {
        let (middle, half) = match self.wall_by(cell).filter(|_| !self.plan.is_roofed(cell)) {
            Some(way) => (foot + way * 42.0 + UP * 120.0, at(6.0, 6.0, 9.0)),
            None => (foot + UP * (HEADROOM - 3.0), at(14.0, 14.0, 3.0)),
        };
        self.add(
            "func_illusionary",
            &[("_minlight", "255")],
            [Brush::block(middle - half, middle + half, Cover::Fitted("lamp"))],
        );
        self.light(middle.lerp(foot + UP * 72.0, 0.45));
    }

    fn tree(&mut self, foot: Vec3, dice: f32) {
        let height = libm::roundf(230.0 + dice * 70.0);
        let around = |step: i32, steps: f32| {
            Angles::new(0.0, (step as f32 + dice) * 360.0 / steps, 0.0).axes()
        };
        let leaves: Vec<Brush> = match self.theme.tree {
            Tree::Palm => {
                self.detail.push(Brush::column(foot, 9.0, height, tiled("bark")));
                let frond = |step: i32| {
                    let axes = around(step, 6.0);
                    let (root, out) = (
                        foot + UP * height - axes.right * 26.0,
                        axes.forward * 104.0 + UP * [22.0, -18.0, -48.0][step as usize % 3],
                    );
                    Brush::drawn_out(
                        &[
                            root,
                            root + out,
                            root + out + axes.right * 52.0,
                            root + axes.right * 52.0,
                        ],
                        UP,
                        Cover::Fitted("{frond"),
                    )
                };
                (0..6).map(frond).collect()
            }
            Tree::Fir => {
                self.detail.push(Brush::column(foot, 9.0, 96.0, tiled("bark")));
                let bough = |step: i32| {
                    let axes = around(step, 6.0);
                    let corner = foot + UP * 76.0 - axes.forward * 64.0;
                    let outline = [
                        corner,
                        corner + axes.forward * 128.0,
                        corner + axes.forward * 128.0 + axes.right,
                        corner + axes.right,
                    ];
                    Brush::drawn_out(&outline, UP * height, Cover::Fitted("{fir"))
                };
                (0..3).map(bough).collect()
            }
            Tree::None => {
                self.detail.push(Brush::block(
                    foot - at(4.0, 4.0, 0.0),
                    foot + at(4.0, 4.0, 200.0),
                    tiled("iron"),
                ));
                self.light(foot + at(24.0, 24.0, 150.0));
                let head = Brush::block(
                    foot + at(-14.0, -14.0, 200.0),
                    foot + at(14.0, 14.0, 212.0),
                    Cover::Fitted("lamp"),
                );
                return self.add("func_illusionary", &[("_minlight", "255")], [head]);
            }
        };
        self.add(
            "func_illusionary",
            &[("rendermode", "4"), ("renderamt", "255"), ("_minlight", "110")],
            leaves,
        );
    }

    fn parapets(&mut self, cell: Cell, foot: Vec3) {
        for way in WAYS.into_iter().filter(|&way| self.plan.thing(step(cell, way, 1)) != b'H') {
            if self.plan.floors(step(cell, way, 1)).is_some_and(|floors| floors[1] < foot.z - 24.0)
            {
                let (out, along) = (direction(way), direction([way[1], way[0]]) * (CELL / 2.0));
                let (inner, outer) =
                    (foot + out * 36.0 - along, foot + out * 48.0 + along + UP * 40.0);
                self.detail.push(Brush::block(inner, outer, tiled(self.theme.stone)));
            }
        }
    }

    fn ladder(&mut self, cell: Cell, foot: Vec3) {
        let rise = |way| Some((way, self.plan.level(step(cell, way, 1))? - foot.z));
        let (way, height) = WAYS
            .into_iter()
            .filter_map(rise)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .expect("a ladder leads up");
        let (out, along) = (direction(way), direction([way[1], way[0]]) * 16.0);
        let block = |depth: f32, cover| {
            Brush::block(
                foot + out * (48.0 - depth) - along,
                foot + out * 48.0 + along + UP * height,
                cover,
            )
        };
        self.add(
            "func_illusionary",
            &[("rendermode", "4"), ("renderamt", "255")],
            [block(2.0, Cover::Tiled("{ladder", 1.0))],
        );
        self.add("func_ladder", &[], [block(6.0, tiled("aaatrigger"))]);
    }

    /// The direction from wall to wall of the passage that a cell is in.
    fn across(&self, cell: Cell) -> Vec3 {
        let is_closed = |way| {
            self.plan.is_building(step(cell, way, 1))
                || self.plan.thing(step(cell, way, 1)) == self.plan.thing(cell)
        };
        if is_closed([1, 0]) && is_closed([-1, 0]) { at(1.0, 0.0, 0.0) } else { at(0.0, 1.0, 0.0) }
    }

    /// A wall across a cell, with an opening that is filled by a door or by glass.
    fn partition(&mut self, cell: Cell, foot: Vec3, kind: u8) {
        let along = self.across(cell);
        let through = at(along.y, along.x, 0.0);
        let piece = |[from, to]: [f32; 2], [low, high]: [f32; 2], half: f32, covers: Covers| {
            Brush::block(
                foot + along * from + UP * low - through * half,
                foot + along * to + UP * high + through * half,
                covers,
            )
        };
        let (wall, sill) = (tiled(self.theme.stone).into(), if kind == b'G' { 36.0 } else { 0.0 });
        self.detail.extend(
            [[-48.0, -36.0], [36.0, 48.0]].map(|jamb| piece(jamb, [0.0, HEADROOM], 8.0, wall)),
        );
        self.detail.push(piece([-36.0, 36.0], [120.0, HEADROOM], 8.0, wall));
        let leaf = |texture| {
            piece([-36.0, 36.0], [sill, 120.0], 2.0, Covers(Cover::Fitted(texture), tiled("iron")))
        };
        match kind {
            b'D' => {
                let hinge = piece([-38.0, -34.0], [56.0, 64.0], 2.0, tiled("origin").into());
                self.add(
                    "func_door_rotating",
                    &[("speed", "220"), ("distance", "90"), ("_minlight", "70")],
                    [leaf("steeldoor"), hinge],
                );
            }
            b'S' => {
                let angles = if along.x > 0.0 { "0 0 0" } else { "0 90 0" };
                self.add(
                    "func_door",
                    &[("angles", angles), ("speed", "200"), ("lip", "4"), ("_minlight", "70")],
                    [leaf("steeldoor")],
                );
            }
            _ => {
                self.detail.push(piece([-36.0, 36.0], [0.0, sill], 8.0, wall));
                self.add(
                    "func_breakable",
                    &[("health", "10"), ("rendermode", "2"), ("renderamt", "70")],
                    [leaf("glass")],
                );
            }
        }
    }

    /// Its curve is six straight pieces.
    fn arch(&mut self, cell: Cell, [low, high]: [Vec3; 2]) {
        let along = self.across(cell);
        let (through, half) = (at(along.y, along.x, 0.0), (high - low).dot(along) / 2.0);
        let (middle, stone) = (low.lerp(high, 0.5) - through * 16.0, tiled(self.theme.stone));
        let (spring, crown) = (96.0, HEADROOM - 8.0);
        let top = if self.plan.is_roofed(cell) { HEADROOM } else { HEADROOM + 32.0 };
        let curve = |step: i32| {
            let (sin, cos) = libm::sincosf(step as f32 * PI / 6.0);
            [cos * (half - 12.0), spring + sin * (crown - spring)].map(libm::roundf)
        };
        let point = |[by, up]: [f32; 2]| middle + along * by + UP * up;
        for [from, to] in (0..6).map(|step| [curve(step), curve(step + 1)]) {
            let outline = [from, to, [to[0], top], [from[0], top]].map(point);
            self.detail.push(Brush::drawn_out(&outline, through * 32.0, stone));
        }
        for side in [-1.0, 1.0] {
            self.detail.push(Brush::block(
                point([side * half, 0.0]),
                point([side * (half - 12.0), top]) + through * 32.0,
                stone,
            ));
        }
        if top > HEADROOM {
            let (from, to) =
                (point([-half, top]) - through * 4.0, point([half, top + 24.0]) + through * 36.0);
            self.detail.push(Brush::block(from, to, Cover::Banded(self.theme.cornice)));
        }
    }
}
