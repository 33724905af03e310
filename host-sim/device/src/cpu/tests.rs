//! What a few instructions cost, by the figures in `costs.rs`.

use super::*;
use crate::memory::{Access, Physical, RAM_START};

const CODE: u32 = RAM_START;
const DATA: u32 = RAM_START + 0x1_0000;
const MISS: u64 = 70;
const NOP: u32 = 0;
const SYSCALL: u32 = 12;

/// `lw $to, offset($a0)`
fn load(to: u32, offset: u16) -> u32 {
    0x8c80_0000 | to << 16 | u32::from(offset)
}

/// `sw $zero, offset($a0)`
fn store(offset: u16) -> u32 {
    0xac80_0000 | u32::from(offset)
}

/// `addu $v1, $v0, $v0`
const DOUBLE: u32 = 0x0042_1821;

/// Runs at most a line of instructions, and gives their cycles apart from the line's own miss.
fn run(program: &[u32]) -> Result<u64, Problem> {
    run_in(&mut Context::new(DATA, false), program)
}

fn run_in(context: &mut Context, program: &[u32]) -> Result<u64, Problem> {
    let mut physical = Physical::new(RAM_START + (1 << 20), 1);
    physical.allow(CODE..DATA, Access::Code);
    physical.allow(DATA..DATA + 0x1_0000, Access::Data);
    let mut memory = Memory::new(physical);
    memory.costs = Costs::DEVICE.bus;
    let code = [program, &[SYSCALL]].concat();
    let mut cpu = Cpu::new(bytemuck::cast_slice(&code), CODE, Costs::DEVICE);
    context.set(SP, DATA + 16);
    context.call(CODE, &[DATA], 0);
    assert_eq!(cpu.run(context, &mut memory, 10_000)?, Stop::SystemCall(0));
    Ok(cpu.cycle - MISS)
}

#[test]
fn a_line_of_data_misses_once() {
    assert_eq!(run(&[load(2, 0), load(3, 60), load(5, 64)]), Ok(3 + 2 * MISS));
}

#[test]
fn using_a_load_at_once_stalls_for_two_cycles() {
    assert_eq!(run(&[load(2, 0), DOUBLE]), Ok(2 + 2 + MISS));
    assert_eq!(run(&[load(2, 0), NOP, NOP, DOUBLE]), Ok(4 + MISS));
}

#[test]
fn a_set_holds_two_lines_and_drops_the_one_that_was_used_longest_ago() {
    let [a, b, c] = [0, 0x2000, 0x4000].map(|offset| load(2, offset));
    assert_eq!(run(&[a, b, a, b]), Ok(4 + 2 * MISS));
    assert_eq!(run(&[a, b, a, c, a]), Ok(5 + 3 * MISS));
    assert_eq!(run(&[a, b, a, c, b]), Ok(5 + 4 * MISS));
}

#[test]
fn dropping_a_line_that_was_stored_to_costs_its_write_back() {
    assert_eq!(run(&[store(0), load(2, 0x2000), load(2, 0x4000)]), Ok(3 + 4 * MISS));
}

#[test]
fn a_taken_branch_costs_its_delay_slot_and_two_cycles() {
    // `beq $zero, $zero` and `bne $zero, $zero`, each to just after its delay slot.
    assert_eq!(run(&[0x1000_0001, NOP]), Ok(4));
    assert_eq!(run(&[0x1400_0001, NOP]), Ok(2));
}

#[test]
fn a_new_thread_traps_on_a_division_by_zero() {
    // `mtc1 $a0, $f0`, `mtc1 $zero, $f1` and `div.s $f2, $f0, $f1`; and `ctc1 $zero, $31`.
    let divide = [0x4484_0000, 0x4480_0800, 0x4601_0083];
    assert_eq!(run(&divide), Err(Problem::FloatTrap));
    assert_eq!(run(&[&[0x44c0_f800], &divide[..]].concat()), Ok(3 + 29));
}

#[test]
fn what_a_device_would_not_survive_ends_the_run() {
    for (word, problem) in [
        (load(2, 2), Problem::Misaligned(DATA + 2)),
        (store(0xfffc), Problem::StoreToCode(DATA - 4)),
        // `lw $v0, 0($zero)`, `addiu $sp, $sp, -32`, `add.d`, MIPS32's `mul`, and `vzero.s`.
        (0x8c02_0000, Problem::StrayAccess(0)),
        (0x27bd_ffe0, Problem::StackOverrun),
        (0x4620_0000, Problem::ReservedInstruction(0x4620_0000)),
        (0x7042_1802, Problem::ReservedInstruction(0x7042_1802)),
        (0xd006_0000, Problem::VfpuUnusable),
    ] {
        assert_eq!(run(&[word]), Err(problem));
    }
}

/// What a vector instruction leaves in `C100`, which starts as zeros, with 1, 2, 3 and 4 in `C000`.
fn calculate(program: &[u32]) -> Result<[f32; 4], Problem> {
    let mut context = Context::new(DATA, false);
    context.allow_vfpu();
    // `viim` to each element, `vzero.q`, and `mfv` from each to `$t0` and on.
    let fill = [0, 1, 2, 3].map(|row| 0xdf00_0000 | row << 21 | (row + 1));
    let fetch = [0, 1, 2, 3].map(|row| 0x4860_0004 | (8 + row) << 16 | row << 5);
    run_in(&mut context, &[&fill, &[0xd006_8084][..], program, &fetch].concat())?;
    Ok([8, 9, 10, 11].map(|register| f32::from_bits(context.get(register))))
}

#[test]
fn a_prefix_changes_the_operand_of_the_next_instruction_alone() {
    // `vadd.q C100, C000, C000`, `vdot.q S100, C000, C000` and `vpfxt [-y, z, w, 1]`.
    let (add, dot, prefix) = (0x6000_8084, 0x6480_8084, 0xdd01_8079);
    assert_eq!(calculate(&[prefix, add]), Ok([-1.0, 5.0, 7.0, 5.0]));
    assert_eq!(calculate(&[prefix, dot]), Ok([20.0, 0.0, 0.0, 0.0]));
    assert_eq!(calculate(&[prefix, dot, add]), Ok([2.0, 4.0, 6.0, 8.0]));
    // The model has none for `vmov.q`.
    assert_eq!(calculate(&[prefix, 0xd000_8084]), Err(Problem::UnmodelledInstruction(0xd000_8084)));
}

#[test]
fn a_rotation_counts_in_right_angles() {
    // `vrot.q C100, S000, [c, -s, 0, 0]` and `vrot.q C100, S001, [0, s, c, 0]`.
    for (word, row) in [(0xf3b4_8084, [0.0, -1.0, 0.0, 0.0]), (0xf3a6_a084, [0.0, 0.0, -1.0, 0.0])]
    {
        let found = calculate(&[word]).unwrap();
        assert!(found.iter().zip(row).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }
}
