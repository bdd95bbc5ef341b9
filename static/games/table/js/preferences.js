// Choices that belong to a device and not to a seat: real dice, sound, keyboard shortcuts.

import { Store } from "./storage.js";

const stored = new Store("device");
const chosen = new Map([["keys", true], ...(stored.get("preferences") ?? [])]);

export const prefers = (name) => chosen.get(name) ?? false;

export function setPreference(name, on) {
  stored.set("preferences", [...chosen.set(name, on)]);
  showPreferences();
}

export function showPreferences() {
  document.documentElement.classList.toggle("prefers-keys", prefers("keys"));
  for (const button of document.querySelectorAll("[data-preference]")) {
    button.setAttribute("aria-pressed", prefers(button.dataset.preference));
  }
}
