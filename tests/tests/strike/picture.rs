//! A round played from a tape, and what the maps and the HUD look like.

use temblor_engine::{Event, Key};
use temblor_testkit::checkout;
use temblor_tests::{Emulator, Tolerance};

use crate::*;

const TAPE: &str = "tests/tapes/strike.tape";
const DUEL: &str = "--game strike +con_notifytime 0 +bots 1 +bot_skill 0 +match_team 1 +map kasbah";

/// Buys the heavy pistol, walks down the middle towards the raider, and shoots it, all with the pad.
fn pilot(seat: &mut Seat<'_>) {
    seat.wait(100);
    seat.tap(&[Key::PAD_DOWN, Key::PAD_RIGHT, Key::PAD_LEFT]);
    let bot =
        (2..200).find(|entity| seat.ask(&format!("edict {entity}")).contains("Birch")).unwrap();
    seat.input.events.extend([Event::Down(Key::PAD_TRIANGLE)]);
    for _ in 0..1000 {
        if own(seat, "frags") == 1.0 {
            return seat.wait(30);
        }
        let [here, there] = [1, bot].map(|entity| numbers(seat, entity, "origin"));
        let bearing = (there[1] - here[1]).atan2(there[0] - here[0]).to_degrees();
        let turn = (numbers(seat, 1, "v_angle")[1] - bearing + 540.0).rem_euclid(360.0) - 180.0;
        seat.input.stick = [(turn / 12.0).clamp(-1.0, 1.0), 0.0];
        if own(seat, "aim_drag") > 0.0 {
            seat.input.events.extend([Event::Down(Key::PAD_R), Event::Up(Key::PAD_R)]);
        }
    }
    panic!("the pilot has not won");
}

/// As with a golden, deleting the tape has this write a new one.
#[test]
fn a_tape_buys_shoots_and_wins_a_round_alike_on_both_platforms() {
    let (path, stage) = (checkout().join(TAPE), Stage::new());
    if !path.exists() {
        stage.sit(&format!("--no-draw --record-tape new.tape {DUEL}"), pilot);
        std::fs::write(&path, stage.read("new.tape").unwrap()).unwrap();
        panic!("{TAPE} was missing, and has been recorded");
    }
    let arguments = &format!("--tape strike.tape {DUEL}");
    stage.copy(&path, "strike.tape");
    let desktop = stage.run_on_desktop(arguments).succeeded();
    assert_eq!(["rounds", "kills"].map(|name| desktop.report().count(name)), [1.0; 2]);
    assert_eq!(desktop.report().ge.faults, Some(0));
    if let Some(emulator) = Emulator::find() {
        let psp = emulator.run(&stage, arguments).succeeded();
        assert_eq!(psp.report().state_hash, desktop.report().state_hash);
        assert_eq!(psp.report().game, desktop.report().game);
        psp.screenshot().assert_is_golden("strike-won");
    }
    desktop.screenshot().assert_is_near_golden("strike-won", Tolerance::GE_MODEL);
}

/// These goldens are the desktop's.
fn assert_look(map: &str, arguments: &str) {
    let arguments = format!("--game strike +con_notifytime 0 {arguments} +map {map}");
    let outcome = Stage::new().run_on_desktop(&arguments).succeeded();
    outcome.screenshot().assert_is_golden(&format!("strike-{map}"));
}

#[test]
fn the_shop_opens_over_the_kasbah() {
    assert_look("kasbah", "--frames 100");
}

#[test]
fn a_spectator_follows_a_bot_through_the_depot() {
    assert_look("depot", "--frames 240 +spectate 1");
}

#[test]
fn the_span_renderer_draws_the_outpost_and_the_hud() {
    assert_look("outpost", "--renderer span --frames 20 +match_team 1");
}
