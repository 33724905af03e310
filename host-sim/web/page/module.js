// One instance of the WebAssembly module. `bindings.d.ts` has its exports, and `src/page.rs` its imports.

import { bind } from './bindings.js';
import { Reader } from './reader.js';
import { Socket } from './socket.js';
import { reason } from './words.js';

const [NOT_FOUND, CUT_SHORT, FAILED] = [-1, -2, -3];

export class Module {
  /** @type {ImageData | undefined} The last picture that no GPU has shown. */
  picture;
  /** @type {string | undefined} Says that there is no GPU, until the player has been told. */
  gpuNotice;
  /** @type {string | undefined} */
  #panic;
  /** @type {Int16Array[]} */
  #sound = [];
  /** The console's line that has yet to end. */
  #line = '';
  /** @type {Map<number, Reader>} */
  #open = new Map();
  /** @type {Map<string, Blob[]>} The pieces of each file of the zip that is being unpacked. */
  #unpacked = new Map();
  #exports;

  /**
   * @param {WebAssembly.Module} code
   * @param {import('./files.js').Files} files
   */
  constructor(code, files) {
    const page = { ...this.#fileImports(files), ...socketImports(), ...this.#outputImports() };
    this.#exports = bind(page);
    this.#exports.initSync({ module: code });
  }

  /**
   * Does some work with the exports. An error of the module's own is a text, and any other is a crash.
   * @template T
   * @param {(exports: import('./bindings.js').Exports) => T} work
   */
  use(work) {
    try {
      return work(this.#exports);
    } catch (error) {
      const crash = `Temblor has crashed: ${this.#panic ?? reason(error)}`;
      throw new Error(typeof error === 'string' ? error : crash, { cause: error });
    }
  }

  takeSound() {
    return this.#sound.splice(0);
  }

  /**
   * The files of a zip.
   * @param {import('./importer.js').Offer} zip
   * @returns {import('./importer.js').Offer[]}
   */
  unzip({ path, file }) {
    this.#unpacked.clear();
    this.use((exports) => exports.unzip(path, this.#add(file)));
    return [...this.#unpacked].map(([name, pieces]) => ({
      path: name,
      file: new File(pieces, name),
    }));
  }

  /**
   * Opens a file, and returns its handle.
   * @param {import('./files.js').Contents} contents
   */
  #add(contents) {
    let handle = 0;
    while (this.#open.has(handle)) handle++;
    this.#open.set(handle, new Reader(contents));
    return handle;
  }

  /** @param {import('./files.js').Files} files */
  #fileImports(files) {
    /** @param {() => number} work A stored file can go bad, as when the browser's data is cleared. */
    const guarded = (work) => {
      try {
        return work();
      } catch {
        return FAILED;
      }
    };
    return {
      /** @param {string} name */
      open: (name) => {
        const contents = files.get(name.toLowerCase());
        return contents ? this.#add(contents) : NOT_FOUND;
      },
      /** @param {number} handle */
      length: (handle) => this.#open.get(handle)?.length ?? 0,
      /** @type {(handle: number, offset: number, into: Uint8Array) => number} */
      read: (handle, offset, into) =>
        guarded(() => {
          const bytes = this.#open.get(handle)?.read(offset, into.length);
          if (bytes?.length !== into.length) return CUT_SHORT;
          into.set(bytes);
          return 0;
        }),
      /** @param {number} handle */
      close: (handle) => this.#open.delete(handle),
      /** @param {string} folder */
      list: (folder) => {
        const entries = files.list(folder.toLowerCase());
        return folder && entries.length === 0 ? undefined : entries.join('\n');
      },
      /** @type {(name: string, bytes: Uint8Array, appends: boolean) => number} */
      write: (name, bytes, appends) =>
        guarded(() => {
          files.write(name.toLowerCase(), bytes, appends);
          return 0;
        }),
      /** @type {(from: string, to: string) => number} */
      rename: (from, to) => (files.rename(from.toLowerCase(), to.toLowerCase()) ? 0 : NOT_FOUND),
      /** @param {string} name */
      remove: (name) => (files.remove(name.toLowerCase()) ? 0 : NOT_FOUND),
      /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
      unpacked: (name, bytes) => {
        this.#unpacked.set(name, [...(this.#unpacked.get(name) ?? []), new Blob([bytes])]);
      },
    };
  }

  #outputImports() {
    return {
      milliseconds: () => performance.now(),
      /** @param {string} text */
      log: (text) => {
        const lines = (this.#line + text).split('\n');
        this.#line = lines.pop() ?? '';
        lines.forEach((line) => console.log(line));
      },
      /** @param {string} why */
      fail: (why) => (this.#panic = why),
      /** @param {string} notice */
      lack_gpu: (notice) => (this.gpuNotice = notice),
      /** @param {Int16Array} samples */
      play: (samples) => samples.length > 0 && this.#sound.push(samples.slice()),
      /** @type {(pixels: Uint8Array, width: number) => void} */
      show: (pixels, width) => {
        this.picture = new ImageData(new Uint8ClampedArray(pixels), width);
      },
    };
  }
}

function socketImports() {
  /** @type {Socket | undefined} */
  let socket;
  return {
    /** @param {string} address */
    dial: (address) => {
      try {
        socket ??= new Socket(address);
      } catch {
        return FAILED;
      }
      return socket.isClosed ? FAILED : Number(socket.isOpen);
    },
    hang_up: () => {
      socket?.close();
      socket = undefined;
    },
    /** @param {Uint8Array} datagram */
    send: (datagram) => socket?.send(datagram),
    /** @param {Uint8Array} into */
    receive: (into) => {
      const datagram = socket?.receive()?.subarray(0, into.length);
      if (!datagram) return socket?.isClosed ? FAILED : 0;
      into.set(datagram);
      return datagram.length;
    },
  };
}
