// What somebody has put in a field and the server does not have yet.
//
// A draft has the field's `name`, `label` and `page`, its `value`, and the `base` that it started
// from. `words` marks typed text, which is never dropped unseen; `why` is the server's refusal.

import { newId, owner, Store } from "./storage.js";

const MOST_CHOICES = 200;

export const drafts = new Store(`${owner.name}/drafts`);

export const hasWords = (draft) => draft.words && !draft.kept && draft.value.trim() !== "" && draft.value !== draft.base;

// Set aside something that has no field to go back to. The tray shows it until it is dismissed.
export function setAside(draft) {
  drafts.set(newId(), { ...draft, aside: true });
}

// The server has these values, so the next save starts from them.
export function rebase(tap) {
  for (const [key, { value }] of Object.entries(tap.drafts)) {
    const draft = drafts.get(key);
    if (draft && !tap.clears) drafts.set(key, { ...draft, base: value, why: undefined });
  }
}

// Let go of whatever was not edited since. `waiting` are the keys that later taps still carry.
export function release(tap, waiting) {
  for (const [key, { value }] of Object.entries(tap.drafts)) {
    if (!tap.clears && drafts.get(key)?.value === value && !waiting.has(key)) drafts.delete(key);
  }
}

// After a refusal, words go back to their field if they still belong there, or else aside.
// Says whether any went aside.
export function handBack(tap, why, waiting, belongs) {
  const aside = [];
  for (const [key, sent] of Object.entries(tap.drafts)) {
    if (!tap.clears && waiting.has(key)) continue;
    const draft = tap.clears ? sent : drafts.get(key);
    if (!draft) continue;
    const stays = belongs(key) && (tap.clears ? !drafts.get(key)?.value : draft.words || !tap.message.autosave);
    if (stays) drafts.set(key, { ...draft, why });
    else if (!tap.clears) drafts.delete(key);
    if (!stays && hasWords(draft)) aside.push({ ...draft, why });
  }
  aside.forEach(setAside);
  return aside.length > 0;
}

// Ticks and choices in forms that never came back would otherwise pile up.
const choices = drafts.entries().filter(([, draft]) => !draft.words && !draft.aside && !draft.kept);
for (const [key] of choices.sort(([, a], [, b]) => b.at - a.at).slice(MOST_CHOICES)) drafts.delete(key);
