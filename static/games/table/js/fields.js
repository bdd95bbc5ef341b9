// Forms. A field that somebody has edited is theirs until it is stored; any other follows the server.

import { drafts } from "./drafts.js";
import { owner } from "./storage.js";

export const here = location.pathname + location.search;

const ticks = (field) => field.type === "checkbox" || field.type === "radio";
const holdsWords = (field) => field.type === "text" || field.type === "textarea";
const inputs = (form) => [...form.querySelectorAll("input[name]:not([type=hidden]), select[name], textarea[name]")];
const now = (field) => (ticks(field) ? field.checked : field.value);
const squashed = (text) => text.trim().replace(/\s+/g, " ");

export const forms = () => [...document.querySelectorAll("form[data-tap]")];

// A form's id keeps its drafts when its command changes; without one, they go with the command.
export const formKey = (form) => `${owner.seat}|${form.getAttribute("id") ?? form.dataset.tap}`;
const key = (field) => [formKey(field.form), field.name, ticks(field) ? field.value : ""].join("|");

// By the key that its draft would have.
export const fieldsOnPage = () => new Map(forms().flatMap(inputs).map((field) => [key(field), field]));

// Each field of a form that has a draft, with the draft's key and the draft.
export const drafted = (form) => inputs(form).map((field) => [field, key(field), drafts.get(key(field))]).filter((each) => each[2]);

function served(field) {
  if (ticks(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value ?? "";
}

export function edited(field) {
  const group = inputs(field.form).filter((each) => each === field || (field.type === "radio" && each.name === field.name));
  for (const each of group) {
    drafts.set(key(each), {
      name: each.name,
      label: each.getAttribute("aria-label") ?? each.labels[0]?.querySelector("span")?.textContent ?? "",
      page: here,
      at: Date.now(),
      value: now(each),
      base: drafts.get(key(each))?.base ?? served(each),
      option: each.selectedOptions?.[0]?.text,
      words: holdsWords(each),
      kept: "keep" in each.dataset || "keep" in each.form.dataset,
    });
  }
}

// Put somebody else's change into the box that is being typed in, with the caret where it was.
function retype(field, text) {
  const [old, caret] = [field.value, field.selectionStart];
  const lead = old.slice(0, caret).trimEnd();
  let same = 0;
  while (same < lead.length && lead[same] === text[same]) same++;
  const anchor = lead.slice(Math.max(same, lead.length - 20));
  const found = text.indexOf(anchor, same);
  const at = found >= 0 ? found + anchor.length : Math.max(same, text.length - (old.length - lead.length));
  // The server trims what it saves, which must not eat the spaces that keep the next word apart.
  const before = text.slice(0, at) + old.slice(lead.length, caret);
  const between = !/\S$/.test(before) && !/^\S/.test(old.slice(caret));
  const rest = text.slice(at);
  const after = between ? rest.replace(/^ *(?=\S)/, " ") : rest.slice(rest.startsWith(before.slice(at)) ? before.length - at : 0);
  field.value = before + after;
  field.setSelectionRange(before.length, before.length);
}

function show(field, wanted) {
  if (now(field) === wanted) return;
  if (field !== document.activeElement || !holdsWords(field) || !wanted || !field.value) field[ticks(field) ? "checked" : "value"] = wanted;
  else if (squashed(field.value) !== squashed(wanted)) retype(field, wanted);
}

// Give every field its draft, or else what the server drew. `waiting` are the keys of drafts on their way.
export function restore(waiting) {
  for (const field of forms().flatMap(inputs)) {
    let draft = drafts.get(key(field));
    const unlisted = draft && field.options && ![...field.options].some((each) => each.value === draft.value);
    // A recipient never changes by itself, even one who has left: the server refuses it instead.
    if (unlisted && draft.kept) field.add(new Option(draft.option, draft.value));
    else if (draft && (unlisted || (draft.value === served(field) && !draft.kept && !waiting.has(key(field))))) {
      draft = drafts.delete(key(field));
    }
    show(field, draft ? draft.value : served(field));
  }
}

// For the server's three-way merge: what each edited box started from, and which fields were left alone.
export function origins(form, submitter) {
  const path = ({ name }) => name.replace("[]", "");
  const changed = drafted(form).map(([, , draft]) => draft);
  const touched = new Set([...changed, ...(submitter ? [submitter] : [])].map(path));
  return {
    was: Object.fromEntries(changed.filter((draft) => draft.words).map((draft) => [draft.name, draft.base])),
    untouched: [...new Set(inputs(form).filter((field) => !field.disabled).map(path))].filter((name) => !touched.has(name)),
  };
}

// "a.b" nests, "a[]" makes a list, a lone checkbox is true or false, and an empty number is left out.
export function values(form, submitter, into) {
  for (const field of [...form.querySelectorAll(":is(input, select, textarea)[name]"), ...(submitter?.name ? [submitter] : [])]) {
    if (field.disabled || (field.type === "number" && field.value === "")) continue;
    const path = field.name.replace("[]", "").split(".");
    const name = path.pop();
    const holder = path.reduce((parent, step) => (parent[step] ??= {}), into);
    if (field.name.endsWith("[]")) {
      holder[name] ??= [];
      if (!ticks(field) || field.checked) holder[name].push(field.value);
    } else if (field.type === "checkbox") holder[name] = field.checked;
    else if (field.type !== "radio" || field.checked) holder[name] = field.value;
  }
  return into;
}
