//! Every failure says its cause within ten seconds.

use temblor_tests::{Party, TestDir, built_in};

use super::host_yard;

const TEN_SECONDS: u32 = 600;

/// Has another machine run a line, and sees that it soon says why that has failed, on its screen too.
#[track_caller]
fn fails<'a>(party: &mut Party<'a>, test_dir: &'a TestDir, line: &str, cause: &str) -> usize {
    let guest = party.start(test_dir, "--game strike");
    party.wait(60);
    party.order(guest, line);
    assert!(party.until_told(guest, cause) < TEN_SECONDS, "{cause}");
    party.look(guest).see(cause);
    guest
}

#[test]
fn a_host_that_cannot_be_found_is_named() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        fails(party, &test_dir, "connect host77", "no answer from host77");
        fails(party, &test_dir, "connect host1:26001", "no answer from host1:26001");
        fails(party, &test_dir, "connect nowhere.example", "nowhere.example cannot be reached");
        fails(party, &test_dir, "connect host1:many", "is no address");
    });
}

#[test]
fn a_full_game_a_ban_and_a_wrong_password_are_told_apart() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        party.start(&test_dir, "--game strike --listen 2 +sv_password sesame +map start");
        party.until_playing(0);
        fails(party, &test_dir, "connect host1", "The game needs a password.");
        let guest = fails(party, &test_dir, "password barley; connect host1", "Wrong password.");
        party.order(guest, "password sesame; connect host1");
        party.until_playing(guest);
        fails(party, &test_dir, "password sesame; connect host1", "Server is full.");
        party.order(0, "ban 10.0.0.0 255.255.255.0");
        fails(party, &test_dir, "password sesame; connect host1", "You have been banned.");
    });
}

#[test]
fn a_game_or_a_level_that_the_guest_lacks_is_named() {
    let (hosts, guests) = (TestDir::new(), TestDir::new());
    hosts.write("strike/maps/attic.bsp", built_in("maps/start.bsp"));
    hosts.write("id1/pak0.pak", temblor_assets::write::pak(&temblor_assets::files()));
    hosts.write("rare/quake.rc", "");
    Party::hold(0, |party| {
        party.start(&hosts, "--game strike --listen 4 +bots 0 +map attic");
        party.start(&hosts, "--game rare --listen 4 +map start");
        party.until_playing(1);
        fails(party, &guests, "connect host1", "attic.bsp");
        fails(party, &guests, "connect host2", "another game: rare");
        party.wait(30);
        assert!(party.ask(0, "status").contains("1 active"));
    });
}

#[test]
fn a_host_that_leaves_or_hangs_is_noticed() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        let guest = party.join(&test_dir, "strike", "ann");
        party.order(0, "disconnect");
        assert!(party.until_told(guest, "The host has ended the game.") < 30);
        party.order(0, "listen 1; map start");
        party.order(guest, "connect host1");
        party.until_playing(guest);
        party.stalled.push(0);
        assert!(party.until_told(guest, "host1 has stopped answering.") < TEN_SECONDS);
        party.look(guest).see("host1 has stopped answering.");
    });
}

#[test]
fn a_port_that_is_taken_is_named() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        let second = party.start_at(1, &test_dir, "--game strike --listen 4 +map start");
        party.until_told(second, "Port 26000 cannot be opened.");
    });
}

#[test]
fn a_host_that_answers_but_never_lets_a_guest_in_is_given_up_on() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        party.air().tap = Some(Box::new(|flight| {
            if let Some(at) = flight.bytes.windows(8).position(|bytes| bytes == b"prespawn") {
                flight.bytes[at..][..8].copy_from_slice(b"ping    ");
            }
            true
        }));
        let guest = party.start(&test_dir, "--game strike +connect host1");
        party.wait(120);
        party.look(guest).see("Waiting for host1");
        party.until_told(guest, "host1 has stopped answering.");
    });
}
