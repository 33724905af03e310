// Decides where dropped files belong, by the rules that `temblor install` has, and adds them.

import { size } from './words.js';

/** @typedef {{path: string, file: File}} Offer */

/** How much of a save tells which game it is from, and how much of two files is compared at once. */
const [TELLING_BYTES, PIECE] = [256 << 10, 1 << 20];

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
  const lines = await Promise.all(data.map((offer) => describe(offer, module)));
  module.call('plan', [lines, files.names()].map((part) => part.join('\n')).join('\n\n'));

  /** @type {[string, {contents: File, isPersonal: boolean}][]} */
  const added = [];
  /** @type {Set<string>} */
  const games = new Set();
  /** @type {string[]} */
  const returned = [];
  let hasOgg = false;
  for (const line of module.answer.split('\n').filter(Boolean)) {
    const [kind, from, ...words] = line.split(' ');
    const name = words.join(' ');
    if (kind === 'note') say(`${from} ${name}`);
    else if (kind === 'rival') throw inTheWay([from, ...words].join(' '), "is another game's");
    else if (kind === 'ogg') hasOgg = true;
    else if (kind === 'personal' && files.get(name)) say(`${name} is here already, and stays.`);
    else {
      const { file, path } = data[Number(from)];
      if (name.endsWith('.pak')) await checkPak(path, file);
      if (files.get(name) && (await differ(files.copy(name), file))) {
        if (kind !== 'stray') throw inTheWay(name, 'differs');
        const advice = "id1 if it is Quake's, or else one with the mod's name";
        throw new Error(`${name} is here already. Put ${path} in a folder: ${advice}.`);
      }
      added.push([name, { contents: file, isPersonal: kind === 'personal' }]);
      if (kind === 'personal' && !path.includes('/')) returned.push(`${path} is now ${name}.`);
      else games.add(name.split('/')[0]);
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
  returned.forEach(say);
  return [...games];
}

/**
 * @param {string} name Of a file that is stored.
 * @param {string} why
 */
function inTheWay(name, why) {
  const advice = `Rename the new folder, or first remove ${name.split('/')[0]} under Your files`;
  return new Error(`${name} is here already, and ${why}. ${advice}. Its saves stay.`);
}

/** @param {Blob[]} pair */
async function differ(...pair) {
  if (pair[0].size !== pair[1].size) return true;
  for (let at = 0; at < pair[0].size; at += PIECE) {
    const read = async (/** @type {Blob} */ blob) =>
      new Uint8Array(await blob.slice(at, at + PIECE).arrayBuffer());
    const [one, other] = await Promise.all(pair.map(read));
    if (one.some((byte, index) => byte !== other[index])) return true;
  }
  return false;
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
 * @param {import('./module.js').Module} module
 */
async function describe({ path, file }, module) {
  if (/^[^/]+\.(sav|cfg)$/i.test(path)) {
    module.call('label', `${path}\n${await file.slice(0, TELLING_BYTES).text()}`);
    path = module.answer;
  }
  const tells = /\.(bsp|sav)$/i.test(path) && file.size >= 4;
  const start = tells ? new DataView(await file.slice(0, 4).arrayBuffer()).getUint32(0, true) : 0;
  return `${start} ${path}`;
}
