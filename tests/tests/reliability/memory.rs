//! Short memory, and memory that stays the same.

use temblor_engine::Key;
use temblor_tests::{Seat, TestDir, shared_game};

use super::soak::Monkey;
use super::{Game, QUAKE, STRIKE, TOWER, either, is_playing, look, sit_blind, test_dir};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Fit {
    /// With the MiB that it asks for.
    Refused(f32),
    Lowered,
    Whole,
}

/// Loads a level in a block of some MiB, and plays it if it fits.
fn fit(test_dir: &TestDir, arguments: &str, mib: u32) -> Fit {
    let ticks = either(60, 1800);
    let mut monkey = Monkey::new(mib);
    let outcome = test_dir.play_on_desktop(
        &format!(
            "--memory {mib} --renderer {arguments} --frames {ticks} +god +save a +load a +god"
        ),
        |_, input| monkey.act(input),
    );
    if let Some(error) = outcome.report().errors.first() {
        assert!(!outcome.log.contains("Saved the game"), "with {mib} MiB, its own save: {error}");
        assert_eq!(outcome.report().frames, 0, "it ran out later, with {mib} MiB: {error}");
        let needs = error.split("It needs at least ").nth(1).unwrap_or_else(|| panic!("{error}"));
        assert!(needs.ends_with(&format!("and there are {mib}.0.")), "{error}");
        return Fit::Refused(needs.split(' ').next().unwrap().parse().unwrap());
    }
    let outcome = outcome.succeeded();
    assert!(!outcome.log.contains("not enough memory"), "with {mib} MiB:\n{}", outcome.log);
    assert_eq!(outcome.report().overflows, 0, "with {mib} MiB");
    if outcome.log.contains("at lower quality") { Fit::Lowered } else { Fit::Whole }
}

/// Lowers the memory a MiB at a time from a size that is enough, until the level has been refused twice.
fn assert_gives_way_in_order(test_dir: &TestDir, arguments: &str, enough: u32) -> Vec<Fit> {
    let mut fits = vec![fit(test_dir, arguments, enough)];
    while fits.iter().filter(|fit| **fit < Fit::Lowered).count() < 2 {
        fits.push(fit(test_dir, arguments, enough - fits.len() as u32));
    }
    println!("{arguments}, from {enough} MiB down: {fits:?}");
    let loaded = fits.len() - 2;
    assert!(fits[0] == Fit::Whole && fits[..=loaded].is_sorted_by(|a, b| a >= b), "{fits:?}");
    let least = (enough + 1 - loaded as u32) as f32;
    for (fit, had) in fits[loaded..].iter().zip([least - 1.0, least - 2.0]) {
        assert!(matches!(*fit, Fit::Refused(needs) if had < needs && needs <= least), "{fits:?}");
    }
    fits
}

#[test]
fn a_quake_level_gives_up_quality_and_then_says_what_it_needs() {
    let Some(test_dir) = shared_game() else { return };
    let levels = either(
        &[("ge +map lq_e4m1", 18)][..],
        &[("ge +map lq_e4m1", 20), ("span +map lq_e1m7", 22), ("ge +map dev", 16)],
    );
    for &(arguments, enough) in levels {
        assert!(assert_gives_way_in_order(&test_dir, arguments, enough).contains(&Fit::Lowered));
    }
}

#[test]
fn the_built_in_games_do_the_same() {
    let strike = assert_gives_way_in_order(&test_dir(), &format!("ge {}", STRIKE.arguments()), 12);
    assert!(strike.contains(&Fit::Lowered));
    assert_gives_way_in_order(&test_dir(), &format!("ge {}", TOWER.arguments()), 17);
}

#[test]
fn a_player_whose_level_does_not_fit_is_back_at_the_menu_and_can_play_another() {
    test_dir().sit("--memory 7 --game strike +map kasbah", |seat| {
        seat.see("It needs at least");
        seat.tap(&[Key::PAD_CROSS]);
        seat.order("map start");
        assert!(is_playing(seat));
    });
}

