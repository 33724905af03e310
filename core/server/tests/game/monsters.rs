//! Stepping, chasing, looking and aiming.

use crate::rig::Rig;
use crate::{BODY, GAP, HALL, YARD, assert_at, block_at, findings, probe};

/// Whether a monster with some keys takes its step, and where it is afterwards.
fn step(keys: &str, others: &str) -> (bool, temblor_base::Vec3) {
    let monster = probe("ProbeStep", &format!("solid 3 {BODY} {keys}"));
    let mut rig = Rig::hall(HALL, &(monster + others));
    rig.run(30);
    (rig.printed().contains("stepped 1"), rig.first("probe").origin)
}

#[test]
fn a_monster_steps_up_eighteen_units_and_no_more() {
    for (top, expected) in [(18.0, [240.0, 100.0, 42.0 + GAP]), (19.0, [180.0, 100.0, 24.0 + GAP])]
    {
        let block = format!("{{ classname func_wall {} }}", block_at(200.0, 50.0, top));
        assert_at(step(r#"origin "180 100 25" speed 60"#, &block).1, expected);
    }
}

#[test]
fn a_monster_keeps_every_corner_off_a_drop_unless_it_has_lost_its_footing_already() {
    let south = |keys: &str| step(&format!("origin \"416 -130 27\" ideal_yaw 270 {keys}"), "");
    assert_eq!(
        [south("speed 13").0, south("speed 15").0, south("speed 60").0],
        [true, false, false]
    );
    assert_at(south("speed 15").1, [416.0, -130.0, 26.0 + GAP]);
    assert_at(south("speed 60 flags 1024").1, [416.0, -190.0, 26.0 + GAP]);
}

#[test]
fn a_flyer_drifts_towards_its_enemys_height_and_a_fish_stays_in_the_water() {
    // Too high for `droptofloor`, which the probe tries first.
    assert_at(step(r#"origin "300 0 330" flags 1 speed 10 enemy 1"#, "").1, [310.0, 0.0, 322.0]);
    assert_at(step(r#"origin "300 0 330" flags 1 speed 10"#, "").1, [310.0, 0.0, 330.0]);
    assert!(step(r#"origin "416 -272 -90" flags 2 speed 10"#, "").0);
    assert!(!step(r#"origin "416 0 25" flags 2 speed 10"#, "").0);
}

#[test]
fn a_step_fires_triggers_and_self_and_other_survive_but_placing_does_not_fire_them() {
    let trigger = format!(
        "{{ classname probe netname trigger targetname t solid 1 touch SayTouch
           origin \"150 0 25\" {BODY} }}"
    );
    let body = format!("solid 3 {BODY} origin \"100 0 25\" speed 30 target t");
    let stepping = findings(&(probe("ProbeStep", &body) + &trigger));
    assert_eq!(stepping, "trigger probe\nstepped 1\nsame 1\nfooting 1\n");
    assert_eq!(findings(&(probe("ProbePlace", &body) + &trigger)), "dropped 1\n");
}

#[test]
fn a_turn_goes_the_short_way_at_the_yaw_speed() {
    for (from, ideal, to) in [(10, 100, 30), (10, 300, 350), (350, 5, 5), (0, 180, 340)] {
        let keys = format!("angle {from} ideal_yaw {ideal} yaw_speed 20");
        assert_eq!(findings(&probe("ProbeTurn", &keys)), format!("yaw {to}\n"));
    }
}

#[test]
fn a_monster_sees_a_player_and_comes_round_the_pool_to_strike() {
    let mut rig = Rig::hall("150 -272 24", r#"{ classname monster_knight origin "640 -200 25" }"#);
    rig.exec("give h 1000");
    for _ in 0..1800 {
        rig.run(1);
        assert!(rig.first("monster_knight").origin.z >= 24.0);
    }
    assert!(rig.player().health < 1000.0);
}

#[test]
fn a_monster_ignores_a_player_with_notarget_and_dies_to_a_shot() {
    let mut rig = Rig::new();
    let soldier = r#"{ classname monster_army origin "400 100 25" }"#;
    rig.enter_hall(YARD, soldier).unwrap();
    rig.exec("notarget");
    let soldier = rig.all("monster_army")[0];
    rig.vm(|vm| vm[soldier].enemy = temblor_quakec::Entity::WORLD.into());
    rig.run(60);
    assert_eq!(rig.first("monster_army").enemy, temblor_quakec::Entity::WORLD);
    rig.wish.attack = true;
    rig.run(1);
    assert_eq!(rig.vm(|vm| vm.globals().killed_monsters), 1.0);
}

#[test]
fn checkclient_gives_a_living_player_only_to_those_who_might_see_them() {
    assert_eq!(findings(&probe("ProbeSight", "origin \"-100 0 50\"")), "sees player\n");
    // The cistern is beyond the pool's tunnel.
    assert_eq!(findings(&probe("ProbeSight", "origin \"432 -700 50\"")), "sees worldspawn\n");
    let mut rig = Rig::hall(HALL, &probe("ProbeSight", "origin \"-100 0 50\""));
    rig.exec("give h 0");
    rig.run(30);
    assert_eq!(rig.printed(), "sees worldspawn\n");
}

#[test]
fn aim_tilts_to_a_target_within_sv_aim_but_does_not_turn() {
    let shooter = probe("ProbeAim", "origin \"100 0 24\"");
    let target = format!("{{ classname probe solid 2 takedamage 2 origin \"580 40 164\" {BODY} }}");
    for (cosine, aim) in [("0.93", "' 96.0   0.0  28.0'"), ("1", "'100.0   0.0  -0.0'")] {
        let mut rig = Rig::hall(HALL, &(shooter.clone() + &target));
        rig.exec(&format!("sv_aim {cosine}"));
        rig.run(30);
        assert_eq!(rig.printed(), format!("aim {aim}\n"));
    }
}

#[test]
fn crowd_prints_a_place_in_sight_of_the_larger_group() {
    let soldiers = ["-400 0 25", "200 -60 25", "200 0 25", "200 60 25"]
        .map(|origin| format!("{{ classname monster_army origin \"{origin}\" }}"));
    let mut rig = Rig::hall(HALL, &soldiers.concat());
    rig.exec("notarget");
    rig.run(60);
    rig.log();
    rig.exec("crowd");
    let line = rig.log();
    rig.exec(&line);
    assert!(line.starts_with("setpos ") && rig.player().origin.x > 0.0, "{line}");
}

#[test]
fn wake_sets_only_the_nearest_monsters_on_the_player() {
    let soldiers = ["300 200 25", "200 200 25", "250 200 25"]
        .map(|origin| format!("{{ classname monster_army origin \"{origin}\" }}"));
    let mut rig = Rig::hall("-384 130 24", &soldiers.concat());
    rig.run(60);
    rig.exec("wake 2; wake 2; edictcount");
    let soldiers = rig.all("monster_army").into_iter();
    let awake: Vec<_> =
        soldiers.map(|soldier| rig.fields(soldier).enemy == crate::rig::PLAYER).collect();
    assert_eq!(awake, [false, true, true]);
    assert!(rig.log().contains("awake     : 2"));
}
