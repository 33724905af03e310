//! Bodies with a `top_speed`, which crouch and climb ladders. Players and bots move alike: by their
//! `v_angle`, `wish_move` and buttons.

use temblor_base::{Bounds, Vec3, math};
use temblor_formats::bsp::Contents;
use temblor_level::collision::{Role, Sweep};
use temblor_quakec::{Entity, Fields};

use super::is_liquid;
use crate::Var;
use crate::entities::{Body, flag, movetype};
use crate::error::Outcome;
use crate::extras::Extra;
use crate::game::Game;
use crate::space::Against;

/// The boxes for which a GoldSrc level has hulls.
pub(crate) const STANDING: Bounds =
    Bounds::new(Vec3::new(-16.0, -16.0, -36.0), Vec3::new(16.0, 16.0, 36.0));
pub(crate) const CROUCHING: Bounds =
    Bounds::new(Vec3::new(-16.0, -16.0, -18.0), Vec3::new(16.0, 16.0, 18.0));
/// How far the feet are drawn up in a crouch.
const TUCK: f32 = CROUCHING.min.z - STANDING.min.z;
/// The eye's height above the origin, standing and crouching, and how fast it gets there.
const EYE_HEIGHTS: [f32; 2] = [28.0, 12.0];
const EYE_SPEED: f32 = 180.0;
/// Parts of the top speed.
const CROUCH_PACE: f32 = 0.36;
const CLIMB_PACE: f32 = 0.8;
const SWIM_PACE: f32 = 0.7;
/// In the air, a body gains speed in a direction only up to this.
const AIR_SPEED: f32 = 30.0;
/// The `skin` of a ladder. A pool's is its contents.
pub(crate) const LADDER_SKIN: f32 = -16.0;

/// Which way a ladder faces someone at a place: along the shorter of its level sides.
pub(crate) fn ladder_normal(ladder: Bounds, climber: Vec3) -> Vec3 {
    let (axis, mut normal) = (usize::from(ladder.size().y < ladder.size().x), Vec3::ZERO);
    normal[axis] = if climber[axis] < ladder.centre()[axis] { -1.0 } else { 1.0 };
    normal
}

