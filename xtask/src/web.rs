//! `cargo xtask web`: compiles for the browser, and gathers the page.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use temblor_testkit::checkout;
use wasm_bindgen_cli_support::Bindgen;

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
    let (module, bindings) = bind(&checkout().join("target").join(TARGET).join("web"))?;
    let [module, games] = [gzip(&module)?, gzip(&temblor_assets::pak())?];
    let download = (module.len() + games.len()).to_string();

    let mut files = BTreeMap::from([
        // Not `.gz`, which some servers would have the browser unpack.
        ("engine.bin".to_owned(), module),
        ("games.bin".into(), games),
        ("bindings.js".into(), bindings.into()),
        ("license.txt".into(), fs::read(checkout().join("LICENSE"))?),
        ("icon.png".into(), eboot::pictures::icon()?),
        ("backdrop.png".into(), eboot::pictures::backdrop("")?),
    ]);
    for entry in fs::read_dir(checkout().join("host-sim/web/page"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?.replace("{download}", &download);
        files.insert(
            entry.file_name().display().to_string(),
            text.replace("{version}", crate::VERSION).into(),
        );
    }
    files.retain(|name, _| !name.ends_with(".d.ts"));
    // A browser keeps the files again whenever this script changes.
    let build = BuildHasherDefault::<DefaultHasher>::default().hash_one(&files).to_string();
    let names = Vec::from_iter(files.keys().cloned()).join(" ");
    let keeper = files.get_mut("offline.js").context("the page has no offline.js")?;
    *keeper = str::from_utf8(keeper)?.replace("{build}", &build).replace("{files}", &names).into();

    let site = checkout().join("dist/web");
    fs::remove_dir_all(&site).ok();
    let written = fs::create_dir_all(&site).and_then(|()| {
        files.iter().try_for_each(|(name, bytes)| fs::write(site.join(name), bytes))
    });
    written.with_context(|| format!("cannot write {}", site.display()))?;
    println!("{}: {download} bytes to download", site.display());
    Ok(())
}

/// The module in a folder as wasm-bindgen leaves it, and the script that joins it to JavaScript. That is
/// wrapped in a function, so that the page can have several instances.
fn bind(folder: &Path) -> Result<(Vec<u8>, String)> {
    let [compiled, module, script] =
        ["temblor_web.wasm", "bound/temblor_web_bg.wasm", "bound/temblor_web.js"]
            .map(|name| folder.join(name));
    let made = |file: &Path| file.metadata().and_then(|it| it.modified()).ok();
    if made(&module) < made(&compiled) {
        Bindgen::new()
            .input_path(compiled)
            .no_modules(true)?
            .remove_name_section(true)
            .generate(folder.join("bound"))?;
    }
    let script = fs::read_to_string(script)?;
    Ok((
        fs::read(module)?,
        format!("export function bind(page) {{\n{script}\nreturn wasm_bindgen;\n}}\n"),
    ))
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
