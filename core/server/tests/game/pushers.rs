//! Doors, lifts and trains.

use temblor_base::Vec3;

use crate::rig::{PLAYER, Rig};
use crate::{BODY, GAP, HALL, YARD, assert_at, assert_near, block_at};

/// A block that moves at a velocity until its own clock reads `seconds`.
fn mover(place: &str, velocity: &str, seconds: f32) -> String {
    format!(
        "{{ classname probe netname blocked solid 4 movetype 7 {place} velocity \"{velocity}\"
           nextthink {seconds} think main blocked SayTouch }}"
    )
}

#[test]
fn a_rider_stays_on_a_rising_lift() {
    let mut rig = Rig::hall("304 352 33", "{ classname func_plat model *4 }");
    for _ in 0..70 {
        rig.run(1);
        let top = 128.0 + rig.first("func_plat").origin.z;
        assert!((0.0..2.0).contains(&(rig.player().origin.z - 24.0 - top)));
    }
    assert_at(rig.player().origin, [304.0, 352.0, 128.0 + 24.0 + GAP]);
    assert_eq!(rig.player().groundentity, rig.all("func_plat")[0]);
}

#[test]
fn a_train_follows_its_path_and_carries_its_rider() {
    let mut rig = Rig::hall(
        HALL,
        r#"{ classname func_train model *4 target a speed 100 }
           { classname path_corner targetname a target b origin "400 0 -100" }
           { classname path_corner targetname b target c origin "600 0 -100" }
           { classname path_corner targetname c target a origin "600 100 -100" wait -1 }"#,
    );
    let corner = |rig: &mut Rig| rig.first("func_train").reach.min + Vec3::splat(1.0);
    let start = corner(&mut rig) + Vec3::new(48.0, 48.0, 152.1);
    rig.place(start, 0.0);
    rig.run(5);
    let seat = rig.player().origin - corner(&mut rig);
    rig.run(240);
    assert_at(corner(&mut rig), [600.0, 100.0, -100.0]);
    assert_at(rig.player().origin - corner(&mut rig), seat.to_array());
}

#[test]
fn a_pusher_moves_only_up_to_its_next_think_and_never_turns() {
    let place = format!("{} avelocity \"0 90 0\"", block_at(256.0, 304.0, 128.0));
    let mut rig = Rig::hall(HALL, &mover(&place, "0 -100 0", 0.755));
    rig.run(60);
    let pusher = rig.first("probe");
    assert_at(pusher.origin, [0.0, -75.5, 0.0]);
    assert_eq!((pusher.ltime, pusher.angles.yaw), (0.755, 0.0));
}

#[test]
fn a_pusher_shoves_a_player_until_a_wall_blocks_it_and_then_its_clock_stops() {
    let mut rig = Rig::hall(YARD, &mover(&block_at(200.0, 50.0, 100.0), "-100 0 0", 10.0));
    rig.run(150);
    let (pusher, player) = (rig.first("probe"), rig.player());
    // The yard's west wall is at 32, and the pusher goes 1⅔ units a tick.
    assert_near(player.origin.x, 48.0 + 0.85, 0.85);
    assert_near(pusher.reach.min.x + 1.0, player.origin.x + 16.0 + 0.85, 0.85);
    rig.forget();
    rig.run(2);
    assert_eq!(rig.printed(), "blocked player\n".repeat(2));
    assert_at(rig.first("probe").origin, pusher.origin.to_array());
    assert_near(rig.first("probe").ltime, pusher.ltime, 1e-6);
}

#[test]
fn a_block_puts_back_the_riders_that_were_already_moved() {
    // The player rides; the crate, which comes after, is squeezed against the wall.
    let squeezed = format!("{{ classname probe solid 2 movetype 6 origin \"50 100 25\" {BODY} }}");
    let lift = mover(&block_at(130.0, 50.0, 40.0), "-100 0 0", 10.0);
    let mut rig = Rig::hall("170 100 64", &(lift + &squeezed));
    rig.run(60);
    let before = rig.player().origin;
    rig.forget();
    rig.run(1);
    assert_eq!((rig.printed().as_str(), rig.player().origin), ("blocked probe\n", before));
    assert_eq!(rig.player().groundentity, rig.all("probe")[0]);
}

#[test]
fn a_corpse_is_squashed_instead_of_blocking() {
    let corpse = format!("{{ classname probe movetype 6 origin \"50 100 25\" {BODY} }}");
    let mut rig =
        Rig::hall(HALL, &(corpse + &mover(&block_at(100.0, 50.0, 100.0), "-100 0 0", 0.6)));
    rig.run(60);
    let bounds = rig.first("probe").bounds;
    assert_eq!([bounds.min, bounds.max], [Vec3::new(0.0, 0.0, -24.0); 2]);
    assert_eq!(rig.printed(), "");
}

#[test]
fn a_door_opens_for_a_player_and_shuts_again() {
    let mut rig = Rig::hall(HALL, "{ classname func_door model *2 angle 90 lip 4 wait 1 }");
    rig.place(Vec3::new(-30.0, 24.0, 24.5), 0.0);
    rig.run(40);
    assert_at(rig.first("func_door").origin, [0.0, 48.0 - 4.0, 0.0]);
    rig.vm(|vm| vm[PLAYER].origin.x = -300.0);
    rig.run(100);
    assert_at(rig.first("func_door").origin, [0.0; 3]);
}

#[test]
fn a_lift_carries_each_of_a_crowd_of_riders_just_once() {
    let lift = mover(&block_at(200.0, 50.0, 8.0), "0 0 30", 2.0);
    let rider = "{ classname probe movetype 6 origin \"240 100 20\" }";
    let mut rig = Rig::hall(HALL, &(lift + &rider.repeat(70)));
    rig.run(90);
    let probes = rig.all("probe");
    let top = rig.fields(probes[0]).reach.max.z - 1.0;
    assert!(top > 20.0 && probes.len() == 71);
    for &rider in &probes[1..] {
        assert!((rig.fields(rider).origin.z - top).abs() < 1.1, "{rider:?}");
    }
}
