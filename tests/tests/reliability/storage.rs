//! Storage that fills up, locks, is pulled out or loses power, at each of its operations in turn.

use std::collections::HashSet;
use std::fs;

use temblor_engine::{Key, Status};
use temblor_testkit::Fault;
use temblor_tests::{Seat, TestDir, shared_game};

use super::{GAMES, Game, QUAKE, each_of, is_playing, look, sit_blind, test_dir};

const FAULTS: [Fault; 4] = [Fault::Gone, Fault::Full, Fault::Locked, Fault::Hiccup];

type Files = Vec<(String, Vec<u8>)>;

/// The files of a game's folder, apart from its data.
fn players_files(test_dir: &TestDir, game: Game) -> Files {
    let names = fs::read_dir(test_dir.path(game.folder)).unwrap().map(|it| it.unwrap().file_name());
    let names = names.map(|name| game.file(name.to_str().unwrap()));
    let names =
        names.chain(["", ".replaced", ".unfinished"].map(|it| format!("temblor.recent{it}")));
    let names = names.filter(|name| !name.ends_with(".pak"));
    let mut files =
        Vec::from_iter(names.filter_map(|name| Some((name.clone(), test_dir.read(&name)?))));
    files.sort();
    files
}

fn put_back(test_dir: &TestDir, game: Game, files: &Files) {
    players_files(test_dir, game).iter().for_each(|(name, _)| drop(test_dir.take(name)));
    files.iter().for_each(|(name, bytes)| _ = test_dir.write(name, bytes));
}

/// Runs a line in the console, which is open, and gives what that prints.
fn enter(seat: &mut Seat<'_>, line: &str) -> String {
    let start = seat.log().len();
    seat.write(line);
    seat.tap(&[Key::ENTER]);
    seat.log()[start..].to_owned()
}

/// Changes a setting, which is written at once.
fn set_fov(seat: &mut Seat<'_>, degrees: u32) -> String {
    seat.tap(&[Key(b'`')]);
    enter(seat, &format!("fov 70; fov {degrees}; toggleconsole"))
}

/// Has `replace` replace a file, with each fault at each operation, and gives every different set of
/// files that this leaves, with whether the file is the new one there. `replace` must write the same
/// bytes whenever it is given the same number.
fn interrupt(
    (test_dir, game): (&TestDir, Game),
    name: &str,
    replace: impl Fn(&mut Seat<'_>, u32) -> String + Sync,
) -> Vec<(Files, bool)> {
    sit_blind(test_dir, &game.arguments(), |seat| {
        replace(seat, 0);
        let (old, before) = (test_dir.read(name).unwrap(), players_files(test_dir, game));
        let start = seat.machine().operations;
        replace(seat, 1);
        let (new, count) = (test_dir.read(name).unwrap(), seat.machine().operations - start);
        assert_ne!(old, new);
        println!("{name} takes {count} operations");

        let (mut outcomes, mut seen) = (Vec::new(), HashSet::new());
        for (fault, after) in FAULTS.into_iter().flat_map(|it| (0..count).map(move |n| (it, n))) {
            put_back(test_dir, game, &before);
            seat.machine().strike(fault, after);
            let said = replace(seat, 1);
            seat.machine().mend();
            let found = test_dir.read(name).or_else(|| test_dir.read(&format!("{name}.replaced")));
            let case = format!("{name}, {fault:?} after {after}: {said}");
            assert!(found.as_ref() == Some(&old) || found.as_ref() == Some(&new), "{case}");
            let is_new = found.as_ref() == Some(&new);
            assert_eq!(
                said.contains("was not saved") || said.contains("not kept"),
                !is_new,
                "{case}"
            );
            let files = players_files(test_dir, game);
            if seen.insert((Vec::from_iter(files.iter().map(|it| it.0.clone())), is_new)) {
                outcomes.push((files, is_new));
            }
        }
        assert_eq!(seat.status, Status::Running);
        assert!([false, true].iter().all(|is_new| outcomes.iter().any(|it| it.1 == *is_new)));
        outcomes
    })
}

#[test]
fn a_save_that_is_interrupted_leaves_the_old_game_or_the_new_for_the_next_start() {
    for game in GAMES {
        let (test_dir, name) = (test_dir(), game.file("s0.sav"));
        // The game stands still in the console, so only `god` tells the two apart.
        let last = std::sync::Mutex::new(None);
        let save = |seat: &mut Seat<'_>, number| {
            match last.lock().unwrap().replace(number) {
                None => seat.tap(&[Key(b'`')]),
                Some(last) if last != number => _ = enter(seat, "god"),
                Some(_) => {}
            }
            enter(seat, "save s0")
        };
        for (files, is_new) in interrupt((&test_dir, game), &name, save) {
            put_back(&test_dir, game, &files);
            let god = sit_blind(&test_dir, "", |seat| {
                // Continue is the first row.
                seat.tap(&[Key::PAD_CROSS]);
                seat.wait(6);
                seat.ask("god") + &seat.ask("echo")
            });
            let names = Vec::from_iter(files.iter().map(|it| &it.0));
            assert_eq!(god.to_lowercase().contains("off"), is_new, "{god} with {names:?}");
            assert!(god.to_lowercase().contains("god"), "{god} with {names:?}");
        }
    }
}

#[test]
fn settings_that_are_interrupted_are_the_old_or_the_new_at_the_next_start() {
    for game in GAMES {
        let (test_dir, name) = (test_dir(), game.file("temblor.cfg"));
        let set = |seat: &mut Seat<'_>, number| set_fov(seat, 100 + number);
        for (files, is_new) in interrupt((&test_dir, game), &name, set) {
            put_back(&test_dir, game, &files);
            let fov =
                sit_blind(&test_dir, &format!("--game {}", game.folder), |seat| seat.ask("fov"));
            assert!(fov.contains(&format!("is \"10{}\"", u8::from(is_new))), "{fov}");
        }
    }
}

