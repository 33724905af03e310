//! The weapon wheel, through the whole engine.

use temblor_tests::TestDir;

#[test]
fn the_open_wheel_runs_one_tick_in_four_of_the_same_game() {
    let test_dir = TestDir::new();
    let hash = |lines: &str, more: &str| {
        test_dir.write("wheel.tape", format!("temblor tape 1\n{lines}"));
        let arguments = format!("--no-draw --game strike --tape wheel.tape +map start {more}");
        test_dir.run_on_desktop(&arguments).succeeded().report().state_hash.clone()
    };
    // It opens ten ticks after its button goes down, and is open for the last forty.
    let plain = hash("24 end\n", "");
    for (button, pointing) in [
        ("PAD_LEFT", "stick 1 0"),
        ("PAD_LEFT", "down PAD_CIRCLE"),
        ("q", "mouse 90 20"),
        ("MOUSE3", "mouse 90 20"),
    ] {
        let lines = format!("5 down {button}\n20 {pointing}\n54 end\n");
        assert_eq!(hash(&lines, ""), plain, "{button}, {pointing}");
    }
    assert_eq!(hash("5 down PAD_LEFT\n24 end\n", "+cl_weaponwheel 0"), plain);
}

#[test]
fn the_last_letter_of_each_line_of_a_weapons_name_is_on_its_plate() {
    let test_dir = TestDir::new();
    // The list waits for a key, since the game resets it as a level starts.
    test_dir.write("strike/alias.cfg", "alias list \"exec list.cfg\"");
    test_dir.write("list.tape", "temblor tape 1\n3 down x\n20 end\n");
    let picture = |name: &str| {
        let list = format!("wheelweapon Knife 1; wheelweapon \"{name}\" 2; wheelweapon Gun 3");
        test_dir.write("strike/list.cfg", format!("{list}; +weaponwheel"));
        let line = "--game strike --tape list.tape +bind x list +exec alias.cfg +map start";
        let outcome = test_dir.run_on_desktop(line);
        outcome.succeeded().screenshot().clone()
    };
    let whole = picture("Thunderbolt Mark");
    assert!(whole == picture("Thunderbolt Mark"));
    assert!(whole != picture("Thunderbolx Mark") && whole != picture("Thunderbolt Marx"));
}
