//! What the player sees. Nothing here changes the game.
//!
//! A scene is made in passes: rays find the cells in view, `fittings` adds their doors and furniture,
//! `trim` the pipes, panels and beams, and `figures` the billboards and particles.

mod figures;
mod fittings;
mod hud;
mod map;
mod pages;
mod rows;
mod sheets;
mod trim;

use temblor_base::math;
use temblor_render::{Air, CellEye, CellScene, Patch, Sighting, Tile};

pub use self::hud::Labels;
use crate::actors::{ActorId, Body, Layer};
use crate::art::{self, Decor, frame};
use crate::dice::{Dice, Topic};
use crate::floor::{Cell, DOOR_REACH, Kind};
use crate::generate::Rule;
use crate::place::{CellAt, Offset, Point, dot, heading, length, scaled};
use crate::play::{Page, Perk};
use crate::shift::{AT_THE_HATCH, Phase};
use crate::world::{SECOND, World};

const EYE_HEIGHT: f32 = 0.72;
/// The actors that a door looks at to see whether it should be open.
const MAX_NEAR_DOOR: usize = 48;

/// The player's choices about the picture.
#[derive(Clone, Copy)]
pub(crate) struct ViewOptions {
    /// The tangent of half the view's angle across.
    pub(crate) tangent: f32,
    /// From 0 to 2: how far and how much the mesh pass draws.
    pub(crate) detail: usize,
    pub(crate) columns: usize,
    pub(crate) glance: Glance,
    /// How far the player walked in the last tick.
    pub(crate) stride: Offset,
}

/// How a frame that falls between two ticks differs from the last of them.
#[derive(Clone, Copy, Default)]
pub struct Glance {
    /// The part of that tick that is not yet due to be shown.
    pub behind: f32,
    /// The degrees up and to the right to add, for the keys and the sticks, and for the mouse.
    pub turns: [[f32; 2]; 2],
}

/// What every pass needs to know.
struct View<'a> {
    world: &'a World,
    /// The eye's cell, from whose corner the scene is measured.
    origin: CellAt,
    eye: CellEye,
    /// As in [`Glance`].
    behind: f32,
    /// What the lamps are giving, in 256ths.
    power: i32,
    /// The light that the player's own lamp adds at no distance.
    torch: f32,
    /// The square of the distance at which that has halved.
    throw: f32,
    is_flickering: bool,
    are_walls_moving: bool,
}

impl World {
    pub(crate) fn compose(&self, scene: &mut CellScene, options: ViewOptions) {
        let (player, tick) = (&self.state.player, self.state.tick);
        let mut tremor = Dice::new(tick / 2, Topic::Dressing);
        let shake = f32::from(self.effects.quake) * 0.0007
            + if self.state.is_exposed(&self.floor, self.actors.player_at()) { 0.004 } else { 0.0 };
        let bob = heading(player.pace * (360.0 / 1.4))[1] * 0.0035 * length(player.velocity);
        let sunk = if player.health == 0 {
            math::min(f32::from(player.asleep) * 0.006, 0.55)
        } else {
            0.0
        };
        let (behind, is_free) = (options.glance.behind, !self.state.panel.is_open());
        let behind = if is_free { behind } else { 0.0 };
        let at = self.actors.player_at().moved(scaled(options.stride, -behind));
        let [pitch, bearing] = player.angles_with(is_free.then_some(options.glance.turns));
        let ([x, y], [level, rise]) = (at.within(), heading(pitch));
        scene.eye = CellEye {
            at: [x, y, EYE_HEIGHT + bob - sunk + tremor.swing() * shake],
            facing: heading(bearing),
            tangent: options.tangent,
            rise: rise / level + tremor.swing() * shake + f32::from(self.effects.flash) * 0.004,
        };
        if let Some(subject) = self.subject() {
            // It is brought into the part of the screen that the panel leaves.
            let way = self.actors.player_at().to(subject);
            let facing = scaled(way, 1.0 / (length(way) + 1e-6));
            scene.eye.facing = if length(way) > 0.1 { facing } else { scene.eye.facing };
            scene.eye.rise = -0.32 * options.tangent;
        }
        scene.air = self.air();
        let power = self.power();
        let is_flickering = tick / 64 % 3 == 0 && Dice::new(tick / 4, Topic::Shift).chance(40);
        let (torch, throw) = match (self.state.has_light(), self.state.gear.has(Perk::CellarEyes)) {
            (true, _) if self.floor.kind().rule == Rule::Dark || power < 128 => (135.0, 18.0),
            (true, _) | (_, true) => (66.0, 12.0),
            _ => (44.0, 4.0),
        };
        let torch = torch + f32::from(self.effects.flash) * 26.0;
        let view = View {
            world: self,
            origin: at.cell(),
            eye: scene.eye,
            behind,
            power,
            torch,
            throw,
            are_walls_moving: self.effects.are_walls_moving(),
            is_flickering,
        };
        scene.cast(options.columns, &mut |x, y| view.sight([x, y]));
        view.add_fittings(scene);
        view.add_moving_walls(scene);
        view.add_trim(scene, options.detail);
        view.add_figures(scene);
    }

