// Panels load when they are opened, and the socket keeps them up to date until they are closed.
//
// Opening one asks htmx for its contents, and adds it to the list that the socket watches. The
// socket's first patch for a panel always has the whole body, so htmx's answer is used only if it
// comes first. A panel that holds unsaved words stays watched while it is closed.

import { drafts, hasWords } from "./drafts.js";
import { fieldsOnPage, here } from "./fields.js";
import { whenHandsAreOff } from "./patches.js";

const EVERY_PANEL = "*";
// The server's limit on a list of panels.
const MOST_PANELS = 16;
const NOTES = {
  loading: "Loading…",
  unavailable: "This cannot load without a connection. It will fill in by itself when that is back.",
  stale: "This is as it was when it was last open. It will catch up when the connection is back.",
};

// By panel: the nodes that it had when it was closed, to reopen it offline with its folds as they were.
const putAway = new Map();
// By panel: the revision that the screen had when the panel was last up to date.
const revisions = new Map();
// The open panels that htmx has been asked for, and those that show their old nodes meanwhile.
const requested = new Set();
const stale = new Set();

const dialogs = () => [...document.querySelectorAll("#panels > dialog")];
const bodyOf = (dialog) => document.getElementById(`${dialog.id}-body`);
// The server gives this attribute to each body that it is not sending patches for.
const isLive = (dialog) => !bodyOf(dialog).hasAttribute("hx-morph-skip-children");

// Until this is so, a field that is not on the page may yet be in a panel.
export const allPanelsLoaded = () => dialogs().every(isLive);

// The panels that the socket should watch. Words whose field is nowhere to be seen, as after a
// reload, need all of them: that finds the field, or proves that it has gone.
export function panelsToWatch() {
  const fields = fieldsOnPage();
  const unsaved = drafts.entries().filter(([, draft]) => hasWords(draft) && !draft.aside && draft.page === here);
  if (unsaved.some(([key]) => !fields.has(key))) return [EVERY_PANEL];
  const needed = dialogs().filter((dialog) => dialog.open || unsaved.some(([key]) => dialog.contains(fields.get(key))));
  return needed.length > MOST_PANELS ? [EVERY_PANEL] : needed.map(({ id }) => id);
}

// This page's path and query, asking for these panels.
export function pathWithPanels(ids) {
  const query = new URLSearchParams(location.search);
  query.delete("panel");
  for (const id of ids) query.append("panel", id);
  return [location.pathname, String(query)].filter(Boolean).join("?");
}

// If an element is in an out-of-date panel, the revision that it shows, by which the server judges lateness.
export function staleRevision(element) {
  const id = element.closest("dialog")?.id;
  return stale.has(id) ? revisions.get(id) : undefined;
}

// The notes are not the server's, so they are taken out while it patches the page.
export function removePanelNotes() {
  for (const note of document.querySelectorAll(".panel-note")) note.remove();
}

function showNote(dialog) {
  const body = bodyOf(dialog);
  const present = body.querySelector(".panel-note");
  const isStale = stale.has(dialog.id);
  const isEmpty = !body.querySelector(":scope > :not(.panel-note)");
  body.toggleAttribute("data-stale", isStale);
  if (isLive(dialog) || !dialog.open || !(isStale || isEmpty)) return present?.remove();
  const offline = document.documentElement.classList.contains("offline");
  const text = offline ? (isStale ? NOTES.stale : NOTES.unavailable) : NOTES.loading;
  const note = present ?? Object.assign(document.createElement("p"), { className: "empty panel-note", role: "status" });
  if (note.textContent !== text) note.textContent = text;
  if (!present) body.prepend(note);
}

function request(dialog, onLoad) {
  // The head has no fields, which htmx would send along.
  const source = document.getElementById(`${dialog.id}-head`);
  const onAnswer = ({ detail: { ctx } }) => {
    if (ctx.response.status !== 200) return;
    whenHandsAreOff(() => {
      if (!dialog.isConnected || !dialog.open || isLive(dialog)) return;
      const body = bodyOf(dialog);
      stale.delete(dialog.id);
      body.removeAttribute("data-stale");
      removePanelNotes();
      htmx.swap({ text: ctx.text, target: body, swap: "innerMorph", sourceElement: body });
      onLoad();
    });
  };
  source.addEventListener("htmx:after:request", onAnswer, { once: true });
  htmx.ajax("GET", pathWithPanels([dialog.id]), { source, swap: "none" }).finally(() => {
    source.removeEventListener("htmx:after:request", onAnswer);
  });
}

function load(dialog, onLoad) {
  requested.add(dialog.id);
  if (putAway.has(dialog.id)) {
    bodyOf(dialog).replaceChildren(...putAway.get(dialog.id));
    putAway.delete(dialog.id);
    stale.add(dialog.id);
  }
  request(dialog, onLoad);
}

function empty(dialog) {
  const body = bodyOf(dialog);
  const nodes = [...body.querySelectorAll(":scope > :not(.panel-note)")];
  if (nodes.length) putAway.set(dialog.id, nodes);
  body.replaceChildren();
  stale.delete(dialog.id);
}

// Call after each patch, and when a dialog opens or closes. `revision` is the one that the screen
// shows, and `onLoad` is called when htmx has filled a panel.
export function updatePanels(revision, onLoad) {
  const present = dialogs();
  for (const id of [...putAway.keys(), ...requested]) {
    if (present.some((dialog) => dialog.id === id)) continue;
    for (const each of [putAway, revisions, requested, stale]) each.delete(id);
  }
  for (const dialog of present) {
    if (isLive(dialog)) {
      for (const each of [putAway, stale]) each.delete(dialog.id);
    } else if (!dialog.open) empty(dialog);
    else if (!requested.has(dialog.id)) load(dialog, onLoad);
    if (!dialog.open) requested.delete(dialog.id);
    if (!stale.has(dialog.id) && !putAway.has(dialog.id)) revisions.set(dialog.id, revision);
    showNote(dialog);
  }
}
