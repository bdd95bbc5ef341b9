// Alerts for this device's owner, on every live page of a seat. The server lists them in #alerts, and
// the device remembers those that it has seen, so nothing repeats and nothing is missed while offline.

import { all, byId, copyOf, one, targetOf } from "./dom.js";
import { afterPress } from "./patches.js";
import { owner, Store } from "./storage.js";

const shell = () => one(HTMLTemplateElement, "#alert-card");
const listed = () => all(HTMLTemplateElement, "template[data-alert]");
/** @param {HTMLElement} element An alert's template, or its link in the card. */
const keyOf = (element) => element.dataset.alert ?? "";
const laptop = matchMedia("(min-width: 60rem)");
/** @type {Store<boolean>} */
const seen = new Store(`${owner.name}/alerts`);
/** @type {HTMLElement} */
let card;
const linksShown = (selector = "a") => all(HTMLElement, selector, card);
const KNOWN = "known";
/** @type {HTMLDialogElement[]} The open dialogs, in the order opened. */
let modals = [];
let newest = 0;
let due = false;
let hasTurn = Boolean(document.getElementById("turn"));

/** @param {Element | null} element */
function inView(element) {
  if (!element || document.hidden) return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/**
 * A result on the stage needs no card; nor does one's own roll in the journal, or a turn in the dock.
 * @param {DOMStringMap} dataset
 */
function shownAlready({ alert, kind }) {
  if (kind === "turn")
    return shell().dataset.elsewhere === undefined && !document.querySelector("dialog.modal[open]");
  if (inView(document.querySelector(`#result-${alert} .verdict, #scene-${alert}`))) return true;
  return kind === "own" && inView(document.querySelector(`#e${alert} p`));
}

function unseen() {
  const templates = listed();
  const keys = templates.map(keyOf);
  // A turn is over once it is off the list. Entries stay remembered, as an undo can list one again.
  const entries = seen.entries().map(([key]) => key);
  const old = entries
    .filter(Number)
    .sort((a, b) => Number(b) - Number(a))
    .slice(50);
  for (const key of [...old, ...entries.filter((each) => each.startsWith("turn"))])
    if (!keys.includes(key)) seen.delete(key);
  for (const each of templates)
    if (!seen.get(keyOf(each)) && shownAlready(each.dataset)) seen.set(keyOf(each), true);
  return templates.filter((each) => !seen.get(keyOf(each)));
}

/** @param {HTMLTemplateElement} template */
function item(template) {
  const link = copyOf(template);
  Object.assign(link.dataset, template.dataset);
  // Other people can see a laptop's screen, so a whisper starts covered there.
  link.classList.toggle("covered", link.dataset.kind === "private" && laptop.matches);
  return link;
}

// An open dialog makes the rest of the page inert, so the card moves into the topmost.
function home() {
  modals = [...new Set([...modals, ...all(HTMLDialogElement, "dialog.modal[open]")])].filter(
    (each) => each.open && each.isConnected,
  );
  const modal = modals.at(-1);
  return { modal, content: modal?.querySelector(".modal-body") ?? byId("app") };
}

function show() {
  // A newer alert replaces the public ones on show. A whisper stays until it is dismissed.
  const latest = Math.max(0, ...listed().map(({ dataset }) => Number(dataset.alert) || 0));
  if (latest > newest)
    for (const link of linksShown("[data-kind='open'], [data-kind='own']"))
      seen.set(keyOf(link), true);
  newest = latest;
  const present = new Map(linksShown().map((link) => [keyOf(link), link]));
  const links = unseen().map((template) => present.get(keyOf(template)) ?? item(template));
  const { modal, content } = home();
  const list = one(HTMLElement, ".alert-list", card);
  const same = links.length === present.size && links.every((link) => link.parentNode === list);
  const place = byId("alert-place");
  const isPlaced = modal ? card.nextElementSibling === content : card.parentNode === place;
  if (same && (links.length ? isPlaced : !card.isConnected)) return;
  // Scroll anchoring by hand: the card takes up room, and what is being read or typed in stays put.
  const scroller = modal ?? document.documentElement;
  const typing = document.activeElement?.closest("input, textarea");
  const anchored = typing || scroller.scrollTop > 0;
  const top = content.getBoundingClientRect().top;
  if (!links.length) card.remove();
  else if (!isPlaced && modal) content.before(card);
  else if (!isPlaced) place.append(card);
  list.replaceChildren(...links);
  if (anchored) scroller.scrollTop += content.getBoundingClientRect().top - top;
  // The one exception is a box that the card would hide.
  const box = typing?.getBoundingClientRect();
  if (box && box.bottom > 0)
    scroller.scrollTop -= Math.max(0, card.getBoundingClientRect().bottom - Math.max(0, box.top));
}

function refresh() {
  if (due) return;
  due = true;
  requestAnimationFrame(() =>
    afterPress(() => {
      due = false;
      show();
    }),
  );
}

/** @param {HTMLElement[]} links */
function dismiss(links) {
  for (const link of links) seen.set(keyOf(link), true);
  refresh();
}

/** @param {HTMLElement} link */
function open(link) {
  const { alert, kind = "", handout } = link.dataset;
  const { base = "/", elsewhere } = shell().dataset;
  const result = document.querySelector(`#result-${alert}, #scene-${alert}, #handout-${alert}`);
  if (handout !== undefined && elsewhere !== undefined) {
    dismiss([link]);
    return location.assign(`${base}#handout-${alert}`);
  }
  const inJournal =
    !result && ["private", "own"].includes(kind) && document.querySelector(`#e${alert} > .entry`);
  dismiss([link]);
  if (!result && !inJournal && elsewhere !== undefined) return location.assign(base);
  for (const modal of modals) modal.close();
  show();
  (result || inJournal || byId("stage")).scrollIntoView({
    block: result || inJournal ? "center" : "start",
  });
}

export function watchAlerts() {
  card = copyOf(shell());
  // A device that is new to the seat has missed nothing but what was said in private.
  if (!seen.get(KNOWN)) {
    for (const each of listed())
      if (["own", "open"].includes(each.dataset.kind ?? "")) seen.set(keyOf(each), true);
    seen.set(KNOWN, true);
  }
  // Keeps the caret, and a phone's keyboard, where they are.
  card.addEventListener("mousedown", (event) => event.preventDefault());
  card.addEventListener("click", (event) => {
    event.preventDefault();
    const link = targetOf(event).closest("a");
    if (link?.matches(".covered")) link.classList.remove("covered");
    else if (link) open(link);
    else if (targetOf(event).closest("button")) dismiss(linksShown());
  });
  // Acting, or the end of one's turn, dismisses every alert but a whisper.
  const dismissPublic = () => dismiss(linksShown("a:not([data-kind='private'])"));
  addEventListener(
    "click",
    (event) =>
      targetOf(event).closest(":is(#dock, #stage) :is(button, input, textarea)") && dismissPublic(),
  );
  addEventListener("patched", () => {
    const hadTurn = hasTurn;
    hasTurn = Boolean(document.getElementById("turn"));
    if (hadTurn && !hasTurn) dismissPublic();
  });
  for (const event of ["patched", "visibilitychange"]) addEventListener(event, refresh);
  addEventListener("scroll", () => card.isConnected && refresh(), { capture: true, passive: true });
  new MutationObserver(refresh).observe(document.body, {
    subtree: true,
    attributeFilter: ["open"],
  });
  refresh();
}
