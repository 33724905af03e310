//! Building what a test needs.

use std::process::Command;

use temblor_testkit::checkout;

/// Runs `cargo xtask`.
pub fn xtask(arguments: &[&str]) {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.arg("xtask").args(arguments).current_dir(checkout()).output();
    let output = output.expect("cargo can be run");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "cargo xtask {} fails:\n{errors}", arguments.join(" "));
}
