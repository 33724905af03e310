//! `cargo xtask web`: compiles for the browser, and gathers the page.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use temblor_testkit::checkout;

use crate::process::{Run, cargo, command};
use crate::{eboot, tools};

const TARGET: &str = "wasm32-unknown-unknown";
/// The GE model is written for SIMD, and the engine is made on the stack.
const FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=16777216"];

/// A cargo command on `host-sim/web` for the browser. The standard library is rustup's, or else is
/// built from its source.
pub(crate) fn cargo_for_web(task: &str) -> Result<Command> {
    let library = command("rustc").args(["--print", "target-libdir", "--target", TARGET]).read()?;
    let add = || command("rustup").args(["target", "add", TARGET]).output();
    let mut cargo = cargo();
    if Path::new(&library).exists() || add().is_ok_and(|output| output.status.success()) {
        cargo.arg(task);
    } else {
        cargo = tools::cargo_with_library(task, "std,panic_abort")?;
    }
    cargo
        .args(["--package", "temblor-web", "--profile", "web", "--target", TARGET])
        .args(["--target-dir", "target"])
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
    Ok(cargo)
}

pub(crate) fn build() -> Result<()> {
    cargo_for_web("build")?.run()?;
    let module = fs::read(checkout().join("target").join(TARGET).join("web/temblor_web.wasm"))?;
    let [module, games] = [gzip(&module)?, gzip(&temblor_assets::pak())?];
    let download = (module.len() + games.len()).to_string();
    let page = checkout().join("host-sim/web/page");
    let index = fs::read_to_string(page.join("index.html"))?
        .replace("{download}", &download)
        .replace("{version}", crate::VERSION);

    let site = checkout().join("dist/web");
    let write = || -> Result<()> {
        fs::remove_dir_all(&site).ok();
        fs::create_dir_all(&site)?;
        for entry in fs::read_dir(&page)? {
            let name = entry?.file_name();
            fs::copy(page.join(&name), site.join(&name))?;
        }
        fs::copy(checkout().join("LICENSE"), site.join("license.txt"))?;
        fs::write(site.join("index.html"), index)?;
        fs::write(site.join("icon.png"), eboot::pictures::icon()?)?;
        fs::write(site.join("backdrop.png"), eboot::pictures::backdrop("")?)?;
        // Not `.gz`, which some servers would have the browser unpack.
        fs::write(site.join("engine.bin"), module)?;
        Ok(fs::write(site.join("games.bin"), games)?)
    };
    write().with_context(|| format!("cannot write {}", site.display()))?;
    println!("{}: {download} bytes to download", site.display());
    Ok(())
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
