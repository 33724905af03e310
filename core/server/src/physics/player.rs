//! Players and bots, which `temblor-movement` moves. This is the way between its bodies and entities.

use temblor_base::{Bounds, Vec3};
use temblor_formats::bsp::Contents;
use temblor_level::collision::Sweep;
use temblor_movement::{
    self as movement, Body, CROUCHING, Hit, Mode, Move, Obstacles, Params, Solidity, State,
    Surroundings,
};
use temblor_quakec::{Entity, Fields, FunctionRef};
use temblor_shared::SharedVar;

use super::toss::{self, CachedContents};
use crate::Var;
use crate::entities::{FieldsExt, flag, movetype, solid};
use crate::error::{Outcome, ServerError};
use crate::extras::ExtensionField;
use crate::game::Game;
use crate::players::{self, ClientId, Connection, Presence};
use crate::space::{LADDER_SKIN, TraceFilter};

fn mode_of(fields: &Fields) -> Mode {
    match fields.movetype {
        movetype::WALK => Mode::Walk,
        movetype::NONE => Mode::Fixed,
        movetype::FLY => Mode::Fly,
        movetype::NOCLIP => Mode::Noclip,
        _ => Mode::Tossed,
    }
}

/// An entity that is on the move. Its fields are out of date while its [`Body`] is being worked on.
struct Mover<'g, 'a> {
    game: &'g mut Game<'a>,
    entity: Entity,
}

impl Mover<'_, '_> {
    fn load(&self) -> Body {
        let (Game { vm, extras, .. }, entity) = (&*self.game, self.entity);
        let fields = &vm[entity];
        let flags = fields.flags as i32;
        Body {
            mode: mode_of(fields),
            solidity: match fields.solid {
                solid::BRUSH => Solidity::Brush,
                _ if fields.is_intangible() => Solidity::Intangible,
                _ => Solidity::Box,
            },
            is_dead: fields.health <= 0.0,
            origin: fields.origin,
            last_free_origin: fields.oldorigin,
            velocity: fields.velocity,
            bounds: fields.bounds,
            eye_height: fields.view_ofs.z,
            angles: fields.angles,
            view_angles: fields.v_angle,
            has_forced_angles: fields.fixangle != 0.0,
            kick: fields.punchangle,
            on_ground: flags & flag::ON_GROUND != 0,
            ground: bytemuck::cast(fields.groundentity),
            water_level: fields.waterlevel,
            water_type: fields.watertype,
            water_jump: (flags & flag::WATER_JUMP != 0).then_some(fields.movedir),
            teleport_time: fields.teleport_time,
            top_speed: extras.number(vm, entity, ExtensionField::TopSpeed),
            ladder: extras.vector(vm, entity, ExtensionField::Ladder),
        }
    }

    fn store(&mut self, body: &Body) {
        let (Game { vm, extras, .. }, entity) = (&mut *self.game, self.entity);
        let fields = &mut vm[entity];
        (fields.origin, fields.oldorigin) = (body.origin, body.last_free_origin);
        (fields.velocity, fields.view_ofs.z) = (body.velocity, body.eye_height);
        (fields.angles, fields.punchangle) = (body.angles, body.kick);
        (fields.waterlevel, fields.watertype) = (body.water_level, body.water_type);
        (fields.groundentity, fields.teleport_time) =
            (bytemuck::cast(body.ground), body.teleport_time);
        fields.set(flag::ON_GROUND, body.on_ground);
        fields.set(flag::WATER_JUMP, body.water_jump.is_some());
        if body.is_tactical() {
            if fields.bounds != body.bounds {
                (fields.bounds, fields.size) = (body.bounds, body.bounds.size());
            }
            extras.set_vector(vm, entity, ExtensionField::Ladder, body.ladder);
            extras.set_number(
                vm,
                entity,
                ExtensionField::Crouched,
                (body.bounds == CROUCHING).into(),
            );
        }
    }

    /// Does something that may run the game's code, which sees and may change the body.
    fn share(
        &mut self,
        body: &mut Body,
        work: impl FnOnce(&mut Game<'_>, Entity) -> Outcome,
    ) -> Outcome {
        self.store(body);
        let calls = self.game.calls;
        let outcome = work(self.game, self.entity);
        if self.game.calls != calls {
            *body = self.load();
        }
        outcome
    }
}

impl Surroundings for Mover<'_, '_> {
    type Error = ServerError;

    fn trace(&self, bounds: Bounds, start: Vec3, end: Vec3, obstacles: Obstacles) -> Hit {
        let against = if obstacles == Obstacles::All {
            TraceFilter::Everything
        } else {
            TraceFilter::Brushes
        };
        let hit = self.game.space().trace(&Sweep { bounds, start, end }, against, self.entity);
        let is_brush =
            |entity| entity == Entity::WORLD || self.game.vm[entity].solid == solid::BRUSH;
        Hit {
            fraction: hit.fraction,
            end: hit.end,
            normal: hit.normal,
            starts_solid: hit.starts_solid,
            all_solid: hit.all_solid,
            entity: hit.entity.map(|entity| entity.0),
            is_brush: hit.entity.is_some_and(is_brush),
        }
    }

    fn contents(&self, point: Vec3) -> Contents {
        self.game.space().contents(point)
    }

    fn ladder(&self, bounds: &Bounds) -> Option<Bounds> {
        self.game.space().volume_in(bounds, |it| it.skin == LADDER_SKIN).map(|ladder| ladder.reach)
    }

