//! Mission packs, and exits that lead nowhere.

use temblor_tests::TestDir;

use super::arena::Arena;

#[test]
fn a_mission_pack_is_chosen_by_its_flag_or_its_folder_and_lies_between_id1_and_a_mod() {
    let test_dir = TestDir::new();
    test_dir.write("id1/pak0.pak", temblor_assets::pak());
    for folder in ["id1", "hipnotic", "Rogue"] {
        test_dir.write(&format!("{folder}/which.cfg"), format!("echo from {folder}"));
    }
    test_dir.write("mod/mod.cfg", "");
    for (arguments, pack, folder) in [
        ("--game mod", 0, "id1"),
        ("-hipnotic", 1, "hipnotic"),
        ("--game hipnotic", 1, "hipnotic"),
        ("--game ROGUE", 2, "Rogue"),
        ("--rogue --game mod", 2, "Rogue"),
        ("--game mod --hipnotic", 1, "hipnotic"),
        ("--rogue +game mod", 0, "id1"),
    ] {
        let arguments = format!("--no-draw {arguments} +exec which.cfg +missionpack +quit");
        let log = test_dir.run_on_desktop(&arguments).succeeded().log;
        assert!(log.contains(&format!("from {folder}")), "{arguments}: {log}");
        assert!(log.contains(&format!("\"missionpack\" is \"{pack}\"")), "{arguments}: {log}");
    }
    std::fs::remove_dir_all(test_dir.path("hipnotic")).unwrap();
    let outcome = test_dir.run_on_desktop("--no-draw --hipnotic --game mod");
    assert!(outcome.report().errors[0].starts_with("The game folder hipnotic is missing."));
}

#[test]
fn an_exit_to_a_missing_level_says_so_and_keeps_what_the_player_has() {
    for arena in Arena::games() {
        let script = "map lq_e0m2; wait; give h 77; give s 42; changelevel absent; wait; save a; changelevel start; save b";
        let log = arena.run(script).succeeded().log;
        assert!(
            log.contains("maps/absent.bsp is missing. You are back at the start of lq_e0m2"),
            "{log}"
        );
        let (here, next) = (arena.save("a"), arena.save("b"));
        assert_eq!((&*here.heading[19], &*next.heading[19]), ("lq_e0m2", "start"));
        assert_eq!(["health", "ammo_shells"].map(|key| here.player().number(key)), [77.0, 42.0]);
    }
}

#[test]
fn a_game_is_registered_if_it_has_pop_lmp_and_a_mod_runs_either_way() {
    let test_dir = TestDir::new();
    test_dir.write("id1/pak0.pak", temblor_assets::pak()).write("mod/a/b.cfg", "registered");
    let log =
        || test_dir.run_on_desktop("--no-draw --game mod +exec a/b.cfg +quit").succeeded().log;
    assert!(log().contains("\"registered\" is \"0\""));
    test_dir.write("id1/gfx/pop.lmp", "");
    assert!(log().contains("\"registered\" is \"1\""));
}
