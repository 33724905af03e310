//! Typing, with the pad and with a keyboard, and what the console can tell.

use temblor_testkit::checkout;
use temblor_tests::Image;

use super::*;

#[test]
fn a_command_is_typed_completed_and_recalled_with_the_pad_alone() {
    TestDir::new().sit("--game strike +viewsize 30", |seat| {
        // The keyboard starts on g. Then n, a slip, o and t.
        seat.tap(&[START, Key::PAD_SELECT, DOWN, RIGHT, CROSS, CROSS, Key::PAD_SQUARE]);
        seat.tap(&[
            UP,
            UP,
            RIGHT,
            RIGHT,
            RIGHT,
            CROSS,
            LEFT,
            LEFT,
            LEFT,
            LEFT,
            CROSS,
            Key::PAD_TRIANGLE,
            START,
        ]);
        seat.wait(20);
        seat.see("Older");
        seat.tap(&[LEFT, LEFT, LEFT, UP, UP, CROSS, START, CIRCLE]);
        assert!(
            seat.log().ends_with("]notarget \nnotarget ON\n]notarget \nnotarget OFF\n"),
            "{}",
            seat.log()
        );
        assert_eq!(seat.find("Older"), None);
    });
}

#[test]
fn tab_completes_commands_variables_aliases_and_their_arguments() {
    let test_dir = TestDir::new();
    ["e1m1", "e1m2", "end"]
        .iter()
        .for_each(|name| _ = test_dir.write(&format!("strike/maps/{name}.bsp"), ""));
    test_dir.write("strike/tour.dem", "").write("arena/progs.dat", "");
    test_dir.sit("--no-draw --game strike +alias zoom_in echo", |seat| {
        seat.tap(&[Key(b'`')]);
        let mut completed = |text: &str| {
            let start = seat.log().len();
            seat.write(text);
            seat.tap(&[Key::TAB, Key::HOME]);
            seat.write("//");
            seat.tap(&[Key::ENTER]);
            seat.log()[start..].replace("]//", "")
        };
        assert_eq!(completed("SV_GRA"), "SV_GRAvity \n");
        assert_eq!(completed("god; zoo"), "god; zoom_in \n");
        assert_eq!(completed("map e1"), "map e1m\n");
        assert_eq!(completed("map e"), "e1m1  e1m2  end  \nmap e\n");
        assert_eq!(completed("playdemo "), "playdemo tour \n");
        assert_eq!(completed("game a"), "game arena \n");
        assert_eq!(completed("exec d"), "exec default.cfg \n");
        assert_eq!(completed("preset c"), "preset classic \n");
        assert_eq!(completed("nothing"), "nothing\n");
    });
}

#[test]
fn the_shoulder_buttons_scroll() {
    TestDir::new().sit(
        "--game strike +echo the needle +cvarlist cl_ +cvarlist chase +menu_main",
        |seat| {
            seat.tap(&[Key::PAD_SELECT]);
            assert_eq!(seat.find("the needle"), None);
            seat.tap(&[Key::PAD_L]);
            seat.see("the needle");
            seat.tap(&[Key::PAD_R]);
            assert_eq!(seat.find("the needle"), None);
        },
    );
}

#[test]
fn help_explains_a_command_a_variable_or_an_alias() {
    TestDir::new().sit("--no-draw --game strike +alias hi echo hello", |seat| {
        assert_eq!(seat.ask("help MAP"), "map LEVEL: Starts a new game on a level.\n");
        assert_eq!(
            seat.ask("help fov"),
            "\"fov\" is \"90\"\nThe field of view in degrees. The default is \"90\".\n"
        );
        assert_eq!(seat.ask("help hi"), "hi is an alias for: echo hello\n");
        assert_eq!(seat.ask("help x"), "There is no command or variable \"x\".\n");
    });
}

#[test]
fn each_command_that_help_lists_exists_and_is_in_the_manual() {
    let test_dir = TestDir::new();
    let list = test_dir.sit("--no-draw --game strike", |seat| seat.ask("help"));
    let names: Vec<_> = list.lines().next().unwrap().split_whitespace().collect();
    assert!(names.len() > 90, "{list}");
    let manual = std::fs::read_to_string(checkout().join("docs/reference/console.md")).unwrap();
    let is_documented =
        |name: &str| [' ', '`'].iter().any(|end| manual.contains(&format!("`{name}{end}")));
    assert_eq!(
        names.iter().filter(|name| !is_documented(name)).collect::<Vec<_>>(),
        [] as [&&str; 0]
    );

    test_dir.write(
        "strike/all.cfg",
        names
            .iter()
            .filter(|&&name| name != "quit")
            .map(|name| format!("{name}\n"))
            .collect::<String>(),
    );
    test_dir.sit("--no-draw --game strike +exec all.cfg +echo the end", |seat| {
        // The commands after `slist` wait for it.
        seat.wait(100);
        assert!(
            seat.log().contains("the end") && !seat.log().contains("Unknown command"),
            "{}",
            seat.log()
        );
    });
}

#[test]
fn screenshot_writes_the_frame_of_its_tick_under_a_new_number() {
    let test_dir = TestDir::new();
    test_dir.write("strike/TEMBLOR0041.PNG", "").write("strike/turn.cfg", "+left");
    let shot = |number: u32| {
        Image::from_png(&test_dir.read(&format!("strike/temblor{number:04}.png")).unwrap())
    };
    let turning = "--game strike +map start +wait +wait +wait +exec turn.cfg";
    test_dir
        .draw_on_desktop(&format!("--frames 12 {turning} +screenshot +wait +screenshot"))
        .succeeded();
    let last = test_dir.draw_on_desktop(&format!("{turning} +wait +screenshot +quit")).succeeded();
    assert!(shot(44) == *last.screenshot() && shot(42) == shot(44) && shot(43) != shot(44));
}
