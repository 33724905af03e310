//! The Allegrex's instructions, taken apart once so that running them is quick.

use super::{FCC, FPR, HI, INTERRUPTS, LO, RA, SINK};
use crate::Costs;

/// What an instruction does with `s`, `t` and `imm`. Most have one result, which goes to `d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// These take `t | imm` for their second operand, one of which is zero.
    Add,
    AddTrapping,
    Sub,
    SubTrapping,
    And,
    Or,
    Xor,
    Nor,
    Less,
    LessUnsigned,
    ShiftLeft,
    ShiftRight,
    ShiftArithmetic,
    Rotate,
    Max,
    Min,
    MoveIfZero,
    MoveUnlessZero,
    LeadingZeros,
    LeadingOnes,
    ExtendByte,
    ExtendHalf,
    SwapInHalves,
    SwapBytes,
    ReverseBits,
    /// `imm` is the field's mask, in place.
    Extract,
    Insert,
    /// `imm` is the instruction's function code.
    Multiply,
    Divide,
    DivideUnsigned,

    LoadByte,
    LoadByteUnsigned,
    LoadHalf,
    LoadHalfUnsigned,
    LoadWord,
    LoadLeft,
    LoadRight,
    LoadLinked,
    StoreByte,
    StoreHalf,
    StoreWord,
    StoreLeft,
    StoreRight,
    StoreConditional,

    /// `imm` is the target, and `d` gets the return address.
    Jump,
    JumpRegister,
    BranchEqual,
    BranchUnequal,
    BranchNegative,
    BranchNotNegative,
    BranchPositive,
    BranchNotPositive,

    FloatAdd,
    FloatSub,
    FloatMul,
    FloatDiv,
    FloatRoot,
    /// `imm` is the rounding mode, or 4 for the thread's.
    FloatToWord,
    WordToFloat,
    /// `imm` is the condition.
    FloatCompare,
    ReadFloatControl,
    WriteFloatControl,

    /// `imm` is the whole instruction.
    Vector,
    /// `imm` is the code.
    SystemCall,
    Break,
    Reserved,
    Unmodelled,
}

/// A decoded instruction. Its registers are places in [`super::Context::registers`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Op {
    pub(super) kind: Kind,
    pub(super) s: u8,
    pub(super) t: u8,
    pub(super) d: u8,
    /// The cycles until `d` can be used, and until the next instruction can start.
    pub(super) latency: u8,
    pub(super) cycles: u8,
    /// Whether this is a branch whose delay slot runs only if it is taken.
    pub(super) is_likely: bool,
    pub(super) imm: u32,
}

impl Op {
    fn new(kind: Kind, d: u8, s: u8, t: u8, imm: u32) -> Self {
        let d = if d == 0 { SINK } else { d };
        Self { kind, s, t, d, latency: 1, cycles: 1, is_likely: false, imm }
    }

    fn bare(kind: Kind, imm: u32) -> Self {
        Self::new(kind, 0, 0, 0, imm)
    }

    fn after(self, latency: u8) -> Self {
        Self { latency, ..self }
    }

    fn taking(self, cycles: u8) -> Self {
        Self { cycles, latency: cycles, ..self }
    }
}

/// An instruction's five-bit fields, from the top.
fn fields(word: u32) -> [u8; 4] {
    [21, 16, 11, 6].map(|shift| (word >> shift) as u8 & 31)
}

fn branch_target(word: u32, address: u32) -> u32 {
    address.wrapping_add(4).wrapping_add((word as i16 as u32) << 2)
}

