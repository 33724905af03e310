//! The span renderer, whose frames are the same bytes everywhere.

use temblor_engine::internal::rgb_from_565;
use temblor_testkit::{checkout, files_under, shared_data};
use temblor_tests::{Device, Emulator, Image, TestDir, Tolerance};

const GAME: &str = "--game strike +con_notifytime 0";
const YARD: &str =
    "+map start +impulse 9 +setpos 250 60 24 6 -28 0 +wait +wait +wait +wait ++attack";
const GALLERY: &str = "+map start +setpos 620 380 152 12 -110 0";
const UNDER_WATER: &str = "+map start +setpos 416 -272 -70 -15 100 0";

fn picture(arguments: &str) -> Image {
    TestDir::new().run_on_desktop(&format!("{GAME} {arguments}")).succeeded().screenshot().clone()
}

/// A picture as the PSP's 16-bit screen shows it.
fn on_screen(image: &Image) -> Image {
    let packed = |[red, green, blue]: [u8; 3]| {
        u16::from(red >> 3) | u16::from(green >> 2) << 5 | u16::from(blue >> 3) << 11
    };
    Image {
        width: image.width,
        pixels: image.pixels.iter().copied().map(packed).map(rgb_from_565).collect(),
    }
}

/// The mean colour of each of 30 by 17 cells.
fn cells(image: &Image) -> Vec<[f32; 3]> {
    let side = image.width / 30;
    let cell = |at: usize| {
        let pixels = || {
            (0..side * side).map(move |inner| {
                image.pixel(at % 30 * side + inner % side, at / 30 * side + inner / side)
            })
        };
        [0, 1, 2].map(|channel| {
            pixels().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / (side * side) as f32
        })
    };
    (0..30 * 17).map(cell).collect()
}

/// The mean difference of a channel between two pictures' cells, out of 255.
fn apart(a: &Image, b: &Image) -> f32 {
    cells(a)
        .as_flattened()
        .iter()
        .zip(cells(b).as_flattened())
        .map(|(a, b)| (a - b).abs())
        .sum::<f32>()
        / (3 * 30 * 17) as f32
}

#[test]
fn tapes_end_on_the_same_pixels_in_ppsspp_and_on_the_desktop() {
    let test_dir = TestDir::new();
    test_dir
        .copy(&checkout().join("tests/tapes/yard.tape"), "yard.tape")
        .write("look.tape", "temblor tape 1\n0 stick -1 0\n5 end\n");
    let runs = [
        ("span-tape", "--tape yard.tape".to_owned()),
        ("span-yard", format!("--frames 8 {YARD}")),
        ("span-pool", format!("--tape look.tape {UNDER_WATER}")),
    ];
    for (name, arguments) in runs {
        let arguments = format!("--renderer span {GAME} {arguments}");
        let desktop = test_dir.run_on_desktop(&arguments).succeeded();
        if let Some(emulator) = Emulator::find() {
            let psp = emulator.shoot_last().run(&test_dir, &arguments).succeeded();
            assert!(psp.report().frame_hash.is_some());
            assert_eq!(psp.report().frame_hash, desktop.report().frame_hash);
            psp.shots[0].assert_is_golden(name);
        }
        on_screen(desktop.screenshot()).assert_is_near_golden(name, Tolerance::EXACT);
    }
}

#[test]
fn the_demos_end_on_the_same_frame_on_a_psp_and_on_the_desktop() {
    let Some((data, device)) = shared_data().zip(Device::find()) else { return };
    let test_dir = TestDir::new();
    test_dir.pack(&data.join("id1"), "id1/pak0.pak");
    for demo in ["demo1", "demo2", "demo3"] {
        let arguments = format!("--renderer span --frames 200 +timedemo {demo}");
        let [psp, desktop] =
            [device.run(&test_dir, &arguments), test_dir.run_on_desktop(&arguments)]
                .map(|run| run.succeeded().report().frame_hash.clone());
        assert!(psp.is_some() && psp == desktop, "{demo}: {psp:?}, {desktop:?}");
    }
}

