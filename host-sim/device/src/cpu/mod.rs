//! The Allegrex: an interpreter that counts cycles.
//!
//! One instruction starts in each cycle, unless it has to wait for a register that an earlier one
//! has yet to fill, or for memory.

mod decode;
mod fpu;
#[cfg(test)]
mod tests;
mod vfpu;

use self::decode::{Kind, Op, decode};
use self::fpu::Fpu;
use self::vfpu::Vfpu;
use crate::memory::{Issue, LINE_LEN, Memory};
use crate::{Costs, Problem};

/// Places in [`Context::registers`]. The first 32 are the general registers.
pub(crate) const V0: u8 = 2;
pub(crate) const A0: u8 = 4;
pub(crate) const K0: u8 = 26;
pub(crate) const GP: u8 = 28;
pub(crate) const SP: u8 = 29;
pub(crate) const RA: u8 = 31;
const FPR: u8 = 32;
const HI: u8 = 64;
const LO: u8 = 65;
const FCC: u8 = 66;
/// While this is zero, nothing takes the CPU from the thread.
const INTERRUPTS: u8 = 67;
/// Takes what is written to `$zero`, and the result of an instruction that has none.
const SINK: u8 = 68;

/// The most cycles for which that holds, so that a run always ends.
const MAX_UNINTERRUPTED: u64 = 1 << 20;

/// What the firmware leaves in the registers that a call may change.
const CLOBBERED: u32 = 0xdead_beef;

/// A thread's registers.
#[derive(Clone)]
pub(crate) struct Context {
    /// It has a place for every byte, so that no index needs checking.
    registers: [u32; 256],
    /// The least that each may hold, which is zero but for the stack pointer.
    floors: [u32; 256],
    pub(crate) pc: u32,
    /// What runs after that, which differs from `pc + 4` in a delay slot.
    next_pc: u32,
    fpu: Fpu,
    vfpu: Option<Box<Vfpu>>,
}

impl Context {
    pub(crate) fn new(stack_start: u32, has_vfpu: bool) -> Self {
        let (mut registers, mut floors) = ([CLOBBERED; 256], [0; 256]);
        (registers[0], registers[usize::from(FCC)], floors[usize::from(SP)]) = (0, 0, stack_start);
        registers[usize::from(INTERRUPTS)] = 1;
        let vfpu = has_vfpu.then(|| Box::new(Vfpu::new()));
        Self { registers, floors, pc: 0, next_pc: 4, fpu: Fpu::new(), vfpu }
    }

    pub(crate) fn allow_vfpu(&mut self) {
        self.vfpu.get_or_insert_with(|| Box::new(Vfpu::new()));
    }

    pub(crate) fn get(&self, register: u8) -> u32 {
        self.registers[usize::from(register)]
    }

    pub(crate) fn set(&mut self, register: u8, value: u32) {
        self.registers[usize::from(register)] = value;
    }

    /// Makes the thread call a function next.
    pub(crate) fn call(&mut self, function: u32, arguments: &[u32], return_address: u32) {
        self.registers[A0.into()..][..arguments.len()].copy_from_slice(arguments);
        self.set(RA, return_address);
        (self.pc, self.next_pc) = (function, function.wrapping_add(4));
    }

    /// Ends a system call, with junk in every register that it need not keep.
    pub(crate) fn end_call(&mut self, result: u64) {
        (1..16).chain([24, 25, HI, LO]).for_each(|register| self.set(register, CLOBBERED));
        self.set(V0, result as u32);
        self.set(V0 + 1, (result >> 32) as u32);
    }
}

/// Why the interpreter stopped. After a fault, the context's `pc` is the instruction's.
#[derive(Debug, PartialEq)]
pub(crate) enum Stop {
    OutOfCycles,
    SystemCall(u32),
    /// The context's `pc` is outside the program.
    LeftCode,
}

