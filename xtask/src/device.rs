//! `cargo xtask device`: one run on the device model, as `tests/ppsspp/run.js` makes one in PPSSPP.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use lexopt::prelude::*;
use temblor_device::{Costs, Ending, Incident, Moment, Profile, Rates, Setup, Symbols};
use temblor_tests::Image;

use crate::eboot::{self, Program};
use crate::profile;

const USAGE: &str = "\
usage: cargo xtask device FOLDER [OPTIONS]
  FOLDER is the EBOOT's own on the stick, with its games and its temblor.cmdline. The program writes there.
  --model NAME    1000 (the default), plugin, 2000 or vita
  --at F:WHAT,... at frame F: cross=1, lx=-0.5 and the like, sleep, home, back, quit, battery, pull,
                  insert, full, off, or shot, which writes FOLDER/shot-N.png (repeatable)
  --frames N      take the battery out after N of the screen's frames
  --costs NAME    usual (the default), dear for the GE's dearer ones, or none for no penalties
  --profile F     show where the CPU's and the stick's time went from frame F on, and write each of the
                  stick's requests to FOLDER/stick.txt
  --eboot FILE    run this EBOOT.PBP or PRX, instead of building Temblor's
  --log NAME      print what the program writes to a file of this name, at no cost to it";

pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    let (mut setup, mut folder, mut foreign) = (Setup::default(), None, None);
    let mut profiled_from = None;
    let mut parser = lexopt::Parser::from_args(arguments);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("model") => setup.profile = model(&parser.value()?.string()?)?,
            Long("at") => setup.script.extend(incidents(&parser.value()?.string()?)?),
            Long("frames") => {
                setup.script.push((Moment::Frame(parser.value()?.parse()?), Incident::PowerOff));
                setup.max_frames = u32::MAX;
            }
            Long("costs") => setup.costs = costs(&parser.value()?.string()?)?,
            Long("profile") => profiled_from = Some(parser.value()?.parse()?),
            Long("eboot") => foreign = Some(PathBuf::from(parser.value()?)),
            Long("log") => setup.log_file = Some(parser.value()?.string()?),
            Value(name) if folder.is_none() => folder = Some(PathBuf::from(name)),
            _ => bail!(USAGE),
        }
    }
    let folder = folder.filter(|folder| folder.is_dir()).context(USAGE)?;
    setup.is_profiling = profiled_from.is_some();
    setup.is_foreign = foreign.is_some();
    if foreign.is_none() {
        eboot::build(Program::Game)?;
        setup.symbols = Symbols::parse(&fs::read(Program::Game.elf())?)?;
    }
    let path = foreign.unwrap_or(Program::Game.eboot());
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;

    let record = temblor_device::run(&bytes, folder.clone(), &setup);
    println!("{}", record.printed);
    if let Some(first) = profiled_from {
        fs::write(folder.join("stick.txt"), profile::stick::log(&record.samples.stick))?;
        profile::print_modelled(&record.samples, first..record.frames + 1)?;
    }
    for (number, pixels) in (1..).zip(record.shots) {
        Image::of_screen(pixels).save(&folder.join(format!("shot-{number}.png")));
    }
    println!("{} frames, {} underruns, modelled.", record.frames, record.underruns);
    match record.ending {
        Ending::Exited | Ending::PoweredOff => Ok(()),
        Ending::TimedOut => bail!("the program was still running: --frames allows it more"),
        Ending::Fault(fault) => Err(fault.into()),
    }
}

fn model(name: &str) -> Result<Profile> {
    let place = ["1000", "plugin", "2000", "vita"].iter().position(|&known| known == name);
    Ok(Profile::ALL[place.context(USAGE)?])
}

fn costs(name: &str) -> Result<Costs> {
    let mut costs = Costs::DEVICE;
    match name {
        "usual" => {}
        "dear" => costs.ge = Rates::DEAR,
        "none" => costs = Costs::WITHOUT_PENALTIES,
        _ => bail!(USAGE),
    }
    Ok(costs)
}

fn incidents(text: &str) -> Result<Vec<(Moment, Incident)>> {
    let (frame, names) = text.split_once(':').context(USAGE)?;
    let moment = Moment::Frame(frame.parse().context(USAGE)?);
    let incident = |name: &str| Ok((moment.clone(), name.parse().map_err(anyhow::Error::msg)?));
    names.split(',').map(incident).collect()
}
