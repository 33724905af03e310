//! Temblor on the PSP: every system call and all `unsafe`, and no game logic.
//!
//! The loader starts the module, which makes a [`Psp`] and gives it to the function named in
//! [`program!`]. Each piece of hardware in it is a value with one owner: [`Display`], [`Pad`],
//! [`Audio`] and [`Stick`]. [`play`] joins them to the engine, and `examples/probe` drills them for
//! the tests.
//!
//! Only the system calls of the `psp` crate are used, and it has traps:
//!
//! - Its panic handler only spins, so `failure` overrides that.
//! - It exports `sinf`, `cosf`, `fminf` and `fmaxf` that use the VFPU, which only the main thread may. Call
//!   `libm` by path, and compare instead of calling `f32::max`.
//! - Some calls with over four arguments lack the shim that passes the rest. Unless the call's `#[psp]`
//!   attribute has `i5`, `i6` or `i7`, do as `radio` does.
//! - `sceGum*` and `sceGuCheckList` have bugs. The renderer writes the GE's commands itself.
//!
//! On any other target the crate is empty.
//!
//! Internal: programs use `temblor-engine`.

#![cfg(target_os = "psp")]
#![no_std]
#![feature(asm_experimental_arch, rustc_attrs)]
#![expect(internal_features, reason = "the panic handler replaces one in the `psp` crate")]
#![deny(clippy::undocumented_unsafe_blocks)]

mod aligned;
mod audio;
mod block;
mod budget;
mod codec;
mod display;
mod failure;
mod game;
mod log;
mod measure;
mod memory;
mod module;
mod pad;
mod path;
mod power;
mod radio;
mod stick;
mod system;
mod vfpu;

pub use audio::Audio;
pub use display::Display;
pub use game::play;
pub use module::Psp;
pub use pad::Pad;
pub use stick::Stick;
