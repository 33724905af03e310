// Starting the page, and playing with each of its devices.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { distance, STAGE, until, Visit } from './visit.js';

const YARD = '--game strike +bind p "edict 1; echo listed" +map start';

/**
 * Where the player is and looks: x, y, z, pitch and yaw.
 * @param {Visit} visit
 */
async function place(visit) {
  await visit.page.keyboard.press('p');
  await until('the player is listed', () => visit.log.some((line) => line.trim() === 'listed'));
  const lines = visit.log.splice(0);
  return ['origin', 'v_angle'].flatMap((field) => {
    const line = lines.find((said) => said.startsWith(`${field} `)) ?? '0 0 0';
    return line.match(/-?[\d.]+/g)?.map(Number) ?? [];
  });
}

/**
 * Waits for one of those to change.
 * @param {Visit} visit
 * @param {number} index
 * @param {() => Promise<unknown>} act
 */
async function changes(visit, index, act) {
  const before = await place(visit);
  await act();
  await until('the player moves', async () => (await place(visit))[index] !== before[index]);
}

test('it shows its download, starts on Enter and draws the launcher', async (context) => {
  const visit = await Visit.begin(context);
  const { page } = visit;
  let finish = () => {};
  visit.respond = (name, bytes, response) => {
    if (name !== 'games.bin') return void response.end(bytes);
    response.write(bytes.subarray(0, -1e6));
    finish = () => response.end(bytes.subarray(-1e6));
  };
  await visit.open();
  const bar = page.locator('#progress');
  const left = () => bar.evaluate((/** @type {HTMLProgressElement} */ it) => it.max - it.value);
  await until('all but a megabyte is shown to have come', async () => (await left()) === 1e6);
  assert.match(await page.innerText('#status'), /^Downloading [\d.]+ MB of [\d.]+ MB$/);
  await visit.shoot('download');
  finish();
  await visit.reaches('ready');
  assert.match(await page.innerText('#cover'), /need no data: .* Strike .* Tower/);
  assert.doesNotMatch(await page.innerText('body'), /EBOOT|--help/);
  await visit.shoot('ready');
  await page.keyboard.press('Enter');
  await visit.isDrawn();
  await visit.isTold('There is no usable GPU');
  await visit.shoot('launcher');
});

test('a failed download and a bad command line are explained', async (context) => {
  const visit = await Visit.begin(context);
  await visit.play('--fast');
  await visit.page.getByText('There is no option --fast.').waitFor();
  assert.doesNotMatch(await visit.page.innerText('body'), /EBOOT|--help/);
  visit.respond = (name, bytes, response) =>
    void response.writeHead(name === 'engine.bin' ? 503 : 200).end(bytes);
  await visit.open();
  await visit.reaches('broken');
  assert.match(await visit.page.innerText('#status'), /engine.bin gave status 503.*Reload/);
  for (const script of ['touch.js', 'worker.js', 'run.js']) {
    visit.respond = (name, bytes, response) =>
      void response.writeHead(name === script ? 503 : 200).end(bytes);
    await visit.open();
    await visit.reaches('broken');
    assert.match(await visit.page.innerText('#status'), /download.*Reload/, script);
  }
});

test('a game that is played and saved is loaded after the browser restarts', async (context) => {
  const visit = await Visit.begin(context);
  await visit.play(YARD);
  await visit.entersLevel();
  const start = await place(visit);
  await changes(visit, 4, () => visit.page.mouse.move(700, 300));
  await changes(visit, 0, () => visit.page.keyboard.down('w'));
  await visit.page.keyboard.up('w');
  await until('the player stops', async () => {
    const before = await place(visit);
    return sleep(300).then(async () => `${await place(visit)}` === `${before}`);
  });
  const saved = await place(visit);
  assert.notEqual(saved[0], start[0]);
  await visit.command('fov 100');
  await visit.page.keyboard.press('F6');
  await visit.keeps('strike/quick.sav');
  await visit.shoot('playing');

  for (const leave of [() => visit.page.reload(), () => visit.launch()]) {
    await leave();
    await visit.play(`${YARD} +fov`);
    await visit.hears(/fov.*100/);
    await visit.entersLevel();
    assert.equal((await place(visit))[0], start[0]);
    await visit.page.keyboard.press('F9');
    // A save keeps six decimals.
    const isBack = (/** @type {number[]} */ now) =>
      Math.hypot(now[0] - saved[0], now[1] - saved[1]) < 0.001;
    await until('the save is loaded', async () => isBack(await place(visit)));
  }
});

