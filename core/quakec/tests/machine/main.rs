//! The virtual machine, on code assembled for each test and on the test game.

mod assembler;
mod calls;
mod files;
mod instructions;
