//! The story, played on the PSP's buttons with no cheat.

use super::pilot::{EYES, Pilot};
use super::*;

#[test]
fn the_pilot_plays_through_the_first_chapter() {
    let test_dir = TestDir::new();
    test_dir.sit(&format!("--game tower --no-draw +tower_new 2 {EYES}"), |seat| {
        let mut pilot = Pilot::new(seat);
        pilot.play_until(40, |pilot| pilot.screen.number("chapter") == 2);
        assert!(pilot.novelties.iter().any(|novelty| novelty.1 == "floor: The Laundry"));
        seat.ask("save second");
    });
    let outcome = simulate(&test_dir, "--frames 1 +load second");
    assert_eq!(["chapter", "ending"].map(|name| count(&outcome, name)), [2, 0]);
}

#[test]
fn an_ending_is_read_with_the_pad_and_is_in_the_report() {
    let test_dir = TestDir::new();
    test_dir.sit(
        &format!("--game tower +tower_new 2 +tower_chapter 7 15 +tower_goto 360 280 {EYES}"),
        |seat| {
            seat.is_looking = false;
            Pilot::new(seat)
                .play_until(3, |pilot| pilot.screen.line("panel").starts_with("Ending"));
            seat.is_looking = true;
            seat.wait(2);
            seat.see("Oda was told");
            seat.see("Climb back in");
            seat.ask("save end");
        },
    );
    let outcome = simulate(&test_dir, "--frames 1 +load end");
    assert_eq!(["chapter", "ending"].map(|name| count(&outcome, name)), [7, 4]);
}

/// By the shortest way. Prints each new thing with its minute, and then each seed's figures.
#[test]
#[ignore = "it takes minutes, and `cargo xtask bench story` runs it"]
fn the_pilot_plays_three_games_to_their_ends() {
    let play = |seed: u32| {
        TestDir::new().sit(&format!("--game tower --no-draw +tower_new {seed} {EYES}"), |seat| {
            let mut pilot = Pilot::new(seat);
            pilot.play_until(480, |pilot| pilot.screen.line("panel").starts_with("Ending"));
            let [seconds, ending] = ["seconds", "ending"].map(|name| pilot.screen.number(name));
            let times =
                Vec::from_iter(pilot.novelties.iter().map(|novelty| novelty.0).chain([seconds]));
            // After a death, the pilot's last save takes the clock back.
            let gap = times.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).max().unwrap();
            let log = String::from_iter(
                pilot
                    .novelties
                    .iter()
                    .map(|(second, what)| format!("{:3} min {what}\n", second / 60)),
            );
            println!(
                "{log}played {seed} {ending} {seconds} {gap} {} {}",
                pilot.novelties.len(),
                pilot.deaths.len()
            );
        })
    };
    std::thread::scope(|scope| {
        [1, 77, u32::MAX]
            .map(|seed| scope.spawn(move || play(seed)))
            .map(|game| game.join().unwrap())
    });
}
