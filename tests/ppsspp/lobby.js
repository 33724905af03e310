// Stands in for the air: tells emulated PSPs who else is in their ad hoc group. Their datagrams then go
// straight from one to the other.

import net from 'node:net';

export const LOBBY_PORT = 27312;

const [PING, LOGIN, CONNECT, DISCONNECT, SCAN, SCAN_COMPLETE, BSSID] = [0, 1, 2, 3, 4, 5, 6];
/** The length of each kind of request. */
const LENGTHS = { [PING]: 1, [LOGIN]: 144, [CONNECT]: 9, [DISCONNECT]: 1, [SCAN]: 1 };

/**
 * @typedef {object} Psp
 * @property {net.Socket} socket
 * @property {Buffer} ip
 * @property {Buffer} login Its MAC address, its name and its game.
 * @property {string} [group] With the game's name before it.
 */

/** @type {Set<Psp>} */
const everyone = new Set();

/** @type {(psp: Psp, code: number, ...parts: Buffer[]) => unknown} */
const tell = (psp, code, ...parts) => psp.socket.write(Buffer.concat([Buffer.of(code), ...parts]));
const macOf = (/** @type {Psp} */ psp) => psp.login.subarray(0, 6);
const matesOf = (/** @type {Psp} */ psp) =>
  [...everyone].filter((other) => other !== psp && psp.group && other.group === psp.group);
/** @type {(psp: Psp, other: Psp) => unknown} */
const introduce = (psp, other) =>
  tell(psp, CONNECT, other.login.subarray(6, 134), macOf(other), other.ip);

/** @param {Psp} psp */
function leave(psp) {
  for (const mate of matesOf(psp)) tell(mate, DISCONNECT, psp.ip);
  psp.group = undefined;
}

/**
 * @param {Psp} psp
 * @param {Buffer} request
 */
function answer(psp, request) {
  if (request[0] === LOGIN) psp.login = request.subarray(1);
  if (request[0] === DISCONNECT) leave(psp);
  if (request[0] === SCAN) tell(psp, SCAN_COMPLETE);
  if (request[0] !== CONNECT) return;
  psp.group = psp.login.toString('hex', 134) + request.toString('hex', 1);
  for (const mate of matesOf(psp)) {
    introduce(mate, psp);
    introduce(psp, mate);
  }
  tell(psp, BSSID, macOf(matesOf(psp)[0] ?? psp));
}

/** Serves on loopback for as long as this thread runs. */
export function openLobby() {
  const serve = (/** @type {net.Socket} */ socket) => {
    const ip = Buffer.from(String(socket.remoteAddress).split('.').map(Number));
    /** @type {Psp} */
    const psp = { socket, ip, login: Buffer.alloc(0) };
    let held = Buffer.alloc(0);
    everyone.add(psp);
    socket.on('error', () => {}).on('close', () => (leave(psp), everyone.delete(psp)));
    socket.on('data', (data) => {
      held = Buffer.concat([held, data]);
      for (let len; held.length >= (len = LENGTHS[held[0]]); held = held.subarray(len))
        answer(psp, held.subarray(0, len));
    });
  };
  net.createServer({ noDelay: true }, serve).listen(LOBBY_PORT, '127.0.0.1');
}
