// Markers: where each is drawn, and the GM's two ways to move one, by dragging and by two taps.

import { all, targetOf } from "../../table/js/dom.js";
import { sendCommand, unanswered } from "../../table/js/input.js";
import { inside } from "./camera.js";
import { isDrag, mayAnimate } from "./gestures.js";

/** @import { Camera, Point } from "./camera.js" */

const GLIDE = { duration: 250, easing: "ease-out" };

/** @param {Point} point */
const position = ([x, y]) => ({ left: `${x * 100}%`, top: `${y * 100}%` });

export class Markers {
  /** @type {string | null} The key of the one that the next tap places. A new foe's is "". */
  chosen = null;
  /** @type {Map<string, Point>} Where each was last drawn. */
  #drawn = new Map();
  /** @type {{ key: string, start: PointerEvent, ghost?: HTMLElement } | null} */
  #held = null;
  #dropped = false;
  #figure;
  #camera;

  /**
   * @param {HTMLElement} figure
   * @param {Camera} camera
   */
  constructor(figure, camera) {
    this.#figure = figure;
    this.#camera = camera;
    figure.addEventListener("pointerdown", (event) => this.#grab(event));
    figure.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      figure.addEventListener(type, (event) => this.#drop(event));
    figure.addEventListener("click", (event) => this.#click(event));
  }

  get #shown() {
    return Number(all(HTMLElement, ".map-tools", this.#figure)[0]?.dataset.shown);
  }

  draw() {
    const waiting = unanswered("pictures.place").filter(({ shown }) => shown === this.#shown);
    const before = this.#drawn;
    this.#drawn = new Map();
    const markers = all(HTMLElement, "[data-marker]", this.#figure);
    if (!markers.some(({ dataset }) => dataset.marker === this.chosen)) this.chosen = null;
    for (const marker of markers) {
      const { marker: key = "", at } = marker.dataset;
      if (marker.matches("button")) marker.setAttribute("aria-pressed", `${key === this.chosen}`);
      if (!at) continue;
      const moved = waiting.findLast((each) => each.marker === key);
      /** @type {Point} */
      const point = moved ? [moved.x, moved.y] : JSON.parse(at);
      const was = before.get(key);
      Object.assign(marker.style, position(point));
      if (was && !moved && `${was}` !== `${point}` && mayAnimate())
        marker.animate([position(was), position(point)], GLIDE);
      this.#drawn.set(key, point);
    }
    const kind = this.chosen === null ? "" : this.#drawn.has(this.chosen) ? "placed" : "waiting";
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

  /** @param {PointerEvent} event */
  #grab(event) {
    const button = targetOf(event).closest("button[data-marker]");
    this.#dropped = false;
    if (!(button instanceof HTMLElement) || event.button || this.#held) return;
    this.#held = { key: button.dataset.marker ?? "", start: event };
    button.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const held = this.#held;
    if (held?.start.pointerId !== event.pointerId) return;
    if (!held.ghost && isDrag(held.start, event)) {
      const face = targetOf(held.start).closest("button")?.querySelector(".avatar");
      held.ghost = Object.assign(document.createElement("div"), { className: "map-ghost" });
      held.ghost.append(face?.cloneNode(true) ?? "");
      // Outside the page's regions, where no patch can remove it.
      document.body.append(held.ghost);
      this.#figure.setPointerCapture(event.pointerId);
    }
    if (held.ghost)
      Object.assign(held.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const held = this.#held;
    if (held?.start.pointerId !== event.pointerId) return;
    this.#held = null;
    held.ghost?.remove();
    if (!held.ghost || event.type === "pointercancel") return;
    this.#dropped = true;
    if (this.#camera.covers(event)) this.place(held.key, this.#camera.pointAt(event));
    else if (this.#drawn.has(held.key)) this.#lift(held.key);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = targetOf(event).closest("button");
    if (!button || (this.#dropped && event.detail)) return;
    if ("lift" in button.dataset && this.chosen) return this.#lift(this.chosen);
    const key = button.dataset.marker;
    if (key === undefined) return;
    this.chosen = key === this.chosen ? null : key;
    this.draw();
    // From the keyboard, the arrows come next. A new foe may be named first.
    if (!event.detail && this.chosen) this.#camera.frame.focus();
  }
}
