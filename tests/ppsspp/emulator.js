// The thread that runs the emulator, a frame at a time, and reports how it ended.

import fs from 'node:fs';
import path from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';

import { CORE, element, fakeOpenAL, fakePage, loadGlue } from './browser.js';
import { Files } from './files.js';
import { AXES, BUTTONS, padChanges } from './options.js';
import { Profile } from './profile.js';
import { SLIM_PLUGIN, widenMemory } from './slim.js';
import { Sockets } from './sockets.js';

/**
 * @typedef {object} Emulator What the glue makes.
 * @property {Uint8Array} HEAPU8
 * @property {import('./files.js').FileSystem & import('./sockets.js').Streams} FS
 * @property {(args: string[]) => void} callMain
 * @property {() => void} pauseMainLoop
 * @property {() => void} resumeMainLoop
 * @property {() => void} _cmd_take_screenshot
 * @property {(player: number, id: number, value: number) => void} _simulate_input
 */

const GAME = '/ms0/PSP/GAME/X';
const EBOOT = `${GAME}/EBOOT.PBP`;
const FATAL = /Invalid (exec )?a(ccess|ddress)|BREAK!|\[libretro ERROR\] \[BOOT\]/;
/** Where this build of PPSSPP keeps `g_CoreParameter`. */
const CORE_PARAMETER = 0x3b81bc;
const IR_INTERPRETER = 2;
const FULL_TILT = 32767;

/** @type {import('./options.js').Options} */
const options = workerData;
const output = (/** @type {string} */ name) => path.join(options.out, name);
const logFile = fs.openSync(output('emu.log'), 'w');
/** @type {Uint8Array[]} */
const sound = [];
const sockets = options.net ? new Sockets(options.net) : undefined;
/** @type {string[]} The steps from standard input that are yet to be taken, one in a frame. */
const steps = [];
/** @type {string[]} Those that are taken over and over once there are no others. */
let refrain = [];
let shotsOrdered = 0;
/** When the next frame is due, if real time is kept. */
let due = 0;
let frame = 0;
let hasBooted = false;
/** @type {{status: number, why: string} | undefined} The first reason to stop. */
let verdict;
const LAST_SHOT = 'shot-last.png';
/** @type {string | undefined} The name of a screenshot that the next frame takes. */
let shot;

/** @type {(settings: Record<string, unknown>, prefix?: string) => string} */
const config = (settings, prefix = '') =>
  Object.entries(settings)
    .map(([key, value]) => `${prefix}${key} = "${value}"\n`)
    .join('');

const coreSettings = {
  backend: 'none',
  software_rendering: 'enabled',
  psp_model: options.slim ? 'psp_2000_3000' : 'psp_1000',
  fast_memory: 'disabled',
  ignore_bad_memory_access: 'disabled',
  cropto16x9: 'disabled',
  frame_duplication: 'enabled',
  enable_wlan: options.net ? 'enabled' : 'disabled',
  // The default is a public lobby.
  change_pro_ad_hoc_server_address: 'IP address',
  port_offset: 0,
  change_mac_address02: 2,
  change_mac_address12: options.net,
  enable_upnp: 'disabled',
  ...options.core,
};

const frontEndSettings = {
  video_driver: 'null',
  video_gpu_screenshot: false,
  system_directory: '/system',
  savefile_directory: '/ms0',
  sort_savefiles_enable: false,
  libretro_log_level: 1,
  audio_driver: options.audio ? 'openal' : 'null',
  audio_out_rate: 44100,
  audio_rate_control: false,
  audio_max_timing_skew: 0,
};

/** This build ignores its `cpu_core` option, so this sets the field that it stands for. */
function useIrInterpreter() {
  const fields = new Uint32Array(emulator.HEAPU8.buffer, CORE_PARAMETER, 6);
  const [cpuCore, , , , , pathLength] = fields;
  if (cpuCore !== 0 || pathLength !== EBOOT.length) throw new Error('unknown build: use --plain');
  fields[0] = IR_INTERPRETER;
}

/** @param {string} line */
function log(line) {
  fs.writeSync(logFile, `${line}\n`);
  if (line.endsWith('Starting loader thread...') && !options.plain) useIrInterpreter();
  else if (line.endsWith('Starting graphics...')) hasBooted = true;
  else if (/\] sceKernelExitGame(WithStatus)?$/.test(line)) verdict ??= { status: 0, why: 'exit' };
  else if (FATAL.test(line)) verdict ??= { status: 1, why: line };
}

