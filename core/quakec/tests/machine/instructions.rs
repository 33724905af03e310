//! What each instruction does.

use core::mem::offset_of;

use temblor_base::Vec3;
use temblor_formats::progs::op::*;
use temblor_quakec::{Entity, Fault, Fields};

use crate::assembler::{Assembler, Runs, run_main};

/// What an instruction makes of two operands, for which there are the strings "", "ab", "ab" and
/// "abc" at 1, 2, 5 and 8.
fn apply(op: u16, a: &[f32], b: &[f32]) -> [f32; 3] {
    let mut code = Assembler::new();
    assert_eq!(["", "ab", "ab", "abc"].map(|text| code.text(text)), [1, 2, 5, 8]);
    let (a, b, c) = (code.numbers(a), code.numbers(b), code.words(&[0; 3]));
    code.main(&[[op, a, b, c], [RETURN, c, 0, 0]]).run().unwrap()
}

fn scalar(op: u16, a: f32, b: f32) -> f32 {
    apply(op, &[a], &[b])[0]
}

/// A string, an entity or a function, in the guise of a number.
fn word(bits: u32) -> f32 {
    f32::from_bits(bits)
}

#[test]
fn arithmetic_works_on_numbers_and_vectors() {
    assert_eq!([ADD_F, SUB_F, MUL_F, DIV_F].map(|op| scalar(op, 6.0, 4.0)), [10.0, 2.0, 24.0, 1.5]);
    let (a, b) = ([1.0, 2.0, 3.0], [40.0, 50.0, 60.0]);
    assert_eq!(apply(ADD_V, &a, &b), [41.0, 52.0, 63.0]);
    assert_eq!(apply(SUB_V, &a, &b), [-39.0, -48.0, -57.0]);
    assert_eq!(apply(MUL_V, &a, &b), [320.0, 0.0, 0.0]);
    assert_eq!([apply(MUL_FV, &[2.0], &a), apply(MUL_VF, &a, &[2.0])], [[2.0, 4.0, 6.0]; 2]);
}

#[test]
fn division_by_zero_is_no_error() {
    assert_eq!(scalar(DIV_F, -1.0, 0.0), f32::NEG_INFINITY);
    assert!(scalar(DIV_F, 0.0, 0.0).is_nan());
}

#[test]
fn bit_operations_cut_their_operands_to_whole_numbers() {
    assert_eq!((scalar(BITAND, 7.9, 12.9), scalar(BITOR, 1.9, 4.1)), (4.0, 5.0));
    assert_eq!(scalar(BITAND, -1.9, 7.0), 7.0);
}

