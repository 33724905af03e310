// A pad on the screen. In play, the left of it is a stick and the rest looks. In a menu, a tap is a click
// and a swipe turns the wheel. The buttons are a PSP's.

import { element, pixelAt, stage } from './dom.js';

/** The part of the stage, from the left, in which a finger is the stick; and how far that tilts. */
const [STICK_SHARE, STICK_REACH] = [0.4, 48];
/** The mouse's counts for a pixel of dragging. */
const LOOK_COUNTS = 4;
/** A finger that goes further than this is not tapping. So much swiping is one notch of a wheel. */
const [TAP_SLOP, NOTCH] = [12, 32];

/**
 * @typedef {object} Finger
 * @property {'stick' | 'look' | 'menu' | 'button'} job
 * @property {HTMLElement} [button] The one that it holds.
 * @property {[number, number]} start
 * @property {[number, number]} last
 * @property {boolean} hasMoved
 */

export class Touch {
  /** Whether the player last used a finger, or is likely to first. */
  isInUse = false;
  #input;
  /** @type {Map<number, Finger>} */
  #fingers = new Map();
  #stick = element('stick', HTMLElement);
  /** Those that are named for what the game has them do. */
  #buttons = [...element('actions', HTMLElement).querySelectorAll('button')];
  keys = this.#buttons.map((button) => button.dataset.key ?? '');

  /** @param {import('./input.js').Input} input */
  constructor(input) {
    this.#input = input;
    this.#use(matchMedia('(pointer: coarse)').matches);
    window.addEventListener(
      'pointerdown',
      (event) => this.#use(event.pointerType !== 'mouse'),
      true,
    );
    stage.addEventListener('keydown', () => this.#use(false));
    stage.addEventListener('pointerdown', (event) => this.#down(event));
    stage.addEventListener('pointermove', (event) => this.#move(event));
    stage.addEventListener('pointerup', (event) => this.#up(event.pointerId, true));
    stage.addEventListener('pointercancel', (event) => this.#up(event.pointerId, false));
    stage.addEventListener('contextmenu', (event) => this.isInUse && event.preventDefault());
    // The game fills a phone's screen, and this gives the rest of the page back.
    element('leave', HTMLButtonElement).onclick = () => {
      if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
      if (document.body.classList.toggle('reading'))
        element('panels', HTMLElement).scrollIntoView();
    };
  }

  /** The axes of two sticks, unless something else is in use. */
  sticks() {
    if (!this.isInUse || navigator.getGamepads?.().some(Boolean)) return undefined;
    const finger = [...this.#fingers.values()].find(({ job }) => job === 'stick');
    return [...(finger ? tiltOf(finger) : [0, 0]), 0, 0];
  }

  /**
   * Lets go of everything, as the keys go somewhere else now, and names the buttons.
   * @param {(string | undefined)[]} actions What each of `keys` does.
   */
  follow(actions) {
    [...this.#fingers.keys()].forEach((finger) => this.#up(finger, false));
    this.#buttons.forEach((button, at) => {
      // A menu has the console, which a thumb that is looking would open by mistake.
      button.hidden = !actions[at] || actions[at] === 'Console';
      // A space after a slash lets a long name break there.
      button.textContent = actions[at]?.replaceAll('/', '/ ') ?? '';
    });
  }

  /** @param {boolean} isInUse */
  #use(isInUse) {
    this.isInUse = document.body.classList.toggle('touch', isInUse);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { target, clientX: x, clientY: y } = event;
    const isReading = document.body.classList.contains('reading');
    const isPlaying = this.isInUse && stage.dataset.state === 'playing' && !isReading;
    if (!isPlaying || !(target instanceof HTMLElement) || target.closest('#leave, #messages'))
      return;
    // Otherwise the mouse's events would follow.
    event.preventDefault();
    const button = target.dataset.key ? target : undefined;
    const box = stage.getBoundingClientRect();
    const hasStick = [...this.#fingers.values()].some(({ job }) => job === 'stick');
    const isStick = !button && !hasStick && x < box.left + STICK_SHARE * box.width;
    const inMenu = button ? 'button' : 'menu';
    const job = stage.dataset.focus !== 'game' ? inMenu : isStick ? 'stick' : 'look';
    this.#fingers.set(event.pointerId, {
      job,
      button,
      start: [x, y],
      last: [x, y],
      hasMoved: false,
    });
    this.#hold(button, true);
    if (job === 'stick') this.#stick.style.translate = `${x - box.left}px ${y - box.top}px`;
    if (job === 'stick') this.#stick.classList.add('held');
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX: x, clientY: y }) {
    const finger = this.#fingers.get(pointerId);
    if (!finger) return;
    const [right, down] = [x - finger.last[0], y - finger.last[1]];
    finger.last = [x, y];
    finger.hasMoved ||= Math.hypot(x - finger.start[0], y - finger.start[1]) > TAP_SLOP;
    if (finger.job === 'look')
      this.#input.add('move_mouse', right * LOOK_COUNTS, down * LOOK_COUNTS, 0);
    if (finger.job === 'menu' && finger.hasMoved) this.#input.add('move_mouse', 0, 0, down / NOTCH);
    if (finger.job === 'stick') this.#showTilt(tiltOf(finger));
  }

  /**
   * @param {number} id
   * @param {boolean} isLifted
   */
  #up(id, isLifted) {
    const finger = this.#fingers.get(id);
    if (!finger) return;
    this.#fingers.delete(id);
    this.#hold(finger.button, false);
    if (finger.job === 'stick') {
      this.#stick.classList.remove('held');
      this.#stick.style.translate = '';
      this.#showTilt([0, 0]);
    } else if (finger.job === 'menu' && isLifted && !finger.hasMoved) {
      const pixel = pixelAt(...finger.start);
      if (!pixel) return;
      this.#input.add('point', true, ...pixel);
      this.#input.tap('MOUSE1');
    }
  }

  /**
   * @param {HTMLElement | undefined} button
   * @param {boolean} isDown
   */
  #hold(button, isDown) {
    button?.classList.toggle('held', isDown);
    if (button?.dataset.key) this.#input.add('press', button.dataset.key, isDown);
  }

  /** @param {number[]} tilt */
  #showTilt(tilt) {
    this.#stick.style.setProperty(
      '--tilt',
      tilt.map((part) => `${part * STICK_REACH}px`).join(' '),
    );
  }
}

/** @param {Finger} finger */
function tiltOf({ start, last }) {
  const offset = [last[0] - start[0], last[1] - start[1]];
  return offset.map((part) => part / Math.max(STICK_REACH, Math.hypot(...offset)));
}
