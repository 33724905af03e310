//! Calls, locals, and the limits that stop code which never ends.

use temblor_formats::progs::op::*;
use temblor_quakec::{Fault, FunctionRef};

use crate::assembler::{ARGUMENT, Assembler, RESULT, Runs, result, run, run_main};

/// Code that sums the numbers up to `depth` by recursion, with `locals` words in each call.
fn recursive_sum(depth: f32, locals: u16) -> Assembler {
    let mut code = Assembler::new();
    let (depth, one, sum) = (code.numbers(&[depth]), code.numbers(&[1.0]), code.next_function());
    let n = code.words(&vec![0; locals.into()]);
    let body = [
        [IFNOT, n, 4, 0],
        [SUB_F, n, one, ARGUMENT],
        [CALL0 + 1, sum, 0, 0],
        [ADD_F, n, RESULT, n],
        [RETURN, n, 0, 0],
    ];
    code.function("sum", n..n + locals, 1, &body);
    code.main(&[[STORE_F, depth, ARGUMENT, 0], [CALL0 + 1, sum, 0, 0], [RETURN, RESULT, 0, 0]]);
    code
}

#[test]
fn locals_survive_recursion_as_deep_and_as_wide_as_the_original_allows() {
    assert_eq!(recursive_sum(31.0, 64).run().unwrap()[0], 31.0 * 32.0 / 2.0);
}

#[test]
fn too_many_calls_or_locals_are_a_fault_that_names_the_function() {
    for (depth, locals) in [(1000.0, 1), (10.0, 4000)] {
        recursive_sum(depth, locals).with(|vm| {
            assert_eq!(run_main(vm), Err(Fault::StackOverflow));
            assert_eq!(vm.current_function(), Some(&b"sum"[..]));
            assert!(vm.stack_trace().to_string().ends_with("  in sum\n  in main\n"));
        });
    }
}

#[test]
fn locals_are_restored_but_never_zeroed_and_a_return_copies_three_words() {
    let mut code = Assembler::new();
    let x = code.numbers(&[5.0, 6.0, 7.0]);
    code.function("main", x..x + 3, 0, &[[ADD_F, x, x, x], [RETURN, x, 0, 0]]);
    code.with(|vm| assert_eq!([run_main(vm), run_main(vm)], [Ok([10.0, 6.0, 7.0]); 2]));
}

#[test]
fn a_builtin_gets_its_arguments_and_may_call_the_game_again() {
    let mut code = Assembler::new();
    let (builtin, two) = (code.builtin(42), code.numbers(&[2.0]));
    code.function("inner", 0..0, 0, &[[RETURN, two, 0, 0]]);
    code.main(&[
        [STORE_F, two, ARGUMENT + 3, 0],
        [CALL0 + 2, builtin, 0, 0],
        [MUL_F, RESULT, two, RESULT],
        [RETURN, RESULT, 0, 0],
    ]);
    code.with(|vm| {
        let call = vm.call(vm.function_named(b"main").unwrap()).unwrap();
        assert_eq!(vm.resume(call), Ok(Some(42)));
        assert_eq!((vm.argument_count(), vm.argument::<f32>(1)), (2, 2.0));
        assert_eq!(run(vm, vm.function_named(b"inner").unwrap()).unwrap()[0], 2.0);
        vm.set_result(21f32);
        assert_eq!((vm.resume(call), result(vm)[0]), (Ok(None), 42.0));
    });
}

#[test]
fn a_null_or_wild_function_is_a_fault() {
    for function in [0, 99, u32::MAX] {
        let mut code = Assembler::new();
        let function = code.words(&[function]);
        code.main(&[[CALL0, function, 0, 0], [DONE, 0, 0, 0]]);
        assert_eq!(code.run(), Err(Fault::NoSuchFunction));
    }
    Assembler::new().with(|vm| assert_eq!(run(vm, FunctionRef::NULL), Err(Fault::NoSuchFunction)));
}

#[test]
fn each_call_may_run_the_originals_hundred_thousand_statements() {
    let mut code = Assembler::new();
    let [rounds, one, left] = [50_000.0, 1.0, 0.0].map(|number| code.numbers(&[number]));
    code.main(&[
        [STORE_F, rounds, left, 0],
        [SUB_F, left, one, left],
        [IF, left, -1i16 as u16, 0],
        [DONE, 0, 0, 0],
    ]);
    // Two hundred such calls fit in one pass.
    code.with(|vm| (0..200).for_each(|_| assert!(run_main(vm).is_ok())));
}

#[test]
fn code_that_never_ends_is_stopped() {
    assert_eq!(Assembler::new().main(&[[GOTO, 0, 0, 0]]).run(), Err(Fault::Runaway));

    let mut code = Assembler::new();
    let builtin = code.builtin(1);
    code.main(&[[CALL0, builtin, 0, 0], [GOTO, -1i16 as u16, 0, 0]]);
    assert_eq!(code.run(), Err(Fault::Runaway));

    // Without a loop: each of 50 functions calls the one before it twice.
    let mut code = Assembler::new();
    let mut last = code.builtin(1);
    for name in ["step"; 49].into_iter().chain(["main"]) {
        let body = [[CALL0, last, 0, 0], [CALL0, last, 0, 0], [DONE, 0, 0, 0]];
        last = code.next_function();
        code.function(name, 0..0, 0, &body);
    }
    assert_eq!(code.run(), Err(Fault::Runaway));

    assert_eq!(Assembler::new().main(&[[STORE_F, 0, 0, 0]]).run(), Err(Fault::RanOffTheEnd));
}
