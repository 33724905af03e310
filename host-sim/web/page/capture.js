// The mouse's capture, fullscreen, and the Esc that a browser takes for both.

import { canvas, element, stage } from './dom.js';

/** Some browsers report one press of Esc both as a key and as the end of the capture. */
const SAME_PRESS_MILLISECONDS = 250;

export class Capture {
  #input;
  #wantsMouse = false;
  /** Whether the capture that is about to end was given up by the page. */
  #isLettingGo = false;
  #lastEscape = { way: '', time: 0 };

  /** @param {import('./input.js').Input} input */
  constructor(input) {
    this.#input = input;
    // These two run before the game's own listeners, and keep from it what is not meant for it.
    window.addEventListener('keydown', (event) => this.#keyDown(event), true);
    stage.addEventListener('mousedown', (event) => this.#mouseDown(event), true);
    document.addEventListener('pointerlockchange', () => this.#lockChanged());
    document.addEventListener('fullscreenchange', holdKeyboard);
    document.addEventListener('visibilitychange', () => document.hidden && this.#pause('absence'));
    // It is too late to save by then. Ctrl fires and W walks, and together they close the tab.
    window.addEventListener('beforeunload', (event) => {
      if (this.#wantsMouse) event.preventDefault();
    });
    const button = element('fullscreen', HTMLButtonElement);
    button.hidden = !document.fullscreenEnabled;
    button.onclick = toggleFullscreen;
  }

  /**
   * Captures or frees the mouse as the engine wishes. A browser may want a click first.
   * @param {boolean} wantsMouse
   * @param {boolean} isTouch
   */
  follow(wantsMouse, isTouch) {
    if (wantsMouse && !this.#wantsMouse && !isTouch && document.activeElement === stage) lock();
    if (!wantsMouse && document.pointerLockElement && !this.#isLettingGo) {
      this.#isLettingGo = true;
      document.exitPointerLock();
    }
    this.#wantsMouse = wantsMouse;
    const hasPad = navigator.getGamepads?.().some(Boolean);
    element('hint', HTMLElement).hidden =
      !wantsMouse || !!document.pointerLockElement || hasPad || isTouch;
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const togglesFullscreen = event.code === 'F11' || (event.key === 'Enter' && event.altKey);
    if (togglesFullscreen && !event.repeat) toggleFullscreen();
    if (togglesFullscreen || (event.code === 'Escape' && this.#isEcho('key'))) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  /** @param {MouseEvent} event */
  #mouseDown(event) {
    if (!this.#wantsMouse || document.pointerLockElement || event.target !== canvas) return;
    lock();
    event.stopPropagation();
  }

  #lockChanged() {
    if (document.pointerLockElement) return this.#input.add('point', false, 0, 0);
    const wasAsked = this.#isLettingGo;
    this.#isLettingGo = false;
    if (wasAsked) {
      if (this.#wantsMouse) lock();
    } else {
      this.#pause('capture');
    }
  }

  /**
   * Opens the menu. Esc would only close a game's own panel, and leave the player in it with no mouse.
   * @param {'capture' | 'absence'} way
   */
  #pause(way) {
    // That Esc may have come as a key already, and then this does nothing unless it closed such a panel.
    this.#isEcho(way);
    if (this.#wantsMouse) this.#input.add('pause');
    this.#wantsMouse = false;
  }

  /**
   * Whether what has just been reported in one way already had been in another.
   * @param {'key' | 'capture' | 'absence'} way
   */
  #isEcho(way) {
    const [last, time] = [this.#lastEscape, performance.now()];
    const isEcho = last.way !== way && time - last.time < SAME_PRESS_MILLISECONDS;
    if (!isEcho) this.#lastEscape = { way, time };
    return isEcho;
  }
}

/** A refusal leaves the hint showing, and the next click asks again. */
function lock() {
  canvas.requestPointerLock?.()?.catch(() => {});
}

function toggleFullscreen() {
  stage.focus();
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : stage.requestFullscreen?.();
  change?.catch(() => {});
}

/** Where a browser allows it, a tap of Esc is the game's in fullscreen, and holding it leaves. */
function holdKeyboard() {
  /** @type {Navigator & {keyboard?: {lock?: () => Promise<void>, unlock?: () => void}}} */
  const { keyboard } = navigator;
  if (document.fullscreenElement) keyboard?.lock?.().catch(() => {});
  else keyboard?.unlock?.();
}
