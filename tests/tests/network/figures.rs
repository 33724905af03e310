//! What `cargo xtask bench network` runs. Each line that starts with `figure` has a name and a number.

use std::cell::RefCell;
use std::rc::Rc;

use temblor_base::Random;
use temblor_testkit::pick;
use temblor_tests::{Device, Party, TestDir, Weather, shared_game};

/// The bytes that IP and UDP add to a datagram.
const HEADERS: usize = 28;
/// What each game is started with.
const GAMES: [(&str, &str); 2] =
    [("id1", "+deathmatch 1 +map lqdm1"), ("strike", "+bots 9 +match_mode 1 +map kasbah")];

/// Has some machines run about and jump, each in its own way, for a third of a second. Some `fight`.
fn stir(party: &mut Party<'_>, machines: std::ops::Range<usize>, fight: bool, random: &mut Random) {
    for machine in machines {
        let buttons = ["left", "right", "moveleft", "moveright", "jump", "attack", "attack"];
        let button = pick(&buttons[..buttons.len() - 2 * usize::from(!fight)], random);
        let sign = pick(&["+", "-"], random);
        party.order(machine, &format!("+forward; {sign}{button}"));
    }
}

/// Starts guests of a host that may still be loading, and gives their numbers.
fn gather<'a>(
    party: &mut Party<'a>,
    test_dir: &'a TestDir,
    game: &str,
    count: usize,
) -> std::ops::Range<usize> {
    for guest in 1..=count {
        party.start(
            test_dir,
            &format!("--game {game} --report {guest}.json +cook_limit 0 +connect host1"),
        );
        party.until_playing(guest);
    }
    1..count + 1
}

#[test]
#[ignore = "a benchmark"]
fn corrections() {
    let Some(test_dir) = shared_game() else { return };
    // The yard has stairs, ramps and a pool. A door, a lift or a teleporter would be in the way.
    let start = "{ classname worldspawn } { classname info_player_start origin \"100 0 40\" }";
    test_dir
        .write("id1/maps/bare.bsp", temblor_tests::built_in("maps/start.bsp"))
        .write("id1/maps/bare.ent", start);
    for (game, level) in
        [("id1", "+coop 1 +map bare"), ("strike", "+bots 0 +match_mode 1 +map kasbah")]
    {
        let net = Party::hold(0, |party| {
            party.air().weather = Weather::POOR;
            party.start(&test_dir, &format!("--game {game} --dedicated 2 {level}"));
            let (guests, mut random) = (gather(party, &test_dir, game, 1), Random::new(1));
            for _ in 0..900 {
                stir(party, guests.clone(), false, &mut random);
                party.wait(20);
            }
            party.finish(1, "1.json").net
        });
        println!(
            "figure small {game} {}",
            100.0 - 100.0 * f64::from(net.large_corrections) / f64::from(net.corrections)
        );
    }
}

#[test]
#[ignore = "a benchmark"]
fn traffic() {
    let Some(test_dir) = shared_game() else { return };
    for (game, level) in GAMES {
        let bytes = Party::hold(0, |party| {
            party.air().weather = Weather::POOR;
            party.start(&test_dir, &format!("--game {game} --dedicated 8 {level}"));
            let (guests, mut random) = (gather(party, &test_dir, game, 8), Random::new(1));
            let bytes = Rc::new(RefCell::new([0; 10]));
            let counted = Rc::clone(&bytes);
            party.air().tap = Some(Box::new(move |flight| {
                counted.borrow_mut()[usize::from(flight.to.host()[3])] +=
                    flight.bytes.len() + HEADERS;
                true
            }));
            for _ in 0..3 * 120 {
                stir(party, guests.clone(), true, &mut random);
                party.wait(20);
            }
            assert!(party.ask(0, "status").contains("8 active"));
            bytes.borrow()[2..].iter().copied().max().unwrap()
        });
        println!("figure traffic {game} {}", bytes as f64 / 120e3);
    }
}

#[test]
#[ignore = "a benchmark"]
fn psp_as_host() {
    let Some((device, desk)) = Device::find().zip(shared_game()) else { return };
    for (game, level) in GAMES {
        let stick = shared_game().unwrap();
        let line = format!(
            "--game {game} --listen 4 --report report.json --frames 2400 {level} ++forward ++left ++attack"
        );
        stick.write("temblor.cmdline", line);
        let outcome = Party::hold(0, |party| {
            let mut random = Random::new(1);
            for _ in 0..3 {
                party.start(&desk, &format!("--game {game} +cook_limit 0"));
            }
            device.boot_among(&stick, |radio| {
                party.wait_with(radio);
                for guest in 0..3 {
                    if radio.port().is_some()
                        && party.ticks % 300 == 0
                        && !party[guest].log().contains("[in]")
                    {
                        party.order(guest, "connect host200; echo [in]");
                    }
                }
                if party.ticks % 20 == 0 && party[2].is_playing {
                    stir(party, 0..3, true, &mut random);
                }
            })
        });
        assert_eq!(outcome.report().net.players, 4, "{}", outcome.log);
        println!("figure host {game} {}", outcome.report().frame_ms.p99);
    }
}

#[test]
#[ignore = "a benchmark"]
fn an_hour() {
    let Some(test_dir) = shared_game() else { return };
    Party::hold(0, |party| {
        party.air().weather = Weather::POOR;
        party.start(&test_dir, "--game id1 --dedicated 16 +deathmatch 1 +map lqdm1");
        let (guests, mut random) = (gather(party, &test_dir, "id1", 16), Random::new(1));
        let mut play = |minutes: u32| {
            for _ in 0..minutes * 180 {
                stir(party, guests.clone(), true, &mut random);
                party.wait(20);
            }
            let said = party.ask(0, "status; memory").replace(',', "");
            assert!(said.contains("16 active"), "{said}");
            let kept =
                said.split_once("the level keep ").and_then(|(_, rest)| rest.split_once('.'));
            kept.unwrap().0.parse::<f64>().unwrap()
        };
        let (early, late) = (play(5), play(55));
        println!("figure growth id1 {}", (late - early) / 1024.0);
    });
}
