//! Music, which the Media Engine decodes.

use std::f64::consts::TAU;

use temblor_assets::write::wav;
use temblor_tests::{Device, TestDir};

use super::{BEGUN, QUAKE, TONES, gaps, test_dir, waits};

/// The height and the phase of 440 Hz in 2,205 samples, which are 22 of its periods.
fn measure(part: &[i16]) -> (f64, f64) {
    let sum = |wave: fn(f64) -> f64| {
        let turn = |at| wave(TAU * 440.0 * f64::from(at) / 44_100.0);
        (0..).zip(part).map(|(at, &it)| f64::from(it) * turn(at)).sum::<f64>() / 1102.5
    };
    (sum(f64::sin).hypot(sum(f64::cos)), sum(f64::cos).atan2(sum(f64::sin)))
}

#[test]
fn an_mp3_loops_without_a_gap_and_no_frame_waits_for_the_media_engine() {
    let Some(device) = Device::find() else { return };
    let [software, hardware] = [0, 1].map(|hardware| {
        let test_dir = TestDir::new();
        test_dir.write("strike/music/track00.mp3", TONES);
        let line =
            format!("--game strike --frames 130 +volume 0 +bgm_hardware {hardware} +map start");
        let outcome = device.run(&test_dir, &line).succeeded();

        let start = outcome.sound.iter().position(|it| it[0] > 5000).expect("there is sound");
        let left: Vec<_> = outcome.sound[start..][..77_000].iter().map(|it| it[0]).collect();
        // A gap or a slip would turn the tone's phase.
        let (_, first_phase) = measure(&left[..2205]);
        for (height, phase) in left.chunks_exact(2205).map(measure) {
            assert!((9700.0..10_300.0).contains(&height), "{height} with hardware {hardware}");
            assert!((phase - first_phase).abs() < 0.03, "{phase} with hardware {hardware}");
        }
        outcome.report().stage_ms.sound
    });
    // Waiting 4 ms for each of 38 MP3 frames in a second would come to 2.5 ms in each of the screen's.
    assert!(hardware < 0.8 && hardware < software - 0.2, "{hardware} ms against {software} ms");
}

#[test]
fn the_media_engine_decodes_again_after_a_sleep_that_spoils_its_first_frame() {
    let Some(device) = Device::find() else { return };
    let test_dir = test_dir();
    test_dir.write("id1/music/tones.mp3", TONES);
    let arguments = format!("--frames 200 +volume 0 {} +music tones", QUAKE.announced());
    let outcome = device.after(BEGUN, 20, "sleep").run(&test_dir, &arguments).succeeded();
    let last_gap = gaps(&outcome.sound).pop().expect("sleep stops the music");
    assert!(outcome.sound.len() as f64 / 44_100.0 - last_gap > 2.0, "a gap at {last_gap} s");
    assert!(outcome.report().stage_ms.sound < 0.8, "{:?}", outcome.report());
}

#[test]
fn a_change_of_track_makes_no_frame_late() {
    let Some(device) = Device::find() else { return };
    let (test_dir, waits) = (TestDir::new(), waits(12));
    test_dir.write("strike/music/track00.wav", wav(44_100, &[1000; 5000], None));
    test_dir.write("strike/music/track07.wav", wav(44_100, &[7000; 5000], None));
    test_dir.write("strike/music/track03.mp3", TONES);
    let line = format!(
        "--game strike --frames 40 +volume 0 +map start {waits} +cd loop 3 {waits} +cd loop 7"
    );
    let outcome = device.run(&test_dir, &line).succeeded();
    assert!(outcome.sound.iter().any(|it| it[0] < -5000) && outcome.sound.contains(&[7000; 2]));
    assert!(outcome.report().frame_ms.max < 12.0, "{:?}", outcome.report());
}
