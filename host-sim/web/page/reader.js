// An open file. A stored one is read in pieces, so that no PAK is ever in memory whole.

/** Each read of a stored file is a slow round trip, however short it is. */
const PIECE = 256 << 10;

export class Reader {
  #contents;
  #piece = new Uint8Array();
  #pieceStart = 0;

  /** @param {import('./files.js').Contents} contents */
  constructor(contents) {
    this.#contents = contents;
    this.length = contents instanceof Blob ? contents.size : contents.length;
  }

  /**
   * Fewer bytes come back where the file ends.
   * @param {number} offset
   * @param {number} length
   */
  read(offset, length) {
    const contents = this.#contents;
    if (!(contents instanceof Blob)) return contents.subarray(offset, offset + length);
    if (offset < this.#pieceStart || offset + length > this.#pieceStart + this.#piece.length) {
      const slice = contents.slice(offset, offset + Math.max(length, PIECE));
      this.#piece = new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice));
      this.#pieceStart = offset;
    }
    return this.#piece.subarray(offset - this.#pieceStart).subarray(0, length);
  }
}
