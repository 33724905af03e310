// Samples of the PSP's program counter. Each is a frame, an address and a weight in cycles.

import { Worker } from 'node:worker_threads';

/** The words in which this build of PPSSPP keeps `MIPSState::pc` and `MIPSState::downcount`. */
export const PROGRAM_COUNTER = 0x3b70f4 / 4;
export const DOWNCOUNT = 0x3b7110 / 4;

/** The shared words start with the index of their end, and the current frame. */
export const HEADER_LEN = 2;
export const RECORD_LEN = 3;
const MAX_RECORDS = 1 << 22;

export class Profile {
  #words = new Int32Array(new SharedArrayBuffer(4 * (HEADER_LEN + RECORD_LEN * MAX_RECORDS)));

  /** @param {ArrayBufferLike} heap The emulator's memory. */
  constructor(heap) {
    this.#words[0] = HEADER_LEN;
    const workerData = { heap, samples: this.#words.buffer };
    new Worker(new URL('sampler.js', import.meta.url), { workerData });
  }

  /** @param {number} frame */
  begin(frame) {
    Atomics.store(this.#words, 1, frame);
  }

  samples() {
    return this.#words.slice(HEADER_LEN, Atomics.load(this.#words, 0));
  }
}
