// The list of what is kept: each game that was added, and each of the player's own files.

import { element, notify } from './dom.js';
import { reason, size } from './words.js';

/** @typedef {import('./files.js').Listed} Listed */
/** @typedef {import('./engine.js').Engine} Engine */

/**
 * @param {Listed[]} files
 * @param {Engine} engine
 */
export function showShelf(files, engine) {
  /** @type {Map<string, Listed[]>} */
  const rows = new Map();
  for (const file of files) {
    const label = file.isPersonal ? file.name : file.name.split('/')[0];
    if (!['temblor.recent', 'temblor.hosts'].includes(label))
      rows.set(label, [...(rows.get(label) ?? []), file]);
  }
  const items = [...rows].map(([label, members]) => row(label, members, engine));
  element('shelf', HTMLElement).replaceChildren(...items);
}

/**
 * @param {string} label
 * @param {Listed[]} files
 * @param {Engine} engine
 */
function row(label, files, engine) {
  const item = document.createElement('li');
  const total = document.createElement('small');
  total.textContent = size(files.reduce((sum, file) => sum + file.size, 0));
  item.append(label, total);
  const offer = (/** @type {string} */ verb, /** @type {() => Promise<void>} */ act) => {
    const button = item.appendChild(document.createElement('button'));
    [button.textContent, button.ariaLabel] = [verb, `${verb} ${label}`];
    button.onclick = () => act().catch((error) => notify(`${label}: ${reason(error)}`, true));
  };
  const [{ isPersonal }] = files;
  if (isPersonal) offer('Download', async () => handOver(await engine.ask('copy', label)));
  offer('Remove', async () => {
    const question = `Remove ${label} from this browser?${isPersonal ? '' : ' Its saves stay.'}`;
    const names = files.map((file) => file.name);
    if (confirm(question)) await engine.ask('remove', names);
  });
  return item;
}

/** @param {File} file */
function handOver(file) {
  const link = document.createElement('a');
  [link.href, link.download] = [URL.createObjectURL(file), file.name];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
