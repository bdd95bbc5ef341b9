// Taps that have yet to be answered, in the order made. Each keeps its id until it has been, over
// reloads and closed tabs, and the server drops a repeated id.

import { newId, owner, Store } from "./storage.js";

/** @import { Answer, Command, NewTap, Tap, TapMessage, TapSource } from "./types.js" */

const RETRY = 1500;
// Typing is throttled, not debounced: somebody who never pauses is saved all the same.
const AUTOSAVE = 600;
const MOST_FOLLOWED = 100;

/** @typedef {"sent" | "answered" | null} Stage */

export class Outbox {
  /** @type {number | undefined} The revision that the screen shows. */
  seen;
  /** @type {Store<Tap>} */
  #store = new Store(`${owner.name}/taps`);
  /** @type {Map<string, { source?: TapSource, stage?: Stage }>} By id. Unlike the taps, not stored. */
  #progress = new Map();
  /** @type {number | undefined} */
  #timer;
  #send;

  /** @param {(message: TapMessage) => boolean} send Says whether there was a socket to send on. */
  constructor(send) {
    this.#send = send;
  }

  get taps() {
    return this.#store
      .entries()
      .map(([, tap]) => tap)
      .sort((a, b) => a.order - b.order);
  }

  /** @param {Tap} tap */
  sourceOf(tap) {
    return this.#progress.get(tap.id)?.source;
  }

  /**
   * @param {NewTap} parts
   * @param {TapSource} [source]
   */
  add(parts, source) {
    const earlier = this.taps;
    const last = earlier.at(-1);
    const follows = earlier.filter((each) => !each.message.autosave).map((each) => each.id);
    const order = (last?.order ?? 0) + 1;
    const tap = {
      ...parts,
      id: newId(),
      order,
      made: Date.now(),
      seen: parts.seen ?? this.seen,
      follows: follows.slice(-MOST_FOLLOWED),
    };
    // A save that has never left the device is replaced by the next one of its form.
    if (tap.message.autosave && last?.message.autosave && last.form === tap.form && !last.sent) {
      tap.seen = last.seen;
      this.remove(last);
    }
    this.#store.set(tap.id, tap);
    this.#progress.set(tap.id, { source });
    if (tap.message.autosave) this.#flushIn(AUTOSAVE);
    else this.flush();
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const busy = new Set();
    for (const tap of this.taps) {
      const { stage } = this.#progress.get(tap.id) ?? {};
      // An edit names the text that it started from, which depends on how the one before it ends.
      if (!stage && ((tap.message.was && busy.has(tap.form)) || !this.#transmit(tap))) return;
      if (stage !== "answered") busy.add(tap.form);
    }
  }

  // A new socket has none of what was sent on the old one.
  resend() {
    for (const progress of this.#progress.values())
      if (progress.stage === "sent") progress.stage = null;
    this.flush();
  }

  /**
   * Returns the tap that an answer is for, unless it was answered before. The caller removes it.
   * @param {Answer} answer
   */
  answered(answer) {
    const tap = answer.id ? this.#store.get(answer.id) : undefined;
    if (!tap || this.#progress.get(tap.id)?.stage !== "sent") return undefined;
    this.#mark(tap, answer.retry ? null : "answered");
    if (answer.retry) {
      this.#flushIn(RETRY);
      return undefined;
    }
    if (!answer.refused && !answer.need) this.#rebaseAfter(tap);
    if (this.taps.some((each) => !each.message.autosave) || !this.#timer) this.flush();
    return tap;
  }

  /**
   * Send an answered tap again, with what the server asked for.
   * @param {Tap} tap
   * @param {Partial<Command>} changes
   */
  amend(tap, changes) {
    this.#store.set(tap.id, { ...tap, message: { ...tap.message, ...changes } });
    this.#mark(tap, null);
    this.flush();
  }

  /** @param {Tap} tap */
  remove(tap) {
    this.#store.delete(tap.id);
    this.#progress.delete(tap.id);
  }

  /**
   * @param {Tap} tap
   * @param {Stage} stage
   */
  #mark(tap, stage) {
    this.#progress.set(tap.id, { ...this.#progress.get(tap.id), stage });
  }

  /** @param {number} delay */
  #flushIn(delay) {
    this.#timer ??= setTimeout(() => this.flush(), delay);
  }

  /** @param {Tap} tap */
  #transmit(tap) {
    const { id, message, seen, follows, made } = tap;
    const age = Math.max(0, Math.round((Date.now() - made) / 1000));
    if (
      !this.#send({ id, ...message, seen, ...(age && { age }), ...(follows.length && { follows }) })
    )
      return false;
    this.#store.set(id, Object.assign(tap, { sent: true }));
    this.#mark(tap, "sent");
    return true;
  }

  /**
   * Later edits of the same form now start from what this tap stored.
   * @param {Tap} done
   */
  #rebaseAfter(done) {
    for (const tap of this.taps) {
      if (tap.order <= done.order || tap.form !== done.form || !tap.message.was) continue;
      for (const { name, value } of Object.values(done.drafts))
        if (name in tap.message.was) tap.message.was[name] = String(value);
      this.#store.set(tap.id, tap);
    }
  }
}
