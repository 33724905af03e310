//! A second EBOOT, which puts `psp-app` through the drill named in `drill.txt`. The tests in
//! `tests/tests` run it and judge what it prints.

#![cfg_attr(target_os = "psp", no_std, no_main, feature(asm_experimental_arch))]

#[cfg(target_os = "psp")]
mod drills;

#[cfg(target_os = "psp")]
temblor_psp::program!(drills::run);

#[cfg(not(target_os = "psp"))]
fn main() {
    eprintln!("This program runs on a PSP. Build it with `cargo xtask eboot --probe`.");
}
