// The GM's two ways to move a marker: by dragging, and by two taps.

import { all, one, targetOf } from "../../table/js/dom.js";
import { sendCommand, unanswered } from "../../table/js/input.js";
import { inside } from "./camera.js";
import { isDrag } from "./gestures.js";

/** @import { Point } from "./camera.js" */
/** @import { Picture } from "./picture.js" */

export class Mover {
  /** @type {string | null} The key of the one that the next tap places. A new foe's is "". */
  chosen = null;
  /** @type {{ marker: HTMLElement, start: PointerEvent, listening: AbortController, ghost?: HTMLElement } | null} */
  #held = null;
  #dropped = false;
  #figure;
  #camera;
  #markers;

  /** @param {Picture} picture */
  constructor({ figure, camera, markers }) {
    this.#markers = markers;
    this.#figure = figure;
    this.#camera = camera;
    figure.addEventListener("pointerdown", (event) => this.#grab(event));
    figure.addEventListener("click", (event) => this.#click(event));
  }

  get #shown() {
    return Number(all(HTMLElement, ".map-tools", this.#figure)[0]?.dataset.shown);
  }

  draw() {
    const waiting = unanswered("pictures.place").filter(({ shown }) => shown === this.#shown);
    const markers = all(HTMLElement, "[data-marker]", this.#figure);
    if (!markers.some(({ dataset }) => dataset.marker === this.chosen)) this.chosen = null;
    for (const marker of markers) {
      const { marker: key = "", at } = marker.dataset;
      if (at) marker.classList.toggle("chosen", key === this.chosen);
      else marker.setAttribute("aria-pressed", `${key === this.chosen}`);
    }
    this.#markers.draw(
      new Map(waiting.map(({ marker, x, y }) => [`${marker}`, [Number(x), Number(y)]])),
    );
    const kind =
      this.chosen === null ? "" : this.#markers.drawn.has(this.chosen) ? "placed" : "waiting";
    this.#figure.dataset.chosen = kind && this.chosen === "" ? "new" : kind;
  }

  /**
   * @param {string} key
   * @param {Point} point
   */
  place(key, point) {
    const [x, y] = inside(point).map((part) => Number(part.toFixed(4)));
    const [field] = all(HTMLInputElement, ".map-new-name", this.#figure);
    const which = key ? { marker: key } : { name: field.value };
    this.#send("pictures.place", { ...which, x, y }, "Move a marker");
  }

  /** @param {string} marker */
  #lift(marker) {
    this.#send("pictures.lift", { marker }, "Take a marker off");
  }

  /**
   * @param {string} op
   * @param {Record<string, unknown>} args
   * @param {string} label
   */
  #send(op, args, label) {
    sendCommand(op, { shown: this.#shown, ...args }, label);
    this.chosen = null;
    this.draw();
  }

  /**
   * The marker that a finger has come down on, if the viewer may move it. Markers can overlap, so
   * on the map it is the nearest; and none there, while another is waiting for its place.
   * @param {PointerEvent} event
   */
  under(event) {
    const hit = targetOf(event).closest("[data-marker]");
    if (!(hit instanceof HTMLElement) || !this.#shown || event.button || !event.isPrimary) return;
    if (hit.matches("button")) return hit;
    /** @param {Element} marker */
    const away = (marker) => {
      const { x, y, width, height } = marker.getBoundingClientRect();
      return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    };
    const [nearest] = all(HTMLElement, ".map-marker", this.#figure).sort(
      (a, b) => away(a) - away(b),
    );
    return this.chosen === null || this.chosen === nearest.dataset.marker ? nearest : undefined;
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const marker = this.under(event);
    this.#dropped = false;
    if (!marker || this.#held) return;
    const held = { marker, start: event, listening: new AbortController() };
    const { signal } = held.listening;
    this.#held = held;
    // On the window, because a patch may take the marker away in mid-drag.
    addEventListener("pointermove", (move) => this.#drag(move), { signal });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      addEventListener(type, (end) => this.#drop(end), { signal });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const held = this.#held;
    if (held?.start.pointerId !== event.pointerId) return;
    if (!held.ghost && isDrag(held.start, event)) {
      held.ghost = Object.assign(document.createElement("div"), { className: "map-ghost" });
      held.ghost.append(one(HTMLElement, ".avatar", held.marker).cloneNode(true));
      // Outside the page's regions, where no patch can remove it.
      document.body.append(held.ghost);
    }
    if (held.ghost)
      Object.assign(held.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const held = this.#held;
    if (held?.start.pointerId !== event.pointerId) return;
    const key = held.marker.dataset.marker ?? "";
    this.#held = null;
    held.listening.abort();
    held.ghost?.remove();
    if (event.type === "pointercancel") return;
    this.#dropped = Boolean(held.ghost);
    // A tap on a button is followed by a click.
    if (!held.ghost) return held.marker.matches("button") ? undefined : this.#choose(key);
    if (this.#camera.covers(event)) this.place(key, this.#camera.pointAt(event));
    else if (this.#markers.drawn.has(key) && !held.marker.matches("button")) this.#lift(key);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = targetOf(event).closest("button");
    if (!button || (this.#dropped && event.detail)) return;
    if ("lift" in button.dataset && this.chosen) return this.#lift(this.chosen);
    if (button.dataset.marker === undefined) return;
    this.#choose(button.dataset.marker);
    // From the keyboard, the arrows come next. A new foe may be named first.
    if (!event.detail && this.chosen) this.#camera.frame.focus();
  }

  /** @param {string} key */
  #choose(key) {
    this.chosen = key === this.chosen ? null : key;
    this.draw();
  }
}
