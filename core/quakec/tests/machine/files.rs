//! Files that cannot be run, and the values that go in and out as text.

use temblor_base::{Hasher, Vec3};
use temblor_formats::progs::op::*;
use temblor_quakec::{Entity, Fault, ParseError, Vm};
use temblor_testkit::damaged_copies;

use crate::assembler::{Assembler, ENTITIES, Runs, TEXT_BYTES, run, with_file};

const TEST_PROGS: &[u8] = include_bytes!("../../../../tests/progs/progs.dat");

fn refusal(file: &[u8]) -> String {
    with_file(file, |_| ()).unwrap_err()
}

#[test]
fn another_version_or_game_is_refused_by_name() {
    let patched = |at: usize, value: u32| {
        refusal(&[&TEST_PROGS[..at], &value.to_le_bytes(), &TEST_PROGS[at + 4..]].concat())
    };
    assert_eq!(patched(0, 7), "has version 7, but Quake's is 6");
    assert!(patched(4, 54730).starts_with("is made for QuakeWorld"));
    assert!(refusal(&TEST_PROGS[..1000]).starts_with("is cut short"));
}

#[test]
fn code_that_points_outside_its_tables_is_refused() {
    let of = |statement| refusal(&Assembler::new().main(&[statement]).file());
    for statement in [[ADD_F, 0, 0, 9999], [GOTO, 1, 0, 0], [IF, 0, -2i16 as u16, 0]] {
        assert_eq!(of(statement), "is damaged: statement 1 points outside its table");
    }
    assert!(of([BITOR + 1, 0, 0, 0]).starts_with("uses instruction 66"));

    let mut code = Assembler::new();
    code.function("main", 90..200, 0, &[[DONE, 0, 0, 0]]);
    assert_eq!(refusal(&code.file()), "is damaged: function 1 points outside its table");
}

#[test]
fn a_damaged_file_is_refused_or_runs_without_a_panic() {
    let mut refused = 0;
    for copy in damaged_copies(TEST_PROGS).take(400) {
        let outcome = with_file(&copy, |vm| {
            for name in ["worldspawn", "func_plat", "PlayerPreThink", "monster_army"] {
                vm.reset();
                let entity = vm.add_entity().unwrap();
                vm.globals_mut().this = entity.into();
                if let Some(function) = vm.function_named(name.as_bytes()) {
                    run(vm, function).ok();
                }
                drop((vm.stack_trace().to_string(), vm.show(entity).to_string()));
            }
        });
        refused += usize::from(outcome.is_err());
    }
    assert!((1..400).contains(&refused), "{refused} were refused");
}

fn parse(vm: &mut Vm<'_>, key: &str, value: &str) -> Result<(), ParseError> {
    let field = vm.progs().field_named(key.as_bytes()).unwrap();
    vm.parse_field(Entity::WORLD, field, value.as_bytes())
}

#[test]
fn a_field_of_each_type_is_read_from_text_and_shown() {
    with_file(TEST_PROGS, |vm| {
        let keys =
            [("origin", "1 -2.5 3"), ("use", "Explode"), ("owner", "2"), ("message", r"a\nb")];
        keys.into_iter().for_each(|(key, value)| parse(vm, key, value).unwrap());
        assert_eq!(vm[Entity::WORLD].origin, Vec3::new(1.0, -2.5, 3.0));
        assert_eq!(
            vm.show(Entity::WORLD).to_string(),
            "origin         '1 -2.5 3'\nuse            Explode()\nowner          entity 2\n\
             message        a\nb\n"
        );
        assert_eq!(vm.resolve(vm[Entity::WORLD].owner), Entity::WORLD);
        assert_eq!(parse(vm, "use", "Nothing"), Err(ParseError::UnknownName));
    })
    .unwrap();
}

#[test]
fn entities_and_strings_run_out_at_their_limits() {
    Assembler::new().with(|vm| {
        assert_eq!(std::iter::from_fn(|| vm.add_entity()).count(), ENTITIES - 1);
        let kept = vm.new_string([b'a'; TEXT_BYTES - 1]).unwrap();
        assert_eq!(vm.new_string(*b"full"), Err(Fault::TooMuchText));
        assert_eq!(vm.string(kept), [b'a'; TEXT_BYTES - 1]);
    });
}

#[test]
fn sixteen_temporary_strings_are_alive_at_once() {
    Assembler::new().with(|vm| {
        let strings: Vec<_> = (0..17).map(|n| vm.temporary_string(format_args!("{n}"))).collect();
        assert_eq!([vm.string(strings[0]), vm.string(strings[1])], [&b"16"[..], b"1"]);
    });
}

#[test]
fn the_hash_sees_each_field_but_not_which_nan_it_holds() {
    let hash = |health: f32| {
        Assembler::new().with(|vm| {
            let (entity, mut hasher) = (vm.add_entity().unwrap(), Hasher::new());
            vm[entity].health = health;
            vm.hash_into(&mut hasher);
            hasher.finish()
        })
    };
    assert_ne!(hash(1.0), hash(2.0));
    assert_eq!(hash(f32::NAN), hash(-f32::NAN));
}
