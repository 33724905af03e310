//! Ten bots, left to themselves.

use temblor_tests::{Pilot, built_in};

use super::*;

const BOTS: &str = "+bots 10 +spectate 1";
/// Time for ten rounds of a minute and a half, with their shopping.
const TEN_ROUNDS: &str = "--frames 54000";

fn assert_ten_rounds(test_dir: &TestDir, map: &str) -> Outcome {
    let outcome = simulate(test_dir, &format!("{TEN_ROUNDS} {BOTS} +map {map}"));
    let report = outcome.report();
    assert!(
        report.count("rounds") >= 10.0 && report.count("kills") >= 50.0,
        "{map}: {:?}",
        report.game
    );
    assert_eq!((report.count("stuck_bots"), report.overflows), (0.0, 0), "{map}");
    outcome
}

#[test]
fn they_play_ten_rounds_and_plant_on_each_built_in_map() {
    for map in ["kasbah", "depot", "outpost"] {
        let outcome = assert_ten_rounds(&TestDir::new(), map);
        assert!(outcome.report().count("plants") >= 2.0, "{map}");
    }
}

#[test]
fn they_play_ten_rounds_on_maps_in_a_copied_cstrike_folder() {
    let Some(test_dir) = with_shared_maps("cstrike") else { return };
    // Nothing else of that game's may be used.
    test_dir.write("cstrike/gfx.wad", "WAD3").write("cstrike/config.cfg", "quit");
    for map in ["hl_lqdm1", "hl_lqdm2"] {
        let outcome = assert_ten_rounds(&test_dir, map);
        assert_eq!(outcome.report().count("plants"), 0.0);
    }
}

/// A built-in map in which some text has been changed for text of the same length.
fn changed(map: &str, from: &str, to: &str) -> Vec<u8> {
    let mut level = built_in(&format!("maps/{map}.bsp"));
    while let Some(at) = level.windows(from.len()).position(|it| it == from.as_bytes()) {
        level[at..at + from.len()].copy_from_slice(to.as_bytes());
    }
    level
}

#[test]
fn a_map_with_starts_for_one_team_gets_two_ends() {
    let test_dir = TestDir::new();
    test_dir.write(
        "strike/maps/lone.bsp",
        changed("depot", "info_player_deathmatch", "info_of_an_unknown_mod"),
    );
    let places = [0, 1].map(|team| {
        test_dir.sit(&format!("--game strike --no-draw +match_team {team} +map lone"), |seat| {
            numbers(seat, 1, "origin")
        })
    });
    assert!(
        (places[0][0] - places[1][0]).hypot(places[0][1] - places[1][1]) > 1500.0,
        "{places:?}"
    );
    let outcome = simulate(&test_dir, &format!("--frames 8000 {BOTS} +map lone"));
    assert!(
        outcome.report().count("kills") > 5.0 && outcome.log.contains("info_of_an_unknown_mod")
    );
}

#[test]
fn a_bot_that_cannot_move_is_counted_every_ten_seconds() {
    // The round is live from about the third second.
    let outcome =
        simulate(&TestDir::new(), "--frames 1500 +bots 1 +spectate 1 +map kasbah +sv_accelerate 0");
    assert_eq!(outcome.report().count("stuck_bots"), 2.0);
}

#[test]
fn a_level_with_no_start_says_so() {
    let test_dir = TestDir::new();
    test_dir.write("strike/maps/none.bsp", changed("depot", "info_player_", "info_nobody_"));
    let outcome = test_dir.run_on_desktop("--game strike --no-draw --frames 5 +map none");
    assert!(outcome.report().errors[0].contains("This level has no start"), "{}", outcome.log);
}

#[test]
fn a_quake_levels_items_and_exit_are_no_part_of_a_match() {
    let Some(shared) = temblor_testkit::shared_data() else { return };
    let test_dir = TestDir::new();
    test_dir.copy(&shared.join("id1/maps/lqdm1.bsp"), "strike/maps/lqdm1.bsp");
    test_dir.write("strike/maps/yard.bsp", built_in("maps/start.bsp"));
    assert!(
        simulate(&test_dir, &format!("--frames 4000 {BOTS} +map lqdm1")).report().count("kills")
            > 0.0
    );
    let outcome = simulate(&test_dir, "--frames 3 +map yard +edicts");
    assert!(outcome.log.contains("func_door") && !outcome.log.contains("trigger_changelevel"));
    assert!(!outcome.log.contains("monster_target"));
}

#[test]
fn a_player_who_never_aims_up_or_down_or_dodges_loses_on_hard() {
    let to_win = if temblor_testkit::is_thorough() { 8 } else { 3 };
    let line = format!("--game strike --no-draw +bot_skill 2 +match_score {to_win} +map kasbah");
    let test_dir = TestDir::new();
    test_dir.write("strike/autoexec.cfg", test_dir.sit(&line, Pilot::bindings));
    test_dir.sit(&line, |seat| {
        Pilot::default().finish_match(seat);
        // The teams are the entities that have starts, the Raiders first.
        let team = own(seat, "team") as usize;
        let entities = (2..40).map(|entity| seat.ask(&format!("edict {entity}")));
        let own_team =
            entities.filter(|fields| fields.contains("\nstarts ")).nth(team - 1).unwrap();
        let score = numbers_in(&own_team, "score")[0];
        println!("{score} rounds, {} kills, {} deaths", own(seat, "frags"), own(seat, "deaths"));
        assert!(score < to_win as f32);
    });
}
