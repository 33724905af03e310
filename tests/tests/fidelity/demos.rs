//! Recording.

use temblor_tests::TestDir;

use super::arena::Arena;
use super::wait;

/// The number before "frames" in a timedemo's result.
fn frames_in(log: &str) -> u32 {
    let (before, _) = log.rsplit_once(" frames ").unwrap_or_else(|| panic!("{log}"));
    before.rsplit(char::is_whitespace).next().unwrap().parse().unwrap()
}

#[test]
fn both_engines_play_a_recording_to_its_end_however_it_began() {
    let play = format!(
        "god 1; +forward; +attack\n{}-forward; -attack; say well met\n{}",
        wait(45),
        wait(5)
    );
    for arena in Arena::games() {
        let recordings = [
            ("before", format!("record before; map lq_e0m1\n{play}stop"), 50),
            ("named", format!("record named lq_e0m1 4\n{play}"), 50),
            ("middle", format!("map lq_e0m1\n{play}record middle.dem\n{play}disconnect"), 50),
            (
                "across",
                format!(
                    "map start; record across\n{play}save a; changelevel dev\n{play}load a\n{play}stop"
                ),
                150,
            ),
        ];
        for (name, script, ticks) in recordings {
            arena.run(&script).succeeded();
            let script = format!("timedemo {name}\n{}", wait(ticks + 50));
            let mut logs = vec![arena.run(&script).succeeded().log];
            logs.extend(arena.run_quakespasm(&script, &[]).map(|reference| reference.log.clone()));
            for log in logs {
                assert_eq!(log.matches("player: well met").count(), ticks / 50, "{name}: {log}");
                assert!(frames_in(&log).abs_diff(ticks as u32) <= 10, "{name}: {log}");
            }
        }
        assert!(
            arena.get("named.dem").starts_with(b"4\n")
                && arena.get("before.dem").starts_with(b"-1\n")
        );
    }
}

#[test]
fn a_recording_from_the_middle_of_a_level_shows_what_the_player_saw_and_changes_nothing() {
    let test_dir = TestDir::new();
    let run = |more: &str| {
        let start = "+viewsize 50 +con_notifytime 0 +map start +setpos 250 0 24 10 45 0 +give h 42 +wait +wait +wait";
        test_dir.run_on_desktop(&format!("--game strike --frames 30 {start} {more}")).succeeded()
    };
    let (plain, recorded) = (run(""), run("+record a"));
    assert_eq!(recorded.report().state_hash, plain.report().state_hash);
    // Four of the 30 ticks came before the recording, and its first ends the loading.
    let played = test_dir
        .run_on_desktop("--game strike --frames 25 +viewsize 50 +con_notifytime 0 +timedemo a")
        .succeeded();
    assert!(played.screenshot() == recorded.screenshot());
}

#[test]
fn a_recording_that_cannot_be_written_and_a_demo_of_an_unknown_protocol_are_named() {
    let test_dir = TestDir::new();
    let error = |more: &str| {
        test_dir
            .run_on_desktop(&format!("--no-draw --game strike --frames 5 {more}"))
            .report()
            .errors
            .concat()
    };
    test_dir.write("strike/b.dem/in the way", "");
    assert!(error("+map start +record b").starts_with("The recording has stopped: strike/b.dem"));
    assert_eq!(error("+record a start"), "");
    let mut demo = test_dir.read("strike/a.dem").unwrap();
    assert_eq!(demo[19..24], [11, 15, 0, 0, 0]);
    demo[20..24].copy_from_slice(&i32::to_le_bytes(3504));
    test_dir.write("strike/a.dem", &demo);
    assert!(error("+playdemo a").starts_with("a.dem uses protocol 3504"));
}

#[test]
fn demos_of_each_protocol_go_both_ways() {
    let Some(arena) = Arena::test_game() else { return };
    let play = format!("god 1; +forward; +attack\n{}say well met\n{}stop", wait(45), wait(10));
    for protocol in [15, 666, 999] {
        let record = |name: &str| format!("sv_protocol {protocol}; record {name} lq_e0m1\n{play}");
        let Some(theirs) = arena.run_quakespasm(&record("theirs"), &[]) else { return };
        arena.put("theirs.dem", theirs.get("theirs.dem"));
        drop(theirs);
        arena.run(&record("ours")).succeeded();
        for name in ["ours", "theirs"] {
            let announcement = [&[11][..], &i32::to_le_bytes(protocol)].concat();
            let demo = arena.get(&format!("{name}.dem"));
            assert!(demo[..200].windows(5).any(|bytes| bytes == announcement), "{name} {protocol}");
            let script = format!("timedemo {name}\n{}", wait(110));
            let ours = arena.run(&script).succeeded().log;
            let theirs = &arena.run_quakespasm(&script, &[]).unwrap().log;
            assert!(ours.contains("player: well met") && theirs.contains("player: well met"));
            assert!(frames_in(&ours).abs_diff(frames_in(theirs)) <= 2, "{ours}\n{theirs}");
        }
    }
}
