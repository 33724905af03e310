//! `cargo xtask profile`: where the PSP's cycles go, from samples that the emulator's runner takes.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian};
use anyhow::{Result, bail, ensure};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::bench;
use crate::eboot::Program;

const USAGE: &str = "usage: cargo xtask profile [--load|--slowest] [--cooked] [--with FILE]... DEMO | fight LEVEL | field | ARGUMENTS";
/// Where PPSSPP loads a program.
const LOAD_ADDRESS: u32 = 0x0880_4000;
/// The emulated screen's frames in a second.
const FRAME_RATE: f64 = 59.94;
/// The percentile from which `--slowest` takes the screen's frames.
const SLOWEST_FROM: usize = 95;
/// The rows of each table.
const ROWS: usize = 45;

/// Profiles one of the benchmark's runs, or any command line on its game. `--with` adds a file to
/// that game, `--load` looks at all that comes before the frames that the report times, and
/// `--slowest` only at the busiest frames. `--cooked` looks at a second run, which has what the first
/// has cooked.
pub(crate) fn run(mut arguments: &[&str]) -> Result<()> {
    ensure!(!arguments.is_empty(), USAGE);
    let (emulator, stage) = bench::prepare()?;
    let (mut wants_load, mut wants_slowest, mut wants_cooked) = (false, false, false);
    let line = loop {
        arguments = match arguments {
            ["--load", rest @ ..] => {
                wants_load = true;
                rest
            }
            ["--cooked", rest @ ..] => {
                wants_cooked = true;
                rest
            }
            ["--slowest", rest @ ..] => {
                wants_slowest = true;
                rest
            }
            ["--with", file, rest @ ..] => {
                let name = Path::new(file).file_name().unwrap_or_default();
                stage.copy(Path::new(file), &format!("id1/{}", name.display()));
                rest
            }
            [] | ["--with"] => bail!(USAGE),
            ["fight", level] => break bench::fight(&stage, level)?,
            ["field"] => break bench::field(&stage),
            [demo] if !demo.starts_with(['-', '+']) => break bench::timedemo(demo),
            all => break all.join(" "),
        };
    };

    // `Emulator::run` would ask for a screenshot too, which takes as long as many frames.
    stage.write("temblor.cmdline", format!("--report report.json {line}"));
    if wants_cooked {
        emulator.boot(&stage).succeeded();
    }
    let outcome = emulator.profiling().boot(&stage).succeeded();
    let report = outcome.report();
    let last_frame = outcome.samples.last().map_or(0, |&[frame, ..]| frame);
    let first_timed = last_frame.saturating_sub((report.seconds * FRAME_RATE) as u32);
    let mut weights = HashMap::<u32, u64>::new();
    let chosen = outcome.samples.iter().filter(|&&[frame, ..]| (frame < first_timed) == wants_load);
    let mut busy = HashMap::<u32, u64>::new();
    chosen
        .clone()
        .for_each(|&[frame, _, cycles]| *busy.entry(frame).or_default() += u64::from(cycles));
    let mut ranked: Vec<_> = busy.values().copied().collect();
    ranked.sort_unstable();
    let bar = ranked.get(ranked.len() * SLOWEST_FROM / 100).filter(|_| wants_slowest);
    let chosen = chosen.filter(|[frame, ..]| bar.is_none_or(|bar| busy[frame] >= *bar));
    let count = chosen.clone().count();
    ensure!(count > 0, "there are no samples: sampling needs a core of its own");
    for &[_, address, cycles] in chosen {
        *weights.entry(address).or_default() += u64::from(cycles);
    }

    let (frames, fps, load_ms) = (report.frames, report.fps, report.load_ms);
    println!("{frames} frames at {fps:.1} fps after {load_ms:.0} ms of loading, emulated.");
    println!("{}\n{}", bench::FRAME_TIMES, bench::frame_times(report));
    println!("Shares of the CPU's busy cycles, from {count} samples:");
    let tables = Tables::new(&weights)?;
    let total = weights.values().sum();
    print("Functions as linked, with all that is inlined into them", tables.linked, total);
    print("Functions that are inlined, with all that is inlined into them", tables.inlined, total);
    print("Temblor's lines that start a block of instructions", tables.lines, total);
    Ok(())
}

type Table = HashMap<String, u64>;

#[derive(Default)]
struct Tables {
    linked: Table,
    inlined: Table,
    lines: Table,
}

impl Tables {
    fn new(weights: &HashMap<u32, u64>) -> Result<Self> {
        let elf = std::fs::read(Program::Game.elf())?;
        let elf = object::File::parse(&elf[..])?;
        let dwarf = Dwarf::load(|id| {
            let bytes = elf.section_by_name(id.name()).map_or(Ok(&[][..]), |found| found.data());
            bytes.map(|bytes| EndianSlice::new(bytes, LittleEndian))
        })?;
        let program = addr2line::Context::from_dwarf(dwarf)?;
        let symbols: Vec<_> = elf.symbols().filter(|symbol| symbol.size() > 0).collect();
        let mut tables = Self::default();
        for (&address, &weight) in weights {
            let add = |table: &mut Table, name| *table.entry(name).or_default() += weight;
            let Some(address) = address.checked_sub(LOAD_ADDRESS).map(u64::from) else {
                add(&mut tables.linked, "(the kernel)".into());
                continue;
            };
            let symbol = symbols.iter().find(|at| address.wrapping_sub(at.address()) < at.size());
            let linked = short_name(symbol.map_or(Ok("(system calls)"), ObjectSymbol::name)?);

            let (mut inlined, mut line) = (BTreeSet::new(), None);
            let mut frames = program.find_frames(address).skip_all_loads()?;
            while let Some(frame) = frames.next()? {
                let (Some(function), Some(at)) = (frame.function, frame.location) else { continue };
                let Some(file) = at.file.and_then(own_file) else { continue };
                line.get_or_insert_with(|| format!("{file}:{}", at.line.unwrap_or(0)));
                inlined.insert(short_name(&function.raw_name()?));
            }
            inlined.remove(&linked);
            add(&mut tables.linked, linked);
            inlined.into_iter().for_each(|name| add(&mut tables.inlined, name));
            line.into_iter().for_each(|line| add(&mut tables.lines, line));
        }
        Ok(tables)
    }
}

/// A function's path, without the project's prefix or its own type arguments.
fn short_name(symbol: &str) -> String {
    let name = addr2line::demangle_auto(symbol.into(), None).replace("temblor_", "");
    name.split("::<").next().unwrap_or_default().to_owned()
}

/// A source file's path in the checkout, unless it is a library's.
fn own_file(path: &str) -> Option<std::path::Display<'_>> {
    let path = Path::new(path).strip_prefix(temblor_testkit::checkout()).ok()?;
    (!path.starts_with("target")).then(|| path.display())
}

fn print(title: &str, table: Table, total: u64) {
    let mut rows: Vec<_> = table.into_iter().collect();
    rows.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
    println!("\n{title}");
    for (name, weight) in rows.iter().take(ROWS) {
        println!("{:6.2}%  {name}", 100.0 * *weight as f64 / total as f64);
    }
}
