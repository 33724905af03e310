// One of Emscripten's threads. The glue starts itself when it finds these globals.

import { parentPort } from 'node:worker_threads';

import { loadGlue } from './browser.js';

/** @type {{onmessage: (event: {data: unknown}) => void}} The glue replaces `onmessage`. */
const scope = Object.assign(globalThis, {
  onmessage: () => {},
  self: globalThis,
  name: 'em-pthread',
  WorkerGlobalScope: {},
  location: { href: 'file:///' },
  postMessage: (/** @type {unknown} */ message) => parentPort?.postMessage(message),
});
parentPort?.on('message', (data) => scope.onmessage({ data }));
loadGlue();
