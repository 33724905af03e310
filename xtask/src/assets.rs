//! `cargo xtask assets`: recompiles the committed levels and QuakeC, or writes the built-in game out.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use temblor_testkit::checkout;

/// The folders that hold a `progs.src`.
const PROGS_FOLDERS: [&str; 2] = ["assets/qc", "tests/progs"];

/// Runs the task with the arguments that follow its name.
pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        [] => rebuild(|_| true),
        ["--check"] => check_progs(),
        ["--extract", folder] => extract(Path::new(folder)),
        parts if !parts[0].starts_with('-') => rebuild(|part| parts.contains(&part)),
        _ => bail!("usage: cargo xtask assets [qc | MAP]... | --check | --extract DIR"),
    }
}

/// Writes the game as an engine loads it, and the textures as a map editor does.
fn extract(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    save(&folder.join("pak0.pak"), &temblor_assets::pak())?;
    write_map_sources(folder)
}

fn write_map_sources(folder: &Path) -> Result<()> {
    for (name, text) in temblor_assets::match_maps() {
        save(&folder.join(format!("{name}.map")), text.as_bytes())?;
    }
    save(&folder.join("match.wad"), &temblor_assets::match_wad())?;
    save(&folder.join("textures.wad"), &temblor_assets::texture_wad())
}

/// Copies the sources to a new folder, and gives that. Compiling there keeps the compilers' logs out
/// of the checkout, and absolute paths out of what they write.
fn copy_sources() -> Result<PathBuf> {
    let scratch = checkout().join("target/assets");
    if scratch.exists() {
        fs::remove_dir_all(&scratch).context("cannot empty target/assets")?;
    }
    for folder in PROGS_FOLDERS.into_iter().chain(["assets/maps"]) {
        copy_folder(&checkout().join(folder), &scratch.join(folder))
            .with_context(|| format!("cannot copy {folder}"))?;
    }
    Ok(scratch)
}

/// Compiles all the QuakeC, and gives the paths of what that made.
fn compile_progs(scratch: &Path) -> Result<Vec<String>> {
    for folder in PROGS_FOLDERS.into_iter().chain(["assets/qc/hud", "tests/progs/hud"]) {
        compile(&scratch.join(folder), "fteqcc", &["-O0", "-Tstandard"])?;
    }
    let products = |folder| ["progs", "csprogs"].map(|name| format!("{folder}/{name}.dat"));
    Ok(PROGS_FOLDERS.map(products).concat())
}

/// Fails unless each committed program is what its sources compile to.
fn check_progs() -> Result<()> {
    let scratch = copy_sources()?;
    for path in compile_progs(&scratch)? {
        let is_same = fs::read(scratch.join(&path))? == fs::read(checkout().join(&path))?;
        ensure!(is_same, "{path} does not match its sources: run `cargo xtask assets qc`");
    }
    Ok(())
}

/// The QuakeC comes first, as it needs only `fteqcc`.
fn rebuild(is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let scratch = copy_sources()?;
    let keep = |path: &str| save(&checkout().join(path), &fs::read(scratch.join(path))?);
    if is_wanted("qc") {
        compile_progs(&scratch)?.iter().try_for_each(|path| keep(path))?;
    }

    let maps = scratch.join("assets/maps");
    write_map_sources(&maps)?;
    let matches =
        temblor_assets::match_maps().map(|(name, _)| (name, &["-hlbsp", "-leaktest"][..]));
    for (name, flags) in
        matches.chain([("start", &["-leaktest"][..])]).filter(|(name, _)| is_wanted(name))
    {
        let (source, level) = (format!("{name}.map"), format!("{name}.bsp"));
        compile(&maps, "qbsp", &[flags, &[&source]].concat())?;
        compile(&maps, "vis", &["-threads", "1", &level])?;
        compile(&maps, "light", &["-threads", "1", "-extra", &level])?;
        keep(&format!("assets/maps/{level}"))?;
    }
    Ok(())
}

/// Runs a compiler from `PATH`, and shows its output only if it fails.
fn compile(folder: &Path, tool: &str, arguments: &[&str]) -> Result<()> {
    let output = match Command::new(tool).args(arguments).current_dir(folder).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let package = if tool == "fteqcc" { "the package fteqcc" } else { "ericw-tools" };
            bail!("`{tool}` is not on PATH. It comes with {package}.")
        }
        result => result.with_context(|| format!("cannot run `{tool}`"))?,
    };
    ensure!(
        output.status.success(),
        "`{tool}` failed in {}:\n{}{}",
        folder.display(),
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        println!("{} is up to date", path.display());
    } else {
        fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        println!("wrote {} ({} bytes)", path.display(), bytes.len());
    }
    Ok(())
}
