// Serves dist/web on the loopback interface, and visits it in headless Chromium.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { chromium } from 'playwright-core';

const SITE = path.join(import.meta.dirname, '../../../dist/web');
/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const PATIENCE_MILLISECONDS = 60_000;

/** The folder that tests/tests/browser.rs has filled. */
export const STAGE = process.env.TEMBLOR_STAGE ?? assert.fail('run `cargo test browser::`');

/**
 * Waits for something to be so.
 * @param {string} what
 * @param {() => unknown} isSo
 */
export async function until(what, isSo) {
  for (const began = Date.now(); !(await isSo()); await sleep(25)) {
    assert.ok(Date.now() < began + PATIENCE_MILLISECONDS, `waited in vain until ${what}`);
  }
}

/**
 * The mean gap between two pictures' bytes.
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
export function distance(one, other) {
  return one.reduce((sum, byte, at) => sum + Math.abs(byte - other[at]), 0) / one.length;
}

/**
 * What a visitor has. The GPU is Chromium's in software, which is slow, so most go without.
 * @typedef {{hasGpu?: boolean, isPhone?: boolean, size?: [number, number]}} Kit
 */

/** A server, and a browser with a profile of its own. Both end with the test. */
export class Visit {
  /** @type {string[]} The engine's console. */
  log = [];
  /** @type {string[]} The method and the path of each request. */
  requests = [];
  /** @type {(name: string, bytes: Buffer, response: http.ServerResponse) => void} */
  respond = (_, bytes, response) => void response.end(bytes);
  page = /** @type {import('playwright-core').Page} */ ({});
  origin = '';
  #profile = fs.mkdtempSync(path.join(STAGE, 'profile-'));
  /** @type {Error[]} */
  #errors = [];

  /** @type {Kit} */
  #kit = {};
  /** @type {http.Server | undefined} */
  #server;

