// Markers: where each is drawn, and which have room for their names.

import { all } from "../../table/js/dom.js";
import { clamp } from "./camera.js";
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
        marker.animate([position(was), position(point)], GLIDE).onfinish = () =>
          placeNames(this.#sheet);
      this.drawn.set(key, point);
    }
  }
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * Where a name fits in the window: pushed in from a side, over its marker at the bottom, or over the
 * zoom buttons. It stays with the marker, so the two leave a zoomed window together.
 * @param {DOMRect} name
 * @param {DOMRect} marker
 * @param {DOMRect} frame
 * @param {DOMRect} [buttons]
 */
function fitted({ x, y, width, height, bottom }, marker, frame, buttons) {
  const inside = clamp(x, frame.left, frame.right - width);
  const top = bottom > frame.bottom ? marker.top + marker.bottom - bottom : y;
  const box = new DOMRect(clamp(inside, x - width / 2, x + width / 2), top, width, height);
  if (buttons && overlap(box, buttons)) box.y = Math.min(buttons.top, marker.top) - height - 2;
  return box;
}

/**
 * Keep names inside the window. Hide each that would lie over a name that is already shown; or over
 * another marker, or just under one, where it would seem to be that one's.
 * @param {HTMLElement} sheet
 */
export function placeNames(sheet) {
  const names = all(HTMLElement, ".map-name", sheet);
  for (const name of names) name.style.translate = "";
  const frame = (sheet.parentElement ?? sheet).getBoundingClientRect();
  const buttons = sheet.closest(".map-box")?.querySelector(".map-zoom")?.getBoundingClientRect();
  const markers = all(HTMLElement, ".avatar", sheet).map((each) => each.getBoundingClientRect());
  const taken = markers.map(({ x, y, width, height }) => new DOMRect(x, y, width, 1.5 * height));
  const boxes = names.map((each) => each.getBoundingClientRect());
  boxes.forEach((box, at) => {
    const a = fitted(box, markers[at], frame, buttons);
    const [across, down] = [a.x - box.x, a.y - box.y];
    if (across || down) names[at].style.translate = `${across}px ${down}px`;
    const crowded = taken.some((b, whose) => whose !== at && overlap(a, b));
    names[at].classList.toggle("crowded", crowded);
    if (!crowded) taken.push(a);
  });
}
