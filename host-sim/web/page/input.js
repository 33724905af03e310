// The keyboard and the mouse, gathered until the engine's next frame.

import { canvas, pixelAt, stage } from './dom.js';

/** In the order of `MouseEvent.button`. */
const BUTTONS = ['MOUSE1', 'MOUSE3', 'MOUSE2', 'MOUSE4', 'MOUSE5'];
/** One notch of a wheel in pixels, lines and pages, the order of `WheelEvent.deltaMode`. */
const NOTCH = [100, 3, 1];

/** @typedef {Exclude<keyof import('./bindings.js').Game, 'is_paced'>} Method */
/** @typedef {[name: Method, ...(string | number | boolean)[]]} Call */

export class Input {
  /** @type {Call[]} */
  #calls = [];

  constructor() {
    stage.addEventListener('keydown', (event) => this.#keyDown(event));
    window.addEventListener('keyup', (event) => this.add('press', event.code, false));
    canvas.addEventListener('mousedown', (event) => {
      this.#move(event);
      this.add('press', BUTTONS[event.button] ?? '', true);
    });
    window.addEventListener('mouseup', (event) => {
      this.add('press', BUTTONS[event.button] ?? '', false);
      // The side buttons would go back to the last page.
      if (event.target === canvas) event.preventDefault();
    });
    canvas.addEventListener('mousemove', (event) => this.#move(event));
    canvas.addEventListener('mouseleave', () => this.add('point', false, 0, 0));
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => this.#turnWheel(event), { passive: false });
    stage.addEventListener('blur', () => this.add('release_all'));
  }

  /** @param {Call} call */
  add(...call) {
    if (stage.dataset.state === 'playing') this.#calls.push(call);
  }

  /** @param {string} key */
  tap(key) {
    this.add('press', key, true);
    this.add('press', key, false);
  }

  take() {
    return this.#calls.splice(0);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    // Ctrl fires, so the browser's shortcuts work only while the mouse is free.
    const isShortcut = event.metaKey || event.code === 'F5' || (event.ctrlKey && !event.altKey);
    if (stage.dataset.state !== 'playing' || event.target !== stage) return;
    // In a menu, Tab goes on to the rest of the page.
    if (event.code === 'Tab' && stage.dataset.focus === 'menu') return;
    if (isShortcut && event.key !== 'Control' && !document.pointerLockElement) return;
    event.preventDefault();
    this.add('press', event.code, true);
    if (event.key.length === 1) this.add('type_text', event.key);
  }

  /** @param {MouseEvent} event */
  #move(event) {
    if (document.pointerLockElement) {
      return this.add('move_mouse', event.movementX, event.movementY, 0);
    }
    const pixel = pixelAt(event.clientX, event.clientY);
    this.add('point', pixel !== undefined, ...(pixel ?? [0, 0]));
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    if (document.activeElement !== stage) return;
    event.preventDefault();
    const notches = -event.deltaY / NOTCH[event.deltaMode];
    this.add('move_mouse', 0, 0, Math.max(-1, Math.min(notches, 1)));
  }
}
