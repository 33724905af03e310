//! Finding one's way through the menus.

use temblor_engine::{Event, Status};
use temblor_testkit::shared_data;

use super::*;

fn level_titled(title: &str) -> Vec<u8> {
    level_with(&[("The Proving Yard", title)])
}

#[test]
fn a_new_game_starts_at_the_chosen_skill_by_pad_or_by_keyboard() {
    TestDir::new().sit(&format!("--no-draw {LIKE_QUAKE}"), |seat| {
        seat.tap(&[START, CROSS, CROSS, DOWN, CROSS, UP, CROSS]);
        assert_eq!(value(seat, "skill"), "2");
        seat.tap(&[Key::ESCAPE, Key::ENTER, Key::ENTER, Key::UP, Key::UP, Key::ENTER]);
        seat.tap(&[Key(b'y')]);
        assert_eq!(value(seat, "skill"), "0");
        assert_eq!(seat.log().matches("The Proving Yard").count(), 3);
    });
}

#[test]
fn a_japanese_psp_says_yes_with_circle() {
    TestDir::new().sit(&format!("--no-draw {LIKE_QUAKE}"), |seat| {
        seat.input.circle_confirms = true;
        seat.tap(&[START, CIRCLE, CIRCLE, CROSS, CIRCLE, UP, CIRCLE, UP, CIRCLE]);
        assert_eq!(value(seat, "skill"), "0");
    });
}

#[test]
fn the_level_stands_still_behind_the_menu_and_its_buttons_are_let_go() {
    TestDir::new().sit("--no-draw --game strike", |seat| {
        seat.input.events.extend([Event::Down(Key::PAD_TRIANGLE)]);
        seat.wait(10);
        seat.tap(&[START]);
        let [before, speed] = ["origin", "velocity"].map(|name| field(seat, 1, name));
        seat.wait(30);
        assert!(speed[0] > 200.0 && field(seat, 1, "origin") == before);
        seat.tap(&[CIRCLE]);
        seat.wait(40);
        assert!(field(seat, 1, "origin")[0] > before[0] && field(seat, 1, "velocity") == [0.0; 3]);
    });
}

#[test]
fn the_browser_shows_the_titles_of_hundreds_of_levels_from_paks_and_folders() {
    let test_dir = stage_with_id1(|_| true);
    let level = |number| {
        (
            format!("maps/m{number}.bsp"),
            if number % 100 == 1 { level_titled(&format!("Number {number}")) } else { Vec::new() },
        )
    };
    test_dir.write(
        "id1/pak1.pak",
        temblor_assets::write::pak(&(1..=600).map(level).collect::<Vec<_>>()),
    );
    test_dir.write("mod/maps/M1.BSP", level_titled("Two\\nlines")).write("mod/maps/b_box.bsp", "");
    test_dir.sit("--game mod +menu_maps", |seat| {
        let [first, second, tenth] = ["Two lines", "m2 ", "m10 "].map(|text| seat.see(text)[1]);
        assert_eq!([second - first, tenth - first], [12, 9 * 12]);
        // A held button moves at once, after a third of a second, and then 15 times a second.
        seat.hold(DOWN, 20 + 4 * 8 + 1);
        seat.tap(&[Key::PAD_R; 6]);
        seat.wait(15);
        seat.see("Number 101");
        seat.tap(&[CROSS, CROSS]);
        assert!(seat.log().contains("\nNumber 101"));
    });
}

#[test]
fn an_error_returns_to_the_menu_with_its_message_and_is_logged() {
    let test_dir = TestDir::new();
    test_dir
        .write("strike/maps/broken.bsp", &built_in("maps/start.bsp")[..2000])
        .write("temblor.log", "Earlier\n");
    test_dir.sit("--game strike", |seat| {
        seat.tap(&[START]);
        choose(seat, &[0, 4, 0, 0, 1]);
        seat.see("maps/broken.bsp is cut short");
        seat.tap(&[CROSS]);
        seat.see("Other games");
    });
    let log = test_dir.read_text("temblor.log").unwrap();
    assert!(
        log.starts_with("Earlier\nTemblor ")
            && log.contains("strike: maps/broken.bsp is cut short"),
        "{log}"
    );
}

#[test]
fn the_mouse_points_clicks_and_drags_and_a_tape_plays_that_back() {
    let [played, replayed] = [TestDir::new(), TestDir::new()];
    played.sit("--game strike --record-tape mouse.tape +menu_options", |seat| {
        let [x, y] = seat.see("Sound volume");
        seat.input.pointer = Some([x, y]);
        seat.wait(1);
        seat.see("The loudness of sounds");
        seat.input.pointer = Some([x + 20 * 8, y]);
        seat.input.events.extend([Event::Down(Key::MOUSE1)]);
        seat.wait(1);
        seat.see(" 10%");
        seat.input.pointer = Some([479, 0]);
        seat.wait(1);
        seat.input.events.extend([Event::Up(Key::MOUSE1)]);
        seat.wait(1);
        seat.input.pointer = Some(seat.see("Picture..."));
        seat.tap(&[Key::MOUSE1]);
        seat.input.pointer = Some(seat.see("Crosshair"));
        seat.tap(&[Key::MOUSE1, Key::MOUSE2]);
        seat.see("Sound volume");
    });
    replayed.write("mouse.tape", played.read("mouse.tape").unwrap());
    replayed.run_on_desktop("--game strike --tape mouse.tape +menu_options").succeeded();
    for test_dir in [played, replayed] {
        assert!(
            test_dir
                .read_text("strike/temblor.cfg")
                .unwrap()
                .ends_with("1\nvolume \"1\"\ncrosshair \"1\"\n")
        );
    }
}

