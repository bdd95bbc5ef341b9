// What concerns this device's owner, on whatever page it is. The server lists it in #alerts, and
// the device remembers what it has seen, so nothing repeats and nothing is missed while offline.

import { whenHandsAreOff } from "./patches.js";
import { owner, Store } from "./storage.js";

const shell = () => document.getElementById("alert-card");
const listed = () => [...document.querySelectorAll("template[data-alert]")];
const laptop = matchMedia("(min-width: 60rem)");
const seen = new Store(`${owner.name}/alerts`);
const card = shell()?.content.firstElementChild.cloneNode(true);
const list = card?.querySelector(".alert-list");
const KNOWN = "known";
let sheets = [];
let newest = 0;
let due = false;
let hasTurn = Boolean(document.getElementById("turn"));

function inView(element) {
  if (!element || document.hidden) return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

// A result on the stage needs no card; nor does one's own roll in the journal, or a turn in the dock.
function shownAlready({ alert, kind }) {
  if (kind === "turn") return shell().dataset.elsewhere === undefined && !document.querySelector("dialog.sheet[open]");
  if (inView(document.querySelector(`#result-${alert} .verdict`))) return true;
  return kind === "own" && inView(document.querySelector(`#e${alert} p`));
}

function unseen() {
  const all = listed();
  const keys = all.map(({ dataset }) => dataset.alert);
  // A turn is over once it is off the list. Entries stay remembered, as an undo can list one again.
  const entries = seen.entries().map(([key]) => key);
  const old = entries.filter(Number).sort((a, b) => b - a).slice(50);
  for (const key of [...old, ...entries.filter((each) => each.startsWith("turn"))]) if (!keys.includes(key)) seen.delete(key);
  for (const { dataset } of all) if (!seen.get(dataset.alert) && shownAlready(dataset)) seen.set(dataset.alert, true);
  return all.filter(({ dataset }) => !seen.get(dataset.alert));
}

function item(template) {
  const link = template.content.firstElementChild.cloneNode(true);
  Object.assign(link.dataset, template.dataset);
  // Others can see a laptop.
  link.classList.toggle("covered", link.dataset.kind === "private" && laptop.matches);
  return link;
}

// An open sheet makes the rest of the page inert, so the card moves into the topmost.
function home() {
  sheets = [...new Set([...sheets, ...document.querySelectorAll("dialog.sheet[open]")])].filter((each) => each.open && each.isConnected);
  const sheet = sheets.at(-1);
  return [sheet, sheet?.querySelector(".sheet-body") ?? document.getElementById("app")];
}

function show() {
  // News takes the place of the open news that has been on show. A whisper waits to be dismissed.
  const latest = Math.max(0, ...listed().map(({ dataset }) => Number(dataset.alert) || 0));
  if (latest > newest) for (const link of list.querySelectorAll("[data-kind='open'], [data-kind='own']")) seen.set(link.dataset.alert, true);
  newest = latest;
  const present = new Map([...list.children].map((link) => [link.dataset.alert, link]));
  const links = unseen().map((template) => present.get(template.dataset.alert) ?? item(template));
  const [sheet, content] = home();
  const same = links.length === present.size && links.every((link) => link.parentNode === list);
  if (same && (links.length ? card.nextElementSibling === content : !card.isConnected)) return;
  // Scroll anchoring by hand: the card takes up room, and what is being read or typed in stays put.
  const scroller = sheet ?? document.scrollingElement;
  const typing = document.activeElement.closest("input, textarea");
  const anchored = typing || scroller.scrollTop > 0;
  const top = content.getBoundingClientRect().top;
  if (!links.length) card.remove();
  else if (card.nextElementSibling !== content) content.before(card);
  list.replaceChildren(...links);
  if (anchored) scroller.scrollTop += content.getBoundingClientRect().top - top;
  // The one exception is a box that the card would hide.
  const box = typing?.getBoundingClientRect();
  if (box?.bottom > 0) scroller.scrollTop -= Math.max(0, card.getBoundingClientRect().bottom - Math.max(0, box.top));
}

function refresh() {
  if (due) return;
  due = true;
  requestAnimationFrame(() =>
    whenHandsAreOff(() => {
      due = false;
      show();
    }),
  );
}

function dismiss(links) {
  for (const link of links) seen.set(link.dataset.alert, true);
  refresh();
}

function open(link) {
  const { alert, kind } = link.dataset;
  const { base, elsewhere } = shell().dataset;
  const result = document.getElementById(`result-${alert}`);
  const inJournal = !result && ["private", "own"].includes(kind) && document.querySelector(`#e${alert} > .entry`);
  dismiss([link]);
  if (!result && !inJournal && elsewhere !== undefined) return location.assign(base);
  for (const sheet of sheets) sheet.close();
  show();
  (result || inJournal || document.getElementById("stage")).scrollIntoView({ block: result || inJournal ? "center" : "start" });
}

if (card) {
  // A device that is new to the seat has missed nothing but what was said in private.
  if (!seen.get(KNOWN)) {
    for (const { dataset } of listed()) if (["own", "open"].includes(dataset.kind)) seen.set(dataset.alert, true);
    seen.set(KNOWN, true);
  }
  // Keeps the caret, and a phone's keyboard, where they are.
  card.addEventListener("mousedown", (event) => event.preventDefault());
  card.addEventListener("click", (event) => {
    event.preventDefault();
    const link = event.target.closest("a");
    if (link?.matches(".covered")) link.classList.remove("covered");
    else if (link) open(link);
    else if (event.target.closest("button")) dismiss(list.children);
  });
  // Whoever acts has answered their call; so has somebody whose turn has passed.
  const dismissCalls = () => dismiss(list.querySelectorAll("a:not([data-kind='private'])"));
  addEventListener("click", ({ target }) => target.closest(":is(#dock, #stage) :is(button, input, textarea)") && dismissCalls());
  addEventListener("patched", () => {
    const hadTurn = hasTurn;
    hasTurn = Boolean(document.getElementById("turn"));
    if (hadTurn && !hasTurn) dismissCalls();
  });
  for (const event of ["patched", "visibilitychange"]) addEventListener(event, refresh);
  addEventListener("scroll", () => card.isConnected && refresh(), { capture: true, passive: true });
  new MutationObserver(refresh).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  refresh();
}
