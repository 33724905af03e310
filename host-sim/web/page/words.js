// Sizes and errors in words, for the page and the worker alike.

/** @param {number} bytes */
export function size(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}
