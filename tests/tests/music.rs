//! Music in the whole engine, on the desktop and in PPSSPP.

use std::f64::consts::TAU;

use temblor_assets::write::wav;
use temblor_tests::{Emulator, Stage};

/// Half a second of 440 Hz on the left and 660 Hz on the right, which reach 10,000.
const TONES: &[u8] = include_bytes!("../../core/sound/tests/tones/stereo.mp3");

/// The built-in game, whose level names track 0, with tracks that each stay at one value.
fn stage_with_steady_tracks() -> Stage {
    let stage = Stage::new();
    stage.write("strike/music/track00.wav", wav(44_100, &[1000; 5000], None));
    stage.write("strike/music/track07.wav", wav(44_100, &[7000; 5000], None));
    stage
}

#[test]
fn a_levels_track_plays_until_a_pause_or_the_levels_end() {
    stage_with_steady_tracks().sit("--game strike +volume 0 +map start", |seat| {
        for (line, wanted) in
            [("echo", 1000), ("pause", 0), ("pause", 1000), ("cd loop 7", 7000), ("disconnect", 0)]
        {
            seat.ask(line);
            seat.wait(10);
            assert_eq!(seat.sound.last(), Some(&[wanted; 2]), "after {line}");
        }
    });
}

#[test]
fn a_demos_own_track_comes_before_its_levels() {
    let stage = stage_with_steady_tracks();
    stage.run_on_desktop("--game strike --frames 30 +record mine start 7").succeeded();
    let played = stage.run_on_desktop("--game strike --frames 10 +volume 0 +playdemo mine");
    assert_eq!(played.succeeded().sound.last(), Some(&[7000; 2]));
}

#[test]
fn music_changes_neither_the_state_nor_the_picture() {
    let [with, without] = [stage_with_steady_tracks(), Stage::new()]
        .map(|stage| stage.run_on_desktop("--game strike --frames 30 +map start").succeeded());
    assert_ne!(with.sound, without.sound);
    assert_eq!(with.report().state_hash, without.report().state_hash);
    assert!(with.screenshot() == without.screenshot());
}

#[test]
fn the_psp_loops_an_mp3_without_a_gap_and_its_hardware_spares_the_cpu() {
    let Some(emulator) = Emulator::find() else { return };
    let [software, hardware] = [0, 1].map(|hardware| {
        let stage = Stage::new();
        stage.write("strike/music/track00.mp3", TONES);
        let line =
            format!("--game strike --frames 130 +volume 0 +bgm_hardware {hardware} +map start");
        let outcome = emulator.clone().with_sound().run(&stage, &line).succeeded();

        let start = outcome.sound.iter().position(|it| it[0] > 5000).expect("there is sound");
        let left: Vec<_> = outcome.sound[start..][..77_000].iter().map(|it| it[0]).collect();
        // A gap or a slip would turn the tone's phase. 2,205 samples are 22 periods.
        let measure = |part: &[i16]| {
            let sum = |wave: fn(f64) -> f64| {
                let turn = |at| wave(TAU * 440.0 * f64::from(at) / 44_100.0);
                (0..).zip(part).map(|(at, &it)| f64::from(it) * turn(at)).sum::<f64>() / 1102.5
            };
            (sum(f64::sin).hypot(sum(f64::cos)), sum(f64::cos).atan2(sum(f64::sin)))
        };
        let (_, first_phase) = measure(&left[..2205]);
        for (height, phase) in left.chunks_exact(2205).map(measure) {
            assert!((9700.0..10_300.0).contains(&height), "{height} with hardware {hardware}");
            assert!((phase - first_phase).abs() < 0.03, "{phase} with hardware {hardware}");
        }
        outcome.report().frame_ms.mean
    });
    assert!(hardware < software - 0.2, "{hardware} ms against {software} ms");
}

#[test]
fn a_change_of_track_stalls_no_frame_of_a_psp() {
    let Some(emulator) = Emulator::find() else { return };
    let (stage, waits) = (stage_with_steady_tracks(), "wait;".repeat(12));
    stage.write("strike/music/track03.mp3", TONES);
    stage.write("strike/play.cfg", format!("map start; {waits} cd loop 3; {waits} cd loop 7"));
    let line = "--game strike --frames 40 +volume 0 +exec play.cfg";
    let outcome = emulator.hurried().with_sound().run(&stage, line).succeeded();
    assert!(outcome.sound.iter().any(|it| it[0] < -5000) && outcome.sound.contains(&[7000; 2]));
    assert!(outcome.report().frame_ms.max < 12.0, "{:?}", outcome.report());
}
