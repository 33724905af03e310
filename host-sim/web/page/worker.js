// The worker in which the engine runs, so that it can wait for a file without holding up the page.

import { Files } from './files.js';
import { importFiles } from './importer.js';
import { Module } from './module.js';
import { reason } from './words.js';

/** How long frames that do not wait for real time, as a load's, go on before one is shown. */
const BURST_MILLISECONDS = 40;

/** @param {import('./engine.js').News} news */
const announce = (news) => postMessage({ news });
const files = new Files(announce);
/** @type {WebAssembly.Module} */
let code;
/** @type {Module} */
let module;
let lastEnded = 0;

export const services = {
  /**
   * @param {ArrayBuffer} engine
   * @param {ArrayBuffer} games
   */
  async load(engine, games) {
    [code] = await Promise.all([WebAssembly.compile(engine), files.load(new Uint8Array(games))]);
  },

  /**
   * Each run has a module of its own, since one that has panicked is of no further use.
   * @param {string} commandLine
   */
  async start(commandLine) {
    module = await Module.create(code, files);
    if (!module.call('start', commandLine)) throw new Error(module.failure);
  },

  /** @param {import('./input.js').Call[]} input */
  step(input) {
    for (const call of input) module.call(...call);
    const began = performance.now();
    let flags = module.call('step', (began - lastEnded) * 1000);
    while ((flags & 3) === 1 && performance.now() < began + BURST_MILLISECONDS) {
      flags = module.call('step', 0);
    }
    module.call('show');
    lastEnded = performance.now();
    const [isRunning, isPaced, wantsMouse] = [1, 2, 4].map((bit) => (flags & bit) !== 0);
    return { isRunning, isPaced, wantsMouse, picture: module.picture, sound: module.takeSound() };
  },

  async saveProgress() {
    module?.call('save_progress');
    await files.keep(true);
  },

  /** Returns why the run failed, if it did. */
  async finish() {
    module.call('finish');
    await files.keep(true);
    return module.failure;
  },

  /**
   * Returns the games that have gained data.
   * @param {import('./importer.js').Offer[]} offers
   */
  async add(offers) {
    return importFiles(offers, await Module.create(code, files), files, announce);
  },

  /**
   * A file to download. Its name says which game it is from.
   * @param {string} name
   */
  async copy(name) {
    const namer = await Module.create(code, files);
    namer.call('download_name', name);
    return new File([files.copy(name)], namer.answer);
  },

  /** @param {string[]} names */
  async remove(names) {
    names.forEach((name) => files.remove(name));
    await files.keep();
  },
};

onmessage = async ({ data: { id, name, parameters } }) => {
  try {
    const service = /** @type {Function} */ (services[/** @type {keyof services} */ (name)]);
    postMessage({ id, result: await service(...parameters) });
  } catch (error) {
    postMessage({ id, error: reason(error) });
  }
};
