// What this build of PPSSPP needs in order to be a PSP with 64 MiB.

/** The build does not copy `MEMSIZE` out of a PBP, so a plugin with no code asks for the memory. */
export const SLIM_PLUGIN = {
  path: '/ms0/PSP/PLUGINS/slim/plugin.ini',
  text: '[games]\nALL = true\n[options]\nversion = 1\nmemory = 64\n',
};

/** `i32.const 0x0a000000; call malloc`, which makes room up to the end of 32 MiB of RAM. */
const ALLOCATION = Buffer.from('41808080d000109504', 'hex');
const ALLOCATION_AT = 0xa19560;

/**
 * Makes that allocation 32 MiB larger.
 * @param {Buffer} wasm
 */
export function widenMemory(wasm) {
  if (wasm.indexOf(ALLOCATION) !== ALLOCATION_AT) throw new Error('unknown build: omit --slim');
  wasm[ALLOCATION_AT + 4] = 0xe0;
}
