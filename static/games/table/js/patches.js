// Apply the server's patches without disturbing anyone.

import { all, byId, focused, one, targetOf } from "./dom.js";
import { rememberFocus } from "./focus.js";
import { morph, parse } from "./morphing.js";

/** @import { Patch } from "./types.js" */

const LONGEST_PRESS = 1500;
// Proxies refuse a URL of over 8 KB.
const LONGEST_LIST = 6000;
/** @type {(() => void)[]} */
const held = [];
// A timer, while a finger is down.
let pressing = 0;

/**
 * Delay a change while a finger is on a control, so that what it lifts from is what it chose.
 * @param {() => void} work
 */
export function afterPress(work) {
  if (pressing) held.push(work);
  else work();
}

/** @param {number} delay */
function release(delay) {
  clearTimeout(pressing);
  pressing = setTimeout(() => {
    pressing = 0;
    for (const work of held.splice(0)) work();
  }, delay);
}

addEventListener(
  "pointerdown",
  (event) => targetOf(event).closest("button, a, label, summary") && release(LONGEST_PRESS),
  true,
);
addEventListener("pointerup", () => pressing && release(100), true);
for (const event of ["click", "pointercancel"])
  addEventListener(event, () => pressing && release(0), true);

/**
 * The fingerprints of the regions on the page, so that a new connection sends only the others.
 * See games/table/screens/recalling.py.
 */
export function fingerprints() {
  // The server cannot know of a patch that is waiting, or of what is in a panel that it left empty.
  if (held.length) return "";
  const stacks = all(HTMLElement, "[data-v]:not([hx-morph-skip-children])")
    .map((stack) => [stack, ...all(HTMLElement, ":scope > [data-v]", stack)])
    .filter((regions) => regions.length > 1);
  const listed = stacks
    .map((regions) => regions.map(({ dataset }) => dataset.v).join(""))
    .join(".");
  return listed.length > LONGEST_LIST ? "" : listed;
}

/** @param {string} html */
const region = (html) => one(Element, "*", parse(html));

/**
 * Give an element these children, leaving in place those that it has. Returns the new ones.
 * @param {Element} parent
 * @param {(string | number)[]} children
 */
function arrange(parent, children) {
  const present = new Map([...parent.children].map((child) => [child.id, child]));
  /** @type {[Element, Element][]} */
  const outdated = [];
  const wanted = children.flatMap((child) => {
    if (typeof child === "number") return [...present.values()].slice(0, child);
    const element = present.get(child) ?? region(child);
    // A new connection cannot tell a changed child from a new one. Somebody may be typing in it.
    const known = present.get(element.id) ?? element;
    if (known !== element) outdated.push([known, element]);
    return known;
  });
  for (const child of present.values()) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
  for (const [child, fresh] of outdated) morph(child, fresh);
  return wanted.filter((child) => !present.has(child.id));
}

const headlines = () => [...document.querySelectorAll(".stage :is(.result, [data-headline])")];

// Call before a patch. What it returns scrolls to any result that the patch brought.
export function watchHeadlines() {
  const known = headlines().map(({ id }) => id);
  return () => {
    const headline = headlines().find(({ id }) => !known.includes(id));
    headline?.scrollIntoView({ block: "nearest" });
    // If there is no room for all of it, its result comes first.
    headline?.querySelector(".result")?.scrollIntoView({ block: "nearest" });
  };
}

const games = () =>
  document
    .querySelector(".app")
    ?.className.match(/game-\S+/g)
    ?.join();

// Call before a patch. If another game then has the page, what it returns goes to its top.
export function watchGame() {
  const before = games();
  return () => games() === before || scrollTo(0, 0);
}

// Call before a patch. If the focused control then goes, what it returns leaves the focus nearby.
export function watchFocus() {
  const beforePause = rememberFocus();
  const area = document.activeElement?.closest(
    ".modal-body, .dock, .stage, .cast, .journal, .side, .notices, .pause",
  );
  return () => {
    if (!(area instanceof HTMLElement)) return;
    const now = focused();
    if (now && now !== document.body && !now.matches(":disabled") && now.getClientRects().length)
      return;
    if (area.matches(".pause") && beforePause?.isConnected)
      return beforePause.focus({ preventScroll: true });
    const home = area.offsetHeight ? area : byId("stage");
    if (home.tabIndex < 0) home.tabIndex = -1;
    // A variable, because TypeScript does not know `focusVisible` yet.
    const quietly = { preventScroll: true, focusVisible: false };
    home.focus(quietly);
  };
}

/**
 * Returns the regions that are new to the page.
 * @param {Patch[]} patches
 */
export function applyPatches(patches) {
  const before = focused();
  const added = [];
  for (const [id, content] of patches) {
    const target = byId(id);
    if (Array.isArray(content)) added.push(...arrange(target, content));
    else if (typeof content === "string") morph(target, region(content));
    else for (const [name, value] of Object.entries(content)) target.setAttribute(name, value);
  }
  if (before !== document.activeElement && before?.isConnected)
    before.focus({ preventScroll: true });
  return added;
}
