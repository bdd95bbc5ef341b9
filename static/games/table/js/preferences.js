// Choices that belong to a device and not to a seat: real dice, sound, keyboard shortcuts.

import { all } from "./dom.js";
import { Store } from "./storage.js";

/** @type {Store<[string, boolean][]>} */
const stored = new Store("device");
const chosen = new Map([["keys", true], ...(stored.get("preferences") ?? [])]);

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
}
