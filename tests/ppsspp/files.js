// Moves files between the disk and the emulator's file system, which is in memory.

import fs from 'node:fs';
import path from 'node:path';

/**
 * @typedef {object} FileSystem Emscripten's.
 * @property {(folder: string) => void} mkdirTree
 * @property {(file: string, data: string | Uint8Array) => void} writeFile
 * @property {(file: string) => Uint8Array} readFile
 * @property {(folder: string) => string[]} readdir
 * @property {(file: string) => {mode: number}} stat
 * @property {(mode: number) => boolean} isDir
 * @property {(file: string) => void} unlink
 * @property {(file: string, accessed: number, changed: number) => void} utime
 */

export class Files {
  #inside;
  /** @type {Map<string, Buffer>} What was copied in. */
  #given = new Map();

  /** @param {FileSystem} inside */
  constructor(inside) {
    this.#inside = inside;
  }

  /**
   * @param {string} file
   * @param {string | Uint8Array} data
   */
  put(file, data) {
    this.#inside.mkdirTree(path.posix.dirname(file));
    this.#inside.writeFile(file, data);
  }

  /**
   * Removes a file, and returns what it held.
   * @param {string} file
   */
  take(file) {
    const data = this.#inside.readFile(file);
    this.#inside.unlink(file);
    return data;
  }

  /**
   * @param {string} from A file or folder on the disk.
   * @param {string} to
   */
  copyIn(from, to) {
    if (fs.statSync(from).isDirectory()) {
      this.#inside.mkdirTree(to);
      for (const name of fs.readdirSync(from).sort())
        this.copyIn(`${from}/${name}`, `${to}/${name}`);
    } else {
      const data = fs.readFileSync(from);
      this.#given.set(to, data);
      // The file system would share a Buffer's memory, and so write over what it is compared with.
      this.put(to, new Uint8Array(data.buffer, data.byteOffset, data.length));
      // A file keeps its date from one run to the next, as on a Memory Stick.
      const { mtimeMs } = fs.statSync(from);
      this.#inside.utime(to, mtimeMs, mtimeMs);
    }
  }

  /**
   * Copies out whatever is new or has changed.
   * @param {string} from A file or folder in the emulator.
   * @param {string} to
   */
  copyOut(from, to) {
    if (this.#inside.isDir(this.#inside.stat(from).mode)) {
      const names = this.#inside.readdir(from).filter((name) => name !== '.' && name !== '..');
      for (const name of names) this.copyOut(`${from}/${name}`, `${to}/${name}`);
      return;
    }
    const data = this.#inside.readFile(from);
    if (this.#given.get(from)?.equals(data)) return;
    fs.mkdirSync(path.dirname(to), { recursive: true });
    fs.writeFileSync(to, data);
  }
}