#[test]
fn a_game_without_menu_art_or_sounds_has_words_instead() {
    let test_dir = stage_with_id1(|name| {
        name == "gfx/palette.lmp" || !(name.starts_with("gfx/") || name.contains("menu"))
    });
    test_dir.write("id1/gfx/ttl_main.lmp", "damaged");
    test_dir.sit("--game id1 +menu_main", |seat| {
        seat.screen().assert_is_golden("menu-in-words");
        assert_eq!(seat.log().matches("gfx/ttl_main.lmp is").count(), 1);
        choose(seat, &[0, 0, 0]);
        assert!(seat.log().contains("The Proving Yard"));
    });
}

#[test]
fn the_built_in_game_has_art_and_sounds_for_its_menu() {
    TestDir::new().sit("--game strike +menu_main", |seat| {
        seat.screen().assert_is_golden("menu");
        for key in [DOWN, CROSS, CIRCLE] {
            seat.wait(20);
            assert_eq!(seat.sound.last(), Some(&[0; 2]));
            seat.sound.clear();
            seat.tap(&[key]);
            assert!(seat.sound.iter().any(|pair| pair[0] > 2000), "{key:?} is silent");
        }
    });
}

#[test]
fn help_pictures_take_no_memory_until_they_are_shown() {
    let test_dir = TestDir::new();
    let peak = |commands: &str| {
        test_dir
            .run_on_desktop(&format!("--game strike --frames 8 +map start {commands}"))
            .succeeded()
            .report()
            .memory
            .peak
    };
    // The folder itself takes some, for the index of its cooked files.
    test_dir.write("strike/autoexec.cfg", "");
    let without = peak("");
    let page = temblor_assets::write::lmp(&temblor_assets::Image::filled(320, 200, 15));
    (0..6).for_each(|number| _ = test_dir.write(&format!("strike/gfx/help{number}.lmp"), &page));
    assert_eq!(peak(""), without);
    test_dir.sit("--game strike +map start +help", |seat| {
        // The controls and the manifest's text come before the pictures.
        seat.see("Next weapon");
        seat.tap(&[RIGHT, RIGHT]);
        seat.see("3 of 8");
        assert!(seat.screen().pixel(240, 136).iter().all(|&level| level > 200));
        seat.tap(&[LEFT, LEFT]);
        seat.see("Next weapon");
    });
}

#[test]
fn any_button_opens_the_menu_over_the_demos_and_no_warning_covers_them() {
    let Some(data) = shared_data() else { return };
    let test_dir = TestDir::new();
    test_dir.pack(&data.join("id1"), "id1/pak0.pak");
    test_dir.sit("--game id1", |seat| {
        assert!(!seat.log().contains("Unknown") && seat.log().contains("LibreQuake Version"));
        let top_left = |seat: &mut Seat<'_>| {
            let screen = seat.screen();
            (0..32 * 200)
                .map(|at| screen.pixel(at % 200, at / 200))
                .filter(|pixel| pixel.iter().all(|&level| level > 200))
                .count()
        };
        assert_eq!(top_left(seat), 0, "there is text over the demo");
        seat.tap(&[Key::PAD_R]);
        choose(seat, &[0, 4, 1]);
        assert!(seat.log().contains("Feint-free funtime"), "demo2 did not start");
    });
}

#[test]
fn quit_asks_a_player_but_not_a_script() {
    let test_dir = TestDir::new();
    test_dir.sit("--no-draw --game strike", |seat| {
        seat.tap(&[Key::F10]);
        seat.tap(&[CIRCLE]);
        assert_eq!(seat.status, Status::Running);
        choose(seat, &[4]);
        assert_eq!(seat.status, Status::Running);
        seat.tap(&[CROSS]);
        assert_eq!(seat.status, Status::Quit);
    });
    test_dir.write("quit.tape", "temblor tape 1\n5 down F10\n500 end\n");
    assert!(
        test_dir.run_on_desktop("--game strike --tape quit.tape").succeeded().report().frames < 10
    );
}

#[test]
fn no_sequence_of_presses_breaks_the_menus() {
    let test_dir = stage_with_id1(|_| true);
    test_dir
        .write("mod/maps/bad.bsp", "bad")
        .write("mod/bad.dem", "-1\n")
        .write("mod/bad.sav", "5");
    let keys = [
        UP,
        DOWN,
        DOWN,
        LEFT,
        RIGHT,
        CROSS,
        CROSS,
        CROSS,
        CIRCLE,
        Key::PAD_SQUARE,
        Key::PAD_TRIANGLE,
        Key::PAD_R,
        Key::MOUSE1,
    ];
    let mut state = 1_u32;
    let mut random = |limit: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as usize % limit
    };
    for _ in 0..40 {
        test_dir.sit("--no-draw", |seat| {
            for _ in 0..200 {
                seat.input.pointer =
                    (random(9) == 0).then(|| [random(480) as i16, random(272) as i16]);
                seat.tap(&[if random(20) == 0 { START } else { keys[random(keys.len())] }]);
                assert_ne!(seat.status, Status::Failed);
            }
        });
    }
}
