//! `memcpy` and its kin, a word at a time. They are in assembly because the optimiser turns a
//! copying loop into a call to `memcpy`.

core::arch::global_asm!(include_str!("memory.s"), options(raw));
