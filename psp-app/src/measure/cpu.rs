//! The CPU's cycles for a miss, a write-back, a system call, and instructions that each wait for the one before.

use core::arch::asm;
use core::fmt::{Result, Write};

use psp::sys;

use super::{line, quickest};
use crate::system;

const CACHE_LINE: usize = 64;
/// So many bytes stay in the data cache.
const CACHED: usize = 4096;
/// How many times a chain goes round, and its links in each.
const ROUNDS: u32 = 512;
const LINKS: u32 = 32;

/// A function that runs a chain of some instructions, on a register `x` that holds `$value`.
macro_rules! chain {
    ($class:ident, $value:expr, $($link:literal),+) => {
        || {
            for _ in 0..ROUNDS {
                // SAFETY: only that register, HI and LO change, and the loop keeps nothing in those.
                unsafe {
                    asm!(".set noat", ".rept {links}", $($link,)+ ".endr", links = const LINKS, x = inout($class) $value => _);
                }
            }
        }
    };
}

pub(super) fn measure(scratch: &mut [u8], into: &mut dyn Write) -> Result {
    // SAFETY: no memory is involved.
    let mhz = unsafe { sys::scePowerGetCpuClockFrequencyInt() } as u32;
    let lines = (scratch.len() / CACHE_LINE) as u32;
    let [hits, misses, dirtied] = [(CACHED, false), (scratch.len(), false), (scratch.len(), true)]
        .map(|(len, writes)| quickest(&mut || sweep(&mut scratch[..len], lines, writes)));
    for (name, micros, without) in [("miss", misses, hits), ("write-back", dirtied, misses)] {
        line(into, name, micros.saturating_sub(without) * mhz * 10 / lines, "cycles")?;
    }
    let calls = quickest(&mut || (0..ROUNDS).for_each(|_| _ = system::this_thread()));
    line(into, "system call", calls * mhz * 10 / ROUNDS, "cycles")?;
    let chains: [(&str, fn()); 5] = [
        ("addu", chain!(reg, 0, "addu {x}, {x}, {x}")),
        ("mult and mflo", chain!(reg, 0x1234_5679, "mult {x}, {x}", "mflo {x}")),
        ("div, mfhi and ori", chain!(reg, 7, "div $zero, $sp, {x}", "mfhi {x}", "ori {x}, {x}, 7")),
        ("mul.s", chain!(freg, 1.0_f32, "mul.s {x}, {x}, {x}")),
        ("div.s", chain!(freg, 1.0_f32, "div.s {x}, {x}, {x}")),
    ];
    chains.into_iter().try_for_each(|(name, mut chain)| {
        line(into, name, quickest(&mut chain) * mhz * 10 / (ROUNDS * LINKS), "cycles")
    })
}

/// Reads a byte of each of so many lines, round and round `bytes`, whose length is a power of two.
#[inline(never)]
fn sweep(bytes: &mut [u8], lines: u32, writes: bool) {
    let mut elsewhere = 0;
    for index in 0..lines as usize {
        let byte = &raw mut bytes[(index * CACHE_LINE) & (bytes.len() - 1)];
        let to = if writes { byte } else { &raw mut elsewhere };
        // SAFETY: both point at bytes that this function has.
        unsafe { to.write_volatile(byte.read_volatile()) };
    }
}
