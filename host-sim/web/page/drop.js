// Takes the files and folders that the player drops or chooses.

import { element } from './dom.js';
import { showRefusal } from './outcome.js';
import { reason } from './words.js';

/** @typedef {import('./importer.js').Offer} Offer */

/** More than any game has, so that a whole disk is soon given up on. */
const MAX_FILES = 100_000;

/** @param {(offers: Offer[]) => Promise<void>} add */
export function acceptFiles(add) {
  /** @param {Promise<Offer[]>} offers */
  const accept = (offers) => offers.then(add).catch((error) => showRefusal(reason(error)));

  window.addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  window.addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  window.addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dragging');
    // The items are gone once this listener returns.
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === 'file');
    const dropped = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
    if (dropped.length > 0) accept(gather(dropped.filter((entry) => entry !== null)));
  });

  for (const id of ['folder', 'files']) {
    const picker = element(id, HTMLInputElement);
    element(`choose-${id}`, HTMLButtonElement).onclick = () => picker.click();
    picker.onchange = () => {
      const files = [...(picker.files ?? [])];
      picker.value = '';
      accept(gather(files));
    };
  }
}

/** @param {(FileSystemEntry | File)[]} entries To which each folder's own are added. */
async function gather(entries) {
  /** @type {Offer[]} */
  const offers = [];
  for (const entry of entries) {
    if (entries.length > MAX_FILES) throw new Error("that is too many files. Choose a game's own.");
    if (entry instanceof File) {
      offers.push({ path: entry.webkitRelativePath || entry.name, file: entry });
    } else if (entry.isFile) {
      const leaf = /** @type {FileSystemFileEntry} */ (entry);
      const file = await new Promise((resolve, reject) => leaf.file(resolve, reject));
      offers.push({ path: entry.fullPath.slice(1), file });
    } else {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      const read = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      // A reader gives a folder's entries a hundred at a time.
      for (let more = await read(); more.length > 0; more = await read()) entries.push(...more);
    }
  }
  return offers;
}
