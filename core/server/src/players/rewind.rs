//! Where the soldiers lately were, so that a guest's shot can be judged by what the guest saw.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3, math};
use temblor_quakec::{Entity, Fields};

use crate::entities::{FieldsExt, movetype};
use crate::extras::ExtensionField;
use crate::game::Game;

/// The furthest back that a shot is judged.
const MAX_SECONDS: f32 = 0.2;
/// More ticks than that takes.
const TICKS: usize = 14;
/// The most soldiers that are remembered.
const MAX_SOLDIERS: usize = 16;
/// One who is further than this from where they were has been put there, and is not taken back.
const LONGEST_RUN: f32 = 160.0;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Stance {
    /// 0 for nobody.
    entity: u32,
    origin: Vec3,
    bounds: Bounds,
    eye: Vec3,
}

impl Stance {
    fn of(entity: Entity, body: &Fields) -> Self {
        Self {
            entity: entity.0.into(),
            origin: body.origin,
            bounds: body.bounds,
            eye: body.view_ofs,
        }
    }

    fn entity(&self) -> Entity {
        Entity(self.entity as u16)
    }

    fn apply(&self, game: &mut Game<'_>) {
        let body = &mut game.vm[self.entity()];
        (body.origin, body.bounds, body.view_ofs) = (self.origin, self.bounds, self.eye);
        game.link(self.entity());
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Moment {
    time: f32,
    soldiers: [Stance; MAX_SOLDIERS],
}

/// A table of a level that is shared, and that has soldiers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct History {
    /// A ring.
    moments: [Moment; TICKS],
    newest: u32,
    /// For each soldier that has been taken back: how it really stands, and how it has been put.
    rewound: [[Stance; 2]; MAX_SOLDIERS],
}

fn is_soldier(game: &Game<'_>, entity: Entity) -> bool {
    let body = &game.vm[entity];
    body.movetype == movetype::WALK
        && !body.is_intangible()
        && game.extras.number(&game.vm, entity, ExtensionField::TopSpeed) > 0.0
}

/// Notes how a tick has left the soldiers.
pub(crate) fn remember(game: &mut Game<'_>) {
    if game.history.is_empty() {
        return;
    }
    restore(game);
    let mut moment = Moment { time: game.state.clock.now, ..Moment::zeroed() };
    // Each tick moves a soldier, if only to where it is.
    let moved = game.entities_after(Entity::WORLD).filter(|&it| game.vm.is_written_lately(it));
    let soldiers = moved.filter(|&entity| is_soldier(game, entity));
    for (stance, entity) in moment.soldiers.iter_mut().zip(soldiers) {
        *stance = Stance::of(entity, &game.vm[entity]);
    }
    let history = &mut game.history[0];
    history.newest = (history.newest + 1) % TICKS as u32;
    history.moments[history.newest as usize] = moment;
}

/// `rewind`: puts the other soldiers where a guest saw them. Anything else puts them back.
pub(crate) fn rewind(game: &mut Game<'_>, shooter: Entity) {
    restore(game);
    let clients = &game.state.clients;
    let guest = clients.of_entity(shooter).filter(|&id| !clients.is_local(id));
    let Some((wish, history)) =
        guest.and_then(|id| clients[id].last_move).zip(game.history.first())
    else {
        return;
    };
    let time = math::max(wish.time, game.state.clock.now - MAX_SECONDS);
    let aged = |age: usize| &history.moments[(history.newest as usize + TICKS - age) % TICKS];
    let age = (1..TICKS).find(|&age| aged(age).time <= time).unwrap_or(TICKS - 1);
    let (before, after) = (*aged(age), *aged(age - 1));
    let part =
        math::clamp((time - before.time) / math::max(after.time - before.time, 1e-3), 0.0, 1.0);
    for (place, then) in before.soldiers.iter().enumerate() {
        let entity = then.entity();
        let next = after.soldiers.iter().find(|next| next.entity == then.entity).unwrap_or(then);
        let seen = Stance { origin: then.origin.lerp(next.origin, part), ..*then };
        let is_other = entity != Entity::WORLD && entity != shooter && game.exists(entity);
        if is_other
            && is_soldier(game, entity)
            && (seen.origin - game.vm[entity].origin).length() < LONGEST_RUN
        {
            game.history[0].rewound[place] = [Stance::of(entity, &game.vm[entity]), seen];
            seen.apply(game);
        }
    }
}

/// Puts the soldiers back, apart from those that the game has since moved or killed.
fn restore(game: &mut Game<'_>) {
    for place in 0..MAX_SOLDIERS * game.history.len() {
        let [real, seen] =
            core::mem::replace(&mut game.history[0].rewound[place], Zeroable::zeroed());
        if real.entity != 0 && Stance::of(real.entity(), &game.vm[real.entity()]) == seen {
            real.apply(game);
        }
    }
}
