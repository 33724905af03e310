//! The mesh pass: pipes, panels, beams and posters. It is a hash of the seed, the cell and the room,
//! and is made anew for each frame, so collision, paths and saves cannot know of it.

use temblor_render::{CELL_HEIGHT, CellScene, Patch, Tile};

use super::View;
use super::fittings::{CEILING, Part, fit};
use crate::art::{self, Prop, Trim, frame};
use crate::dice::{Dice, Topic};
use crate::effects::MOVE_TICKS;
use crate::floor::{Feature, Kind};
use crate::place::heading;

/// For each level of detail, the radius in cells and the most pieces.
pub(crate) const DETAILS: [(i32, usize); 3] = [(4, 128), (8, 256), (16, 512)];

/// The most blocks of wall that are shown on the move, and how far off.
const MAX_MOVING: usize = 150;
const MOVING_REACH: i8 = 11;

const UPRIGHT: Tile = frame(art::PIPE, 1);

const fn pipe(out: u8, height: u8, width: u8) -> Part {
    Part([0, 100, out, out + width, height, height + width], [art::PIPE, art::METAL, art::METAL])
}

const fn sheet(extent: [u8; 4], tile: Tile) -> Part {
    Part([extent[0], extent[1], 1, 2, extent[2], extent[3]], [tile, Tile::NONE, Tile::NONE])
}

