// Markers: where each is drawn, and which have room for their names.

import { all } from "../../table/js/dom.js";
import { mayAnimate } from "./gestures.js";

/** @import { Point } from "./camera.js" */

const GLIDE = { duration: 250, easing: "ease-out" };

/** @param {Point} point */
const position = ([x, y]) => ({ left: `${x * 100}%`, top: `${y * 100}%` });

export class Markers {
  /** @type {Map<string, Point>} Where each was last drawn. */
  drawn = new Map();
  #sheet;

  /** @param {HTMLElement} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
  }

  /** @param {Map<string, Point>} [moved] Where this device has put some, before the server agrees. */
  draw(moved) {
    const before = this.drawn;
    this.drawn = new Map();
    for (const marker of all(HTMLElement, "[data-at]", this.#sheet)) {
      const { marker: key = "", at = "" } = marker.dataset;
      /** @type {Point} */
      const point = moved?.get(key) ?? JSON.parse(at);
      const was = before.get(key);
      Object.assign(marker.style, position(point));
      if (was && !moved?.has(key) && `${was}` !== `${point}` && mayAnimate())
        marker.animate([position(was), position(point)], GLIDE);
      this.drawn.set(key, point);
    }
  }
}

/**
 * Hide each name that would lie over a name that is already shown; or over another marker, or just
 * under one, where it would seem to be that one's.
 * @param {HTMLElement} sheet
 */
export function thinNames(sheet) {
  const names = all(HTMLElement, ".map-name", sheet);
  const taken = all(HTMLElement, ".avatar", sheet).map((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return new DOMRect(x, y, width, 1.5 * height);
  });
  const boxes = names.map((each) => each.getBoundingClientRect());
  boxes.forEach((a, at) => {
    const crowded = taken.some(
      (b, whose) =>
        whose !== at &&
        a.left < b.right &&
        b.left < a.right &&
        a.top < b.bottom &&
        b.top < a.bottom,
    );
    names[at].classList.toggle("crowded", crowded);
    if (!crowded) taken.push(a);
  });
}
