// Form fields. One that has been edited shows its draft until that is stored; any other shows what
// the server drew.

import { all } from "./dom.js";
import { drafts } from "./drafts.js";
import { isInUse } from "./focus.js";
import { owner } from "./storage.js";

/** @import { Args, Field, TextBox } from "./types.js" */

export const here = location.pathname + location.search;

/**
 * @param {Field | HTMLButtonElement} field
 * @returns {field is Field & HTMLInputElement & { type: "checkbox" | "radio" }}
 */
const ticks = (field) => field.type === "checkbox" || field.type === "radio";

/**
 * @param {Field} field
 * @returns {field is Field & TextBox & { type: "text" | "textarea" }}
 */
const holdsWords = (field) => field.type === "text" || field.type === "textarea";

/** @param {HTMLFormElement} form */
const named = (form) =>
  /** @type {Field[]} */ ([...form.querySelectorAll(":is(input, select, textarea)[name]")]);

/** @param {HTMLFormElement} form */
const inputs = (form) => named(form).filter((field) => field.type !== "hidden");

/** @param {Field} field */
const now = (field) => (ticks(field) ? field.checked : field.value);

/** @param {string} text */
const squashed = (text) => text.trim().replace(/\s+/g, " ");

export const forms = () => all(HTMLFormElement, "form[data-tap]");

/**
 * A form's id keeps its drafts when its command changes; without one, they go with the command.
 * @param {HTMLFormElement} form
 */
export const formKey = (form) => `${owner.seat}|${form.getAttribute("id") ?? form.dataset.tap}`;

/** @param {Field} field */
const key = (field) => [formKey(field.form), field.name, ticks(field) ? field.value : ""].join("|");

// By the key that its draft would have.
export const fieldsOnPage = () =>
  new Map(
    forms()
      .flatMap(inputs)
      .map((field) => [key(field), field]),
  );

/**
 * Each field of a form that has a draft, with the draft's key and the draft.
 * @param {HTMLFormElement} form
 */
export function drafted(form) {
  return inputs(form).flatMap((field) => {
    const draft = drafts.get(key(field));
    return draft ? [{ field, key: key(field), draft }] : [];
  });
}

/**
 * The value that the server drew.
 * @param {Field} field
 */
function served(field) {
  if (ticks(field)) return field.defaultChecked;
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
  return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value ?? "";
}

/**
 * Store a field's value as its draft.
 * @param {Field} field
 */
export function edited(field) {
  const group = inputs(field.form).filter(
    (each) => each === field || (field.type === "radio" && each.name === field.name),
  );
  for (const each of group) {
    drafts.set(key(each), {
      name: each.name,
      label:
        each.getAttribute("aria-label") ??
        // Not `labels[0]`, after which WebKit can abort as it collects the page.
        each.closest("label")?.querySelector("span")?.textContent ??
        "",
      page: here,
      at: Date.now(),
      value: now(each),
      base: drafts.get(key(each))?.base ?? served(each),
      option: each instanceof HTMLSelectElement ? each.selectedOptions[0]?.text : undefined,
      words: holdsWords(each),
      kept: "keep" in each.dataset || "keep" in each.form.dataset,
    });
  }
}

/**
 * Put somebody else's change into the box that is being typed in, with the caret where it was.
 * @param {TextBox} field
 * @param {string} text
 */
function retype(field, text) {
  const old = field.value;
  const caret = field.selectionStart ?? old.length;
  const lead = old.slice(0, caret).trimEnd();
  let same = 0;
  while (same < lead.length && lead[same] === text[same]) same++;
  const anchor = lead.slice(Math.max(same, lead.length - 20));
  const found = text.indexOf(anchor, same);
  const at =
    found >= 0 ? found + anchor.length : Math.max(same, text.length - (old.length - lead.length));
  // The server trims what it saves, which must not eat the spaces that keep the next word apart.
  const before = text.slice(0, at) + old.slice(lead.length, caret);
  const between = !/\S$/.test(before) && !/^\S/.test(old.slice(caret));
  const rest = text.slice(at);
  const after = between
    ? rest.replace(/^ *(?=\S)/, " ")
    : rest.slice(rest.startsWith(before.slice(at)) ? before.length - at : 0);
  field.value = before + after;
  field.setSelectionRange(before.length, before.length);
}

/**
 * @param {Field} field
 * @param {string | boolean} wanted
 */
function show(field, wanted) {
  if (now(field) === wanted) return;
  const text = String(wanted);
  if (ticks(field)) field.checked = Boolean(wanted);
  else if (!isInUse(field) || !holdsWords(field) || !text || !field.value) field.value = text;
  else if (squashed(field.value) !== squashed(text)) retype(field, text);
}

/**
 * Give every field its draft, or else what the server drew.
 * @param {Set<string>} waiting The keys of the drafts that unanswered taps carry.
 */
export function restore(waiting) {
  for (const field of forms().flatMap(inputs)) {
    const draft = drafts.get(key(field));
    const unlisted =
      draft &&
      field instanceof HTMLSelectElement &&
      ![...field.options].some((each) => each.value === draft.value);
    // A recipient never changes by itself, even one who has left: the server refuses it instead.
    if (unlisted && draft.kept) field.add(new Option(draft.option, String(draft.value)));
    else if (
      draft &&
      (unlisted || (draft.value === served(field) && !draft.kept && !waiting.has(key(field))))
    ) {
      drafts.delete(key(field));
    }
    show(field, drafts.get(key(field))?.value ?? served(field));
  }
}

/**
 * For the server's three-way merge: what each edited box started from, and which fields were left alone.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} submitter
 */
export function origins(form, submitter) {
  /** @param {{ name: string }} field */
  const path = ({ name }) => name.replace("[]", "");
  const changed = drafted(form).map(({ draft }) => draft);
  const touched = new Set([...changed, ...(submitter ? [submitter] : [])].map(path));
  return {
    was: Object.fromEntries(
      changed.filter((draft) => draft.words).map((draft) => [draft.name, String(draft.base)]),
    ),
    untouched: [
      ...new Set(
        inputs(form)
          .filter((field) => !field.disabled)
          .map(path),
      ),
    ].filter((name) => !touched.has(name)),
  };
}

/**
 * "a.b" nests, "a[]" makes a list, a lone checkbox is true or false, and an empty number is left out.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} submitter
 * @param {Args} into
 */
export function values(form, submitter, into) {
  for (const field of [...named(form), ...(submitter?.name ? [submitter] : [])]) {
    if (field.disabled || (field.type === "number" && field.value === "")) continue;
    const path = field.name.replace("[]", "").split(".");
    const name = path.pop() ?? "";
    const holder = path.reduce((parent, step) => /** @type {Args} */ (parent[step] ??= {}), into);
    if (field.name.endsWith("[]")) {
      const list = /** @type {string[]} */ (holder[name] ??= []);
      if (!ticks(field) || field.checked) list.push(field.value);
    } else if (ticks(field) && field.type === "checkbox") holder[name] = field.checked;
    else if (!ticks(field) || field.checked) holder[name] = field.value;
  }
  return into;
}
