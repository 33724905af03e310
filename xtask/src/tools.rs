//! What the PSP build and the tests need. Each is installed on first use, into `target/tools`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use temblor_testkit::checkout;

use crate::process::{Run, cargo, command, is_installed};

/// The last release that builds with this Rust.
const CARGO_PSP: &str = "cargo-psp@0.2.8";
const CARGO_FUZZ: &str = "cargo-fuzz@0.13.2";
const GLTF_VALIDATOR: &str = "gltf-validator@2.0.0-dev.3.10";
/// Where a sysroot keeps the standard library's source.
const LIBRARY: &str = "lib/rustlib/src/rust/library";

fn folder() -> PathBuf {
    checkout().join("target/tools")
}

pub(crate) fn install_all() -> Result<()> {
    library_source()?;
    packaging_tool("prxgen")?;
    emulator()?;
    browser_driver()?;
    gltf_validator()
}

/// Installs Playwright, and the page's linters with it. The browser is the machine's own.
fn browser_driver() -> Result<()> {
    let web = checkout().join("host-sim/web");
    if web.join("node_modules/playwright-core").exists() {
        return Ok(());
    }
    command("npm").args(["ci", "--silent"]).current_dir(web).run()
}

/// Installs the Khronos Group's validator where the tests of `temblor export` look for it.
fn gltf_validator() -> Result<()> {
    let place = folder().join("gltf");
    if place.join("node_modules/gltf-validator").exists() {
        return Ok(());
    }
    command("npm").args(["install", "--silent", GLTF_VALIDATOR, "--prefix"]).arg(place).run()
}

/// A cargo command that builds some crates of the standard library too.
pub(crate) fn cargo_with_library(task: &str, crates: &str) -> Result<Command> {
    let mut cargo = cargo();
    cargo
        .args([task, &format!("-Zbuild-std={crates}")])
        .env("RUSTC_BOOTSTRAP", "1")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", library_source()?);
    Ok(cargo)
}

/// The standard library's source: rustup's, or conda-forge's where rustup cannot download.
fn library_source() -> Result<PathBuf> {
    let sysroot = command("rustc").args(["--print", "sysroot"]).read()?;
    let version = command("rustc").arg("--version").read()?;
    let version = version.split(' ').nth(1).context("rustc gave no version")?;
    let prefix = folder().join(format!("rust-src-{version}"));
    let places = [Path::new(&sysroot).join(LIBRARY), prefix.join(LIBRARY)];
    let find = || places.iter().find(|place| place.join("Cargo.lock").exists()).cloned();

    if find().is_none() && command("rustup").args(["component", "add", "rust-src"]).run().is_err() {
        ensure!(is_installed("micromamba"), "install Rust's `rust-src` component, or micromamba");
        eprintln!("Taking rust-src from conda-forge instead.");
        command("micromamba")
            .args(["create", "--quiet", "--yes", "--no-deps", "--channel", "conda-forge"])
            .args(["--prefix".as_ref(), prefix.as_os_str()])
            .arg(format!("rust-src={version}"))
            .read()?;
    }
    find().context("rust-src was installed, but is not where it should be")
}

/// One of cargo-psp's programs: `prxgen`, `prxmin` or `pack-pbp`.
pub(crate) fn packaging_tool(name: &str) -> Result<PathBuf> {
    program_of(CARGO_PSP, name)
}

pub(crate) fn cargo_fuzz() -> Result<PathBuf> {
    program_of(CARGO_FUZZ, "cargo-fuzz")
}

fn program_of(package: &str, name: &str) -> Result<PathBuf> {
    let tool = folder().join("bin").join(name).with_extension(std::env::consts::EXE_EXTENSION);
    if !tool.exists() {
        eprintln!("Installing {package}.");
        // Unoptimised, they build in a third of the time and still run in a moment.
        let install = ["install", "--quiet", "--locked", "--debug", "--force", package, "--root"];
        cargo().args(install).arg(folder()).run()?;
    }
    Ok(tool)
}

/// Unpacks PPSSPP where `tests/ppsspp/run.js` looks for it.
pub(crate) fn emulator() -> Result<()> {
    let core = folder().join("ppsspp");
    if core.exists() {
        return Ok(());
    }
    ensure!(is_installed("node") && is_installed("npm"), "PPSSPP needs Node.js 20 and npm");
    ensure!(is_installed("bsdtar"), "PPSSPP needs bsdtar: install libarchive-tools, or libarchive");
    eprintln!("Installing PPSSPP.");
    let partial = core.with_extension("partial");
    command("sh").arg("tests/ppsspp/setup.sh").arg(&partial).run()?;
    fs::rename(partial, core).context("cannot move PPSSPP into place")
}
