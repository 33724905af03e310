// The browser's lasting storage: an IndexedDB of files by their names.

/** @typedef {import('./files.js').Entry} Entry */

const [DATABASE, VERSION, FILES] = ['temblor', 1, 'files'];

/**
 * Waits until no other tab has the store, which is then this one's for as long as it is open.
 * @param {() => void} onWait Told if there is such a tab.
 * @returns {Promise<void>}
 */
export function own(onWait) {
  return new Promise((resolve, reject) => {
    const hold = () => new Promise(() => resolve());
    const wait = () => (onWait(), navigator.locks.request(DATABASE, hold));
    navigator.locks
      .request(DATABASE, { ifAvailable: true }, (lock) => (lock ? hold() : wait()))
      .catch(reject);
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Runs one transaction. It opens the database afresh, since a browser may close it at any time.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => T} work
 */
async function transact(mode, work) {
  const opening = indexedDB.open(DATABASE, VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  const database = await result(opening);
  try {
    const transaction = database.transaction(FILES, mode, { durability: 'strict' });
    const outcome = work(transaction.objectStore(FILES));
    // A write would otherwise wait for the worker's next turn, which a reload may never give. A
    // read that is committed completes before Chromium has fetched its long values.
    if (mode === 'readwrite') transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return outcome;
  } finally {
    database.close();
  }
}

/** @returns {Promise<Map<string, Entry>>} */
export async function fetchAll() {
  const [names, entries] = await transact('readonly', (all) => [all.getAllKeys(), all.getAll()]);
  return new Map(names.result.map((name, at) => [String(name), entries.result[at]]));
}

/**
 * Makes all of some changes, or none.
 * @param {[name: string, Entry | undefined][]} changes
 */
export function commit(changes) {
  return transact('readwrite', (all) => {
    for (const [name, entry] of changes) {
      if (entry) all.put(entry, name);
      else all.delete(name);
    }
  });
}
