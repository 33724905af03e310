// Adding games to the page, and what becomes of them.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { STAGE, Visit } from './visit.js';

/** Only the PAK in the stage's Quake folder has this level. */
const QUAKE = '--game id1 +map dropped';

test('a dropped folder outlasts its source and a reload, and is not uploaded', async (context) => {
  const visit = await Visit.begin(context);
  const { page } = visit;
  fs.cpSync(`${STAGE}/Quake`, `${STAGE}/Steam/Quake`, { recursive: true });
  await visit.play();
  await visit.drop('Steam');
  await visit.isTold('Added id1. Look in the list of games.');
  await visit.shoot('dropped');
  fs.rmSync(`${STAGE}/Steam`, { recursive: true });
  // The launcher has started again, with id1 in its first row.
  await page.keyboard.press('Enter');
  await visit.hears(/the dropped game/);

  await visit.play(QUAKE);
  await visit.entersLevel();
  await visit.command('save mine');
  await visit.keeps('id1/mine.sav');
  assert.deepEqual(
    visit.requests.filter((request) => !request.startsWith('GET /temblor/')),
    [],
  );
  assert.doesNotMatch(await page.innerText('#shelf'), /cooked/);

  await visit.open();
  page.once('dialog', (dialog) => dialog.accept());
  const remover = page.getByLabel('Remove id1', { exact: true });
  await remover.click();
  await remover.waitFor({ state: 'detached' });
  await visit.open();
  assert.match(await visit.download('id1/mine.sav'), /dropped/);
  assert.equal(await remover.count(), 0);
});

test('a bare PAK is Quake, whether dropped or chosen, and junk is refused', async (context) => {
  const visit = await Visit.begin(context);
  await visit.open(QUAKE);
  await visit.drop('runs.json');
  await visit.isTold('Nothing was added: that is no game.');
  const junk = { name: 'pak1.pak', mimeType: '', buffer: Buffer.from('<html>') };
  await visit.page.setInputFiles('#files', junk);
  await visit.isTold('pak1.pak is not a PAK.');
  await visit.drop('Quake/Id1/PAK0.PAK');
  await visit.keeps('id1');
  const offer = (/** @type {string} */ bytes) =>
    visit.page.setInputFiles('#files', { ...junk, name: 'pak0.pak', buffer: Buffer.from(bytes) });
  await offer('PACK\x0c\0\0\0\x40\0\0\0');
  await visit.isTold('pak0.pak is cut short.');
  await offer('PACK\x0c\0\0\0\0\0\0\0');
  await visit.isTold('id1/pak0.pak is here already. Put pak0.pak in a folder');
  await visit.page.click('#play');
  await visit.entersLevel();
  await visit.page.setInputFiles('#folder', `${STAGE}/Quake`);
  await visit.isTold('Added id1. Look under Other games in the menu.');
});

test('a full storage is named, and the game goes on from memory', async (context) => {
  const visit = await Visit.begin(context);
  const session = await visit.page.context().newCDPSession(visit.page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: visit.origin, quotaSize: 20_000 });
  await visit.open(QUAKE);
  await visit.drop('Quake');
  await visit.isTold(/The files that you added will be lost .* storage is full/);
  await visit.page.click('#play');
  await visit.entersLevel();
  await visit.command('save one; save two; save three');
  await visit.isTold(/Your saves and settings will be lost .* storage is full/);
  await visit.shoot('full');
});

test('a browser that forbids storage says so, and still plays', async (context) => {
  const visit = await Visit.begin(context);
  const refusal = "indexedDB.open = () => { throw new DOMException('Denied', 'SecurityError'); };";
  visit.respond = (name, bytes, response) =>
    void response.end(name === 'store.js' ? `${refusal}${bytes}` : bytes);
  await visit.play('--game tower');
  await visit.isTold(/will be lost .* does not let the page store them \(Denied\)/);
  await visit.entersLevel();
  await visit.shoot('tower');
});
