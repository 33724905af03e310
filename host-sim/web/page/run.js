// One run of the engine, in the worker. Each has a module of its own, since one that has panicked is of no use.

/** How long frames that do not wait for real time, as a load's, go on before one is shown. */
const BURST_MILLISECONDS = 40;

export class Run {
  #module;
  #game;
  #canvas = new OffscreenCanvas(1, 1);
  #lastEnded = 0;

  /**
   * @param {import('./module.js').Module} module
   * @param {string} commandLine
   */
  constructor(module, commandLine) {
    this.#module = module;
    this.#game = module.use(({ Game }) => new Game(commandLine, this.#canvas));
  }

  /**
   * @template T
   * @param {(game: import('./bindings.js').Game) => T} work
   */
  use(work) {
    return this.#module.use(() => work(this.#game));
  }

  /**
   * Makes a frame, unless the engine has ended.
   * @param {import('./input.js').Call[]} input
   */
  async step(input) {
    const module = this.#module;
    const frame = this.use((game) => {
      for (const [name, ...parameters] of input) Reflect.apply(game[name], game, parameters);
      const began = performance.now();
      let isRunning = game.step((began - this.#lastEnded) * 1000);
      while (isRunning && !game.is_paced && performance.now() < began + BURST_MILLISECONDS) {
        isRunning = game.step(0);
      }
      if (!isRunning) return undefined;
      const picture = game.show() ? this.#canvas.transferToImageBitmap() : module.picture;
      return { picture, isPaced: game.is_paced, isOnGpu: game.is_on_gpu(), focus: game.focus() };
    });
    if (!frame) return undefined;
    const { gpuNotice } = module;
    module.gpuNotice = undefined;
    const picture =
      frame.picture instanceof ImageData ? await createImageBitmap(frame.picture) : frame.picture;
    this.#lastEnded = performance.now();
    return { ...frame, picture, gpuNotice, sound: module.takeSound() };
  }
}
