//! The web page in headless Chromium. The steps are in `host-sim/web/tests`.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;

use serde_json::json;
use temblor_testkit::{checkout, required};
use temblor_tests::{TestDir, built_in, xtask};

/// Tapes, and what each is played with.
const RUNS: [(&str, &str); 3] = [
    ("yard.tape", "--game strike --renderer span"),
    ("strike.tape", "--game strike --no-draw +bots 7 +map kasbah"),
    ("tower.tape", "--game tower --no-draw +tower_new 1"),
];

/// The browser that `CHROMIUM` names, or else the one on `PATH`.
fn chromium() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let mut found = std::env::split_paths(&path).flat_map(|it| names.map(|name| it.join(name)));
    let chosen = std::env::var_os("CHROMIUM").map(PathBuf::from);
    required(chosen.or_else(|| found.find(|program| program.exists())).unwrap_or("chromium".into()))
}

/// Builds the page, and gives its tests' folder and the browser, unless the test has to be skipped.
pub(crate) fn page_and_browser() -> Option<(PathBuf, PathBuf)> {
    static BUILT: Once = Once::new();
    let web = checkout().join("host-sim/web");
    let chromium = required(web.join("node_modules/playwright-core")).and_then(|_| chromium())?;
    BUILT.call_once(|| xtask(&["web"]));
    Some((web, chromium))
}

/// Puts a tape in a test's folder, and returns the command line that plays it.
fn play(test_dir: &TestDir, tape: &str, arguments: &str) -> String {
    test_dir.copy(&checkout().join("tests/tapes").join(tape), tape);
    format!("--tape {tape} {arguments}")
}

#[test]
fn the_page_plays_keeps_files_and_agrees_with_the_desktop() {
    let Some((web, chromium)) = page_and_browser() else { return };

    let test_dir = TestDir::new();
    let runs = RUNS.map(|(tape, arguments)| {
        let desktop = test_dir.run_on_desktop(&play(&test_dir, tape, arguments)).succeeded();
        let report = desktop.report();
        let hashes = json!([report.state_hash, report.frame_hash]);
        json!({ "tape": tape, "arguments": arguments, "hashes": hashes })
    });
    let mut files = temblor_assets::files();
    files.push(("maps/dropped.bsp".into(), built_in("maps/start.bsp")));
    files.push(("autoexec.cfg".into(), b"echo This is the dropped game".into()));
    test_dir
        .write("runs.json", json!(runs).to_string())
        .write("Quake/Id1/PAK0.PAK", temblor_assets::write::pak(&files))
        .write("Quake/Winquake.exe", "MZ")
        .write("maps/one.bsp", built_in("maps/start.bsp"))
        .write("maps/two.bsp", built_in("maps/start.bsp"))
        .write("arena/progs.dat", built_in("progs.dat"));
    let mut zip = Command::new("bsdtar");
    zip.args(["-acf", "arena.zip", "arena"]).current_dir(test_dir.path(""));
    assert!(zip.status().expect("bsdtar can be run").success());

    let mut node = Command::new("node");
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]);
    node.args(["tests/playing.js", "tests/files.js", "tests/touching.js"]).current_dir(web);
    let output = node.env("TEMBLOR_STAGE", test_dir.path("")).env("CHROMIUM", chromium).output();
    let output = output.expect("node can be run");
    println!("{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    assert!(output.status.success());
}
