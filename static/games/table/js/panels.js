// Panels load when they are opened, and the socket keeps them up to date until they are closed.
//
// Opening one fetches its contents, and adds it to the list that the socket watches. The
// socket's first patch for a panel always has the whole body, so the fetched one is used only if it
// comes first. A panel that holds unsaved words stays watched while it is closed.
//
// A fold marked `data-panel` is watched in the same way while it is open, and the socket fills it.

import { all, byId } from "./dom.js";
import { drafts, hasWords } from "./drafts.js";
import { fieldsOnPage, here } from "./fields.js";
import { morphContents, parse } from "./morphing.js";
import { loadPanelStyles, stylesPending } from "./panel_styles.js";
import { afterPress } from "./patches.js";

const EVERY_PANEL = "*";
// The server's limit on a list of panels.
const MOST_PANELS = 16;
const NOTES = {
  loading: "Loading…",
  unavailable:
    "This cannot load without a connection. It will fill in by itself when that is back.",
  stale: "This is as it was when it was last open. It will catch up when the connection is back.",
};

/**
 * @typedef {object} PanelState
 * @property {Element[]} saved The nodes that it had when it was closed. Reusing them keeps its folds
 *   as they were, and lets it be reopened offline.
 * @property {boolean} requested Whether it has been fetched since it was opened.
 * @property {"hidden" | "shown" | null} stale Whether it holds those old nodes now. They are shown only offline.
 * @property {number} [scrollTop] Where it was scrolled to. A closed dialog forgets.
 * @property {boolean} [tabbedOut] Tab was pressed while it was loading, with nothing to move to.
 * @property {boolean} [settled] Its contents have come since it was opened.
 * @property {number} [revision] The screen's revision when the panel was last up to date.
 */

/** @type {WeakMap<HTMLDialogElement, PanelState>} */
const states = new WeakMap();

const dialogs = () => all(HTMLDialogElement, "#panels > dialog");

/** @param {ParentNode} within */
const folds = (within = document) => all(HTMLDetailsElement, "details[data-panel]", within);

/** @param {HTMLDialogElement} dialog */
const bodyOf = (dialog) => byId(`${dialog.id}-body`);

/** @param {HTMLDialogElement} dialog */
const contentsOf = (dialog) => all(Element, ":scope > :not(.panel-note)", bodyOf(dialog));

/**
 * The server gives this attribute to each body that it is not sending patches for.
 * @param {HTMLDialogElement} dialog
 */
const isLive = (dialog) => !bodyOf(dialog).hasAttribute("hx-morph-skip-children");

/** Until this is so, a field that is not on the page may yet be in a panel. */
export const allPanelsLoaded = () =>
  dialogs().every(isLive) && folds().every(({ id }) => !document.getElementById(`${id}-loading`));

/** @type {Set<string>} The keys of drafts whose fields were in no panel, and have not come back. */
const gone = new Set();

/** @param {string} key */
export const hasGone = (key) => gone.has(key);

/**
 * The panels that the socket should watch. Words whose field is not on the page, as after a
 * reload, need all of them for a moment: that finds the field, or proves that it has gone.
 */
export function panelsToWatch() {
  const fields = fieldsOnPage();
  const unsaved = drafts
    .entries()
    .filter(([, draft]) => hasWords(draft) && !draft.aside && draft.page === here)
    .map(([key]) => key);
  const missing = unsaved.filter((key) => !fields.has(key));
  for (const key of gone) if (!missing.includes(key)) gone.delete(key);
  if (missing.length && allPanelsLoaded()) for (const key of missing) gone.add(key);
  if (!missing.every(hasGone)) return [EVERY_PANEL];
  /** @param {HTMLDialogElement | HTMLDetailsElement} panel */
  const isNeeded = (panel) =>
    (panel.open && !stylesPending()) ||
    unsaved.some((key) => panel.contains(fields.get(key) ?? null));
  const needed = dialogs()
    .filter(isNeeded)
    .flatMap((dialog) => [dialog, ...folds(dialog).filter(isNeeded)]);
  return needed.length > MOST_PANELS ? [EVERY_PANEL] : needed.map(({ id }) => id);
}

/**
 * This page's path and query, asking for these panels.
 * @param {string[]} ids
 */
export function pathWithPanels(ids) {
  const query = new URLSearchParams(location.search);
  query.delete("panel");
  for (const id of ids) query.append("panel", id);
  return [location.pathname, String(query)].filter(Boolean).join("?");
}

/**
 * If an element is in an out-of-date panel, the revision that the panel shows. An autosave carries
 * it, so that words typed for one game are never saved into the next.
 * @param {Element} element
 */
