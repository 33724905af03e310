//! Measures, for the benchmark's report, what `host-sim/device/src/costs.rs` has to assume.

mod cpu;
mod ge;

use core::fmt::{Result, Write};

use temblor_engine::{IoError, Path, Platform, WriteMode};

use crate::{Stick, system};

/// The report's own next contents, which are about to be replaced.
const FILE: Path<'_> = Path::Data(b"temblor-benchmark.txt.unfinished");

pub(crate) fn all(stick: &mut Stick, scratch: &mut [u8], into: &mut dyn Write) -> Result {
    cpu::measure(scratch, into)?;
    ge::measure(scratch, into)?;
    let times = time_stick(stick, scratch);
    stick.remove(FILE).ok();
    match times {
        Ok([written, opened, read, request]) => {
            let rate = |micros: u32| scratch.len() as u32 * 1000 / micros.max(1);
            writeln!(into, "stick's writing: {} kB/s", rate(written))?;
            writeln!(into, "stick's opening: {opened} us\nstick's reading: {} kB/s", rate(read))?;
            writeln!(into, "stick's request: {request} us")
        }
        Err(error) => writeln!(into, "stick: a file {error}"),
    }
}

/// The microseconds to write a file, to open it, to read it, and to read a byte of it.
fn time_stick(stick: &mut Stick, bytes: &mut [u8]) -> core::result::Result<[u32; 4], IoError> {
    let (written, writing) = timed(|| stick.write(FILE, WriteMode::Replace, bytes));
    let (file, opening) = timed(|| written.and_then(|()| stick.open(FILE)));
    let file = file?;
    let (read, reading) = timed(|| stick.read(file, 0, bytes));
    let (read, request) = timed(|| read.and_then(|()| stick.read(file, file.len / 2, &mut [0])));
    stick.close(file);
    read.map(|()| [writing, opening, reading, request])
}

/// What some work gives, and its microseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, u32) {
    let began = system::now_micros();
    (work(), (system::now_micros() - began) as u32)
}

/// The least microseconds of a few tries, since another thread may interrupt one.
fn quickest(work: &mut dyn FnMut()) -> u32 {
    (0..4).map(|_| timed(&mut *work).1).min().unwrap_or(0)
}

/// Writes a line with a figure that is in tenths.
fn line(into: &mut dyn Write, name: &str, tenths: u32, unit: &str) -> Result {
    writeln!(into, "{name}: {}.{} {unit}", tenths / 10, tenths % 10)
}
