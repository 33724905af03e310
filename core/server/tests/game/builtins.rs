//! The built-ins that the other files leave out, and the timing of thinks.

use temblor_protocol::{Impact, ServerMessage, TempEntity};

use crate::rig::Rig;
use crate::{BODY, HALL, assert_near, block_at, findings, probe};

#[test]
fn numbers_vectors_and_variables_come_out_as_in_the_original() {
    let expected = [
        "3   0.5",
        "-12.3 '  1.0  -2.5 1000.0'",
        "round '  3.0  -3.0  -2.0'",
        "length 113",
        "unit '  0.0   6.0  -8.0'",
        "none '  0.0   0.0   0.0'",
        "yaw 324",
        "forward ' 43.3  75.0 -50.0'",
        "right ' 86.6 -50.0   0.0'",
        "up ' 25.0  43.3  86.6'",
        "file any",
        "variables   2.5",
    ];
    assert_eq!(findings(&probe("ProbeMaths", "")).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_traceline_meets_boxes_unless_told_not_to_and_always_meets_brushes() {
    let things = format!(
        "{{ classname probe solid 2 origin \"200 0 50\" {BODY} }} {{ classname func_wall {} }}",
        block_at(300.0, -50.0, 100.0)
    );
    let trace = |keys: &str| findings(&(probe("ProbeTrace", keys) + &things));
    let east = r#"origin "100 0 50" movedir "500 0 0""#;
    let rest = "normal ' -1.0   0.0   0.0'\nkind 10\ncontents -1\n";
    assert_eq!(trace(east), format!("probe '184.0   0.0  50.0'\n{rest}"));
    assert_eq!(trace(&format!("{east} style 1")), format!("func_wall '300.0   0.0  50.0'\n{rest}"));
    assert_eq!(
        trace(r#"origin "416 -272 50" movedir "0 0 -100""#),
        "worldspawn '416.0 -272.0 -50.0'\nnormal '  0.0   0.0   0.0'\nkind 11\ncontents -3\n"
    );
    assert!(trace(r#"origin "100 0 -8" movedir "1 0 0""#).ends_with("kind 1100\ncontents -2\n"));
}

#[test]
fn findradius_measures_to_the_middles_of_solid_things_and_chains_the_highest_first() {
    let things = r#"
        { classname probe netname a targetname x solid 2 origin "200 0 50" }
        { classname probe netname unsolid origin "110 0 50" }
        { classname probe netname b solid 1 origin "300 0 50" mins "-250 0 0" maxs "0 0 0" }
        { classname probe netname far targetname x solid 2 origin "201 0 50" }"#;
    let seeker = probe("ProbeSearch", r#"origin "100 0 50" speed 100 target x"#);
    assert_eq!(findings(&(seeker + things)), "near b\nnear a\nnamed a\nnamed far\n");
}

#[test]
fn a_removed_entity_stays_readable_and_its_number_rests_for_half_a_second_after_the_start() {
    let reuse = |keys: &str| {
        let mut rig = Rig::hall(HALL, &probe("ProbeReuse", keys));
        rig.run(150);
        rig.printed()
    };
    assert_eq!(reuse("count 2 wait 0.1"), "frame 0\nreused 1\nhealth 0\n");
    let later = reuse("nextthink 2.5 count 3 wait 0.3");
    assert_eq!(later, "frame 0\nreused 0\nhealth 7\nreused 1\nhealth 0\n");
}

#[test]
fn a_think_runs_in_the_tick_that_holds_its_time_and_sees_that_time() {
    let entities = [("b", 1.509), ("a", 1.501), ("never", -1.0)]
        .map(|(name, time)| probe("SayTime", &format!("netname {name} nextthink {time}")));
    assert_eq!(findings(&entities.concat()), "b 1509\na 1501\n");
}

#[test]
fn thinks_keep_their_cadence_at_any_rate_but_run_only_once_a_tick() {
    for (rate, wait, thinks) in
        [(60, 0.1, 100.0), (72, 0.1, 100.0), (20, 0.1, 100.0), (20, 0.001, 200.0)]
    {
        let mut rig = Rig::hall(HALL, &probe("Tick", &format!("wait {wait} nextthink 1.03")));
        rig.exec(&format!("host_framerate {}", 1.0 / rate as f32));
        let before = rig.first("probe").frags;
        rig.run(10 * rate);
        assert_eq!(rig.first("probe").frags - before, thinks, "{rate}");
    }
}

#[test]
fn a_new_entity_moves_in_the_same_tick_if_it_reuses_a_higher_number() {
    for (removed, travel) in [("{ classname info_null }", 1000.0 / 60.0), ("", 0.0)] {
        let mut rig = Rig::hall(HALL, removed);
        rig.wish.impulse = 7;
        rig.run(1);
        assert_near(rig.first("missile").origin.x, -384.0 + travel, 0.001);
    }
}

#[test]
fn objerror_removes_only_its_entity_and_dprint_is_for_developers() {
    for developer in [0, 1] {
        let mut rig = Rig::hall(HALL, &probe("ProbeShow", "health 5"));
        rig.exec(&format!("developer {developer}"));
        rig.run(30);
        let log = rig.log();
        assert_eq!(log.contains("for developers"), developer == 1);
        assert!(log.contains("Error in ProbeShow: only this entity\n"), "{log}");
        assert_eq!(log.matches("\nhealth         5\n").count(), 2, "{log}");
        assert!(rig.printed() == "went on 1\n" && rig.all("probe").is_empty());
    }
}

#[test]
fn a_flood_of_effects_is_dropped_whole_and_counted() {
    let mut rig = Rig::hall(HALL, &probe("ProbeFlood", ""));
    rig.run(30);
    let effects = |rig: &Rig| {
        let is_shot = |it: &_| {
            matches!(it, ServerMessage::TempEntity(TempEntity::Impact(Impact::Gunshot, _)))
        };
        rig.heard().into_iter().filter(is_shot).count()
    };
    assert!(effects(&rig) == 0 && rig.server.overflows() > 0);
    rig.wish.attack = true;
    rig.wish.angles.yaw = 90.0;
    rig.run(1);
    assert_eq!(effects(&rig), 1);
}
