//! No effect changes the game.

use temblor_engine::Key;
use temblor_testkit::checkout;
use temblor_tests::{Seat, TestDir, built_in, level_with};

/// Each setting, and some play that ends while its effect shows or sounds.
const SCENES: [(&str, &str); 9] = [
    ("r_decals", "setpos -300 0 24 60 0 0; wait; wait; impulse 7"),
    ("r_cubes", "setpos -300 0 24 60 0 0; wait; wait; impulse 7"),
    ("r_shadows", BEFORE_WALKER),
    ("r_lerpmodels", BEFORE_WALKER),
    ("r_lerpmove", BEFORE_WALKER),
    ("r_teleportwarp", "wait; wait; wait; wait; setpos 720 -336 12 0 0 0; noclip 0"),
    ("r_ripple", IN_POOL),
    ("snd_muffle", IN_POOL),
    ("snd_follow", "setpos -40 0 24 0 0 0; noclip 0"),
];
const BEFORE_WALKER: &str = "setpos 600 -64 24 10 0 0; noclip 0";
const IN_POOL: &str = "setpos 416 -272 -50 0 200 0; +attack";

/// The test game on the built-in level, whose lava teleports.
fn test_game() -> TestDir {
    let (test_dir, progs) = (TestDir::new(), checkout().join("tests/progs/progs.dat"));
    let mut progs = std::fs::read(progs).unwrap();
    // The walker stands in for every model, boxes of shells too, and the shot for every sound.
    for name in progs.split_mut(|&byte| byte == 0).filter(|name| name.ends_with(b".bsp")) {
        *name.last_chunk_mut().unwrap() = *b"mdl";
    }
    let (walker, shot) = (built_in("progs/walker.mdl"), built_in("sound/weapons/shot.wav"));
    for name in progs.split(|&byte| byte == 0).filter_map(|name| str::from_utf8(name).ok()) {
        if name.ends_with(".mdl") {
            test_dir.write(&format!("strike/{name}"), &walker);
        } else if name.ends_with(".wav") {
            test_dir.write(&format!("strike/sound/{name}"), &shot);
        }
    }
    let level = level_with(&[("\"trigger_hurt\"", "\"trigger_teleport\" \"target\" \"north\"")]);
    test_dir.write("strike/progs.dat", progs).write("strike/maps/start.bsp", level);
    test_dir
}

#[test]
fn each_effect_changes_what_is_seen_or_heard_and_leaves_the_state_alone() {
    let (built_in, test_game) = (TestDir::new(), test_game());
    for (setting, scene) in SCENES {
        let test_dir = if scene == BEFORE_WALKER { &built_in } else { &test_game };
        let play = |settings: &str| {
            let start = "viewsize 40; host_framerate 0.04; map start; god; impulse 9; wait";
            test_dir.write("strike/scene.cfg", format!("{settings}; {start}; {scene}"));
            test_dir.run_on_desktop("--game strike --frames 16 +exec scene.cfg").succeeded()
        };
        let [on, off] = [1, 0].map(|value| play(&format!("{setting} {value}")));
        assert_eq!(on.report().state_hash, off.report().state_hash, "{setting}");
        assert!(on.screenshot() != off.screenshot() || on.sound != off.sound, "{setting}");
    }
}

#[test]
fn each_effect_is_on_by_default_off_in_the_classic_preset_and_in_the_menu() {
    let settings = SCENES.map(|(setting, _)| setting);
    TestDir::new().sit("--no-draw --game strike +map start", |seat| {
        let count_on = |seat: &mut Seat<'_>| {
            let names = settings.iter().chain(&["cl_weaponwheel"]);
            names.filter(|name| seat.ask(name).split('"').nth(3) == Some("1")).count()
        };
        assert_eq!(count_on(seat), 10);
        seat.ask("preset classic");
        assert_eq!(count_on(seat), 0);
        seat.ask("bind j menu_effects");
        seat.tap(&[Key(b'j')]);
        let turn_on = [Key::PAD_RIGHT, Key::PAD_DOWN];
        seat.tap(&[&turn_on.repeat(settings.len())[..], &[Key::PAD_START]].concat());
        assert_eq!(count_on(seat), 9);
    });
}
