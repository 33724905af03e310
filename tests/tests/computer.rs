//! What is different at a computer: its GPU, its screen's rate, its keys, a finger, and files that come and go.

use temblor_engine::Key;
use temblor_tests::{Image, Seat, TestDir, built_in, numbers_in};

const YARD: &str = "--game strike +con_notifytime 0 +map start +setpos 250 60 24 6 -28 0";
/// The microseconds between the frames of a screen at 240 Hz.
const QUICK: u64 = 16_667 / 4 + 1;

fn on_gpu(arguments: &str, size: [u32; 2]) -> Option<Image> {
    Some(TestDir::new().draw_on_gpu(arguments, size)?.succeeded().screenshot().clone())
}

#[test]
fn a_window_of_another_shape_has_the_same_picture_between_bars() {
    let arguments = format!("--frames 2 {YARD}");
    let Some(plain) = on_gpu(&arguments, [480, 272]) else { return };
    let tall = on_gpu(&arguments, [480, 400]).unwrap();
    let (above, rest) = tall.pixels.split_at(480 * 64);
    let (picture, below) = rest.split_at(480 * 272);
    assert!(picture == plain.pixels && [above, below].concat().iter().all(|&it| it == [0; 3]));
}

#[test]
fn each_option_changes_the_gpus_picture_and_the_psp_view_is_the_models() {
    let look = |commands| on_gpu(&format!("--frames 2 {commands} {YARD}"), [480, 272]);
    let Some(plain) = look("") else { return };
    for commands in ["+vid_fsaa 4", "+gl_texture_anisotropy 8"] {
        let difference = look(commands).unwrap().difference(&plain).mean;
        assert!(difference > 0.02 && difference < 4.0, "{commands}: {difference}");
    }
    let model = TestDir::new().run_on_desktop(&format!("--frames 2 {YARD}")).succeeded();
    assert!(look("+vid_pspview 1").unwrap() == *model.screenshot() && plain != *model.screenshot());
}

#[test]
fn the_huds_pixels_stay_square_and_sharp_at_any_size() {
    let console =
        "--game strike --frames 40 +disconnect +scr_conspeed 9999 +toggleconsole +cvarlist";
    let Some(large) = on_gpu(console, [1000, 567]) else { return };
    let colours = |image: &Image| {
        let lit = image.pixels.iter().filter(|pixel| pixel[0] > 120);
        std::collections::BTreeSet::from_iter(lit).len()
    };
    let small = colours(&on_gpu(console, [480, 272]).unwrap());
    assert!(small > 0 && colours(&large) <= small, "{} from {small}", colours(&large));
}

#[test]
fn a_view_that_stands_still_sends_the_gpu_next_to_nothing() {
    let sent = |frames| {
        let arguments = format!("--frames {frames} {YARD} +wait +pause");
        Some(TestDir::new().draw_on_gpu(&arguments, [60, 34])?.succeeded().uploads)
    };
    let Some(at_first) = sent(10) else { return };
    assert!(at_first.iter().all(|&bytes| bytes > 10_000), "{at_first:?}");
    assert_eq!(sent(40), Some(at_first));
}

/// How many of some frames are unlike the one before, by at least a third as much as any is.
fn changes(seat: &mut Seat<'_>, frames: usize) -> usize {
    let pictures = Vec::from_iter((0..=frames).map(|_| (seat.step(), seat.screen()).1));
    let gaps = Vec::from_iter(pictures.windows(2).map(|pair| pair[0].difference(&pair[1]).mean));
    let most = gaps.iter().copied().fold(0.0, f64::max);
    gaps.iter().filter(|&&gap| gap > most / 3.0).count()
}

#[test]
fn on_a_quick_screen_every_frame_moves_and_the_mouse_needs_no_tick() {
    let tower = "--game tower +tower_new 1 +wait +tower_goto 33 8 0";
    for arguments in [YARD, tower] {
        TestDir::new().sit(arguments, |seat| {
            seat.step_micros = QUICK;
            for key in [Key(b's'), Key::LEFT] {
                seat.input.events.push(temblor_engine::Event::Down(key)).unwrap();
                seat.wait(12);
                assert_eq!(changes(seat, 8), 8, "{arguments} {}", key.0);
                seat.input.events.push(temblor_engine::Event::Up(key)).unwrap();
            }
            seat.wait(200);
            seat.step_micros = 0;
            assert_eq!(changes(seat, 1), 0);
            let before = seat.screen();
            seat.input.mouse = [90.0, 0.0];
            seat.step();
            assert!(seat.screen().difference(&before).mean > 2.0, "{arguments}");
        });
    }
}

