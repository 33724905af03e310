// The WebSocket to a host. Each binary message is one datagram.

/** The most datagrams that wait for the engine, and the most bytes that wait for the network. */
const [MAX_WAITING, MAX_UNSENT] = [256, 16_384];

export class Socket {
  #socket;
  /** @type {Uint8Array[]} */
  #waiting = [];

  /** @param {string} address As `HOST:PORT`. */
  constructor(address) {
    const scheme = location.protocol === 'https:' ? 'wss' : 'ws';
    this.#socket = new WebSocket(`${scheme}://${address}`, 'fteqw');
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onmessage = ({ data }) => {
      const isDatagram = data instanceof ArrayBuffer && data.byteLength > 0;
      if (isDatagram && this.#waiting.length < MAX_WAITING)
        this.#waiting.push(new Uint8Array(data));
    };
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  get isClosed() {
    return this.#socket.readyState === WebSocket.CLOSED;
  }

  /** @param {Uint8Array} datagram One that the network has no room for is lost. */
  send(datagram) {
    if (this.isOpen && this.#socket.bufferedAmount < MAX_UNSENT)
      this.#socket.send(datagram.slice());
  }

  receive() {
    return this.#waiting.shift();
  }

  close() {
    this.#socket.close();
  }
}
