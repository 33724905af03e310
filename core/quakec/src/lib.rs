//! The virtual machine that runs QuakeC, the language of Quake's game rules.
//!
//! A [`Machine`] owns spans of the block and lasts as long as a level. [`Machine::open`] turns them
//! into the slices of a [`Vm`] for one pass. The machine knows nothing of the engine: when the game
//! calls a built-in function, [`Vm::resume`] returns its number, and the caller, who is free to
//! start further calls meanwhile, does the work and resumes. [`Vm::call_library`] does it for
//! the built-ins that need nothing but the machine.
//!
//! Every value is one 32-bit word, or three for a vector. An entity is its number, a string an
//! offset into one array of text, and a function its index, so no value depends on an address.
//!
//! Internal: programs use `temblor-engine`.

#![no_std]
#![forbid(unsafe_code)]

mod fault;
mod interpreter;
mod library;
mod machine;
mod names;
mod strings;
mod system;
mod text;
mod writes;

pub use fault::{Fault, FunctionName, StackTrace};
pub use interpreter::Call;
pub use library::{axes_along, is_library_extension};
pub use machine::{Machine, Vm};
pub use names::bind_builtins;
pub use system::{Entity, EntityRef, Fields, FunctionRef, Globals, StringRef};
pub use text::{ParseError, Shown};
