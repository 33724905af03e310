//! Bad games, levels and input: an error that says what is wrong, and never a panic.

use temblor_base::Random;
use temblor_server::Var;
use temblor_server::{Arrival, ServerError};
use temblor_shared::SharedVar;
use temblor_testkit::damaged_copies;

use crate::rig::{Rig, TEST_PROGS, built_in_file, hall_with};
use crate::{BODY, HALL, probe};

fn play(rig: &mut Rig, entities: &str, ticks: usize) -> Result<(), ServerError> {
    rig.enter_hall(HALL, entities)?;
    (0..ticks).try_for_each(|_| rig.try_tick())
}

fn failure(entities: &str) -> String {
    let mut rig = Rig::new();
    rig.exec("max_edicts 4000");
    let error = play(&mut rig, entities, 30).unwrap_err();
    assert!(!rig.server.is_running() && !rig.server.is_loading());
    play(&mut rig, "", 1).expect("the next game runs");
    error.to_string()
}

#[test]
fn a_fault_in_the_game_names_its_function() {
    for (function, problem) in [
        ("FailOutright", "stops the game with \"no way on\""),
        ("FailLatePrecache", "precaches late.wav after the level has begun"),
        ("FailUnknownModel", "uses unknown.mdl without precaching it"),
        ("FailInsideOut", "passes a box that is inside out"),
        ("FailWorld", "assigns to a field of the world"),
        ("FailBuiltin", "calls no_engine_has_this, built-in 9999, which Temblor lacks"),
        ("FailNoPlayer", "passes an entity that is not a player"),
        ("FailForEver", "is stuck in a loop"),
        (
            "FailCrowd",
            "needs more entities than this level's 4,000. Raise max_edicts, and load it again",
        ),
    ] {
        assert_eq!(failure(&probe(function, "")), format!("progs.dat: {function} {problem}."));
    }
}

#[test]
fn a_bad_entity_is_named_or_else_its_file_is() {
    for (entities, error) in [
        (
            "{ classname probe nextthink 1.5 }",
            "progs.dat: probe calls a function that does not exist.",
        ),
        (
            "{ classname probe movetype 77 }",
            "progs.dat gives \"probe\" the movetype 77, which it cannot have.",
        ),
        ("{ classname probe model absent.mdl }", "absent.mdl is missing."),
        ("{ classname probe model *77 }", "*77 is not a brush model of this level."),
        ("{ classname probe", "maps/hall.bsp is damaged: an entity does not end with }."),
    ] {
        assert_eq!(failure(entities), error);
    }
}

#[test]
fn a_touch_that_sets_itself_off_is_stopped_within_half_of_the_psps_stack() {
    let body = format!("origin \"100 0 25\" {BODY}");
    let trigger = format!("{{ classname probe solid 1 touch FailEcho {body} }}");
    let mut rig = Rig::hall(HALL, &(probe("ProbeStep", &format!("solid 3 {body}")) + &trigger));
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let outcome = thread.spawn(move || (0..30).try_for_each(|_| rig.try_tick())).unwrap().join();
    let error = outcome.unwrap().unwrap_err();
    assert_eq!(error.to_string(), "progs.dat: FailEcho nests its calls too deeply.");
}

#[test]
fn a_file_of_the_wrong_kind_and_a_lack_of_memory_are_named() {
    let error = |rig: &mut Rig| rig.load("start", Arrival::NewGame).unwrap_err().to_string();
    let mut rig = Rig::new();
    rig.platform.put("id1/progs.dat", &TEST_PROGS[..100]);
    assert_eq!(error(&mut rig), "progs.dat is cut short or damaged. Copy it again.");
    rig.platform.put("id1/maps/start.bsp", built_in_file("progs/blast.spr"));
    assert_eq!(error(&mut rig), "maps/start.bsp is not a level.");

    let mut rig = Rig::with_memory(600 << 10);
    rig.stock();
    assert!(error(&mut rig).starts_with("maps/start.bsp does not fit: not enough memory for"));
}

#[test]
fn damaged_games_and_levels_never_panic() {
    let level = built_in_file("maps/start.bsp");
    let (mut rig, mut survived) = (Rig::new(), 0);
    for (name, file) in [("id1/progs.dat", TEST_PROGS), ("id1/maps/start.bsp", level)] {
        for copy in damaged_copies(file).take(300) {
            rig.platform.put(name, copy);
            let entered = rig.enter("start", Arrival::NewGame);
            (rig.wish.forward, rig.wish.attack, rig.wish.impulse) = (400, true, 6);
            let played = entered.and_then(|()| (0..60).try_for_each(|_| rig.try_tick()));
            survived += usize::from(played.is_ok());
        }
        rig.platform.put(name, file);
    }
    assert!((1..600).contains(&survived), "{survived} survived");
}

#[test]
fn any_number_in_any_field_or_setting_never_panics() {
    let wild =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, 1e-40, -1.0, 0.0, 4.0, 7.0];
    let extras = r#"{ classname monster_dog origin "-100 0 25" } { classname func_plat model *4 }
        { classname monster_wizard origin "-100 90 60" } { classname item_health origin "-300 0 0" }
        { classname probe solid 4 movetype 7 model maps/box.bsp velocity "-9 0 0" nextthink 99 }"#;
    let (mut rig, mut random, mut ticks) = (Rig::new(), Random::new(5), 0);
    rig.platform.put("id1/maps/box.bsp", hall_with(""));
    for round in 0..300 {
        let setting = [
            SharedVar::SvGravity.id(),
            Var::SvMaxVelocity.id(),
            SharedVar::SvMaxSpeed.id(),
            Var::HostFramerate.id(),
        ][round % 4];
        play(&mut rig, extras, 0).unwrap();
        rig.console.vars.set_number(setting, [-1.0, 0.0, 3e38][round % 3]);
        (rig.wish.forward, rig.wish.jump, rig.wish.impulse) = (i16::MIN, true, 6);
        for _ in 0..40 {
            rig.vm(|vm| {
                let entity = temblor_quakec::Entity(random.below(vm.entity_count() as u32) as u16);
                let words = vm.entity_words_mut(entity);
                words[random.below(105) as usize] = wild[random.below(10) as usize].to_bits();
            });
            if rig.try_tick().is_err() {
                break;
            }
            ticks += 1;
        }
        rig.console.vars.reset_by(temblor_console::Source::Player, setting).unwrap();
    }
    assert!(ticks > 5000, "{ticks}");
}
