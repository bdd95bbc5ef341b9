// Fits the shared screen's columns again whenever their contents or the window change.

import { all, byId } from "../dom.js";
import { Column } from "./column.js";

// Anything narrower is a phone or a tablet, and scrolls. wide.css has the same query.
const wide = matchMedia("screen and (min-width: 60rem)");
/** @type {WeakMap<HTMLElement, Column>} */
const columns = new WeakMap();
let frame = 0;

/**
 * Open every fold and undo every ellipsis. CSS cannot select by `text-overflow`, so those are marked.
 * @param {HTMLElement} app
 */
function revealText(app) {
  for (const fold of app.querySelectorAll("details")) fold.open = true;
  const cut = [...app.querySelectorAll("*")].filter(
    (each) => getComputedStyle(each).textOverflow === "ellipsis",
  );
  for (const each of cut) each.toggleAttribute("data-wraps", true);
}

/**
 * As many of the newest entries as fit whole. The very newest always shows, even at a cost in scale.
 * @param {Column} column
 */
function fitAroundJournal(column) {
  const [newest, ...older] = all(HTMLElement, ".journal .entry", column.element);
  newest?.removeAttribute("hidden");
  for (const entry of older) entry.hidden = true;
  column.fit();
  if (column.pages > 1) return;
  for (const entry of older) {
    entry.hidden = false;
    entry.hidden = column.overflows;
    if (entry.hidden) break;
  }
}

/** @param {string} id */
function column(id) {
  const element = byId(id);
  const found = columns.get(element) ?? new Column(element);
  columns.set(element, found);
  return found;
}

function fit() {
  const app = byId("app");
  const [cast, stage, side] = ["cast", "stage", "side"].map(column);
  app.classList.add("measuring");
  revealText(app);
  if (wide.matches) {
    // The stage has the height that the cast leaves.
    cast.fit();
    cast.trim();
    stage.fit();
    if (stage.pages > 1) {
      cast.shrink();
      stage.fit();
    }
    fitAroundJournal(side);
  } else {
    for (const each of [cast, stage, side]) each.release();
    for (const entry of all(HTMLElement, ".entry", app)) entry.hidden = false;
  }
  app.classList.remove("measuring");
  for (const each of [cast, stage, side]) each.turner.follow(each.pages);
}

function fitBeforePaint() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fit);
}

addEventListener("patched", fitBeforePaint);
addEventListener("resize", fitBeforePaint);
// A picture or a game's stylesheet. Their load events do not bubble.
document.addEventListener("load", fitBeforePaint, true);
document.fonts.addEventListener("loadingdone", fitBeforePaint);
fit();
