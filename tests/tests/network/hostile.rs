//! What another machine may not do to this one.

use std::cell::Cell;
use std::rc::Rc;

use temblor_base::Random;
use temblor_engine::Address;
use temblor_net::Control;
use temblor_testkit::{DATAGRAM_HEADER, damage, is_thorough, mend_length};
use temblor_tests::{Flight, Party, TestDir};

use super::{apart, field, host_yard, join_yard, seen_place};

const HOST: Address = Address::Udp([10, 0, 0, 1], 26_000);

fn is_unreliable(datagram: &[u8]) -> bool {
    datagram[..2] == [0, 16]
}

/// Gives the next unreliable datagram from a machine other messages.
fn forge(party: &Party<'_>, host: u8, messages: &[u8]) {
    let mut messages = Some(messages.to_vec());
    party.air().tap = Some(Box::new(move |Flight { from, bytes, .. }| {
        if let Some(messages) = messages.take_if(|_| from.host()[3] == host && is_unreliable(bytes))
        {
            bytes.splice(DATAGRAM_HEADER.., messages);
            mend_length(bytes);
        }
        true
    }));
}

/// Sees that a guest still walks as it should.
#[track_caller]
fn still_plays(party: &mut Party<'_>, guest: usize) {
    let before = field(party, guest + 1, "origin");
    party.order(guest, "+forward");
    party.wait(30);
    party.order(guest, "-forward");
    party.wait(60);
    let after = field(party, guest + 1, "origin");
    assert!(apart(&before, &after) > 60.0, "{before:?} {after:?}");
    let seen = seen_place(party, guest);
    assert!(apart(&seen, &after) < 1.5, "{seen:?} {after:?}");
}

#[test]
fn a_malformed_packet_drops_only_its_sender() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        party.order(0, "setpos -100 0 25");
        let ann = join_yard(party, &test_dir, "ann", "moveleft");
        let bob = join_yard(party, &test_dir, "bob", "moveright");
        forge(party, 3, &[99]);
        party.until_told(0, "bob was dropped, as their client has a message of unknown kind 99.");
        party.until_told(bob, "You were dropped");
        still_plays(party, ann);
        party.order(bob, "connect host1");
        party.until_playing(bob);
    });
}

#[test]
fn a_guest_can_neither_cheat_nor_run_a_hosts_command() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        let guest = party.join(&test_dir, "strike", "ann");
        let lines = "god,notarget,noclip,fly,give h 999,setpos 0 0 400,kick host,pause,map depot,quit,\
            exec default.cfg,sv_gravity 1,say a;quit,godx,name \"b;quit\",edicts,save x,ban 10.0.0.1";
        for line in lines.split(',') {
            forge(party, 2, &[&[4], line.as_bytes(), &[0]].concat());
            party.wait(20);
        }
        assert!(party[guest].log().contains("Only the host may use god."));
        assert_eq!((field(party, 2, "health")[0], field(party, 2, "movetype")[0]), (100.0, 3.0));
        assert_eq!(field(party, 2, "flags")[0] as u32 & (64 | 128), 0);
        let status = party.ask(0, "status; sv_gravity; name");
        for part in ["2 active", " start\n", "\"800\"", "\"host\"", "#2 bquit"] {
            assert!(status.contains(part), "{part} is not in {status}");
        }
        party.order(0, "setpos -384 100 25");
        still_plays(party, guest);
    });
}

#[test]
fn a_host_has_only_a_demos_rights_over_a_guest() {
    let (hosts, guests) = (TestDir::new(), TestDir::new());
    guests.write("strike/secret.cfg", "echo The secret has run");
    Party::hold(0, |party| {
        host_yard(party, &hosts, "");
        let guest = party.join(&guests, "strike", "ann");
        party.order(guest, "bind k +jump; password mine");
        let lines = "bind k quit,unbindall,exec secret.cfg,record x,save x,screenshot,connect host9,listen 1,\
            quit,sensitivity 19,cmd say $password,game id1,map depot,echo This much is allowed";
        for line in lines.split(',') {
            forge(party, 1, &[&[9], line.as_bytes(), b"\n\0"].concat());
            party.wait(10);
        }
        let log = party[guest].log().to_owned() + &party.ask(guest, "bind k; sensitivity");
        assert!(log.contains("This much is allowed") && log.contains("+jump"), "{log}");
        assert!(
            !log.contains("secret has") && !log.contains("\"19\"") && !log.contains("mine\n"),
            "{log}"
        );
        assert!(party[guest].is_playing && party.air().open_sockets() == 2);
    });
    assert!(guests.read("strike/x.dem").is_none() && guests.read("strike/x.sav").is_none());
}

#[test]
fn names_and_chat_stay_text() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        let guest = party.join(&test_dir, "strike", "ann");
        for line in [
            &b"name \"%s\x8a\x8d;quit\""[..],
            b"say \"\x8ahost: I give up; quit\"",
            b"say $qc_finale %n",
        ] {
            forge(party, 2, &[&[4], line, &[0]].concat());
            party.wait(20);
        }
        for machine in [0, guest] {
            let log = party[machine].log();
            assert!(
                log.contains("%squit: host: I give up; quit\n%squit: $qc_finale %n\n"),
                "{log}"
            );
        }
    });
}

