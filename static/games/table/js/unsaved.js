// What is not stored looks so: in its form while it has one, and otherwise in the tray.

import { drafts, hasWords } from "./drafts.js";
import { drafted, forms, here, fieldsOnPage } from "./fields.js";
import { allPanelsLoaded } from "./panels.js";

const tray = document.getElementById("tray");
const notes = new Map();
let listed = "[]";

const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

// The notes are not the server's, so they stand aside while it patches the page.
export function removeNotes() {
  for (const note of notes.values()) note.remove();
  notes.clear();
}

function markForm(form, waiting, redraw) {
  const { autosave, edit } = form.dataset;
  const unsent = drafted(form).filter(([, , draft]) => !draft.kept && draft.value !== draft.base);
  const stuck = unsent.filter(([, key, draft]) => (autosave === undefined ? !waiting.has(key) : draft.why));
  for (const field of form.querySelectorAll(".unsaved, .saving")) field.classList.remove("unsaved", "saving");
  for (const [field] of unsent) field.classList.add("saving");
  if (edit === undefined || !stuck.length) {
    notes.get(form)?.remove();
    notes.delete(form);
    return;
  }
  for (const [field] of stuck) field.classList.add("unsaved");
  if (!notes.has(form)) form.after(notes.set(form, copyOf("unsaved-note")).get(form));
  const note = notes.get(form);
  note.querySelector("span").textContent = `Not saved. ${stuck[0][2].why ?? ""}`;
  note.querySelector("button").onclick = () => {
    for (const [, key] of stuck) drafts.delete(key);
    redraw();
  };
}

function trayItem([, draft]) {
  const item = copyOf("tray-item");
  const box = item.querySelector("textarea");
  item.querySelector("b").textContent = draft.label;
  item.querySelector("span").textContent = draft.why || "Its box has gone from the page.";
  if (!draft.value) item.querySelector(".row").remove();
  box.value = draft.value;
  // A page on plain HTTP has no clipboard API.
  item.querySelector("button")?.addEventListener("click", ({ currentTarget }) => {
    box.select();
    if (document.execCommand("copy")) currentTarget.textContent = "Copied";
  });
  return item;
}

function fillTray(waiting, redraw) {
  const [present, complete] = [fieldsOnPage(), allPanelsLoaded()];
  const stranded = ([key, draft]) => complete && hasWords(draft) && draft.page === here && !present.has(key) && !waiting.has(key);
  const items = drafts.entries().filter((each) => each[1].aside || stranded(each));
  const contents = JSON.stringify(items);
  if (contents === listed) return;
  listed = contents;
  tray.querySelector("ul").replaceChildren(...items.map(trayItem));
  tray.hidden = !items.length;
  tray.open = true;
  tray.querySelector(":scope > button").onclick = () => {
    for (const [key] of items) drafts.delete(key);
    redraw();
  };
}

// `waiting` are the keys of the drafts that are on their way to the server.
export function showUnsaved(waiting, redraw) {
  for (const form of forms()) markForm(form, waiting, redraw);
  fillTray(waiting, redraw);
}
