//! Each option is changed through the menu, and its effect is measured then and after a restart.

use std::fmt::Debug;

use temblor_tests::{Device, Image};

use super::*;

/// The rows of the options that open the other pages.
const CONTROLS: usize = 0;
const BUTTONS: usize = 1;
const PICTURE: usize = 2;

/// Opens the options over a level, goes down `path` to a row, presses `keys`, and closes the menu.
fn change(seat: &mut Seat<'_>, path: &[usize], keys: &[Key]) {
    let (&row, pages) = path.split_last().unwrap();
    seat.tap(&[START]);
    choose(seat, &[&[2], pages].concat());
    seat.tap(&[&vec![DOWN; row], keys, &[START]].concat());
}

/// What `measure` finds on a fresh level before a change, and after it. A restart must find the same.
fn effect<T: PartialEq + Debug + Send>(
    flags: &str,
    (path, keys): (&[usize], &[Key]),
    measure: impl Fn(&mut Seat<'_>) -> T + Sync,
) -> [T; 2] {
    let (test_dir, arguments) = (TestDir::new(), format!("{flags} {LIKE_QUAKE}"));
    test_dir.write("strike/config.cfg", "bind PAD_L +jump");
    let afresh = |seat: &mut Seat<'_>| {
        seat.tap(&[START, CROSS, CROSS, CROSS, UP, CROSS]);
        seat.wait(4);
        measure(seat)
    };
    let [before, after] = test_dir.sit(&arguments, |seat| {
        let before = afresh(seat);
        change(seat, path, keys);
        [before, afresh(seat)]
    });
    assert_eq!(test_dir.sit(&arguments, afresh), after, "the change did not survive a restart");
    [before, after]
}

fn control<T: PartialEq + Debug + Send>(
    row: usize,
    keys: &[Key],
    measure: impl Fn(&mut Seat<'_>) -> T + Sync,
) -> [T; 2] {
    effect("--no-draw", (&[CONTROLS, row], keys), measure)
}

#[derive(PartialEq)]
struct Picture(Image);

impl Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a picture")
    }
}

fn picture(row: usize, keys: &[Key]) -> [Image; 2] {
    effect("", (&[PICTURE, row], keys), |seat| Picture(seat.screen())).map(|picture| picture.0)
}