    fn touch(&mut self, body: &mut Body, obstacle: u16) -> Outcome<bool> {
        let (game, pair) = (&mut *self.game, [self.entity, Entity(obstacle)]);
        // Most bumps are against the floor, and mean nothing to the game.
        if pair.iter().all(|&entity| game.vm[entity].touch == FunctionRef::NULL) {
            game.vm.globals_mut().time = game.state.clock.now;
        } else {
            self.share(body, |game, entity| game.collide(entity, Entity(obstacle)))?;
        }
        Ok(self.game.exists(self.entity))
    }

    fn enter_triggers(&mut self, body: &mut Body) -> Outcome {
        self.share(body, |game, entity| game.link_and_touch(entity))
    }
}

fn with_body<'a, T>(
    game: &mut Game<'a>,
    entity: Entity,
    work: impl FnOnce(&mut Body, &mut Mover<'_, 'a>) -> T,
) -> T {
    let mut mover = Mover { game, entity };
    let mut body = mover.load();
    let result = work(&mut body, &mut mover);
    mover.store(&body);
    result
}

fn movement_params(game: &Game<'_>, entity: Entity) -> Params {
    let vars = &game.console.vars;
    Params {
        time: game.state.clock.exact,
        tick: game.state.clock.tick,
        gravity: super::gravity(game, entity),
        friction: vars.number(Var::SvFriction),
        edge_friction: vars.number(Var::EdgeFriction),
        stop_speed: vars.number(Var::SvStopSpeed),
        max_speed: vars.number(SharedVar::SvMaxSpeed),
        max_velocity: vars.number(Var::SvMaxVelocity),
        acceleration: vars.number(Var::SvAccelerate),
        roll_angle: vars.number(SharedVar::ClRollAngle),
        roll_speed: vars.number(SharedVar::ClRollSpeed),
        climbs_steps: !vars.is_on(Var::SvNoStep),
        noclip_follows_view: vars.is_on(Var::SvAltNoclip),
    }
}

/// Whether an entity has tactical movement.
#[inline]
pub(super) fn is_tactical(game: &Game<'_>, entity: Entity) -> bool {
    game.extras.number(&game.vm, entity, ExtensionField::TopSpeed) > 0.0
}

/// Turns the latest move into velocity, for each player whose moves are not numbered.
pub(crate) fn steer_players(game: &mut Game<'_>) {
    for client in game.state.clients.ids() {
        let connection = &game.state.clients[client];
        if connection.presence == Presence::Playing && !connection.moves.is_in_use() {
            steer(game, client);
        }
    }
}

fn steer(game: &mut Game<'_>, client: ClientId) {
    let (player, last) =
        (client.entity(), game.state.clients[client].last_move.unwrap_or_default());
    if !(is_tactical(game, player) && game.vm[player].movetype == movetype::WALK) {
        let speeds = [last.forward, last.side, last.up].map(f32::from).into();
        let (wish, params) = (Move { speeds, ..Move::default() }, movement_params(game, player));
        with_body(game, player, |body, mover| movement::steer(body, &wish, &params, mover));
    }
}

/// One tick of a player, which for a guest that numbers its moves may have none of them, or two.
pub(super) fn advance_client(
    game: &mut Game<'_>,
    client: ClientId,
    cached: &mut CachedContents,
) -> Outcome {
    let Connection { moves, last_move, .. } = &mut game.state.clients[client];
    if !moves.is_in_use() {
        return advance(game, client.entity(), cached);
    }
    for wish in moves.take_due(last_move.unwrap_or_default()).into_iter().flatten() {
        players::take_move(game, client, wish);
        steer(game, client);
        advance(game, client.entity(), cached)?;
    }
    Ok(())
}

/// What a guest predicts its player's next moves from.
pub(crate) fn state_of(game: &mut Game<'_>, client: ClientId) -> State {
    let (entity, last) =
        (client.entity(), game.state.clients[client].last_move.unwrap_or_default());
    let jumps = game.vm[entity].button2 != 0.0;
    let crouches = game.extras.number(&game.vm, entity, ExtensionField::Button3) != 0.0;
    State {
        params: movement_params(game, entity),
        may_jump: game.vm[entity].has(flag::JUMP_RELEASED),
        jumps: jumps && !last.jump,
        crouches: crouches && last.buttons & 1 == 0 && !jumps,
        body: Mover { game, entity }.load(),
    }
}

/// One tick of a player or a bot (`SV_Physics_Client`).
pub(super) fn advance(game: &mut Game<'_>, player: Entity, cached: &mut CachedContents) -> Outcome {
    use movetype::{BOUNCE, GIB, TOSS};
    game.run_as(player, game.vm.globals().player_pre_think)?;
    super::limit_velocity(game, player);
    match (mode_of(&game.vm[player]), game.vm[player].movetype) {
        (_, TOSS | BOUNCE | GIB) => toss::advance_projectile(game, player, cached)?,
        (Mode::Tossed, _) => return Err(super::bad_movetype(game, player)),
        (mode, _) => {
            if !super::think(game, player)? {
                return Ok(());
            }
            // A soldier's wish is in its fields, where a bot's code puts it too.
            let wish = Move {
                angles: game.vm[player].v_angle,
                speeds: game.extras.vector(&game.vm, player, ExtensionField::WishMove),
                crouches: game.extras.number(&game.vm, player, ExtensionField::Button3) != 0.0,
            };
            let params = movement_params(game, player);
            with_body(game, player, |body, mover| {
                movement::advance(body, mode, &wish, &params, mover)
            })?;
        }
    }
    game.link_and_touch(player)?;
    game.run_as(player, game.vm.globals().player_post_think)
}

/// Moves a falling monster for a tick, along whatever it meets.
pub(super) fn slide(game: &mut Game<'_>, entity: Entity) -> Outcome {
    let tick = game.state.clock.tick;
    with_body(game, entity, |body, mover| movement::slide(body, tick, mover).map(drop))
}
