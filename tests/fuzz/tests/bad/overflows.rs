//! The rows of `docs/reference/limits.md` whose excess is dropped and counted. Play goes on.

use std::mem::offset_of;

use temblor_base::Vec3;
use temblor_fuzz::{Played, Trial, samples};
use temblor_protocol::ServerMessage::{self, *};
use temblor_protocol::{Beam, EntityState, EntityUpdate, TempEntity};
use temblor_quakec::Fields;

use crate::code::Code;
use crate::{PLAY, assert_warns, obey, show};

#[track_caller]
fn overflows(played: &Played) -> u64 {
    assert_eq!(played.failure, None);
    played.report["overflows"].as_u64().unwrap()
}

#[test]
fn the_first_message_too_many_is_counted() {
    let (ahead, behind) = (Vec3::new(99.0, 0.0, 40.0), Vec3::new(-900.0, 0.0, 40.0));
    let scenery = |origin| EntityState { origin, model: 3, ..Default::default() };
    let beam =
        |entity| TempEntity::Beam { kind: Beam::Lightning1, entity, start: ahead, end: ahead };
    // Each with the most that there is room for, beside what the demo has.
    let cases: [(u16, &dyn Fn(u16) -> ServerMessage<'static>); 5] = [
        (511, &|_| StaticEntity(scenery(behind))),
        (511, &|_| StaticSound { origin: ahead, sound: 1, volume: 9, attenuation: 9 }),
        (32, &|entity| ServerMessage::TempEntity(beam(entity + 9))),
        (64, &|index| TextStat { index: index as u8 + 32, text: b"a" }),
        (1, &|number| Baseline { entity: 8191 + number, state: scenery(behind) }),
    ];
    for (number, (room, message)) in cases.into_iter().enumerate() {
        let dropped = [room, room + 1]
            .map(|count| overflows(&show(Trial::new(), &Vec::from_iter((0..count).map(message)))));
        assert_eq!(dropped, [0, 1], "case {number}");
    }
}

#[test]
fn more_models_than_a_scene_or_a_view_holds_are_counted() {
    // A beam has a model for each 30 units, so these make about 700 and about 2,800.
    for count in [3, 12] {
        let (start, end) = (Vec3::new(-3000.0, 0.0, 40.0), Vec3::new(4000.0, 0.0, 40.0));
        let beam = |entity| TempEntity::Beam { kind: Beam::Lightning1, entity, start, end };
        let scenery =
            EntityState { origin: Vec3::new(99.0, 0.0, 40.0), model: 3, ..Default::default() };
        let beams = (9..9 + count).map(|entity| ServerMessage::TempEntity(beam(entity)));
        let messages = Vec::from_iter(beams.chain([StaticEntity(scenery); 500]));
        assert!(overflows(&show(Trial::new(), &messages)) > 0);
    }
}

#[test]
fn a_games_scenery_and_messages_beyond_their_tables_are_counted_and_named() {
    type Body = fn(&mut Code, u16);
    let cases: [(f32, Body, &str); 2] = [
        (
            513.0,
            |code, _| {
                let entity = code.call(14, &[]);
                code.call(69, &[entity]);
            },
            "static entities",
        ),
        (
            8193.0,
            |code, _| {
                let [to_all, nothing] = [2.0, 1.0].map(|number| code.number(number));
                code.call(52, &[to_all, nothing]);
            },
            "messages",
        ),
    ];
    for (count, body, what) in cases {
        let played = Code::new().repeat(count, body).spawn();
        assert_warns(&played, &format!("The game has too many {what}: some were dropped."));
        assert_eq!(overflows(&played), 1, "{what}");
    }
}

#[test]
fn triggers_beyond_those_that_one_entity_can_touch_are_counted_and_named() {
    let mut code = Code::new();
    let (touch, [one, tossed, place]) =
        (code.end("Touch"), [1.0, 6.0, 40.0].map(|it| code.number(it)));
    code.repeat(129.0, |code, _| {
        let trigger = code.call(14, &[]);
        code.set(trigger, offset_of!(Fields, solid), one);
        code.set(trigger, offset_of!(Fields, touch), touch);
        code.call(2, &[trigger, place]);
    });
    let (body, boxed, crawl) = (code.call(14, &[]), code.number(2.0), code.number(80.0));
    code.set(body, offset_of!(Fields, solid), boxed);
    code.set(body, offset_of!(Fields, movetype), tossed);
    code.set(body, offset_of!(Fields, velocity) + 8, crawl);
    code.call(2, &[body, place]);
    assert_warns(&code.spawn(), "The game has too many triggers in one place");
}

#[test]
fn a_hud_that_draws_more_than_a_frame_holds_is_counted() {
    // `drawfill` for draw commands, and `drawrawstring` of 40 characters for those.
    for (builtin, times) in [(323, 513.0), (321, 65.0)] {
        let mut code = Code::new();
        let (eight, text) = (code.number(8.0), code.text(&"a".repeat(40)));
        let second = if builtin == 321 { text } else { eight };
        code.repeat(times, |code, _| _ = code.call(builtin, &[eight, second, eight, eight]));
        assert!(overflows(&code.draw()) > 0, "{builtin}");
    }
}

#[test]
fn entities_beyond_those_that_a_tick_holds_are_counted() {
    let state = EntityState { origin: Vec3::new(-900.0, 0.0, 40.0), ..Default::default() };
    let update =
        |entity| Entity(EntityUpdate::between(entity, &Default::default(), &state, 0, false));
    // The demo has the first five.
    let dropped = [640, 641]
        .map(|last| overflows(&show(Trial::new(), &Vec::from_iter((6..=last).map(update)))));
    assert_eq!(dropped, [0, 1]);
}

#[test]
fn more_models_than_protocol_15_numbers_play_under_666_and_are_an_error_under_15() {
    // With the room, these are 256. Its door gives up its number.
    let [picked, old] = [0, 15].map(|protocol| {
        let (mut code, mut trial) = (Code::new(), Trial::new());
        for name in (0..255).map(|number| format!("{number}.spr")) {
            let text = code.text(&name);
            code.call(20, &[text]);
            trial = trial.with(&format!("strike/{name}"), samples::sprite());
        }
        code.end("worldspawn");
        trial
            .with("strike/progs.dat", code.file.file())
            .play(&format!("{PLAY} +cl_nocsqc 1 +sv_protocol {protocol} +map room"))
    });
    assert_eq!(overflows(&picked), 0);
    assert!(old.failure.unwrap().contains("256 models, and protocol 15 has room for 255"));
}

#[test]
fn commands_beyond_what_the_server_hears_in_a_tick_are_counted() {
    let line = format!("cmd {}\n", "a".repeat(900));
    assert_eq!([2, 3].map(|count| overflows(&obey(&line.repeat(count)))), [0, 1]);
}
