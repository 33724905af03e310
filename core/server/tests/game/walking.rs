//! A player's movement.

use temblor_base::{Angles, Vec3};

use crate::rig::{PLAYER, Rig};
use crate::{GAP, HALL, YARD, assert_at, assert_near, block_at};

const ON_GROUND: i32 = 512;

fn standing(start: &str, entities: &str) -> Rig {
    let mut rig = Rig::hall(start, entities);
    rig.run(20);
    rig
}

fn jump_height(settings: &str) -> f32 {
    let mut rig = standing(HALL, "");
    rig.exec(settings);
    let floor = rig.player().origin.z;
    rig.wish.jump = true;
    let heights = (0..90).map(|_| {
        rig.run(1);
        rig.player().origin.z - floor
    });
    heights.max_by(f32::total_cmp).unwrap()
}

#[test]
fn a_player_comes_to_rest_on_the_world() {
    let player = standing(HALL, "").player();
    assert_at(player.origin, [-384.0, 0.0, 24.0 + GAP]);
    assert!(player.flags as i32 & ON_GROUND != 0 && player.velocity == Vec3::ZERO);
}

#[test]
fn at_a_longer_tick_a_jump_reaches_what_it_does_at_72_hertz() {
    for rate in [72.0, 60.0, 30.0] {
        assert_near(jump_height(&format!("host_framerate {}", 1.0 / rate)), 43.70, 0.01);
    }
}

#[test]
fn at_72_hertz_and_above_gravity_alone_comes_before_the_move() {
    for rate in [72.0f32, 144.0] {
        let rises = (1..).map(|tick| (270.0 - tick as f32 * 800.0 / rate) / rate);
        let expected = rises.take_while(|&rise| rise > 0.0).sum();
        assert_near(jump_height(&format!("host_framerate {}", 1.0 / rate)), expected, 0.001);
    }
}

#[test]
fn gravity_is_live() {
    // Half of the gravity is, but for the tick's loss, twice the height.
    let expected = (270.0f32 - 400.0 / 144.0).powi(2) / 800.0;
    assert_near(jump_height("sv_gravity 400"), expected, 0.02);
}

#[test]
fn running_gains_speed_up_to_the_limit_and_friction_takes_it_away() {
    let mut rig = standing(HALL, "");
    rig.wish.forward = 400;
    rig.run(1);
    assert_near(rig.player().velocity.x, 10.0 * 320.0 / 60.0, 0.001);
    rig.run(30);
    assert_near(rig.player().velocity.x, 320.0, 0.001);
    rig.wish.forward = 0;
    rig.run(1);
    assert_near(rig.player().velocity.x, 320.0 * (1.0 - 4.0 / 60.0), 0.001);
    rig.run(60);
    assert_eq!(rig.player().velocity, Vec3::ZERO);
}

#[test]
fn friction_doubles_with_a_drop_ahead() {
    let mut rig = standing("416 -150 26", "");
    rig.vm(|vm| vm[PLAYER].velocity.y = -200.0);
    rig.run(1);
    assert_near(rig.player().velocity.y, -200.0 * (1.0 - 8.0 / 60.0), 0.001);
}

#[test]
fn in_the_air_a_player_gains_only_thirty_units_a_second() {
    let mut rig = Rig::hall("100 100 300", "");
    rig.wish.forward = 400;
    rig.run(20);
    assert_near(rig.player().velocity.x, 30.0, 0.001);
}

#[test]
fn a_player_slides_along_a_wall_and_stops_in_a_corner() {
    let mut rig = standing("-290 100 24", "");
    (rig.wish.forward, rig.wish.angles.yaw) = (400, 60.0);
    rig.run(240);
    // A rib stands out from the wall at x −224.
    assert_at(rig.player().origin, [-240.0 - GAP, 144.0 - GAP, 24.0 + GAP]);
}

#[test]
fn a_step_of_eighteen_units_is_climbed_but_a_higher_one_is_not() {
    for (top, settings, climbs) in
        [(18.0, "", true), (19.0, "", false), (8.0, "sv_nostep 1", false)]
    {
        let block = block_at(200.0, 50.0, top);
        let mut rig = standing(YARD, &format!("{{ classname func_wall {block} }}"));
        rig.exec(settings);
        rig.wish.forward = 200;
        rig.run(45);
        let Vec3 { x, z, .. } = rig.player().origin;
        assert_eq!(x > 184.0, climbs, "{top}");
        assert_near(z, 24.0 + GAP + if climbs { top } else { 0.0 }, 0.001);
    }
}

