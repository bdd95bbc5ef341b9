// The More dialog has a copy of the whole menu, made only while it is open: otherwise every
// change of phase would have two menus to parse and morph.

import { all, byId, focused } from "./dom.js";

let copied = "";

export function fillMenu() {
  const holder = document.querySelector("#more[open] .whole-menu");
  if (!holder) return;
  if (holder.firstChild && copied === byId("menu").dataset.v) return;
  copied = byId("menu").dataset.v ?? "";
  const items = [...document.querySelectorAll(".menu > :not(.more)")];
  const chosen = focused()?.id;
  holder.replaceChildren(...items.map((each) => each.cloneNode(true)));
  for (const copy of all(HTMLElement, ":scope > *", holder)) {
    copy.id += "-copy";
    if (copy.id === chosen) copy.focus();
  }
}
