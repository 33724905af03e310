//! The waits other than a level's load: for the launcher, and for a save.

use anyhow::{Context, Result, ensure};
use temblor_tests::{Device, TestDir};

use super::table::Row;
use super::{FRAME_RATE, PROGS};

/// Each game, and the arguments that start it.
const GAMES: [(&str, &str); 3] = [
    ("Quake", "--game id1 +map lq_e1m7"),
    ("Strike", "--game strike +bots 9 +map kasbah"),
    ("Tower", "--game tower +tower_new 1"),
];
/// The screen's frames by which the launcher has long been at rest.
const LAUNCHER_FRAMES: u32 = 180;

pub(super) fn run(device: &Device, test_dir: &TestDir) -> Result<Vec<Row>> {
    let device = device.clone().with(|setup| setup.is_profiling = true);
    let measure = "From the system's menu to the launcher, modelled";
    let mut rows =
        vec![Row::at_most(measure.into(), 1000.0, launcher_ms(&device, test_dir)?, "ms")];
    println!("Saving, modelled. The stick works while the game goes on.");
    println!("{:22}    KiB  writing ms  all the stick's  longest frame", "");
    for (game, start) in GAMES.into_iter().skip(std::env::var_os(PROGS).is_none().into()) {
        // The second replaces the first.
        for kind in ["first save", "next save"] {
            let (waits, name) = (" +wait".repeat(10), format!("{game}'s {kind}"));
            let outcome = device.run(test_dir, &format!("--frames 60 {start}{waits} +save quick"));
            let outcome = outcome.succeeded();
            ensure!(outcome.log.contains("Saved the game"), "{name} was refused:\n{}", outcome.log);
            let uses = outcome.record.samples.stick.iter().filter(|it| it.verb != "read");
            let uses = uses.skip_while(|it| !it.path.contains("quick.sav"));
            let (mut bytes, mut writing, mut all) = (0, 0, 0);
            for it in
                uses.take_while(|it| !it.path.ends_with(".json") && !it.path.ends_with(".png"))
            {
                bytes += it.bytes.end - it.bytes.start;
                writing += if it.verb == "write" { it.micros[1] } else { 0 };
                all += it.micros[1];
            }
            let (kib, longest) = (bytes >> 10, outcome.report().frame_ms.max);
            println!("{name:22} {kib:6} {:11} {:16} {longest:14.0}", writing / 1000, all / 1000);
            rows.push(Row::at_most(format!("The frame of {name}, modelled"), 100.0, longest, "ms"));
        }
    }
    let (_, start) = GAMES[2];
    let arguments = format!("--frames 90 +autosave 1 {start} +wait +echo Begun");
    let outcome = device.after("Begun", 10, "battery").run(test_dir, &arguments).succeeded();
    ensure!(outcome.log.contains("is being saved"), "no save was made:\n{}", outcome.log);
    let (name, longest) = ("Tower's, battery low", outcome.report().frame_ms.max);
    println!("{name:58} {longest:14.0}");
    rows.push(Row::at_most(
        "The frame of a save on a low battery, modelled".into(),
        100.0,
        longest,
        "ms",
    ));
    Ok(rows)
}

/// From when the firmware begins to read the program, until the launcher has read all that it shows
/// and that has been drawn.
fn launcher_ms(device: &Device, test_dir: &TestDir) -> Result<f64> {
    test_dir.take("temblor.cmdline");
    let record = device.clone().at(LAUNCHER_FRAMES, "off").boot(test_dir).record;
    let last = record.samples.stick.last().context("the launcher read nothing")?;
    let has_read = (last.micros[0] + last.micros[1]) as f64 * FRAME_RATE / 1e6;
    let drawn = record.lists.iter().find(|&&(frame, _)| f64::from(frame) >= has_read.floor());
    let shown = drawn.context("the launcher drew nothing")?.0 + 1;
    let (reading, starting) =
        (record.reading_micros as f64 / 1e3, f64::from(shown) * 1e3 / FRAME_RATE);
    println!(
        "The launcher, modelled: {reading:.0} ms to read the program, and {starting:.0} to start."
    );
    Ok(reading + starting)
}
