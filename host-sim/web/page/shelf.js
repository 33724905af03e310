// The lists of what is kept and what could not be: each game and map that was added, and each of the
// player's own files.

import { element, notify } from './dom.js';
import { reason, size } from './words.js';

/** @typedef {import('./files.js').Listed} Listed */
/** @typedef {import('./engine.js').Engine} Engine */

/** The engine's own lists. */
const UNLISTED = ['temblor.recent', 'temblor.hosts'];

/**
 * @param {Listed[]} files
 * @param {Engine} engine
 */
export function showShelf(files, engine) {
  const listed = files.filter(({ name }) => !UNLISTED.includes(name));
  const [kept, unkept] = [true, false].map((is) => listed.filter(({ isKept }) => isKept === is));
  element('shelf', HTMLElement).replaceChildren(...rows(kept, engine));
  element('unkept', HTMLElement).replaceChildren(...rows(unkept, engine));
  element('unkept-heading', HTMLElement).hidden = unkept.length === 0;
}

/**
 * A game's row is followed by one for each of its maps that is in no PAK, with that one's companions.
 * @param {Listed[]} files
 * @param {Engine} engine
 */
function rows(files, engine) {
  /** @type {Map<string, Listed[]>} */
  const groups = new Map();
  for (const file of files) {
    const level = file.name.replace(/\.(lit|ent)$/, '.bsp');
    // Quake keeps its boxes of ammunition and health there too.
    const isMap =
      /\/maps\/(?!b_).*\.bsp$/.test(level) && (level === file.name || groups.has(level));
    const labels = file.isPersonal
      ? [file.name]
      : [file.name.split('/')[0], ...(isMap ? [level] : [])];
    for (const label of labels) groups.set(label, [...(groups.get(label) ?? []), file]);
  }
  return [...groups].map(([label, members]) => row(label, members, engine));
}

/**
 * @param {string} label
 * @param {Listed[]} files
 * @param {Engine} engine
 */
function row(label, files, engine) {
  const [{ isPersonal, isKept }] = files;
  const item = document.createElement('li');
  item.classList.toggle('map', !isPersonal && label.includes('/'));
  const total = document.createElement('small');
  total.textContent = size(files.reduce((sum, file) => sum + file.size, 0));
  item.append(label, total);
  const offer = (/** @type {string} */ verb, /** @type {() => Promise<void>} */ act) => {
    const button = item.appendChild(document.createElement('button'));
    [button.textContent, button.ariaLabel] = [verb, `${verb} ${label}`];
    button.onclick = () => act().catch((error) => notify(`${label}: ${reason(error)}`, true));
  };
  if (isPersonal) offer('Download', async () => handOver(await engine.ask('copy', label)));
  offer(isKept ? 'Remove' : 'Forget', async () => {
    const question = `Remove ${label} from this browser?${isPersonal ? '' : ' Its saves stay.'}`;
    const names = files.map((file) => file.name);
    if (confirm(question)) await engine.ask('remove', names, !isPersonal);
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
