// Fits the shared screen's columns again whenever their contents or the window change.

import { Column } from "./column.js";

// Anything narrower is in somebody's hand, and scrolls. table.css has the same query.
const wide = matchMedia("screen and (min-width: 60rem)");
const columns = new WeakMap();
let frame;

// Stylesheets share their ellipses with phones, and no selector can find one, so they are marked.
function revealText(app) {
  for (const fold of app.querySelectorAll("details")) fold.open = true;
  const cut = [...app.querySelectorAll("*")].filter((each) => getComputedStyle(each).textOverflow === "ellipsis");
  for (const each of cut) each.toggleAttribute("data-wraps", true);
}

// As many of the newest entries as fit whole. The very newest always shows, even at a cost in scale.
function fitAroundJournal(column) {
  const [newest, ...older] = column.element.querySelectorAll(".journal .entry");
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

function column(id) {
  const element = document.getElementById(id);
  if (!columns.has(element)) columns.set(element, new Column(element));
  return columns.get(element);
}

function fit() {
  const app = document.getElementById("app");
  const [cast, stage, side] = ["cast", "stage", "side"].map(column);
  app.classList.add("measuring");
  revealText(app);
  if (wide.matches) {
    // The stage has the height that the cast leaves.
    cast.fit();
    cast.trim();
    stage.fit();
    if (stage.pages > 1) {
      cast.giveWay();
      stage.fit();
    }
    fitAroundJournal(side);
  } else {
    for (const each of [cast, stage, side]) each.release();
    for (const entry of app.querySelectorAll(".entry")) entry.hidden = false;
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