    /// Where whoever is speaking is, or whatever is being read.
    fn subject(&self) -> Option<Point> {
        let (panel, player) = (&self.state.panel, self.actors.player_at());
        match panel.page() {
            Page::Talk | Page::Offer | Page::Passage if panel.with != ActorId::PLAYER => {
                Some(self.actors.shown_at(&self.state, panel.with, 0.0))
            }
            Page::Passage if self.state.passage.title() == AT_THE_HATCH.as_bytes() => {
                self.guide().hatch().map(|(hatch, _)| hatch.centre())
            }
            Page::Passage if self.state.passage.prop != 0 => {
                Some(self.floor.middle_of(player.plot()))
            }
            Page::Passage => Some(player),
            _ => None,
        }
    }

    /// What the lamps are giving, in 256ths. They fail as the siren ends, and again and again in the wave.
    fn power(&self) -> i32 {
        let (tick, shift) = (self.state.tick, &self.state.shift);
        let stutters = |percent| Dice::new(tick / 5, Topic::Shift).chance(percent);
        let swell = |degrees: f32, depth: f32| {
            math::round(heading((tick % 3600) as f32 * degrees)[1] * depth)
        };
        match shift.phase() {
            Phase::Calm if self.state.is_buzzing(&self.floor) && stutters(45) => 130,
            Phase::Calm if self.floor.kind().rule == Rule::Digestion => 226 + swell(4.0, 30.0),
            Phase::Calm => 256,
            Phase::Siren if shift.left < 6 * SECOND && stutters(70 - shift.left / 6) => 50,
            Phase::Siren if self.is_sheltered() => 256,
            Phase::Siren => 190 + swell(3.0, 60.0),
            Phase::Wave if self.state.scene.is_knocking() => 96,
            Phase::Wave if shift.elapsed() % (9 * SECOND) < 2 * SECOND => 30,
            Phase::Wave if stutters(12) => 110,
            Phase::Wave => 215,
        }
    }

    fn is_sheltered(&self) -> bool {
        self.floor.is_shelter(self.actors.player_at())
    }

    fn air(&self) -> Air {
        let (kind, effects, player) = (self.floor.kind(), &self.effects, &self.state.player);
        let is_exposed = self.state.is_exposed(&self.floor, self.actors.player_at());
        let (fog, light, wash) = match self.state.shift.phase() {
            Phase::Calm
                if self
                    .state
                    .aftermath
                    .is_infected(self.floor.record.number, self.actors.player_plot()) =>
            {
                ([22, 52, 16], [205, 255, 180], [60, 160, 20, 16])
            }
            Phase::Calm => (kind.fog_colour, kind.light_colour, [0; 4]),
            _ if self.is_sheltered() => (kind.fog_colour, [255, 214, 170], [0; 4]),
            Phase::Siren => ([26, 6, 4], [255, 170, 150], [160, 0, 0, 10]),
            Phase::Wave => {
                ([58, 16, 52], [255, 190, 215], [120, 0, 110, if is_exposed { 14 } else { 0 }])
            }
        };
        // The span renderer's palette would carry the light's colour into the map's.
        let light = if self.state.panel.page() == Page::Map { [u8::MAX; 3] } else { light };
        let tint = match () {
            () if player.health == 0 => [70, 0, 0, player.asleep.min(170)],
            () if player.asleep > 0 => {
                [0, 0, 0, (100 - player.asleep.abs_diff(100).min(100)).saturating_mul(6)]
            }
            () if effects.pain > 0 => [200, 10, 0, effects.pain.saturating_mul(3)],
            () if effects.gain > 0 => [230, 200, 110, effects.gain.saturating_mul(2)],
            () => wash,
        };
        let reach =
            math::clamp(25.0 - 1.45 * effects.fog - if is_exposed { 4.0 } else { 0.0 }, 7.0, 24.0);
        let spare = |[red, green, blue]: [u8; 3]| [red, green, blue, 0];
        Air { reach, fog: spare(fog), light: spare(light), tint }
    }
}

