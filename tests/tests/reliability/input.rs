//! Taps, worn sticks and slow frames.

use temblor_engine::{Event, Key};
use temblor_tests::Seat;

use super::{GAMES, Game, test_dir};

/// Long enough for a round of Strike to be live.
const WARM_UP_TICKS: u32 = 1200;

/// The save of a game after some play.
fn state_after(game: Game, rest: [f32; 2], play: impl FnOnce(&mut Seat<'_>) + Send) -> Vec<u8> {
    let test_dir = test_dir();
    test_dir.sit_down(&format!("+bots 1 {} +god +impulse 9", game.arguments()), |seat| {
        (seat.is_looking, seat.input.stick) = (false, rest);
        seat.wait(WARM_UP_TICKS);
        play(seat);
        seat.ask("save state");
    });
    test_dir.read(&game.file("state.sav")).unwrap()
}

/// Plays some fifths of a second at some frames a second, with input in the first frame.
fn at_rate(seat: &mut Seat<'_>, fifths: u32, rate: u32, events: &[Event]) {
    let tick = std::mem::replace(&mut seat.step_micros, 1_000_000 / u64::from(rate));
    seat.input.events.extend(events.iter().copied());
    seat.wait(fifths * rate / 5);
    seat.step_micros = tick;
}

#[test]
fn a_tap_shorter_than_a_frame_fires() {
    let tap = [Event::Down(Key::PAD_R), Event::Up(Key::PAD_R)];
    for game in GAMES {
        let [idle, quick, slow] = [(60, &[][..]), (60, &tap), (15, &tap)].map(|(rate, events)| {
            state_after(game, [0.0; 2], |seat| at_rate(seat, 1, rate, events))
        });
        assert!(quick != idle, "{game:?} ignores a tap");
        assert!(slow == quick, "{game:?} differs");
    }
}

#[test]
fn the_game_is_the_same_at_fifteen_frames_a_second_as_at_sixty() {
    let held = [Event::Down(Key::PAD_TRIANGLE), Event::Down(Key::PAD_R)];
    for game in GAMES {
        let [quick, slow] = [60, 15].map(|rate| {
            state_after(game, [0.0; 2], |seat| {
                seat.input.stick = [0.6, 0.0];
                at_rate(seat, 10, rate, &held);
            })
        });
        assert!(slow == quick, "{game:?}");
    }
}

#[test]
fn a_stick_that_rests_off_centre_turns_nothing_until_it_is_pushed() {
    for game in GAMES {
        let [sound, worn, pushed] =
            [([0.0; 2], [0.0; 2]), ([0.3, -0.25], [0.33, -0.22]), ([0.3, -0.25], [0.6, -0.25])]
                .map(|(rest, tilt)| {
                    state_after(game, rest, |seat| {
                        seat.input.stick = tilt;
                        seat.wait(60);
                    })
                });
        assert!(worn == sound && pushed != sound, "{game:?}");
    }
}
