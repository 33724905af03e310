// Gamepads, with their buttons named after the PSP's in the same places.

/** In the order of the W3C's standard gamepad. The sticks' own buttons do nothing. */
const BUTTONS = 'CROSS CIRCLE SQUARE TRIANGLE L R L R SELECT START - - UP DOWN LEFT RIGHT'
  .split(' ')
  .map((name) => `PAD_${name}`);

/** Every gamepad presses buttons, and the one that is tilted furthest has the sticks. */
export class Gamepads {
  #input;
  /** @type {Set<string>} */
  #held = new Set();

  /** @param {import('./input.js').Input} input */
  constructor(input) {
    this.#input = input;
  }

  /** Presses their buttons, and returns the axes of those sticks if there is a gamepad. */
  poll() {
    const all = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    // Of any other kind, nobody knows which axis is which, and a trigger rests at one end.
    const pads = all.filter((pad) => pad.mapping === 'standard');
    const held = new Set(
      pads.flatMap((pad) => BUTTONS.filter((_, at) => pad.buttons[at]?.pressed)),
    );
    for (const name of new Set(BUTTONS)) {
      if (held.has(name) !== this.#held.has(name)) this.#input.add('press', name, held.has(name));
    }
    this.#held = held;
    const sticks = pads.map((pad) => pad.axes.slice(0, 4));
    return sticks.sort((one, other) => Math.hypot(...other) - Math.hypot(...one)).at(0);
  }
}
