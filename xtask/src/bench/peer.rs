//! The timedemos on the device model, beside Insomnia ProQuake's on the same.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use temblor_device::{Ending, Incident, Moment, Profile, Rates, Record, Setup};

use super::table::Row;
use super::{Psps, shared_game, timedemo};

/// Names the peer's `EBOOT.PBP`.
pub(super) const EBOOT: &str = "PEER_EBOOT";
/// Full speed, a log of its console, no music or network, and Temblor's view.
const OPTIONS: &str = "-cpu333 -condebug -nocdaudio -nolan +viewsize 100 +fov 90";
/// What its result ends with.
const RATE: &str = " fps";

pub(super) fn run(psps: &Psps, eboot: &Path, demos: &[(&str, f64)]) -> Result<Vec<Row>> {
    let eboot = fs::read(eboot).with_context(|| format!("cannot read {}", eboot.display()))?;
    println!("Modelled frames a second, and the CPU's and the GE's mean milliseconds in each.");
    println!("demo  Temblor    CPU     GE |   peer    CPU     GE  times");
    let compare = |(demo, _): &(&str, f64)| {
        let (record, frames, theirs) = time(&eboot, demo)?;
        let run = psps.run_modelled(&shared_game()?, &timedemo(demo))?;
        let (own, own_frames) = (run.report().fps, run.report().frames);
        ensure!(frames.abs_diff(own_frames) < 10, "the peer drew {frames} of {own_frames} frames");
        let (own_work, their_work) = (work(&run.record, frames), work(&record, frames));
        println!("{demo} {own:7.1} {own_work} | {theirs:6.1} {their_work} {:6.2}", own / theirs);
        let measure = format!("{demo}: rate beside the peer's, modelled");
        Ok(Row::at_least(measure, 5.0, own / theirs, "times"))
    };
    demos.iter().map(compare).collect()
}

/// The columns of the CPU and the GE, for a run's last frames.
fn work(record: &Record, frames: u32) -> String {
    let lists = record.lists.iter().zip(&record.cpu_nanos).rev().take(frames as usize - 1);
    let cpu = lists.clone().map(|(_, nanos)| nanos).sum::<u64>();
    let ge = lists.map(|((_, counts), _)| counts.nanos(Rates::USUAL)).sum();
    let [cpu, ge] = [cpu, ge].map(|nanos| nanos as f64 / 1e6 / f64::from(frames - 1));
    format!("{cpu:6.2} {ge:6.2}")
}

/// The peer's timedemo, with its frames and their rate. It needs a later PSP's memory.
fn time(eboot: &[u8], demo: &str) -> Result<(Record, u32, f64)> {
    let test_dir = shared_game()?;
    test_dir.write("quake.cmdline", format!("{OPTIONS} +timedemo {demo}"));
    let setup = Setup {
        profile: Profile::Psp2000,
        is_foreign: true,
        log_file: Some("qconsole.log".into()),
        script: vec![(Moment::AfterPrinting(RATE.into(), 0), Incident::PowerOff)],
        ..Setup::default()
    };
    let record = temblor_device::run(eboot, test_dir.path(""), &setup);
    if let Ending::Fault(fault) = &record.ending {
        bail!("the peer failed in {demo}: {fault}");
    }
    ensure!(record.sound.iter().any(|&it| it != [0; 2]), "the peer played {demo} without sound");
    let result = record.printed.lines().find_map(|line| {
        let words = Vec::from_iter(line.strip_suffix(RATE)?.split_whitespace());
        let [.., frames, "frames", _, "seconds", rate] = words[..] else { return None };
        frames.parse().ok().zip(rate.parse().ok())
    });
    let (frames, rate) =
        result.with_context(|| format!("the peer printed no rate:\n{}", record.printed))?;
    Ok((record, frames, rate))
}
