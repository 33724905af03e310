#!/usr/bin/env node
// Runs a PSP game folder in PPSSPP (the WebAssembly libretro build, with its software renderer).
// This thread only keeps time, so that it can end an emulator that never yields, and the lobby.

import fs from 'node:fs';
import { createInterface } from 'node:readline';
import v8 from 'node:v8';
import { Worker } from 'node:worker_threads';

import { openLobby } from './lobby.js';
import { parseOptions, USAGE } from './options.js';

/** How long after its own limit an emulator that has not stopped is given up on. */
const GRACE_SECONDS = 5;

/**
 * @param {number} status
 * @param {unknown} why
 * @returns {never}
 */
function finish(status, why) {
  console.error(why);
  process.exit(status);
}

let options;
try {
  options = parseOptions(process.argv.slice(2));
} catch (error) {
  finish(2, `${error instanceof Error ? error.message : error}\n${USAGE}`);
}
// Optimising all the code that V8 would by itself takes half of a short run's time.
v8.setFlagsFromString('--wasm-tiering-budget=200000000 --no-turbo-splitting');
fs.mkdirSync(options.out, { recursive: true });
if (options.lobby) openLobby();
const emulator = new Worker(new URL('emulator.js', import.meta.url), { workerData: options })
  .on('message', ({ status, why }) => finish(status, why))
  .on('error', (error) => finish(1, error));
if (options.net) createInterface(process.stdin).on('line', (line) => emulator.postMessage(line));
setTimeout(() => finish(124, 'the emulator is stuck'), (options.timeout + GRACE_SECONDS) * 1000);
