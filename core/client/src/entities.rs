//! The entities in sight: what the last two ticks said of them, and where that puts them now.

use temblor_base::{Angles, Vec3, math};
use temblor_console::Variables;
use temblor_formats::protocol::{EntityState, EntityUpdate, Guise, effect};
use temblor_render::Entity;
use temblor_sound::Carrier;

use crate::Var;
use crate::blend::{self, Animation};
use crate::clock::Moment;
use crate::effects::Effects;
use crate::precache::Precache;
use crate::status::Status;

/// One more than the highest number of an entity.
const MAX_ENTITIES: usize = 8192;
/// The most entities that one tick can show.
const MAX_IN_SIGHT: usize = 640;
/// The most static entities in a level.
const MAX_STATIC_ENTITIES: usize = 512;
/// The most models in a scene: static entities, the others, and pieces of beams.
const MAX_SCENE_ENTITIES: usize = 1024;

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

#[derive(Clone, Copy)]
struct Slot {
    baseline: Baseline,
    /// Its place among those in sight, or [`UNSIGHTED`].
    sighted: u16,
}

const UNSIGHTED: u16 = u16::MAX;

/// An entity's usual state in the protocol's own units, which take half the memory that floats do.
#[derive(Clone, Copy, Default)]
struct Baseline {
    eighths: [i16; 3],
    steps: [i8; 3],
    /// Model, frame, colours and skin.
    looks: [u8; 4],
}

impl Baseline {
    const DEGREES_A_STEP: f32 = 360.0 / 256.0;

    fn of(state: &EntityState) -> Self {
        let angles = Vec3::from(state.angles).to_array();
        Self {
            eighths: state.origin.to_array().map(|units| math::round(units * 8.0) as i16),
            steps: angles.map(|degrees| math::round(degrees / Self::DEGREES_A_STEP) as i8),
            looks: [state.model, state.frame, state.colormap, state.skin],
        }
    }

