//! A round played from a tape, and what the maps and the HUD look like.

use temblor_engine::{Event, Key};
use temblor_testkit::checkout;
use temblor_tests::{Emulator, Tolerance};

use super::*;

const TAPE: &str = "tests/tapes/strike.tape";
/// A guard against one raider, in the yard where that starts.
const DUEL: &str = "--game strike +con_notifytime 0 +bots 1 +bot_skill 0 +match_team 1 +map kasbah \
    +setpos -440 -1008 101 0 40 0 +noclip 0";

/// The view is small until this is pressed, which spares the emulator most of its drawing.
const FULL_VIEW: Key = Key::F8;
/// These show the player's fields and the bot's, without a console to let go of the buttons.
const PEEKS: [Key; 2] = [Key::F5, Key::F7];

/// Buys the heavy pistol, turns to the raider and shoots it, all with the pad.
fn pilot(seat: &mut Seat<'_>) {
    seat.wait(100);
    for key in [Key::PAD_CROSS, Key::PAD_CIRCLE] {
        seat.tap(&[key]);
    }
    for _ in 0..1000 {
        let [player, bot] = PEEKS.map(|key| {
            let start = seat.log().len();
            seat.input.events.extend([Event::Down(key), Event::Up(key)]);
            seat.wait(1);
            seat.log()[start..].to_owned()
        });
        if numbers_in(&player, "frags")[0] == 1.0 {
            assert_eq!(numbers_in(&player, "reserve"), [35.0], "it has not bought the pistol");
            seat.input.stick = [0.0; 2];
            seat.wait(24);
            return seat.tap(&[FULL_VIEW]);
        }
        let [here, there] = [&player, &bot].map(|fields| numbers_in(fields, "origin"));
        let bearing = (there[1] - here[1]).atan2(there[0] - here[0]).to_degrees();
        let turn = (numbers_in(&player, "v_angle")[1] - bearing + 540.0).rem_euclid(360.0) - 180.0;
        seat.input.stick = [((turn / 3.0).round() / 4.0).clamp(-1.0, 1.0) + 0.0, 0.0];
        if numbers_in(&player, "aim_drag")[0] > 0.0 {
            seat.input.events.extend([Event::Down(Key::PAD_R), Event::Up(Key::PAD_R)]);
        }
    }
    panic!("the pilot has not won");
}

fn record(test_dir: &TestDir) -> String {
    let bot = test_dir.sit(&format!("--no-draw {DUEL}"), first_bot);
    test_dir.write("strike/peek.cfg", format!("bind F5 \"edict 1\"; bind F7 \"edict {bot}\""));
    test_dir.sit(&format!("--no-draw --record-tape new.tape {DUEL} +exec peek.cfg"), pilot);
    let tape = test_dir.read_text("new.tape").expect("a tape is recorded");
    let kept = tape.lines().filter(|line| !line.ends_with("F5") && !line.ends_with("F7"));
    kept.flat_map(|line| [line, "\n"]).collect()
}

/// As with a golden, deleting the tape has this write a new one.
#[test]
fn a_tape_buys_shoots_and_wins_a_round_alike_on_both_platforms() {
    let (path, test_dir) = (checkout().join(TAPE), TestDir::new());
    if !path.exists() {
        std::fs::write(&path, record(&TestDir::new())).unwrap();
        panic!("{TAPE} was missing, and has been recorded");
    }
    let arguments = &format!("--headless --tape strike.tape +exec view.cfg {DUEL}");
    test_dir
        .copy(&path, "strike.tape")
        .write("strike/view.cfg", "viewsize 30; bind F8 \"viewsize 100\"");
    let desktop = test_dir.run_on_desktop(arguments).succeeded();
    assert_eq!(["rounds", "kills"].map(|name| desktop.report().count(name)), [1.0; 2]);
    assert_eq!(desktop.report().ge.faults, Some(0));
    if let Some(emulator) = Emulator::find() {
        let psp = emulator.run(&test_dir, arguments).succeeded();
        assert_eq!(psp.report().state_hash, desktop.report().state_hash);
        assert_eq!(psp.report().game, desktop.report().game);
        psp.screenshot().assert_is_golden("strike-won");
    }
    desktop.screenshot().assert_is_near_golden("strike-won", Tolerance::GE_MODEL);
}

/// These goldens are the desktop's.
fn assert_look(map: &str, arguments: &str) {
    let arguments = format!("--game strike +con_notifytime 0 {arguments} +map {map}");
    let outcome = TestDir::new().run_on_desktop(&arguments).succeeded();
    outcome.screenshot().assert_is_golden(&format!("strike-{map}"));
}

#[test]
fn the_shop_opens_over_the_kasbah() {
    assert_look("kasbah", "--frames 100");
}

#[test]
fn a_spectator_follows_a_bot_through_the_depot() {
    assert_look("depot", "--frames 430 +spectate 1");
}

#[test]
fn the_span_renderer_draws_the_outpost_and_the_hud() {
    assert_look("outpost", "--renderer span --frames 20 +match_team 1");
}

#[test]
fn a_spectator_follows_bots_through_the_gorge_and_the_harbour() {
    for map in ["gorge", "harbour"] {
        watch(&TestDir::new(), &format!("+spectate 1 +match_mode 1 +map {map}"), |seat| {
            seat.wait(300);
            assert_shows(seat, map);
        });
    }
}
