//! A map's ground, buildings and sky, and what is on its walls.

use temblor_base::Vec3;

use super::brush::{Brush, Cover, Covers};
use super::plan::{BOTTOM, CELL, Cell, HEADROOM, TOP, WAYS, direction, step};
use super::{Site, Tree};
use crate::noise::grain;
use crate::strike::mesh::UP;

/// The height of a stair, at most.
const RISER: f32 = 12.0;

pub(super) fn tiled(texture: &'static str) -> Cover {
    let scale = match texture {
        "redrock" => 3.0,
        "crag" | "snow" | "sand" | "asphalt" | "sky" => 2.0,
        "ochre" | "limewash" | "terracotta" | "cladding" | "concrete" | "bunker" => 2.0,
        "iron" | "bark" => 1.0,
        "brick" => 1.25,
        _ => 1.5,
    };
    Cover::Tiled(texture, scale)
}

impl Site {
    pub(super) fn build_shell(&mut self) {
        self.lay_ground();
        self.raise_buildings();
        for cell in self.plan.cells().filter(|_| self.theme.is_chamfered) {
            self.chamfer(cell);
        }
        for way in WAYS {
            self.dress_walls(way);
        }
    }

    fn wall_of(&self, cell: Cell) -> &'static str {
        self.theme.walls[(self.plan.house_dice(cell, 131) * 4.0) as usize]
    }

    /// Fills the half of a cell that lies in a corner. Rock leans back, and a wall gets a cornice.
    fn chamfer(&mut self, cell: Cell) {
        let (plan, theme) = (&self.plan, self.theme);
        let Some(([dx, dy], floor)) = plan.corner(cell).zip(plan.level(cell)) else { return };
        let neighbours = [[dx, 0], [0, dy]].map(|way| step(cell, way, 1));
        let top = match plan.is_roofed(cell) {
            true => floor + HEADROOM,
            false => plan.roof(neighbours[0]).min(plan.roof(neighbours[1])),
        };
        let [east, south] = [[dx, 0], [0, dy]].map(|way| direction(way) * (CELL / 2.0));
        let outline = |z: f32, reach: f32| {
            let corner = plan.middle(cell, z) + east + south;
            [corner, corner - east * reach, corner - south * reach]
        };
        let wall = self.wall_of(neighbours[0]);
        let is_rock = wall == theme.wild_wall;
        let reach = if is_rock && !plan.is_roofed(cell) { 1.0 } else { 2.0 };
        self.detail.push(Brush::between(&outline(floor, 2.0), &outline(top, reach), tiled(wall)));
        if !is_rock {
            for (z, height, cover) in [
                (floor, 28.0, tiled(theme.plinth)),
                (top - 24.0, 24.0, Cover::Banded(theme.cornice)),
            ] {
                self.trim.push(Brush::drawn_out(&outline(z, 2.125), UP * height, cover));
            }
        }
    }

    fn lay_ground(&mut self) {
        let (plan, theme) = (&self.plan, self.theme);
        let floor = |cell| {
            let is_terrace = plan.level(cell) > Some(64.0) && theme.wild_wall.is_empty();
            let is_paved = b".AB".contains(&plan.thing(cell)) || is_terrace;
            let kind = if plan.is_roofed(cell) { 2 } else { usize::from(is_paved) };
            Some((plan.floors(cell)?[0], theme.floors[kind]))
        };
        for (cells, (height, texture)) in plan.rectangles(floor) {
            let [low, high] = plan.corners(cells, [BOTTOM, height]);
            self.structure.push(Brush::block(
                low,
                high,
                Covers(tiled(theme.stone), tiled(texture)),
            ));
        }
        for (cells, ()) in plan.rectangles(|cell| (plan.ground(cell) == b'~').then_some(())) {
            let [low, high] = plan.corners(cells, [0.0, 20.0]);
            self.structure.push(Brush::block(low, high, tiled("!water")));
        }
        for (cells, (way, [foot, head])) in plan.rectangles(|cell| plan.stairs(cell)) {
            let ([low, high], count) =
                (plan.corners(cells, [foot, head]), libm::ceilf((head - foot) / RISER));
            for stair in 0..count as i32 {
                // Each is drawn in from the side that the flight starts on.
                let back = direction(way) * libm::roundf(CELL * stair as f32 / count);
                let [under, over] = [stair, stair + 1]
                    .map(|it| libm::roundf(foot + (head - foot) * it as f32 / count));
                let low = Vec3 { z: under, ..low + back.map(|it| it.max(0.0)) };
                let high = Vec3 { z: over, ..high + back.map(|it| it.min(0.0)) };
                self.detail.push(Brush::block(
                    low,
                    high,
                    Covers(tiled(theme.plinth), tiled(theme.stone)),
                ));
            }
        }
    }

    /// Only the roofs by the streets have air over them. The rest is sky, which hides street from street.
    fn raise_buildings(&mut self) {
        let plan = &self.plan;
        let is_by_street = |[x, y]: Cell| {
            (0..9).any(|near| plan.is_outdoors([x - 1 + near % 3, y - 1 + near / 3]))
        };
        let mass = |cell| {
            let underside = plan.floors(cell).map_or(BOTTOM, |floors| floors[1] + HEADROOM);
            (!plan.is_outdoors(cell)).then(|| ([underside, plan.roof(cell)], self.wall_of(cell)))
        };
        for (cells, (heights, wall)) in plan.rectangles(mass) {
            let [low, high] = plan.corners(cells, heights);
            self.structure.push(Brush::block(
                low,
                high,
                Covers(tiled(wall), Cover::Overhead(self.theme.ceiling)),
            ));
        }
        for (cells, underside) in
            plan.rectangles(|cell| Some(if is_by_street(cell) { TOP } else { plan.roof(cell) }))
        {
            let [low, high] = plan.corners(cells, [underside, TOP + 32.0]);
            self.structure.push(Brush::block(low, high, tiled("sky")));
        }
    }

    /// Puts plinths, cornices, doors and windows on the walls that lie one way from open cells.
    fn dress_walls(&mut self, way: Cell) {
        let (plan, theme) = (&self.plan, self.theme);
        let behind = |cell| step(cell, way, 1);
        let is_built = |cell| self.wall_of(behind(cell)) != theme.wild_wall;
        // A strip's cells, between two heights, standing so far out from the wall.
        let strip = |cells: [Cell; 2], heights: [f32; 2], proud: f32, cover: Cover| {
            let ([low, high], across) =
                (plan.corners(cells, heights), direction(way) * (CELL - proud));
            Brush::block(
                low + across.map(|it| it.max(0.0)),
                high + across.map(|it| it.min(0.0)),
                cover,
            )
        };
        let mut trim = Vec::new();
        let is_hidden = |cell| theme.is_chamfered && plan.corner(cell).is_some();
        let foot = |cell| {
            let is_bare = plan.is_building(behind(cell)) && is_built(cell) && !is_hidden(cell);
            plan.level(cell).filter(|_| is_bare)
        };
        for (cells, floor) in plan.rectangles(foot) {
            trim.push(strip(cells, [floor, floor + 28.0], 2.0, tiled(theme.plinth)));
        }
        let eaves = |cell| {
            (plan.is_outdoors(cell) && !plan.is_outdoors(behind(cell)) && !theme.cornice.is_empty())
                .then(|| plan.roof(behind(cell)))
        };
        for (cells, roof) in plan.rectangles(eaves) {
            trim.push(strip(cells, [roof - 24.0, roof], 6.0, Cover::Banded(theme.cornice)));
        }

        let (inwards, along) = (-direction(way), direction([way[1], way[0]]));
        for cell in plan
            .cells()
            .filter(|&cell| plan.is_outdoors(cell) && b" .ABTC".contains(&plan.thing(cell)))
        {
            let Some(floor) = foot(cell) else { continue };
            let dice = grain(cell[0] * 4 + way[0], cell[1] * 4 + way[1], 132) + 0.5;
            let on_wall = plan.middle(cell, floor) - inwards * (CELL / 2.0);
            let panel = |texture, [width, height, up]: [f32; 3]| {
                let corner = on_wall + UP * up - along * (width / 2.0);
                Brush::block(
                    corner,
                    corner + along * width + UP * height + inwards * 3.0,
                    Covers(Cover::Fitted(texture), tiled("iron")),
                )
            };
            match (
                plan.thing(cell),
                theme.fixtures.get((dice * 2.0 * theme.fixtures.len() as f32) as usize),
            ) {
                (b'A', _) if dice < 0.6 => trim.push(panel("{sitea", [64.0, 64.0, 48.0])),
                (b'B', _) if dice < 0.6 => trim.push(panel("{siteb", [64.0, 64.0, 48.0])),
                (_, Some(&(texture, shape))) => {
                    trim.push(panel(texture, shape));
                    if theme.tree == Tree::Palm && shape[2] == 0.0 && dice < 0.11 {
                        let top = on_wall + UP * 148.0 - along * 44.0;
                        let slope = [
                            top,
                            top + inwards * 52.0 - UP * 22.0,
                            top + inwards * 52.0 - UP * 24.0,
                            top - UP * 2.0,
                        ];
                        trim.push(Brush::drawn_out(&slope, along * 88.0, Cover::Fitted("awning")));
                    }
                }
                // The ends of beams, or a drainpipe.
                _ if dice > 0.86 && theme.tree != Tree::None => {
                    trim.extend([-24.0, 24.0].map(|by| {
                        let end = on_wall + along * by + UP * 164.0;
                        Brush::block(
                            end,
                            end + along * 8.0 + UP * 8.0 + inwards * 24.0,
                            tiled("boards"),
                        )
                    }))
                }
                _ if dice > 0.86 => {
                    let rise = UP * (plan.roof(behind(cell)) - floor - 24.0);
                    trim.push(Brush::block(
                        on_wall,
                        on_wall + along * 6.0 + inwards * 6.0 + rise,
                        tiled("iron"),
                    ));
                }
                _ => {}
            }
        }
        self.trim.extend(trim);
    }
}
