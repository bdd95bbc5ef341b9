// The socket, with a watchdog and reconnection. The server sends a frame at least every six seconds,
// so a longer silence means that the connection is dead.

/** @import { Frame, LinkState, Message } from "./types.js" */

const SILENCE = 8000;
const ANSWER = 2500;
const WAKING = 150;
const GONE = 4403;
const CROWDED = 4429;

/**
 * @typedef {object} Handlers
 * @property {() => void} onOpen
 * @property {(frame: Frame) => void} onFrame
 * @property {(state: LinkState) => void} onState Called when the connection is lost.
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #watchdog = 0;
  #retry = 0;
  #failures = 0;
  #awaiting = false;

  /**
   * @param {() => string} path Called for each connection.
   * @param {Handlers} handlers
   */
  constructor(path, handlers) {
    this.path = path;
    this.handlers = handlers;
    this.#connect();
    for (const event of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(
        event,
        (each) => (each instanceof PageTransitionEvent && !each.persisted) || this.#wake(),
      );
    }
    addEventListener("offline", () => this.#lost());
  }

  /**
   * Says whether there was a socket to send on.
   * @param {Message} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (!("echo" in message) && !this.#awaiting) this.#expect(ANSWER, true);
    return true;
  }

  /**
   * Treat the connection as lost unless a frame comes in time.
   * @param {number} delay
   * @param {boolean} awaiting Whether it is a reply. Further messages then leave the deadline alone.
   */
  #expect(delay, awaiting = false) {
    this.#awaiting = awaiting;
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lost(), delay);
  }

  #connect() {
    this.#drop();
    const socket = (this.#socket = new WebSocket(
      location.origin.replace("http", "ws") + this.path(),
    ));
    let patches = 0;
    this.#expect(SILENCE, true);
    socket.onopen = this.handlers.onOpen;
    socket.onmessage = ({ data }) => {
      /** @type {Frame} */
      const frame = JSON.parse(data);
      if (frame.patch?.length) patches++;
      if (frame.patches !== patches) return this.#lost();
      this.#failures = 0;
      this.#expect(SILENCE);
      if (frame.echo) this.send({ echo: frame.echo });
      this.handlers.onFrame(frame);
    };
    socket.onclose = ({ code }) => {
      if (code !== GONE) return this.#lost(code === CROWDED ? "crowded" : "offline");
      this.#drop();
      location.reload();
    };
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#watchdog);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {LinkState} state */
  #lost(state = "offline") {
    this.#drop();
    this.handlers.onState(state);
    const delay = Math.min(2000, 100 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), delay);
  }

  // A phone that has slept may hold a socket that looks open and is dead.
  #wake() {
    if (document.hidden) return;
    if (this.#socket?.readyState !== WebSocket.OPEN) return this.#connect();
    this.send({ ping: true });
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#connect(), WAKING);
  }
}