#[test]
fn comparisons_are_exact() {
    let all = |a, b| [EQ_F, NE_F, LT, LE, GT, GE].map(|op| scalar(op, a, b) as u8);
    assert_eq!(all(1.0, 1f32.next_up()), [0, 1, 1, 1, 0, 0]);
    assert_eq!(all(0.0, -0.0), [1, 0, 0, 1, 0, 1]);
    assert_eq!(all(f32::NAN, f32::NAN), [0, 1, 0, 0, 0, 0]);
    assert_eq!([EQ_V, NE_V].map(|op| apply(op, &[1.0, 2.0, 3.0], &[1.0, 2.0, 4.0])[0]), [0.0, 1.0]);
    let identities = [EQ_E, NE_E, EQ_FNC, NE_FNC].map(|op| scalar(op, word(1), word(2)));
    assert_eq!(identities, [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn strings_compare_by_content_and_a_wild_one_is_empty() {
    let equal = |a, b| (scalar(EQ_S, word(a), word(b)), scalar(NE_S, word(a), word(b)));
    assert_eq!([equal(2, 5), equal(0, 1), equal(0, u32::MAX)], [(1.0, 0.0); 3]);
    assert_eq!([equal(2, 8), equal(8, 2), equal(1, 2)], [(0.0, 1.0); 3]);
}

#[test]
fn not_and_logic_take_minus_zero_and_an_empty_string_for_false() {
    assert_eq!([-0.0, 0.5].map(|number| scalar(NOT_F, number, 0.0)), [1.0, 0.0]);
    assert_eq!([0, 1, 2].map(|string| scalar(NOT_S, word(string), 0.0)), [1.0, 1.0, 0.0]);
    assert_eq!([-0.0, 1.0].map(|z| apply(NOT_V, &[0.0, 0.0, z], &[0.0])[0]), [1.0, 0.0]);
    assert_eq!([NOT_ENT, NOT_FNC].map(|op| scalar(op, word(1), 0.0)), [0.0, 0.0]);
    assert_eq!([AND, OR].map(|op| scalar(op, -0.0, 2.0)), [0.0, 1.0]);
    assert_eq!(scalar(AND, word(1), word(2)), 1.0);
}

#[test]
fn a_branch_tests_raw_bits_so_minus_zero_and_an_empty_string_are_true() {
    for (value, is_true) in [(0.0, false), (-0.0, true), (word(1), true)] {
        for (op, jumps) in [(IF, is_true), (IFNOT, !is_true)] {
            let mut code = Assembler::new();
            code.text("");
            let [test, no, yes] = [value, 0.0, 1.0].map(|number| code.numbers(&[number]));
            code.main(&[[op, test, 2, 0], [RETURN, no, 0, 0], [RETURN, yes, 0, 0]]);
            assert_eq!(code.run().unwrap()[0] == 1.0, jumps);
        }
    }
}

/// Code that writes a vector to a field of an entity, then reads it back.
fn write_and_read(entity: u32, field: usize) -> Assembler {
    let mut code = Assembler::new();
    let [entity, field, address] = [entity, field as u32 / 4, 0].map(|word| code.words(&[word]));
    let (value, copy) = (code.numbers(&[1.0, 2.0, 3.0]), code.words(&[0; 3]));
    code.main(&[
        [ADDRESS, entity, field, address],
        [STOREP_V, value, address, 0],
        [LOAD_V, entity, field, copy],
        [RETURN, copy, 0, 0],
    ]);
    code
}

#[test]
fn the_game_and_the_engine_see_the_same_fields() {
    write_and_read(1, offset_of!(Fields, velocity)).with(|vm| {
        let entity = vm.add_entity().unwrap();
        assert_eq!(run_main(vm), Ok([1.0, 2.0, 3.0]));
        assert_eq!(vm[entity].velocity, Vec3::new(1.0, 2.0, 3.0));
    });
}

#[test]
fn the_world_can_be_written_only_until_it_is_locked() {
    write_and_read(0, 0).with(|vm| {
        assert!(run_main(vm).is_ok());
        vm.lock_world();
        assert_eq!(run_main(vm), Err(Fault::WorldIsLocked));
    });
}

#[test]
fn a_field_beyond_the_last_entity_is_a_fault() {
    for (entity, field) in [(1, 0), (1 << 20, 0), (0, size_of::<Fields>() - 8)] {
        assert_eq!(write_and_read(entity, field).run(), Err(Fault::NoSuchField));
    }
}

#[test]
fn state_sets_the_frame_and_thinks_a_tenth_of_a_second_later() {
    let mut code = Assembler::new();
    let (frame, function) = (code.numbers(&[7.0]), code.next_function());
    code.main(&[[STATE, frame, function, 0], [DONE, 0, 0, 0]]).with(|vm| {
        let entity = vm.add_entity().unwrap();
        (vm.globals_mut().this, vm.globals_mut().time) = (entity.into(), 2.0);
        run_main(vm).unwrap();
        assert_eq!((vm[entity].frame, vm[entity].nextthink), (7.0, 2.1));
        assert_eq!(Some(vm[entity].think), vm.function_named(b"main"));
        assert_eq!(vm[Entity::WORLD].frame, 0.0);
    });
}

#[test]
fn a_store_counts_as_a_write_to_its_entity_however_old_its_pointer_is() {
    for store in [STOREP_F, STOREP_V] {
        let mut code = Assembler::new();
        let (value, pointer) = (code.numbers(&[1.0; 3]), code.words(&[0]));
        code.main(&[[store, value, pointer, 0], [DONE, 0, 0, 0]]).with(|vm| {
            let [first, second] = [(); 2].map(|()| vm.add_entity().unwrap());
            vm.set_global(pointer.into(), 2 * vm.entity_words(second).len() as u32 + 1);
            (0..2).for_each(|_| vm.next_tick());
            run_main(vm).unwrap();
            assert_eq!([first, second].map(|it| vm.is_written_lately(it)), [false, true]);
        });
    }
}
