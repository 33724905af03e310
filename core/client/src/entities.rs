//! The entities in sight: what the last two ticks said of them, and where that puts them now.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, OutOfMemory, Region, Vec3, math};
use temblor_console::Variables;
use temblor_protocol::{BlendMode, EntityState, EntityUpdate, Limits, effect};
use temblor_render::Entity;
use temblor_resources::{Assets, Memory};
use temblor_sound::Carrier;

use crate::Var;
use crate::blend::{self, Animation};
use crate::clock::FrameTime;
use crate::effects::Effects;
use crate::precache::Precache;
use crate::status::Status;
use crate::table::Table;

/// The most entities that one tick can show.
const MAX_IN_SIGHT: usize = 640;
/// The most models in a scene: static entities, the others, and pieces of beams.
const MAX_SCENE_ENTITIES: usize = 1024;

/// What an error calls the tables in the block.
const PURPOSE: &str = "the entities in sight";

/// A move of more than this on an axis is a teleportation, and is not blended.
const LONGEST_MOVE: f32 = 100.0;
/// So is a move of more than the first of these that ends within the second of a teleporter's flash.
const LONGEST_STRIDE: f32 = 48.0;
const FLASH_REACH: f32 = 48.0;
/// The flag of a model that spins, as items do.
const SPINS: u8 = 8;
const SPIN_DEGREES_PER_SECOND: f32 = 100.0;
/// Players are never quite black.
const LEAST_PLAYER_LIGHT: u8 = 8;

/// Where something is, and how it is turned.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub(crate) origin: Vec3,
    pub(crate) angles: Angles,
}

impl Pose {
    pub(crate) const ZERO: Self = Self { origin: Vec3::ZERO, angles: Angles::ZERO };

    fn of(state: &EntityState) -> Self {
        Self { origin: state.origin, angles: state.angles }
    }
}

/// Where the rest is of what is known of an entity.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    /// Its place among the baselines, or [`NOWHERE`].
    baseline: u16,
    /// Its place among those in sight, or [`NOWHERE`].
    visible: u16,
}

const NOWHERE: u16 = u16::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StaticEntity {
    state: EntityState,
    blend: BlendMode,
    padding: [u8; 3],
}

/// How an entity gets from its previous pose to its latest.
#[derive(Clone, Copy)]
enum Motion {
    /// It is there already.
    Rest,
    /// It has teleported there.
    Jump,
    /// Over the time between two ticks.
    Glide,
    /// In a monster's step, which began at this time.
    Step(f32),
}

struct VisibleEntity {
    number: u16,
    effects: u8,
    blend: BlendMode,
    /// Whether it has had a muzzle flash in any tick since the last frame.
    has_flashed: bool,
    /// The tick that last told of it.
    tick: u32,
    state: EntityState,
    from: Pose,
    motion: Motion,
    /// Where the last frame had it, and so where its trail ends.
    drawn_at: Vec3,
    animation: Animation,
    phase: f32,
}

impl VisibleEntity {
    #[inline]
    fn update(&mut self, state: EntityState, steps: bool, time: f32) {
        let (from, to) = (Pose::of(&self.state), Pose::of(&state));
        if from != to {
            let moved = (to.origin - from.origin).to_array();
            self.from = from;
            self.motion = match moved.iter().any(|axis| axis.abs() > LONGEST_MOVE) {
                true => Motion::Jump,
                false if steps => Motion::Step(time),
                false => Motion::Glide,
            };
        } else if let Motion::Glide = self.motion {
            self.motion = Motion::Rest;
        }
        if state.model == self.state.model {
            self.animation.show(state.frame, time);
        } else {
            self.animation = Animation::still(state.frame);
        }
        self.state = state;
    }

    #[inline]
    fn pose(&self, frame_time: &FrameTime, smooth_steps: bool) -> Pose {
        let to = Pose::of(&self.state);
        let fraction = match self.motion {
            Motion::Glide => frame_time.fraction,
            Motion::Step(start) if smooth_steps => blend::progress(start, frame_time.time),
            Motion::Step(_) | Motion::Rest | Motion::Jump => return to,
        };
        if fraction == 1.0 {
            return to;
        }
        let origin = self.from.origin.lerp(to.origin, fraction);
        Pose { origin, angles: blend::turn(self.from.angles, to.angles, fraction) }
    }
}

