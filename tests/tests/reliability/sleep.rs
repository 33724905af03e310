//! Sleep, HOME and the battery on the PSP. `psp-app/examples/probe/power.rs` acts them out.

use temblor_tests::{Emulator, Stage};

use crate::{GAMES, Game, either, stage};

/// A stage for a run that loads, plays with music and nothing else to hear, saves and loads.
fn stage_for(game: Game) -> Stage {
    let (stage, waits) = (stage(), "wait\n".repeat(20));
    let music = temblor_assets::write::wav(44_100, &[8000; 30_000], None);
    stage.write(&game.file("music/track02.wav"), music).write("dead", "");
    let script = format!("volume 0\ncd loop 2\n{waits}save a\n{waits}load a\n{waits}cd loop 2\n");
    stage.write(&game.file("play.cfg"), script);
    stage
}

fn assert_resumes(drill: &str, game: Game) {
    let Some(emulator) = Emulator::find() else { return };
    let arguments = format!("{} +exec play.cfg --frames 150", game.arguments());
    let (awake, sleepy) = (stage_for(game), stage_for(game));
    let wanted = awake.run_on_desktop(&arguments).succeeded();
    sleepy.write("temblor.cmdline", format!("{arguments} --report report.json"));
    let outcome = emulator.with_sound().drill(&sleepy, drill).succeeded();

    let line = outcome.log.lines().find_map(|line| line.strip_suffix(" at full speed"));
    let counts = line.and_then(|line| line.split_once(" sleeps, ")).expect(&outcome.log);
    let [sleeps, at_full_speed] = <[_; 2]>::from(counts).map(|it| it.parse::<u32>().unwrap());
    println!("{game:?} slept {sleeps} times");
    assert!(sleeps >= 10 && at_full_speed >= 5, "{}", outcome.log);
    assert!(!outcome.log.contains("could not"), "{}", outcome.log);
    assert_eq!(outcome.report().state_hash, wanted.report().state_hash);
    assert!(sleepy.read(&game.file("a.sav")).unwrap() == awake.read(&game.file("a.sav")).unwrap());
    // The music goes on to the last frame, and is longer than its file.
    let heard = outcome.sound.iter().filter(|&&[left, _]| left > 500).count();
    assert!(heard > 60_000, "{heard} samples of music");
}

#[test]
fn a_game_loads_plays_and_saves_the_same_with_sleep_before_every_file_operation() {
    GAMES.into_iter().take(either(1, 3)).for_each(|game| assert_resumes("drowsy", game));
}

#[test]
fn a_game_loads_plays_and_saves_the_same_with_sleep_at_any_time() {
    GAMES.into_iter().skip(either(1, 0)).for_each(|game| assert_resumes("restless", game));
}

#[test]
fn home_and_a_low_battery_each_leave_a_save() {
    let Some(emulator) = Emulator::find() else { return };
    for (drill, status) in [("home", Some(0)), ("battery", None)] {
        let (stage, game) = (stage(), GAMES[0]);
        stage.write("temblor.cmdline", game.arguments());
        let outcome = emulator.clone().stop_at(260).drill(&stage, drill);
        assert_eq!(outcome.status, status, "{}", outcome.log);
        assert!(stage.read(&game.file("resume.sav")).is_some(), "{drill}: {}", outcome.log);
    }
}
