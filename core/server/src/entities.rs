//! Which entities exist, and the numbers in their fields that mean something to the engine.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, Vec3, math};
use temblor_protocol::Alpha;
use temblor_quakec::{Entity, Fields, StringRef};

use crate::error::{Outcome, Problem};
use crate::game::Game;
use crate::send::LeafSpan;

/// A removed entity's number rests this long, so that a client does not blend it with the next.
const REST_SECONDS: f64 = 0.5;
/// Numbers freed before this time are reused at once: a level frees many as it starts.
const START_ENDS: f32 = 2.0;

/// The values of `movetype`.
pub(crate) mod movetype {
    pub(crate) const NONE: f32 = 0.0;
    pub(crate) const WALK: f32 = 3.0;
    pub(crate) const STEP: f32 = 4.0;
    pub(crate) const FLY: f32 = 5.0;
    pub(crate) const TOSS: f32 = 6.0;
    pub(crate) const PUSH: f32 = 7.0;
    pub(crate) const NOCLIP: f32 = 8.0;
    pub(crate) const FLY_MISSILE: f32 = 9.0;
    pub(crate) const BOUNCE: f32 = 10.0;
    /// The 2021 release's name for [`TOSS`].
    pub(crate) const GIB: f32 = 11.0;
}

/// The values of `solid`. Any other is a box.
pub(crate) mod solid {
    pub(crate) const NOT: f32 = 0.0;
    pub(crate) const TRIGGER: f32 = 1.0;
    pub(crate) const BRUSH: f32 = 4.0;
}

/// The bits of `flags`.
pub(crate) mod flag {
    pub(crate) const FLY: i32 = 1;
    pub(crate) const SWIM: i32 = 2;
    pub(crate) const MONSTER: i32 = 32;
    pub(crate) const GOD: i32 = 64;
    pub(crate) const NO_TARGET: i32 = 128;
    pub(crate) const ITEM: i32 = 256;
    pub(crate) const ON_GROUND: i32 = 512;
    /// A monster has lost the floor under some of its corners.
    pub(crate) const PARTIAL_GROUND: i32 = 1024;
    pub(crate) const WATER_JUMP: i32 = 2048;
    /// The game's own note that the jump button has been up.
    pub(crate) const JUMP_RELEASED: i32 = 4096;
    /// Any of these keeps a monster from falling.
    pub(crate) const SUPPORTED: i32 = FLY | SWIM | ON_GROUND;
}

/// What the engine often asks of an entity's fields.
pub(crate) trait FieldsExt {
    /// Whether any of some [`flag`]s is set.
    fn has(&self, flags: i32) -> bool;
    fn set(&mut self, flag: i32, on: bool);
    fn land_on(&mut self, ground: Entity);
    /// The middle of its box, in the world.
    fn centre(&self) -> Vec3;
    fn eye(&self) -> Vec3;
    /// Whether it passes through monsters, and they through it.
    fn is_intangible(&self) -> bool;
}

impl FieldsExt for Fields {
    #[inline]
    fn has(&self, flags: i32) -> bool {
        self.flags as i32 & flags != 0
    }

    #[inline]
    fn set(&mut self, flag: i32, on: bool) {
        self.flags = (self.flags as i32 & !flag | if on { flag } else { 0 }) as f32;
    }

    #[inline]
    fn land_on(&mut self, ground: Entity) {
        self.set(flag::ON_GROUND, true);
        self.groundentity = ground.into();
    }

    #[inline]
    fn centre(&self) -> Vec3 {
        self.origin + self.bounds.centre()
    }

    #[inline]
    fn eye(&self) -> Vec3 {
        self.origin + self.view_ofs
    }

    #[inline]
    fn is_intangible(&self) -> bool {
        self.solid == solid::NOT || self.solid == solid::TRIGGER
    }
}

/// Whether an entity's number is in use, and what the engine keeps of it outside its fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Slot {
    /// Time starts at 1, so 0 means that it is in use.
    freed_at: f32,
    /// Unless it is written to, a tick that ends before this time has nothing to do for it.
    pub(crate) idle_until: f32,
    /// Unless it is written to, only those who can see some of these leaves may be told of it.
    /// The physics forgets them when it sees a write, since a snapshot may not come in time to.
    pub(crate) leaves: LeafSpan,
    /// The level's `alpha` key, in a game that has no such field.
    pub(crate) alpha: Alpha,
    padding: [u8; 3],
}

impl Slot {
    #[inline]
    pub(crate) fn is_in_use(self) -> bool {
        self.freed_at.to_bits() == 0
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn exists(&self, entity: Entity) -> bool {
        self.slots[entity.index()].is_in_use()
    }

    /// The first entity with a higher number. Loops that run the game's code use this, since that
    /// may make and remove entities.
    #[inline]
    pub(crate) fn next_entity(&self, after: Entity) -> Option<Entity> {
        self.entities_after(after).next()
    }

    #[inline]
    pub(crate) fn entities_after(&self, after: Entity) -> impl Iterator<Item = Entity> {
        (after.0 + 1..self.vm.entity_count() as u16).map(Entity).filter(|&next| self.exists(next))
    }

    /// A blank entity with the lowest number that has rested (`ED_Alloc`).
    pub(crate) fn spawn(&mut self) -> Outcome<Entity> {
        let exactly = self.state.clock.exact - REST_SECONDS;
        let nearest = exactly as f32;
        let rested_by = if f64::from(nearest) < exactly { nearest.next_up() } else { nearest };
        let rested_by = math::max(rested_by, START_ENDS);
        let slots = &self.slots[..self.vm.entity_count()];
        let first = self.state.first_free.max(self.state.clients.slots() + 1);
        let mut free = (first..slots.len()).filter(|&number| !slots[number].is_in_use()).peekable();
        self.state.first_free = free.peek().copied().unwrap_or(slots.len());
        let Some(number) = free.find(|&number| slots[number].freed_at < rested_by) else {
            let (limit, entity) = (self.slots.len() as u32, self.vm.add_entity());
            self.assets.library.memory.reclaim_spare(self.vm.unused_bytes().start);
            return entity.ok_or_else(|| self.code_error(Problem::TooManyEntities(limit)));
        };
        let entity = Entity(number as u16);
        self.revive(entity);
        Ok(entity)
    }

    /// Makes an entity blank and in use.
    pub(crate) fn revive(&mut self, entity: Entity) {
        self.slots[entity.index()] = Slot::zeroed();
        self.vm.entity_words_mut(entity).fill(0);
    }

    /// Makes a blank entity's number free for the next [`Game::spawn`].
    pub(crate) fn vacate(&mut self, entity: Entity) {
        self.free(entity, START_ENDS / 2.0);
    }

    fn free(&mut self, entity: Entity, time: f32) {
        self.slots[entity.index()] = Slot { freed_at: time, ..Slot::zeroed() };
        self.state.first_free = self.state.first_free.min(entity.index());
    }

    /// Takes an entity out of the level. Most of its fields stay readable (`ED_Free`).
    pub(crate) fn remove(&mut self, entity: Entity) {
        if entity == Entity::WORLD {
            return self.tell_developer(format_args!("The world cannot be removed."));
        }
        self.area.remove(entity.0);
        self.free(entity, self.state.clock.now);
        let body = &mut self.vm[entity];
        (body.model, body.modelindex, body.frame, body.skin) = (StringRef::NULL, 0.0, 0.0, 0.0);
        (body.origin, body.angles, body.colormap) = (Vec3::ZERO, Angles::ZERO, 0.0);
        (body.solid, body.takedamage, body.nextthink) = (solid::NOT, 0.0, -1.0);
    }
}