/// The models of a scene.
pub(crate) struct SceneEntities {
    pub(crate) entities: heapless::Vec<Entity, MAX_SCENE_ENTITIES>,
    /// How many things a full table has dropped.
    pub(crate) overflows: u32,
}

impl SceneEntities {
    #[inline]
    pub(crate) fn add(&mut self, entity: Entity) {
        if self.entities.push(entity).is_err() {
            self.overflow();
        }
    }

    pub(crate) fn overflow(&mut self) {
        self.overflows = self.overflows.saturating_add(1);
    }
}

pub(crate) struct Entities {
    /// By number, as far as any has been mentioned.
    slots: Table<Slot>,
    baselines: Table<EntityState>,
    visible: heapless::Vec<VisibleEntity, MAX_IN_SIGHT>,
    statics: Table<StaticEntity>,
    /// How many static entities have been looked at for the scene.
    statics_seen: usize,
    /// How many of those it has. They stay at its front from frame to frame.
    statics_in_scene: usize,
    tick: u32,
    pub(crate) scene: SceneEntities,
    /// The last known pose of the entity that the player looks out of.
    pub(crate) viewer: Pose,
}

impl Entities {
    pub(crate) const fn new() -> Self {
        Self {
            slots: Table::NONE,
            baselines: Table::NONE,
            visible: heapless::Vec::new(),
            statics: Table::NONE,
            statics_seen: 0,
            statics_in_scene: 0,
            tick: 0,
            scene: SceneEntities { entities: heapless::Vec::new(), overflows: 0 },
            viewer: Pose::ZERO,
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.slots, self.baselines, self.statics) = (Table::NONE, Table::NONE, Table::NONE);
        self.visible.clear();
        self.scene.entities.clear();
        (self.statics_seen, self.statics_in_scene, self.viewer) = (0, 0, Pose::ZERO);
    }

    /// Takes a level's tables from the block.
    pub(crate) fn allocate(
        &mut self,
        memory: &mut Memory,
        limits: Limits,
    ) -> Result<(), OutOfMemory> {
        let most = Limits::MAX;
        self.slots = Table::new(memory, limits.entities.min(most.entities).into(), PURPOSE)?;
        self.baselines = Table::new(memory, limits.baselines.min(most.baselines).into(), PURPOSE)?;
        let statics = limits.static_entities.min(most.static_entities);
        self.statics = Table::new(memory, statics.into(), PURPOSE)?;
        Ok(())
    }

    /// Makes room for another baseline, from a server that has given no limits.
    pub(crate) fn reserve_baseline(&mut self, assets: &mut Assets<'_>) -> Result<(), OutOfMemory> {
        self.baselines.reserve(assets, Limits::MAX.baselines.into(), PURPOSE)
    }

    /// The same for a static entity.
    pub(crate) fn reserve_static(&mut self, assets: &mut Assets<'_>) -> Result<(), OutOfMemory> {
        self.statics.reserve(assets, Limits::MAX.static_entities.into(), PURPOSE)
    }