fn level(vector: Vec3) -> Vec3 {
    Vec3 { z: 0.0, ..vector }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn is_agile(&self, entity: Entity) -> bool {
        self.extra(entity, Extra::TopSpeed) > 0.0 && self.vm[entity].movetype == movetype::WALK
    }

    /// One tick's move.
    pub(super) fn move_agile(&mut self, entity: Entity) -> Outcome {
        self.crouch_or_stand(entity);
        let (top, wish) =
            (self.extra(entity, Extra::TopSpeed), self.extra_vector(entity, Extra::WishMove));
        let body = &self.vm[entity];
        let (axes, is_low) = (body.v_angle.axes(), body.bounds == CROUCHING);
        let in_space = axes.forward * wish.x + axes.right * wish.y;
        let ladder = self.ladder_held(entity, in_space);
        self.set_extra_vector(entity, Extra::Ladder, ladder.unwrap_or(Vec3::ZERO));
        if let Some(normal) = ladder {
            // What leads into the ladder leads up it, and a little is left to step off the top.
            let (direction, speed) = in_space.direction_and_length();
            let wished = direction * math::min(speed, top * CLIMB_PACE);
            let inwards = -wished.dot(normal);
            let along = level(wished + normal * inwards) - normal * math::max(inwards * 0.25, 0.0);
            let rise = math::clamp(inwards + wished.z, -top * CLIMB_PACE, top * CLIMB_PACE);
            self.vm[entity].velocity = Vec3 { z: rise, ..along };
            return self.slide_and_climb(entity);
        }
        let body = &mut self.vm[entity];
        if body.waterlevel >= 2.0 {
            self.gain_speed(
                entity,
                Vec3 { z: in_space.z + wish.z, ..in_space },
                top * SWIM_PACE,
                true,
            );
        } else {
            let (sin, cos) = math::sin_cos(body.v_angle.yaw);
            let wished = Vec3::new(cos * wish.x + sin * wish.y, sin * wish.x - cos * wish.y, 0.0);
            let stands = body.has(flag::ON_GROUND);
            let pace = if stands && is_low { CROUCH_PACE } else { 1.0 };
            self.gain_speed(entity, wished, top * pace, stands);
        }
        let body = &self.vm[entity];
        // Most of a match is spent standing on the level itself, which nothing moves.
        if body.velocity == Vec3::ZERO
            && body.has(flag::ON_GROUND)
            && body.groundentity == Entity::WORLD
            && body.origin == body.oldorigin
        {
            return Ok(());
        }
        self.walk(entity)
    }

    /// Turns a wish into velocity. With a `grip`, on the ground or in water, there is friction too.
    fn gain_speed(&mut self, entity: Entity, wished: Vec3, top: f32, grip: bool) {
        let tick = self.state.clock.tick;
        let [friction, stop, acceleration] =
            [Var::SvFriction, Var::SvStopSpeed, Var::SvAccelerate].map(|var| self.setting(var));
        let velocity = &mut self.vm[entity].velocity;
        let speed = velocity.length();
        if grip && speed > 0.0 {
            *velocity *= math::max(speed - math::max(speed, stop) * friction * tick, 0.0) / speed;
        }
        let (direction, wished) = wished.direction_and_length();
        let wished = math::min(wished, top);
        let shortfall =
            if grip { wished } else { math::min(wished, AIR_SPEED) } - velocity.dot(direction);
        if shortfall > 0.0 {
            *velocity += direction * math::min(acceleration * wished * tick, shortfall);
        }
    }

    /// On the ground the head comes down. In the air the feet come up, which clears higher ledges.
    fn crouch_or_stand(&mut self, entity: Entity) {
        let (wants, body) = (self.extra(entity, Extra::Button3) != 0.0, &self.vm[entity]);
        if wants != (body.bounds == CROUCHING) {
            let bounds = if wants { CROUCHING } else { STANDING };
            let planted = if wants { -TUCK } else { TUCK };
            let rises = if body.has(flag::ON_GROUND) { [planted; 2] } else { [0.0, planted] };
            let fits = |&rise: &f32| {
                let place = Vec3 { z: body.origin.z + rise, ..body.origin };
                let spot = Sweep { bounds, start: place, end: place };
                wants || !self.trace(&spot, Against::Everything, entity).starts_solid
            };
            if let Some(rise) = rises.into_iter().find(fits) {
                let body = &mut self.vm[entity];
                (body.bounds, body.size) = (bounds, bounds.size());
                body.origin.z += rise;
                body.view_ofs.z -= rise;
            }
        }
        let (most, body) = (EYE_SPEED * self.state.clock.tick, &mut self.vm[entity]);
        let is_low = body.bounds == CROUCHING;
        body.view_ofs.z +=
            math::clamp(EYE_HEIGHTS[usize::from(is_low)] - body.view_ofs.z, -most, most);
        self.set_extra(entity, Extra::Crouched, is_low.into());
    }

    /// The normal of the ladder that a body is on, unless it is walking away, or has let go until its
    /// `teleport_time`.
    fn ladder_held(&self, entity: Entity, wished: Vec3) -> Option<Vec3> {
        let body = &self.vm[entity];
        let ladder =
            self.volume_in(&body.bounds.moved(body.origin), |it| it.skin == LADDER_SKIN)?;
        let normal = ladder_normal(ladder.reach, body.origin);
        let leaves = body.has(flag::ON_GROUND) && wished.dot(normal) >= 0.0;
        (!leaves && self.state.clock.now >= body.teleport_time).then_some(normal)
    }

    /// What fills a point, counting the pools that are entities (`func_water`).
    pub(crate) fn contents(&self, point: Vec3) -> Contents {
        let contents = self.world.contents(point);
        if !self.state.has_volumes || contents != Contents::EMPTY {
            return contents;
        }
        let spot = Sweep::line(point, point);
        let holds_point = |pool: &Fields| {
            is_liquid(Contents(pool.skin as i32))
                && pool.skin > LADDER_SKIN
                && !self.trace_against_brush(pool, &spot).in_open
        };
        let pool = self.volume_in(&Bounds::new(point, point), holds_point);
        pool.map_or(contents, |pool| Contents(pool.skin as i32))
    }

    /// The lowest-numbered ladder or pool in a box that `is_wanted`.
    fn volume_in(&self, bounds: &Bounds, is_wanted: impl Fn(&Fields) -> bool) -> Option<&Fields> {
        let mut found = None;
        if self.state.has_volumes {
            self.area.for_each_touching(&[Role::Ghost], bounds, |number| {
                let body = &self.vm[Entity(number)];
                if body.skin < 0.0 && found.is_none_or(|other| number < other) && is_wanted(body) {
                    found = Some(number);
                }
            });
        }
        found.map(|number| &self.vm[Entity(number)])
    }
}