export function staleRevision(element) {
  const dialog = element.closest("dialog");
  const state = dialog && states.get(dialog);
  return state?.stale ? state.revision : undefined;
}

/** @param {HTMLDialogElement} dialog */
export const isLoading = (dialog) => Boolean(dialog.querySelector(".panel-note[data-loading]"));

/** The notes are not the server's, so they are taken out while it patches the page. */
export function removePanelNotes() {
  for (const note of document.querySelectorAll(".panel-note")) note.remove();
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {PanelState} state
 */
function showNote(dialog, state) {
  const body = bodyOf(dialog);
  const present = body.querySelector(".panel-note");
  const offline = document.documentElement.classList.contains("offline");
  // Once shown, they stay until they are replaced: somebody may be typing in them.
  if (state.stale && offline) state.stale = "shown";
  body.toggleAttribute("data-stale", state.stale === "hidden");
  if (isLive(dialog) || !dialog.open || (!state.stale && contentsOf(dialog).length))
    return present?.remove();
  const text = state.stale === "shown" ? NOTES.stale : offline ? NOTES.unavailable : NOTES.loading;
  const note =
    present ??
    Object.assign(document.createElement("p"), { className: "empty panel-note", role: "status" });
  note.toggleAttribute("data-loading", !offline && state.stale !== "shown");
  if (note.textContent !== text) note.textContent = text;
  if (!present) body.prepend(note);
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {(html: string) => void} onAnswer
 */
async function request(dialog, onAnswer) {
  // With this header, a view sends a part of its page. With no connection, the socket will.
  const ids = [...folds(dialog).filter(({ open }) => open), dialog].map(({ id }) => id);
  const html = await fetch(pathWithPanels(ids), { headers: { "HX-Request": "true" } })
    .then((response) => (response.status === 200 ? response.text() : null))
    .catch(() => null);
  if (html !== null) afterPress(() => onAnswer(html));
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {PanelState} state
 * @param {() => void} onLoad
 */
function load(dialog, state, onLoad) {
  state.requested = true;
  if (state.saved.length) {
    bodyOf(dialog).replaceChildren(...state.saved.splice(0));
    state.stale = "hidden";
    dialog.scrollTop = state.scrollTop ?? 0;
  }
  request(dialog, (text) => {
    if (!dialog.isConnected || !dialog.open || isLive(dialog)) return;
    const body = bodyOf(dialog);
    state.stale = null;
    body.removeAttribute("data-stale");
    removePanelNotes();
    morphContents(body, parse(text));
    onLoad();
  });
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {PanelState} state
 */
function empty(dialog, state) {
  const contents = contentsOf(dialog);
  if (contents.length) state.saved = contents;
  bodyOf(dialog).replaceChildren();
  state.stale = null;
}

/**
 * Call after each patch, and when a dialog opens or closes or the connection changes.
 * @param {number | undefined} revision The one that the screen shows.
 * @param {() => void} onLoad Called when a fetch has filled a panel.
 */
export function updatePanels(revision, onLoad) {
  // A player who takes the chair needs them on the page itself.
  if (document.querySelector("#panels > [open], .for-gm")) loadPanelStyles()?.then(onLoad);
  for (const dialog of dialogs()) {
    const state = states.get(dialog) ?? { saved: [], requested: false, stale: null };
    states.set(dialog, state);
    if (isLive(dialog)) [state.saved, state.stale] = [[], null];
    else if (!dialog.open) empty(dialog, state);
    else if (!state.requested && !stylesPending()) load(dialog, state, onLoad);
    if (!dialog.open) state.requested = false;
    if (!state.stale && !state.saved.length) state.revision = revision;
    showNote(dialog, state);
    // Browsers honour `autofocus` only as a dialog opens, when a panel is still empty.
    const settled = dialog.open && !isLoading(dialog);
    if (settled && !state.settled) all(HTMLElement, "[autofocus]", dialog)[0]?.focus();
    state.settled = settled;
    if (state.tabbedOut && !isLoading(dialog)) {
      state.tabbedOut = false;
      all(HTMLElement, "input, textarea, select, button", bodyOf(dialog))[0]?.focus();
    }
  }
}

addEventListener(
  "scroll",
  ({ target }) => {
    if (!(target instanceof HTMLDialogElement && target.open)) return;
    const state = states.get(target);
    if (state) state.scrollTop = target.scrollTop;
  },
  { capture: true, passive: true },
);

addEventListener("keydown", ({ key }) => {
  if (key !== "Tab") return;
  for (const state of dialogs()
    .filter(isLoading)
    .map((each) => states.get(each)))
    if (state) state.tabbedOut = true;
});
