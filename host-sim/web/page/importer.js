// Decides where dropped files belong, by the rules that `temblor install` has, and adds them.

import { reason, size } from './words.js';

/** @typedef {{path: string, file: File}} Offer */
/** @typedef {{path: string, fate: 'added' | 'refused' | 'unused', words: string}} Fate Of one file. */
/**
 * @typedef {object} Outcome
 * @property {string[]} games The folders that game data was added to.
 * @property {boolean} areMaps Whether every file that was added went among a game's maps.
 * @property {Fate[]} fates
 * @property {string[]} notes
 * @property {boolean} isKept Whether the files outlast the page.
 */
/** @typedef {import('./module.js').Module} Module */
/** @typedef {import('./files.js').Files} Files */

/** How much of a file tells what it is, and how much of two files is compared at once. */
const [TELLING_BYTES, PIECE] = [256 << 10, 1 << 20];

/**
 * Adds what it can, unless some of it would spoil a game that is stored.
 * @param {Offer[]} offers
 * @param {Module} module
 * @param {Files} files
 * @param {(news: import('./engine.js').News) => void} announce
 * @returns {Promise<Outcome>}
 */
export async function importFiles(offers, module, files, announce) {
  /** @type {Fate[]} */
  const fates = [];
  const refuse = (/** @type {string} */ path, /** @type {string} */ words) =>
    void fates.push({ path, fate: 'refused', words });
  const sound = await sift(unpack(offers, module, refuse), module, refuse);
  const [labels, starts] = [sound.map((it) => it.label), sound.map((it) => it.start)];
  const plan = module.use((it) => it.plan(labels, new Uint32Array(starts), files.names()));
  const tapes = sound.flatMap(({ path }, at) =>
    /^[^/]+\.tape$/i.test(path) ? [`personal ${at} ${path.toLowerCase()}`] : [],
  );

  /** @type {[string, {contents: File, isPersonal: boolean}][]} */
  const added = [];
  const [games, notes, unused] = [new Set(), /** @type {string[]} */ ([]), new Set(sound)];
  for (const line of [...plan.split('\n').filter(Boolean), ...tapes]) {
    const [kind, from, ...words] = line.split(' ');
    const name = words.join(' ');
    if (kind === 'rival') throw inTheWay([from, ...words].join(' '), "is another game's");
    if (kind === 'note') {
      notes.push(`${from} ${name}`);
      continue;
    }
    const { path, file } = sound[Number(from)];
    unused.delete(sound[Number(from)]);
    if (kind === 'personal' && files.get(name) && !name.endsWith('.tape')) {
      refuse(path, `would replace ${name}, which stays`);
    } else if (kind === 'personal' || !files.get(name) || !(await differ(files.copy(name), file))) {
      added.push([name, { contents: file, isPersonal: kind === 'personal' }]);
      fates.push({ path, fate: 'added', words: `is now ${name}` });
      if (kind !== 'personal') games.add(name.split('/')[0]);
    } else if (kind === 'stray') {
      const advice = "id1 if it is Quake's, or else one with the mod's name";
      throw new Error(`${name} is here already. Put ${path} in a folder: ${advice}.`);
    } else {
      throw inTheWay(name, 'differs');
    }
  }
  for (const { path } of unused) fates.push({ path, fate: 'unused', words: 'is of no use here' });

  const total = added.reduce((sum, [, { contents }]) => sum + contents.size, 0);
  if (total > 10e6) announce({ text: `Storing ${size(total)} in this browser…`, isTrouble: false });
  const areMaps = added.every(([name]) => name.includes('/maps/'));
  return { games: [...games], areMaps, fates, notes, isKept: await files.add(added) };
}

/**
 * Puts each zip's files in its place. A zip inside a folder is a game's own, and is not unpacked.
 * @param {Offer[]} offers
 * @param {Module} module
 * @param {(path: string, words: string) => void} refuse
 */
function unpack(offers, module, refuse) {
  return offers.flatMap((offer) => {
    if (!/^[^/]+\.zip$|\/quakeex\.kpf$/i.test(offer.path)) return [offer];
    try {
      const inside = module.unzip(offer);
      if (inside.length === 0) refuse(offer.path, 'has no files in it');
      return offer.path.includes('/') ? [offer, ...inside] : inside;
    } catch (error) {
      refuse(offer.path, `cannot be unpacked: ${reason(error)}`);
      return [];
    }
  });
}

/**
 * The files that are what their names say, each with what the module's `plan` needs to know of it.
 * @param {Offer[]} offers
 * @param {Module} module
 * @param {(path: string, words: string) => void} refuse
 */
async function sift(offers, module, refuse) {
  const sound = [];
  for (const { path, file } of offers) {
    const tells = /\.(bsp|pak|sav)$|^[^/]+\.cfg$/i.test(path);
    const start = new Uint8Array(tells ? await file.slice(0, TELLING_BYTES).arrayBuffer() : []);
    const flaw = path.includes('\n')
      ? 'has a line break in its name'
      : module.use((exports) => exports.flaw_of(path, start, file.size));
    if (flaw) {
      refuse(path, flaw);
    } else {
      const label = module.use((exports) => exports.label(path, start));
      const first = start.length >= 4 ? new DataView(start.buffer).getUint32(0, true) : 0;
      sound.push({ path, file, label, start: first });
    }
  }
  return sound;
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