#[test]
fn settings_that_the_storage_refused_are_written_at_the_end_if_it_is_back() {
    let test_dir = test_dir();
    sit_blind(&test_dir, &QUAKE.arguments(), |seat| {
        seat.machine().strike(Fault::Locked, 0);
        assert!(set_fov(seat, 105).contains("not kept: id1/temblor.cfg is locked"));
        seat.machine().mend();
    });
    assert!(test_dir.read_text("id1/temblor.cfg").unwrap().contains("105"));
}

/// Starts a game with a fault some operations in, and gives the number that there were.
fn start_with(seat: &mut Seat<'_>, fault: Option<(Fault, u32)>) -> u32 {
    seat.is_looking = false;
    let start = seat.machine().operations;
    fault.inspect(|&(fault, after)| seat.machine().strike(fault, after));
    seat.wait(12);
    seat.machine().operations - start
}

#[test]
fn cooking_that_is_interrupted_changes_nothing_at_the_next_start() {
    let (test_dir, arguments) = (test_dir(), "--game id1 +autosave 0 +map start");
    let play = || test_dir.sit_down(arguments, |seat| (start_with(seat, None), look(seat)));
    let (count, picture) = play();
    println!("cooking takes {count} operations");
    for after in each_of(count, 25) {
        for fault in [Fault::Gone, Fault::Full] {
            fs::remove_dir_all(test_dir.path("id1/cooked")).unwrap();
            test_dir.sit_down(arguments, |seat| start_with(seat, Some((fault, after))));
            assert!(play().1 == picture, "{fault:?} after {after}");
        }
    }
    assert!(play().0 < count * 3 / 4, "nothing is kept");
}

#[test]
fn a_load_that_is_interrupted_ends_in_the_game_or_at_a_message_and_works_next_time() {
    for game in GAMES {
        let (test_dir, arguments) = (test_dir(), game.arguments());
        let again = |seat: &mut Seat<'_>| {
            // A message goes with the first press.
            seat.tap(&[Key::PAD_CIRCLE]);
            seat.order(game.begin);
            seat.wait(300);
            (look(seat), seat.machine().open_files)
        };
        test_dir.sit_down(&arguments, |seat| start_with(seat, None));
        let (count, wanted) = test_dir.sit_down(&arguments, |it| (start_with(it, None), again(it)));
        println!("{} starts in {count} operations", game.folder);
        for (after, fault) in
            each_of(count, 12).flat_map(|n| [(n, Fault::Gone), (n, Fault::Hiccup)])
        {
            test_dir.sit_down(&arguments, |seat| {
                seat.machine().is_slow = fault == Fault::Gone;
                start_with(seat, Some((fault, after)));
                seat.machine().mend();
                let case = format!("{game:?}, {fault:?} after {after}:\n{}", seat.log());
                assert_eq!(seat.status, Status::Running, "{case}");
                assert!(case.contains("could not be read") || is_playing(seat), "{case}");
                let (picture, open_files) = again(seat);
                assert!(is_playing(seat) && open_files <= wanted.1, "{case}");
                // A config that was not read leaves other settings.
                assert!(
                    picture == wanted.0
                        || case.contains(".cfg could")
                        || case.contains(".rc could"),
                    "{case}"
                );
            });
        }
    }
}

#[test]
fn a_full_or_locked_stick_gives_a_message_and_the_game_goes_on() {
    for (game, (fault, why)) in GAMES.into_iter().flat_map(|game| {
        [(Fault::Full, "the storage is full"), (Fault::Locked, "is locked")].map(|it| (game, it))
    }) {
        test_dir().sit_down(&game.arguments(), |seat| {
            start_with(seat, Some((fault, 0)));
            for command in ["save s0", "fov", "screenshot"] {
                let start = seat.log().len();
                _ = if command == "fov" { set_fov(seat, 99) } else { seat.ask(command) };
                seat.wait(30);
                assert!(seat.log()[start..].contains(why), "{game:?}, {command}: {}", seat.log());
            }
            seat.machine().mend();
            assert!(is_playing(seat));
        });
    }
}

#[test]
fn play_goes_on_without_the_stick_and_is_whole_again_once_it_is_back() {
    let Some(test_dir) = shared_game() else { return };
    test_dir
        .write("id1/music/track02.wav", temblor_assets::write::wav(44_100, &[100; 99_000], None));
    // With so little memory the demo's models and sounds are read again and again.
    let play = |fault: Option<Fault>| {
        sit_blind(&test_dir, "--memory 14 +map dev +god +notarget +cd loop 2", |seat| {
            fault.inspect(|&fault| seat.machine().strike(fault, 0));
            for weapon in 1..9 {
                seat.ask(&format!("impulse 9; impulse {weapon}; +left"));
                seat.wait(60);
            }
            seat.machine().mend();
            seat.ask("-left");
            seat.wait(600);
            seat.sound.clear();
            seat.wait(10);
            let is_heard = seat.sound.iter().any(|it| it[0] != 0);
            (seat.log().contains("could not be read"), is_heard, look(seat), is_playing(seat))
        })
    };
    let (sound, removed) = (play(None), play(Some(Fault::Gone)));
    assert!(!sound.0 && removed.0, "the player is told");
    assert!(removed.1 && removed.2 == sound.2 && removed.3);
}