#[test]
fn a_renderer_that_does_not_fit_leaves_the_game_with_the_one_that_did() {
    let Some(test_dir) = shared_game() else { return };
    sit_blind(&test_dir, "--memory 10 +map lq_e0m4", |seat| {
        seat.ask("r_span 1");
        seat.wait(5);
        assert!(seat.log().contains("It needs at least"), "{}", seat.log());
        assert!(seat.ask("r_span").contains("is \"0\"") && is_playing(seat));
    });
}

/// The free memory, the open files and the picture, a moment into a game.
fn visit(seat: &mut Seat<'_>, game: Game, switches: bool) -> (String, u32, Vec<[u8; 3]>) {
    if switches {
        seat.order(&format!("game {}", game.folder));
        seat.wait(6);
    }
    seat.order(game.begin);
    seat.wait(20);
    let picture = look(seat);
    let memory = seat.ask("memory");
    (memory.split(" are free").next().unwrap().to_owned(), seat.machine().open_files, picture)
}

#[test]
fn changes_of_level_and_game_leave_the_same_memory_and_the_same_picture() {
    let Some(test_dir) = shared_game() else { return };
    let level = |folder, begin| Game { folder, begin };
    let tour = [
        level(QUAKE.folder, "map lq_e0m1"),
        level(QUAKE.folder, "map lq_e1m7"),
        level(QUAKE.folder, "map dev"),
        STRIKE,
        level(STRIKE.folder, "map depot"),
        TOWER,
        level(TOWER.folder, "tower_new 8"),
    ];
    sit_blind(&test_dir, "--game tower", |seat| {
        let mut firsts = Vec::new();
        for change in 0..either(2 * tour.len(), 200 + tour.len()) {
            let (game, last) = (tour[change % tour.len()], tour[(change + 6) % tour.len()]);
            let now = visit(seat, game, game.folder != last.folder);
            if firsts.len() < tour.len() {
                firsts.push(now.clone());
            }
            let first = &firsts[change % tour.len()];
            assert_eq!((&now.0, now.1), (&first.0, first.1), "change {change}, to {game:?}");
            assert!(now.2 == first.2, "the picture differs at change {change}, to {game:?}");
            seat.sound.clear();
        }
        assert!(firsts[0].0 != firsts[1].0 && firsts[0].2 != firsts[1].2);
    });
    assert_eq!(test_dir.read_text("temblor.log"), None);
}

#[test]
fn a_save_loads_in_the_least_memory_that_its_level_does_even_with_the_software_renderer_chosen() {
    let Some(test_dir) = shared_game() else { return };
    let run = |mib: u32, commands: &str| {
        test_dir.run_on_desktop(&format!("--memory {mib} --frames 2 {commands} +memory"))
    };
    let fits = |&mib: &u32| run(mib, "+map lq_e0m4 +save a").status == Some(0);
    let least = (8..=10).find(fits).unwrap();
    // As after a fight, in which many things have come and gone.
    test_dir.write(
        "id1/a.sav",
        test_dir.read("id1/a.sav").map(|it| [it, b"{\n}\n".repeat(1000)].concat()).unwrap(),
    );
    assert!(run(least, "+r_span 1 +map lq_e0m4").status != Some(0));
    let taken =
        |log: &str| log.lines().find(|line| line.contains("the level keep")).map(String::from);
    let fresh = taken(&run(least, "+map lq_e0m4").succeeded().log);
    for renderer in ["0", "1"] {
        let log = run(least, &format!("+r_span {renderer} +load a +r_span")).succeeded().log;
        assert!(fresh.is_some() && taken(&log) == fresh, "{log}");
        assert_eq!(log.contains("software renderer"), renderer == "1");
        assert!(log.contains(&format!("is \"{renderer}\"")), "the option has changed");
    }
}
