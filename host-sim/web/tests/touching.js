// Playing on a phone, with nothing but fingers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { until, Visit } from './visit.js';

/** A visit by phone, in which P prints where the player is. */
class Phone {
  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  /**
   * @param {string} commandLine
   * @param {string} question The command for P.
   */
  async play(commandLine, question = 'viewpos') {
    await this.visit.open(`${commandLine} +bind p "${question}"`);
    await this.visit.page.tap('#play');
    await this.visit.isDrawn();
  }

  /** @param {RegExp} pattern */
  async ask(pattern) {
    const { log, page } = this.visit;
    await until('P is answered', async () => {
      await page.keyboard.press('p');
      await sleep(300);
      return log.some((line) => pattern.test(line));
    });
    const line = log.splice(0).findLast((said) => pattern.test(said)) ?? '';
    // The key has put the pad away.
    await page.touchscreen.tap(500, 4);
    return pattern.exec(line)?.slice(1) ?? [];
  }

  /**
   * @param {number[]} from
   * @param {number[]} to Where the finger rests for a while.
   */
  async drag(from, to) {
    const { page } = this.visit;
    const session = await page.context().newCDPSession(page);
    const at = (/** @type {number[]} */ [x, y]) => [{ x, y }];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(from) });
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(to) });
    await sleep(700);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  /** @param {RegExp} pattern Of P's answer, with the place and the direction as its groups. */
  async walksAndLooks(pattern) {
    const [place, direction] = await this.ask(pattern);
    await until('the left thumb has moved the player', async () => {
      await this.drag([150, 250], [150, 190]);
      return (await this.ask(pattern))[0] !== place;
    });
    assert.equal((await this.ask(pattern))[1], direction);
    await this.drag([500, 200], [560, 200]);
    assert.notEqual((await this.ask(pattern))[1], direction);
  }

  /** @param {string} action */
  press(action) {
    return this.visit.page.locator('#actions button', { hasText: action }).tap();
  }

  /**
   * @param {number} x
   * @param {number} y On a PSP's screen.
   */
  async tap(x, y) {
    const { width, height } = this.visit.page.viewportSize() ?? assert.fail();
    const scale = height / 272;
    await this.visit.page.touchscreen.tap(width / 2 + (x - 240) * scale, y * scale);
  }

  /** Every button is on the screen, is big enough for a finger, and covers no other. */
  async fits() {
    const { page } = this.visit;
    const { width, height } = page.viewportSize() ?? assert.fail();
    const buttons = await page.locator('#pad button:visible').all();
    const boxes = await Promise.all(
      buttons.map(async (it) => (await it.boundingBox()) ?? assert.fail()),
    );
    assert.ok(boxes.length > 4);
    for (const box of boxes) {
      assert.ok(box.width >= 44 && box.height >= 44);
      assert.ok(
        box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
      );
      const meets = (/** @type {typeof box} */ it) =>
        it.x < box.x + box.width &&
        box.x < it.x + it.width &&
        it.y < box.y + box.height &&
        box.y < it.y + it.height;
      assert.equal(boxes.filter(meets).length, 1);
    }
  }
}

const VIEW = /^Viewpos: \((\S+ \S+) \S+\) \S+ (\S+)/;

test('Quake is played by touch, with the phone held either way', async (context) => {
  const visit = await Visit.begin(context, { isPhone: true });
  const phone = new Phone(visit);
  await visit.open();
  await visit.drop('Quake');
  await visit.keeps('id1');
  await phone.play('--game id1 +map dropped');
  await visit.focuses('game');
  await phone.walksAndLooks(VIEW);
  for (const [width, height] of [
    [390, 844],
    [667, 320],
    [844, 390],
  ]) {
    await visit.page.setViewportSize({ width, height });
    await phone.fits();
    await visit.page.tap('#start');
    await visit.focuses('menu');
    await phone.fits();
    await visit.shoot(`phone-menu-${width}`);
    await visit.page.getByLabel('Back', { exact: true }).tap();
    await visit.focuses('game');
  }
});

test('a finger types on the screen, and scrolls the rest of the page', async (context) => {
  const visit = await Visit.begin(context, { isPhone: true });
  const [phone, { page }] = [new Phone(visit), visit];
  await phone.play('--game strike +map start');
  await visit.focuses('game');
  await page.tap('#start');
  await page.tap('#select');
  await visit.focuses('text');
  // The first two keys, and Enter.
  for (const [x, y] of [
    [72, 184],
    [100, 184],
    [400, 248],
  ])
    await phone.tap(x, y).then(() => sleep(200));
  await visit.hears(/^\]12$/);

  await page.tap('#leave');
  await page.evaluate(() => scrollTo(0, 0));
  await phone.drag([420, 300], [420, 100]);
  await until('the page has scrolled', () => page.evaluate(() => scrollY > 0));
});

test("Strike's shop and match are played by touch", async (context) => {
  const visit = await Visit.begin(context, { isPhone: true });
  const phone = new Phone(visit);
  await phone.play('--game strike +bots 1 +map kasbah', 'viewpos; edict 1');
  await visit.focuses('game');
  await phone.press('Buy');
  await visit.focuses('panel');
  await phone.fits();
  await visit.shoot('phone-shop');
  for (let taps = 0; taps < 2; taps++) await phone.tap(330, 40).then(() => sleep(300));
  assert.deepEqual(await phone.ask(/^money +(\d+)/), ['500']);
  await visit.page.getByLabel('Back', { exact: true }).tap();
  await visit.focuses('game');
  await phone.walksAndLooks(VIEW);
  await phone.press('Fire');
  await phone.fits();
  await visit.shoot('phone-strike');
});

test('Tower is chosen in the launcher and played by touch', async (context) => {
  const visit = await Visit.begin(context, { isPhone: true });
  const phone = new Phone(visit);
  await visit.open();
  await visit.page.tap('#play');
  await visit.isDrawn();
  await visit.shoot('phone-launcher');
  await phone.tap(440, 76);
  await until("Tower's menu has begun a game", async () => {
    await sleep(500);
    const ok = visit.page.getByLabel('OK', { exact: true });
    if (await ok.isVisible()) await ok.tap({ timeout: 2000 }).catch(() => {});
    return visit.page.locator('#actions button', { hasText: 'Bag' }).isVisible();
  });
  await visit.page.tap('#start');
  await visit.focuses('menu');

  await phone.play('--game tower +tower_new 1', 'tower_status');
  await visit.focuses('game');
  await phone.walksAndLooks(/ cell (\d+ \d+) bearing (\d+)/);
  await visit.shoot('phone-tower');
  await phone.press('Bag');
  await visit.focuses('panel');
  await visit.shoot('phone-bag');
  await visit.page.getByLabel('Back', { exact: true }).tap();
  await visit.focuses('game');
});
