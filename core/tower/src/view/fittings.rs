//! The boxes and billboards that are part of the game: doors, furniture, lamps and marks.

use temblor_render::{CELL_HEIGHT, CellBox, CellScene, Patch, Tile};

use super::{View, light_in};
use crate::art::{self, frame};
use crate::floor::{Door, DoorKind, Feature};
use crate::place::CellAt;

/// The top of a doorway.
const LINTEL: u8 = 100;
pub(super) const CEILING: u8 = (CELL_HEIGHT * 100.0) as u8;
/// Furniture further off than this is lost in the gloom.
const FURNITURE_REACH: i8 = 14;

/// A box in a cell, in hundredths: from and to along a wall, out from that, and up. Then its front, its
/// ends and its top.
pub(super) struct Part(pub(super) [u8; 6], pub(super) [Tile; 3]);

const fn plain(extent: [u8; 6], tile: Tile) -> Part {
    Part(extent, [tile; 3])
}

fn parts_of(feature: Feature) -> &'static [Part] {
    use art::*;
    match feature {
        Feature::Lamp => const { &[Part([32, 68, 42, 58, CEILING - 4, CEILING], [LAMP; 3])] },
        Feature::Bed => {
            const {
                &[
                    plain([4, 96, 1, 44, 6, 16], WOOD),
                    plain([5, 95, 2, 43, 16, 23], BLANKET),
                    plain([7, 26, 8, 38, 23, 27], ENAMEL),
                    plain([1, 4, 1, 44, 0, 38], WOOD),
                ]
            }
        }
        Feature::Sink => {
            const {
                &[
                    plain([30, 70, 0, 26, 34, 45], ENAMEL),
                    plain([46, 54, 4, 12, 0, 34], METAL),
                    plain([48, 52, 0, 12, 52, 55], METAL),
                ]
            }
        }
        Feature::Toilet => {
            const { &[plain([38, 62, 10, 40, 0, 22], ENAMEL), plain([34, 66, 0, 12, 20, 50], ENAMEL)] }
        }
        Feature::Stove => {
            const {
                &[
                    Part([24, 76, 0, 38, 0, 46], [STOVE, ENAMEL, GRATE]),
                    plain([32, 50, 10, 28, 46, 59], METAL),
                ]
            }
        }
        Feature::Screen => const { &[Part([26, 74, 0, 14, 54, 92], [SCREEN, WOOD, WOOD])] },
        Feature::Locker => const { &[Part([24, 76, 0, 30, 0, 95], [LOCKER, METAL, METAL])] },
        Feature::Bench => {
            const {
                &[
                    plain([5, 95, 0, 40, 38, 45], WOOD),
                    Part([10, 90, 2, 34, 0, 38], [frame(PANEL, 1), METAL, METAL]),
                    plain([66, 80, 22, 38, 45, 56], METAL),
                ]
            }
        }
        Feature::Table => {
            const {
                &[
                    plain([15, 85, 2, 42, 38, 42], WOOD),
                    plain([18, 22, 6, 38, 0, 38], WOOD),
                    plain([78, 82, 6, 38, 0, 38], WOOD),
                ]
            }
        }
        Feature::None | Feature::Fungus => &[],
    }
}

/// Stands a part against a side of a patch's cell.
pub(super) fn fit(patch: &Patch, side: usize, &Part(extent, [front, ends, top]): &Part) -> CellBox {
    let [first, last, near, far, bottom, height] =
        extent.map(|hundredths| f32::from(hundredths) * 0.01);
    let out = if side < 2 { [near, far] } else { [1.0 - far, 1.0 - near] };
    let (xs, ys, tiles) = if side.is_multiple_of(2) {
        (out, [first, last], [front, ends, top])
    } else {
        ([first, last], out, [ends, front, top])
    };
    let [x, y] = patch.cell.map(f32::from);
    CellBox {
        low: [x + xs[0], y + ys[0], bottom],
        high: [x + xs[1], y + ys[1], height],
        tiles,
        light: light_in(patch),
    }
}

