//! A client that runs `temblor-movement` on its own moves, with nothing but the level's hulls.

use std::convert::Infallible;

use temblor_base::{Angles, Bounds, Random, Vec3};
use temblor_formats::bsp::Contents;
use temblor_level::Level;
use temblor_level::collision::{Obstacle, Sweep};
use temblor_movement::{
    Body, CROUCHING, Hit, Mode, Obstacles, Params, STANDING, Solidity, Surroundings,
};
use temblor_protocol::Move;
use temblor_quakec::Fields;

use crate::HALL;
use crate::rig::{PLAYER, Rig, built_in_file};

/// The level, and the built-in game's rule for jumps.
struct Client<'a> {
    level: Level<'a>,
    jumps: bool,
    bumps: &'a mut u32,
}

impl Surroundings for Client<'_> {
    type Error = Infallible;

    fn trace(&self, bounds: Bounds, start: Vec3, end: Vec3, _: Obstacles) -> Hit {
        let trace =
            Obstacle::Brush(&self.level, 0).trace(Vec3::ZERO, &Sweep { bounds, start, end });
        Hit {
            fraction: trace.fraction,
            end: trace.end,
            normal: trace.normal,
            starts_solid: trace.starts_solid,
            all_solid: trace.all_solid,
            entity: (trace.fraction < 1.0 || trace.starts_solid).then_some(0),
            is_brush: true,
        }
    }

    fn contents(&self, point: Vec3) -> Contents {
        self.level.contents(point)
    }

    fn ladder(&self, _: &Bounds) -> Option<Bounds> {
        None
    }

    fn touch(&mut self, _: &mut Body, _: u16) -> Result<bool, Infallible> {
        Ok(true)
    }

    fn enter_triggers(&mut self, _: &mut Body) -> Result<(), Infallible> {
        // Only a try at a step does this, and that takes a wall.
        *self.bumps += 1;
        Ok(())
    }

    fn think(&mut self, body: &mut Body) -> Result<(), Infallible> {
        if self.jumps && body.on_ground {
            (body.on_ground, body.velocity.z) = (false, body.velocity.z + 270.0);
        }
        Ok(())
    }
}

/// A player who stands still on dry ground.
fn at_rest(fields: &Fields, top_speed: f32) -> Body {
    Body {
        mode: Mode::Walk,
        solidity: Solidity::Box,
        is_dead: false,
        origin: fields.origin,
        last_free_origin: fields.origin,
        velocity: Vec3::ZERO,
        bounds: fields.bounds,
        eye_height: fields.view_ofs.z,
        angles: fields.angles,
        view_angles: fields.v_angle,
        has_forced_angles: false,
        kick: Vec3::ZERO,
        on_ground: true,
        ground: 0,
        water_level: 0.0,
        water_type: -1.0,
        water_jump: None,
        teleport_time: 0.0,
        top_speed,
        ladder: Vec3::ZERO,
    }
}

/// The defaults of the server's variables. Only a teleporter or a jump out of water needs the time.
const PARAMS: Params = Params {
    time: 2.0,
    tick: 1.0 / 60.0,
    gravity: 800.0,
    friction: 4.0,
    edge_friction: 2.0,
    stop_speed: 100.0,
    max_speed: 320.0,
    max_velocity: 2000.0,
    acceleration: 10.0,
    roll_angle: 2.0,
    roll_speed: 200.0,
    climbs_steps: true,
    noclip_follows_view: true,
};

/// Runs, jumps and crouches about the hall for ten seconds, and compares the two after every tick.
fn predict(top_speed: f32, seed: u32) {
    let mut rig = Rig::new();
    rig.platform.put("id1/progs.dat", built_in_file("progs.dat"));
    let progs = built_in_file("progs.dat").split(|&byte| byte == 0);
    for name in
        progs.filter_map(|name| str::from_utf8(name).ok()).filter(|name| name.starts_with("progs/"))
    {
        rig.platform.put(&format!("id1/{name}"), built_in_file("progs/player.mdl"));
    }
    let start = format!("{{ classname info_player_start origin \"{HALL}\" }}");
    rig.platform.put("id1/maps/start.bsp", crate::rig::hall_with(&start));
    rig.enter("start", temblor_server::Arrival::NewGame).unwrap();
    if top_speed > 0.0 {
        rig.vm(|vm| {
            let field = vm.progs().field_named(b"top_speed").unwrap();
            vm.value_mut(Some(PLAYER), field).fill(top_speed.to_bits());
            (vm[PLAYER].bounds, vm[PLAYER].origin.z) = (STANDING, 40.0);
        });
    }
    rig.run(60);

    let (mut body, mut random) = (at_rest(&rig.player(), top_speed), Random::new(seed));
    let (mut bumps, mut flown, mut crouched) = (0, 0, 0);
    for tick in 0..600 {
        if tick % 30 == 0 {
            // Mostly westwards, away from the yard and its pool.
            let angles =
                Angles::new(random.fraction() * 40.0, 60.0 + random.fraction() * 240.0, 0.0);
            let [forward, side] = [400, 200].map(|most| random.below(most) as i16);
            rig.wish =
                Move { angles, forward, side, buttons: random.below(2) as u8, ..Move::default() };
        }
        rig.wish.jump = tick % 90 == 45;
        let Move { angles, forward, side, up, jump, buttons, .. } = rig.wish;
        let speeds = [forward, side, up].map(f32::from).into();
        let wish = temblor_movement::Move { angles, speeds, crouches: buttons & 1 != 0 };
        rig.with(|_, assets, _| {
            let mut client = Client { level: assets.level(0), jumps: jump, bumps: &mut bumps };
            let Ok(()) = temblor_movement::step(&mut body, &wish, &PARAMS, &mut client);
        });
        rig.run(1);
        let player = rig.player();
        assert_eq!((body.origin, body.velocity), (player.origin, player.velocity), "tick {tick}");
        flown += u32::from(!body.on_ground);
        crouched += u32::from(body.bounds == CROUCHING);
    }
    assert!(bumps > 10 && flown > 60, "{bumps} bumps, {flown} ticks in the air");
    assert_eq!(crouched > 0, top_speed > 0.0);
}

#[test]
fn a_client_that_runs_quakes_movement_on_its_own_moves_ends_where_the_server_does() {
    (0..4).for_each(|seed| predict(0.0, seed));
}

#[test]
fn a_client_that_runs_strikes_movement_on_its_own_moves_ends_where_the_server_does() {
    (0..4).for_each(|seed| predict(250.0, seed));
}