#[test]
fn the_water_level_counts_feet_waist_and_eyes() {
    let mut rig = standing(HALL, "");
    for (z, level, kind) in
        [(14.0, 0.0, -1.0), (12.0, 1.0, -3.0), (-15.0, 2.0, -3.0), (-33.0, 3.0, -3.0)]
    {
        rig.place(Vec3::new(416.0, -272.0, z), 0.0);
        rig.run(1);
        assert_eq!((rig.player().waterlevel, rig.player().watertype), (level, kind));
    }
}

#[test]
fn a_swimmer_sinks_slowly_and_swims_where_they_look() {
    let mut rig = Rig::hall("416 -272 -40", "");
    rig.run(30);
    assert_near(rig.player().velocity.z, -60.0 * 0.7, 0.01);
    rig.place(Vec3::new(560.0, -272.0, -95.0), 180.0);
    (rig.wish.forward, rig.wish.angles.pitch) = (400, -30.0);
    rig.run(25);
    assert_at(rig.player().velocity, [-224.0 * 0.75f32.sqrt(), 0.0, 112.0]);
}

#[test]
fn a_water_jump_gets_a_swimmer_over_the_edge() {
    let mut rig = standing(HALL, "");
    rig.place(Vec3::new(416.0, -200.0, -20.0), 90.0);
    rig.wish.forward = 200;
    rig.run(90);
    let player = rig.player();
    assert!(player.origin.y > -160.0 && player.teleport_time == 0.0);
    assert_near(player.origin.z, 24.0 + GAP, 0.001);
}

#[test]
fn a_player_who_is_put_in_a_wall_goes_back_to_the_last_free_place() {
    let mut rig = standing(HALL, "");
    rig.place(Vec3::new(-384.0, 170.0, 24.0), 0.0);
    rig.run(1);
    assert_at(rig.player().origin, [-384.0, 0.0, 24.0 + GAP]);
}

#[test]
fn a_teleporter_moves_turns_and_throws_a_player() {
    let mut rig = standing(
        "30 0 24",
        r#"{ classname trigger_teleport model *3 target far }
           { classname info_teleport_destination targetname far origin "800 0 0" angle 90 }"#,
    );
    rig.wish.forward = 200;
    while rig.player().origin.x < 700.0 {
        assert!(rig.player().origin.x < 64.0);
        rig.run(1);
    }
    assert_at(rig.player().origin, [800.0, 0.0, 27.0]);
    assert_at(rig.player().velocity, [0.0, 300.0, 0.0]);
    assert_eq!((rig.wish.angles, rig.player().fixangle), (Angles::new(0.0, 90.0, 0.0), 0.0));

    // For a moment, the player cannot walk backwards.
    rig.wish.forward = -400;
    rig.run(30);
    assert!(rig.player().velocity.y >= 0.0);
    rig.run(30);
    assert!(rig.player().velocity.y < 0.0);
}

#[test]
fn wind_blows_a_player_no_faster_than_the_speed_limit() {
    let mut rig = standing(HALL, "{ classname trigger_push model *3 angle -1 speed 300 }");
    rig.place(Vec3::new(72.0, 0.0, 30.0), 0.0);
    rig.exec("host_framerate 0.01");
    rig.run(1);
    let before = rig.player();
    assert_eq!(before.velocity.z, 3000.0);
    rig.run(1);
    assert_near(rig.player().origin.z - before.origin.z, (2000.0 - 800.0 / 100.0) / 100.0, 0.001);
}

#[test]
fn the_view_is_told_of_even_stairs_ahead() {
    let stair = |n: u8| block_at(130.0 + 12.0 * f32::from(n), 50.0, 4.0 * f32::from(n + 1));
    let stairs: String =
        (0..6).map(|n| format!("{{ classname func_wall {} }}", stair(n))).collect();
    assert_near(standing(YARD, &stairs).player().idealpitch, -4.0 * 0.8, 0.001);
}
