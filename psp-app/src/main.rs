//! The EBOOT's program.

#![cfg_attr(target_os = "psp", no_std, no_main)]

// So that cargo links again when the order of the functions changes.
const _: &str = include_str!("../hot.ld");

#[cfg(target_os = "psp")]
temblor_psp::program!(temblor_psp::play);

#[cfg(not(target_os = "psp"))]
fn main() {
    eprintln!("This program runs on a PSP. Build it with `cargo xtask eboot`.");
}
