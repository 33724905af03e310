//! The Memory Stick: its failures, its limit on open files, and its background threads.

use temblor_device::{Incident, Moment, Profile};
use temblor_tests::{Device, TestDir};

use super::{BEGUN, GAMES, QUAKE, TONES, TOWER, gaps, test_dir, waits};

#[test]
fn a_save_is_opened_once() {
    let Some(device) = Device::find() else { return };
    for game in GAMES {
        let test_dir = test_dir();
        let arguments = format!("--no-draw --frames 3 {} +save long", game.announced());
        let opened = device.run(&test_dir, &arguments).succeeded().record.opened_to_write;
        assert_eq!(opened.iter().filter(|path| path.contains("long.sav")).count(), 1, "{opened:?}");
        assert!(test_dir.read(&game.file("long.sav")).is_some());
    }
}

#[test]
fn play_goes_on_while_a_save_is_written_and_it_is_announced_only_once_it_is_in_place() {
    let Some(device) = Device::find() else { return };
    let device = device.with(|setup| setup.is_profiling = true);
    let (on_psp, on_desktop) = (test_dir(), test_dir());
    let arguments = format!("--frames 60 {} +wait +save a", TOWER.announced());
    on_desktop.run_on_desktop(&format!("--no-draw {arguments}")).succeeded();
    let record = device.run(&on_psp, &arguments).succeeded().record;
    for file in [&TOWER.file("a.sav"), "temblor.recent"] {
        assert!(on_psp.read(file).unwrap() == on_desktop.read(file).unwrap(), "{file}");
    }

    let uses = record.samples.stick.iter().filter(|it| it.path.contains("/a.sav"));
    let frames = Vec::from_iter(uses.map(|it| (it.micros[0] as f64 * 59.94e-6) as u32));
    let writing = frames[0] + 1..frames[frames.len() - 1];
    let drawn = record.lists.iter().filter(|(frame, _)| writing.contains(frame)).count();
    assert!(writing.len() >= 5 && drawn >= writing.len() - 1, "{drawn} in {writing:?}");
    assert!(record.frame_of("Saved the game") >= Some(writing.end));
}

#[test]
fn a_power_cut_at_any_step_of_a_save_leaves_the_old_one_or_the_new() {
    let Some(device) = Device::find() else { return };
    let arguments = |ticks| {
        format!("--headless --no-draw --frames 20 {} {} +save a", QUAKE.announced(), waits(ticks))
    };
    let save_after = |device: &Device| {
        let test_dir = test_dir();
        test_dir.run_on_desktop(&arguments(0)).succeeded();
        let requests =
            device.boot(test_dir.write("temblor.cmdline", arguments(9))).record.stick_requests;
        test_dir.run_on_desktop("--game id1 --no-draw --frames 2 +load a").succeeded();
        (test_dir.read(&QUAKE.file("a.sav")).unwrap(), requests)
    };
    let cut_at = |request| {
        save_after(&device.clone().on(Moment::EveryRequests(request), Incident::PowerOff)).0
    };
    let ((new, requests), old) = (save_after(&device), cut_at(1));
    let left = Vec::from_iter((requests - 16..requests).map(cut_at));
    assert!(old != new && left[0] == old && left[15] == new);
    assert!(left.iter().all(|it| *it == old || *it == new));
}

#[test]
fn a_save_that_needs_a_second_try_is_of_the_game_as_it_was_whatever_has_happened_since() {
    let Some(device) = Device::find() else { return };
    let (on_psp, on_desktop, save) = (test_dir(), test_dir(), QUAKE.file("a.sav"));
    let arguments =
        format!("--no-draw --frames 30 {} {} +save a +wait +restart", QUAKE.announced(), waits(9));
    on_desktop.run_on_desktop(&arguments).succeeded();
    // This is what a power cut may leave, and the first try does not clear away.
    on_psp.write(&save, "old").write(&format!("{save}.replaced"), "older");
    let outcome = device.run(&on_psp, &arguments).succeeded();
    let tries = outcome.record.opened_to_write.iter().filter(|it| it.contains("/a.sav")).count();
    assert_eq!((tries, outcome.log.matches("Saved the game").count()), (2, 1), "{}", outcome.log);
    assert!(on_psp.read(&save) == on_desktop.read(&save));
    assert_eq!(on_psp.read(&format!("{save}.replaced")), None);
}