pub(super) fn decode(word: u32, address: u32, costs: &Costs) -> Op {
    use Kind::*;
    let [rs, rt, rd, shift] = fields(word);
    let (signed, unsigned) = (word as i16 as u32, word & 0xffff);
    let immediate = |kind, imm| Op::new(kind, rt, rs, 0, imm);
    let load = |kind, to, merged| Op::new(kind, to, rs, merged, signed).after(costs.load_latency);
    let store = |kind, from| Op::new(kind, 0, rs, from, signed);
    let branch = |kind, t, link, is_likely| Op {
        is_likely,
        ..Op::new(kind, link, rs, t, branch_target(word, address))
    };
    match word >> 26 {
        0 => special(word, costs),
        1 if rt & !0x13 == 0 => {
            let kind = if rt & 1 == 0 { BranchNegative } else { BranchNotNegative };
            branch(kind, 0, if rt & 16 == 0 { 0 } else { RA }, rt & 2 != 0)
        }
        code @ (2 | 3) => {
            let target = address & 0xf000_0000 | (word & 0x03ff_ffff) << 2;
            Op::new(Jump, if code == 3 { RA } else { 0 }, 0, 0, target).taking(1 + costs.jump)
        }
        code @ (4 | 20) => branch(BranchEqual, rt, 0, code == 20),
        code @ (5 | 21) => branch(BranchUnequal, rt, 0, code == 21),
        code @ (6 | 22) => branch(BranchNotPositive, 0, 0, code == 22),
        code @ (7 | 23) => branch(BranchPositive, 0, 0, code == 23),
        8 => immediate(AddTrapping, signed),
        9 => immediate(Add, signed),
        10 => immediate(Less, signed),
        11 => immediate(LessUnsigned, signed),
        12 => immediate(And, unsigned),
        13 => immediate(Or, unsigned),
        14 => immediate(Xor, unsigned),
        15 => Op::new(Or, rt, 0, 0, unsigned << 16),
        17 => float(word, address, costs),
        31 => match (word & 63, shift) {
            (0, _) if rd + shift < 32 => immediate(Extract, u32::MAX >> (31 - rd) << shift),
            (4, _) if rd >= shift => {
                Op::new(Insert, rt, rs, rt, u32::MAX >> (31 - rd + shift) << shift)
            }
            (32, 2) => Op::new(SwapInHalves, rd, rt, 0, 0),
            (32, 3) => Op::new(SwapBytes, rd, rt, 0, 0),
            (32, 16) => Op::new(ExtendByte, rd, rt, 0, 0),
            (32, 20) => Op::new(ReverseBits, rd, rt, 0, 0),
            (32, 24) => Op::new(ExtendHalf, rd, rt, 0, 0),
            _ => Op::bare(Reserved, word),
        },
        32 => load(LoadByte, rt, 0),
        33 => load(LoadHalf, rt, 0),
        // A pair of these may follow each other without a stall.
        34 => load(LoadLeft, rt, 0),
        35 => load(LoadWord, rt, 0),
        36 => load(LoadByteUnsigned, rt, 0),
        37 => load(LoadHalfUnsigned, rt, 0),
        38 => load(LoadRight, rt, 0),
        40 => store(StoreByte, rt),
        41 => store(StoreHalf, rt),
        42 => store(StoreLeft, rt),
        43 => store(StoreWord, rt),
        46 => store(StoreRight, rt),
        48 => load(LoadLinked, rt, 0),
        49 => load(LoadWord, FPR + rt, 0),
        56 => Op::new(StoreConditional, rt, rs, rt, signed),
        57 => store(StoreWord, FPR + rt),
        // `mfv` and `mtv`.
        18 if rs == 3 => Op::new(Vector, rt, 0, 0, word).after(costs.load_latency),
        18 if rs == 7 => Op::new(Vector, 0, rt, 0, word),
        50 | 53 | 54 | 58 | 61 | 62 => Op::new(Vector, 0, rs, 0, word),
        18 | 24 | 25 | 27 | 52 | 55 | 60 | 63 => Op::bare(Vector, word),
        // `mfic`, `mtic` and `cache`.
        28 if word & 63 == 36 => Op::new(Or, rt, INTERRUPTS, 0, 0),
        28 if word & 63 == 38 => Op::new(Or, INTERRUPTS, rt, 0, 0),
        47 => Op::bare(Unmodelled, word),
        _ => Op::bare(Reserved, word),
    }
}

