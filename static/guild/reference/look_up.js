// Opens the reference over the page: `data-look-up="key"` for an entry, and with no key the search.
// Each entry has a dialog of its own, so closing it leaves what was under it just as it was.

import { copyOf, one, targetOf } from "../../games/table/js/dom.js";
import { loadHtmx } from "../../games/table/js/lazy_htmx.js";
import { loadPanelStyles } from "../../games/table/js/panel_styles.js";
import { prefers } from "../../games/table/js/preferences.js";

const UNAVAILABLE = "This cannot load without a connection. Close it, and try again.";
const WARM_UP_AFTER = 3000;
const template = one(HTMLTemplateElement, "#look-up-template");
const base = template.dataset.base ?? "";
/** @type {HTMLDialogElement | undefined} It is kept, with what was typed and found. */
let search;

/** @param {string} path */
function open(path) {
  const dialog = /** @type {HTMLDialogElement} */ (copyOf(template));
  const body = one(HTMLElement, ".modal-body", dialog);
  document.body.append(dialog);
  dialog.showModal();
  const ask = () => htmx.ajax("GET", base + path, { source: body, swap: "innerHTML" });
  Promise.all([loadHtmx(), loadPanelStyles()])
    .then(ask, () => {})
    .finally(() => {
      const note = body.querySelector("[data-loading]");
      if (note) note.textContent = UNAVAILABLE;
    });
  return dialog;
}

function openSearch() {
  // The reference's own page has it already.
  if (!search && document.querySelector("#reference-search"))
    return one(HTMLInputElement, "[name=q]").select();
  if (search?.querySelector("form")) {
    // Closed first, so that it comes to the top.
    search.close();
    search.showModal();
    return one(HTMLInputElement, "[name=q]", search).select();
  }
  search?.close();
  search = open("");
  search.classList.add("searching");
}

/** @param {string} key */
function openEntry(key) {
  const dialog = open(`entry/?${new URLSearchParams({ key })}`);
  dialog.addEventListener("close", () => dialog.remove());
}

addEventListener("click", (event) => {
  const opener = targetOf(event).closest(`[data-look-up], .app a[href="${base}"]`);
  if (!(opener instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.detail > 1) return;
  if (opener.matches("#more a")) opener.closest("dialog")?.close();
  if (opener.dataset.lookUp) openEntry(opener.dataset.lookUp);
  else openSearch();
});

// An outage's page, or the one for a lost seat, must not take the place of an entry or of the hits.
document.addEventListener("htmx:after:request", (event) => {
  const { sourceElement, response } = event.detail.ctx;
  if (response.status !== 200 && sourceElement.closest(".look-up")) event.preventDefault();
});

/**
 * @param {HtmxRequest | undefined} request
 * @param {boolean} reached
 */
function showReach(request, reached) {
  const note = document.querySelector("[data-unreachable]");
  if (note instanceof HTMLElement && request?.sourceElement.matches("#reference-search"))
    note.hidden = reached;
}

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) =>
  showReach(ctx, ctx.response.status === 200),
);
document.addEventListener("htmx:error", ({ detail: { ctx } }) => showReach(ctx, false));

addEventListener("keydown", (event) => {
  const busy = targetOf(event).closest("input, select, textarea, dialog");
  if (event.key !== "/" || busy || event.ctrlKey || event.metaKey || !prefers("keys")) return;
  event.preventDefault();
  openSearch();
});

// The server reads the library on first use. Asking now means that nobody waits for it in a fight.
setTimeout(() => fetch(`${base}hits/`, { method: "HEAD" }).catch(() => {}), WARM_UP_AFTER);