    /// Starts a tick. An entity that it does not mention is hidden.
    pub(crate) fn begin_tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
    }

    pub(crate) fn set_baseline(
        &mut self,
        region: &mut Region<'_>,
        number: u16,
        state: EntityState,
    ) {
        if !self.make_slot(region, number) {
            return;
        }
        let place = self.slots.get(region)[usize::from(number)].baseline;
        if let Some(known) = self.baselines.get_mut(region).get_mut(usize::from(place)) {
            *known = state;
        } else if self.baselines.push(region, state) {
            self.slots.get_mut(region)[usize::from(number)].baseline =
                self.baselines.len() as u16 - 1;
        } else {
            self.scene.overflow();
        }
    }

    pub(crate) fn add_static(&mut self, region: &mut Region<'_>, state: EntityState) {
        let blend = state.alpha.blend_mode();
        if !self.statics.push(region, StaticEntity { state, blend, padding: [0; 3] }) {
            self.scene.overflow();
        }
    }

    /// Number 0 stands for the last static entity.
    pub(crate) fn set_blend(&mut self, region: &mut Region<'_>, number: u16, mode: BlendMode) {
        let place = match self.slots.get(region).get(usize::from(number)).copied() {
            _ if number == 0 => self.statics.get_mut(region).last_mut().map(|it| &mut it.blend),
            Some(slot) => self.visible.get_mut(usize::from(slot.visible)).map(|it| &mut it.blend),
            None => None,
        };
        if let Some(place) = place {
            *place = mode;
        }
    }

    #[cold]
    fn make_slot(&mut self, region: &mut Region<'_>, number: u16) -> bool {
        while self.slots.len() <= number.into() {
            if !self.slots.push(region, Slot { baseline: NOWHERE, visible: NOWHERE }) {
                self.scene.overflow();
                return false;
            }
        }
        true
    }

    /// `CL_ParseUpdate`.
    #[inline]
    pub(crate) fn update(&mut self, region: &mut Region<'_>, update: &EntityUpdate, time: f32) {
        let (number, effects, tick) = (update.entity, update.effects, self.tick);
        if usize::from(number) >= self.slots.len() && !self.make_slot(region, number) {
            return;
        }
        let slot = self.slots.get(region)[usize::from(number)];
        let baseline = self.baselines.get(region).get(usize::from(slot.baseline));
        let state = update.apply(baseline.unwrap_or(&EntityState::zeroed()));
        let blend = state.alpha.blend_mode();
        let has_flashed = effects & effect::MUZZLE_FLASH != 0;
        let fresh = || VisibleEntity {
            number,
            effects,
            blend,
            has_flashed,
            tick,
            state,
            from: Pose::of(&state),
            motion: Motion::Rest,
            drawn_at: state.origin,
            animation: Animation::still(state.frame),
            // Multiples of the golden ratio spread evenly.
            phase: f32::from(number.wrapping_mul(40_503)) * (1.0 / 65_536.0),
        };
        if let Some(known) = self.visible.get_mut(usize::from(slot.visible)) {
            if tick.wrapping_sub(known.tick) <= 1 {
                known.update(state, update.steps(), time);
                (known.effects, known.blend, known.tick) = (effects, blend, tick);
                known.has_flashed |= has_flashed;
            } else {
                *known = fresh();
            }
        } else if self.visible.push(fresh()).is_ok() {
            self.slots.get_mut(region)[usize::from(number)].visible = self.visible.len() as u16 - 1;
        } else {
            self.scene.overflow();
        }
    }

    /// Makes the scene for a frame, with its trails and lights (`CL_RelinkEntities`). Says whether
    /// the player's own weapon flashes.
    pub(crate) fn advance(
        &mut self,
        frame_time: &FrameTime,
        region: &mut Region<'_>,
        precache: &Precache,
        status: &Status,
        vars: &Variables,
        effects: &mut Effects,
    ) -> bool {
        self.drop_hidden(self.slots.get_mut(region));
        self.add_statics_to_scene(self.statics.get(region), precache);
        let (smooth_steps, blends) = (vars.is_on(Var::RLerpMove), vars.is_on(Var::RLerpModels));
        let flashes_cut = vars.number(Var::RLerpModels) != 2.0;
        let spin = math::wrap_degrees(frame_time.time * SPIN_DEGREES_PER_SECOND);
        let (shows_viewer, has_shadows) = (vars.is_on(Var::ChaseActive), vars.is_on(Var::RShadows));
        let mut viewer_flashes = false;
        for visible in &mut self.visible {
            let mut pose = visible.pose(frame_time, smooth_steps);
            let is_viewer = visible.number == status.view_entity;
            if is_viewer {
                self.viewer = pose;
            }
            let trail_start = core::mem::replace(&mut visible.drawn_at, pose.origin);
            let Some(model) = precache.model(visible.state.model) else { continue };
            if model.flags & SPINS != 0 {
                pose.angles.yaw = spin;
            }
            if visible.effects != 0 {
                effects.glow(visible.number, visible.effects, &pose, frame_time.time);
            }
            if core::mem::take(&mut visible.has_flashed) && flashes_cut {
                visible.animation.flash();
                viewer_flashes |= is_viewer;
            }
            let has_trail = model.flags & !SPINS != 0;
            if has_trail && !matches!(visible.motion, Motion::Jump) {
                effects.trail(
                    visible.number,
                    model.flags,
                    [trail_start, pose.origin],
                    frame_time.time,
                );
            }
            if (shows_viewer || !is_viewer) && visible.number != 0 {
                let is_player = usize::from(visible.number) <= status.players.len();
                let mut entity = Entity {
                    skin: visible.state.skin,
                    scale: visible.state.scale,
                    colours: status.colours(visible.state.colormap),
                    phase: visible.phase,
                    blend_mode: visible.blend,
                    least_light: if is_player { LEAST_PLAYER_LIGHT } else { 0 },
                    has_shadow: has_shadows && !has_trail && visible.blend == BlendMode::SOLID,
                    ..Entity::new(model.id, pose.origin, pose.angles)
                };
                visible.animation.pose(&mut entity, frame_time.time, blends && model.is_alias);
                self.scene.add(entity);
            }
        }
        viewer_flashes
    }

    /// Finds those who have just come out of a teleporter, however near its entrance, and has them
    /// appear at once. Says whether `viewer` is one.
    pub(crate) fn teleport(&mut self, flashes: &[Vec3], viewer: u16) -> bool {
        let is_within = |apart: Vec3, reach: f32| apart.dot(apart) < reach * reach;
        let mut is_viewer = false;
        for &flash in flashes {
            for visible in &mut self.visible {
                let origin = visible.state.origin;
                if is_within(origin - flash, FLASH_REACH)
                    && !is_within(origin - visible.drawn_at, LONGEST_STRIDE)
                {
                    visible.motion = Motion::Jump;
                    is_viewer |= visible.number == viewer;
                }
            }
        }
        is_viewer
    }

    /// Where the last tick had an entity, if it was in sight.
    pub(crate) fn origin_of(&self, number: u16) -> Option<Vec3> {
        self.visible.iter().find(|it| it.number == number).map(|it| it.state.origin)
    }

    /// Where the last frame had an entity, if it was in sight.
    #[inline]
    pub(crate) fn carrier(&self, region: &Region<'_>, number: u16) -> Option<Carrier> {
        let slot = self.slots.get(region).get(usize::from(number))?;
        let visible = self.visible.get(usize::from(slot.visible))?;
        Some(Carrier { origin: visible.drawn_at, model: visible.state.model })
    }

    fn drop_hidden(&mut self, slots: &mut [Slot]) {
        for index in (0..self.visible.len()).rev() {
            if self.visible[index].tick != self.tick {
                let hidden = self.visible.swap_remove(index);
                slots[usize::from(hidden.number)].visible = NOWHERE;
                if let Some(moved) = self.visible.get(index) {
                    slots[usize::from(moved.number)].visible = index as u16;
                }
            }
        }
    }

    fn add_statics_to_scene(&mut self, statics: &[StaticEntity], precache: &Precache) {
        self.scene.entities.truncate(self.statics_in_scene);
        for &StaticEntity { state, blend, .. } in &statics[self.statics_seen..] {
            if let Some(model) = precache.model(state.model) {
                let EntityState { frame, skin, scale, .. } = state;
                let plain = Entity::new(model.id, state.origin, state.angles);
                self.scene.add(Entity {
                    frame,
                    previous_frame: frame,
                    skin,
                    scale,
                    blend_mode: blend,
                    ..plain
                });
            }
        }
        (self.statics_seen, self.statics_in_scene) =
            (self.statics.len(), self.scene.entities.len());
    }
}
