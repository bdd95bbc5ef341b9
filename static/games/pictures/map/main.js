// Pictures and maps on a live screen. This is loaded only once the page has one.

import { all, targetOf } from "../../table/js/dom.js";
import { markLargeView, Picture } from "./picture.js";

/** @import { Tools } from "./tools.js" */

/** @type {WeakMap<HTMLElement, Picture>} */
const pictures = new WeakMap();
/** @type {typeof Tools | undefined} */
let GmTools;

function onPage() {
  return all(HTMLElement, "figure.map").map((figure) => {
    const picture = pictures.get(figure) ?? new Picture(figure);
    pictures.set(figure, picture);
    // They stay if the chair moves, and do nothing until it comes back.
    if (GmTools && figure.querySelector(".map-tools")) picture.tools ??= new GmTools(picture);
    return picture;
  });
}

function catchUp() {
  for (const picture of onPage()) picture.catchUp();
  markLargeView();
}

function stepBack() {
  for (const picture of onPage()) picture.stepBack();
}

/**
 * Only the GM's screen loads these.
 * @param {typeof Tools} tools
 */
export function equip(tools) {
  GmTools = tools;
  catchUp();
}

addEventListener("patched", catchUp);
addEventListener("keydown", ({ key }) => key === "Escape" && stepBack());
// What an alert leads to is behind the large view. Capturing leaves it before the alert scrolls.
addEventListener("click", (event) => targetOf(event).closest(".alert a") && stepBack(), true);
catchUp();
