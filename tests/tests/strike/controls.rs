//! The pad's buttons that have two jobs, and what a player sees of them.

use temblor_engine::{Event, Key};

use super::*;

const NORTH: [f32; 2] = [0.0, 90.0];

#[test]
fn a_tap_of_l_jumps_and_holding_it_walks_quietly() {
    play("+bots 0 +map kasbah", |seat| {
        stand(seat, [14.0, 18.0], 32.0, NORTH);
        press(seat, Key::PAD_L, 4);
        assert!(numbers(seat, 1, "velocity")[2] > 200.0);
        seat.wait(60);
        seat.input.events.extend([Event::Down(Key::PAD_L), Event::Down(Key::PAD_TRIANGLE)]);
        seat.wait(60);
        let velocity = numbers(seat, 1, "velocity");
        assert!((velocity[1] - 125.0).abs() < 1.0 && velocity[2] == 0.0, "{velocity:?}");
    });
}

#[test]
fn holding_l_looks_through_the_longshots_scope() {
    watch(
        &TestDir::new(),
        "+bots 1 +bot_skill 0 +match_mode 1 +map kasbah +god +sv_accelerate 0",
        |seat| {
            seat.wait(110);
            seat.ask("impulse 7");
            go_live(seat);
            stand(seat, [14.5, 17.0], 32.0, [0.0, 90.0]);
            seat.input.events.extend([Event::Down(Key::PAD_L)]);
            seat.wait(40);
            assert_shows(seat, "scope");
            seat.input.events.extend([Event::Up(Key::PAD_L)]);
            seat.wait(2);
            assert_eq!([own(seat, "viewzoom"), numbers(seat, 1, "velocity")[2]], [1.0, 0.0]);
        },
    );
}

#[test]
fn a_tap_of_select_reloads_and_holding_it_drops_the_bomb() {
    watch(&TestDir::new(), "+bots 0 +map kasbah", |seat| {
        go_live(seat);
        seat.tap(&[Key::PAD_R]);
        press(seat, Key::PAD_SELECT, 40);
        [Key::PAD_DOWN; 2].into_iter().for_each(|key| seat.tap(&[key]));
        assert_shows(seat, "orders");
        seat.tap(&[Key::PAD_CROSS]);
        assert_eq!(own(seat, "reload_ends"), 0.0);
        seat.tap(&[Key::PAD_SELECT]);
        assert!(own(seat, "reload_ends") > 0.0);
        // With no bomb there is nothing to plant.
        stand(seat, [2.0, 4.0], 32.0, NORTH);
        hold(seat, "use", 200);
        assert_eq!(own(seat, "money"), 800.0);
    });
}

#[test]
fn the_wheel_clears_the_clock() {
    watch(&TestDir::new(), "+bots 0 +map outpost", |seat| {
        go_live(seat);
        seat.input.events.extend([Event::Down(Key::PAD_LEFT)]);
        seat.wait(20);
        assert_shows(seat, "wheel");
    });
}

/// How far the player's one friend is from a place.
fn friend_from(seat: &mut Seat<'_>, place: &[f32]) -> f32 {
    let enemy = first_bot(seat);
    let friend = numbers(seat, enemy, "next_soldier")[0] as usize;
    let at = numbers(seat, friend, "origin");
    (at[0] - place[0]).hypot(at[1] - place[1])
}

#[test]
fn a_friend_holds_where_it_is_told_and_follows_when_it_is_told() {
    play("+bots 2 +match_team 1 +bot_skill 0 +map kasbah", |seat| {
        let start = numbers(seat, 1, "origin");
        seat.ask("impulse 24");
        seat.wait(2);
        stand(seat, [27.0, 2.0], 96.0, NORTH);
        let away = numbers(seat, 1, "origin");
        seat.wait(300);
        assert!(friend_from(seat, &start) < 200.0);
        seat.ask("impulse 23");
        seat.wait(480);
        assert!(friend_from(seat, &away) < 200.0);
    });
}

#[test]
fn the_dead_see_their_killer_and_then_take_over_a_friend() {
    watch(&TestDir::new(), "+bots 2 +bot_skill 2 +map kasbah", |seat| {
        go_live(seat);
        stand(seat, [14.5, 6.0], 32.0, NORTH);
        while own(seat, "alive") == 1.0 {
            seat.tap(&[Key::PAD_R]);
            seat.wait(20);
        }
        seat.wait(60);
        assert_shows(seat, "death");
        seat.wait(100);
        assert_shows(seat, "watching");
        seat.tap(&[Key::PAD_SELECT]);
        let place = numbers(seat, 1, "origin");
        assert_eq!([own(seat, "alive"), own(seat, "health")], [1.0, 100.0]);
        assert!(friend_from(seat, &place) < 32.0);
    });
}
