//! Both renderers, on a PSP and on the desktop.

use temblor_tests::{Device, Emulator, Tolerance};

use super::*;

const CORRIDOR: &str = "--game tower +con_notifytime 0 +tower_new 1 +tower_goto 33 8 0";

#[test]
fn a_corridor_looks_the_same_on_both_platforms() {
    let (test_dir, ge) = (TestDir::new(), format!("--frames 4 {CORRIDOR}"));
    let span = format!("--renderer span {ge}");
    let [desktop, software] =
        [&ge, &span].map(|arguments| test_dir.run_on_desktop(arguments).succeeded());
    if let Some(emulator) = Emulator::find() {
        emulator.run(&test_dir, &ge).succeeded().screenshot().assert_is_golden("tower");
    }
    if let Some(device) = Device::find() {
        assert_eq!(
            device.run(&test_dir, &span).succeeded().report().frame_hash,
            software.report().frame_hash
        );
    }
    desktop.screenshot().assert_is_near_golden("tower", Tolerance::GE_MODEL);
    test_dir.assert_gpu_is_near_golden(&ge, "tower");
    assert!(software.report().frame_hash.is_some());
}

#[test]
fn both_renderers_give_the_light_its_colour() {
    for scene in ["", "+tower_shift", "+tower_floor 1 +tower_goto 33 8 0"] {
        // How much blue there is for the red, in the rows that have no text.
        let [ge, span] = ["ge", "span"].map(|renderer| {
            let arguments = format!("--frames 2 --renderer {renderer} {CORRIDOR} {scene}");
            let outcome = TestDir::new().run_on_desktop(&arguments).succeeded();
            let picture = outcome.screenshot();
            let rows = &picture.pixels[45 * picture.width..160 * picture.width];
            let total =
                |channel: usize| rows.iter().map(|pixel| f64::from(pixel[channel])).sum::<f64>();
            total(2) / total(0)
        });
        // White light would be out by from 23% to 70%. Dark colours are coarse in a palette.
        assert!((span / ge - 1.0).abs() < 0.17, "{scene}: {span} against {ge}");
    }
}

#[test]
fn the_span_renderers_map_has_the_same_colours_under_any_light() {
    // The square beside "Wardens" in the legend, which is blue.
    let [flats, tunnels] = [0, 1].map(|floor| {
        let arguments =
            format!("--frames 2 --renderer span {CORRIDOR} +tower_floor {floor} +tower_map");
        TestDir::new().run_on_desktop(&arguments).succeeded().screenshot().pixel(340, 163)
    });
    assert!(flats == tunnels && flats[2] > flats[0], "{flats:?} and {tunnels:?}");
}

#[test]
fn the_picture_has_no_bearing_on_the_game() {
    let run = |options: &str| {
        TestDir::new()
            .run_on_desktop(&format!("--frames 12 {options} {CORRIDOR} ++forward ++attack"))
            .succeeded()
    };
    let runs =
        ["--no-draw", "", "--renderer span +tower_detail 0", "--renderer span +tower_detail 2"]
            .map(run);
    assert!(runs.iter().all(|run| run.report().state_hash == runs[0].report().state_hash));
    assert_ne!(runs[2].report().frame_hash, runs[3].report().frame_hash);
}

/// `succeeded` checks that the GE model saw no fault and that nothing overflowed.
#[test]
fn scraping_along_the_walls_of_every_kind_of_floor_breaks_neither_renderer() {
    let rules = ["chapter 2 10", "chapter 3 10", "chapter 6 10"];
    for floor in ["floor 0", "floor 1", "floor 2", "floor 3"].into_iter().chain(rules) {
        for options in
            ["+fov 60", "+fov 120 ++lookdown", "--renderer span --width 333 --height 201 ++lookup"]
        {
            let walk = "+tower_detail 2 +tower_goto 24 24 30 ++forward ++right ++attack";
            TestDir::new()
                .run_on_desktop(&format!(
                    "--game tower --frames 25 {options} +tower_{floor} {walk}"
                ))
                .succeeded();
        }
    }
}
