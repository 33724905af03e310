//! What flies, falls and touches.

use temblor_base::Vec3;
use temblor_protocol::ServerMessage;
use temblor_quakec::Fields;

use crate::rig::Rig;
use crate::{BODY, GAP, HALL, assert_at, assert_near, findings, probe};

/// A level whose first probe has some keys, and is set off from a place once the player is there.
fn launch(keys: &str, others: &str, from: [f32; 3], velocity: [f32; 3]) -> Rig {
    let body = format!("{{ classname probe netname hit flags 512 origin \"800 0 99\" {keys} }}");
    let mut rig = Rig::hall(HALL, &(body + others));
    let entity = rig.all("probe")[0];
    rig.vm(|vm| {
        let body = &mut vm[entity];
        (body.origin, body.velocity, body.flags) = (from.into(), velocity.into(), 0.0);
    });
    rig
}

fn after(rig: &mut Rig, ticks: usize) -> Fields {
    rig.run(ticks);
    rig.first("probe")
}

#[test]
fn gravity_comes_before_the_move_and_a_field_scales_it() {
    for (keys, gravity) in
        [("movetype 6", 800.0), ("movetype 6 gravity 0.25", 200.0), ("movetype 5", 0.0)]
    {
        let body = after(&mut launch(keys, "", [100.0, 0.0, 300.0], [60.0, 0.0, 0.0]), 10);
        assert_at(body.origin, [110.0, 0.0, 300.0 - gravity * 55.0 / 3600.0]);
    }
}

#[test]
fn a_tossed_thing_lands_touches_the_world_and_lies_still() {
    let keys = r#"movetype 6 solid 2 touch SayTouch avelocity "0 90 0""#;
    let mut rig = launch(keys, "", [100.0, 0.0, 50.0], [30.0, 0.0, 0.0]);
    let body = after(&mut rig, 60);
    assert_near(body.origin.z, GAP, 0.001);
    assert_eq!((body.velocity, body.avelocity, body.flags), (Vec3::ZERO, Vec3::ZERO, 512.0));
    assert_eq!(rig.printed(), "hit worldspawn\n");
}

#[test]
fn a_bounce_keeps_half_of_the_speed_into_the_floor() {
    let mut rig = launch("movetype 10", "", [100.0, 0.0, 1.0], [90.0, 0.0, -600.0]);
    assert_at(after(&mut rig, 1).velocity, [90.0, 0.0, (600.0 + 800.0 / 60.0) / 2.0]);
    assert_eq!(after(&mut rig, 180).velocity, Vec3::ZERO);
}

#[test]
fn each_axis_is_held_to_the_speed_limit_and_a_nan_is_mended() {
    let mut rig = launch("movetype 9", "", [100.0, 0.0, 50.0], [9000.0, f32::NAN, 2500.0]);
    assert_at(after(&mut rig, 1).velocity, [2000.0, 0.0, 2000.0]);
}

