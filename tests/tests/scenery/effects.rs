//! Coloured light, fog, sky boxes, clear water and see-through entities.

use temblor_tests::{Emulator, TestDir, Tolerance};

use super::{assert_colour, bare, game, run, with_entities, write_sky};

const LEVEL: &str = "id1/maps/lq_e0m6.bsp";
const START: &str = "classname=info_player_start,origin=0 -3300 104,angle=90";
/// Each effect's setting, which is also the name of its golden.
const SETTINGS: [&str; 5] = ["colouredlight", "fog", "skybox", "clearwater", "alpha"];
/// A pixel of the sky, from the start.
const SKY: [usize; 2] = [100, 40];

/// A pool before a temple, with see-through doors and a ghost around it. Its light is red below a
/// level of 128 and blue above.
fn garden(keys: &str) -> Option<TestDir> {
    let test_dir = game()?;
    let entities = [
        &format!("classname=worldspawn,{keys}"),
        START,
        "classname=func_illusionary,model=*1,origin=-230 -1130 0,alpha=0.5",
        "classname=func_wall,model=*2,origin=-80 -1050 0,rendermode=2,renderamt=160",
        "classname=func_wall,model=*1,origin=90 -1050 0,rendermode=5,renderamt=255",
        "classname=func_wall,model=*2,origin=230 -1130 0,rendermode=1,renderamt=128",
        "classname=func_wall,model=*1,origin=-32 -1250 0,rendermode=4",
        "classname=monster_army,origin=-20 -3040 130,angle=270,alpha=0.5",
    ];
    let level = with_entities(LEVEL, &entities);
    let [offset, len]: [u32; 2] = bytemuck::pod_read_unaligned(&level[4 + 8 * 8..][..8]);
    let greys = level[offset as usize..][..len as usize].iter();
    let colours =
        greys.flat_map(|&it| if it < 128 { [it, it / 2, it / 2] } else { [it / 2, it / 2, it] });
    test_dir.write(
        "id1/maps/garden.lit",
        b"QLIT\x01\0\0\0".iter().copied().chain(colours).collect::<Vec<_>>(),
    );
    test_dir.write("id1/maps/garden.bsp", level);
    write_sky(&test_dir, "plain_");
    Some(test_dir)
}

const ALL_KEYS: &str = "_fog=0.04 0.8 0.8 0.7,sky=plain_,wateralpha=0.3";

#[test]
fn each_effect_has_its_golden_and_leaves_the_state_alone() {
    let Some(test_dir) = garden(ALL_KEYS) else { return };
    let classic = run(&test_dir, "+preset classic +map garden");
    for setting in SETTINGS {
        let one = run(&test_dir, &format!("+preset classic +r_{setting} 1 +map garden"));
        assert_eq!(one.report().state_hash, classic.report().state_hash, "{setting}");
        assert!(one.screenshot().difference(classic.screenshot()).outliers > 0.005, "{setting}");
        one.screenshot().assert_is_golden(&format!("level-{setting}"));
    }
}

#[test]
fn all_of_them_look_the_same_in_ppsspp() {
    let Some(test_dir) = garden(ALL_KEYS) else { return };
    let others: String = SETTINGS.map(|setting| format!("+r_{setting} 1 ")).concat();
    let arguments = bare(3, &format!("+cook_limit 0 +preset classic {others}+map garden"));
    if let Some(emulator) = Emulator::find() {
        emulator
            .run(&test_dir, &arguments)
            .succeeded()
            .screenshot()
            .assert_is_golden("level-effects");
    }
    let desktop = test_dir.run_on_desktop(&arguments).succeeded();
    desktop.screenshot().assert_is_near_golden("level-effects", Tolerance::GE_MODEL);
    test_dir.assert_gpu_is_near_golden(&arguments, "level-effects");
}

#[test]
fn a_demo_keeps_what_is_see_through() {
    let Some(test_dir) = garden("message=Garden") else { return };
    test_dir.run_on_desktop(&bare(12, "--no-draw +record glass garden")).succeeded();
    let [blended, solid] =
        [1, 0].map(|on| run(&test_dir, &format!("+r_alpha {on} +playdemo glass")));
    assert!(blended.screenshot().difference(solid.screenshot()).outliers > 0.005);
}

#[test]
fn thick_fog_is_its_own_colour_however_dark_the_wall_and_covers_half_of_the_sky() {
    let Some(test_dir) = garden("fog=1 1 0.5 0,sky=plain") else { return };
    let outcome = run(&test_dir, "+map garden");
    assert_colour(outcome.screenshot(), [240, 130], [255, 128, 0], 12);
    // The north side of the box is (40, 200, 40).
    assert_colour(outcome.screenshot(), SKY, [147, 164, 20], 12);
}

