// Choices that belong to a device and not to a seat: real dice, sound, shortcuts, open folds.

import { all } from "./dom.js";
import { Store } from "./storage.js";

/** @type {Store<[string, boolean][]>} */
const stored = new Store("device");
const chosen = new Map([["keys", true], ...(stored.get("preferences") ?? [])]);
/** @type {WeakSet<Element>} The remembered folds that have been set since they arrived. */
const restored = new WeakSet();

/** @param {string} name */
export const prefers = (name) => chosen.get(name) ?? false;

/**
 * @param {string} name
 * @param {boolean} on
 */
export function setPreference(name, on) {
  stored.set("preferences", [...chosen.set(name, on)]);
  showPreferences();
}

export function showPreferences() {
  document.documentElement.classList.toggle("prefers-keys", prefers("keys"));
  for (const button of all(HTMLElement, "[data-preference]")) {
    button.setAttribute("aria-pressed", String(prefers(button.dataset.preference ?? "")));
  }
  for (const fold of all(HTMLDetailsElement, "[data-remember]")) {
    if (restored.has(fold)) continue;
    restored.add(fold);
    const name = `fold/${fold.dataset.remember}`;
    fold.open ||= prefers(name);
    fold.addEventListener("toggle", () => setPreference(name, fold.open));
    // One at the foot of the stage would open out of sight, behind the dock.
    const reveal = () => fold.open && fold.scrollIntoView({ block: "nearest" });
    fold.firstElementChild?.addEventListener("click", () => requestAnimationFrame(reveal));
  }
}