#[test]
fn noclip_passes_through_walls_and_spins() {
    let mut rig =
        launch(r#"movetype 8 avelocity "0 90 0""#, "", [100.0, 0.0, 50.0], [0.0, 0.0, -600.0]);
    let yaw = after(&mut rig, 0).angles.yaw;
    let body = after(&mut rig, 30);
    assert_at(body.origin, [100.0, 0.0, -250.0]);
    assert_near(body.angles.yaw - yaw, 45.0, 0.01);
}

#[test]
fn a_missile_is_wider_only_to_monsters_and_passes_its_owner() {
    // The missile, entity 3, passes 10 units from the side of the box, entity 4.
    for (missile, target, y, hits) in [
        ("movetype 9", "flags 32", 26.0, true),
        ("movetype 9", "", 26.0, false),
        ("movetype 5", "flags 32", 26.0, false),
        ("movetype 9", "", 0.0, true),
        ("movetype 9 owner 4", "", 0.0, false),
        ("movetype 9", "owner 3", 0.0, false),
    ] {
        let target = format!("{{ classname probe solid 2 origin \"300 0 50\" {BODY} {target} }}");
        let keys = format!("solid 2 touch SayTouch {missile}");
        let mut rig = launch(&keys, &target, [100.0, y, 50.0], [1000.0, 0.0, 0.0]);
        rig.run(20);
        assert_eq!(rig.printed(), if hits { "hit probe\n" } else { "" }, "{missile} {target}");
    }
}

#[test]
fn at_top_speed_nothing_passes_through_a_thin_door_and_a_trigger_still_fires() {
    let others = r#"{ classname func_wall model *6 }
        { classname probe netname trigger solid 1 touch SayTouch model *6 origin "-2 0 0" }"#;
    let mut rig = launch("movetype 9 solid 2", others, [100.0, 0.0, 50.0], [2000.0, 0.0, 0.0]);
    assert_near(after(&mut rig, 27).origin.x, 934.0 - GAP, 0.001);
    assert!(rig.printed().starts_with("trigger probe\n"));
}

#[test]
fn a_monster_splashes_into_water_and_lands_with_a_thud() {
    let mut rig = launch(&format!("movetype 4 {BODY}"), "", [416.0, -272.0, 100.0], [0.0; 3]);
    let body = after(&mut rig, 60);
    assert_eq!((body.watertype, body.waterlevel, body.origin.z), (-3.0, 1.0, -104.0 + GAP));
    let heard = rig.heard();
    let ServerMessage::ServerInfo(info) = heard[1] else { panic!("{:?}", heard[0]) };
    let names = heard.iter().filter_map(|message| match message {
        ServerMessage::Sound(sound) => info.sounds.iter().nth(usize::from(sound.sound) - 1),
        _ => None,
    });
    assert!(names.eq([&b"misc/h2ohit1.wav"[..], b"demon/dland2.wav"]));
}

#[test]
fn a_grenade_and_a_rocket_explode_and_hurt_what_is_near() {
    for impulse in [6, 7] {
        let mut rig = Rig::hall(HALL, r#"{ classname monster_shambler origin "-100 0 25" }"#);
        rig.exec("notarget");
        (rig.wish.impulse, rig.wish.angles.pitch) = (impulse, 10.0);
        rig.run(60);
        assert!(rig.first("monster_shambler").health < 200.0 && rig.all("missile").is_empty());
    }
}

/// A trigger around the player's start.
fn trigger(name: &str, keys: &str) -> String {
    format!("{{ classname probe netname {name} targetname {name} solid 1 {BODY} {keys} }}")
}

#[test]
fn a_touch_may_remove_itself_and_a_trigger_that_is_still_to_come() {
    let triggers = [("a", "killtarget b"), ("b", ""), ("c", "")].map(|(name, keys)| {
        trigger(name, &format!("origin \"-130 0 24\" touch RemoveTargets {keys}"))
    });
    let mut rig = Rig::hall(HALL, &triggers.concat());
    rig.place(Vec3::new(-130.0, 0.0, 25.0), 0.0);
    rig.run(5);
    assert_eq!(rig.printed(), "noclip ON\nnoclip OFF\na player\nc player\n");
}

#[test]
fn an_item_is_touched_from_fifteen_units_further_off_and_anything_else_from_one() {
    // The two half widths and the player's own margin make 33.
    for (flags, y, touches) in [(0, 34, true), (0, 35, false), (256, 48, true), (256, 49, false)] {
        let keys = format!("origin \"-384 {y} 24\" touch SayTouch flags {flags}");
        assert_eq!(findings(&trigger("a", &keys)).contains("a player"), touches, "{flags} {y}");
    }
}

#[test]
fn force_retouch_makes_what_stands_still_touch_for_that_many_ticks() {
    let place = "origin \"100 0 50\"";
    let still = format!("{{ classname probe solid 2 {place} }}");
    let entities = [probe("Retouch", ""), still, trigger("a", &format!("{place} touch SayTouch"))];
    assert_eq!(findings(&entities.concat()), "a probe\n".repeat(2));
}
