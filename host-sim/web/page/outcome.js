// Shows what became of each file that the player has brought.

import { element } from './dom.js';

/** The refused come first, and the unused last. */
const ORDER = ['refused', 'added', 'unused'];
/** The most files that are listed of those that are of no use. */
const MAX_UNUSED = 200;

const panel = element('outcome', HTMLElement);
element('close-outcome', HTMLButtonElement).onclick = () => (panel.hidden = true);

/**
 * @param {import('./importer.js').Outcome} outcome
 * @param {boolean} isInGame
 */
export function showOutcome({ games, areMaps, fates, notes, isKept }, isInGame) {
  const count = (/** @type {string} */ fate) => fates.filter((it) => it.fate === fate).length;
  const sentences = [
    count('added') > 0 ? whereToLook(games, areMaps, isInGame) : 'Nothing was added.',
  ];
  if (count('added') + count('refused') + notes.length === 0) {
    sentences.push("That is no game. Add Quake's id1 folder, or its pak0.pak and pak1.pak.");
  }
  if (count('added') > 0 && !isKept) sentences.push('It lasts only until this page closes.');
  if (count('refused') > 0) sentences.push(`Refused: ${count('refused')}.`);

  const sorted = fates.toSorted(
    (one, other) => ORDER.indexOf(one.fate) - ORDER.indexOf(other.fate),
  );
  const hidden = Math.max(0, count('unused') - MAX_UNUSED);
  const lines = sorted.slice(0, fates.length - hidden).map(({ path, fate, words }) => {
    return line(`${path} ${words.replace(/\.$/, '')}.`, fate);
  });
  if (hidden > 0) lines.push(line(`So are ${hidden} more.`, 'unused'));
  show(sentences.join(' '), [...notes.map((note) => line(note, 'refused')), ...lines]);
}

/** @param {string} why */
export function showRefusal(why) {
  show(`Nothing was added: ${why}`, []);
}

/**
 * @param {string[]} games
 * @param {boolean} areMaps
 * @param {boolean} isInGame
 */
function whereToLook(games, areMaps, isInGame) {
  if (games.length === 0) return 'Added.';
  const areStrikes = games.every((game) => ['valve', 'cstrike', 'strike'].includes(game));
  const among = areStrikes ? "Strike's maps" : "that game's levels";
  const maps = `Look among ${among}${isInGame ? ', once you have chosen it again under Other games' : ''}`;
  const list = isInGame ? 'Look under Other games in the menu' : 'Look in the list of games';
  return `Added ${games.join(', ')}. ${areMaps || areStrikes ? maps : list}.`;
}

/**
 * @param {string} text
 * @param {string} fate
 */
function line(text, fate) {
  return Object.assign(document.createElement('li'), { textContent: text, className: fate });
}

/**
 * @param {string} summary
 * @param {HTMLElement[]} lines
 */
function show(summary, lines) {
  element('summary', HTMLElement).textContent = summary;
  element('fates', HTMLElement).replaceChildren(...lines);
  panel.hidden = false;
  // Such as the one that says that files are being stored.
  document.querySelectorAll('#notices p:not(.trouble)').forEach((notice) => notice.remove());
}
