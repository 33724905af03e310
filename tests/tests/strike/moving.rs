//! A soldier's body in the built-in maps. `assets/maps` has their plans.

use super::*;

const EAST: [f32; 2] = [0.0, 0.0];
const NORTH: [f32; 2] = [0.0, 90.0];
const WEST: [f32; 2] = [0.0, 180.0];

fn place(seat: &mut Seat<'_>) -> Vec<f32> {
    // Moves stop a thirty-second short of the floor.
    numbers(seat, 1, "origin").into_iter().map(f32::round).collect()
}

#[test]
fn nobody_moves_until_the_round_is_live() {
    TestDir::new().sit("--game strike --no-draw +bots 0 +map kasbah ++forward", |seat| {
        seat.wait(10);
        let start = place(seat);
        seat.wait(120);
        assert_eq!(place(seat), start);
    });
}

#[test]
fn a_crouch_lowers_the_eye_and_slows_the_walk() {
    play("+bots 0 +map kasbah", |seat| {
        stand(seat, [14.0, 16.0], 32.0, NORTH);
        seat.ask("+forward");
        seat.wait(40);
        assert!((numbers(seat, 1, "velocity")[1] - 250.0).abs() < 1.0);
        seat.ask("+button3");
        seat.wait(60);
        assert!((numbers(seat, 1, "velocity")[1] - 0.36 * 250.0).abs() < 1.0);
        assert_eq!((place(seat)[2], numbers(seat, 1, "view_ofs")[2]), (32.0 + 18.0, 12.0));
        seat.ask("-button3");
        seat.wait(20);
        assert_eq!((place(seat)[2], numbers(seat, 1, "view_ofs")[2]), (32.0 + 36.0, 28.0));
    });
}

#[test]
fn walking_into_a_ladder_climbs_it() {
    play("+bots 0 +map depot", |seat| {
        stand(seat, [23.0, 8.0], 32.0, WEST);
        hold(seat, "forward", 80);
        seat.wait(40);
        assert_eq!(place(seat)[2], 160.0 + 36.0);
    });
}

#[test]
fn doors_that_swing_and_slide_let_a_soldier_through() {
    play("+bots 0 +map depot", |seat| {
        for column in [5.0, 2.0] {
            stand(seat, [column, 10.6], 64.0, NORTH);
            hold(seat, "forward", 100);
            assert!(place(seat)[1] > (13.5 - 8.5) * 96.0, "{:?}", place(seat));
        }
    });
}

#[test]
fn glass_stops_a_shot_once() {
    play("+bots 0 +map depot", |seat| {
        let panes = |seat: &mut Seat<'_>| {
            seat.ask("edictcount").lines().find(|it| it.starts_with("touch")).map(str::to_owned)
        };
        stand(seat, [6.0, 6.0], 64.0, EAST);
        let before = panes(seat);
        hold(seat, "attack", 2);
        assert_ne!(panes(seat), before);
    });
}

#[test]
fn a_long_fall_hurts_and_a_short_one_does_not() {
    play("+bots 0 +map kasbah", |seat| {
        let mut fall = |height: f32| {
            stand(seat, [14.0, 16.0], 32.0 + height, NORTH);
            seat.wait(70);
            own(seat, "health")
        };
        assert_eq!(fall(180.0), 100.0);
        // 400 units give 800 a second, which is half of the way from 580 to 1,024.
        assert!((fall(400.0) - 50.0).abs() <= 3.0);
    });
}
