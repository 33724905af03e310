// Asks the engine for frames at the PSP's rate, and shows and plays them.

import { canvas } from './dom.js';

const PERIOD = 1000 / 60;
/** A screen's refresh that comes this many milliseconds before a frame is due still starts it. */
const SLACK = 3;

/**
 * @typedef {object} Devices
 * @property {import('./input.js').Input} input
 * @property {import('./gamepads.js').Gamepads} gamepads
 * @property {import('./capture.js').Capture} capture
 * @property {import('./speaker.js').Speaker} speaker
 */

export class Loop {
  #engine;
  #devices;
  #hasPlayed = false;
  /** @type {(() => void)[]} Those who wait for the engine to have started again. */
  #restarts = [];

  /**
   * @param {import('./engine.js').Engine} engine
   * @param {Devices} devices
   */
  constructor(engine, devices) {
    this.#engine = engine;
    this.#devices = devices;
  }

  /**
   * Plays until the engine ends, and returns why if it failed.
   * @param {string} commandLine
   */
  async run(commandLine) {
    do {
      this.#hasPlayed = false;
      await this.#engine.ask('start', commandLine);
      this.#devices.input.take();
      this.#restarts.splice(0).forEach((resolve) => resolve());
      await this.#playFrames();
      const failure = await this.#engine.ask('finish');
      if (failure) return failure;
    } while (this.#restarts.length > 0);
  }

  /** Starts the engine again unless a level has been played. Says whether it has, once keys count. */
  async restartIfIdle() {
    if (this.#hasPlayed) return false;
    await new Promise((resolve) => this.#restarts.push(() => resolve(undefined)));
    return true;
  }

  async #playFrames() {
    const { input, gamepads, capture, speaker } = this.#devices;
    let due = performance.now();
    let wasInPlay = false;
    while (this.#restarts.length === 0) {
      gamepads.poll();
      const frame = await this.#engine.ask('step', input.take());
      if (!frame.isRunning) return;
      if (frame.picture) draw(frame.picture);
      speaker.play(frame.sound);
      capture.follow(frame.wantsMouse);
      // A player who has paused may close the page next.
      if (wasInPlay && !frame.wantsMouse) await this.#engine.ask('saveProgress');
      wasInPlay = frame.wantsMouse;
      this.#hasPlayed ||= frame.wantsMouse;
      // A late frame is followed at once, but the time that it lost is not made up. A hidden tab
      // has no refreshes, so the game stands still there.
      due = Math.max(due + PERIOD, performance.now() - PERIOD);
      if (!frame.isPaced) due = performance.now();
      while (document.hidden || performance.now() < due - SLACK) {
        await new Promise(requestAnimationFrame);
      }
    }
  }
}

/** @param {ImageData} picture */
function draw(picture) {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    [canvas.width, canvas.height] = [picture.width, picture.height];
  }
  canvas.getContext('2d', { alpha: false })?.putImageData(picture, 0, 0);
}
