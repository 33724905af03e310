//! Games that go as they should, over links that do not.

use temblor_engine::Key;
use temblor_tests::{Party, TestDir, Weather, shared_game};

use super::{apart, field, host_yard, seen_place};

#[test]
fn two_guests_play_one_game_over_links_that_lose_delay_and_reorder() {
    let test_dir = TestDir::new();
    for seed in 0..3 {
        Party::hold(seed, |party| {
            party.air().weather = Weather::FOUL;
            host_yard(party, &test_dir, "");
            let ann = party.join(&test_dir, "strike", "ann");
            party.order(0, "setpos -384 100 25");
            party.order(ann, "+forward");
            party.wait(40);
            party.order(ann, "-forward");
            let bob = party.join(&test_dir, "strike", "bob");
            for line in 0..20 {
                party.ask(bob, &format!("say {line}"));
            }
            party.wait(60 * 10);
            let [walked, stood] = [2, 3].map(|entity| field(party, entity, "origin"));
            assert!(apart(&walked, &stood) > 90.0, "{walked:?} {stood:?}");
            assert!(apart(&seen_place(party, ann), &walked) < 1.5);
            assert!(apart(&seen_place(party, bob), &stood) < 1.5);
            let speech: String = (0..20).map(|line| format!("bob: {line}\n")).collect();
            for machine in [0, ann, bob] {
                assert!(party[machine].log().contains(&speech), "{}", party[machine].log());
            }
        });
    }
}

#[test]
fn a_guest_moves_in_the_frame_of_the_press_and_is_seldom_corrected() {
    let test_dir = TestDir::new();
    Party::hold(1, |party| {
        party.air().weather = Weather::POOR;
        host_yard(party, &test_dir, "");
        party.order(0, "noclip; setpos 0 0 500");
        let guest = party.start(&test_dir, "--game strike --report guest.json +connect host1");
        party.until_playing(guest);
        party.wait(120);
        let before = seen_place(party, guest);
        party.ask(guest, "+forward");
        assert!(apart(&seen_place(party, guest), &before) > 0.0);
        for turn in
            ["+left", "+jump", "-left", "-jump", "+moveright", "+right", "-moveright"].repeat(3)
        {
            party.order(guest, turn);
            party.wait(35);
        }
        let net = party.finish(guest, "guest.json").net;
        assert!((140..200).contains(&net.ping_ms), "{net:?}");
        assert!(net.corrections > 200 && net.large_corrections * 100 < net.corrections, "{net:?}");
        assert_eq!((net.role.as_str(), net.players), ("guest", 2));
    });
}

#[test]
fn guests_follow_from_level_to_level_on_every_protocol() {
    let Some(test_dir) = shared_game() else { return };
    Party::hold(2, |party| {
        party.air().weather = Weather::POOR;
        party.start(&test_dir, "--game id1 --listen 3 +coop 1 +map lq_e0m1");
        let guest = party.join(&test_dir, "id1", "ann");
        for (change, level) in [
            ("sv_protocol 15; changelevel", "lqdm1"),
            ("sv_protocol 999; changelevel", "lqdm2"),
            ("sv_protocol 666; map", "lqdm1"),
        ] {
            party.order(0, &format!("{change} {level}"));
            party.until(|party| !party[guest].is_playing);
            party.until_playing(guest);
            party.order(guest, "status");
            party.until_told(guest, &format!(" {level}\ntime"));
            party.wait(60);
            assert!(apart(&seen_place(party, guest), &field(party, 2, "origin")) < 1.5);
        }
    });
}

#[test]
fn one_who_comes_back_after_a_crash_leaves_no_ghost_even_in_a_full_game() {
    let test_dir = TestDir::new();
    Party::hold(3, |party| {
        party.start(&test_dir, "--game strike --listen 2 +coop 1 +map start");
        let first = party.join(&test_dir, "strike", "ann");
        party.stalled.push(first);
        party.wait(30);
        let again = party.start_at(2, &test_dir, "--game strike +name ann +connect host1");
        assert!(party.until_playing(again) < 60 * 8);
        assert_eq!(party.ask(0, "status").matches("ann").count(), 1);
    });
}