    #[inline]
    fn state(&self) -> EntityState {
        let [x, y, z] = self.eighths.map(|eighths| f32::from(eighths) * 0.125);
        let [pitch, yaw, roll] = self.steps.map(|steps| f32::from(steps) * Self::DEGREES_A_STEP);
        let (origin, angles) = (Vec3::new(x, y, z), Angles::new(pitch, yaw, roll));
        let [model, frame, colormap, skin] = self.looks;
        EntityState { origin, angles, model, frame, colormap, skin }
    }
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

struct Sighted {
    number: u16,
    effects: u8,
    guise: Guise,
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

impl Sighted {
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
    fn pose(&self, moment: &Moment, smooth_steps: bool) -> Pose {
        let to = Pose::of(&self.state);
        let fraction = match self.motion {
            Motion::Glide => moment.fraction,
            Motion::Step(start) if smooth_steps => blend::progress(start, moment.time),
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
pub(crate) struct Cast {
    pub(crate) entities: heapless::Vec<Entity, MAX_SCENE_ENTITIES>,
    /// How many things a full table has dropped.
    pub(crate) overflows: u32,
}

impl Cast {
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
    slots: heapless::Vec<Slot, MAX_ENTITIES>,
    sighted: heapless::Vec<Sighted, MAX_IN_SIGHT>,
    statics: heapless::Vec<(EntityState, Guise), MAX_STATIC_ENTITIES>,
    /// How many static entities have been dealt with, and how many of the cast they became. They
    /// stay at its front from frame to frame.
    statics_cast: (usize, usize),
    tick: u32,
    pub(crate) cast: Cast,
    /// The last known pose of the entity that the player looks out of.
    pub(crate) viewer: Pose,
}

impl Entities {
    pub(crate) const fn new() -> Self {
        Self {
            slots: heapless::Vec::new(),
            sighted: heapless::Vec::new(),
            statics: heapless::Vec::new(),
            statics_cast: (0, 0),
            tick: 0,
            cast: Cast { entities: heapless::Vec::new(), overflows: 0 },
            viewer: Pose::ZERO,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.sighted.clear();
        self.statics.clear();
        self.cast.entities.clear();
        (self.statics_cast, self.viewer) = ((0, 0), Pose::ZERO);
    }

    /// Starts a tick. An entity that it does not mention is hidden.
    pub(crate) fn begin_tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
    }

    pub(crate) fn set_baseline(&mut self, number: u16, baseline: EntityState) {
        if self.make_slot(number) {
            self.slots[usize::from(number)].baseline = Baseline::of(&baseline);
        }
    }

    pub(crate) fn add_static(&mut self, state: EntityState) {
        if self.statics.push((state, Guise::SOLID)).is_err() {
            self.cast.overflow();
        }
    }

    pub(crate) fn set_guise(&mut self, number: u16, guise: Guise) {
        let place = match self.slots.get(usize::from(number)) {
            _ if number == 0 => self.statics.last_mut().map(|(_, guise)| guise),
            Some(slot) => self.sighted.get_mut(usize::from(slot.sighted)).map(|it| &mut it.guise),
            None => None,
        };
        if let Some(place) = place {
            *place = guise;
        }
    }

    #[cold]
    fn make_slot(&mut self, number: u16) -> bool {
        let len = self.slots.len().max(usize::from(number) + 1);
        let empty = Slot { baseline: Baseline::default(), sighted: UNSIGHTED };
        self.slots.resize(len, empty).inspect_err(|_| self.cast.overflow()).is_ok()
    }

    /// `CL_ParseUpdate`.
    #[inline]
    pub(crate) fn update(&mut self, update: &EntityUpdate, time: f32) {
        let (number, effects, tick) = (update.entity, update.effects, self.tick);
        if usize::from(number) >= self.slots.len() && !self.make_slot(number) {
            return;
        }
        let slot = &mut self.slots[usize::from(number)];
        let state = update.apply(&slot.baseline.state());
        let has_flashed = effects & effect::MUZZLE_FLASH != 0;
        let fresh = || Sighted {
            number,
            effects,
            guise: Guise::SOLID,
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
        if let Some(known) = self.sighted.get_mut(usize::from(slot.sighted)) {
            if tick.wrapping_sub(known.tick) <= 1 {
                known.update(state, update.steps(), time);
                (known.effects, known.guise, known.tick) = (effects, Guise::SOLID, tick);
                known.has_flashed |= has_flashed;
            } else {
                *known = fresh();
            }
        } else if self.sighted.push(fresh()).is_ok() {
            slot.sighted = self.sighted.len() as u16 - 1;
        } else {
            self.cast.overflow();
        }
    }

    /// Makes the cast for a frame, with its trails and lights (`CL_RelinkEntities`). Says whether
    /// the player's own weapon flashes.
    pub(crate) fn advance(
        &mut self,
        moment: &Moment,
        (precache, status, vars): (&Precache, &Status, &Variables),
        effects: &mut Effects,
    ) -> bool {
        self.drop_hidden();
        self.cast_statics(precache);
        let (smooth_steps, blends) = (vars.is_on(Var::RLerpMove), vars.is_on(Var::RLerpModels));
        let flashes_cut = vars.number(Var::RLerpModels) != 2.0;
        let spin = math::wrap_degrees(moment.time * SPIN_DEGREES_PER_SECOND);
        let (shows_viewer, has_shadows) = (vars.is_on(Var::ChaseActive), vars.is_on(Var::RShadows));
        let mut viewer_flashes = false;
        for sighted in &mut self.sighted {
            let mut pose = sighted.pose(moment, smooth_steps);
            let is_viewer = sighted.number == status.view_entity;
            if is_viewer {
                self.viewer = pose;
            }
            let trail_start = core::mem::replace(&mut sighted.drawn_at, pose.origin);
            let Some(model) = precache.model(sighted.state.model) else { continue };
            if model.flags & SPINS != 0 {
                pose.angles.yaw = spin;
            }
            if sighted.effects != 0 {
                effects.glow(sighted.number, sighted.effects, &pose, moment.time);
            }
            if core::mem::take(&mut sighted.has_flashed) && flashes_cut {
                sighted.animation.flash();
                viewer_flashes |= is_viewer;
            }
            let has_trail = model.flags & !SPINS != 0;
            if has_trail && !matches!(sighted.motion, Motion::Jump) {
                effects.trail(sighted.number, model.flags, [trail_start, pose.origin], moment.time);
            }
            if (shows_viewer || !is_viewer) && sighted.number != 0 {
                let is_player = usize::from(sighted.number) <= status.players.len();
                let mut entity = Entity {
                    skin: sighted.state.skin,
                    colours: status.colours(sighted.state.colormap),
                    phase: sighted.phase,
                    guise: sighted.guise,
                    least_light: if is_player { LEAST_PLAYER_LIGHT } else { 0 },
                    has_shadow: has_shadows && !has_trail && sighted.guise == Guise::SOLID,
                    ..Entity::new(model.id, pose.origin, pose.angles)
                };
                sighted.animation.pose(&mut entity, moment.time, blends && model.is_alias);
                self.cast.add(entity);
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
            for sighted in &mut self.sighted {
                let origin = sighted.state.origin;
                if is_within(origin - flash, FLASH_REACH)
                    && !is_within(origin - sighted.drawn_at, LONGEST_STRIDE)
                {
                    sighted.motion = Motion::Jump;
                    is_viewer |= sighted.number == viewer;
                }
            }
        }
        is_viewer
    }

    /// Where the last frame had an entity, if it was in sight.
    #[inline]
    pub(crate) fn carrier(&self, number: u16) -> Option<Carrier> {
        let slot = self.slots.get(usize::from(number))?;
        let sighted = self.sighted.get(usize::from(slot.sighted))?;
        Some(Carrier { origin: sighted.drawn_at, model: sighted.state.model })
    }

    fn drop_hidden(&mut self) {
        for index in (0..self.sighted.len()).rev() {
            if self.sighted[index].tick != self.tick {
                let hidden = self.sighted.swap_remove(index);
                self.slots[usize::from(hidden.number)].sighted = UNSIGHTED;
                if let Some(moved) = self.sighted.get(index) {
                    self.slots[usize::from(moved.number)].sighted = index as u16;
                }
            }
        }
    }

    fn cast_statics(&mut self, precache: &Precache) {
        let (dealt_with, in_cast) = self.statics_cast;
        self.cast.entities.truncate(in_cast);
        for &(state, guise) in &self.statics[dealt_with..] {
            if let Some(model) = precache.model(state.model) {
                let (frame, skin) = (state.frame, state.skin);
                let plain = Entity::new(model.id, state.origin, state.angles);
                self.cast.add(Entity { frame, previous_frame: frame, skin, guise, ..plain });
            }
        }
        self.statics_cast = (self.statics.len(), self.cast.entities.len());
    }
}
