//! host-sim's GE model: its pictures against PPSSPP's, and the faults that it reports.

mod faults;
mod list;
mod scenes;

use temblor::ge::{Ge, Memory};
use temblor_engine::internal::rgb_from_565;
use temblor_engine::{SCREEN_HEIGHT, SCREEN_STRIDE, SCREEN_WIDTH, VRAM_LEN};
use temblor_testkit::shared_data;
use temblor_tests::{Difference, Emulator, Image, TestDir, Tolerance};

/// A few dozen pixels, whose centres are on the edge of a primitive or a texel.
const ROUNDING: Tolerance = Tolerance(Difference { mean: 0.04, outliers: 0.0004 });

/// The frame buffer at the start of VRAM.
fn picture(vram: &[u8]) -> Image {
    let rows = vram.as_chunks().0.chunks(SCREEN_STRIDE).take(SCREEN_HEIGHT);
    let pixels = rows.flat_map(|row| &row[..SCREEN_WIDTH]);
    let pixels = pixels.map(|&pixel| rgb_from_565(u16::from_le_bytes(pixel))).collect();
    Image { width: SCREEN_WIDTH, pixels }
}

#[test]
fn each_feature_is_drawn_as_ppsspp_draws_it() {
    let Some(emulator) = Emulator::find() else { return };
    let test_dir = TestDir::new();
    let mut blocks = scenes::ALL.map(|(_, scene)| list::List::of(scene).finish());
    for (number, block) in blocks.iter().enumerate() {
        test_dir.write(&format!("{number}.list"), block);
    }
    assert_eq!(emulator.drill(&test_dir, "lists").status, Some(0));

    for (number, (name, _)) in scenes::ALL.iter().enumerate() {
        let mut vram = vec![0; VRAM_LEN];
        let memory = Memory::new(&mut blocks[number], list::ADDRESS, &mut vram);
        Ge::default().draw(memory, list::ADDRESS);
        let wanted = picture(&test_dir.read(&format!("{number}.565")).unwrap());
        assert!(wanted.pixels.iter().any(|&pixel| pixel != wanted.pixels[0]), "{name} is blank");
        picture(&vram).assert_is_near(&wanted, ROUNDING, name);
    }
}

#[test]
fn frames_of_real_levels_are_drawn_as_ppsspp_draws_them() {
    let (Some(emulator), Some(data)) = (Emulator::find(), shared_data()) else { return };
    let test_dir = TestDir::new();
    test_dir.pack(&data.join("id1"), "id1/pak0.pak");
    // A monster close up, and then sky, water and distant walls, each over the status bar.
    for demo in ["demo2", "demo3"] {
        let arguments = format!("--game id1 --headless --frames 60 +viewsize 100 +timedemo {demo}");
        let found = test_dir.run_on_desktop(&arguments).succeeded();
        let wanted = emulator.run(&test_dir, &arguments).succeeded();
        found.screenshot().assert_is_near(wanted.screenshot(), Tolerance::GE_MODEL, demo);
    }
}