#[test]
fn two_on_one_machine_are_two_players() {
    let test_dir = TestDir::new();
    Party::hold(4, |party| {
        host_yard(party, &test_dir, "");
        for name in ["ann", "bob"] {
            let guest =
                party.start_at(9, &test_dir, &format!("--game strike +name {name} +connect host1"));
            party.until_playing(guest);
        }
        party.wait(60 * 6);
        assert!(party.ask(0, "status").contains("3 active"));
    });
}

#[test]
fn neither_a_hosts_menu_nor_a_guests_stops_the_game() {
    let test_dir = TestDir::new();
    Party::hold(5, |party| {
        host_yard(party, &test_dir, "");
        let guest = party.join(&test_dir, "strike", "ann");
        let time =
            |party: &mut Party<'_>| temblor_tests::numbers_in(&party.ask(0, "status"), "time:")[0];
        for machine in [0, guest] {
            party.tap(machine, &[Key::PAD_START]);
            party.look(machine).see("Leave this game");
        }
        let before = time(party);
        party.wait(60 * 12);
        assert!(time(party) - before > 11.9);
        assert!(party.ask(0, "status").contains("2 active"));
    });
}

#[test]
fn a_guest_is_announced_once_and_is_asked_before_leaving() {
    let test_dir = TestDir::new();
    Party::hold(5, |party| {
        host_yard(party, &test_dir, "");
        let guest = party.join(&test_dir, "strike", "ann");
        party.order(0, "changelevel start");
        party.wait(120);
        // Alone, these presses are a quick save.
        party.tap(guest, &[Key::PAD_START, Key::PAD_UP, Key::PAD_CROSS]);
        party.look(guest).see("Leave this game?");
        assert!(party.ask(0, "status").contains("2 active"));
        party.tap(guest, &[Key::PAD_CROSS]);
        party.wait(60);
        let log = party[0].log();
        assert_eq!(
            ["ann has joined.", "ann has left."].map(|it| log.matches(it).count()),
            [1, 1],
            "{log}"
        );
    });
}

#[test]
fn a_guest_records_a_demo_from_the_middle_of_a_level_that_plays_alone() {
    let test_dir = TestDir::new();
    let end = Party::hold(6, |party| {
        party.air().weather = Weather::POOR;
        host_yard(party, &test_dir, "");
        party.order(0, "setpos -384 100 25");
        let guest = party.join(&test_dir, "strike", "ann");
        party.wait(60);
        party.order(guest, "record mine; +forward");
        party.wait(40);
        party.order(guest, "-forward; say recorded");
        party.wait(120);
        party.ask(guest, "stop");
        seen_place(party, guest)
    });
    test_dir.sit("--game strike +playdemo mine", |seat| {
        seat.is_looking = false;
        seat.wait(130);
        assert!(seat.log().contains("ann: recorded"), "{}", seat.log());
        let said = seat.ask("viewpos");
        assert!(said.contains(&format!("({} {} ", end[0], end[1])), "{said} {end:?}");
    });
}

#[test]
fn a_dedicated_server_takes_commands_and_answers_a_search() {
    let test_dir = TestDir::new();
    Party::hold(7, |party| {
        party.start(&test_dir, "--game strike --dedicated 16 +hostname attic +map start");
        let guest = party.join(&test_dir, "strike", "ann");
        party.order(0, "say welcome");
        party.until_told(guest, "attic: welcome");
        let seeker = party.start(&test_dir, "--game strike +slist");
        party.until_told(seeker, "attic: start, 1/16 players");
        party.order(0, "kick ann");
        party.until_told(guest, "You were kicked");
        assert!(party.ask(0, "status").contains("0 active"));
    });
}

#[test]
fn no_socket_opens_until_the_player_hosts_searches_or_joins() {
    let test_dir = TestDir::new();
    Party::hold(8, |party| {
        party.start(&test_dir, "--game strike +maxplayers 4 +coop 1 +map start");
        party.until_playing(0);
        for page in ["menu_multiplayer", "menu_host", "menu_chat"] {
            party.order(0, page);
            party.wait(30);
        }
        assert_eq!(party.air().open_sockets(), 0);
        for (open, close) in [("listen 1", "listen 0"), ("menu_join", "menu_main")] {
            for (line, sockets) in [(open, 1), (close, 0)] {
                party.order(0, line);
                party.wait(30);
                assert_eq!(party.air().open_sockets(), sockets, "{line}");
            }
        }
    });
}
