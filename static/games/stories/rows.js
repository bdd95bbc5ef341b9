// A row that this device has just added takes the focus, ready to be typed in.

import { targetOf } from "../table/js/dom.js";

let adding = false;

addEventListener("click", (event) => {
  adding = Boolean(targetOf(event).closest(`[data-tap*='"stories.add"']`));
});
// Somebody who has gone on to type elsewhere is left there.
addEventListener("input", () => (adding = false));

addEventListener("patched", (event) => {
  const { added } = /** @type {CustomEvent<{ added: Element[] }>} */ (event).detail;
  const field = added
    .find((each) => each.matches(".written-row"))
    ?.querySelector("input, select, textarea");
  if (!adding || !(field instanceof HTMLElement)) return;
  adding = false;
  field.focus();
});
