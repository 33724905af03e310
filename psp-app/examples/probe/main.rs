//! A second EBOOT, which puts `psp-app` through the drill named in `drill.txt`. The tests in
//! `tests/tests` run it in PPSSPP and judge what it prints.

#![cfg_attr(target_os = "psp", no_std, no_main)]

#[cfg(target_os = "psp")]
mod drills;
#[cfg(target_os = "psp")]
mod power;

#[cfg(target_os = "psp")]
temblor_psp::program!(drills::run);

#[cfg(not(target_os = "psp"))]
fn main() {
    eprintln!("This program runs on a PSP. Build it with `cargo xtask eboot --probe`.");
}
