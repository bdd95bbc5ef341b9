// Dragging across a scene's map sets the four sliders beside it, which save as any field does.

import { one, targetOf } from "../table/js/dom.js";

/**
 * Where a pointer is on the map, as percentages across and down.
 * @param {SVGSVGElement} map
 * @param {PointerEvent} event
 */
function pointOn(map, { clientX, clientY }) {
  const box = one(SVGImageElement, "image", map).getBoundingClientRect();
  return [(clientX - box.left) / box.width, (clientY - box.top) / box.height].map((fraction) =>
    Math.round(100 * Math.min(1, Math.max(0, fraction))),
  );
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
const edgesBetween = ([x1, y1], [x2, y2]) => ({
  left: Math.min(x1, x2),
  top: Math.min(y1, y2),
  right: Math.max(x1, x2),
  bottom: Math.max(y1, y2),
});

/**
 * @param {SVGSVGElement} map
 * @param {ReturnType<typeof edgesBetween>} edges
 */
function outline(map, { left, top, right, bottom }) {
  const rectangle = { x: left, y: top, width: right - left, height: bottom - top };
  for (const [name, percent] of Object.entries(rectangle))
    one(SVGRectElement, "rect", map).setAttribute(name, `${percent}%`);
}

addEventListener("pointerdown", (down) => {
  const map = targetOf(down).closest("svg.area");
  const form = map?.closest("form");
  if (!(map instanceof SVGSVGElement) || !form) return;
  const from = pointOn(map, down);
  /** @type {ReturnType<typeof edgesBetween> | undefined} */
  let dragged;
  map.setPointerCapture(down.pointerId);
  map.onpointermove = (event) => {
    const edges = edgesBetween(from, pointOn(map, event));
    if (edges.left < edges.right && edges.top < edges.bottom) outline(map, (dragged = edges));
  };
  map.onpointerup = map.onpointercancel = () => {
    map.onpointermove = map.onpointerup = map.onpointercancel = null;
    for (const [name, percent] of Object.entries(dragged ?? {})) {
      const slider = one(HTMLInputElement, `[name=${name}]`, form);
      slider.value = String(percent);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
});
