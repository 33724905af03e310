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
    document.addEventListener('visibilitychange', () => document.hidden && this.#pause());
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
   */
  follow(wantsMouse) {
    if (wantsMouse && !this.#wantsMouse && document.activeElement === stage) lock();
    if (!wantsMouse && document.pointerLockElement && !this.#isLettingGo) {
      this.#isLettingGo = true;
      document.exitPointerLock();
    }
    this.#wantsMouse = wantsMouse;
    const hasPad = navigator.getGamepads?.().some(Boolean);
    element('hint', HTMLElement).hidden = !wantsMouse || !!document.pointerLockElement || hasPad;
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
    if (!this.#wantsMouse || document.pointerLockElement) return;
    lock();
    event.stopPropagation();
  }

  #lockChanged() {
    if (document.pointerLockElement) return this.#input.add('point', false, 0, 0);
    const wasAsked = this.#isLettingGo;
    this.#isLettingGo = false;
    if (wasAsked) {
      if (this.#wantsMouse) lock();
    } else if (!document.hasFocus()) {
      this.#pause();
    } else if (this.#wantsMouse && !this.#isEcho('capture')) {
      this.#input.tap('Escape');
    }
  }

  /** Opens the menu for a player who has gone. Esc would only close one of Tower's panels. */
  #pause() {
    if (this.#wantsMouse && !this.#isEcho('absence')) this.#input.tap('PAD_START');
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
