// The page's end of the worker in which the engine runs.

import { DownloadError } from './download.js';

/** @typedef {typeof import('./worker.js').services} Services */
/**
 * @typedef {{text: string, isTrouble: boolean} | {shelf: import('./files.js').Listed[]}
 *   | {isWaiting: true}} News
 *   What the worker says without being asked.
 */

export class Engine {
  #worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;
  /** @type {Error | undefined} Why the worker will answer no more. */
  #breakdown;

  /** @param {(news: News) => void} onNews */
  constructor(onNews) {
    this.#worker.onmessage = ({ data: { news, id, result, error } }) => {
      if (news) return onNews(news);
      if (error === undefined) this.#waiting.get(id)?.resolve(result);
      else this.#waiting.get(id)?.reject(new Error(error));
      this.#waiting.delete(id);
    };
    this.#worker.onerror = (event) => {
      // A worker whose scripts could not be fetched has nothing to say.
      const error = event.message
        ? new Error(event.message)
        : new DownloadError('a script is missing');
      this.#breakdown = error;
      this.#waiting.forEach(({ reject }) => reject(error));
    };
  }

  /**
   * Calls one of the worker's services.
   * @template {keyof Services} Name
   * @param {Name} name
   * @param {Parameters<Services[Name]>} parameters
   * @returns {Promise<Awaited<ReturnType<Services[Name]>>>}
   */
  ask(name, ...parameters) {
    return new Promise((resolve, reject) => {
      if (this.#breakdown) throw this.#breakdown;
      this.#waiting.set(++this.#asked, { resolve, reject });
      this.#worker.postMessage({ id: this.#asked, name, parameters });
    });
  }
}