pub(crate) struct Cpu {
    pub(crate) cycle: u64,
    pub(crate) instructions: u64,
    /// Whether nothing has interrupted the thread since its `ll`.
    pub(crate) is_linked: bool,
    /// The program, which is decoded once: the model has no code that changes.
    code: Vec<Op>,
    code_start: u32,
    /// The cycle from which each register can be read.
    ready: [u64; 256],
    /// Whether the program has an instruction that could see the FPU's flags, which are slow to keep.
    reads_flags: bool,
    costs: Costs,
}

impl Cpu {
    pub(crate) fn new(code: &[u8], code_start: u32, costs: Costs) -> Self {
        let words = (code_start..).step_by(4).zip(code.as_chunks().0);
        let code: Vec<_> =
            words.map(|(at, &word)| decode(u32::from_le_bytes(word), at, &costs)).collect();
        let reads_flags = code.iter().any(|op| op.kind == Kind::ReadFloatControl);
        let (cycle, instructions, ready) = (0, 0, [0; 256]);
        Self { cycle, instructions, is_linked: false, code, code_start, ready, reads_flags, costs }
    }

    /// Runs a thread until a cycle, or until something needs the firmware.
    pub(crate) fn run(
        &mut self,
        context: &mut Context,
        memory: &mut Memory,
        until: u64,
    ) -> Result<Stop, Problem> {
        let Context { registers, floors, fpu, vfpu, .. } = context;
        let Self { code, ready, is_linked, .. } = self;
        let (mut pc, mut next_pc, mut cycle) = (context.pc, context.next_pc, self.cycle);
        let (code, code_start, costs) = (&code[..], self.code_start, &self.costs);
        let (mut line, mut count, reads_flags) = (u32::MAX, 0, self.reads_flags);
        let mut is_plain = fpu.is_plain() && !reads_flags;
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(problem) => break Err(problem),
                }
            };
        }
        let stop = loop {
            // Rotating sends a misaligned address out of range too.
            let Some(op) = code.get(pc.wrapping_sub(code_start).rotate_right(2) as usize) else {
                break Ok(Stop::LeftCode);
            };
            if pc / LINE_LEN as u32 != line {
                line = pc / LINE_LEN as u32;
                cycle += memory.fetch(pc);
            }
            if cycle >= until
                && (registers[usize::from(INTERRUPTS)] != 0 || cycle >= until + MAX_UNINTERRUPTED)
            {
                break Ok(Stop::OutOfCycles);
            }
            let [s, t, d] = [op.s, op.t, op.d].map(usize::from);
            cycle = cycle.max(ready[s]).max(ready[t]);
            let (a, b, imm) = (registers[s], registers[t], op.imm);
            let (operand, address, mut after) = (b | imm, a.wrapping_add(imm), next_pc + 4);

            macro_rules! load {
                ($type:ty, $address:expr) => {
                    <$type>::from_le_bytes(attempt!(
                        memory.load($address, Issue { pc, cycle: &mut cycle })
                    ))
                };
            }
            macro_rules! store {
                ($address:expr) => {
                    attempt!(memory.store($address, Issue { pc, cycle: &mut cycle }))
                };
            }
            macro_rules! branch {
                ($is_taken:expr) => {{
                    if $is_taken {
                        (after, cycle) = (imm, cycle + u64::from(costs.taken_branch));
                    } else if op.is_likely {
                        (next_pc, after) = (after, after + 4);
                    }
                    pc + 8
                }};
            }
            macro_rules! float {
                ($operator:tt) => {{
                    let [a, b] = [a, b].map(f32::from_bits);
                    if is_plain {
                        fpu::canonical(a $operator b)
                    } else {
                        attempt!(fpu.round(f64::from(a) $operator f64::from(b), [a, b]))
                    }
                }};
            }
            macro_rules! hi_and_lo {
                ($both:expr) => {{
                    let [hi, lo]: [u32; 2] = $both;
                    (registers[HI as usize], ready[HI as usize]) =
                        (hi, cycle + u64::from(op.latency));
                    lo
                }};
            }
            // The bits of a word that lie below the byte at the address.
            let below = || 8 * (address & 3);

            let result = match op.kind {
                Kind::Add => a.wrapping_add(operand),
                Kind::AddTrapping => {
                    attempt!((a as i32).checked_add(operand as i32).ok_or(Problem::Trap)) as u32
                }
                Kind::Sub => a.wrapping_sub(b),
                Kind::SubTrapping => {
                    attempt!((a as i32).checked_sub(b as i32).ok_or(Problem::Trap)) as u32
                }
                Kind::And => a & operand,
                Kind::Or => a | operand,
                Kind::Xor => a ^ operand,
                Kind::Nor => !(a | b),
                Kind::Less => ((a as i32) < operand as i32).into(),
                Kind::LessUnsigned => (a < operand).into(),
                Kind::ShiftLeft => a.wrapping_shl(operand),
                Kind::ShiftRight => a.wrapping_shr(operand),
                Kind::ShiftArithmetic => (a as i32).wrapping_shr(operand) as u32,
                Kind::Rotate => a.rotate_right(operand),
                Kind::Max => (a as i32).max(b as i32) as u32,
                Kind::Min => (a as i32).min(b as i32) as u32,
                Kind::MoveIfZero if b == 0 => a,
                Kind::MoveUnlessZero if b != 0 => a,
                Kind::MoveIfZero | Kind::MoveUnlessZero => registers[d],
                Kind::LeadingZeros => a.leading_zeros(),
                Kind::LeadingOnes => a.leading_ones(),
                Kind::ExtendByte => a as i8 as u32,
                Kind::ExtendHalf => a as i16 as u32,
                Kind::SwapInHalves => a.swap_bytes().rotate_left(16),
                Kind::SwapBytes => a.swap_bytes(),
                Kind::ReverseBits => a.reverse_bits(),
                Kind::Extract => (a & imm) >> imm.trailing_zeros(),
                Kind::Insert => b & !imm | a << imm.trailing_zeros() & imm,
                Kind::Multiply => {
                    hi_and_lo!(multiply(imm, a, b, [HI, LO].map(|it| registers[usize::from(it)])))
                }
                Kind::Divide => hi_and_lo!(divide(a as i32, b as i32)),
                Kind::DivideUnsigned => hi_and_lo!(divide_unsigned(a, b)),

                Kind::LoadByte => load!(i8, address) as u32,
                Kind::LoadByteUnsigned => load!(u8, address).into(),
                Kind::LoadHalf => load!(i16, address) as u32,
                Kind::LoadHalfUnsigned => load!(u16, address).into(),
                Kind::LoadWord => load!(u32, address),
                Kind::LoadLeft => {
                    registers[d] & 0x00ff_ffff >> below()
                        | load!(u32, address & !3) << (24 - below())
                }
                Kind::LoadRight => {
                    registers[d] & !(u32::MAX >> below()) | load!(u32, address & !3) >> below()
                }
                Kind::LoadLinked => {
                    *is_linked = true;
                    load!(u32, address)
                }
                Kind::StoreByte => {
                    *store!(address) = [b as u8];
                    0
                }
                Kind::StoreHalf => {
                    *store!(address) = (b as u16).to_le_bytes();
                    0
                }
                Kind::StoreWord => {
                    *store!(address) = b.to_le_bytes();
                    0
                }
                Kind::StoreLeft => {
                    let word = store!(address & !3);
                    let kept = u32::from_le_bytes(*word) & 0xffff_ff00 << below();
                    *word = (kept | b >> (24 - below())).to_le_bytes();
                    0
                }
                Kind::StoreRight => {
                    let word = store!(address & !3);
                    let kept = u32::from_le_bytes(*word) & !(u32::MAX << below());
                    *word = (kept | b << below()).to_le_bytes();
                    0
                }
                Kind::StoreConditional => {
                    if *is_linked {
                        *store!(address) = b.to_le_bytes();
                    }
                    (*is_linked).into()
                }

                Kind::Jump => {
                    after = imm;
                    pc + 8
                }
                Kind::JumpRegister => {
                    after = a;
                    pc + 8
                }
                Kind::BranchEqual => branch!(a == b),
                Kind::BranchUnequal => branch!(a != b),
                Kind::BranchNegative => branch!((a as i32) < 0),
                Kind::BranchNotNegative => branch!(a as i32 >= 0),
                Kind::BranchPositive => branch!(a as i32 > 0),
                Kind::BranchNotPositive => branch!(a as i32 <= 0),

                Kind::FloatAdd => float!(+),
                Kind::FloatSub => float!(-),
                Kind::FloatMul => float!(*),
                Kind::FloatDiv => float!(/),
                Kind::FloatRoot => attempt!(fpu.square_root(f32::from_bits(a))),
                Kind::FloatToWord => attempt!(fpu.convert_to_word(f32::from_bits(a), imm)),
                Kind::WordToFloat if is_plain => (a as i32 as f32).to_bits(),
                Kind::WordToFloat => attempt!(fpu.round((a as i32).into(), [1.0; 2])),
                Kind::FloatCompare => attempt!(fpu.compare([a, b].map(f32::from_bits), imm)),
                Kind::ReadFloatControl => fpu.read_control(imm, a),
                Kind::WriteFloatControl => {
                    let condition = fpu.write_control(a);
                    is_plain = fpu.is_plain() && !reads_flags;
                    condition
                }

                Kind::Vector => {
                    let vfpu = attempt!(vfpu.as_mut().ok_or(Problem::VfpuUnusable));
                    // A copy, so that the count can stay in one of the host's registers.
                    let mut lent = cycle;
                    let issue = Issue { pc, cycle: &mut lent };
                    let result = attempt!(vfpu.run(imm, a, memory, issue, costs));
                    cycle = lent;
                    result
                }
                Kind::SystemCall => {
                    (pc, next_pc) = (next_pc, after);
                    break Ok(Stop::SystemCall(imm));
                }
                Kind::Break => break Err(Problem::Trap),
                Kind::Reserved => break Err(Problem::ReservedInstruction(imm)),
                Kind::Unmodelled => break Err(Problem::UnmodelledInstruction(imm)),
            };
            if result < floors[d] {
                break Err(Problem::StackOverrun);
            }
            (registers[d], ready[d]) = (result, cycle + u64::from(op.latency));
            (pc, next_pc, cycle, count) = (next_pc, after, cycle + u64::from(op.cycles), count + 1);
        };
        (context.pc, context.next_pc, self.cycle) = (pc, next_pc, cycle);
        self.instructions += count;
        stop
    }
}

/// `mult`, `madd` or `msub` by its function code, whose lowest bit says that it is unsigned.
fn multiply(function: u32, a: u32, b: u32, [hi, lo]: [u32; 2]) -> [u32; 2] {
    let widen = |word: u32| if function & 1 == 0 { word as i32 as u64 } else { word.into() };
    let (product, sum) = (widen(a).wrapping_mul(widen(b)), u64::from(hi) << 32 | u64::from(lo));
    let result = match function & !1 {
        24 => product,
        28 => sum.wrapping_add(product),
        _ => sum.wrapping_sub(product),
    };
    [(result >> 32) as u32, result as u32]
}

/// The remainder and the quotient. Where there are none, this gives what a device does.
fn divide(a: i32, b: i32) -> [u32; 2] {
    let both = match (a, b) {
        (..0, 0) => [a, 1],
        (_, 0) => [a, -1],
        (i32::MIN, -1) => [-1, i32::MIN],
        _ => [a % b, a / b],
    };
    both.map(|half| half as u32)
}

fn divide_unsigned(a: u32, b: u32) -> [u32; 2] {
    match b {
        0 => [a, if a <= 0xffff { 0xffff } else { u32::MAX }],
        _ => [a % b, a / b],
    }
}