fn special(word: u32, costs: &Costs) -> Op {
    use Kind::*;
    let [rs, rt, rd, shift] = fields(word);
    let three = |kind| Op::new(kind, rd, rs, rt, 0);
    let shift_by_constant = |kind| Op::new(kind, rd, rt, 0, shift.into());
    let shift_by_register = |kind| Op::new(kind, rd, rt, rs, 0);
    let to_hi_and_lo = |kind, latency| Op::new(kind, LO, rs, rt, word & 63).after(latency);
    match word & 63 {
        0 => shift_by_constant(ShiftLeft),
        2 => shift_by_constant(if rs == 1 { Rotate } else { ShiftRight }),
        3 => shift_by_constant(ShiftArithmetic),
        4 => shift_by_register(ShiftLeft),
        6 => shift_by_register(if shift == 1 { Rotate } else { ShiftRight }),
        7 => shift_by_register(ShiftArithmetic),
        8 => Op::new(JumpRegister, 0, rs, 0, 0).taking(1 + costs.jump),
        9 => Op::new(JumpRegister, rd, rs, 0, 0).taking(1 + costs.jump),
        10 => three(MoveIfZero),
        11 => three(MoveUnlessZero),
        12 => Op::bare(SystemCall, word >> 6),
        13 => Op::bare(Break, 0),
        // `sync`
        15 => Op::bare(Or, 0),
        16 => Op::new(Or, rd, HI, 0, 0),
        17 => Op::new(Or, HI, rs, 0, 0),
        18 => Op::new(Or, rd, LO, 0, 0),
        19 => Op::new(Or, LO, rs, 0, 0),
        22 => three(LeadingZeros),
        23 => three(LeadingOnes),
        24 | 25 | 28 | 29 | 46 | 47 => to_hi_and_lo(Multiply, costs.multiply_latency),
        26 => to_hi_and_lo(Divide, costs.divide_latency),
        27 => to_hi_and_lo(DivideUnsigned, costs.divide_latency),
        32 => three(AddTrapping),
        33 => three(Add),
        34 => three(SubTrapping),
        35 => three(Sub),
        36 => three(And),
        37 => three(Or),
        38 => three(Xor),
        39 => three(Nor),
        42 => three(Less),
        43 => three(LessUnsigned),
        44 => three(Max),
        45 => three(Min),
        // Among these are the conditional traps, which a compiler puts after a division.
        _ => Op::bare(Reserved, word),
    }
}

/// The FPU has single precision only, and one condition bit.
fn float(word: u32, address: u32, costs: &Costs) -> Op {
    use Kind::*;
    const SIGN: u32 = 1 << 31;
    let [format, rt, rd, fd] = fields(word);
    let (ft, fs, fd) = (FPR + rt, FPR + rd, FPR + fd);
    let binary = |kind| Op::new(kind, fd, fs, ft, 0).after(costs.float_latency);
    let unary = |kind, imm| Op::new(kind, fd, fs, 0, imm);
    match (format, word & 63) {
        (0, _) => Op::new(Or, rt, fs, 0, 0),
        (2, _) => Op::new(ReadFloatControl, rt, FCC, 0, rd.into()),
        (4, _) => Op::new(Or, fs, rt, 0, 0),
        (6, _) if rd == 31 => Op::new(WriteFloatControl, FCC, rt, 0, 0),
        (6, _) => Op::bare(Or, 0),
        (8, _) if rt < 4 => {
            let kind = if rt & 1 == 0 { BranchEqual } else { BranchUnequal };
            Op { is_likely: rt & 2 != 0, ..Op::new(kind, 0, FCC, 0, branch_target(word, address)) }
        }
        (16, 0) => binary(FloatAdd),
        (16, 1) => binary(FloatSub),
        (16, 2) => binary(FloatMul),
        (16, 3) => binary(FloatDiv).taking(costs.float_divide),
        (16, 4) => unary(FloatRoot, 0).taking(costs.float_divide),
        (16, 5) => unary(And, !SIGN),
        (16, 6) => unary(Or, 0),
        (16, 7) => unary(Xor, SIGN),
        (16, mode @ 12..=15) => unary(FloatToWord, mode & 3).after(costs.float_latency),
        (16, 36) => unary(FloatToWord, 4).after(costs.float_latency),
        (16, condition @ 48..) if fd == FPR => Op::new(FloatCompare, FCC, fs, ft, condition & 15),
        (20, 32) => unary(WordToFloat, 0).after(costs.float_latency),
        _ => Op::bare(Reserved, word),
    }
}
