// The base directory. The engine sees its changes at once, and the store soon after.

import { commit, fetchAll, own } from './store.js';
import { reason } from './words.js';

/** @typedef {Blob | Uint8Array<ArrayBuffer>} Contents */
/** @typedef {{contents: Contents, isPersonal: boolean}} Entry A personal file is no game's data. */
/** @typedef {{name: string, size: number, isPersonal: boolean, isKept: boolean}} Listed */

/** Names are in lower case, and a folder exists while a file is in it. */
export class Files {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Set<string>} What the store has yet to hear of. */
  #changed = new Set();
  /** @type {WeakSet<Entry>} What it has refused. */
  #refused = new WeakSet();
  #hasNews = false;
  /** The last use of the store, which the next waits for. */
  #storing = Promise.resolve();
  #builtIn = new Uint8Array();
  #announce;

  /** @param {(news: import('./engine.js').News) => void} announce */
  constructor(announce) {
    this.#announce = announce;
  }

  /** @param {Uint8Array<ArrayBuffer>} builtIn */
  async load(builtIn) {
    this.#builtIn = builtIn;
    // Browsers have locks only for HTTPS and localhost.
    await own(() => this.#announce({ isWaiting: true })).catch(() => {
      const text = "Play in one tab only. Here, two would overwrite each other's saves.";
      this.#announce({ text, isTrouble: true });
    });
    try {
      this.#entries = await fetchAll();
    } catch (error) {
      this.#complain('Saves, settings and added games', error);
    }
    this.#show();
  }

  /** @param {string} name The empty one is the built-in game's. */
  get(name) {
    return name === '' ? this.#builtIn : this.#entries.get(name)?.contents;
  }

  /** @param {string} name */
  copy(name) {
    return new Blob([this.#entries.get(name)?.contents ?? '']);
  }

  names() {
    return [...this.#entries.keys()];
  }

  /**
   * What is in a folder. A folder's name ends with a slash.
   * @param {string} folder
   */
  list(folder) {
    const start = folder && `${folder}/`;
    const names = this.names().filter((name) => name.startsWith(start));
    return [...new Set(names.map((name) => name.slice(start.length).replace(/\/.*/, '/')))];
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {boolean} appends
   */
  write(name, bytes, appends) {
    let old = (appends && this.get(name)) || new Uint8Array();
    if (old instanceof Blob) old = new Uint8Array(new FileReaderSync().readAsArrayBuffer(old));
    const length = old.length + bytes.length;
    // Room to spare keeps a long recording from being copied for every piece.
    const hasRoom = old.buffer.byteLength >= length;
    const contents = new Uint8Array(hasRoom ? old.buffer : new ArrayBuffer(2 * length), 0, length);
    if (!hasRoom) contents.set(old);
    contents.set(bytes, old.length);
    this.#change(name, { contents, isPersonal: true });
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  rename(from, to) {
    const entry = this.#entries.get(from);
    if (!this.remove(from)) return false;
    this.#change(to, entry);
    return true;
  }

  /** @param {string} name */
  remove(name) {
    if (!this.#entries.has(name)) return false;
    this.#change(name, undefined);
    return true;
  }

  /**
   * Stores what has changed. What cannot be stored is tried again with the next change, or when this
   * may be the last chance.
   */
  keep(isLastChance = false) {
    if (!this.#hasNews && !(isLastChance && this.#changed.size > 0)) return this.#storing;
    this.#hasNews = false;
    return this.#inTurn(async () => {
      const names = [...this.#changed];
      this.#changed.clear();
      const entries = names.flatMap((name) => this.#entries.get(name) ?? []);
      try {
        await commit(names.map((name) => [name, this.#storable(name)]));
        entries.forEach((entry) => this.#refused.delete(entry));
      } catch (error) {
        entries.forEach((entry) => this.#refused.add(entry));
        names.forEach((name) => this.#changed.add(name));
        this.#complain('Your saves and settings', error);
      }
    });
  }

  /**
   * Adds the player's files. Says whether they are stored: if not, they can still be played from where they are.
   * @param {[name: string, Entry][]} added
   */
  async add(added) {
    added.forEach(([name, entry]) => this.#entries.set(name, entry));
    if (added.length === 0) return true;
    await this.#inTurn(async () => {
      try {
        await commit(added);
        // The stored copies outlast the files that they were made from.
        const stored = await fetchAll();
        for (const [name, entry] of added) {
          if (this.#entries.get(name) === entry) this.#entries.set(name, stored.get(name) ?? entry);
        }
      } catch (error) {
        added.forEach(([, entry]) => this.#refused.add(entry));
        this.#complain('The files that you added', error);
      }
    });
    return !this.#refused.has(added[0][1]);
  }

  /** @param {string} name */
  #storable(name) {
    const entry = this.#entries.get(name);
    if (!entry || entry.contents instanceof Blob) return entry;
    return { ...entry, contents: entry.contents.slice() };
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    return (this.#storing = this.#storing.then(work).then(() => this.#show()));
  }

  /**
   * @param {string} name
   * @param {Entry | undefined} entry
   */
  #change(name, entry) {
    if (entry) this.#entries.set(name, entry);
    else this.#entries.delete(name);
    this.#changed.add(name);
    // That runs once the engine has returned, even by crashing, so no file is stored half written.
    if (!this.#hasNews) queueMicrotask(() => this.keep());
    this.#hasNews = true;
  }

  #show() {
    const shelf = [...this.#entries].map(([name, entry]) => {
      const [{ contents, isPersonal }, isKept] = [entry, !this.#refused.has(entry)];
      return {
        name,
        isPersonal,
        isKept,
        size: contents instanceof Blob ? contents.size : contents.length,
      };
    });
    this.#announce({ shelf: shelf.sort((one, other) => one.name.localeCompare(other.name)) });
  }

  /**
   * @param {string} what
   * @param {unknown} error
   */
  #complain(what, error) {
    const why =
      error instanceof Error && error.name === 'QuotaExceededError'
        ? "This browser's storage is full. Remove something under Your files, or free some disk space."
        : `This browser does not let the page store them (${reason(error)}).`;
    this.#announce({ text: `${what} will be lost when this page closes. ${why}`, isTrouble: true });
  }
}
