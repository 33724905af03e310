//! The billboards: people, monsters, particles and the weapon in hand.

use temblor_base::math;
use temblor_render::{Billboard, CellScene, Tile};

use super::View;
use crate::actors::{
    Activity, Actor, ActorId, Actors, Body, Layer, Role, TURN_TICKS, Tactic, flag,
};
use crate::art::{self, Prop, frame};
use crate::effects::ParticleKind;
use crate::floor::Purpose;
use crate::generate::HOME_SPOT;
use crate::people::Trade;
use crate::place::{Offset, PlotId, Point, dot, heading, length, scaled};
use crate::play::{Item, PropUse, Upgrade};
use crate::world::State;

/// The most actors of each layer that are looked at for a frame, and the most that are drawn.
const MAX_CANDIDATES: usize = 768;
const MAX_FIGURES: usize = 160;
/// The depth of the weapon, which is before any wall.
const HAND_DEPTH: f32 = 0.1;

/// The upgrades that show in the flat: where from the cell in which the player wakes, how high, how big, and as what.
const FURNISHINGS: [(Upgrade, Offset, f32, f32, Prop); 4] = [
    (Upgrade::Geranium, [1.25, -0.9], 0.0, 0.5, Prop::Tree),
    (Upgrade::Wireless, [0.45, -2.2], 0.0, 0.45, Prop::Console),
    (Upgrade::Cat, [-0.9, -2.1], 0.23, 0.28, Prop::Cat),
    (Upgrade::Window, [0.1, 0.25], 0.0, 0.9, Prop::Painting),
];
/// Hats and bundles are drawn on those who are nearer than this.
const WORN_REACH: f32 = 9.0;

/// The frames of [`art::WORN`] that are carried. Those before them are worn on the head.
const BUNDLE: u8 = 2;
const BUCKET: u8 = 3;
const APRON: u8 = 4;

/// A sign that floats over someone or something, as a frame of [`art::BADGE`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Badge {
    Wanted,
    Steward,
    Trader,
}

/// How an actor is drawn.
struct Sprite {
    tile: Tile,
    height: f32,
    /// Its width, as a multiple of its height.
    girth: f32,
    /// The frames of [`art::WORN`] that are laid over it.
    worn: [Option<u8>; 2],
    badge: Option<Badge>,
}

/// The arm goes up before the blow, which is the moment to step back.
fn is_striking(actor: &Actor) -> bool {
    actor.activity() == Activity::Fight && actor.stride() == [0.0; 2] && actor.recovery < 6
}

fn monster_sprite(actor: &Actor) -> Sprite {
    let row = actor.breed().row();
    let is_roused =
        (if row.tactic == Tactic::Shield { !actor.is_shielded() } else { is_striking(actor) })
            || actor.activity() == Activity::Charge
            || (row.tactic == Tactic::Ambush && !actor.is_lurking());
    let is_elite = actor.role() == Role::Elite;
    Sprite {
        tile: frame(row.tile, if actor.is_alive() { is_roused.into() } else { 2 }),
        height: if is_elite { math::min(row.size * 1.6, 1.24) } else { row.size },
        girth: if is_elite { 1.25 } else { 1.0 },
        worn: [None; 2],
        badge: None,
    }
}

impl Actors {
    /// Where an actor is drawn: on the way from its last turn's place to its present one.
    pub(super) fn shown_at(&self, state: &State, id: ActorId, behind: f32) -> Point {
        let since = state.tick.wrapping_sub(id.index() as u32) % TURN_TICKS;
        let actor = &self[id];
        actor
            .at()
            .moved(scaled(actor.stride(), ((since + 1) as f32 - behind) / TURN_TICKS as f32 - 1.0))
    }
}