test('an option is stored while its page is open and its key is held', async (context) => {
  const visit = await Visit.begin(context);
  const { keyboard } = visit.page;
  await visit.play('--game strike +map start +wait +menu_options +echo open');
  await visit.hears(/^open/);
  for (let row = 0; row < 4; row++) await keyboard.press('ArrowDown');
  await keyboard.down('ArrowLeft');
  await visit.keeps('strike/temblor.cfg');
  await visit.play('--game strike +volume');
  assert.doesNotMatch(await visit.hears(/"volume" is/), /is "0.7"/);
});

test('a hidden tab saves the game for Continue', async (context) => {
  const visit = await Visit.begin(context);
  await visit.play(YARD);
  await visit.entersLevel();
  const [start] = await place(visit);
  await changes(visit, 0, () => visit.page.keyboard.down('w'));
  await visit.hide();
  await visit.keeps('strike/resume.sav');

  await visit.launch();
  await visit.play();
  await visit.isDrawn();
  await visit.page.keyboard.press('Enter');
  await visit.entersLevel();
  await visit.command('bind p "edict 1; echo listed"');
  assert.ok((await place(visit))[0] > start);
});

test('a reload loses nothing after Esc, and asks first during play', async (context) => {
  const visit = await Visit.begin(context);
  await visit.play('--game tower');
  await visit.entersLevel();
  await sleep(2000);
  await visit.page.keyboard.press('Escape');
  await visit.keeps('tower/resume.sav');
  await visit.play('--game tower');
  await visit.keeps('tower/resume.sav');
  await visit.entersLevel();
  const asked = visit.page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await Promise.all([asked, visit.page.evaluate(() => location.reload())]);
});

test('Esc, a lost capture and a hidden tab each open the menu once', async (context) => {
  const visit = await Visit.begin(context);
  const { page } = visit;
  await visit.play(YARD);
  const escape = () => page.keyboard.press('Escape');
  // A real Esc never reaches the page as a key, and only ends the capture.
  const lose = () => page.evaluate(() => document.exitPointerLock());
  const both = () =>
    page.evaluate(() => {
      document.exitPointerLock();
      for (const type of ['keydown', 'keyup']) {
        const event = new KeyboardEvent(type, { code: 'Escape', key: 'Escape', bubbles: true });
        document.activeElement?.dispatchEvent(event);
      }
    });
  const hide = () => visit.hide();
  const isFullscreen = () => page.evaluate(() => document.fullscreenElement?.id === 'stage');
  for (const fills of [false, true]) {
    for (const leave of [escape, lose, both, hide]) {
      await visit.entersLevel();
      await sleep(300);
      await leave();
      await visit.hasMouse(false);
      await sleep(500);
      // Only a menu neither has the mouse nor asks for it.
      assert.equal(await page.isVisible('#hint'), false, leave.name);
      assert.equal(await page.evaluate(() => document.pointerLockElement), null, leave.name);
      assert.equal(await isFullscreen(), fills);
      await escape();
    }
    await page.keyboard.press('Alt+Enter');
    await until('fullscreen changes', async () => (await isFullscreen()) !== fills);
  }
});

test("Esc in Tower's bag pauses, and the keys leave the game and come back", async (context) => {
  const visit = await Visit.begin(context);
  const { page } = visit;
  await visit.play('--game tower');
  await visit.entersLevel();
  await page.keyboard.press('i');
  await visit.focuses('panel');
  await page.evaluate(() => document.exitPointerLock());
  await visit.focuses('menu');

  const focused = () => page.evaluate(() => document.activeElement?.id);
  await page.keyboard.press('Tab');
  assert.notEqual(await focused(), 'stage');
  await page.keyboard.press('Shift+Tab');
  assert.equal(await focused(), 'stage');
  await sleep(300);
  await page.keyboard.press('Escape');
  await visit.entersLevel();
});

