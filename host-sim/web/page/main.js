// The page: downloads Temblor, starts it on a click, and shows how it ended.

import { Capture } from './capture.js';
import { element, notify, stage } from './dom.js';
import { download, DownloadError } from './download.js';
import { acceptFiles } from './drop.js';
import { Engine } from './engine.js';
import { Gamepads } from './gamepads.js';
import { Input } from './input.js';
import { play as playFrames } from './loop.js';
import { showOutcome } from './outcome.js';
import { showShelf } from './shelf.js';
import { Speaker } from './speaker.js';
import { Touch } from './touch.js';
import { reason, size } from './words.js';

const ANOTHER_TAB = 'Temblor is open in another tab, which has your saves. Close it to play here.';

// A plus sign in a link is itself, and not a space.
const link = new URLSearchParams(location.search.replaceAll('+', '%2B'));
const host = link.get('join');
/** The command line, from `?args=`, and from `?join=HOST:PORT`. */
const commandLine = [link.get('args'), host && `+connect ${host}`].filter(Boolean).join(' ');

/**
 * @param {'loading' | 'waiting' | 'ready' | 'playing' | 'broken'} state
 * @param {string} text
 */
function enter(state, text = '') {
  stage.dataset.state = state;
  element('status', HTMLElement).textContent = text;
}

async function load() {
  const progress = element('progress', HTMLProgressElement);
  const count = (/** @type {number} */ bytes) => {
    progress.value += bytes;
    if (stage.dataset.state !== 'loading') return;
    enter('loading', `Downloading ${size(progress.value)} of ${size(progress.max)}`);
  };
  count(0);
  const failed = (/** @type {unknown} */ error) =>
    new Error(`The download failed (${reason(error)}). Reload the page to try again.`);
  const parts = [download('engine.bin', count), download('games.bin', count)];
  const [code, games] = await Promise.all(parts).catch((error) => Promise.reject(failed(error)));
  await engine.ask('load', code, games).catch((error) => {
    if (error instanceof DownloadError) throw failed(error);
    throw new Error(`This browser cannot run Temblor (${reason(error)}). Try a newer one.`);
  });
  // Browsers allow it only for HTTPS and localhost.
  navigator.serviceWorker?.register('offline.js').catch(() => {});
}

async function play() {
  if (stage.dataset.state !== 'ready') return;
  enter('playing');
  stage.dataset.hasPlayed = 'false';
  stage.focus();
  stage.scrollIntoView({ block: 'nearest' });
  speaker.wake();
  const ending = await playFrames(engine, devices, commandLine).catch(reason);
  capture.follow(false, false);
  delete stage.dataset.focus;
  enter('ready', ending ?? 'Temblor has ended.');
}

/** @param {import('./importer.js').Offer[]} offers */
async function addFiles(offers) {
  // Otherwise the button that chose them would get the keys.
  stage.focus({ preventScroll: true });
  await loading;
  const outcome = await engine.ask('add', offers);
  navigator.storage?.persist?.().catch(() => {});
  showOutcome(outcome, stage.dataset.state === 'playing' && stage.dataset.hasPlayed === 'true');
}

const engine = new Engine((news) => {
  if ('shelf' in news) showShelf(news.shelf, engine);
  else if ('isWaiting' in news) enter('waiting', ANOTHER_TAB);
  else notify(news.text, news.isTrouble);
});
const speaker = new Speaker();
const input = new Input();
const capture = new Capture(input);
const devices = { input, gamepads: new Gamepads(input), touch: new Touch(input), capture, speaker };

const loading = load();
loading.then(
  // A link's commands could replace a save, so the player sees them first.
  () => enter('ready', commandLine && `This link runs: ${commandLine}`),
  (error) => enter('broken', reason(error)),
);
acceptFiles(addFiles);
element('cover', HTMLElement).onclick = play;
window.addEventListener('keydown', (event) => {
  const isOnControl = event.target instanceof Element && event.target.matches('button, a');
  if (event.key === 'Enter' && !event.altKey && !event.repeat && !isOnControl) play();
});
// A browser may discard a hidden tab, and says nothing when it does.
document.addEventListener('visibilitychange', () => {
  if (!document.hidden || stage.dataset.state !== 'playing') return;
  engine.ask('saveProgress').catch((error) => notify(reason(error), true));
});
// A browser may have stopped the sound, which only a gesture starts again.
stage.addEventListener('pointerdown', () => speaker.wake());
