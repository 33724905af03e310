//! Sleep, HOME, the battery and the idle timer.

use temblor_device::{Ending, Incident, Moment, Problem, Profile};
use temblor_testkit::is_thorough;
use temblor_tests::{Device, TestDir};

use super::{BEGUN, GAMES, Game, QUAKE, STRIKE, TOWER, test_dir, waits};

/// A test's folder and the arguments for a run that loads, plays with music alone to hear, saves and loads.
fn visit(game: Game) -> (TestDir, String) {
    let (test_dir, waits) = (test_dir(), waits(20));
    let music = temblor_assets::write::wav(44_100, &[8000; 30_000], None);
    test_dir.write(&game.file("music/track02.wav"), music);
    let steps = format!("+volume 0 +cd loop 2 {waits} +save a {waits} +load a {waits} +cd loop 2");
    (test_dir, format!("--frames 150 {} {steps}", game.announced()))
}

fn assert_resumes(game: Game, when: Moment) {
    let Some(device) = Device::find() else { return };
    let ((awake, arguments), (sleepy, _)) = (visit(game), visit(game));
    let wanted = awake.run_on_desktop(&arguments).succeeded();
    let outcome = device.on(when, Incident::Sleep).run(&sleepy, &arguments).succeeded();

    assert!(outcome.record.sleeps >= 10, "it slept {} times", outcome.record.sleeps);
    assert!(!outcome.log.contains("could not"), "{}", outcome.log);
    assert_eq!(outcome.report().state_hash, wanted.report().state_hash);
    assert!(sleepy.read(&game.file("a.sav")).unwrap() == awake.read(&game.file("a.sav")).unwrap());
    // The music goes on to the last frame, and is longer than its file.
    let heard = outcome.sound.iter().filter(|&&[left, _]| left > 500).count();
    assert!(heard > 60_000, "{heard} samples of music");
}

#[test]
fn a_game_loads_plays_and_saves_the_same_with_sleep_during_its_file_operations() {
    for game in if is_thorough() { &GAMES[..] } else { &[QUAKE] } {
        assert_resumes(*game, Moment::EveryRequests(3));
    }
}

#[test]
fn a_game_loads_plays_and_saves_the_same_with_sleep_at_any_time() {
    for game in if is_thorough() { &GAMES[..] } else { &[STRIKE, TOWER] } {
        assert_resumes(*game, Moment::EveryFrames(79));
    }
}

#[test]
fn sleep_waits_for_a_save_to_be_closed() {
    let Some(device) = Device::find() else { return };
    let device = device.on(Moment::Writing("a.sav".into()), Incident::Sleep);
    let arguments = format!("--frames 60 {} +save a", TOWER.announced());
    let test_dir = test_dir();
    assert_eq!(device.run(&test_dir, &arguments).succeeded().record.sleeps, 1);
    test_dir.run_on_desktop("--game tower --no-draw --frames 2 +load a").succeeded();

    let ending = device.omitting("scePowerLock").try_run(&test_dir, &arguments).record.ending;
    let Ending::Fault(fault) = ending else { panic!("{ending:?}") };
    assert!(matches!(fault.problem, Problem::SleptWhileWriting(_)), "{fault}");
}

/// What Continue would load after some things are done at frames of play, and HOME then quits.
fn left_behind(device: &Device, game: Game, steps: &[(u32, &str)], quit: u32) -> Vec<u8> {
    let test_dir = game.attended();
    // A game that has been played with is saved however short it was.
    let device = device.clone().after(BEGUN, 5, "triangle=1").after(BEGUN, 10, "triangle=0");
    let device = steps.iter().fold(device, |it, &(frame, step)| it.after(BEGUN, frame, step));
    assert_eq!(device.after(BEGUN, quit, "quit").boot(&test_dir).status, Some(0));
    test_dir.read(&game.file("resume.sav")).expect("HOME leaves a save")
}

#[test]
fn the_game_stands_still_under_the_home_menu_and_after_it() {
    let Some(device) = Device::find() else { return };
    for game in GAMES {
        let soon = left_behind(&device, game, &[(20, "home"), (30, "back")], 40);
        let late = left_behind(&device, game, &[(20, "home"), (90, "back")], 160);
        assert!(soon == late, "{game:?} played on");
    }
}

#[test]
fn the_game_stands_still_after_waking_until_the_player_goes_on() {
    let Some(device) = Device::find() else { return };
    let [soon, late] = [100, 200].map(|quit| left_behind(&device, QUAKE, &[(20, "sleep")], quit));
    assert!(soon == late, "it played on");
    let steps = [(20, "sleep"), (100, "start=1"), (102, "start=0")];
    assert!(left_behind(&device, QUAKE, &steps, 200) != late, "it did not go on");
}

#[test]
fn quitting_through_home_saves_the_game_though_the_power_switch_is_pushed_just_before_or_after() {
    let Some(device) = Device::find() else { return };
    for sleep in [19, 21, 30, 40] {
        left_behind(&device, TOWER, &[(sleep, "sleep")], 20);
    }
}

#[test]
fn the_button_that_closes_the_home_menu_does_nothing_in_the_game() {
    let Some(device) = Device::find() else { return };
    // START would close the menu that the game has been paused with.
    let steps = [(20, "home"), (25, "start=1"), (30, "back"), (35, "start=0")];
    let steps = [&[(12, "home"), (15, "back")], &steps[..]].concat();
    let [soon, late] = [40, 100].map(|quit| left_behind(&device, QUAKE, &steps, quit));
    assert!(soon == late, "it played on");
}

#[test]
fn a_low_battery_leaves_a_save_though_a_plugin_has_the_first_callback() {
    let Some(device) = Device::find() else { return };
    let device = device.model(Profile::Psp1000WithPlugin);
    let device = device.after(BEGUN, 20, "battery").after(BEGUN, 120, "off");
    let is_saved = |device: Device| {
        let test_dir = QUAKE.attended();
        assert_eq!(device.boot(&test_dir).record.ending, Ending::PoweredOff);
        test_dir.read(&QUAKE.file("resume.sav")).is_some()
    };
    assert!(is_saved(device.clone()));
    assert!(!is_saved(device.omitting("scePowerRegisterCallback")));
}

#[test]
fn the_stick_alone_keeps_the_screen_from_dimming() {
    let Some(device) = Device::find() else { return };
    let device = device.after(BEGUN, 1, "lx=1").after(BEGUN, 200, "off");
    let longest_idle = |device: Device| device.boot(&QUAKE.attended()).record.longest_idle;
    assert!(longest_idle(device.clone()) < 100);
    assert!(longest_idle(device.omitting("scePowerTick")) > 200);
}