/// The left, top, right and bottom pixels that differ.
fn changed_area([before, after]: &[Image; 2]) -> [usize; 4] {
    let changed = (0..before.pixels.len()).filter(|&at| before.pixels[at] != after.pixels[at]);
    changed.fold([480, 272, 0, 0], |[left, top, right, bottom], at| {
        let (x, y) = (at % 480, at / 480);
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

/// The degrees, down and to the right, that the view has turned.
fn aim(seat: &mut Seat<'_>) -> [i32; 2] {
    let [pitch, yaw, _] = field(seat, 1, "v_angle");
    [pitch.round() as i32, (-yaw).rem_euclid(360.0).round() as i32 % 360]
}

/// The same, after half a second of the stick.
fn aim_after(seat: &mut Seat<'_>, tilt: [f32; 2]) -> [i32; 2] {
    seat.input.stick = tilt;
    seat.wait(30);
    seat.input.stick = [0.0; 2];
    aim(seat)
}

fn top_speed(seat: &mut Seat<'_>) -> i32 {
    seat.input.events.extend([temblor_engine::Event::Down(Key::PAD_TRIANGLE)]);
    seat.wait(30);
    let speed = field(seat, 1, "velocity")[0];
    seat.tap(&[Key::PAD_TRIANGLE]);
    speed.round() as i32
}

#[test]
fn the_stick_looks_or_moves_and_the_face_buttons_do_the_other() {
    let moves = control(0, &[RIGHT], |seat| {
        let stick_turns = aim_after(seat, [0.0, -1.0]) != [0, 0];
        let stick_moves = field(seat, 1, "origin")[0] > -380.0;
        seat.hold(CIRCLE, 10);
        [stick_turns, stick_moves, aim(seat)[1] != 0, field(seat, 1, "origin")[1] < -4.0]
    });
    assert_eq!(moves, [[true, false, false, true], [false, true, true, false]]);
}

#[test]
fn the_sticks_speeds_are_degrees_a_second() {
    assert_eq!(control(1, &[RIGHT], |seat| aim_after(seat, [1.0, 0.0])), [[0, 120], [0, 130]]);
    assert_eq!(control(2, &[LEFT], |seat| aim_after(seat, [0.0, 1.0])), [[65, 0], [60, 0]]);
}

#[test]
fn a_wider_dead_zone_swallows_half_a_tilt() {
    // A third of the live travel, squared, of 120 degrees.
    assert_eq!(control(3, &[RIGHT; 5], |seat| aim_after(seat, [0.5, 0.0])), [[0, 13], [0, 0]]);
}

#[test]
fn the_response_curve_is_the_power_of_the_tilt() {
    assert_eq!(control(4, &[RIGHT; 4], |seat| aim_after(seat, [0.625, 0.0])), [[0, 30], [0, 15]]);
}

#[test]
fn inverting_turns_over_the_stick_the_mouse_and_the_face_buttons() {
    assert_eq!(control(5, &[CROSS], |seat| aim_after(seat, [0.0, 1.0])), [[65, 0], [-65, 0]]);
    let by_mouse = |seat: &mut Seat<'_>| {
        seat.input.mouse = [0.0, 500.0];
        aim_after(seat, [0.0; 2])
    };
    assert_eq!(control(5, &[CROSS], by_mouse), [[33, 0], [-33, 0]]);
    let by_button = |seat: &mut Seat<'_>| {
        seat.hold(Key::PAD_TRIANGLE, 10);
        aim(seat)[0].signum()
    };
    assert_eq!(control(0, &[CROSS], by_button), [0, -1]);
    assert_eq!(control(0, &[&[CROSS], &[DOWN; 5][..], &[CROSS]].concat(), by_button), [0, 1]);
    assert_eq!(control(5, &[&[CROSS], &[UP; 5][..], &[CROSS]].concat(), by_button), [0, 1]);
}

#[test]
fn the_mouse_turns_by_its_speed() {
    let turned = control(6, &[RIGHT; 2], |seat| {
        seat.input.mouse = [1000.0, 0.0];
        aim_after(seat, [0.0; 2])[1]
    });
    assert_eq!(turned, [66, 88]);
}

#[test]
fn without_always_run_or_with_the_classic_preset_the_player_walks() {
    assert_eq!(control(7, &[CROSS], top_speed), [320, 200]);
    assert_eq!(effect("--no-draw", (&[9], &[CROSS]), top_speed), [320, 200]);
    assert_eq!(effect("--no-draw", (&[9], &[CROSS]), |seat| value(seat, "sv_fineaim")), ["1", "0"]);
}

#[test]
fn auto_aim_brings_down_a_shot_that_would_pass_over_a_target() {
    let hits = control(8, &[CROSS], |seat| {
        seat.ask("setpos 200 0 24 -12 0 0; noclip 0; impulse 9");
        seat.wait(3);
        let healths = |seat: &mut Seat<'_>| {
            seat.ask("edicts").lines().filter(|line| line.starts_with("health")).collect::<String>()
        };
        let before = healths(seat);
        seat.tap(&[Key::PAD_R]);
        healths(seat) != before
    });
    assert_eq!(hits, [false, true]);
}

#[test]
fn a_button_is_bound_in_place_of_the_old_one_and_can_be_cleared() {
    let jumpers = |seat: &mut Seat<'_>| {
        [Key::PAD_L, Key::PAD_UP, Key::SPACE].map(|key| {
            seat.wait(60);
            seat.tap(&[key]);
            field(seat, 1, "velocity")[2] > 0.0
        })
    };
    let after = |keys| effect("--no-draw", (&[BUTTONS, 1], keys), jumpers);
    assert_eq!(after(&[CROSS, UP]), [[true, false, true], [false, true, true]]);
    assert_eq!(after(&[CROSS, START])[1], [true, false, true]);
    assert_eq!(after(&[Key::PAD_SQUARE])[1], [false, false, true]);
}

