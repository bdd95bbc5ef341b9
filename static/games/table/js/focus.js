// A pause takes the focus from everyone, and gives it back when play goes on.

import { focused } from "./dom.js";

/** @type {HTMLElement | null} */
let beforePause = null;
// As the latest patch began. The one that ends a pause fills the fields before the focus is back.
let wasPaused = false;

const isPaused = () => Boolean(document.querySelector(".pause"));

/** Call before a patch. Returns what has the focus, or had it when the pause began. */
export function rememberFocus() {
  wasPaused = isPaused();
  if (!wasPaused) beforePause = focused();
  return beforePause;
}

/**
 * Whether a field has the focus, or is to have it back. The server's copy of its text, which is
 * trimmed, must not then replace it: that would lose the caret and the space before the next word.
 * @param {Element} field
 */
export const isInUse = (field) =>
  field === document.activeElement || (field === beforePause && (wasPaused || isPaused()));
