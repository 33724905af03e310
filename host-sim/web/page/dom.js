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

/** The pixels of a PSP's screen, across and down. */
const SCREEN = [480, 272];

/** Where the picture is: in the middle of the canvas, as large as fits. */
export function pictureBox(shape = SCREEN) {
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(box.width / shape[0], box.height / shape[1]);
  const [width, height] = shape.map((side) => side * scale);
  return new DOMRect(
    box.left + (box.width - width) / 2,
    box.top + (box.height - height) / 2,
    width,
    height,
  );
}

/**
 * The pixel of the PSP's screen that is at a place in the window, if any is.
 * @param {number} x
 * @param {number} y
 */
export function pixelAt(x, y) {
  const box = pictureBox([canvas.width, canvas.height]);
  const parts = [(x - box.left) / box.width, (y - box.top) / box.height];
  if (!parts.every((part) => part >= 0 && part < 1)) return undefined;
  return parts.map((part, axis) => Math.floor(part * SCREEN[axis]));
}

/**
 * Shows a message, wherever the page has been scrolled to.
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