#[test]
fn no_shared_level_or_demo_fills_a_pool() {
    let Some(data) = shared_data() else { return };
    let test_dir = TestDir::new();
    test_dir
        .pack(&data.join("id1"), "id1/pak0.pak")
        .copy(&checkout().join("tests/progs/progs.dat"), "id1/progs.dat");
    let files = files_under(&data.join("id1/maps"), "bsp");
    let levels = files
        .iter()
        .filter_map(|file| file.file_stem()?.to_str())
        .filter(|name| !name.starts_with("b_"));
    let plays = levels.map(|level| format!("--frames 12 +map {level} +cl_yawspeed 1200 ++left"));
    for play in plays.chain((1..=3).map(|demo| format!("--quit-after-demo +timedemo demo{demo}"))) {
        assert_eq!(
            test_dir
                .run_on_desktop(&format!("--renderer span {play}"))
                .succeeded()
                .report()
                .overflows,
            0
        );
    }
}

#[test]
fn its_views_agree_with_the_ges_in_shape_and_brightness() {
    let [hall, yard, gallery] = ["", YARD, GALLERY].map(|view| {
        ["ge", "span"].map(|renderer| picture(&format!("--renderer {renderer} --frames 8 {view}")))
    });
    for [ge, span] in [&hall, &yard, &gallery] {
        assert!(apart(ge, span) < 5.0, "{}", apart(ge, span));
    }
    assert!(apart(&yard[0], &gallery[1]) > 20.0);
}

#[test]
fn a_larger_frame_shows_the_same_view() {
    let [small, large] = [480, 3840]
        .map(|width| picture(&format!("--renderer span --width {width} --frames 2 {GALLERY}")));
    assert_eq!((large.width, large.pixels.len()), (3840, 3840 * 2160));
    let large = Image {
        width: 480,
        pixels: (0..480 * 272).map(|at| large.pixel(at % 480 * 8, at / 480 * 2160 / 272)).collect(),
    };
    assert!(apart(&small, &large) < 4.0, "{}", apart(&small, &large));
}

#[test]
fn a_frame_of_any_shape_can_be_drawn() {
    for [width, height] in [[16, 16], [17, 2160], [3840, 16], [321, 199]] {
        let image = picture(&format!(
            "--renderer span --width {width} --height {height} --frames 3 +viewsize 30 {UNDER_WATER}"
        ));
        assert_eq!((image.width, image.pixels.len()), (width, width * height));
    }
}

#[test]
fn changing_renderer_in_a_level_changes_nothing_else() {
    let test_dir = TestDir::new();
    let run = |arguments: &str| {
        test_dir.run_on_desktop(&format!("{GAME} --frames 6 {arguments}")).succeeded()
    };
    let script = |first, second| {
        format!(
            "--renderer {first} {GALLERY} +wait +toggle r_span +wait +toggle r_span +wait +r_span {second}"
        )
    };
    for (renderer, other, setting) in [("span", "ge", 1), ("ge", "span", 0)] {
        let (changed, steady) =
            (run(&script(other, setting)), run(&format!("--renderer {renderer} {GALLERY}")));
        assert_eq!(changed.report().state_hash, steady.report().state_hash);
        changed.screenshot().assert_is_near(steady.screenshot(), Tolerance::EXACT, "changed");
    }
}

#[test]
fn surfaces_that_are_kept_up_in_part_look_as_if_built_anew() {
    let test_dir = TestDir::new();
    for frames in [9, 14, 23, 38, 70] {
        // Changing renderer empties the surface cache. The player turns, and fires to light the walls.
        let [kept, anew] = ["wait", "r_span 0; wait; r_span 1"].map(|last| {
            test_dir.write("strike/play.cfg", format!("{}{last}\n", "wait\n".repeat(frames - 7)));
            let arguments =
                format!("--renderer span {GAME} --frames {frames} {YARD} ++left +exec play.cfg");
            test_dir.run_on_desktop(&arguments).succeeded().screenshot().clone()
        });
        kept.assert_is_near(&anew, Tolerance::EXACT, "kept");
    }
}
