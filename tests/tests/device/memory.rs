//! The block on each kind of device, and memory that starts as junk.

use temblor_device::Profile;
use temblor_tests::{Device, Emulator, TestDir, Tolerance, level_with, stage_with_id1};

const START: &str = "--game strike --no-draw --frames 2 +map start";

#[test]
fn the_block_is_as_large_as_each_device_safely_allows() {
    let Some(device) = Device::find() else { return };
    let blocks = Profile::ALL.map(|profile| {
        let outcome = device.clone().model(profile).run(&TestDir::new(), START).succeeded();
        (outcome.report().memory.budget >> 10, outcome.ram_to_spare.unwrap() >> 10)
    });
    let [(oldest, spare), (with_plugin, _), (later, _), (vita, _)] = blocks;
    assert!(oldest == 20 << 10 && spare >= 224, "{blocks:?}");
    // The plugin has 1.5 MiB.
    assert!((18 << 10..20 << 10).contains(&with_plugin), "{blocks:?}");
    // Of 52 MiB, the program takes under 4 and plugins are left 2. The Vita's flash0 is 40 MiB in.
    assert!((46 << 10..=50 << 10).contains(&later), "{blocks:?}");
    assert!((36 << 10..=40 << 10).contains(&vita), "{blocks:?}");
}

/// A level with so much light in it that a PSP-1000 cannot hold it at any quality.
fn huge_level() -> TestDir {
    const LIGHT_LUMP: usize = 4 + 8 * 8;
    let mut level = level_with(&[]);
    let word = |at: usize| u32::from_le_bytes(*level[at..].first_chunk().unwrap()) as usize;
    let mut light = level[word(LIGHT_LUMP)..][..word(LIGHT_LUMP + 4)].to_vec();
    light.resize(24 << 20, 0);
    level.resize(level.len().next_multiple_of(4), 0);
    let place = [level.len(), light.len()].map(|number| (number as u32).to_le_bytes());
    level[LIGHT_LUMP..][..8].copy_from_slice(place.as_flattened());
    let test_dir = stage_with_id1(|_| true);
    test_dir.write("id1/maps/huge.bsp", [level, light].concat());
    test_dir
}

const HUGE: &str = "--game id1 --frames 4 +con_notifytime 0 +map huge";

#[test]
fn a_level_that_is_refused_on_a_psp_1000_plays_on_a_later_one_and_on_a_vita() {
    let Some(device) = Device::find() else { return };
    let test_dir = huge_level();
    let refusal = device.run(&test_dir, HUGE);
    assert!(refusal.report().errors[0].contains("MiB"), "{:?}", refusal.report());
    let desktop = test_dir.run_on_desktop(&format!("--memory 36 {HUGE}")).succeeded();
    for profile in [Profile::Psp2000, Profile::Vita] {
        let psp = device.clone().model(profile).drawing().run(&test_dir, HUGE).succeeded();
        assert!(psp.report().memory.peak > 24 << 20);
        assert_eq!(psp.report().state_hash, desktop.report().state_hash);
        psp.screenshot().assert_is_near(desktop.screenshot(), Tolerance::EXACT, "huge");
    }
}

#[test]
fn that_level_plays_in_ppsspp_as_a_psp_2000() {
    let Some(emulator) = Emulator::find() else { return };
    let test_dir = huge_level();
    let psp = emulator.slim().run(&test_dir, HUGE).succeeded();
    let memory = psp.report().memory;
    assert!(memory.budget >= 46 << 20 && memory.peak > 24 << 20, "{memory:?}");
    let desktop = test_dir.run_on_desktop(&format!("--memory 46 {HUGE}")).succeeded();
    assert_eq!(psp.report().state_hash, desktop.report().state_hash);
    desktop.screenshot().assert_is_near(psp.screenshot(), Tolerance::GE_MODEL, "huge");
}

#[test]
fn a_pool_looks_as_on_the_desktop_whatever_was_in_memory() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    let arguments =
        "--game strike --frames 4 +con_notifytime 0 +map start +setpos 250 60 24 20 -28 0";
    let desktop = test_dir.run_on_desktop(arguments).succeeded();
    for junk in [1, 2] {
        let device = device.clone().drawing().with(|setup| setup.junk = junk);
        let psp = device.run(&test_dir, arguments).succeeded();
        psp.screenshot().assert_is_near(desktop.screenshot(), Tolerance::EXACT, "junk");
    }
}
