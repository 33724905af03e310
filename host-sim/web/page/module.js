// One instance of the WebAssembly module. `src/lib.rs` has its exports, and `src/page.rs` its imports.

import { Reader } from './reader.js';
import { Socket } from './socket.js';
import { reason } from './words.js';

const [NOT_FOUND, CUT_SHORT, FAILED] = [-1, -2, -3];
const [LOG, FAILURE] = [0, 1];

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export class Module {
  /** @type {ImageData | undefined} */
  picture;
  /** @type {string | undefined} */
  failure;
  answer = '';
  /** @type {Int16Array[]} */
  #sound = [];
  /** The console's line that has yet to end. */
  #line = '';
  /** @type {Record<string, any>} */
  #exports = {};

  /**
   * @param {WebAssembly.Module} code
   * @param {import('./files.js').Files} files
   */
  static async create(code, files) {
    const module = new Module();
    const page = {
      ...module.#fileImports(files),
      ...module.#socketImports(),
      ...module.#outputImports(),
    };
    module.#exports = (await WebAssembly.instantiate(code, { page })).exports;
    return module;
  }

  /**
   * Calls an export. A text among the parameters goes through its inbox.
   * @param {import('./input.js').Call} call
   * @returns {number}
   */
  call(...[name, ...parameters]) {
    try {
      for (const text of parameters.filter((parameter) => typeof parameter === 'string')) {
        const bytes = encoder.encode(text);
        this.#bytes(this.#exports.inbox(bytes.length), bytes.length).set(bytes);
      }
      return this.#exports[name](...parameters.filter((other) => typeof other !== 'string'));
    } catch (error) {
      throw new Error(`Temblor has crashed: ${this.failure ?? reason(error)}`, { cause: error });
    }
  }

  takeSound() {
    return this.#sound.splice(0);
  }

  /**
   * A view that lasts until the module next runs, which may move its memory.
   * @param {number} address
   * @param {number} length
   */
  #bytes(address, length) {
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }

  /**
   * @param {import('./files.js').Files} files
   * @returns {Record<string, (...numbers: number[]) => number | void>}
   */
  #fileImports(files) {
    /** @type {Map<number, Reader>} */
    const open = new Map();
    /** @type {(address: number, length: number) => string} */
    const name = (address, length) => decoder.decode(this.#bytes(address, length)).toLowerCase();
    /** @param {() => number} work A stored file can go bad, as when the browser's data is cleared. */
    const guarded = (work) => {
      try {
        return work();
      } catch {
        return FAILED;
      }
    };
    return {
      open: (address, length) => {
        const contents = files.get(name(address, length));
        if (!contents) return NOT_FOUND;
        let handle = 0;
        while (open.has(handle)) handle++;
        open.set(handle, new Reader(contents));
        return handle;
      },
      length: (handle) => open.get(handle)?.length ?? 0,
      read: (handle, offset, address, length) =>
        guarded(() => {
          const bytes = open.get(handle)?.read(offset >>> 0, length);
          if (bytes?.length !== length) return CUT_SHORT;
          this.#bytes(address, length).set(bytes);
          return 0;
        }),
      close: (handle) => void open.delete(handle),
      list: (address, length, into, room) => {
        const entries = files.list(name(address, length));
        if (length > 0 && entries.length === 0) return NOT_FOUND;
        const lines = encoder.encode(entries.join('\n'));
        this.#bytes(into, room).set(lines.subarray(0, room));
        return lines.length;
      },
      write: (address, length, from, count, appends) =>
        guarded(() => {
          files.write(name(address, length), this.#bytes(from, count), appends !== 0);
          return 0;
        }),
      rename: (from, fromLength, to, length) =>
        files.rename(name(from, fromLength), name(to, length)) ? 0 : NOT_FOUND,
      remove: (address, length) => (files.remove(name(address, length)) ? 0 : NOT_FOUND),
    };
  }

  /** @returns {Record<string, (...numbers: number[]) => number | void>} */
  #socketImports() {
    /** @type {Socket | undefined} */
    let socket;
    return {
      dial: (address, length) => {
        try {
          socket ??= new Socket(decoder.decode(this.#bytes(address, length)));
        } catch {
          return FAILED;
        }
        return socket.isClosed ? FAILED : Number(socket.isOpen);
      },
      hang_up: () => {
        socket?.close();
        socket = undefined;
      },
      send: (address, length) => socket?.send(this.#bytes(address, length)),
      receive: (address, room) => {
        const datagram = socket?.receive()?.subarray(0, room);
        if (!datagram) return socket?.isClosed ? FAILED : 0;
        this.#bytes(address, room).set(datagram);
        return datagram.length;
      },
    };
  }

  /** @returns {Record<string, (...numbers: number[]) => number | void>} */
  #outputImports() {
    return {
      milliseconds: () => performance.now(),
      tell: (channel, address, length) => {
        const text = decoder.decode(this.#bytes(address, length));
        if (channel === LOG) this.#log(text);
        else if (channel === FAILURE) this.failure = text;
        else this.answer = text;
      },
      play: (address, count) => {
        const samples = new Int16Array(this.#exports.memory.buffer, address, 2 * count);
        if (count > 0) this.#sound.push(samples.slice());
      },
      show: (address, count, width) => {
        this.picture = new ImageData(new Uint8ClampedArray(this.#bytes(address, 4 * count)), width);
      },
    };
  }

  /** @param {string} text */
  #log(text) {
    const lines = (this.#line + text).split('\n');
    this.#line = lines.pop() ?? '';
    lines.forEach((line) => console.log(line));
  }
}
