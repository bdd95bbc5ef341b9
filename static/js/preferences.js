// Choices that belong to a device and not to a seat: real dice, sound, keyboard shortcuts.

import { shelf } from "./shelf.js";

const stored = shelf("localStorage", "preferences", "device");
const chosen = new Map([["keys", true], ...stored.read()]);

export const prefers = (name) => chosen.get(name) ?? false;

export function setPreference(name, on) {
  stored.write([...chosen.set(name, on)]);
  showPreferences();
}

export function showPreferences() {
  document.documentElement.classList.toggle("prefers-keys", prefers("keys"));
  for (const button of document.querySelectorAll("[data-preference]")) {
    button.setAttribute("aria-pressed", prefers(button.dataset.preference));
  }
}
