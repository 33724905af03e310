//! What the model's Memory Stick was busy with.

use std::collections::BTreeMap;
use std::ops::Range;

use temblor_device::StickUse;

use crate::bench::FRAME_RATE;

/// Prints the requests of each kind in some of the screen's frames.
pub(super) fn print(uses: &[StickUse], frames: Range<u32>) {
    let frame = |it: &StickUse| (it.micros[0] as f64 * FRAME_RATE / 1e6) as u32;
    let mut kinds = BTreeMap::<_, [u64; 3]>::new();
    for it in uses.iter().filter(|it| frames.contains(&frame(it))) {
        let [count, bytes, micros] = *kinds.entry(it.verb).or_default();
        let len = it.bytes.end - it.bytes.start;
        kinds.insert(it.verb, [count + 1, bytes + len, micros + it.micros[1]]);
    }
    println!("\nThe modelled stick\nrequests      KiB       ms");
    for (verb, [count, bytes, micros]) in kinds {
        println!("{count:8} {:8} {:8}  {verb}", bytes >> 10, micros / 1000);
    }
}

/// A line for each request: its start and length in milliseconds, and what it was.
pub(crate) fn log(uses: &[StickUse]) -> String {
    let line = |StickUse { micros, verb, path, bytes }: &StickUse| {
        let [began, took] = micros.map(|micros| micros as f64 / 1000.0);
        let len = bytes.end - bytes.start;
        format!("{began:9.1} {took:6.1} {verb:6} {len:8} at {:<9} {path}\n", bytes.start)
    };
    uses.iter().map(line).collect()
}
