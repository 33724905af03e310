//! What release 0.1.0 stored opens whole. That release wrote the files in `tests/released`.

use temblor_testkit::checkout;
use temblor_tests::Stage;

use super::after_continue;

fn stage() -> Stage {
    let stage = Stage::new();
    for name in ["strike", "tower", "temblor.recent"] {
        stage.copy(&checkout().join("tests/released").join(name), name);
    }
    stage
}

#[test]
fn a_released_save_is_written_again_with_all_that_it_had() {
    let stage = stage();
    let [strike, tower] = ["strike", "tower"].map(|game| {
        let line = format!("--no-draw --frames 1 --game {game} +load released +save again");
        stage.run_on_desktop(&line).succeeded();
        ["released", "again"].map(|name| stage.read(&format!("{game}/{name}.sav")).unwrap())
    });
    assert!(tower[0] == tower[1]);
    let [old, new] = strike.map(|bytes| String::from_utf8(bytes).unwrap());
    // Loading links every entity, which gives it its bounds.
    let is_stored = |line: &&str| !line.starts_with("//") && !line.starts_with("\"absm");
    assert!(old.lines().filter(is_stored).eq(new.lines().filter(is_stored)));
}

#[test]
fn a_released_demo_plays_to_its_end() {
    let outcome = stage().run_on_desktop("--game strike --quit-after-demo +timedemo released");
    // As many as that release counted.
    assert!(outcome.succeeded().log.contains("\n39 frames "));
}

#[test]
fn released_settings_and_the_newest_save_are_found() {
    after_continue(&stage(), |seat| {
        assert!(seat.ask("status").contains("kasbah"), "{}", seat.log());
        assert!(seat.ask("volume").contains("is \"0.6\""));
    });
}
