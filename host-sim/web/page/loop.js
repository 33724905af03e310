// Asks the engine for frames, and shows and plays them. They come at the screen's rate while a GPU draws
// them, and otherwise at a PSP's.

import { canvas, notify, pictureBox, stage } from './dom.js';

const PERIOD = 1000 / 60;
/** A screen's refresh that comes this many milliseconds before a frame is due still starts it. */
const SLACK = 3;
const MAX_WIDTH = 3812;

/**
 * @typedef {object} Devices
 * @property {import('./input.js').Input} input
 * @property {import('./gamepads.js').Gamepads} gamepads
 * @property {import('./touch.js').Touch} touch
 * @property {import('./capture.js').Capture} capture
 * @property {import('./speaker.js').Speaker} speaker
 */

/**
 * Plays until the engine ends, and returns why if it failed.
 * @param {import('./engine.js').Engine} engine
 * @param {Devices} devices
 * @param {string} commandLine
 */
export async function play(engine, { input, gamepads, touch, capture, speaker }, commandLine) {
  await engine.ask('start', commandLine);
  input.take();
  let due = performance.now();
  let wasInPlay = false;
  for (;;) {
    const sticks = touch.sticks() ?? gamepads.poll();
    input.add('tilt', sticks !== undefined, ...(sticks ?? [0, 0, 0, 0]));
    input.add('set_touch', touch.isInUse);
    input.add('resize', ...pixels());
    const frame = await engine.ask('step', input.take());
    if (!frame) return engine.ask('finish');
    if (frame.gpuNotice) notify(frame.gpuNotice);
    if (frame.picture) draw(frame.picture);
    speaker.play(frame.sound);
    const isInPlay = frame.focus === 'game' || frame.focus === 'panel';
    capture.follow(isInPlay, touch.isInUse);
    if (stage.dataset.focus !== frame.focus) {
      stage.dataset.focus = frame.focus;
      touch.follow(await engine.ask('actions', touch.keys));
    }
    // A player who has paused may close the page next.
    if (wasInPlay && !isInPlay) await engine.ask('saveProgress');
    wasInPlay = isInPlay;
    if (isInPlay) stage.dataset.hasPlayed = 'true';

    // A late frame is followed at once, but the time that it lost is not made up. A hidden tab
    // has no refreshes, so the game stands still there.
    due = Math.max(due + PERIOD, performance.now() - PERIOD);
    if (!frame.isPaced || frame.isOnGpu) due = performance.now();
    if (frame.isPaced && frame.isOnGpu) await new Promise(requestAnimationFrame);
    while (document.hidden || performance.now() < due - SLACK) {
      await new Promise(requestAnimationFrame);
    }
  }
}

/** The screen's own pixels that the picture has, across and down. */
function pixels() {
  const { width, height } = pictureBox();
  const scale = Math.min(devicePixelRatio, MAX_WIDTH / width);
  return [width, height].map((side) => Math.round(side * scale));
}

/** @param {ImageBitmap} picture */
function draw(picture) {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    [canvas.width, canvas.height] = [picture.width, picture.height];
  }
  canvas.getContext('bitmaprenderer', { alpha: false })?.transferFromImageBitmap(picture);
}
