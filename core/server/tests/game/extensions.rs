//! What mods and mission packs need beyond the original game.

use temblor_protocol::ServerMessage;

use crate::rig::{PLAYER, Rig, TEST_PROGS};
use crate::{HALL, findings, probe};

#[test]
fn later_engines_maths_comes_out_as_in_a_table_of_functions() {
    let expected = [
        "has '  1.0   1.0   0.0'",
        "circle ' 47.9  87.8  54.6'",
        "arcs ' 52.4 104.7  78.5'",
        "powers '  9.0 1024.0   3.0'",
        "limits '  2.0   9.0   5.0'",
        "bits ' 48.0   6.0  -1.0'",
        "more '235.6   2.3   1.0'",
        "right ' 11.0   1.0   1.0'",
        "up '  1.0  -7.0   7.0'",
    ];
    assert_eq!(findings(&probe("ProbeMoreMaths", "")).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn strings_are_joined_cut_searched_and_compared() {
    let expected = [
        "a1b entity 1",
        "emb lor",
        "or tembl",
        "AB1 hi",
        "sizes '  4.0  -2.5  98.0'",
        "places '  3.0  -1.0   0.0'",
        "order '  0.0  -1.0   1.0'",
        "vector '  1.0  -2.0   3.5'",
        "made '  1.0   0.0   0.0'",
        "text 800",
    ];
    assert_eq!(findings(&probe("ProbeText", "")).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_kept_string_lasts_and_a_released_ones_room_is_used_again() {
    assert_eq!(findings(&probe("ProbeKeeping", "")), "kept 1 the number is now 19999\n");
}

#[test]
fn entities_are_found_by_numbers_and_bits_and_a_box_is_traced() {
    let things = [("a", 6), ("b", 3), ("c", 6)]
        .map(|(name, frags)| format!("{{ classname probe netname {name} frags {frags} }}"));
    let search = probe("ProbeMoreSearch", "origin \"-384 0 100\"");
    assert_eq!(
        findings(&(things.concat() + &search)),
        "a b\na c\na 6\nlands '-384.0   0.0  24.0'\n"
    );
}

#[test]
fn built_in_90_is_centerprint_in_a_game_that_declares_it_so() {
    let mut progs = TEST_PROGS.to_vec();
    let at = progs.chunks(4).position(|word| word == (-73i32).to_le_bytes()).unwrap();
    progs[4 * at..][..4].copy_from_slice(&(-90i32).to_le_bytes());
    let mut rig = Rig::new();
    rig.platform.put("id1/progs.dat", progs);
    rig.enter_hall(HALL, &probe("ProbeMessages", "")).unwrap();
    rig.run(30);
    assert!(rig.heard().contains(&ServerMessage::CenterPrint(b"middle")));
}

#[test]
fn a_game_can_make_1500_entities_and_max_edicts_raises_that_to_all_that_a_sound_can_name() {
    for (setting, count) in [(0, 1500), (8192, 8188)] {
        let mut rig = Rig::new();
        rig.exec(&format!("max_edicts {setting}"));
        rig.enter_hall(HALL, &probe("ProbeCrowd", &format!("count {count}"))).unwrap();
        rig.run(30);
        assert_eq!(rig.all("crowd").len(), count);
    }
}

#[test]
fn a_mission_packs_weapon_travels_as_the_position_of_its_bit() {
    for (pack, weapon, sent) in [(0, 32, 32), (1, 1 << 23, 23), (2, 1 << 12, 12), (2, 1, 0)] {
        let mut rig = Rig::hall(HALL, "");
        rig.exec(&format!("missionpack {pack}"));
        rig.vm(|vm| vm[PLAYER].weapon = weapon as f32);
        rig.forget();
        rig.run(1);
        assert!(
            matches!(rig.heard()[1], ServerMessage::ClientData(data) if data.active_weapon == sent)
        );
    }
}

#[test]
fn give_knows_every_weapon_and_the_mission_packs_own() {
    let mut rig = Rig::hall(HALL, "");
    rig.exec("give 1; give 2; give 3; give 4; give 5; give 6; give 7; give 8; give 9");
    assert_eq!(rig.player().items as u32, 256 | 127);
    rig.exec("missionpack 1; give 9; give 0; give 6a");
    assert_eq!(rig.player().items as u32, 256 | 127 | 1 << 23 | 1 << 7 | 1 << 16);

    rig.vm(|vm| vm[PLAYER].weapon = 4096.0);
    rig.exec("missionpack 2; give l 30; give n 20");
    assert_eq!((rig.player().ammo[1], rig.player().currentammo), (30.0, 30.0));
    let shown = rig.vm(|vm| vm.show(PLAYER).to_string());
    assert!(shown.contains("ammo_nails1    20\nammo_lava_nails 30\n"), "{shown}");
}
