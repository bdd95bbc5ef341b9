// The More dialog has a copy of the whole menu, made only while it is open: otherwise every
// change of phase would have two menus to parse and morph.

import { byId } from "./dom.js";

let copied = "";

export function fillMenu() {
  const holder = document.querySelector("#more[open] .whole-menu");
  if (!holder) return;
  // Copying again would take away the focus.
  if (holder.firstChild && copied === byId("menu").dataset.v) return;
  copied = byId("menu").dataset.v ?? "";
  const items = [...document.querySelectorAll(".menu > :not(.more)")];
  holder.replaceChildren(...items.map((each) => each.cloneNode(true)));
  for (const copy of holder.children) copy.removeAttribute("id");
}
