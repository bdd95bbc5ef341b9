// Fingers, a mouse and a wheel on a picture's window: taps, strokes, panning and pinching.

/** @import { Spot } from "./camera.js" */
/** @import { Picture } from "./picture.js" */

// A finger wanders this many pixels during a tap.
const SLOP = 6;
const WHEEL = 0.002;
// A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps.
const PINCH_WHEEL = 0.01;

/**
 * @param {Spot} a
 * @param {Spot} b
 */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * @param {Spot} start
 * @param {Spot} now
 */
export const isDrag = (start, now) => distance(start, now) > SLOP;

export const mayAnimate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Picture} picture */
export function followGestures(picture) {
  const { camera } = picture;
  const { frame } = camera;
  /** @type {Map<number, PointerEvent>} Where each finger is. */
  const fingers = new Map();
  /** @type {"tap" | "stroke" | "pan"} What they are doing. */
  let doing = "tap";

  frame.addEventListener("pointerdown", (event) => {
    const { tools } = picture;
    if (tools?.mover.under(event) || event.button > 1) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, event);
    frame.setPointerCapture(event.pointerId);
    tools?.brush.cancel();
    // A second finger, or the middle button, pans whichever tool is in hand.
    if (fingers.size > 1 || event.button) doing = "pan";
    else
      doing = camera.covers(event) && tools?.beginStroke(camera.pointAt(event)) ? "stroke" : "tap";
  });

  frame.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last || (doing === "tap" && !isDrag(last, event))) return;
    fingers.set(event.pointerId, event);
    if (doing === "stroke") return picture.tools?.brush.move(camera.pointAt(event));
    doing = "pan";
    const other = [...fingers.values()].find((each) => each !== event);
    if (other) {
      const stretch = distance(event, other) / (distance(last, other) || 1);
      camera.zoomBy(stretch, camera.pointAt(midway(last, other)));
    }
    camera.panBy(
      (event.clientX - last.clientX) / fingers.size,
      (event.clientY - last.clientY) / fingers.size,
    );
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
    frame.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      if (type === "pointercancel") picture.tools?.brush.cancel();
      else if (doing === "stroke") picture.tools?.brush.end();
      else if (doing === "tap" && camera.covers(event)) picture.tap(camera.pointAt(event));
      picture.update();
    });

  frame.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !picture.isLarge) return;
      event.preventDefault();
      const steps = event.deltaY * (event.ctrlKey ? PINCH_WHEEL : WHEEL);
      camera.zoomBy(2 ** -Math.max(-0.5, Math.min(0.5, steps)), camera.pointAt(event));
    },
    { passive: false },
  );
}

/**
 * @param {Spot} a
 * @param {Spot} b
 */
const midway = (a, b) => ({
  clientX: (a.clientX + b.clientX) / 2,
  clientY: (a.clientY + b.clientY) / 2,
});