test('F1 shows the controls', async (context) => {
  const visit = await Visit.begin(context);
  // Capturing the mouse may move it, and the level shows behind the page.
  await visit.play('--game strike +m_pitch 0 +m_yaw 0 +map start');
  await visit.entersLevel();
  await visit.page.keyboard.press('F1');
  await visit.focuses('menu');
  await sleep(300);
  const byKey = await visit.picture();
  await visit.shoot('controls');
  await visit.play('--game strike +map start +wait +help');
  const isSame = async () => distance(await visit.picture(), byKey) < 2;
  await until('`help` shows the same page', isSame);
});

test('it plays offline after the first visit', async (context) => {
  const visit = await Visit.begin(context);
  await visit.open();
  await visit.reaches('ready');
  await visit.page.evaluate(async () => void (await navigator.serviceWorker.ready));
  visit.goOffline();
  await visit.launch();
  await visit.play('--game tower');
  await visit.entersLevel();
});

test("a GPU's picture has the display's size, and is near the PSP's", async (context) => {
  let psps = new Uint8Array();
  for (const hasGpu of [false, true]) {
    const visit = await Visit.begin(context, { hasGpu });
    await visit.play(
      '--game strike +con_notifytime 0 +showpause 0 +m_pitch 0 +m_yaw 0 +map start +wait +pause',
    );
    await visit.entersLevel();
    await sleep(1000);
    const [width, shown] = await visit.page
      .locator('#screen')
      .evaluate((/** @type {HTMLCanvasElement} */ it) => [it.width, it.clientWidth]);
    assert.ok(
      hasGpu ? Math.abs(width - shown) < shown / 50 : width === 480,
      `${width} of ${shown}`,
    );
    assert.equal(/no usable GPU/.test(await visit.page.innerText('#notices')), !hasGpu);
    if (!hasGpu) psps = await visit.picture();
    await until('it is near', async () => distance(await visit.picture(), psps) < 5);
    await visit.shoot(hasGpu ? 'gpu' : 'psp-view');
    await visit.page.goto('about:blank');
  }
});

test('a gamepad walks and looks, and a shot is heard', async (context) => {
  const visit = await Visit.begin(context);
  const { page } = visit;
  await page.addInitScript(() => {
    const state = Object.assign(window, { loudest: 0, pads: [null] });
    navigator.getGamepads = () => state.pads;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (/** @type {number} */ when) {
      state.loudest = Math.max(state.loudest, ...(this.buffer?.getChannelData(0) ?? []));
      start.call(this, when);
    };
  });
  const hold = (/** @type {number} */ button, axes = [0, 0, 0, 0]) => {
    const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === button }));
    const pads = [null, { mapping: 'standard', buttons, axes }];
    return page.evaluate((state) => void Object.assign(window, state), { pads });
  };
  const loudest = () => page.evaluate(() => Reflect.get(window, 'loudest'));
  await visit.play(`+volume 0 ${YARD} +impulse 9 +bind v "volume 1"`);
  await visit.entersLevel();
  await changes(visit, 0, () => hold(-1, [0, -1, 0, 0]));
  await changes(visit, 4, () => hold(-1, [0, 0, 1, 0]));
  assert.equal(await loudest(), 0);
  await page.keyboard.press('v');
  await hold(7);
  await until('the right trigger is heard to fire', async () => (await loudest()) > 0.2);
  await hold(9);
  await visit.hasMouse(false);
});

test("a tape ends in the desktop's state", async (context) => {
  const visit = await Visit.begin(context);
  const runs = JSON.parse(fs.readFileSync(`${STAGE}/runs.json`, 'utf8'));
  assert.notEqual(runs.length, 0);
  for (const run of runs) {
    await visit.open(`--headless --report report.json --tape ${run.tape} ${run.arguments}`);
    await visit.drop(run.tape);
    await visit.keeps(run.tape);
    await visit.page.click('#play');
    await visit.page.getByText('Temblor has ended.').waitFor();
    const report = JSON.parse(await visit.download('report.json'));
    assert.deepEqual([report.state_hash, report.frame_hash], run.hashes, run.arguments);
    assert.deepEqual(report.errors, []);
  }
});
