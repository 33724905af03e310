//! What mods' code and messages ask for.

use temblor_tests::{entity_text, real_progs, rename_in_progs, set_word, word};

use super::room::*;

/// A shared demo with one more message, a little way in.
fn demo_with(message: &[u8]) -> Vec<u8> {
    let demo = shared("demo1.dem");
    let first = demo.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let at = (0..20).fold(first, |at, _| at + 16 + word(&demo, at));
    let length = (message.len() as u32).to_le_bytes();
    [&demo[..at], &length, &demo[at + 4..at + 16], message, &demo[at..]].concat()
}

fn demo_player() -> Option<Mod> {
    let game = Mod::new()?;
    game.0.pack(&temblor_testkit::shared_data()?.join("id1"), "id1/pak0.pak");
    Some(game)
}

#[test]
fn the_later_messages_work_under_protocol_15() {
    let Some(game) = demo_player() else { return };
    let show = |message: &[u8]| {
        let outcome =
            game.put("d.dem", demo_with(message)).run("--frames 22", "timedemo d\nw10;w10;w10");
        outcome.succeeded().screenshot().clone()
    };
    let plain = show(&[1]);
    assert!(show(b"\x25\0") == plain && show(b"\x34FOUND_IT\0") == plain);
    assert!(show(&[40]) != plain, "the screen flashes");
    let [red, green, _] = mean(&show(&[41, 255, 255, 0, 0, 0, 0]), [235, 130]);
    assert!(red > green + 80, "{red} {green}");
}

#[test]
fn a_long_centred_message_is_shown_to_its_end() {
    let Some(game) = demo_player() else { return };
    let [first, second] = ["at once", "in turn"].map(|end| {
        let message =
            format!("\x1aThe gate opens when the two levers beside the bridge are down {end}\0");
        game.put("d.dem", demo_with(message.as_bytes()));
        game.run("--frames 40", "timedemo d\nw10;w10;w10;w10;w10").succeeded().screenshot().clone()
    });
    assert!(first != second);
}

#[test]
fn the_view_keeps_the_pitch_that_setpos_gave() {
    let Some(game) = Mod::new() else { return };
    game.with(&Lumps::room("", &[]));
    let script = "map t; w10; setpos -1024 -688 24 30 180 0; noclip 0; +forward";
    game.run("--no-draw", &format!("{script}\n{}\nsave a", "w10;".repeat(12))).succeeded();
    let save = game.saved("a");
    let pitch = save.split("\"v_angle\" \"").nth(1).unwrap().split(' ').next().unwrap();
    assert!((pitch.parse::<f32>().unwrap() - 30.0).abs() < 1.5, "{pitch}");
}

#[test]
fn a_slow_lift_takes_its_rider_all_the_way_unhurt() {
    let (Some(game), Some(progs)) = (demo_player(), real_progs()) else { return };
    game.0.copy(&progs, "t/progs.dat");
    for (floor, height, speed) in [(2048, 400, 20), (1000, 1000, 40)] {
        // The world gets an empty hull, to leave room for the ride.
        let mut level = Lumps::of("lqdm11");
        let empty = level.0[CLIP_NODES].len() / 8;
        level.0[CLIP_NODES].extend([0, 0, 0, 0, 255, 255, 255, 255]);
        [40, 44].into_iter().for_each(|at| set_word(&mut level.0[SUBMODELS], at, empty));
        let corner = |at: usize| f32::from_bits(word(&level.0[SUBMODELS], 3 * 64 + 4 * at) as u32);
        let place = [-320.0, 1056.0, floor as f32 + 30.0];
        let [x, y, z] = [0, 1, 2].map(|at| place[at] - (corner(at) + corner(at + 3)) / 2.0);
        let (bottom, lip) = (floor - 416, 416 - height);
        level.0[ENTITIES] = entity_text(&[
            "classname=worldspawn",
            &format!("classname=info_player_start,origin=-320 1056 {}", place[2]),
            &format!(
                "classname=func_door,model=*1,angle=-1,origin=0 0 {bottom},lip={lip},speed={speed},wait=1000,targetname=lift"
            ),
            &format!("classname=trigger_once,model=*3,origin={x} {y} {z},target=lift,delay=1"),
        ]);
        let ride = "w10\n".repeat((height * 8 / speed + 30) as usize);
        game.with(&level).run("--no-draw", &format!("map t\n{ride}save end")).succeeded();
        let save = game.saved("end");
        let player =
            save.split('}').find(|block| block.contains("\"classname\" \"player\"")).unwrap();
        let last_of = |key: &str| {
            let value = player.split(&format!("\"{key}\" \"")).nth(1).unwrap().split('"').next();
            value.unwrap().rsplit(' ').next().unwrap().parse::<f32>().unwrap().round() as i32
        };
        assert_eq!([last_of("origin") - 24 - floor, last_of("health")], [height, 100]);
    }
}

#[test]
fn a_prompt_is_shown_and_answered_by_moves_or_by_number_until_it_is_cleared() {
    let Some(game) = Mod::new() else { return };
    let bare = game.with(&Lumps::room("", &[])).look("", "");
    let probes = ["think=ProbePrompt,nextthink=1.5", "think=ProbeNoPrompt,nextthink=3"];
    let probes = probes.map(|keys| format!("classname=probe,{keys}"));
    game.with(&Lumps::room("", &[&probes[0], &probes[1]]));
    assert!(distance(&game.look("", ""), &bare) > 20_000.0);
    let tap = |button: &str| format!("+{button}; wait; wait; -{button}; wait; wait;");
    for (answer, fired) in [
        (tap("back") + &tap("jump"), [1, 0]),
        (tap("forward") + &tap("attack"), [0, 1]),
        ("impulse 3; wait; wait;".into(), [0, 1]),
        ("w10;".repeat(9) + &tap("back") + &tap("jump"), [0, 0]),
    ] {
        game.run("--no-draw", &format!("map t; w10; w10; w10; {answer} save a")).succeeded();
        let count =
            |model: &str| game.saved("a").matches(&format!("\"progs/{model}.mdl\"")).count();
        assert_eq!(["grenade", "missile"].map(count), fired, "{answer}");
    }
}

#[test]
fn a_game_hears_its_own_commands_and_passes_the_rest_on() {
    let Some(game) = Mod::new() else { return };
    let mut progs = game.0.read("t/progs.dat").unwrap();
    rename_in_progs(&mut progs, "XX_ParseClientCommand", "SV_ParseClientCommand");
    game.put("progs.dat", progs).with(&Lumps::room("", &[]));
    let log =
        game.run("--no-draw", "map t; w10; cmd hello; cmd nonsense; say hi; w10").succeeded().log;
    let parts = ["heard player", "Unknown command \"nonsense\"", "player: hi"];
    assert!(parts.iter().all(|part| log.contains(part)) && !log.contains("\"hello"), "{log}");
}
