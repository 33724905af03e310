// Plays the engine's samples, each frame's straight after the last's.

const RATE = 44_100;
/** How many samples ahead sound starts after a gap, and the most that may wait to be heard. */
const LEAD = RATE / 50;
const MAX_WAITING = RATE / 5;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** Where the next sample goes, in samples of the context's time. */
  #end = 0;

  /** Starts the sound. A browser allows that only during a click or a key's press. */
  wake() {
    try {
      this.#context ??= new AudioContext({ sampleRate: RATE });
      this.#context.resume().catch(() => {});
    } catch (error) {
      console.warn('There is no sound:', error);
    }
  }

  /** @param {Int16Array[]} pieces Left and right by turns. */
  play(pieces) {
    const context = this.#context;
    if (context?.state !== 'running') return;
    for (const samples of pieces) {
      const now = Math.ceil(context.currentTime * RATE);
      if (this.#end < now) this.#end = now + LEAD;
      if (this.#end > now + MAX_WAITING) return;
      const buffer = context.createBuffer(2, samples.length / 2, RATE);
      for (const side of [0, 1]) {
        const levels = buffer.getChannelData(side);
        for (let at = 0; at < levels.length; at++) levels[at] = samples[2 * at + side] / 32_768;
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.#end / RATE);
      this.#end += buffer.length;
    }
  }
}
