//! What the client tells a server.

use temblor_base::Angles;
use temblor_client::Steering;
use temblor_protocol::{ClientMessage, ClientReader, Move, Protocol, ServerMessage};
use temblor_shared::SharedVar;

use crate::rig::{Rig, assert_close};

const TICK: f32 = 0.1;

fn steer(rig: &mut Rig, commands: &str, steering: Steering) -> Move {
    if !commands.is_empty() {
        rig.run(commands);
    }
    rig.client.steer(&steering, TICK, &rig.console.vars);
    rig.sent(|bytes| match ClientReader::new(bytes, Protocol::EXTENDED).collect::<Vec<_>>()[..] {
        [Ok(ClientMessage::Move(wish))] => wish,
        ref other => panic!("{other:?} is not one move"),
    })
}

fn press(rig: &mut Rig, commands: &str) -> Move {
    steer(rig, commands, Steering::default())
}

#[test]
fn each_step_of_the_handshake_is_answered() {
    let mut rig = Rig::playing(&[]);
    rig.console.vars.set(SharedVar::ClName, b"Ran\"ger");
    rig.run("_cl_color 77");
    rig.receive(&[1, 2, 3].map(ServerMessage::Signon)).unwrap();
    let lines = ["prespawn", "name \"Ranger\"", "color 4 13", "spawn", "begin"];
    let wanted = lines.map(|line| Ok(ClientMessage::Command(line.as_bytes())));
    rig.sent(|bytes| {
        assert_eq!(ClientReader::new(bytes, Protocol::EXTENDED).collect::<Vec<_>>(), wanted)
    });
}

#[test]
fn a_movement_key_counts_half_on_the_tick_that_it_goes_down() {
    let mut rig = Rig::playing(&[]);
    rig.run("cl_alwaysrun 0");
    let ticks =
        ["+forward 1", "", "-forward 1; +forward 1", "-forward 1", "+forward 1; -forward 1", ""];
    assert_eq!(ticks.map(|commands| press(&mut rig, commands).forward), [100, 200, 150, 0, 50, 0]);
}

#[test]
fn a_button_stays_down_until_both_its_keys_are_up() {
    let mut rig = Rig::playing(&[]);
    let ticks =
        ["+attack a; +attack a; +attack b", "-attack a", "-attack b", "+attack a", "-attack"];
    assert_eq!(
        ticks.map(|commands| press(&mut rig, commands).attack),
        [true, true, false, true, false]
    );
}

#[test]
fn a_tap_and_an_impulse_are_sent_once() {
    let mut rig = Rig::playing(&[]);
    let moves = ["+jump; -jump; impulse 9", ""].map(|commands| press(&mut rig, commands));
    assert_eq!(moves.map(|wish| (wish.jump, wish.impulse)), [(true, 9), (false, 0)]);
}

#[test]
fn the_speed_key_runs_unless_running_is_the_rule() {
    let mut rig = Rig::playing(&[]);
    rig.run("cl_alwaysrun 0");
    press(&mut rig, "+back; +moveleft; +moveup");
    let moves =
        ["", "+speed", "cl_alwaysrun 1", "-speed"].map(|commands| press(&mut rig, commands));
    let (walk, run) = ([-200, -350, 200], [-400, -700, 400]);
    assert_eq!(moves.map(|wish| [wish.forward, wish.side, wish.up]), [walk, run, walk, run]);
}

#[test]
fn turning_keys_turn_at_their_speed_or_sidestep() {
    let mut rig = Rig::playing(&[]);
    rig.run("cl_alwaysrun 0");
    press(&mut rig, "+left; +lookup");
    assert_close(press(&mut rig, "").angles, [-22.5, 21.0, 0.0]);
    let wish = press(&mut rig, "+strafe; -lookup");
    assert_eq!((wish.angles.yaw, wish.side), (21.0, -350));
}

#[test]
fn the_mouse_aims_exactly_and_looks_up_and_down_with_freelook_or_mlook() {
    let mut rig = Rig::playing(&[]);
    let mouse = |mouse| Steering { mouse, ..Steering::default() };
    assert_close(steer(&mut rig, "", mouse([0.0, 10.0])).angles, [0.66, 0.0, 0.0]);
    steer(&mut rig, "", mouse([0.0, -10.0]));
    let wish = steer(&mut rig, "freelook 0", mouse([1.0, -10.0]));
    assert_eq!((wish.angles, wish.forward), (Angles::new(0.0, -3.0 * 0.022, 0.0), 30));
    assert_close(steer(&mut rig, "+mlook", mouse([-1.0, 100.0])).angles, [6.6, 0.0, 0.0]);
    assert_eq!(steer(&mut rig, "", mouse([0.0, 1e4])).angles.pitch, 90.0);
}

#[test]
fn sticks_walk_and_look_in_proportion() {
    let mut rig = Rig::playing(&[]);
    let sticks = Steering { walk: [0.5, -1.0], look: [0.5, -1.0], ..Steering::default() };
    let wish = steer(&mut rig, "cl_alwaysrun 1", sticks);
    assert_eq!((wish.forward, wish.side), (320, 160));
    assert_close(wish.angles, [-13.0, -12.0, 0.0]);
}

#[test]
fn a_chosen_pitch_stays_until_centerview_levels_it() {
    let mut rig = Rig::playing(&[]);
    steer(&mut rig, "+mlook", Steering { mouse: [0.0, 1e4], ..Steering::default() });
    let pitches = ["", "centerview", "", ""].map(|commands| press(&mut rig, commands).angles.pitch);
    assert_eq!(pitches, [90.0, 90.0 - 500.0 * TICK, 0.0, 0.0]);
}