impl View<'_> {
    /// Where a plot has just been rewritten, its old walls sink and its new ones come down.
    pub(super) fn add_moving_walls(&self, scene: &mut CellScene) {
        let mut left = if self.are_walls_moving { MAX_MOVING } else { return };
        for index in 0..scene.patches().len() {
            let patch = scene.patches()[index];
            let at = self.origin.step(patch.cell.map(i32::from));
            let is_shown = left > 0
                && patch.cell != [0; 2]
                && patch.cell.iter().all(|part| part.abs() < MOVING_REACH);
            if is_shown
                && let Some((was_wall, ticks)) = self.world.effects.moving_wall(at)
                && was_wall != self.world.floor.cell(at).is_wall()
            {
                // Each block starts a little later than the last.
                let lag = (at.index() * 37 % 32) as u16;
                let edge = ((ticks + lag).saturating_sub(32).min(MOVE_TICKS - 32)
                    * u16::from(CEILING)
                    / (MOVE_TICKS - 32)) as u8;
                let [low, high] = if was_wall { [0, edge] } else { [edge, CEILING] };
                scene.add_box(fit(
                    &patch,
                    0,
                    &Part([0, 100, 0, 100, low, high], [art::CRACKED; 3]),
                ));
                left -= 1;
            }
        }
    }

    /// The nearest cells are dressed first, so that it is the far ones that the cap leaves bare.
    pub(super) fn add_trim(&self, scene: &mut CellScene, detail: usize) {
        let (radius, mut left) = DETAILS[detail.min(DETAILS.len() - 1)];
        for band in [0..radius * radius / 4, radius * radius / 4..radius * radius] {
            for index in 0..scene.patches().len() {
                let patch = scene.patches()[index];
                let [x, y] = patch.cell.map(i32::from);
                if left > 0 && band.contains(&(x * x + y * y)) {
                    self.dress(scene, &patch, &mut left);
                }
            }
        }
    }

    fn dress(&self, scene: &mut CellScene, patch: &Patch, left: &mut usize) {
        let (floor, at) = (&self.world.floor, self.origin.step(patch.cell.map(i32::from)));
        let cell = floor.cell(at);
        if matches!(cell.kind(), Kind::Wall | Kind::Door | Kind::Lift) {
            return;
        }
        // What runs along a room is the room's choice, and what hangs on a wall is the cell's.
        let room = Dice::new(floor.record.seed, Topic::Dressing)
            .with((at.plot().index() << 5 | cell.slot()) as u32);
        let (mut own, trim, runs) =
            (room.with(at.index() as u32), cell.finish().trim, { room }.bits());
        if trim == Trim::Wild && own.chance(30) {
            let place = patch.cell.map(|part| f32::from(part) + 0.5 + own.swing() * 0.35);
            let size = 0.45 + own.swing() * 0.18;
            let (foot, tile) =
                if own.chance(60) { (CELL_HEIGHT - size, art::TENDRIL) } else { (0.0, art::SPIKE) };
            self.stand(scene, place, foot, [size * 0.8, size], tile);
            *left -= 1;
        }
        let is_infected = self.world.state.aftermath.is_infected(floor.record.number, at.plot());
        let is_by_wall = patch.walls != [Tile::NONE; 4] && !cell.feature().is_furniture();
        // How many cells in a hundred have what, of what size, and whether it hangs.
        let (percent, prop, size, hangs) = match trim {
            _ if is_infected => (30, Prop::Glass, 0.2, false),
            Trim::Sheets => (14, Prop::Sheet, 0.66, true),
            Trim::Stalls if is_by_wall => (30, Prop::Stall, 0.85, false),
            Trim::Grove if is_by_wall => (26, Prop::Tree, 0.8, false),
            _ => (0, Prop::Glass, 0.0, false),
        };
        if *left > 0 && percent > 0 && patch.cell != [0; 2] && own.with(1).chance(percent) {
            let place = patch.cell.map(|part| f32::from(part) + 0.5 + own.swing() * 0.2);
            self.stand(
                scene,
                place,
                if hangs { CELL_HEIGHT - size } else { 0.0 },
                [size; 2],
                prop.tile(),
            );
            *left -= 1;
        }
        let is_heaving = self.world.state.shift.is_near(at.plot());
        let mut add = |side: usize, part: &Part| {
            if *left > 0 {
                *left -= 1;
                scene.add_box(fit(patch, side, part));
            }
        };
        let shape = floor.plot(at.plot()).rooms[cell.slot() % 16];
        let long = usize::from(shape.high[1] - shape.low[1] > shape.high[0] - shape.low[0]);
        if matches!(trim, Trim::Public | Trim::Plant)
            && at.xy()[long] % 3 == 1
            && cell.feature() != Feature::Lamp
        {
            let tile = if trim == Trim::Plant { art::METAL } else { art::CONCRETE };
            add(long, &Part([0, 100, 40, 60, CEILING - 11, CEILING], [tile; 3]));
        }
        for side in (0..4).filter(|&side| patch.walls[side] != Tile::NONE) {
            let (run, roll) = (runs >> (4 * side) & 15, own.below(100));
            match (trim, run) {
                (Trim::Plant, _) => {
                    add(side, &pipe(2, 102, 10));
                    if run < 8 {
                        add(side, &pipe(1, 12 + 9 * (run % 4) as u8, 6));
                    }
                }
                (Trim::Public, 0..7) => add(side, &pipe(1, 106, 5)),
                (Trim::Homely, 0..3) => add(side, &pipe(1, 8, 4)),
                _ => {}
            }
            if cell.feature().is_furniture() && cell.facing() == side {
                continue;
            }
            if is_heaving && roll % 5 < 3 {
                // With the wave near, blocks of the wall slide out and in, even in a shelter.
                let swing =
                    heading((self.world.state.tick % 360) as f32 * 2.0 + roll as f32 * 40.0)[1];
                let (out, low) = ((17.0 + swing * 16.0) as u8, 8 + 20 * (roll % 4) as u8);
                add(
                    side,
                    &Part(
                        [14, 86, 0, out, low, low + 48],
                        [patch.walls[side], art::CRACKED, art::CRACKED],
                    ),
                );
                continue;
            }
            let poster = frame(art::POSTER, (roll % 3) as u8);
            match (trim, roll) {
                (Trim::Public | Trim::Homely, 0..10) => add(side, &sheet([30, 68, 52, 98], poster)),
                (Trim::Public | Trim::Plant, 10..17) => {
                    add(side, &sheet([30, 70, 42, 100], frame(art::BANNER, cell.faction().min(4))))
                }
                (Trim::Public, 17..23) | (Trim::Plant, 17..33) => {
                    add(side, &Part([32, 68, 0, 8, 56, 92], [art::PANEL, art::METAL, art::METAL]))
                }
                (Trim::Homely, 23..33) => add(
                    side,
                    &Part([22, 78, 2, 9, 10, 42], [frame(art::PANEL, 1), art::METAL, art::METAL]),
                ),
                (Trim::Public, 33..38) | (Trim::Plant, 33..50) => {
                    add(side, &Part([74, 83, 2, 11, 0, CEILING], [UPRIGHT; 3]))
                }
                _ => {}
            }
        }
    }
}
