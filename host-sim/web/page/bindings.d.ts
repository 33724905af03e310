// What `cargo xtask web` makes of the module's exports, which are in src/game.rs and src/importing.rs.

export class Game {
  constructor(commandLine: string, canvas: OffscreenCanvas);
  is_paced: boolean;
  press(key: string, isDown: boolean): void;
  type_text(text: string): void;
  release_all(): void;
  move_mouse(right: number, down: number, notches: number): void;
  point(isOver: boolean, x: number, y: number): void;
  tilt(hasSticks: boolean, ...axes: number[]): void;
  set_touch(isTouch: boolean): void;
  pause(): void;
  resize(width: number, height: number): void;
  notice_files(): void;
  step(idleMicros: number): boolean;
  show(): boolean;
  is_on_gpu(): boolean;
  focus(): 'game' | 'panel' | 'menu' | 'text';
  action_of(key: string): string | undefined;
  save_progress(): void;
  finish(): string | undefined;
}

export interface Exports {
  initSync(code: { module: WebAssembly.Module }): void;
  Game: typeof Game;
  download_name(path: string): string;
  flaw_of(path: string, start: Uint8Array, length: number): string | undefined;
  label(path: string, start: Uint8Array): string;
  plan(paths: string[], starts: Uint32Array, stored: string[]): string;
  forget_unplayable_saves(): void;
  unzip(path: string, handle: number): void;
}

/** Makes a new instance's exports, given the functions of src/page.rs. */
export function bind(page: object): Exports;
