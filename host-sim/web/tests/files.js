// Adding games to the page, and what becomes of them.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { distance, STAGE, Visit } from './visit.js';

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
  // The launcher has id1 in its first row.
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
  await visit.remove('id1');
  await visit.open();
  assert.match(await visit.download('id1/mine.sav'), /dropped/);
  assert.equal(await page.getByLabel('Remove id1', { exact: true }).count(), 0);
});

test('a bare PAK is Quake, whether dropped or chosen, and junk is refused', async (context) => {
  const visit = await Visit.begin(context);
  await visit.open(QUAKE);
  await visit.drop('runs.json');
  await visit.isTold('Nothing was added. That is no game.');
  const junk = { name: 'pak1.pak', mimeType: '', buffer: Buffer.from('<html>') };
  await visit.page.setInputFiles('#files', junk);
  await visit.isTold('pak1.pak is not a PAK file.');
  await visit.drop('Quake/Id1/PAK0.PAK');
  await visit.keeps('id1');
  const offer = (/** @type {string} */ bytes) =>
    visit.page.setInputFiles('#files', { ...junk, name: 'pak0.pak', buffer: Buffer.from(bytes) });
  await offer('PACK\x0c\0\0\0\x40\0\0\0');
  await visit.isTold('pak0.pak is cut short');
  await offer('PACK\x0c\0\0\0\0\0\0\0');
  await visit.isTold('id1/pak0.pak is here already. Put pak0.pak in a folder');
  await visit.page.click('#play');
  await visit.entersLevel();
  await visit.page.setInputFiles('#folder', `${STAGE}/Quake`);
  await visit.isTold('Added id1. Look under Other games in the menu.');
});

test("another game's data neither replaces nor joins what is stored", async (context) => {
  const visit = await Visit.begin(context);
  const put = (/** @type {string} */ name, /** @type {string} */ text) => {
    fs.mkdirSync(path.dirname(`${STAGE}/${name}`), { recursive: true });
    fs.writeFileSync(`${STAGE}/${name}`, text);
  };
  put('first/arena/progs.dat', 'one');
  put('second/arena/progs.dat', 'two');
  put('third/arena/pak0.pak', 'PACK\x0c\0\0\0\0\0\0\0');
  await visit.open();
  await visit.drop('first');
  await visit.keeps('arena');
  await visit.drop('second');
  await visit.isTold('Nothing was added: arena/progs.dat is here already, and differs.');
  await visit.drop('third');
  await visit.isTold("Nothing was added: arena/progs.dat is here already, and is another game's.");
});

test('a second tab is told to wait, and then has all that the first saved', async (context) => {
  const visit = await Visit.begin(context);
  await visit.play('--game strike +map start');
  await visit.entersLevel();
  const [first, second] = [visit.page, await visit.page.context().newPage()];
  visit.page = second;
  await visit.open();
  await visit.reaches('waiting');
  assert.match(await second.innerText('#status'), /open in another tab/);
  assert.equal(await second.isVisible('#play'), false);
  await visit.shoot('waiting');

  visit.page = first;
  await first.bringToFront();
  await first.keyboard.press('F6');
  await visit.keeps('strike/quick.sav');
  await first.close();
  visit.page = second;
  await visit.reaches('ready');
  await visit.keeps('strike/quick.sav');
});

test('a downloaded file returns to its game, even if its name does not say', async (context) => {
  const visit = await Visit.begin(context);
  await visit.play('--game strike +map start');
  await visit.entersLevel();
  await visit.command('bot_skill 2; save s3');
  await visit.keeps('strike/temblor.cfg');
  await visit.keeps('strike/s3.sav');
  await visit.open();
  for (const [name, plain] of [
    ['strike/s3.sav', 's3 (1).sav'],
    ['strike/temblor.cfg', 'temblor.cfg'],
  ]) {
    const file = await visit.downloadFile(name);
    assert.equal(file.name, name.replace('strike/', '[strike] '));
    for (const offered of [file, { ...file, name: plain }]) {
      await visit.remove(name);
      await visit.page.setInputFiles('#files', offered);
      await visit.isTold(`${offered.name} is now ${name}.`);
      assert.deepEqual((await visit.downloadFile(name)).buffer, file.buffer);
    }
  }
});

test('a store of version 1 opens whole', async (context) => {
  const visit = await Visit.begin(context);
  await visit.page.goto(`${visit.origin}/temblor/style.css`);
  await visit.page.evaluate(async () => {
    const opening = indexedDB.open('temblor', 1);
    opening.onupgradeneeded = () => {
      const files = opening.result.createObjectStore('files');
      files.put({ contents: new TextEncoder().encode('saved'), isPersonal: true }, 'mod/s0.sav');
      files.put({ contents: new File(['code'], 'PROGS.DAT'), isPersonal: false }, 'mod/progs.dat');
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  });
  await visit.open();
  await visit.keeps('mod');
  assert.equal(await visit.download('mod/s0.sav'), 'saved');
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
  assert.match(await visit.page.innerText('#unkept'), /id1/);
  assert.doesNotMatch(await visit.page.innerText('#shelf'), /id1\s/);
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

test('each file is named in view, with where it went or why it was refused', async (context) => {
  const visit = await Visit.begin(context, { size: [1280, 600] });
  const { page } = visit;
  const file = (/** @type {string} */ name, /** @type {string | Buffer} */ bytes) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(bytes),
  });
  await visit.open();
  await page.locator('#choose-files').scrollIntoViewIfNeeded();
  await page.setInputFiles('#files', [
    file('empty.bsp', ''),
    file('notes.sav', 'milk, eggs'),
    file('broken.zip', 'PK'),
    file('pak0 (1).pak', fs.readFileSync(`${STAGE}/Quake/Id1/PAK0.PAK`)),
    file('arena.zip', fs.readFileSync(`${STAGE}/arena.zip`)),
  ]);
  for (const words of [
    'empty.bsp is empty.',
    'notes.sav is not a saved game.',
    'broken.zip cannot be unpacked',
    'pak0 (1).pak is now id1/pak0.pak.',
    'is now arena/progs.dat.',
  ]) {
    await visit.isTold(words);
  }
  const box = await page.locator('#summary').boundingBox();
  assert.ok(box && box.y >= 0 && box.y + box.height <= 600);
  assert.doesNotMatch(await page.innerText('#shelf'), /empty|notes/);
  await visit.shoot('outcome');
});

test('maps come without stopping the game, and go one by one', async (context) => {
  const visit = await Visit.begin(context);
  await visit.play('--game strike +map start');
  await visit.entersLevel();
  await visit.drop('maps');
  await visit.keeps('id1/maps/two.bsp');
  await visit.command('viewpos');
  await visit.hears(/Viewpos/);

  await visit.open();
  await visit.remove('id1/maps/one.bsp');
  await visit.open();
  await visit.keeps('id1/maps/two.bsp');
  assert.doesNotMatch(await visit.page.innerText('#shelf'), /one\.bsp/);
});

test('a game that is removed leaves the launcher as it was before', async (context) => {
  const visit = await Visit.begin(context);
  const launcher = async () => {
    await visit.play();
    await visit.isDrawn();
    return visit.picture();
  };
  const before = await launcher();
  await visit.open();
  await visit.drop('Quake');
  await visit.keeps('id1');
  await visit.play(QUAKE);
  await visit.entersLevel();
  await visit.command('save mine');
  await visit.open();
  await visit.remove('id1');
  assert.equal(distance(await launcher(), before), 0);
});
