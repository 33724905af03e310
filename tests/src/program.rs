//! The `temblor` program, as the tests start it.

use std::process::ExitCode;

fn main() -> ExitCode {
    temblor::run(&Vec::from_iter(std::env::args_os().skip(1))).into()
}
