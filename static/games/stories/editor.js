// A row that this device has just added takes the focus, as does the title of a blank page; and a
// printout or a file waits for the last keys to be saved.

import { all, targetOf } from "../table/js/dom.js";

let adding = false;
/** @type {string | undefined} */
let wanted;

const isSaving = () => Boolean(document.querySelector(".stage .saving:not(.unsaved)"));

const [title] = all(HTMLInputElement, ".stage .for-title input");
if (title && !title.value && document.activeElement === document.body && !scrollY)
  title.focus({ preventScroll: true });

addEventListener("click", (event) => {
  adding = Boolean(targetOf(event).closest(`[data-tap*='"stories.add"']`));
  const link = targetOf(event).closest("[data-once-saved]");
  wanted = link instanceof HTMLAnchorElement && isSaving() ? link.href : undefined;
  if (wanted) event.preventDefault();
});
// Somebody who has gone on to type elsewhere is left there.
addEventListener("input", () => ([adding, wanted] = [false, undefined]));

addEventListener("patched", () => {
  if (!wanted || isSaving()) return;
  location.assign(wanted);
  wanted = undefined;
});

addEventListener("patched", (event) => {
  const { added } = /** @type {CustomEvent<{ added: Element[] }>} */ (event).detail;
  const field = added
    .find((each) => each.matches(".written-row"))
    ?.querySelector("input, select, textarea");
  if (!adding || !(field instanceof HTMLElement)) return;
  adding = false;
  field.focus();
});
