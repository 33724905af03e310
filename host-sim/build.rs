//! Turns on sound and gamepads where their libraries can be linked.
//!
//! On Linux that takes the libraries that every desktop has, and no -dev package: see
//! `.cargo/config.toml`. A machine without one still gets a program, without that device.

use std::path::PathBuf;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_linux = std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    for (device, library) in [("sound", "libasound.so.2"), ("gamepad", "libudev.so.1")] {
        println!("cargo::rustc-check-cfg=cfg({device})");
        if is_linux {
            let Some(path) = find(library) else {
                println!("cargo::warning={library} is not installed, so there will be no {device}");
                // Installing it changes the loader's cache.
                println!("cargo::rerun-if-changed=/etc/ld.so.cache");
                continue;
            };
            println!("cargo::rerun-if-changed={}", path.display());
            println!("cargo::rustc-link-lib=dylib:+verbatim={library}");
        }
        println!("cargo::rustc-cfg={device}");
    }
}

/// Asks the linker, which answers with the bare name if it has no such library.
fn find(library: &str) -> Option<PathBuf> {
    let linker = std::env::var_os("RUSTC_LINKER").unwrap_or("cc".into());
    let answer = Command::new(linker).arg(format!("-print-file-name={library}")).output().ok()?;
    let path = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim());
    path.is_absolute().then_some(path)
}
