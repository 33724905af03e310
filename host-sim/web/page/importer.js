// Decides where dropped files belong, by the rules that `temblor install` has, and adds them.

import { size } from './words.js';

/** @typedef {{path: string, file: File}} Offer */

/**
 * Returns the games that have gained files.
 * @param {Offer[]} offers
 * @param {import('./module.js').Module} module
 * @param {import('./files.js').Files} files
 * @param {(news: import('./engine.js').News) => void} announce
 */
export async function importFiles(offers, module, files, announce) {
  const say = (/** @type {string} */ text) => announce({ text, isTrouble: false });
  const isTape = (/** @type {Offer} */ { path }) => /^[^/]+\.tape$/i.test(path);
  const data = offers.filter((offer) => !isTape(offer) && !offer.path.includes('\n'));
  module.call('plan', (await Promise.all(data.map(describe))).join('\n'));

  /** @type {[string, {contents: File, isPersonal: boolean}][]} */
  const added = [];
  /** @type {Set<string>} */
  const games = new Set();
  let hasOgg = false;
  for (const line of module.answer.split('\n').filter(Boolean)) {
    const [kind, from, ...words] = line.split(' ');
    const name = words.join(' ');
    if (kind === 'note') say(`${from} ${name}`);
    else if (kind === 'ogg') hasOgg = true;
    else if (kind === 'personal' && files.get(name)) say(`${name} is here already, and stays.`);
    else {
      const { file, path } = data[Number(from)];
      if (name.endsWith('.pak')) await checkPak(path, file);
      const old = kind === 'stray' && files.get(name);
      if (old && (old instanceof Blob ? old.size : old.length) !== file.size) {
        const advice = "id1 if it is Quake's, or else one with the mod's name";
        throw new Error(`${name} is here already. Put ${path} in a folder: ${advice}.`);
      }
      added.push([name, { contents: file, isPersonal: kind === 'personal' }]);
      games.add(name.split('/')[0]);
    }
  }
  for (const { path, file } of offers.filter(isTape)) {
    added.push([path.toLowerCase(), { contents: file, isPersonal: true }]);
  }
  if (hasOgg) say('Ogg music is left out. Convert it to MP3 or WAV, and add that.');
  if (added.length === 0 && module.answer === '') {
    throw new Error("that is no game. Add Quake's id1 folder, or its pak0.pak and pak1.pak.");
  }
  const total = added.reduce((sum, [, { contents }]) => sum + contents.size, 0);
  if (total > 10e6) say(`Storing ${size(total)} in this browser…`);
  await files.add(added);
  return [...games];
}

/**
 * @param {string} path
 * @param {File} file
 */
async function checkPak(path, file) {
  if (file.size < 12 || (await file.slice(0, 4).text()) !== 'PACK') {
    throw new Error(`${path} is not a PAK. Copy it again.`);
  }
  const header = new DataView(await file.slice(4, 12).arrayBuffer());
  if (header.getUint32(0, true) + header.getUint32(4, true) > file.size) {
    throw new Error(`${path} is cut short. Copy it again.`);
  }
}

/**
 * A line for the module's `plan`. A level's or a save's first bytes tell whose it is.
 * @param {Offer} offer
 */
async function describe({ path, file }) {
  const tells = /\.(bsp|sav)$/i.test(path) && file.size >= 4;
  const start = tells ? new DataView(await file.slice(0, 4).arrayBuffer()).getUint32(0, true) : 0;
  return `${start} ${path}`;
}
