//! Music in the whole engine.

use temblor_assets::write::wav;
use temblor_tests::TestDir;

/// The built-in game, whose level names track 0, with tracks that each stay at one value.
fn stage_with_steady_tracks() -> TestDir {
    let test_dir = TestDir::new();
    test_dir.write("strike/music/track00.wav", wav(44_100, &[1000; 5000], None));
    test_dir.write("strike/music/track07.wav", wav(44_100, &[7000; 5000], None));
    test_dir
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
    let test_dir = stage_with_steady_tracks();
    test_dir.run_on_desktop("--game strike --frames 30 +record mine start 7").succeeded();
    let played = test_dir.run_on_desktop("--game strike --frames 10 +volume 0 +playdemo mine");
    assert_eq!(played.succeeded().sound.last(), Some(&[7000; 2]));
}

#[test]
fn music_changes_neither_the_state_nor_the_picture() {
    let [with, without] = [stage_with_steady_tracks(), TestDir::new()].map(|test_dir| {
        test_dir.run_on_desktop("--game strike --frames 30 +map start").succeeded()
    });
    assert_ne!(with.sound, without.sound);
    assert_eq!(with.report().state_hash, without.report().state_hash);
    assert!(with.screenshot() == without.screenshot());
}
