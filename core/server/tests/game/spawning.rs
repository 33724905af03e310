//! From a level's text to its entities, and from one level to the next.

use temblor_base::{Angles, Vec3};
use temblor_protocol::ServerMessage;
use temblor_server::Arrival;

use crate::rig::{PLAYER, Rig, hall_with};
use crate::{HALL, probe};

#[test]
fn keys_become_fields() {
    let mut rig = Rig::hall(
        HALL,
        r#"{ classname probe angle 30 "health " 5 _colour 1 light 9 use barrel_explode odd 1 }
           { classname probe odd 2 use Unknown }"#,
    );
    let probe = rig.first("probe");
    assert_eq!((probe.angles, probe.health), (Angles::new(0.0, 30.0, 0.0), 5.0));
    assert_eq!(Some(probe.r#use), rig.vm(|vm| vm.function_named(b"barrel_explode")));
    let warnings =
        "The game has no field \"odd\".\nThe game has no \"Unknown\" for the key \"use\".\n";
    assert_eq!(rig.log(), warnings);
    rig.exec("edict 3");
    assert!(rig.log().contains("light_lev      9\n"));
}

#[test]
fn an_entity_without_a_spawn_function_is_warned_of_and_its_number_reused() {
    let mut rig = Rig::hall(HALL, r#"{ origin "1 2 3" } { classname odd } { classname probe }"#);
    assert_eq!(rig.log(), "No classname at 1 2 3.\nNo spawn function for odd at 0 0 0.\n");
    assert_eq!(rig.all("probe")[0].0, 3);
}

#[test]
fn spawnflags_leave_entities_out_by_skill_or_in_a_deathmatch() {
    let entities =
        [256, 512, 1024, 2048].map(|bit| format!("{{ classname probe spawnflags {bit} }}"));
    for (settings, left_out) in [
        ("skill 0", 256.0),
        ("skill 0.6", 512.0),
        ("skill 2", 1024.0),
        ("skill 9", 1024.0),
        ("deathmatch 1", 2048.0),
        ("deathmatch 1; coop 1", 512.0),
    ] {
        let mut rig = Rig::new();
        rig.exec(settings);
        rig.enter_hall(HALL, &entities.concat()).unwrap();
        let kept: f32 = rig.all("probe").into_iter().map(|it| rig.fields(it).spawnflags).sum();
        assert_eq!(3840.0 - kept, left_out, "{settings}");
    }
}

#[test]
fn setmodel_sets_the_size_and_makestatic_hands_the_entity_to_the_client() {
    let mut rig =
        Rig::hall(HALL, "{ classname func_wall model *4 } { classname func_illusionary model *5 }");
    assert_eq!(rig.first("func_wall").size, Vec3::new(96.0, 96.0, 128.0));
    assert!(rig.all("func_illusionary").is_empty());
    let is_its = |it: &_| matches!(it, ServerMessage::StaticEntity(state) if state.model == 6);
    assert!(rig.heard().iter().any(is_its));
}

#[test]
fn loading_goes_in_steps_whose_progress_only_rises() {
    let mut rig = Rig::new();
    rig.platform.put("id1/maps/big.bsp", hall_with(&"{ classname probe }".repeat(320)));
    let steps = rig.load("big", Arrival::NewGame).unwrap();
    assert!(
        steps.len() > 10 && steps.is_sorted() && steps[0] > 0.0 && steps[steps.len() - 1] < 1.0
    );
}

#[test]
fn a_level_can_have_thousands_of_entities() {
    let monster = |n: u32| {
        format!(
            "{{ classname monster_army origin \"{} {} {}\" }}",
            60 + n % 25 * 34,
            n / 25 % 10 * 34,
            25 + n / 250 * 66
        )
    };
    let entities = (0..1000).map(monster).collect::<String>() + &"{ classname probe }".repeat(4000);
    let mut rig = Rig::hall(HALL, &entities);
    rig.run(30);
    assert_eq!((rig.all("monster_army").len(), rig.server.overflows()), (1000, 0));
}

#[test]
fn submodels_that_nothing_shows_give_up_their_numbers_when_a_byte_is_too_few() {
    // The level gets 290 more submodels, each a copy of its last.
    let mut level = hall_with("{ classname info_player_start } { classname func_wall model *299 }");
    let word = |at: usize| u32::from_le_bytes(level[at..at + 4].try_into().unwrap()) as usize;
    let submodels = &level[word(116)..][..word(120)];
    let submodels = [submodels, &submodels[9 * 64..].repeat(290)].concat();
    let lump = [level.len() as u32, submodels.len() as u32].map(u32::to_le_bytes);
    level[116..124].copy_from_slice(lump.as_flattened());
    let mut rig = Rig::new();
    rig.platform.put("id1/maps/big.bsp", [level, submodels].concat());
    rig.enter("big", Arrival::NewGame).unwrap();

    assert_eq!((rig.first("func_wall").modelindex, rig.server.overflows()), (300.0, 0));
    let heard = rig.heard();
    let ServerMessage::ServerInfo(info) = heard[1] else { panic!() };
    let name = |number: u16| info.models.iter().nth(usize::from(number) - 1).unwrap();
    let shown = heard.iter().filter_map(|message| match message {
        ServerMessage::Baseline { entity: 3, state } => Some(name(state.model)),
        ServerMessage::ClientData(data) => Some(name(data.weapon_model)),
        _ => None,
    });
    assert!(shown.take(2).eq([&b"*299"[..], b"progs/v_shot.mdl"]));
}

/// The player's health and shells, and the runes.
fn carried(rig: &mut Rig) -> [f32; 3] {
    rig.vm(|vm| [vm[PLAYER].health, vm[PLAYER].ammo[0], vm.globals().serverflags])
}

#[test]
fn an_exit_carries_things_over_restart_goes_back_to_those_and_a_new_game_resets_them() {
    let exit = "{ classname trigger_changelevel model *7 map start spawnflags 1 }";
    let mut rig = Rig::hall(HALL, &(probe("AddRune", "") + exit));
    rig.exec("give h 60; give s 7");
    rig.run(30);
    rig.place(Vec3::new(1090.0, 0.0, 25.0), 0.0);
    rig.run(10);
    rig.exec("");
    assert_eq!(rig.server.level_name().as_bytes(), b"start");
    assert_eq!(carried(&mut rig), [60.0, 7.0, 1.0]);

    rig.vm(|vm| vm.globals_mut().serverflags = 3.0);
    rig.exec("give s 99; kill");
    assert_eq!(carried(&mut rig), [60.0, 7.0, 1.0]);
    rig.enter("start", Arrival::NewGame).unwrap();
    assert_eq!(carried(&mut rig), [100.0, 25.0, 0.0]);
}

#[test]
fn setspawnparms_gives_back_what_a_player_came_with() {
    assert_eq!(crate::findings(&probe("ProbeParms", "")), "parm1 100\n");
}

#[test]
fn the_game_asks_for_one_level_only_and_a_missing_one_leaves_the_present_one_running() {
    let mut rig = Rig::hall(HALL, &probe("ProbeExit", "map nowhere"));
    rig.run(30);
    let asked = temblor_base::Name::truncated(b"nowhere");
    assert_eq!([rig.server.take_next_level(), rig.server.take_next_level()], [Some(asked), None]);
    let before = rig.hash();
    let error = rig.load("nowhere", Arrival::NextLevel).unwrap_err();
    assert_eq!((error.to_string().as_str(), rig.hash()), ("maps/nowhere.bsp is missing.", before));
}

#[test]
fn the_state_hash_follows_the_input_but_not_the_memory_or_what_ran_before() {
    let play = |rig: &mut Rig, yaw: f32| {
        rig.enter_hall(HALL, r#"{ classname monster_dog origin "300 0 25" }"#).unwrap();
        (rig.wish.forward, rig.wish.angles.yaw, rig.wish.impulse) = (200, yaw, 6);
        rig.run(200);
        rig.wish = Default::default();
        rig.hash()
    };
    let (mut large, mut small) = (Rig::new(), Rig::with_memory(3 << 20));
    small.stock();
    small.with(|_, assets, _| {
        assets.alloc::<u8>(12_345, "a shift").unwrap();
        assets.library.memory.keep_permanently();
    });
    let other = play(&mut small, 0.01);
    let hash = play(&mut large, 0.0);
    assert_eq!(play(&mut small, 0.0), hash);
    assert_ne!(other, hash);
}

#[test]
fn the_built_in_game_is_played_by_walking_straight_ahead() {
    let mut rig = Rig::with_memory(20 << 20);
    for (name, bytes) in temblor_assets::files() {
        rig.platform.put(&format!("id1/{name}"), bytes);
    }
    rig.enter("start", Arrival::NewGame).unwrap();
    rig.wish.forward = 200;
    rig.run(200);
    (rig.wish.forward, rig.wish.attack) = (0, true);
    rig.run(90);
    assert!(rig.heard().contains(&ServerMessage::KilledMonster));
    assert_eq!(rig.log(), "");
}

#[test]
fn a_player_waits_out_the_first_two_ticks_and_is_in_no_items_way_meanwhile() {
    let mut rig = Rig::new();
    let entities = r#"{ classname info_player_start origin "-384 0 60" }
        { classname item_health origin "-400 -16 30" }"#;
    rig.platform.put("id1/maps/hall.bsp", crate::rig::hall_with(entities));
    rig.load("hall", Arrival::NewGame).unwrap();
    rig.frozen = true;
    rig.run(4);
    rig.frozen = false;
    rig.run(2);
    assert_eq!((rig.player().origin.z, rig.all("item_health").len()), (61.0, 1));
    rig.run(30);
    assert_eq!(rig.player().health, 125.0);
}