  /**
   * @param {import('node:test').TestContext} test
   * @param {Kit} kit
   */
  static async begin(test, kit = {}) {
    const visit = new Visit();
    visit.#kit = kit;
    const server = http.createServer((request, response) => visit.#serve(request, response));
    visit.#server = server;
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
    visit.origin = `http://127.0.0.1:${port}`;
    test.after(async () => {
      await visit.page.context?.().close();
      server.close().closeAllConnections();
      assert.deepEqual(visit.#errors, []);
    });
    await visit.launch();
    return visit;
  }

  /**
   * @param {http.IncomingMessage} request
   * @param {http.ServerResponse} response
   */
  #serve(request, response) {
    const { pathname } = new URL(request.url ?? '', this.origin);
    this.requests.push(`${request.method} ${pathname}`);
    // The page works from any folder of a site.
    const name = pathname.replace('/temblor/', '') || 'index.html';
    if (!fs.readdirSync(SITE).includes(name)) return void response.writeHead(404).end();
    response.setHeader('Content-Type', TYPES[path.extname(name)] ?? 'application/octet-stream');
    this.respond(name, fs.readFileSync(path.join(SITE, name)), response);
  }

  /** Starts the browser, or quits it and starts it again. */
  async launch() {
    await this.page.context?.().close();
    const { hasGpu, isPhone, size = isPhone ? [844, 390] : [1280, 800] } = this.#kit;
    const context = await chromium.launchPersistentContext(this.#profile, {
      executablePath: process.env.CHROMIUM,
      args: [
        '--disable-quic',
        ...(hasGpu
          ? ['--enable-unsafe-swiftshader']
          : ['--disable-gpu', '--disable-3d-apis', '--disable-software-rasterizer']),
      ],
      viewport: { width: size[0], height: size[1] },
      hasTouch: isPhone,
      isMobile: isPhone,
    });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    [this.page] = context.pages();
    this.page.on('console', (message) => this.log.push(message.text()));
    this.page.on('pageerror', (error) => this.#errors.push(error));
  }

  /** Opens the page, without waiting for its download. */
  async open(commandLine = '') {
    this.log.length = 0;
    const query = commandLine && `?args=${encodeURI(commandLine)}`;
    await this.page.goto(`${this.origin}/temblor/${query}`);
    await this.page.getByText('If this stays').waitFor({ state: 'detached' });
  }

  /** Opens the page, and starts it with a click. */
  async play(commandLine = '') {
    await this.open(commandLine);
    await this.page.click('#play');
  }

  /** @param {string} state */
  reaches(state) {
    return this.page.waitForSelector(`#stage[data-state=${state}]`);
  }

  /** The last picture, reduced to a PSP's size: each pixel's red, green, blue and alpha. */
  async picture() {
    const text = await this.page
      .locator('#screen')
      .evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
        const pen = new OffscreenCanvas(480, 272).getContext('2d');
        pen?.drawImage(canvas, 0, 0, 480, 272);
        const bytes = pen?.getImageData(0, 0, 480, 272).data ?? [];
        return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
      });
    return new Uint8Array(Buffer.from(text, 'base64'));
  }

  /** Waits for the first picture. Keys count from then on. */
  isDrawn() {
    const colours = async () => new Set(new Uint32Array((await this.picture()).buffer)).size;
    return until('a frame is drawn', async () => (await colours()) > 10);
  }

  /** @param {'game' | 'panel' | 'menu' | 'text'} focus What the keys go to. */
  focuses(focus) {
    return this.page.waitForSelector(`#stage[data-focus=${focus}]`);
  }

  goOffline() {
    this.#server?.close().closeAllConnections();
  }

  /** Pretends for a moment that the tab is hidden, which a headless browser's never is. */
  hide() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      setTimeout(() => Reflect.deleteProperty(document, 'hidden'), 300);
    });
  }

  /** @param {boolean} isCaptured */
  hasMouse(isCaptured) {
    return until(`the mouse's capture is ${isCaptured}`, async () => {
      return (await this.page.evaluate(() => !!document.pointerLockElement)) === isCaptured;
    });
  }

  /** Waits for a level, and captures the mouse if the browser wants a click for that. */
  async entersLevel() {
    await until('a level has the mouse', async () => {
      if (await this.page.isVisible('#hint')) await this.page.mouse.click(640, 300);
      return this.page.evaluate(() => !!document.pointerLockElement);
    });
  }

  /**
   * Waits for a line of the console, and forgets it and all before it.
   * @param {RegExp} pattern
   */
  async hears(pattern) {
    const find = () => this.log.findIndex((line) => pattern.test(line));
    await until(`${pattern} is printed`, () => find() >= 0).catch((error) => {
      throw new Error(`${error.message}:\n${this.log.join('\n')}`);
    });
    return this.log.splice(0, find() + 1).pop() ?? '';
  }

  /**
   * Types a line into the console, during a level.
   * @param {string} line
   */
  async command(line) {
    await this.page.keyboard.press('Backquote');
    await this.hasMouse(false);
    await this.page.keyboard.type(`${line}; echo done\n`);
    await until(`${line} is done`, () => this.log.some((said) => said.trim() === 'done'));
    this.log = this.log.filter((said) => said.trim() !== 'done');
    await this.page.keyboard.press('Backquote');
    await this.entersLevel();
  }

  /**
   * Drags files or folders of the stage onto the page.
   * @param {string[]} names
   */
  async drop(...names) {
    const session = await this.page.context().newCDPSession(this.page);
    const files = names.map((name) => path.join(STAGE, name));
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (['dragEnter', 'dragOver', 'drop'])) {
      await session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
    }
  }

  /** @param {string | RegExp} text */
  isTold(text) {
    const told = this.page.locator('#messages :is(p, li)', { hasText: text });
    return told
      .first()
      .waitFor()
      .catch(async () =>
        assert.fail(`${text} is not in: ${await this.page.innerText('#messages')}`),
      );
  }

  /** @param {string} name A row of "Your files". */
  keeps(name) {
    return this.page.getByLabel(`Remove ${name}`, { exact: true }).waitFor();
  }

  /** @param {string} name One of "Your files". */
  async download(name) {
    return (await this.downloadFile(name)).buffer.toString();
  }

  /**
   * The same, in the form in which it can be chosen again.
   * @param {string} name
   */
  async downloadFile(name) {
    const arrival = this.page.waitForEvent('download');
    await this.page.getByLabel(`Download ${name}`).click();
    const download = await arrival;
    const buffer = fs.readFileSync(await download.path());
    return { name: download.suggestedFilename(), mimeType: '', buffer };
  }

  /** @param {string} name A row of "Your files". */
  async remove(name) {
    this.page.once('dialog', (dialog) => dialog.accept());
    const remover = this.page.getByLabel(`Remove ${name}`, { exact: true });
    await remover.click();
    await remover.waitFor({ state: 'detached' });
  }

  /** @param {string} name Of a screenshot for people to look at, in target/pictures. */
  async shoot(name) {
    await this.page.screenshot({ path: path.join(SITE, `../../target/pictures/web-${name}.png`) });
  }
}
