// The page's elements, and its messages to the player.

/** How long good news stays. Bad news stays until it is clicked, or for four times that. */
const NOTICE_MILLISECONDS = 10_000;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no #${id}.`);
}

export const stage = element('stage', HTMLElement);
export const canvas = element('screen', HTMLCanvasElement);

/**
 * Shows a message over the game.
 * @param {string} text
 */
export function notify(text, isTrouble = false) {
  const notices = element('notices', HTMLElement);
  [...notices.children].find((other) => other.textContent === text)?.remove();
  const notice = notices.appendChild(document.createElement('p'));
  notice.textContent = text;
  notice.classList.toggle('trouble', isTrouble);
  notice.onclick = () => notice.remove();
  setTimeout(() => notice.remove(), NOTICE_MILLISECONDS * (isTrouble ? 4 : 1));
}
