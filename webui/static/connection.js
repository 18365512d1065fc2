// The socket to the laptop. It dies often, and comes back by itself.

/** @import { Message } from "./types.js" */

const PING = 3000;
const SILENCE = 7000;
const FIRST_PAUSE = 300;
const LONGEST_PAUSE = 3000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #pause = FIRST_PAUSE;
  #timer = 0;
  #isStopped = false;
  #listener;

  /** @param {{opened(): void, heard(message: Message): void, lost(): void}} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.send({ type: "ping" }), PING);
    document.addEventListener("visibilitychange", () => this.#wake());
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#wake());
  }

  /** Starts afresh, dropping any socket that there is. */
  open() {
    this.stop();
    this.#isStopped = false;
    const socket = new WebSocket(`ws://${location.host}/socket`);
    this.#socket = socket;
    this.#expect(SILENCE);
    socket.onopen = () => this.#listener.opened();
    socket.onclose = () => this.#lose();
    socket.onmessage = (event) => {
      /** @type {Message} */
      const message = JSON.parse(event.data);
      this.#heardAt = Date.now();
      if (message.type !== "closed") this.#pause = FIRST_PAUSE;
      this.#expect(SILENCE);
      this.#listener.heard(message);
    };
  }

  /** Until `open`. */
  stop() {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  /**
   * What cannot be sent now is dropped: it would be stale by the time it could be.
   * @param {object} message
   */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(JSON.stringify(message));
    return isOpen;
  }

  /** @param {number} patience */
  #expect(patience) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), patience);
  }

  #lose() {
    this.stop();
    this.#isStopped = false;
    this.#timer = setTimeout(() => this.open(), this.#pause);
    this.#pause = Math.min(this.#pause * 1.6, LONGEST_PAUSE);
    this.#listener.lost();
  }

  /** A socket can look open long after a sleep has killed it, and timers stand still meanwhile. */
  #wake() {
    if (this.#isStopped || document.hidden) return;
    const isSilent = Date.now() - this.#heardAt > SILENCE;
    if (this.#socket && (!isSilent || !this.#heardAt)) {
      if (this.send({ type: "ping" })) this.#expect(PING);
      return;
    }
    this.#listener.lost();
    this.open();
  }
}