#[test]
fn a_tape_ends_in_the_same_save_at_any_rate() {
    for (tape, game, start) in
        [("strike", "strike", "+bots 3 +map kasbah"), ("tower", "tower", "+tower_new 1")]
    {
        let [usual, quick] = [16_667, 6944].map(|micros| {
            let test_dir = TestDir::new();
            test_dir.copy(
                &temblor_testkit::checkout().join(format!("tests/tapes/{tape}.tape")),
                "a.tape",
            );
            test_dir.write(&format!("{game}/later.cfg"), "wait\n".repeat(300) + "save a");
            test_dir.sit_down(
                &format!("--game {game} --tape a.tape {start} +exec later.cfg"),
                |seat| {
                    (seat.step_micros, seat.is_looking) = (micros, false);
                    seat.wait((5_200_000 / micros) as u32);
                },
            );
            test_dir.take(&format!("{game}/a.sav")).unwrap()
        });
        assert!(usual == quick, "{game}");
    }
}

#[test]
fn a_computer_names_its_own_keys_and_options_from_the_first_frame() {
    let test_dir = TestDir::new();
    test_dir.sit_at_computer("", false, |seat| _ = seat.see("ENTER"));
    let rows = |seat: &mut Seat<'_>| {
        let mut has = |page: &str, row: &str| {
            seat.order(page);
            (0..12).any(|_| (seat.tap(&[Key::DOWN]), seat.find(row)).1.is_some())
        };
        [has("menu_options", "CPU clock"), has("menu_video", "PSP view")]
    };
    assert_eq!(test_dir.sit(YARD, rows), [true, false]);
    assert_eq!(test_dir.sit_at_computer(YARD, false, rows), [false, false]);
    assert_eq!(test_dir.sit_at_computer(YARD, true, rows), [false, true]);
}

fn touch(seat: &mut Seat<'_>, pixel: [i16; 2]) {
    (seat.input.pointer, seat.input.is_touch) = (Some(pixel), true);
    seat.tap(&[Key::MOUSE1]);
}

#[test]
fn a_finger_picks_a_ware_with_one_tap_and_buys_it_with_the_next() {
    TestDir::new().sit_at_computer("--game strike +bots 1 +map kasbah", false, |seat| {
        seat.wait(30);
        seat.ask("impulse 21");
        seat.wait(5);
        let money = |seat: &mut Seat<'_>| numbers_in(&seat.ask("edict 1"), "money")[0];
        let (before, grenade) = (money(seat), [330, 40]);
        touch(seat, grenade);
        assert_eq!(money(seat), before);
        touch(seat, grenade);
        assert!(money(seat) < before);
    });
}

#[test]
fn files_that_come_and_go_show_without_a_restart_and_leave_no_dead_row() {
    let test_dir = TestDir::new();
    test_dir.write("strike/maps/gone.bsp", built_in("maps/start.bsp"));
    test_dir.sit_at_computer("--game strike +match_map gone +disconnect", false, |seat| {
        std::fs::remove_file(test_dir.path("strike/maps/gone.bsp")).unwrap();
        test_dir.write("cstrike/maps/added.bsp", built_in("maps/start.bsp"));
        seat.engine().notice_files();
        seat.wait(9);
        seat.order("match_map gone; menu_singleplayer");
        seat.tap(&[Key::DOWN, Key::ENTER]);
        seat.tap(&[Key::DOWN]);
        seat.see("added");
    });
}

#[test]
fn a_saves_caption_keeps_a_long_title_apart_from_its_kills() {
    let test_dir = TestDir::new();
    test_dir.write("strike/a.sav", "5\nThe_Door_To_Chthon_Andkills:__3/_10____\n");
    test_dir
        .sit("--game strike +map start +wait +menu_load", |seat| _ = seat.see("Chthon An kills:"));
}
