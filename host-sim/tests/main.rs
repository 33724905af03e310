//! The tests of the `temblor` program and its tools.

mod cook;
mod install;
mod music;
mod program;
mod tools;
