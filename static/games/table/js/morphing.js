// Make elements match the server's HTML, keeping their nodes, and so their focus and scroll.
// Idiomorph pairs the nodes. These are the exceptions: what a person has typed, ticked or opened.

import { isInUse } from "./focus.js";

// What the browser and htmx put on an element.
const LEFT_ALONE = ["open", "data-htmx-powered"];

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (LEFT_ALONE.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

/**
 * A field keeps its value unless the server has drawn another, and always while it has the focus.
 * @param {HTMLInputElement | HTMLTextAreaElement} old
 * @param {Element} fresh
 */
function morphField(old, fresh) {
  const drawn = old.defaultValue;
  copyAttributes(old, fresh);
  if (old instanceof HTMLTextAreaElement && fresh.textContent !== drawn)
    old.defaultValue = fresh.textContent;
  if (old.defaultValue !== drawn && !isInUse(old) && old.type !== "file")
    old.value = old.defaultValue;
}

/**
 * Says whether Idiomorph has anything left to do with this pair.
 * @param {Node} old
 * @param {Node} fresh
 */
function beforeNodeMorphed(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) return true;
  if (old.hasAttribute("hx-morph-skip")) return false;
  // Comparing nodes overlooks what is in a template.
  if (old.isEqualNode(fresh))
    return old.matches("template") || Boolean(old.querySelector("template"));
  if (old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement) morphField(old, fresh);
  // An icon has no state to keep, and pairing its shapes would be slow.
  else if (fresh.matches("option, svg.icon, [hx-morph-skip-children]")) {
    copyAttributes(old, fresh);
    if (fresh.matches("option, svg.icon")) old.replaceChildren(...fresh.childNodes);
  } else return true;
  return false;
}

/**
 * @param {string} name
 * @param {Element} element
 */
function beforeAttributeUpdated(name, element) {
  // Its listeners are for the request that it used to make.
  if (name.startsWith("hx-") && element.hasAttribute("data-htmx-powered"))
    queueMicrotask(() => htmx.process(element, true));
  return !LEFT_ALONE.includes(name);
}

const OPTIONS = { restoreFocus: false, callbacks: { beforeNodeMorphed, beforeAttributeUpdated } };

/** @param {string} html */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * @param {Element} target
 * @param {Element} fresh
 */
export function morph(target, fresh) {
  Idiomorph.morph(target, fresh, OPTIONS);
}

/**
 * @param {Element} target
 * @param {DocumentFragment} fresh
 */
export function morphContents(target, fresh) {
  Idiomorph.morph(target, [...fresh.childNodes], { ...OPTIONS, morphStyle: "innerHTML" });
}
