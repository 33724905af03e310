//! Getting into a game together with the pad alone.

use temblor_engine::Key;
use temblor_tests::{Party, TestDir};

const UP: Key = Key::PAD_UP;
const DOWN: Key = Key::PAD_DOWN;
const CROSS: Key = Key::PAD_CROSS;
const START: Key = Key::PAD_START;
/// From the launcher's first row to its Multiplayer page.
const MULTIPLAYER: [Key; 3] = [DOWN, DOWN, CROSS];

#[test]
fn two_players_get_from_the_launcher_into_a_locked_match_and_talk() {
    let sticks = [TestDir::new(), TestDir::new()];
    Party::hold(0, |party| {
        let [host, guest] = [0, 1].map(|it| party.start(&sticks[it], ""));
        party.wait(10);
        party.tap(host, &MULTIPLAYER);
        party.tap(host, &[CROSS, CROSS]);
        party.wait(10);
        party.look(host).see("Password");
        party.tap(host, &[DOWN, DOWN, DOWN, CROSS, CROSS, CROSS, START, UP, UP, UP, CROSS]);
        party.until_playing(host);

        party.tap(guest, &MULTIPLAYER);
        party.tap(guest, &[DOWN, CROSS]);
        party.wait(30);
        party.look(guest).see("player          strike    kasbah         1/4 *");
        party.tap(guest, &[CROSS]);
        party.wait(30);
        party.look(guest).see("The game's password");
        party.tap(guest, &[CROSS, START]);
        party.wait(30);
        party.look(guest).see("Wrong password.");
        party.tap(guest, &[CROSS, CROSS, START]);
        party.until_playing(guest);

        party.tap(guest, &[START, CROSS, UP, UP, UP, CROSS]);
        party.until(|party| party[host].log().contains("player2: Good game"));
        party.look(host).see("player2: Good game");
    });
}

#[test]
fn a_typed_address_is_offered_again_after_a_restart() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        party.start(&test_dir, "--game strike --listen 4 --port 26010 +map start");
        let guest = party.start(&test_dir, "--game strike +menu_join");
        party.wait(60);
        party.look(guest).see("Looking for games nearby");
        party.tap(guest, &[DOWN, CROSS]);
        party[guest].write("host1:26010");
        party.tap(guest, &[Key::ENTER]);
        party.wait(120);
        assert!(party.ask(0, "status").contains("2 active"));
        party.ask(guest, "disconnect");

        let again = party.start(&test_dir, "--game strike +menu_join");
        party.wait(60);
        party.look(again).see("host1:26010");
        party.tap(again, &[DOWN, DOWN, CROSS]);
        party.wait(120);
        assert!(party.ask(0, "status").contains("2 active"));
    });
}

#[test]
fn the_rules_of_a_shared_game_end_with_it() {
    let Some(test_dir) = temblor_tests::shared_game() else { return };
    Party::hold(0, |party| {
        party.start(
            &test_dir,
            "--game id1 +host_mode 2 +host_timelimit 5 +host_fraglimit 10 +menu_host",
        );
        party.wait(300);
        party.tap(0, &[CROSS]);
        party.until_told(0, "Others can join");
        party.wait(5);
        party.until_playing(0);
        party.wait(30);
        let rules = |party: &mut Party<'_>| {
            let names = ["deathmatch", "teamplay", "timelimit", "fraglimit", "maxplayers"];
            names.map(|name| party.ask(0, name).split('"').nth(3).unwrap().to_owned())
        };
        assert_eq!(rules(party), ["1", "1", "5", "10", "4"]);
        party.ask(0, "disconnect");
        assert_eq!(rules(party), ["0", "0", "0", "0", "1"]);
    });
}
