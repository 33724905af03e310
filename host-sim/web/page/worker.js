// The worker in which the engine runs, so that it can wait for a file without holding up the page.

import { Files } from './files.js';
import { importFiles } from './importer.js';
import { Module } from './module.js';
import { Run } from './run.js';
import { reason } from './words.js';

/** @param {import('./engine.js').News} news */
const announce = (news) => postMessage({ news });
const files = new Files(announce);
/** @type {WebAssembly.Module} */
let code;
/** @type {Run | undefined} */
let run;

export const services = {
  /**
   * @param {ArrayBuffer} engine
   * @param {ArrayBuffer} games
   */
  async load(engine, games) {
    [code] = await Promise.all([WebAssembly.compile(engine), files.load(new Uint8Array(games))]);
  },

  /** @param {string} commandLine */
  start(commandLine) {
    run = undefined;
    run = new Run(new Module(code, files), commandLine);
  },

  /** @param {import('./input.js').Call[]} input */
  async step(input) {
    try {
      return await run?.step(input);
    } catch (error) {
      run = undefined;
      throw error;
    }
  },

  /**
   * What the game calls the actions of some keys.
   * @param {string[]} keys
   */
  actions(keys) {
    return keys.map((key) => run?.use((game) => game.action_of(key)));
  },

  async saveProgress() {
    run?.use((game) => game.save_progress());
    await files.keep(true);
  },

  /** Returns why the run failed, if it did. */
  async finish() {
    const ended = run;
    run = undefined;
    const failure = ended?.use((game) => game.finish());
    await files.keep(true);
    return failure;
  },

  /** @param {import('./importer.js').Offer[]} offers */
  async add(offers) {
    const outcome = await importFiles(offers, new Module(code, files), files, announce);
    if (outcome.games.length > 0) run?.use((game) => game.notice_files());
    return outcome;
  },

  /**
   * A file to download. Its name says which game it is from.
   * @param {string} name
   */
  copy(name) {
    const label = new Module(code, files).use((exports) => exports.download_name(name));
    return new File([files.copy(name)], label);
  },

  /**
   * @param {string[]} names
   * @param {boolean} areData
   */
  async remove(names, areData) {
    names.forEach((name) => files.remove(name));
    new Module(code, files).use((exports) => exports.forget_unplayable_saves());
    if (areData) run?.use((game) => game.notice_files());
    await files.keep();
  },
};

onmessage = async ({ data: { id, name, parameters } }) => {
  try {
    const service = /** @type {Function} */ (services[/** @type {keyof services} */ (name)]);
    const result = await service(...parameters);
    postMessage({ id, result }, { transfer: result?.picture ? [result.picture] : [] });
  } catch (error) {
    postMessage({ id, error: reason(error) });
  }
};
