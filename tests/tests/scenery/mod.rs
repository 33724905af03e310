//! How levels look: the effects that a level asks for, and GoldSrc's levels.

mod effects;
mod goldsrc;

use temblor_testkit::{checkout, shared_data};
use temblor_tests::{Image, Outcome, TestDir, entity_text, rename_in_progs, with_text};

/// The shared game, with the test game's code. That has no fields for blending, so three that a level's
/// scenery has no use for take their names.
fn game() -> Option<TestDir> {
    let (data, test_dir) = (shared_data()?, TestDir::new());
    for part in ["gfx", "gfx.wad", "progs"] {
        test_dir.copy(&data.join("id1").join(part), &format!("id1/{part}"));
    }
    for file in temblor_testkit::files_under(&data.join("id1/maps"), "bsp") {
        let name = file.file_name()?.to_str()?;
        if name.starts_with("b_") {
            test_dir.copy(&file, &format!("id1/maps/{name}"));
        }
    }
    let mut progs = std::fs::read(checkout().join("tests/progs/progs.dat")).unwrap();
    for (old, new) in
        [("gravity", "alpha"), ("idealpitch", "rendermode"), ("teleport_time", "renderamt")]
    {
        rename_in_progs(&mut progs, old, new);
    }
    test_dir.write("id1/progs.dat", progs);
    Some(test_dir)
}

/// A shared level with other entities, each of which is `key=value` pairs between commas.
fn with_entities(level: &str, entities: &[&str]) -> Vec<u8> {
    with_text(std::fs::read(shared_data().unwrap().join(level)).unwrap(), &entity_text(entities))
}

/// The arguments for a few frames with nothing over the view.
fn bare(frames: u32, more: &str) -> String {
    format!(
        "--game id1 --frames {frames} +viewsize 120 +con_notifytime 0 +r_drawviewmodel 0 {more}"
    )
}

fn run(test_dir: &TestDir, more: &str) -> Outcome {
    test_dir.run_on_desktop(&bare(3, more)).succeeded()
}

/// Gives a sky box's sides one colour each, as TGA files whose top row is white.
fn write_sky(test_dir: &TestDir, name: &str) {
    let colours =
        [[200, 40, 40], [40, 200, 200], [40, 200, 40], [200, 40, 200], [40, 40, 200], [0; 3]];
    for (side, [red, green, blue]) in ["rt", "lf", "bk", "ft", "up", "dn"].into_iter().zip(colours)
    {
        let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 16, 0, 24, 0];
        let file = [&header[..], &[blue, green, red].repeat(15), &[255; 3]].concat();
        test_dir.write(&format!("id1/gfx/env/{name}{side}.tga"), file);
    }
}

#[track_caller]
fn assert_colour(image: &Image, [x, y]: [usize; 2], wanted: [u8; 3], slack: u8) {
    let found = image.pixel(x, y);
    assert!((0..3).all(|at| found[at].abs_diff(wanted[at]) <= slack), "{found:?}, not {wanted:?}");
}