/** @param {{control: string, value: number}} change */
function setPad({ control, value }) {
  if (BUTTONS.includes(control)) {
    emulator._simulate_input(0, BUTTONS.indexOf(control), value);
  } else {
    emulator._simulate_input(0, AXES[control], Math.max(value, 0) * FULL_TILT);
    emulator._simulate_input(0, AXES[control] + 1, Math.max(-value, 0) * FULL_TILT);
  }
}

function afterFrame() {
  // Before that, the loop idles a varying number of times while the loader's thread works.
  if (hasBooted) frame++;
  profile?.begin(frame);
  if (shot) fs.writeFileSync(output(shot), files.take('/screenshot.png'));
  const wantsLast = options.lastShot && verdict && shot !== LAST_SHOT;
  shot = options.shots.includes(frame) ? `shot-${frame}.png` : undefined;
  if (!steps.length) steps.push(...refrain);
  const step = steps.shift();
  if (step === 'shot') shot = `shot-${shotsOrdered++}.png`;
  else if (step?.includes('=')) padChanges(`0:${step}`).forEach(setPad);
  if (wantsLast) shot = LAST_SHOT;
  if (shot) emulator._cmd_take_screenshot();
  options.pad.filter((change) => change.frame === frame).forEach(setPad);
  if (frame >= options.frames) verdict ??= { status: 0, why: 'frame limit' };
  if (performance.now() > options.timeout * 1000) verdict ??= { status: 124, why: 'timeout' };
  if (verdict && !shot) finish(verdict);
}

/** @param {{status: number, why: string}} end */
function finish({ status, why }) {
  emulator.pauseMainLoop();
  files.copyOut('/ms0', output('ms0'));
  if (options.audio) fs.writeFileSync(output('audio.s16'), Buffer.concat(sound));
  if (profile) fs.writeFileSync(output('profile.u32'), profile.samples());
  const seconds = (performance.now() / 1000).toFixed(1);
  parentPort?.postMessage({ status, why: `${why} after ${frame} frames and ${seconds} s` });
}

/** @param {() => void} runFrame */
function schedule(runFrame) {
  const now = performance.now();
  due = Math.max(due + ((1 + Number(options.core.frameskip ?? 0)) * 1000) / 60, now - 50);
  if (!frame) setTimeout(runFrame, 2);
  else if (options.net && due > now + 1) setTimeout(runFrame, due - now);
  else setImmediate(runFrame);
}

parentPort?.on('message', (/** @type {string} */ line) => {
  const tap = (/** @type {string} */ word) =>
    BUTTONS.includes(word) ? [`${word}=1`, `${word}=0`] : word;
  const fresh = line.split(' ').flatMap(tap);
  refrain = fresh.at(-1) === '...' ? fresh : [];
  steps.push(...fresh);
});
fakePage(schedule);
const build = fs.readFileSync(`${CORE}/ppsspp_libretro.wasm`);
if (options.slim) widenMemory(build);
const wasm = new WebAssembly.Module(build);
const emulator = await loadGlue()({
  noInitialRun: true,
  canvas: element(),
  parent: element(),
  print: log,
  printErr: log,
  postMainLoop: afterFrame,
  callbacks: {
    setupCoreSettingFile: (/** @type {string} */ file) =>
      files.put(file, config(coreSettings, 'ppsspp_')),
  },
  /**
   * @param {{a: Record<string, Function>}} imports
   * @param {(instance: WebAssembly.Instance, module: WebAssembly.Module) => void} done
   */
  instantiateWasm(imports, done) {
    const openAL = fakeOpenAL(() => emulator.HEAPU8, sound);
    for (const [key, { name }] of Object.entries(imports.a)) {
      if (Object.hasOwn(openAL, name)) imports.a[key] = openAL[name];
    }
    sockets?.patch(imports.a);
    done(new WebAssembly.Instance(wasm, imports), wasm);
  },
});
const profile = options.profile ? new Profile(emulator.HEAPU8.buffer) : undefined;
const files = new Files(emulator.FS);
files.copyIn(options.game, GAME);
files.copyIn(`${CORE}/PPSSPP`, '/system/PPSSPP');
files.put('/home/web_user/.config/retroarch/retroarch.cfg', config(frontEndSettings));
if (options.slim) files.put(SLIM_PLUGIN.path, SLIM_PLUGIN.text);
// Without this, the dialog that connects to Wi-Fi starts a download.
files.put('/ppsspp.ini', '[Network]\nInfrastructureAutoDNS = False\n');
sockets?.attach(emulator.FS, () => emulator.HEAPU8);
emulator.callMain(['-v', EBOOT]);
emulator.resumeMainLoop();