#[test]
fn continue_finds_a_save_that_home_or_sleep_has_followed_at_once() {
    let Some(device) = Device::find() else { return };
    let (home, sleep) = (Incident::OpenHome, Incident::Sleep);
    for (incident, then) in [(home, ""), (sleep, ""), (sleep, "+load a")] {
        let test_dir = test_dir();
        test_dir.write(
            "temblor.cmdline",
            format!("{} +autosave 0 +wait +save a {then}", TOWER.announced()),
        );
        let device = device.clone().on(Moment::Writing("a.sav".into()), incident);
        let outcome = device.after("Saved the game", 9, "off").boot(&test_dir);
        let recent = test_dir.read_text("temblor.recent").unwrap_or_default();
        assert!(recent.contains(r#""tower" "a""#), "{incident:?} {then}: {}", outcome.log);
    }
}

#[test]
fn a_load_does_not_discard_the_game_whose_save_has_just_failed() {
    let Some(device) = Device::find() else { return };
    let (test_dir, begin) = (test_dir(), QUAKE.announced());
    test_dir.run_on_desktop(&format!("--no-draw --frames 2 {begin} +save a")).succeeded();
    let script = format!("{begin} +setpos 250 60 24 {} +save a +load a +viewpos", waits(5));
    let device = device.on(Moment::Writing("a.sav".into()), Incident::FailAtClose);
    let log = device.after("Viewpos", 2, "off").boot(test_dir.write("temblor.cmdline", script)).log;
    assert!(log.contains("was not saved") && log.contains("Viewpos: (250 60"), "{log}");
}

#[test]
fn the_dialog_for_wifi_waits_for_a_save() {
    let Some(device) = Device::find() else { return };
    let arguments =
        format!("--no-draw --frames 20 +net_adhoc 0 {} +save a +slist", QUAKE.announced());
    let log = device.model(Profile::Psp2000).run(&test_dir(), &arguments).succeeded().log;
    assert!(log.contains("Saved the game"), "{log}");
}

/// Saves, has the stick fail during a second save to that slot, and expects the first to be there.
fn assert_first_save_stays(failure: Incident, cause: &str) {
    let Some(device) = Device::find() else { return };
    for game in GAMES {
        let (test_dir, save) = (test_dir(), game.file("a.sav"));
        // Cooked files would give way to the save.
        let begin = format!("+cook_limit 0 {}", game.announced());
        let arguments = |ticks| format!("--no-draw --frames 20 {begin} {} +save a", waits(ticks));
        test_dir.run_on_desktop(&arguments(0)).succeeded();
        let first = test_dir.read(&save).unwrap();
        let device = device.clone().on(Moment::Writing("a.sav".into()), failure);
        let log = device
            .boot(test_dir.write("temblor.cmdline", format!("--headless {}", arguments(10))))
            .log;
        assert!(log.contains(cause) && !log.contains("Saved"), "{game:?}: {log}");
        assert!(test_dir.read(&save).unwrap() == first, "{game:?}");
    }
}

#[test]
fn a_save_that_fails_only_at_its_close_is_not_counted_and_replaces_nothing() {
    assert_first_save_stays(Incident::FailAtClose, "could not");
}

#[test]
fn a_save_that_finds_the_stick_full_replaces_nothing() {
    assert_first_save_stays(Incident::FillStick, "the storage is full");
}

#[test]
fn cooked_files_give_way_to_a_save_that_finds_the_stick_full_while_play_goes_on() {
    let Some(device) = Device::find() else { return };
    let (on_psp, on_desktop, save) = (test_dir(), test_dir(), QUAKE.file("a.sav"));
    let arguments = format!("--no-draw --frames 40 {} {} +save a", QUAKE.announced(), waits(9));
    on_desktop.run_on_desktop(&arguments).succeeded();
    let cooked = "other/cooked/data.bin";
    on_psp.write(&save, "old").write(cooked, vec![0; 1 << 20]);
    let device = device.on(Moment::Writing("a.sav".into()), Incident::FillStick);
    let log = device.run(&on_psp, &arguments).succeeded().log;
    assert!(log.contains("Saved the game") && on_psp.read(cooked).is_none(), "{log}");
    assert!(on_psp.read(&save) == on_desktop.read(&save));
}

#[test]
fn a_save_during_which_the_stick_is_pulled_out_replaces_nothing() {
    assert_first_save_stays(Incident::PullStick, "could not");
}

#[test]
fn play_goes_on_while_the_stick_is_out_and_the_music_comes_back_with_it() {
    let Some(device) = Device::find() else { return };
    let test_dir = test_dir();
    test_dir.write("id1/music/tones.mp3", TONES);
    let arguments = format!("--frames 400 +volume 0 {} +music tones", QUAKE.announced());
    let device = device.after(BEGUN, 30, "pull").after(BEGUN, 150, "insert");
    let psp = device.run(&test_dir, &arguments);
    let desktop = test_dir.run_on_desktop(&format!("--no-draw {arguments}")).succeeded();
    assert_eq!((psp.status, &psp.report().state_hash), (Some(0), &desktop.report().state_hash));
    assert_eq!(gaps(&psp.sound).len(), 1, "{}", psp.log);
}

#[test]
fn choosing_a_game_while_the_stick_is_out_leaves_the_launcher_up() {
    let Some(device) = Device::find() else { return };
    let device = device.at(92, "pull").at(100, "cross=1").at(105, "cross=0").at(140, "insert");
    // The first press dismisses the message.
    let press = |device: Device, at| device.at(at, "cross=1").at(at + 5, "cross=0");
    let outcome = [150, 170].into_iter().fold(device, press).at(260, "quit").boot(&TestDir::new());
    assert_eq!(outcome.status, Some(0), "{}", outcome.log);
    assert!(outcome.log.contains("could not be read") && outcome.log.contains("execing match.cfg"));
}

#[test]
fn loose_files_and_music_get_by_with_the_few_descriptors_that_plugins_leave() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    for (name, bytes) in temblor_assets::files() {
        test_dir.write(&format!("id1/{name}"), bytes);
    }
    test_dir.write("id1/music/tones.mp3", TONES);
    let steps = format!("+volume 0 +music tones {} +save a", waits(20));
    let arguments = format!("--frames 60 {} {steps}", QUAKE.announced());
    let wanted = device.run(&test_dir, &arguments).succeeded();
    assert!((4..=8).contains(&wanted.record.most_open_files), "{}", wanted.record.most_open_files);
    for limit in [3, 2] {
        let device = device.clone().on(Moment::Frame(1), Incident::LimitOpenFiles(limit));
        let outcome = device.run(&test_dir, &arguments).succeeded();
        assert_eq!(outcome.report().state_hash, wanted.report().state_hash);
        assert!(outcome.log.contains("Saved") && outcome.sound.iter().any(|it| it[0] > 5000));
    }
}

#[test]
fn background_reads_go_on_while_frames_never_wait() {
    let Some(device) = Device::find() else { return };
    let test_dir = test_dir();
    test_dir.write("id1/music/tones.mp3", TONES);
    let arguments = format!("--headless --no-draw --frames 300 {} +music tones", QUAKE.announced());
    let starvation = |device: Device| device.run(&test_dir, &arguments).record.longest_starvation;
    assert!(starvation(device.clone()) < 1000);
    assert!(starvation(device.omitting("sceIoChangeAsyncPriority")) > 20_000);
}
