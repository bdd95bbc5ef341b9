// Somebody in mid-sentence may not see their box go, or a dialog take the focus. The keys that
// follow still go to that box, and never to a shortcut, a button or the page's scrolling.

import { targetOf } from "./dom.js";

/** @import { TextBox } from "./types.js" */

const PAUSE = 2000;
/** @type {TextBox | null} The box last typed in. */
let box = null;
let lastKey = 0;

const isTyping = () => performance.now() - lastKey < PAUSE;

/**
 * @param {TextBox} box
 * @param {string} key
 */
function forward(box, key) {
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  if (key === "Backspace")
    box.setRangeText("", Math.max(0, start - Number(start === end)), end, "end");
  else if (key !== "Enter") box.setRangeText(key, start, end, "end");
  else if (box.type === "textarea") box.setRangeText("\n", start, end, "end");
}

/** @param {(box: TextBox) => void} onInput Stands in for the event, which a box that has left the page cannot send. */
export function followTyping(onInput) {
  addEventListener("input", ({ target }) => {
    const isBox =
      target instanceof HTMLTextAreaElement ||
      (target instanceof HTMLInputElement && target.type === "text");
    if (isBox) [box, lastKey] = [target, performance.now()];
  });
  addEventListener("pointerdown", () => (box = null), true);
  addEventListener(
    "keydown",
    (event) => {
      const [key, target] = [event.key, targetOf(event)];
      if (
        ["Tab", "Escape"].includes(key) ||
        (key === "Enter" && target === box && box.type === "text")
      )
        box = null;
      const writes =
        ([...key].length === 1 || ["Backspace", "Enter"].includes(key)) &&
        !event.ctrlKey &&
        !event.metaKey;
      if (!writes || !box || !isTyping() || target.matches("input, textarea")) return;
      event.preventDefault();
      event.stopPropagation();
      lastKey = performance.now();
      forward(box, key);
      onInput(box);
    },
    true,
  );
}
