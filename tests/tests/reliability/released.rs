//! What release 0.1.0 stored opens whole. That release wrote the files in `tests/released`.

use std::collections::BTreeSet;

use temblor_testkit::checkout;
use temblor_tests::TestDir;

use super::after_continue;

fn test_dir() -> TestDir {
    let test_dir = super::test_dir();
    for name in ["id1", "strike", "tower", "temblor.recent", "released.tape"] {
        test_dir.copy(&checkout().join("tests/released").join(name), name);
    }
    test_dir
}

/// Whether a line has one of that release's globals which Strike now keeps for each player.
fn is_players_now(line: &str) -> bool {
    let moved = ["human", "shop_row", "shows_scores", "stays_low", "next_assist", "watched"];
    line.split('"').nth(1).is_some_and(|key| moved.contains(&key))
}

#[test]
fn a_released_save_is_written_again_with_all_that_it_had() {
    let test_dir = test_dir();
    let [quake, strike, tower] = ["id1", "strike", "tower"].map(|game| {
        let line = format!("--no-draw --frames 1 --game {game} +load released +save again");
        test_dir.run_on_desktop(&line).succeeded();
        ["released", "again"].map(|name| test_dir.read(&format!("{game}/{name}.sav")).unwrap())
    });
    // Tower's is of a later version now. Its own tests compare the two word by word.
    let hashes = ["released", "again"].map(|name| {
        let outcome =
            test_dir.run_on_desktop(&format!("--no-draw --frames 9 --game tower +load {name}"));
        outcome.succeeded().report().state_hash.clone()
    });
    assert!(tower[0][30..80] == tower[1][30..80] && hashes[0] == hashes[1]);
    for saves in [quake, strike] {
        let [old, new] = saves.map(|bytes| String::from_utf8(bytes).unwrap());
        // Loading links every entity, which gives it its bounds.
        let is_stored = |line: &&str| !line.starts_with("//") && !line.starts_with("\"absm");
        let is_kept = |line: &&str| is_stored(line) && !is_players_now(line);
        assert_eq!(old.split("{\n").count(), new.split("{\n").count());
        for (index, (old, new)) in old.split("{\n").zip(new.split("{\n")).enumerate() {
            let [old, new] =
                [old, new].map(|block| BTreeSet::from_iter(block.lines().filter(is_kept)));
            // Only the globals may be more than they were.
            assert!(if index == 1 { old.is_subset(&new) } else { old == new }, "{old:?}\n{new:?}");
        }
    }
    // The blocks are the globals, the world and then the player, whose fields are left out when zero.
    let strike = test_dir.read_text("strike/again.sav").unwrap();
    let player = strike.split("{\n").nth(3).unwrap().lines();
    assert!(
        player
            .filter(|line| is_players_now(line))
            .eq(["\"human\" \"1.000000\"", "\"next_assist\" \"1.966667\""])
    );
}

#[test]
fn a_released_demo_plays_to_its_end() {
    // As many as that release counted.
    for (game, frames) in [("id1", 267), ("strike", 39)] {
        let line = format!("--game {game} --no-draw --quit-after-demo +timedemo released");
        assert_eq!(test_dir().run_on_desktop(&line).succeeded().report().frames, frames);
    }
}

#[test]
fn a_released_tape_leads_to_where_that_release_saved() {
    let (test_dir, waits) = (test_dir(), "wait\n".repeat(268));
    test_dir.write("id1/play.cfg", format!("map start\n{waits}save again"));
    test_dir.run_on_desktop("--game id1 --no-draw --tape released.tape +exec play.cfg").succeeded();
    let [old, new] = ["released", "again"].map(|name| {
        let save = test_dir.read_text(&format!("id1/{name}.sav")).unwrap();
        // The player is the first entity that has one.
        save.lines().find(|line| line.starts_with("\"origin\"")).unwrap().to_owned()
    });
    assert_eq!(old, new);
}

#[test]
fn released_settings_and_the_newest_save_are_found() {
    after_continue(&test_dir(), |seat| {
        assert!(seat.ask("status").contains("kasbah"), "{}", seat.log());
        assert!(seat.ask("volume").contains("is \"0.6\""));
    });
}
