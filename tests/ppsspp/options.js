// The runner's command line.

import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';

export const USAGE = `usage: run.js GAME_DIR OUT_DIR [options]
  GAME_DIR becomes ms0:/PSP/GAME/X. Files that the program writes come back under OUT_DIR/ms0.
  --frames N       stop with success after N emulated frames
  --timeout S      wall-clock limit (default 120)
  --pad F:K=V,...  at frame F set K: cross, start, up, l, ... to 0|1; lx, ly to -1..1 (repeatable)
  --shot F         save the screen after frame F as OUT_DIR/shot-F.png (repeatable)
  --last-shot      save the screen as the program left it as OUT_DIR/shot-last.png
  --audio          save the sound as OUT_DIR/audio.s16 (44100 Hz stereo)
  --profile        save samples of the program counter as OUT_DIR/profile.u32
  --plain          use the plain interpreter (6x slower, allows unaligned access)
  --slim           be a PSP-2000, which gives 52 MiB to the program
  --net N          switch WLAN on, as 127.0.0.N (2 to 8), and keep real time. Each word of standard
                   input is then a step: a button to tap, K=V, "shot" (as shot-N.png) or "-" to
                   wait. A line that ends in "..." is repeated until the next comes
  --lobby          let this and other emulators meet over ad hoc
  --opt K=V        PPSSPP core option, without its ppsspp_ prefix (repeatable)
exit status: 0 finished, 1 crashed or failed to boot, 2 bad usage, 124 timed out`;

/** The buttons, in the order of libretro's ids. */
export const BUTTONS = 'cross square select start up down left right circle triangle l r'.split(
  ' ',
);
/** @type {Record<string, number>} The id of each axis's positive half. The negative is the next. */
export const AXES = { lx: 16, ly: 18 };

/** @typedef {ReturnType<typeof parseOptions>} Options */

/** @param {string[]} args */
export function parseOptions(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      frames: { type: 'string', default: 'Infinity' },
      timeout: { type: 'string', default: '120' },
      audio: { type: 'boolean', default: false },
      profile: { type: 'boolean', default: false },
      'last-shot': { type: 'boolean', default: false },
      plain: { type: 'boolean', default: false },
      slim: { type: 'boolean', default: false },
      net: { type: 'string', default: '0' },
      lobby: { type: 'boolean', default: false },
      pad: { type: 'string', multiple: true, default: [] },
      shot: { type: 'string', multiple: true, default: [] },
      opt: { type: 'string', multiple: true, default: [] },
    },
  });
  if (positionals.length !== 2) throw new Error('GAME_DIR and OUT_DIR are needed');
  const [game, out] = positionals;
  fs.accessSync(path.join(game, 'EBOOT.PBP'));
  return {
    game,
    out,
    frames: number(values.frames),
    timeout: number(values.timeout),
    audio: values.audio,
    profile: values.profile,
    plain: values.plain,
    slim: values.slim,
    net: number(values.net),
    lobby: values.lobby,
    lastShot: values['last-shot'],
    pad: values.pad.flatMap(padChanges),
    shots: values.shot.map(number),
    core: Object.fromEntries(values.opt.map((option) => option.split('='))),
  };
}

/** @param {string | undefined} text */
function number(text) {
  if (!text || Number.isNaN(Number(text))) throw new Error(`not a number: ${text}`);
  return Number(text);
}

/** @param {string} text */
export function padChanges(text) {
  const [frame, changes = ''] = text.split(':');
  return changes.split(',').map((change) => {
    const [control, value] = change.split('=');
    if (!BUTTONS.includes(control) && !Object.hasOwn(AXES, control)) {
      throw new Error(`no such control: ${control}`);
    }
    return { frame: number(frame), control, value: number(value) };
  });
}