#[test]
fn a_level_goes_on_without_a_sky_box_or_a_lit_file_that_cannot_be_used() {
    let Some(test_dir) = garden("sky=absent") else { return };
    let plain = run(&test_dir, "+r_colouredlight 0 +r_skybox 0 +map garden");
    test_dir.write("id1/maps/garden.lit", b"QLIT\x01\0\0\0abc");
    let outcome = run(&test_dir, "+map garden");
    assert!(outcome.log.contains("gfx/env/absentrt.tga is missing"), "{}", outcome.log);
    assert!(outcome.log.contains("maps/garden.lit is not the coloured light"), "{}", outcome.log);
    outcome.screenshot().assert_is_near(plain.screenshot(), Tolerance::EXACT, "plain");
}

#[test]
fn a_level_goes_on_in_grey_if_the_end_of_its_lit_file_cannot_be_read() {
    let Some(test_dir) = garden("message=Garden") else { return };
    let len = test_dir.read("id1/maps/garden.lit").unwrap().len() as u32;
    let play = |colours: u8| {
        let start = "--game id1 +cook_limit 0 +con_notifytime 0";
        test_dir.sit_down(&format!("{start} +r_colouredlight {colours} +map garden"), |seat| {
            seat.machine().bad_byte = Some([len, len - 1]);
            seat.wait(12);
            (seat.screen(), seat.log().contains("maps/garden.lit"))
        })
    };
    let [(plain, false), (damaged, true)] = [0, 1].map(play) else { panic!("the wrong warnings") };
    damaged.assert_is_near(&plain, Tolerance::EXACT, "plain");
}

#[test]
fn cooked_light_follows_its_lit_file_and_the_gamma() {
    let Some(test_dir) = garden("message=Garden") else { return };
    let first = run(&test_dir, "+map garden");
    run(&test_dir, "+map garden").screenshot().assert_is_near(
        first.screenshot(),
        Tolerance::EXACT,
        "cooked",
    );
    let mut lit = test_dir.read("id1/maps/garden.lit").unwrap();
    lit[8..].as_chunks_mut().0.iter_mut().for_each(|it: &mut [u8; 3]| *it = [it[0].max(it[2]); 3]);
    test_dir.write("id1/maps/garden.lit", lit);
    // These colours are the level's own greys, so only their five bits tell them apart.
    let [coloured, grey] =
        [1, 0].map(|on| run(&test_dir, &format!("+gamma 0.6 +r_colouredlight {on} +map garden")));
    let difference = coloured.screenshot().difference(grey.screenshot());
    assert!(difference.mean < 2.0, "{difference:?}");
}

#[test]
fn an_explosions_light_is_orange_and_leaves_the_state_alone() {
    let Some(test_dir) = garden("message=Garden") else { return };
    let lit = test_dir.read("id1/maps/garden.lit").unwrap();
    test_dir.write("id1/maps/garden.lit", [&lit[..8], &vec![0; lit.len() - 8]].concat());
    let shot = "+setpos 0 -2200 150 50 90 0 +impulse 7";
    let arguments = bare(12, &format!("+host_framerate 0.02 +map garden {shot}"));
    let outcome = test_dir.run_on_desktop(&arguments).succeeded();
    let row = (0..480).map(|x| outcome.screenshot().pixel(x, 230).map(u32::from));
    let [red, green, blue] = row.fold([0; 3], |sum, pixel| [0, 1, 2].map(|at| sum[at] + pixel[at]));
    assert!(red > 480 * 20 && green < red * 9 / 10 && blue < green * 3 / 4, "{red} {green} {blue}");
    outcome.screenshot().assert_is_golden("level-dynamiclight");
    let grey = test_dir.run_on_desktop(&format!("+r_colouredlight 0 {arguments}")).succeeded();
    assert_eq!(grey.report().state_hash, outcome.report().state_hash);
}

#[test]
fn water_is_opaque_where_the_visibility_data_stops_at_it() {
    let Some(test_dir) = garden("wateralpha=0.3") else { return };
    // Each liquid leaf is given the visible set of the lump's last byte, which has nothing in it.
    let mut level = test_dir.read("id1/maps/garden.bsp").unwrap();
    let lump =
        |number: usize| -> [u32; 2] { bytemuck::pod_read_unaligned(&level[4 + 8 * number..][..8]) };
    let ([sets, sets_len], [leaves, len]) = (lump(4), lump(10));
    level[(sets + sets_len) as usize - 1] = 0;
    for leaf in
        level[leaves as usize..][..len as usize].chunks_mut(28).filter(|leaf| leaf[0] < 0xfe)
    {
        leaf[4..8].copy_from_slice(&(sets_len - 1).to_le_bytes());
    }
    test_dir.write("id1/maps/garden.bsp", level);
    let [on, off] = [1, 0].map(|on| run(&test_dir, &format!("+r_clearwater {on} +map garden")));
    on.screenshot().assert_is_near(off.screenshot(), Tolerance::EXACT, "opaque");
}