#[test]
fn brightness_lifts_the_picture() {
    let sum =
        |image: Image| image.pixels.as_flattened().iter().map(|&level| u32::from(level)).sum();
    let [before, after]: [u32; 2] = picture(0, &[RIGHT; 6]).map(sum);
    assert!(after > before * 5 / 4, "{before} became {after}");
}

#[test]
fn the_field_of_view_scales_the_picture_by_its_tangent() {
    // The lamps' and the panels' pixels are the only ones this blue. The leftmost is a panel's edge.
    let reach = |image: Image| {
        let is_blue = |x: &usize| {
            (100..160).any(
                |y| matches!(image.pixel(*x, y), [red, _, blue @ 160..=255] if red < blue - 50),
            )
        };
        240.0 - (0..240).find(is_blue).unwrap() as f32
    };
    let [before, after] = picture(1, &[RIGHT; 6]).map(reach);
    assert!((before / 60_f32.to_radians().tan() - after).abs() < 2.0, "{before} became {after}");
}

#[test]
fn the_crosshair_is_in_the_middle() {
    let [left, top, right, bottom] = changed_area(&picture(2, &[CROSS]));
    assert!(
        left >= 236 && top >= 132 && (240..244).contains(&right) && (136..140).contains(&bottom)
    );
}

#[test]
fn the_hud_grows_to_the_width_of_the_screen_or_goes_away() {
    assert_eq!(changed_area(&picture(3, &[LEFT])), [0, 272 - 72, 479, 271]);
    assert_eq!(changed_area(&picture(4, &[LEFT])), [80, 272 - 48, 399, 271]);
}

#[test]
fn the_software_renderer_keeps_to_the_palettes_colours() {
    let count =
        |image: Image| image.pixels.into_iter().collect::<std::collections::BTreeSet<_>>().len();
    let [before, after] = picture(5, &[CROSS]).map(count);
    assert!(before > 256 && (20..=256).contains(&after), "{before} became {after}");
}

#[test]
fn without_filtering_neighbouring_pixels_differ_more_sharply() {
    let roughness = |image: Image| {
        let steps =
            image.pixels.windows(2).map(|pair| u64::from(pair[0][1].abs_diff(pair[1][1])).pow(2));
        steps.sum::<u64>()
    };
    let [before, after] = picture(6, &[CROSS]).map(roughness);
    assert!(after > before * 11 / 10, "{before} became {after}");
}

#[test]
fn the_frame_counter_counts_sixty() {
    let shown = effect("+viewsize 30 +startmap start", (&[PICTURE, 7], &[CROSS]), |seat| {
        seat.find("60 fps").is_some()
    });
    assert_eq!(shown, [false, true]);
}

#[test]
fn the_volume_scales_the_sound() {
    let peaks = effect("+viewsize 30 +ambient_level 0", (&[4], &[LEFT; 5]), |seat| {
        seat.ask("stopsound; play items/pickup");
        seat.sound.clear();
        seat.wait(10);
        seat.sound.iter().map(|pair| i32::from(pair[0])).max().unwrap()
    });
    assert!(peaks[1] > 1000 && (peaks[0] * 2 / 7 - peaks[1]).abs() < peaks[1] / 30, "{peaks:?}");
}

#[test]
fn the_musics_volume_is_its_own() {
    let volumes = |seat: &mut Seat<'_>| ["bgmvolume", "volume"].map(|name| value(seat, name));
    assert_eq!(effect("--no-draw", (&[5], &[LEFT; 3]), volumes), [["1", "0.7"], ["0.7", "0.7"]]);
}

#[test]
fn the_psp_runs_at_the_chosen_clock() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    let frame_ms = || {
        device
            .run(&test_dir, "--game strike --frames 12 +wait +wait +map start")
            .succeeded()
            .report()
            .frame_ms
            .mean
    };
    let fast = frame_ms();
    test_dir.sit("--no-draw --game strike", |seat| change(seat, &[6], &[RIGHT]));
    let ratio = frame_ms() / fast;
    assert!((1.45..1.55).contains(&ratio), "333 MHz is {ratio} times as fast as 222");
}
