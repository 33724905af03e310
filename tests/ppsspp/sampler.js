// A thread that looks over the emulator's shoulder, to see where the PSP's cycles go.

import { workerData } from 'node:worker_threads';

import { DOWNCOUNT, HEADER_LEN, PROGRAM_COUNTER, RECORD_LEN } from './profile.js';

/** The milliseconds between samples. */
const INTERVAL = 0.05;
/** The turns of an empty loop, about a microsecond, for which each sample counts cycles. */
const WINDOW = 200;
/** More cycles than this in a window were skipped while idle, or this thread was interrupted. */
const MAX_CYCLES = 2000;

const heap = new Int32Array(workerData.heap);
const samples = new Int32Array(workerData.samples);

for (let end = HEADER_LEN; end + RECORD_LEN <= samples.length;) {
  Atomics.wait(samples, 0, end, INTERVAL);
  // Some instructions take longer to emulate than others, so a sample is weighted by how fast the
  // emulated clock is going. That clock stands still while the emulator draws.
  const before = Atomics.load(heap, DOWNCOUNT);
  const address = Atomics.load(heap, PROGRAM_COUNTER);
  for (let turn = 0; turn < WINDOW; turn++) Atomics.load(samples, 0);
  const cycles = before - Atomics.load(heap, DOWNCOUNT);
  if (cycles > 0 && cycles < MAX_CYCLES) {
    samples.set([Atomics.load(samples, 1), address, cycles], end);
    end += RECORD_LEN;
    Atomics.store(samples, 0, end);
  }
}
