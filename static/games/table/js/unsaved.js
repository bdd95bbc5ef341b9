// Shows what is not stored yet: marked in its form, or listed in the tray if its field has gone.

import { copyOf, copyText, one } from "./dom.js";
import { drafts, hasWords } from "./drafts.js";
import { drafted, forms, here, fieldsOnPage } from "./fields.js";
import { allPanelsLoaded, hasGone } from "./panels.js";

/** @import { Draft } from "./types.js" */

const tray = one(HTMLDetailsElement, "#tray");
/** @type {Map<HTMLFormElement, HTMLElement>} */
const notes = new Map();
let listed = "[]";

// The notes are not the server's, so they are taken out while it patches the page.
export function removeNotes() {
  for (const note of notes.values()) note.remove();
  notes.clear();
}

/**
 * @param {HTMLFormElement} form
 * @param {Set<string>} waiting
 * @param {() => void} redraw
 */
function markForm(form, waiting, redraw) {
  const { autosave, edit } = form.dataset;
  const unsent = drafted(form).filter(({ draft }) => !draft.kept && draft.value !== draft.base);
  const stuck = unsent.filter(({ key, draft }) =>
    autosave === undefined ? !waiting.has(key) : draft.why,
  );
  for (const field of form.querySelectorAll(".unsaved, .saving"))
    field.classList.remove("unsaved", "saving");
  for (const { field } of unsent) field.classList.add("saving");
  if (edit === undefined || !stuck.length) {
    notes.get(form)?.remove();
    notes.delete(form);
    return;
  }
  for (const { field } of stuck) field.classList.add("unsaved");
  const note = notes.get(form) ?? copyOf(one(HTMLTemplateElement, "#unsaved-note"));
  if (!notes.has(form)) form.after(note);
  notes.set(form, note);
  one(HTMLElement, "span", note).textContent = `Not saved. ${stuck[0].draft.why ?? ""}`;
  one(HTMLElement, "button", note).onclick = () => {
    for (const { key } of stuck) drafts.delete(key);
    redraw();
  };
}

/** @param {[string, Draft]} entry */
function trayItem([, draft]) {
  const item = copyOf(one(HTMLTemplateElement, "#tray-item"));
  const box = one(HTMLTextAreaElement, "textarea", item);
  one(HTMLElement, "b", item).textContent = draft.label;
  one(HTMLElement, "span", item).textContent = draft.why || "Its box has gone from the page.";
  if (!draft.value) one(HTMLElement, ".row", item).remove();
  box.value = String(draft.value);
  const copy = item.querySelector("button");
  copy?.addEventListener("click", () => copyText(box, copy));
  return item;
}

/**
 * @param {Set<string>} waiting
 * @param {() => void} redraw
 */
function fillTray(waiting, redraw) {
  const [present, complete] = [fieldsOnPage(), allPanelsLoaded()];
  /** @param {[string, Draft]} entry */
  const stranded = ([key, draft]) =>
    (complete || hasGone(key)) &&
    hasWords(draft) &&
    draft.page === here &&
    !present.has(key) &&
    !waiting.has(key);
  const items = drafts.entries().filter((each) => each[1].aside || stranded(each));
  const contents = JSON.stringify(items);
  if (contents === listed) return;
  listed = contents;
  one(HTMLElement, "ul", tray).replaceChildren(...items.map(trayItem));
  tray.hidden = !items.length;
  tray.open = true;
  one(HTMLElement, ":scope > button", tray).onclick = () => {
    for (const [key] of items) drafts.delete(key);
    redraw();
  };
}

/**
 * @param {Set<string>} waiting The keys of the drafts that unanswered taps carry.
 * @param {() => void} redraw Called when drafts are discarded.
 */
export function showUnsaved(waiting, redraw) {
  for (const form of forms()) markForm(form, waiting, redraw);
  fillTray(waiting, redraw);
}
