// Gives the emulator real sockets, on 127.0.0.0/8 only. No name is looked up.

import dgram from 'node:dgram';
import net from 'node:net';

import { LOBBY_PORT } from './lobby.js';

/**
 * @typedef {object} Socket Emscripten's, with Node's beside it.
 * @property {number} type
 * @property {number} sport
 * @property {string} [daddr]
 * @property {number} [dport]
 * @property {number} [error]
 * @property {{data: Buffer, addr: string, port: number}[]} recv_queue
 * @property {dgram.Socket} [udp]
 * @property {net.Socket} [tcp]
 */

/**
 * @typedef {object} Streams The part of Emscripten's file system that sockets use.
 * @property {new (errno: number) => Error} ErrnoError
 * @property {(descriptor: number) => {node: {sock: {sock_ops: object}}}} getStream
 * @property {(stream: object) => void} close
 */

const ERRNO = { AGAIN: 6, CONNREFUSED: 14, INVAL: 28, NETUNREACH: 40, NOTCONN: 53 };
const [AF_INET, STREAM, DGRAM] = [2, 1, 2];
const MSG_PEEK = 2;
const FIONREAD = 21531;
const [READABLE, WRITABLE] = [65, 4];
/** A broadcast goes to these. */
const LAN = Array.from({ length: 8 }, (_, index) => `127.0.0.${index + 1}`);
/** The most datagrams that wait at a socket. */
const QUEUE = 256;

export class Sockets {
  #address;
  #lastPort = 49152;
  #isPeeking = false;
  /** @type {Function | undefined} The glue's `socket`. */
  #open;

  /** @param {number} host The emulated PSP is 127.0.0.`host`. */
  constructor(host) {
    this.#address = `127.0.0.${host}`;
  }

  /**
   * The glue drops `recvfrom`'s flags, and PPSSPP peeks before each ad hoc read.
   * @param {Record<string, Function>} imports
   */
  patch(imports) {
    for (const [key, call] of Object.entries(imports)) {
      if (call.name === '___syscall_socket') this.#open = call;
      if (call.name !== '___syscall_recvfrom') continue;
      imports[key] = (/** @type {number[]} */ ...args) => {
        this.#isPeeking = (args[3] & MSG_PEEK) !== 0;
        return call(...args);
      };
    }
  }

  /**
   * Replaces the table of operations that all sockets share.
   * @param {Streams} streams
   * @param {() => Uint8Array} heap
   */
  attach(streams, heap) {
    /** @type {(name: keyof ERRNO) => never} */
    const fail = (name) => {
      throw new streams.ErrnoError(ERRNO[name]);
    };
    const first = streams.getStream(this.#open?.(AF_INET, DGRAM, 0));
    Object.assign(first.node.sock.sock_ops, {
      bind: (/** @type {Socket} */ socket, /** @type {string} */ _, /** @type {number} */ port) =>
        socket.type === STREAM || this.#udp(socket, port),
      /** @type {(socket: Socket, daddr: string, dport: number) => void} */
      connect: (socket, daddr, dport) => {
        if (socket.type === STREAM && dport !== LOBBY_PORT) fail('CONNREFUSED');
        // PPSSPP connects a datagram socket to learn its own address.
        Object.assign(socket, { saddr: this.#address, daddr, dport });
        if (socket.type === STREAM) this.#callLobby(socket, daddr);
      },
      /** @type {(socket: Socket, from: Uint8Array, at: number, len: number, to?: string, port?: number) => number} */
      sendmsg: (socket, from, at, len, to = socket.daddr, port = socket.dport) => {
        const data = Buffer.from(new Uint8Array(from.buffer, from.byteOffset + at, len));
        if (socket.type === STREAM) {
          if (socket.error || !socket.tcp) fail('NOTCONN');
          socket.tcp.write(data);
        } else {
          if (!port || !(to === '255.255.255.255' || to?.startsWith('127.'))) fail('NETUNREACH');
          const targets = to.startsWith('127.') ? [to] : LAN;
          for (const target of targets) this.#udp(socket, 0).send(data, port, target);
        }
        return len;
      },
      recvmsg: (/** @type {Socket} */ socket, /** @type {number} */ len) => {
        const next = socket.recv_queue[0] ?? fail('AGAIN');
        const { data, addr, port } = next;
        if (!this.#isPeeking) {
          next.data = data.subarray(len);
          if (socket.type !== STREAM || !next.data.length) socket.recv_queue.shift();
        }
        return { buffer: data.subarray(0, len), addr, port };
      },
      poll: (/** @type {Socket} */ socket) => WRITABLE | (socket.recv_queue.length && READABLE),
      /** @type {(socket: Socket, request: number, pointer: number) => number} */
      ioctl: (socket, request, pointer) => {
        const waiting = socket.recv_queue[0]?.data.length ?? 0;
        if (request === FIONREAD)
          new DataView(heap().buffer).setInt32(pointer >>> 0, waiting, true);
        return 0;
      },
      close: (/** @type {Socket} */ { udp, tcp }) => {
        // A farewell must leave first.
        setImmediate(() => udp?.close());
        tcp?.end();
        return 0;
      },
      listen: () => fail('INVAL'),
      accept: () => fail('INVAL'),
    });
    streams.close(first);
  }

  /**
   * Node's socket for one of the emulator's, which is bound if it has not been.
   * @param {Socket} socket
   * @param {number} port Any, if this is 0.
   */
  #udp(socket, port) {
    if (socket.udp) return socket.udp;
    // Node binds later, and the program may ask for its port at once.
    socket.sport = port || ++this.#lastPort;
    socket.udp = dgram.createSocket({ type: 'udp4', reuseAddr: true }).on('error', console.error);
    socket.udp.on('message', (data, from) => {
      if (socket.recv_queue.length < QUEUE)
        socket.recv_queue.push({ data, addr: from.address, port: from.port });
    });
    return socket.udp.bind(socket.sport, this.#address);
  }

  /**
   * @param {Socket} socket
   * @param {string} addr What the emulator takes the lobby's address to be.
   */
  #callLobby(socket, addr) {
    const port = LOBBY_PORT;
    socket.tcp = net
      .connect({ host: '127.0.0.1', port, localAddress: this.#address, noDelay: true })
      .on('data', (data) => socket.recv_queue.push({ data, addr, port }))
      .on('error', () => (socket.error = ERRNO.CONNREFUSED));
  }
}
