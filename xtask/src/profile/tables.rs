//! Samples by function and by line, from the EBOOT's debug information.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian};
use anyhow::Result;
use object::{Object, ObjectSection};

use crate::eboot::Program;

/// Where PPSSPP and the model's PSP-1000 load a program.
const LOAD_ADDRESS: u32 = 0x0880_4000;
/// The rows of each table.
const ROWS: usize = 45;

/// The cycles or the misses at each address.
pub(super) struct Weights {
    pub(super) modelled: HashMap<u32, u64>,
    pub(super) emulated: HashMap<u32, u64>,
    pub(super) instruction_misses: HashMap<u32, u64>,
    pub(super) data_misses: HashMap<u32, u64>,
}

/// A figure of each of the [`Weights`], in their order.
type Columns = [u64; 4];
type Table = HashMap<String, Columns>;

/// `frames` is how many of the screen's the model's samples are from.
pub(super) fn print(weights: &Weights, frames: usize) -> Result<()> {
    let Weights { modelled, emulated, instruction_misses, data_misses } = weights;
    let (mut by_address, mut totals) = (BTreeMap::<u32, Columns>::new(), [0; 4]);
    for (column, weights) in
        [modelled, emulated, instruction_misses, data_misses].iter().enumerate()
    {
        for (&address, &weight) in *weights {
            by_address.entry(address).or_default()[column] = weight;
            totals[column] += weight;
        }
    }
    let row = |name: &str, [modelled, emulated, instruction, data]: Columns| {
        let share = |cycles, total| 100.0 * cycles as f64 / u64::max(total, 1) as f64;
        let (modelled, emulated) = (share(modelled, totals[0]), share(emulated, totals[1]));
        let [instruction, data] = [instruction, data].map(|misses| misses as f64 / frames as f64);
        println!("{modelled:7.2}% {emulated:7.2}% {instruction:8.0} {data:8.0}  {name}");
    };
    println!("\nThe CPU was busy for {} million modelled cycles.", totals[0] / 1_000_000);
    println!("Shares of the CPU's busy cycles, and the model's misses in a frame of the screen.");
    let titles = [
        "Functions as linked, with all that is inlined into them",
        "Functions that are inlined, with all that is inlined into them",
        "Temblor's lines. PPSSPP's samples fall on the starts of blocks of instructions",
    ];
    for (title, table) in titles.into_iter().zip(tabulate(&by_address)?) {
        println!("\n{title}\nmodelled emulated I-misses D-misses");
        row("(all)", totals);
        let mut rows: Vec<_> = table.into_iter().collect();
        rows.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        rows.iter().take(ROWS).for_each(|(name, columns)| row(name, *columns));
    }
    Ok(())
}

/// The tables of linked functions, of inlined ones, and of lines.
fn tabulate(by_address: &BTreeMap<u32, Columns>) -> Result<[Table; 3]> {
    let elf = std::fs::read(Program::Game.elf())?;
    let elf = object::File::parse(&elf[..])?;
    let dwarf = Dwarf::load(|id| {
        let bytes = elf.section_by_name(id.name()).map_or(Ok(&[][..]), |found| found.data());
        bytes.map(|bytes| EndianSlice::new(bytes, LittleEndian))
    })?;
    let (program, symbols) = (addr2line::Context::from_dwarf(dwarf)?, elf.symbol_map());
    let [mut linked, mut inlined, mut lines] = <[Table; 3]>::default();
    for (&address, columns) in by_address {
        let add = |table: &mut Table, name| {
            let sums = table.entry(name).or_default().iter_mut();
            sums.zip(columns).for_each(|(sum, weight)| *sum += weight);
        };
        let Some(address) = address.checked_sub(LOAD_ADDRESS).map(u64::from) else {
            add(&mut linked, "(the kernel)".into());
            continue;
        };
        let outer = short_name(symbols.before(address).map_or("(unknown)", |it| it.name()));
        let (mut inner, mut line) = (BTreeSet::new(), None);
        let mut frames = program.find_frames(address).skip_all_loads()?;
        while let Some(frame) = frames.next()? {
            let (Some(function), Some(at)) = (frame.function, frame.location) else { continue };
            let Some(file) = at.file.and_then(own_file) else { continue };
            line.get_or_insert_with(|| format!("{file}:{}", at.line.unwrap_or(0)));
            inner.insert(short_name(&function.raw_name()?));
        }
        inner.remove(&outer);
        add(&mut linked, outer);
        inner.into_iter().for_each(|name| add(&mut inlined, name));
        line.into_iter().for_each(|line| add(&mut lines, line));
    }
    Ok([linked, inlined, lines])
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
