//! The speed that the engine asks of a PSP's CPU.

use temblor_engine::{
    DEFAULT_BLOCK_LEN, Engine, Input, Machine, Options, VRAM_LEN, split_arguments,
};
use temblor_testkit::{Block, MemoryPlatform};

use super::{CROSS, START, TestDir, choose};

/// The least speed in five seconds of play whose frames take no time at all.
fn least_mhz(flags: &str) -> u32 {
    let line = format!("--no-draw --frames 300 --game strike {flags} +map start");
    let arguments = split_arguments(&line).unwrap();
    temblor::on_big_stack(|| {
        let (mut block, mut vram) = (Block::new(DEFAULT_BLOCK_LEN), Block::new(VRAM_LEN));
        let (mut engine, mut platform) = (Box::new(Engine::new()), MemoryPlatform::default());
        platform.put(MemoryPlatform::BUILT_IN, temblor_assets::pak());
        let (block, vram) = (block.bytes(), vram.bytes());
        let mut machine = Machine { block, block_address: 0, vram, platform: &mut platform };
        engine.start(&mut machine, &Options::parse(&arguments).unwrap());
        let speeds = (0..350).map(|_| {
            let frame = engine.step(&mut machine, &Input::default());
            assert!(frame.paced || frame.enough_mhz == frame.cpu_mhz, "loading is slowed");
            frame.enough_mhz
        });
        speeds.min().unwrap()
    })
}

#[test]
fn cheap_frames_halve_the_clock_unless_they_are_timed_or_the_player_says_not() {
    let flags = ["", "+sys_clock 222", "+sys_powersave 0", "--report r.json", "+r_speeds 1"];
    assert_eq!(flags.map(least_mhz), [166, 111, 333, 333, 333]);
}

#[test]
fn power_saving_and_the_loading_cache_are_turned_off_in_the_options() {
    for (row, name) in [(7, "sys_powersave"), (8, "cook_limit")] {
        TestDir::new().sit("--no-draw --game strike", |seat| {
            seat.tap(&[START]);
            choose(seat, &[2]);
            seat.tap(&[&vec![crate::menus::DOWN; row][..], &[CROSS, START]].concat());
            assert_eq!(crate::menus::value(seat, name), "0");
        });
    }
}