impl View<'_> {
    /// Adds a billboard at a place in the scene, and says whether that is in view.
    pub(super) fn stand(
        &self,
        scene: &mut CellScene,
        place: Offset,
        foot: f32,
        size: [f32; 2],
        tile: Tile,
    ) -> bool {
        let light = self.light_at(scene, place);
        light
            .inspect(|&light| {
                scene.add_billboard(Billboard {
                    place: self.eye.locate(place),
                    foot,
                    size,
                    tile,
                    light,
                    spare: [0; 2],
                })
            })
            .is_some()
    }

    pub(super) fn add_figures(&self, scene: &mut CellScene) {
        let world = self.world;
        self.add_hand(scene);
        self.add_props(scene);
        // Two circles, so that a crowd further off cannot use up the cap before those close by are seen.
        let (mut left, near, mut taken) = (MAX_FIGURES, 6.0, [0u64; 64]);
        for (layer, radius, beyond) in
            [(Layer::Monsters, 20.0, 0.0), (Layer::People, near, 0.0), (Layer::People, 20.0, near)]
        {
            let circle = (world.actors.player_at(), math::min(radius, scene.air.reach));
            world.actors.near(layer, circle, MAX_CANDIDATES, &mut |id, actor, squared| {
                let [x, y] = self.origin.to(actor.at().cell());
                let is_wanted = left > 0 && id != ActorId::PLAYER && squared >= beyond * beyond;
                if is_wanted && scene.patch_at(x, y).is_some() {
                    // A crowd is drawn as one to a cell, since more would only stand inside each other.
                    let is_one_of_many = actor.body() == Body::Person
                        && actor.activity() == Activity::Hide
                        && actor.role() == Role::None
                        && actor.neighbour().is_none()
                        && !world.guide().is_wanted(id)
                        && id != world.state.panel.with;
                    let (row, bit) = (&mut taken[y as usize % 64], 1 << (x as usize % 64));
                    if !is_one_of_many || core::mem::replace(row, *row | bit) & bit == 0 {
                        left -= usize::from(self.add_actor(scene, id, actor));
                    }
                }
            });
        }
        for particle in world.effects.particles.iter().filter(|particle| particle.life > 0) {
            let size = if particle.kind == ParticleKind::Steam as u16 { 0.2 } else { 0.035 };
            if particle.at.is_within(24.0, world.actors.player_at()) {
                self.stand(
                    scene,
                    self.place(particle.at),
                    particle.height,
                    [size; 2],
                    frame(art::SPECK, particle.kind as u8),
                );
            }
        }
    }

    /// What stands in the middles of plots and in the player's flat, and what is in the air.
    fn add_props(&self, scene: &mut CellScene) {
        let (world, player) = (self.world, self.world.actors.player_at());
        let mut stand = |at: Point, foot: f32, size: f32, tile: Tile| {
            // What the eye is inside would only fill the screen.
            at.is_within(24.0, player)
                && !at.is_within(0.35, player)
                && self.stand(scene, self.place(at), foot, [size; 2], tile)
        };
        for missile in world.state.missiles.flying() {
            let tile = [
                frame(art::SPECK, ParticleKind::Steam as u8),
                Prop::Brick.tile(),
                Prop::Bottle.tile(),
            ][missile.kind() as usize];
            stand(missile.at, missile.height(), 0.24, tile);
        }
        for (upgrade, offset, foot, size, prop) in FURNISHINGS {
            if world.floor.record.number == 0 && world.state.gear.owns(upgrade) {
                stand(
                    PlotId::LANDING.cell(HOME_SPOT).centre().moved(offset),
                    foot,
                    size,
                    prop.tile(),
                );
            }
        }
        let props = world.guide().props();
        let shown =
            props.iter().filter(|it| stand(world.floor.middle_of(it.plot), 0.0, it.size, it.tile));
        for prop in heapless::Vec::<_, 6>::from_iter(
            shown.filter(|it| it.usage != PropUse::Landmark && it.size < 1.0),
        ) {
            self.add_badge(
                scene,
                self.place(world.floor.middle_of(prop.plot)),
                prop.size + 0.06,
                Badge::Wanted,
            );
        }
    }

    fn add_actor(&self, scene: &mut CellScene, id: ActorId, actor: &Actor) -> bool {
        let place = self.place(self.world.actors.shown_at(&self.world.state, id, self.behind));
        let [right, depth] = self.eye.locate(place);
        let is_monster = actor.is_or_was_monster();
        // Someone who brushes past would only fill the screen.
        let is_partner = self.world.state.panel.is_open() && self.world.state.panel.with == id;
        let speaker = self.world.actors[self.world.state.panel.with].at();
        let is_in_the_way = !is_partner
            && self.world.state.panel.is_open()
            && depth < length(self.world.actors.player_at().to(speaker));
        if is_in_the_way || depth < if is_monster || is_partner { 0.2 } else { 0.6 } {
            return false;
        }
        let is_moving = actor.stride() != [0.0; 2];
        let is_mirrored = if is_moving {
            actor.turns & if actor.activity() == Activity::Flee { 2 } else { 4 } != 0
        } else {
            actor.who & 2 != 0
        };
        let Sprite { tile, height: size, girth, worn, badge } =
            if is_monster { monster_sprite(actor) } else { self.person_sprite(id, actor, depth) };
        if let Some(badge) = badge {
            self.add_badge(scene, place, size + 0.01, badge);
        }
        let Some(light) = self.light_at(scene, place) else { return false };
        let light = if actor.is(flag::REELING) { u8::MAX } else { light.saturating_add(12) };
        // Something small leaps as it comes close, or it would be under the screen's edge.
        let leaps = size < 0.7 && actor.activity() == Activity::Fight;
        let foot = if leaps { math::clamp((1.9 - depth) * 0.4, 0.0, 0.36) } else { 0.0 };
        let size = [if is_mirrored { -size } else { size } * girth, size];
        let figure = Billboard { place: [right, depth], foot, size, tile, light, spare: [0; 2] };
        scene.add_billboard(figure);
        for worn in worn.into_iter().flatten() {
            scene.add_billboard(Billboard {
                place: scaled(figure.place, 0.99),
                tile: frame(art::WORN, worn),
                ..figure
            });
        }
        true
    }

    fn person_sprite(&self, id: ActorId, actor: &Actor, depth: f32) -> Sprite {
        let (is_moving, mut worn, mut girth) = (actor.stride() != [0.0; 2], [None; 2], 1.0);
        let person = &self.world.census[actor.person_id()];
        // A pose has a man, a woman and a guard of each faction in turn.
        let figure = if actor.trade() == Trade::Guard { 2 } else { person.name.is_womans().into() };
        let pose = match actor.activity() {
            _ if !actor.is_alive() => art::FALLEN,
            _ if is_moving && dot(actor.forwards(), self.eye.facing) > 0.3 => art::LEAVING,
            _ if is_moving => art::WALKING,
            Activity::Fight if is_striking(actor) => art::STRIKING,
            Activity::Hide if !actor.who.is_multiple_of(3) => art::SITTING,
            Activity::Use
                if actor.aim == Purpose::Bed as u8 || actor.aim == Purpose::Kitchen as u8 =>
            {
                art::SITTING
            }
            _ => art::STANDING,
        };
        let looks = actor.who.wrapping_mul(0x9e37_79b1) >> 16;
        let height =
            actor.neighbour().map_or(0.82 + (looks % 8) as f32 * 0.022, |it| it.row().height);
        if actor.neighbour().is_none() {
            girth = 0.86 + (looks >> 3 & 7) as f32 * 0.05;
        }
        if [art::STANDING, art::WALKING].contains(&pose)
            && figure != 2
            && depth < WORN_REACH
            && actor.neighbour().is_none()
        {
            let carried = match actor.trade() {
                Trade::Cook | Trade::Medic => APRON,
                Trade::Cleaner => BUCKET,
                _ => BUNDLE,
            };
            let has_thing = actor.role() == Role::Porter
                || (Item::owned_by(person).is_some()
                    && (carried != BUNDLE || person.age.is_multiple_of(2)));
            worn = [
                Some((looks >> 6 & 3) as u8).filter(|&head| head < BUNDLE),
                has_thing.then_some(carried),
            ];
        }
        let badge = match actor.trade() {
            _ if self.world.guide().is_wanted(id) => Some(Badge::Wanted),
            _ if actor.neighbour().is_some() => None,
            Trade::Steward if depth < 7.0 => Some(Badge::Steward),
            Trade::Trader if depth < 7.0 => Some(Badge::Trader),
            _ => None,
        };
        let faction = actor.faction().index() as u8;
        let tile = match actor.neighbour() {
            _ if pose == art::FALLEN => frame(pose, faction),
            Some(neighbour) => frame(art::NEIGHBOUR, neighbour as u8),
            None => frame(pose, 3 * faction + figure),
        };
        Sprite { tile, height, girth, worn, badge: badge.filter(|_| actor.is_alive()) }
    }

    fn add_badge(&self, scene: &mut CellScene, place: Offset, height: f32, badge: Badge) {
        let hover = if badge == Badge::Wanted {
            0.025 + heading(self.world.state.tick as f32 * 5.0)[1] * 0.02
        } else {
            0.0
        };
        self.stand(
            scene,
            place,
            height + hover,
            [if badge == Badge::Wanted { 0.16 } else { 0.1 }; 2],
            frame(art::BADGE, badge as u8),
        );
    }

    fn add_hand(&self, scene: &mut CellScene) {
        let player = &self.world.state.player;
        let Some(weapon) = player.weapon().weapon().filter(|_| {
            player.health > 0 && player.asleep == 0 && !self.world.state.panel.is_open()
        }) else {
            return;
        };
        let since = weapon.blow.ticks.saturating_sub(player.recovery);
        let is_in_use = player.recovery > 0
            && if weapon.is_gun() { self.world.effects.flash > 0 } else { since < 10 };
        let ([sway, bob], speed) = (heading(player.pace * (360.0 / 2.8)), length(player.velocity));
        let recoil = math::min(f32::from(player.recovery) / f32::from(weapon.blow.ticks), 4.0);
        // In half widths of the screen.
        let unit = HAND_DEPTH * self.eye.tangent;
        let right = if is_in_use && weapon.ammunition.is_none() {
            0.3 - 0.03 * f32::from(since)
        } else {
            0.3
        } + sway * speed * 0.008;
        let foot = -0.575 - bob.abs() * speed * 0.008 - recoil * 0.05;
        scene.add_billboard(Billboard {
            place: [right * unit, HAND_DEPTH],
            foot: self.eye.at[2] + self.eye.rise * HAND_DEPTH + foot * unit,
            size: [0.62 * unit; 2],
            tile: frame(
                if is_in_use && weapon.missile.is_some() { art::FIST } else { weapon.tile },
                is_in_use.into(),
            ),
            light: self.light_at(scene, [0.5; 2]).unwrap_or(128).max(70),
            spare: [0; 2],
        });
    }
}
