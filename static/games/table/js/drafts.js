// What somebody has put in a field and the server does not have yet.

import { newId, owner, Store } from "./storage.js";

/** @import { Draft, Tap } from "./types.js" */

const MOST_CHOICES = 200;

/** @type {Store<Draft>} */
export const drafts = new Store(`${owner.name}/drafts`);

/**
 * Whether a draft holds typed text that would be lost with it.
 * @param {Draft} draft
 */
export const hasWords = (draft) =>
  draft.words && !draft.kept && String(draft.value).trim() !== "" && draft.value !== draft.base;

/**
 * Set aside something that has no field to go back to. The tray shows it until it is dismissed.
 * @param {Partial<Draft> & Pick<Draft, "label" | "value">} draft
 */
export function setAside(draft) {
  drafts.set(newId(), { name: "", page: "", at: Date.now(), base: "", ...draft, aside: true });
}

/**
 * The server has these values, so the next save starts from them.
 * @param {Tap} tap
 */
export function rebase(tap) {
  for (const [key, { value }] of Object.entries(tap.drafts)) {
    const draft = drafts.get(key);
    if (draft && !tap.clears) drafts.set(key, { ...draft, base: value, why: undefined });
  }
}

/**
 * Delete the drafts that a finished tap carried, unless they have been edited since.
 * @param {Tap} tap
 * @param {Set<string>} waiting The keys of the drafts that later taps still carry.
 */
export function release(tap, waiting) {
  for (const [key, { value }] of Object.entries(tap.drafts)) {
    if (!tap.clears && drafts.get(key)?.value === value && !waiting.has(key)) drafts.delete(key);
  }
}

/**
 * After a refusal, each draft goes back to its field if that is still there, and otherwise to the tray.
 * Says whether any went to the tray.
 * @param {Tap} tap
 * @param {string | undefined} why
 * @param {Set<string>} waiting
 * @param {(key: string) => boolean} belongs
 */
export function handBack(tap, why, waiting, belongs) {
  /** @type {Draft[]} */
  const aside = [];
  for (const [key, sent] of Object.entries(tap.drafts)) {
    if (!tap.clears && waiting.has(key)) continue;
    const draft = tap.clears ? sent : drafts.get(key);
    if (!draft) continue;
    const stays =
      belongs(key) && (tap.clears ? !drafts.get(key)?.value : draft.words || !tap.message.autosave);
    if (stays) drafts.set(key, { ...draft, why });
    else if (!tap.clears) drafts.delete(key);
    if (!stays && hasWords(draft)) aside.push({ ...draft, why });
  }
  aside.forEach(setAside);
  return aside.length > 0;
}

// Ticks and choices in forms that never came back would otherwise pile up.
const choices = drafts.entries().filter(([, draft]) => !draft.words && !draft.aside && !draft.kept);
for (const [key] of choices.sort(([, a], [, b]) => b.at - a.at).slice(MOST_CHOICES))
  drafts.delete(key);
