//! What the GE renderer's pictures must show, on the built-in level and on altered copies of it.

use std::fmt::Write;

use temblor_assets::write::{Mdl, SkinPoint, Vertex};
use temblor_base::Random;
use temblor_tests::{Image, TestDir, Tolerance};

/// The floor in front of the start, a lamp beside it and a panel that is animated.
const FLOOR: [usize; 4] = [140, 220, 60, 40];
const LAMP: [usize; 4] = [94, 94, 4, 14];
const PANEL: [usize; 4] = [170, 110, 34, 34];

/// The last of some frames, with nothing over the view.
fn view(test_dir: &TestDir, frames: u32, commands: &str) -> Image {
    let arguments = format!(
        "--game strike --frames {frames} +viewsize 120 +con_notifytime 0 +map start {commands}"
    );
    test_dir.run_on_desktop(&arguments).succeeded().screenshot().clone()
}

/// The mean of each channel in a rectangle.
fn colour(image: &Image, [left, top, width, height]: [usize; 4]) -> [f32; 3] {
    let pixels = || (0..width * height).map(|at| image.pixel(left + at % width, top + at / width));
    [0, 1, 2].map(|channel| {
        pixels().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / (width * height) as f32
    })
}

fn brightness(image: &Image, place: [usize; 4]) -> f32 {
    colour(image, place).iter().sum::<f32>() / 3.0
}

/// The built-in level with every light sample the same, or with none at all.
fn relit(sample: Option<u8>) -> TestDir {
    const LIGHT_LUMP: usize = 4 + 8 * 8;
    let (_, mut level) =
        temblor_assets::files().into_iter().find(|(name, _)| name == "maps/start.bsp").unwrap();
    let [offset, len]: [u32; 2] = bytemuck::pod_read_unaligned(&level[LIGHT_LUMP..][..8]);
    match sample {
        Some(sample) => level[offset as usize..][..len as usize].fill(sample),
        None => level[LIGHT_LUMP + 4..][..4].fill(0),
    }
    let test_dir = TestDir::new();
    test_dir.write("strike/maps/start.bsp", level);
    test_dir
}

#[test]
fn a_sample_of_124_in_style_m_shows_the_plain_texture_and_twice_that_overbrightens() {
    let plain = brightness(&view(&TestDir::new(), 1, "+r_fullbright 1"), FLOOR);
    for (sample, factor) in [(62, 0.5), (124, 1.0), (248, 2.0)] {
        let found = brightness(&view(&relit(Some(sample)), 1, ""), FLOOR) / plain;
        assert!((found / factor - 1.0).abs() < 0.06, "{sample} gives {found}");
    }
}

#[test]
fn a_level_with_no_light_is_full_bright() {
    view(&relit(None), 1, "").assert_is_near(
        &view(&TestDir::new(), 1, "+r_fullbright 1"),
        Tolerance::EXACT,
        "unlit",
    );
}

#[test]
fn in_the_dark_only_fullbright_colours_show() {
    let (dark, plain) = (view(&relit(Some(0)), 1, ""), view(&TestDir::new(), 1, "+r_fullbright 1"));
    assert_eq!(colour(&dark, FLOOR), [0.0; 3]);
    assert!(
        brightness(&plain, LAMP) > 150.0
            && (brightness(&dark, LAMP) - brightness(&plain, LAMP)).abs() < 8.0
    );
}

#[test]
fn a_muzzle_flash_lights_the_floor_and_then_leaves_no_trace() {
    let test_dir = relit(Some(0));
    test_dir.write(
        "strike/shot.cfg",
        "r_drawviewmodel 0; impulse 9; ".to_owned()
            + &"wait;".repeat(60)
            + "+attack; wait; -attack",
    );
    let floor_after = |frames, more: &str| {
        brightness(&view(&test_dir, frames, &format!("{more} +exec shot.cfg")), FLOOR)
    };
    assert!(floor_after(62, "") > 20.0);
    assert_eq!(
        [floor_after(62, "+r_dynamic 0"), floor_after(80, ""), floor_after(81, "")],
        [0.0; 3]
    );
}

#[test]
fn an_animated_texture_steps_five_times_a_second() {
    // At this rate the frames are at 1.35, 1.4, 1.45 seconds and so on.
    let panel = |frames| colour(&view(&TestDir::new(), frames, "+host_framerate 0.05"), PANEL);
    assert_eq!(panel(3), panel(5));
    assert_ne!(panel(5), panel(7));
}

#[test]
fn no_view_from_against_a_wall_loses_a_triangle_to_the_guard_band() {
    let (test_dir, mut random, mut script) =
        (TestDir::new(), Random::new(2), String::from("god; impulse 9; viewsize 60\n"));
    for _ in 0..150 {
        let mut between = |low: i32, high: i32| low + random.below((high - low) as u32) as i32;
        let (x, y, z) = (between(-450, 1000), between(-400, 400), between(-20, 200));
        writeln!(
            script,
            "fov {}; setpos {x} {y} {z} {} {} 0; wait",
            between(10, 170),
            between(-89, 89),
            between(0, 360)
        )
        .unwrap();
    }
    test_dir.write("strike/views.cfg", script);
    let outcome = test_dir
        .run_on_desktop("--game strike --frames 150 +map start +exec views.cfg")
        .succeeded();
    assert_eq!(outcome.report().ge.faults, Some(0));
}

#[test]
fn a_model_that_reaches_far_past_the_eye_is_still_drawn() {
    const WHITE: u8 = 15;
    let corners = [[-300.0, 900.0], [300.0, 0.0], [-300.0, -900.0]]
        .map(|[x, y]| Vertex { position: [x, y, -12.0], normal: 5 });
    let sheet = Mdl {
        skin: temblor_assets::Image::filled(8, 8, WHITE),
        skin_points: vec![SkinPoint { s: 4, t: 4 }; 3],
        triangles: vec![[0, 1, 2]],
        frames: vec![corners.into()],
        flags: 0,
    };
    let test_dir = TestDir::new();
    test_dir.write("strike/progs/v_gun.mdl", sheet.bytes());
    let [red, green, blue] =
        temblor_assets::icon().1.as_chunks().0[usize::from(WHITE)].map(f32::from);
    let found = colour(
        &view(&test_dir, 3, "+r_fullbright 1 +gl_cshiftpercent 0 +impulse 9"),
        [0, 200, 480, 72],
    );
    assert!(
        found.iter().zip([red, green, blue]).all(|(found, wanted)| (found - wanted).abs() < 9.0),
        "{found:?}"
    );
}