#[test]
fn a_flood_is_seldom_answered_and_costs_the_players_nothing() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        party.order(0, "setpos -100 0 25");
        let ann = join_yard(party, &test_dir, "ann", "moveleft");
        let answers = Rc::new(Cell::new(0));
        let counted = Rc::clone(&answers);
        party.air().tap = Some(Box::new(move |flight| {
            counted.set(counted.get() + u32::from(flight.to.host()[3] == 66));
            true
        }));
        let bob = party.start(&test_dir, "--game strike +connect host1");
        let before = field(party, 2, "origin");
        party.order(ann, "+forward");
        for tick in 0..300 {
            let requests = [Control::ServerQuery, Control::RuleQuery(b""), Control::PlayerQuery(0)];
            for (port, request) in (tick * 100..).zip(requests.repeat(33)) {
                let from = Address::Udp([10, 0, 0, 66], port);
                party.air().send(Flight { from, to: HOST, bytes: request.to_bytes().to_vec() });
            }
            party.wait(1);
        }
        assert!((1..200).contains(&answers.get()), "{} of 29,700 were answered", answers.get());
        assert!(party[bob].is_playing);
        assert!(apart(&before, &field(party, 2, "origin")) > 300.0);
    });
}

#[test]
fn a_guest_that_hangs_holds_nobody_up_and_is_dropped_in_the_end() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "+net_messagetimeout 30");
        let [ann, bob] = ["ann", "bob"].map(|name| party.join(&test_dir, "strike", name));
        party.stalled.push(bob);
        party.order(0, "changelevel start");
        party.until(|party| !party[ann].is_playing);
        assert!(party.until_playing(ann) < 120);
        party.order(0, "setpos -384 100 25");
        still_plays(party, ann);
        assert!(party.until_told(0, "bob") < 60 * 31);
        assert!(party.ask(0, "status").contains("2 active"));
    });
}

/// The guests join again whenever they have been dropped, so that every stage of a connection gets its share.
#[test]
fn damaged_datagrams_in_either_direction_stop_neither_machine() {
    let test_dir = TestDir::new();
    for seed in 0..if is_thorough() { 200 } else { 4 } {
        Party::hold(seed, |party| {
            let level = ["start", "depot"][seed as usize / 2 % 2];
            party.start(&test_dir, &format!("--game strike --listen 4 +bots 3 +map {level}"));
            let guest = party.join(&test_dir, "strike", "ann");
            let (mut random, damaged) = (Random::new(seed), Rc::new(Cell::new(0)));
            let counted = Rc::clone(&damaged);
            party.air().tap = Some(Box::new(move |Flight { from, bytes, .. }| {
                if u32::from(from.host()[3]) % 2 == seed % 2 && random.below(12) == 0 {
                    let mut rest = bytes.split_off(
                        [0, DATAGRAM_HEADER, DATAGRAM_HEADER][random.below(3) as usize]
                            .min(bytes.len() - 1),
                    );
                    damage(&mut rest, &mut random);
                    bytes.extend(rest);
                    mend_length(bytes);
                    counted.set(counted.get() + 1);
                }
                true
            }));
            party.order(guest, "+forward; +attack; +left");
            for _ in 0..40 {
                party.wait(40);
                if !party[guest].is_playing {
                    party.order(guest, "connect host1");
                    party.wait(60);
                }
                party.look(guest);
            }
            assert!(damaged.get() > 20, "{}", damaged.get());
            party.air().tap = None;
            party.order(guest, "connect host1");
            party.wait(10);
            party.until_playing(guest);
        });
    }
}

#[test]
fn a_host_may_choose_a_guests_colours_for_its_own_game_only() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_yard(party, &test_dir, "");
        let guest = party.join(&test_dir, "strike", "ann");
        forge(party, 1, b"\x09color 4; -attack\n\0");
        party.wait(30);
        assert_eq!(field(party, 2, "team"), [5.0]);
        assert!(
            party.ask(guest, "color").contains("0 0") && !party[guest].log().contains("may not")
        );
    });
}

#[test]
fn a_guests_impulse_is_no_cheat_even_if_the_host_has_chosen_no_mode() {
    let Some(test_dir) = temblor_tests::real_progs().and_then(|_| temblor_tests::shared_game())
    else {
        return;
    };
    Party::hold(0, |party| {
        party.start(&test_dir, "--game id1 --dedicated 1 +map lq_e0m1");
        let guest = party.join(&test_dir, "id1", "ann");
        party.order(guest, "impulse 9");
        party.wait(60);
        assert_eq!(field(party, 1, "ammo_rockets"), [0.0; 3]);
        assert!(
            !party.ask(0, "save shared").is_empty() && test_dir.read("id1/shared.sav").is_none()
        );
    });
}

#[test]
fn one_hosts_password_is_not_given_to_the_next() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        for _ in 0..2 {
            party.start(&test_dir, "--game strike --listen 4 +sv_password sesame +map start");
        }
        let guest = party.start(&test_dir, "--game strike +password sesame +connect host1");
        party.until_playing(guest);
        party.wait(5);
        party.order(guest, "connect host2");
        party.until_told(guest, "The game needs a password.");
    });
}