impl View<'_> {
    pub(super) fn add_fittings(&self, scene: &mut CellScene) {
        let floor = &self.world.floor;
        for index in 0..scene.patches().len() {
            let patch = scene.patches()[index];
            let at = self.origin.step(patch.cell.map(i32::from));
            let (cell, is_near) =
                (floor.cell(at), patch.cell.iter().all(|part| part.abs() < FURNITURE_REACH));
            match cell.feature() {
                Feature::None => floor
                    .door(at)
                    .into_iter()
                    .for_each(|door| self.add_door(scene, &patch, at, door)),
                Feature::Fungus => {
                    let size = if self.world.floor.is_looted(at) { 0.25 } else { 0.5 };
                    self.stand(
                        scene,
                        patch.cell.map(|part| f32::from(part) + 0.5),
                        0.0,
                        [size; 2],
                        art::FUNGUS,
                    );
                }
                feature if is_near || feature == Feature::Lamp => {
                    for (index, part) in parts_of(feature).iter().enumerate() {
                        let mut shape = fit(&patch, cell.facing(), part);
                        let is_second_frame = match feature {
                            Feature::Screen => !self.world.state.shift.is_calm(),
                            Feature::Locker => self.world.floor.is_looted(at),
                            _ => false,
                        };
                        shape.tiles[cell.facing() % 2].0 += u8::from(is_second_frame && index == 0);
                        scene.add_box(shape);
                    }
                }
                _ => {}
            }
        }
        self.add_marks(scene);
    }

    fn add_door(&self, scene: &mut CellScene, patch: &Patch, at: CellAt, door: &Door) {
        let side = usize::from(door.axis) % 2;
        let (leaf, sign) = match door.kind() {
            DoorKind::None | DoorKind::Gap => return,
            DoorKind::Arch => (None, None),
            DoorKind::Leaf => (Some(art::DOOR), None),
            DoorKind::Hatch => (Some(art::HATCH), Some(art::SIGN)),
            DoorKind::Lift => (Some(art::LIFT_DOOR), Some(frame(art::SIGN, 1))),
        };
        let lintel = [sign.unwrap_or(art::CONCRETE), Tile::NONE, art::CONCRETE];
        scene.add_box(fit(patch, side, &Part([0, 100, 0, 100, LINTEL, CEILING], lintel)));
        if let Some(leaf) = leaf {
            let mut shape = fit(
                patch,
                side,
                &Part([0, 100, 46, 54, 0, LINTEL], [leaf, art::METAL, Tile::NONE]),
            );
            let slid = self.openness(at) * 0.94;
            shape.low[1 - side] += slid;
            shape.high[1 - side] += slid;
            scene.add_box(shape);
        }
    }

    fn add_marks(&self, scene: &mut CellScene) {
        let eye = self.origin.centre();
        for (index, mark) in self.world.floor.record.marks.iter().enumerate() {
            if mark.size == 0 || !mark.at.is_within(12.0, eye) {
                continue;
            }
            let (place @ [x, y], within) = (self.place(mark.at), mark.at.within());
            let Some(light) = self.light_at(scene, place) else { continue };
            let (half, height) = (f32::from(mark.size) / 512.0, f32::from(mark.height) / 256.0);
            let (extent, height, tiles) = match mark.height {
                // Each lies at a height of its own, so that two do not flicker through each other.
                0 => (
                    [half, half, 0.0],
                    0.012 + (index % 8) as f32 * 0.002,
                    [Tile::NONE, Tile::NONE, art::BLOOD],
                ),
                _ if (within[0] - 0.5).abs() > (within[1] - 0.5).abs() => {
                    ([0.0, half, half], height, [art::SCORCH, Tile::NONE, Tile::NONE])
                }
                _ => ([half, 0.0, half], height, [Tile::NONE, art::SCORCH, Tile::NONE]),
            };
            let [low, high] = [-1.0, 1.0]
                .map(|sign| [0, 1, 2].map(|axis| [x, y, height][axis] + sign * extent[axis]));
            scene.add_box(CellBox { low, high, tiles, light });
        }
    }
}
