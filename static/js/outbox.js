// Taps that the server has yet to acknowledge. Each keeps its id until it has, even over a reload.

import { shelf } from "./shelf.js";

const RETRY = 1500;
const newId = () => crypto.getRandomValues(new BigUint64Array(2)).reduce((id, n) => id + n.toString(36), "");

export class Outbox {
  #taps = new Map();
  #shelf = shelf("sessionStorage", "taps");
  #retry;

  constructor(send) {
    this.send = send;
    for (const [id, message] of this.#shelf.read()) this.#taps.set(id, { message });
  }

  get empty() {
    return !this.#taps.size;
  }

  add(message, source) {
    const last = [...this.#taps.values()].at(-1);
    // A second press while the first is on its way is a double tap.
    if (last && JSON.stringify(last.message) === JSON.stringify(message)) return;
    const id = newId();
    this.#taps.set(id, { message, source });
    this.send({ id, ...message });
    source?.button?.classList.add("waiting");
    this.#save();
  }

  resend() {
    for (const [id, { message }] of this.#taps) this.send({ id, ...message });
  }

  // Returns the tap that an answer settles, if it settles one.
  settle(answer) {
    if (answer.retry) {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.resend(), RETRY);
      return undefined;
    }
    const tap = this.#taps.get(answer.id);
    this.#taps.delete(answer.id);
    tap?.source?.button?.classList.remove("waiting");
    this.#save();
    return tap;
  }

  #save() {
    this.#shelf.write([...this.#taps].map(([id, { message }]) => [id, message]));
  }
}
