//! `cargo xtask package`: makes the crates, installs `temblor` outside the checkout in both ways
//! that a user can, and plays the built-in games with it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use temblor_testkit::checkout;

use crate::VERSION;
use crate::process::{Run, cargo, command};

/// The most that crates.io takes.
const MAX_CRATE_LEN: u64 = 10_000_000;

/// Cargo's description of each crate that is published.
fn published() -> Result<Vec<Value>> {
    let json = cargo().args(["metadata", "--format-version=1", "--no-deps"]).read()?;
    let metadata: Value = serde_json::from_str(&json)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    Ok(packages.iter().filter(|package| package["publish"].is_null()).cloned().collect())
}

/// Makes those crates, and unpacks them into a folder. Returns the name and the folder of each.
fn unpack_crates(into: &Path) -> Result<Vec<(String, PathBuf)>> {
    let packages = published()?;
    let names: Vec<_> = packages.iter().filter_map(|package| package["name"].as_str()).collect();
    let mut package = cargo();
    package.args(["package", "--quiet", "--no-verify", "--allow-dirty", "--target-dir", "target"]);
    package.args(names.iter().flat_map(|name| ["--package", name])).run()?;
    let unpack = |name: &str| {
        let file = checkout().join(format!("target/package/{name}-{VERSION}.crate"));
        let len = fs::metadata(&file)?.len();
        ensure!(len <= MAX_CRATE_LEN, "{name} takes {len} bytes, which is too many to publish");
        command("tar").arg("-xzmf").arg(file).current_dir(into).run()?;
        Ok((name.to_owned(), into.join(format!("{name}-{VERSION}"))))
    };
    names.into_iter().map(unpack).collect()
}

/// Commits the checkout's files to a new repository, and returns its URL. The checkout's own may be
/// shallow, which cargo refuses, or lack the change that is being tried.
fn commit_checkout(repository: &Path) -> Result<String> {
    let git = |line: &str| {
        let mut git = command("git");
        git.env("GIT_DIR", repository).env("GIT_WORK_TREE", checkout());
        git.args(["-c", "user.name=xtask", "-c", "user.email=", "-c", "commit.gpgsign=false"]);
        git.args(line.split(' ')).read()
    };
    for line in ["init --quiet", "add --all", "commit --quiet --no-verify --message=Snapshot"] {
        git(line)?;
    }
    Ok(format!("file://{}", repository.display()))
}

pub(crate) fn run() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let install = |root: &str| {
        let mut cargo = cargo();
        cargo.current_dir(&outside).args(["install", "--root", root, "--target-dir"]);
        // The crates have no profile. With the same one, both builds share their libraries.
        cargo.arg(checkout().join("target")).env("CARGO_PROFILE_RELEASE_LTO", "false");
        cargo
    };

    let mut from_crates = install("from-crates");
    for (name, folder) in unpack_crates(outside.path())? {
        let folder = Value::from(folder.display().to_string());
        match &*name {
            "temblor" => from_crates.args(["--path", &format!("temblor-{VERSION}")]),
            _ => from_crates.args(["--config", &format!("patch.crates-io.{name}.path={folder}")]),
        };
    }
    from_crates.run()?;
    play(&outside.path().join("from-crates"))?;

    let url = commit_checkout(&outside.path().join("temblor.git"))?;
    install("from-git").args(["--git", &url, "temblor"]).run()?;
    play(&outside.path().join("from-git"))?;
    println!("target/package has the crates. Installed from them and from git, temblor plays.");
    Ok(())
}

/// Plays and saves each built-in game with the program that is installed under `root`.
fn play(root: &Path) -> Result<()> {
    let [home, elsewhere] = ["home", "elsewhere"].map(|name| root.join(name));
    fs::create_dir(&elsewhere)?;
    for start in ["--game strike +map kasbah", "--game tower +tower_new 1"] {
        for then in ["+save trial", "+load trial"] {
            let mut temblor = command(root.join("bin/temblor"));
            temblor.current_dir(&elsewhere).env("HOME", &home).env_remove("XDG_DATA_HOME");
            temblor.args(format!("--headless --frames 30 {start} {then}").split(' ')).read()?;
        }
    }
    ensure!(fs::read_dir(elsewhere)?.next().is_none(), "files were left in the current folder");
    Ok(())
}

#[cfg(test)]
mod tests {
    use temblor_testkit::files_under;

    use super::*;

    #[test]
    fn each_crate_is_described_and_holds_all_that_its_source_includes() {
        for package in published().unwrap() {
            assert!(package["description"].is_string() && package["license"].is_string());
        }
        let (outside, mut count) = (tempfile::tempdir().unwrap(), 0);
        for (_, folder) in unpack_crates(outside.path()).unwrap() {
            for source in files_under(&folder.join("src"), "rs") {
                let text = fs::read_to_string(&source).unwrap();
                let starts = ["include!(", "include_bytes!(", "include_str!(", "#[path"];
                for rest in starts.iter().flat_map(|start| text.split(start).skip(1)) {
                    let path = source.with_file_name(rest.split('"').nth(1).unwrap());
                    let inside = folder.canonicalize().unwrap();
                    let is_inside = path.canonicalize().is_ok_and(|it| it.starts_with(inside));
                    assert!(is_inside, "{} is not in its package", path.display());
                    count += 1;
                }
            }
        }
        assert!(count > 0);
    }

    /// `cargo install` does not read this file.
    #[test]
    fn no_build_depends_on_the_checkouts_cargo_settings() {
        let settings = fs::read_to_string(checkout().join(".cargo/config.toml")).unwrap();
        assert!(settings.parse::<toml::Table>().unwrap().keys().eq(["alias"]));
    }

    /// Each of these fails on a Linux that lacks a -dev package.
    #[test]
    fn a_linux_build_needs_no_system_library() {
        let target = "--target=x86_64-unknown-linux-gnu";
        let tree = cargo().args(["tree", "--edges=normal", target]).read().unwrap();
        assert!(tree.contains("winit") && !tree.contains("alsa-sys") && !tree.contains("udev-sys"));
    }
}
