//! BSP30 levels, in both renderers.

use temblor_testkit::shared_data;
use temblor_tests::{Emulator, TestDir, Tolerance};

use super::{assert_colour, bare, game, run, with_entities, write_sky};

const START: &str = "classname=info_player_start,origin=720 -1168 134,angle=90";
const WADS: &str = r"wad=c:\half-life\valve\unused.wad;\maps\LQ_HL.WAD;";
const RENDERERS: [&str; 2] = ["ge", "span"];

/// A village square, whose textures are in a WAD.
fn village(keys: &str) -> Option<TestDir> {
    let test_dir = game()?;
    let world = format!("classname=worldspawn,{WADS},{keys}");
    test_dir.write("id1/maps/village.bsp", with_entities("goldsrc/hl_lqdm1.bsp", &[&world, START]));
    test_dir.copy(&shared_data()?.join("goldsrc/lq_hl.wad"), "id1/lq_hl.wad");
    Some(test_dir)
}

const SQUARE: &str = "+preset classic +map village";

#[test]
fn a_level_has_its_wads_textures_its_light_and_a_painted_sky_in_both_renderers() {
    let Some(test_dir) = village("skyname=desert") else { return };
    let arguments = bare(3, SQUARE);
    if let Some(emulator) = Emulator::find() {
        emulator.run(&test_dir, &arguments).succeeded().screenshot().assert_is_golden("goldsrc");
    }
    let [ge, span] =
        RENDERERS.map(|renderer| run(&test_dir, &format!("--renderer {renderer} {SQUARE}")));
    ge.screenshot().assert_is_near_golden("goldsrc", Tolerance::GE_MODEL);
    test_dir.assert_gpu_is_near_golden(&arguments, "goldsrc");
    span.screenshot().assert_is_golden("goldsrc-span");
    assert_eq!(ge.report().state_hash, span.report().state_hash);
    assert!(!ge.log.contains("wad"), "a WAD that is not needed is not missed: {}", ge.log);
}

#[test]
fn a_wad_that_is_missing_or_damaged_is_named_and_what_was_cooked_follows_it() {
    let Some(test_dir) = village("message=Village") else { return };
    let (whole, wad) = (run(&test_dir, SQUARE), test_dir.take("id1/lq_hl.wad").unwrap());
    for renderer in RENDERERS {
        let outcome = run(&test_dir, &format!("--renderer {renderer} {SQUARE}"));
        assert!(outcome.log.contains("LQ_HL.WAD is missing"), "{}", outcome.log);
        assert!(outcome.screenshot().difference(whole.screenshot()).mean > 10.0);
    }
    test_dir.write("id1/maps/lq_hl.wad", &wad[..wad.len() / 2]);
    assert!(run(&test_dir, SQUARE).log.contains("LQ_HL.WAD is cut short"));

    let mut paler = wad.clone();
    // Each lump ends with its palette.
    let directory: u32 = bytemuck::pod_read_unaligned(&wad[8..12]);
    for entry in wad[directory as usize..].chunks(32) {
        let [start, len]: [u32; 2] = bytemuck::pod_read_unaligned(&entry[..8]);
        paler[(start + len) as usize - 768..][..760].iter_mut().for_each(|level| *level |= 0x80);
    }
    test_dir.write("id1/maps/lq_hl.wad", paler);
    assert!(run(&test_dir, SQUARE).screenshot().difference(whole.screenshot()).mean > 10.0);
    test_dir.write("id1/maps/lq_hl.wad", wad);
    run(&test_dir, SQUARE).screenshot().assert_is_near(
        whole.screenshot(),
        Tolerance::EXACT,
        "cooked",
    );
}

#[test]
fn a_sky_box_has_rt_in_the_east_and_bk_in_the_north_in_both_renderers() {
    let Some(test_dir) = village("skyname=plain") else { return };
    write_sky(&test_dir, "plain");
    for renderer in RENDERERS {
        let view = "+map village +setpos 720 -1168 420 -30 45 0";
        let outcome = run(&test_dir, &format!("--renderer {renderer} {view}"));
        // Each side has its strongest channel, which is all that the game's palette can promise.
        let strongest =
            |[x, y]: [usize; 2]| (0..3).max_by_key(|&at| outcome.screenshot().pixel(x, y)[at]);
        assert_eq!(
            [[300, 150], [180, 150], [240, 10]].map(strongest),
            [0, 1, 2].map(Some),
            "{renderer}"
        );
        // The walls' white tops meet in a corner that is 35 degrees up.
        let is_white =
            |[x, y]: [usize; 2]| outcome.screenshot().pixel(x, y).iter().all(|&it| it > 200);
        assert_eq!(
            [[232, 118], [248, 118], [232, 160]].map(is_white),
            [true, true, false],
            "{renderer}"
        );
        if renderer == "ge" {
            assert_colour(outcome.screenshot(), [300, 150], [200, 40, 40], 9);
        }
    }
}

#[test]
fn textures_that_do_not_fit_lose_their_top_mip() {
    let Some(test_dir) = village("message=Village") else { return };
    // Every texture becomes 512 by 512 and orange, which is more than the whole block.
    let wad = test_dir.read("id1/lq_hl.wad").unwrap();
    let directory: u32 = bytemuck::pod_read_unaligned(&wad[8..12]);
    let mips = [40u32, 40 + 0x4_0000, 40 + 0x5_0000, 40 + 0x5_4000];
    let header = [&[0; 16], bytemuck::bytes_of(&[512u32; 2]), bytemuck::bytes_of(&mips)].concat();
    let lump = [header, vec![0; 0x5_5000 + 2], [200, 100, 0].repeat(256)].concat();
    let mut big = [&wad[..8], &(12 + lump.len() as u32).to_le_bytes(), &lump].concat();
    for entry in wad[directory as usize..].chunks(32) {
        big.extend([bytemuck::bytes_of(&[12, lump.len() as u32]), &entry[8..]].concat());
    }
    let memory = 11;
    assert!((wad.len() - directory as usize) / 32 * lump.len() > memory << 20);
    test_dir.write("id1/lq_hl.wad", big);
    for renderer in RENDERERS {
        let outcome = run(
            &test_dir,
            &format!("--memory {memory} --renderer {renderer} +r_fullbright 1 {SQUARE}"),
        );
        assert_colour(outcome.screenshot(), [240, 260], [200, 100, 0], 45);
    }
}