impl View<'_> {
    /// Where a place is in the scene.
    #[inline]
    fn place(&self, at: Point) -> Offset {
        let [x, y] = self.origin.centre().to(at);
        [x + 0.5, y + 0.5]
    }

    /// The light at a place in the scene, given what the lamps would make it.
    #[inline]
    fn lit(&self, lamps: i32, [x, y]: Offset) -> u8 {
        let squared = (x - self.eye.at[0]) * (x - self.eye.at[0])
            + (y - self.eye.at[1]) * (y - self.eye.at[1]);
        let torch = if squared < 81.0 {
            math::round(self.torch * (1.0 - squared / 81.0) * self.throw / (self.throw + squared))
        } else {
            0
        };
        (((lamps * self.power) >> 8) + torch).min(230) as u8
    }

    /// The light on something that stands at a place in the scene, if that is in view.
    fn light_at(&self, scene: &CellScene, [x, y]: Offset) -> Option<u8> {
        let patch = scene.patch_at(math::round(x - 0.499), math::round(y - 0.499))?;
        Some(light_in(patch))
    }

    /// How far a door's leaf has slid, from 0 to 1. That depends only on who is near it.
    fn openness(&self, at: CellAt) -> f32 {
        let mut least = DOOR_REACH * DOOR_REACH;
        if !self.world.floor.is_sealed(at) {
            for layer in [Layer::People, Layer::Monsters] {
                self.world.actors.near(
                    layer,
                    (at.centre(), DOOR_REACH + 0.4),
                    MAX_NEAR_DOOR,
                    &mut |id, actor, _| {
                        let offset = at.centre().to(self.world.actors.shown_at(
                            &self.world.state,
                            id,
                            self.behind,
                        ));
                        // Those who only stand by a door leave it shut.
                        let is_passing = actor.stride() != [0.0; 2]
                            || actor.body() == Body::Player
                            || actor.at().cell() == at;
                        if is_passing {
                            least = math::min(least, dot(offset, offset));
                        }
                    },
                );
            }
        }
        math::clamp((DOOR_REACH - math::sqrt(least)) * 1.5, 0.0, 1.0)
    }

    /// A cell as it looks: a wall that is still coming down has floor under it.
    #[inline]
    fn cell(&self, at: CellAt) -> Cell {
        let mut cell = self.world.floor.cell(at);
        if self.are_walls_moving
            && cell.is_wall()
            && matches!(self.world.effects.moving_wall(at), Some((false, _)))
        {
            cell.set_kind(Kind::Floor);
            (cell.decor, cell.light) = (Decor::Ruin as u8, 80);
        }
        cell
    }

    fn sight(&self, [x, y]: [i32; 2]) -> Sighting {
        let (floor, at) = (&self.world.floor, self.origin.step([x, y]));
        let cell = self.cell(at);
        if cell.is_wall() {
            return Sighting::Solid;
        }
        // Clockwise from the west, so that each corner is between two sides.
        const AROUND: [[i32; 2]; 8] =
            [[-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1]];
        let mut around = [cell; 8];
        around.iter_mut().zip(AROUND).for_each(|(to, step)| *to = self.cell(at.step(step)));
        let finish = cell.finish();
        // One room in sixteen has a lamp that is about to go.
        let room = (at.plot().index() << 5 | cell.slot()) as u32;
        let is_out = room.wrapping_mul(0x9e37_79b1) >> 28 == 7
            && self.is_flickering
            && cell.kind() != Kind::Door;
        let (mut light, mut walls) = ([0; 4], [Tile::NONE; 4]);
        for side in 0..4 {
            let sharers =
                [cell, around[2 * side], around[2 * side + 1], around[(2 * side + 2) % 8]];
            let open = sharers.iter().filter(|cell| !cell.is_wall()).count();
            let total: i32 = sharers.iter().map(|cell| i32::from(cell.light)).sum();
            // A mean in which walls count for a little, which darkens corners.
            let lamps = (total * [0, 190, 116, 82, 64][open]) >> (8 + u32::from(is_out));
            let corner = [x + [0, 1, 1, 0][side], y + [0, 0, 1, 1][side]];
            light[side] = self.lit(lamps, corner.map(|part| part as f32));
            if Cell::is_wall(around[2 * side]) {
                walls[side] = finish.wall;
            }
        }
        let is_water = cell.kind() == Kind::Water;
        let ground = if is_water {
            frame(art::WATER, (self.world.state.tick / 12 % 4) as u8)
        } else {
            finish.floor
        };
        let patch = Patch {
            cell: [x as i8, y as i8],
            floor: ground,
            ceiling: finish.ceiling,
            walls,
            light,
        };
        let is_shut =
            floor.door(at).is_some_and(|door| door.kind().has_leaf()) && self.openness(at) == 0.0;
        if is_shut { Sighting::Shut(patch) } else { Sighting::Open(patch) }
    }
}

#[inline]
fn light_in(patch: &Patch) -> u8 {
    (patch.light.iter().map(|&light| u32::from(light)).sum::<u32>() / 4) as u8
}
