//! What other people's maps ask for, tried on altered copies of the built-in ones.

use temblor_assets::Image;
use temblor_assets::write::{Lump, wad3};
use temblor_tests::map_with;

use super::*;

/// A folder whose `maps/odd.bsp` is a built-in map with changes, and with more entities. The keys of
/// each of those are in one text, with no quotes, and a comma after each value.
fn odd(map: &str, changes: &[(&str, &str)], entities: &[&str]) -> TestDir {
    let pair =
        |pair: &str| pair.split_once(' ').map(|(key, value)| format!("\"{key}\" \"{value}\"\n"));
    let entity =
        |keys: &&str| format!("{{\n{}}}\n", keys.split(", ").filter_map(pair).collect::<String>());
    let added = format!("{}\0", entities.iter().map(entity).collect::<String>());
    let test_dir = TestDir::new();
    test_dir.write("strike/maps/odd.bsp", map_with(map, &[changes, &[("\0", &added)]].concat()));
    test_dir
}

fn play_odd(test_dir: &TestDir, script: impl FnOnce(&mut Seat<'_>) + Send) {
    test_dir.sit("--game strike --no-draw +bots 0 +map odd", |seat| {
        seat.wait(UNTIL_LIVE);
        script(seat)
    });
}

const NO_BUYING: &str = "classname info_map_parameters, buying 3";

#[test]
fn a_gun_on_the_floor_is_there_for_each_round() {
    let sniper = "classname armoury_entity, item 10, origin -144 -240 48";
    play_odd(&odd("kasbah", &[], &[NO_BUYING, sniper]), |seat| {
        for _ in 0..2 {
            assert_eq!([own(seat, "shop_row"), own(seat, "magazine")], [0.0, 15.0]);
            stand(seat, [14.0, 16.0], 32.0, [0.0; 2]);
            assert_eq!(own(seat, "magazine"), 5.0);
            seat.ask("kill");
            seat.wait(8 * 60);
        }
    });
}

#[test]
fn a_map_may_strip_and_equip_its_soldiers() {
    let entities = [
        NO_BUYING,
        "classname multi_manager, targetname game_playerspawn, strip 0, kit 0.5",
        "classname player_weaponstrip, targetname strip",
        "classname game_player_equip, targetname kit, spawnflags 1, weapon_m3 1, item_kevlar 1",
    ];
    play_odd(&odd("kasbah", &[], &entities), |seat| {
        let kit = ["magazine", "armorvalue", "sidearm"].map(|field| own(seat, field));
        assert_eq!(kit, [8.0, 100.0, 0.0]);
    });
}

#[test]
fn a_buy_zone_that_is_nowhere_near_the_starts_shuts_the_shop() {
    odd("kasbah", &[("func_bomb_target", "func_buyzone")], &[]).sit(
        "--game strike --no-draw +bots 0 +map odd",
        |seat| {
            seat.wait(110);
            assert_eq!([own(seat, "alive"), own(seat, "shop_row")], [1.0, 0.0]);
        },
    );
}

#[test]
fn bots_go_round_walls_that_are_entities() {
    // The boxes of the sites, which are 96 high, become solid.
    let test_dir = odd("kasbah", &[("func_bomb_target", "func_wall")], &[]);
    let outcome = simulate(
        &test_dir,
        "--frames 7000 +bots 3 +spectate 1 +match_mode 1 +developer 1 +map odd",
    );
    assert!(outcome.report().count("kills") > 2.0);
    assert_eq!(outcome.report().count("stuck_bots"), 0.0, "{}", outcome.log);
}

#[test]
fn starts_may_stand_on_an_entity_over_a_long_drop() {
    // The sites' boxes are lifted to a floor far over the ground, and each team has one start there.
    let floors =
        ("\"func_bomb_target\"", "\"func_breakable\"\n\"health\" \"500\"\n\"origin\" \"0 0 260\"");
    let starts = [
        "classname info_player_deathmatch, origin -1248 960 440",
        "classname info_player_start, origin 1200 1050 500",
    ];
    let test_dir = odd("kasbah", &[floors, ("info_player_", "info_null\"\n\"was\" \"")], &starts);
    play_odd(&test_dir, |seat| {
        assert_eq!(
            [own(seat, "alive"), numbers(seat, 1, "origin")[2].round()],
            [1.0, 128.0 + 260.0 + 36.0]
        );
    });
}

#[test]
fn a_missing_wad_is_named_on_the_screen() {
    let Some(test_dir) = with_shared_maps("cstrike") else { return };
    test_dir.take("cstrike/lq_hl.wad");
    test_dir.sit("--game strike +bots 0 +map hl_lqdm1", |seat| {
        seat.wait(5);
        seat.see("lq_hl.wad");
        seat.screen().assert_is_golden("strike-no-wad");
    });
}

/// A picture of 64 by 32 whose upper left quarter is red paint.
#[test]
fn every_missing_wad_is_named_on_the_screen() {
    let Some(test_dir) = with_shared_maps("cstrike") else { return };
    let mut level = test_dir.take("cstrike/maps/hl_lqdm1.bsp").unwrap();
    let at = level.windows(10).position(|it| it == b"lq_hl.wad;").unwrap();
    level[at..][..10].copy_from_slice(b"one;other;");
    test_dir.write("cstrike/maps/hl_lqdm1.bsp", level);
    test_dir.sit("--game strike +bots 0 +map hl_lqdm1", |seat| {
        seat.wait(5);
        seat.see("one.wad is missing. other.wad is missing.");
    });
}

fn decals_wad() -> Vec<u8> {
    let mips = [0, 1, 2, 3].map(|mip| {
        let [width, height] = [64 >> mip, 32 >> mip];
        Image::from_fn(width, height, |x, y| 254 * u8::from(2 * x < width && 2 * y < height))
    });
    wad3(&[Lump::texture("{Sign", &mips).with_palette(&[255, 0, 0].repeat(256))])
}

/// Looks straight down at some level ground, with north at the top.
const OVER_GROUND: &str = "--game strike +con_notifytime 0 +bots 0 +r_drawviewmodel 0 +map odd";
const EYE: &str = "+setpos -144 -240 132 89 90 0";

#[test]
fn a_decal_of_the_maps_own_lies_as_its_floors_texture_does() {
    let test_dir = odd("kasbah", &[], &["classname infodecal, texture {SIGN, origin -144 -240 33"]);
    let look = || test_dir.run_on_desktop(&format!("--frames 2 {OVER_GROUND} {EYE}")).succeeded();
    assert!(look().log.contains("decals.wad is missing"));
    test_dir.write("cstrike/decals.wad", decals_wad());
    let outcome = look();
    let is_red =
        |[x, y]: [usize; 2]| matches!(outcome.screenshot().pixel(x, y), [100..=255, 0..20, 0..20]);
    assert_eq!(
        [[220, 126], [260, 126], [220, 146], [220, 80]].map(is_red),
        [true, false, false, false]
    );
}

#[test]
fn a_texture_whose_name_starts_with_scroll_moves_and_no_other_does() {
    let test_dir = odd("kasbah", &[], &[]);
    let has_moved = || {
        let [early, late] = [2, 12].map(|frames| {
            test_dir.run_on_desktop(&format!("--frames {frames} {OVER_GROUND} {EYE}")).succeeded()
        });
        (150..220).any(|x| early.screenshot().pixel(x, 190) != late.screenshot().pixel(x, 190))
    };
    assert!(!has_moved());
    let mut level = test_dir.read("strike/maps/odd.bsp").unwrap();
    let number =
        |level: &[u8], at: usize| u32::from_le_bytes(level[at..][..4].try_into().unwrap()) as usize;
    let textures = number(&level, 4 + 2 * 8);
    for index in 1..=number(&level, textures) {
        let name = textures + number(&level, textures + 4 * index);
        if level[name..].starts_with(b"sand") {
            level[name..][..7].copy_from_slice(b"SCROLL\0");
        }
    }
    test_dir.write("strike/maps/odd.bsp", level);
    assert!(has_moved());
}

#[test]
fn a_conveyor_carries_whoever_stands_on_it() {
    let belts = ("\"func_bomb_target\"", "\"func_conveyor\"\n\"speed\" \"40\"\n\"angle\" \"90\"");
    play_odd(&odd("kasbah", &[belts], &[]), |seat| {
        seat.ask("setpos -1248 960 170; noclip 0");
        seat.wait(20);
        let before = numbers(seat, 1, "origin");
        seat.wait(60);
        let after = numbers(seat, 1, "origin");
        assert!((after[1] - before[1] - 40.0).abs() < 3.0 && after[0] == before[0], "{after:?}");
    });
}

#[test]
fn a_bot_takes_a_lift_to_a_site_that_has_no_other_way_up() {
    let entities = [
        "classname info_player_deathmatch, origin 250 60 40",
        "classname info_bomb_target, origin 304 352 240",
    ];
    let arguments = "--frames 4000 +bots 1 +spectate 1 +developer 1 +map odd";
    let outcome = simulate(&odd("start", &[], &entities), arguments);
    let counts = ["plants", "stuck_bots"].map(|name| outcome.report().count(name));
    assert_eq!(counts, [1.0, 0.0], "{}", outcome.log);
}

#[test]
fn a_bot_presses_the_button_of_a_lift_that_is_a_door() {
    let door = "\"func_door\"\n\"angle\" \"-2\"\n\"spawnflags\" \"1\"\n\"targetname\" \"lift\"";
    let entities = [
        "classname info_player_deathmatch, origin 250 60 40",
        "classname info_bomb_target, origin 304 352 240",
        "classname func_button, model *5, origin -620 66 -96, angle 90, target lift",
    ];
    let test_dir = odd("start", &[("\"func_plat\"", door)], &entities);
    let outcome = simulate(&test_dir, "--frames 4000 +bots 1 +spectate 1 +developer 1 +map odd");
    let counts = ["plants", "stuck_bots"].map(|name| outcome.report().count(name));
    assert_eq!(counts, [1.0, 0.0], "{}", outcome.log);
}

#[test]
fn a_bot_learns_to_go_round_a_wall_that_its_chart_lacks() {
    // A site's box comes up across the middle street as each round begins. The new site is beyond it.
    let entities = [
        "classname func_wall_toggle, model *23, origin -1248 -1156 -64, spawnflags 1, targetname w",
        "classname trigger_auto, target w",
        "classname info_bomb_target, origin -96 960 69",
    ];
    let test_dir = odd("kasbah", &[("func_bomb_target", "info_null")], &entities);
    let outcome = simulate(&test_dir, "--frames 11000 +bots 1 +spectate 1 +developer 1 +map odd");
    let [plants, stuck] = ["plants", "stuck_bots"].map(|name| outcome.report().count(name));
    assert!(plants > 0.0 && stuck == 0.0, "{}", outcome.log);
}

/// A box over the cell in which `stand(seat, [14.0, 16.0], ..)` puts the player.
const BOX: &str = "model *24, origin 1104 -1200 0";

#[test]
fn what_works_only_once_does_so_in_each_round() {
    let hurt = "classname game_player_hurt, targetname ouch, dmg 10";
    let trigger = format!("classname trigger_once, {BOX}, target ouch");
    // This one is sunk, to be stood on.
    let button = "classname func_button, model *24, origin 1104 -1200 -90, angle -2, lip 94, wait -1, target ouch";
    for cause in [&trigger, button] {
        play_odd(&odd("kasbah", &[], &[NO_BUYING, cause, hurt]), |seat| {
            for _ in 0..2 {
                stand(seat, [14.0, 16.0], 40.0, [0.0; 2]);
                seat.wait(90);
                assert_eq!(own(seat, "health"), 90.0, "{cause}");
                seat.ask("kill");
                seat.wait(8 * 60);
            }
        });
    }
}

#[test]
fn a_trigger_that_heals_gives_no_more_than_full_health() {
    let heal = format!("classname trigger_hurt, {BOX}, dmg -30");
    let hurt = "classname game_player_hurt, targetname game_playerspawn, dmg 40";
    play_odd(&odd("kasbah", &[], &[NO_BUYING, &heal, hurt]), |seat| {
        stand(seat, [14.0, 16.0], 32.0, [0.0; 2]);
        assert_eq!(own(seat, "health"), 90.0);
        seat.wait(130);
        assert_eq!(own(seat, "health"), 100.0);
    });
}

#[test]
fn stairs_are_charted_upwards_wherever_their_edges_fall() {
    // The stairs from the depot's tunnel have an edge just a body's reach from a cell's middle. The
    // site is at their head, and the only other way there is round by a ladder, over 2,000 units long.
    let entities = [
        "classname info_player_deathmatch, origin 480 -100 69",
        "classname info_bomb_target, origin 480 560 200",
    ];
    let changes = [("func_bomb_target", "info_null"), ("info_player_deathmatch", "info_null")];
    let line = "--game strike --no-draw +bots 1 +spectate 1 +map odd";
    odd("depot", &changes, &entities).sit(line, |seat| {
        let bot = (2..200).find(|it| seat.ask(&format!("edict {it}")).contains("Ash")).unwrap();
        for _ in 0..100 {
            seat.wait(30);
            let place = numbers(seat, bot, "origin");
            assert!(place[0] < 1000.0, "{place:?}");
            if place[2] > 190.0 {
                return;
            }
        }
        panic!("the bot is still below");
    });
}
