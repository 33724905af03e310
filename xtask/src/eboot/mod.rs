//! `cargo xtask eboot`: compiles for the PSP, checks the result, and packs it.

#[path = "../../../psp-app/src/budget.rs"]
mod budget;
mod module;
pub(crate) mod pictures;
mod sfo;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use temblor_device::Symbols;
use temblor_testkit::checkout;

use crate::process::{Run, command};
use crate::tools;

const TARGET: &str = "mipsel-sony-psp";

/// The RAM that a PSP-1000 gives a program.
const USER_MEMORY: usize = 24 << 20;
/// The engine's block, and the page that aligning it may waste.
const BLOCK_LEN: usize = (20 << 20) + 256;
/// The stacks of the main thread, and of the sound's, the music's and the callbacks'. The first of
/// those to start gets the one that the loader is done with.
const STACKS_LEN: usize = budget::MAIN_STACK_LEN + 4 * budget::SMALL_STACK_LEN;
/// The 16 KiB of that RAM that the system keeps, and 224 KiB that stay free for plugins.
const SYSTEM_LEN: usize = 240 << 10;

/// Options for LLVM.
const TUNING: [&str; 3] = [
    // Less inlining saves a tenth of the code, which the instruction cache is glad of.
    "-inlinedefault-threshold=60",
    // The CPU runs instructions in order, so others must be put between a load and its use.
    "-enable-misched",
    "-enable-post-misched",
];

/// What to build.
#[derive(Clone, Copy)]
pub(crate) enum Program {
    /// Temblor.
    Game,
    /// The drills that test `psp-app` itself.
    Probe,
}

impl Program {
    /// The linked program, with its debug information.
    pub(crate) fn elf(self) -> PathBuf {
        checkout().join("target").join(TARGET).join("psp").join(match self {
            Self::Game => "temblor-psp",
            Self::Probe => "examples/probe",
        })
    }

    pub(crate) fn eboot(self) -> PathBuf {
        checkout().join(match self {
            Self::Game => "dist/PSP/GAME/Temblor/EBOOT.PBP",
            Self::Probe => "target/probe/EBOOT.PBP",
        })
    }
}

/// A cargo command on `psp-app` for the PSP.
pub(crate) fn cargo_for_psp(task: &str) -> Result<Command> {
    let xargo =
        fs::read_to_string(checkout().join("Xargo.toml")).context("cannot read Xargo.toml")?;
    // The target has no prebuilt standard library, and `psp` uses unstable features.
    let mut cargo = tools::cargo_with_library(task, &sysroot_crates(&xargo)?.join(","))?;
    cargo
        .args(["--package", "temblor-psp", "--profile", "psp", "--target", TARGET])
        .args(["--target-dir", "target"])
        // `psp` has a panic handler that only spins. `no_builtins` keeps that crate out of LTO, and
        // the linker takes the first definition of a symbol, which is then psp-app's. It also
        // keeps only one of each set of identical functions.
        .args(["-Zprofile-rustflags", "--config"])
        .arg(r#"profile.psp.package.psp.rustflags=["-Zcrate-attr=no_builtins"]"#)
        .args([
            "--config",
            &format!(r#"profile.psp.rustflags=["-Cllvm-args={}"]"#, TUNING.join(" ")),
        ])
        .env(
            "CARGO_ENCODED_RUSTFLAGS",
            "-Clink-args=--allow-multiple-definition --icf=all psp-app/hot.ld",
        );
    Ok(cargo)
}

fn sysroot_crates(xargo: &str) -> Result<Vec<String>> {
    let xargo: toml::Table = xargo.parse().context("Xargo.toml is not TOML")?;
    let find = || xargo.get("target")?.get(TARGET)?.get("dependencies")?.as_table();
    let crates = find().with_context(|| format!("Xargo.toml lists no crates for {TARGET}"))?;
    Ok(crates.keys().cloned().collect())
}

pub(crate) fn build(program: Program) -> Result<()> {
    let which = match program {
        Program::Game => ["--bin", "temblor-psp"],
        Program::Probe => ["--example", "probe"],
    };
    cargo_for_psp("build")?.args(which).run()?;

    let parts = tempfile::tempdir_in(checkout().join("target"))?;
    let part = |name: &str| parts.path().join(name);
    let tool = |name, arguments: &[&str]| {
        command(tools::packaging_tool(name)?).current_dir(parts.path()).args(arguments).read()
    };

    let mut elf = fs::read(program.elf()).context("cannot read the linked program")?;
    let symbols = Symbols::parse(&elf)?;
    module::count_imports(&mut elf)?;
    fs::write(part("program.elf"), elf)?;
    tool("prxgen", &["program.elf", "full.prx"])?;
    tool("prxmin", &["full.prx", "DATA.PSP"])?;
    let mut prx = fs::read(part("DATA.PSP"))?;
    module::align_section_table(&mut prx)?;
    let loaded_len = module::loaded_len(&prx)?;
    fs::write(part("DATA.PSP"), prx)?;
    let spare = spare_memory(loaded_len)?;

    fs::write(part("ICON0.PNG"), pictures::icon()?)?;
    fs::write(part("PIC1.PNG"), pictures::backdrop(&format!("Temblor {}", crate::VERSION))?)?;
    fs::write(part("DATA.PSAR"), temblor_assets::pak())?;
    fs::write(part("PARAM.SFO"), sfo::bytes())?;
    let (front, back) = (["EBOOT.PBP", "PARAM.SFO", "ICON0.PNG"], ["DATA.PSP", "DATA.PSAR"]);
    // There is no animated icon, overlay or music.
    tool("pack-pbp", &[&front[..], &["NULL", "NULL", "PIC1.PNG", "NULL"], &back].concat())?;

    temblor_device::check(&fs::read(part("EBOOT.PBP"))?, &symbols)
        .context("a PSP would not load the program")?;

    let eboot = program.eboot();
    move_into_place(&part("EBOOT.PBP"), &eboot)
        .with_context(|| format!("cannot write {}", eboot.display()))?;
    let [loaded, spare] = [loaded_len, spare].map(|len| len >> 10);
    println!("{}: {loaded} KiB loaded, {spare} KiB to spare on a PSP-1000", eboot.display());
    Ok(())
}

fn move_into_place(from: &Path, to: &Path) -> std::io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::rename(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

/// What is left of a PSP-1000's memory with a program of `loaded_len` bytes running.
fn spare_memory(loaded_len: usize) -> Result<usize> {
    let room = USER_MEMORY - SYSTEM_LEN - STACKS_LEN - BLOCK_LEN;
    ensure!(
        loaded_len <= room,
        "the program's code and statics take {loaded_len} bytes, but beside its stacks and its \
         block a PSP-1000 has room for {room}"
    );
    Ok(room - loaded_len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sysroot_is_what_xargo_lists_for_the_psp() {
        let xargo = "[target.mipsel-sony-psp.dependencies]\ncore = {}\nalloc = {}\n\
                     [target.other.dependencies.std]";
        assert_eq!(sysroot_crates(xargo).unwrap(), ["alloc", "core"]);
        assert!(sysroot_crates("[dependencies.core]").is_err());
    }

    #[test]
    fn a_program_of_four_mebibytes_does_not_fit() {
        assert_eq!(spare_memory(2 << 20).unwrap(), (2048 - 240 - 256 - 64) * 1024 - 256);
        assert!(spare_memory(4 << 20).is_err());
    }
}
