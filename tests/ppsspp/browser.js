// As much of a web browser as Emscripten's glue needs.

import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { Worker } from 'node:worker_threads';

/** Where `cargo xtask setup` unpacks the emulator. */
export const CORE = path.join(import.meta.dirname, '../../target/tools/ppsspp');

const nothing = () => {};

/** A part of the page that nobody looks at. */
export const element = () => ({
  addEventListener: nothing,
  removeEventListener: nothing,
  style: { setProperty: nothing, removeProperty: nothing },
  getBoundingClientRect: () => ({ left: 0, top: 0, width: 480, height: 272 }),
});

/**
 * Runs the glue in this thread, and returns the function that makes an emulator.
 * @returns {(settings: object) => Promise<import('./emulator.js').Emulator>}
 */
export function loadGlue() {
  Object.defineProperty(globalThis, 'navigator', { value: { hardwareConcurrency: 1 } });
  // The glue assumes that waitAsync always gives a promise. It doesn't when the waking came first.
  const { waitAsync } = Atomics;
  Object.assign(Atomics, {
    waitAsync: (/** @type {unknown[]} */ ...args) => ({
      async: true,
      value: Promise.resolve(Reflect.apply(waitAsync, Atomics, args).value),
    }),
  });
  const glue = fs.readFileSync(`${CORE}/ppsspp_libretro.js`, 'utf8');
  // It refuses AI_ADDRCONFIG, with which PPSSPP looks up even a number.
  const lenient = glue.replace('if(flags&32){return-2}', 'flags|=4;');
  return vm.runInThisContext(`(() => {${lenient}\nreturn EJS_Runtime})()`, 'ppsspp_libretro.js');
}

/**
 * Makes this thread look like a page.
 * @param {(callback: () => void) => void} requestAnimationFrame
 */
export function fakePage(requestAnimationFrame) {
  Object.assign(globalThis, {
    window: element(),
    document: { ...element(), querySelector: element, body: element() },
    ResizeObserver: class {
      observe() {}
      unobserve() {}
    },
    Worker: LazyWorker,
    requestAnimationFrame,
  });
}

/** A web Worker that starts on first use: the glue makes a pool of 32, and needs about 8. */
class LazyWorker {
  /** @type {(event: {data: unknown}) => void} The glue replaces this. */
  onmessage = nothing;
  /** @type {unknown} */
  #load;
  /** @type {Worker | undefined} */
  #worker;

  /** @param {{cmd: string}} message */
  postMessage(message) {
    if (message.cmd === 'load') {
      this.#load = message;
      queueMicrotask(() => this.onmessage({ data: { cmd: 'loaded' } }));
      return;
    }
    if (!this.#worker) {
      this.#worker = new Worker(new URL('pthread.js', import.meta.url));
      this.#worker.on('message', (data) => this.onmessage({ data }));
      this.#worker.postMessage(this.#load);
    }
    this.#worker.postMessage(message);
  }

  terminate() {
    this.#worker?.terminate();
  }
}

const AL_BUFFERS_PROCESSED = 0x1016;
const AL_PLAYING = 0x1012;

/**
 * An OpenAL that plays everything at once into `chunks`. Its keys are the glue's function names.
 * @param {() => Uint8Array} heap
 * @param {Uint8Array[]} chunks
 * @returns {Record<string, (...args: number[]) => number | void>}
 */
export function fakeOpenAL(heap, chunks) {
  /** @type {number[]} */
  const queue = [];
  /** @type {(address: number, values: number[]) => void} */
  const store = (address, values) => new Int32Array(heap().buffer, address >>> 0).set(values);
  /** @type {(count: number, address: number) => void} */
  const generate = (count, address) =>
    store(
      address,
      Array.from({ length: count }, (_, index) => index + 1),
    );
  return {
    _alcOpenDevice: () => 1,
    _alcCreateContext: () => 1,
    _alcMakeContextCurrent: () => 1,
    _alGetError: () => 0,
    _alGenSources: generate,
    _alGenBuffers: generate,
    _alBufferData(id, _format, address, size) {
      queue.push(id);
      chunks.push(heap().slice(address >>> 0, (address >>> 0) + size));
    },
    _alGetSourcei: (_source, what, address) =>
      store(address, [what === AL_BUFFERS_PROCESSED ? queue.length : AL_PLAYING]),
    _alSourceUnqueueBuffers: (_source, count, address) => store(address, queue.splice(0, count)),
  };
}
