// Forms. A field that somebody has edited is theirs until it is sent; any other follows the server.

import { shelf } from "./shelf.js";

const drafts = shelf("localStorage", "drafts");
const edits = new Map(drafts.read());

const ticks = (field) => field.type === "checkbox" || field.type === "radio";
const inputs = (form) => [...form.querySelectorAll("input[name], select[name], textarea[name]")];
const now = (field) => (ticks(field) ? field.checked : field.value);

// A form's id keeps its edits when its command changes; without one, they go with the command.
function key(field) {
  const { form, name } = field;
  return [form.getAttribute("id") ?? form.dataset.tap, name, ticks(field) ? field.value : ""].join("|");
}

function served(field) {
  if (ticks(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value ?? "";
}

export function edited(field) {
  const group = inputs(field.form).filter((each) => each === field || (field.type === "radio" && each.name === field.name));
  for (const each of group) edits.set(key(each), now(each));
  drafts.write([...edits].slice(-200));
}

export function restore() {
  for (const field of [...document.querySelectorAll("form[data-tap]")].flatMap(inputs)) {
    const wanted = edits.get(key(field)) ?? served(field);
    if (field.type === "hidden" || now(field) === wanted) continue;
    // The server trims what it saves, which must not eat a space that has just been typed.
    if (field === document.activeElement && !ticks(field) && wanted && field.value.trim() === wanted) continue;
    field[ticks(field) ? "checked" : "value"] = wanted;
  }
}

// Returns what to call once the server has the form, to let go of whatever was not edited since.
export function sent(form) {
  const values = inputs(form).map((field) => [key(field), now(field), field]);
  return () => {
    for (const [name, value, field] of values) {
      const stillTyping = "autosave" in form.dataset && field === document.activeElement && field.selectionStart != null;
      if (edits.get(name) === value && !stillTyping) edits.delete(name);
    }
    drafts.write([...edits]);
  };
}

// "a.b" nests, "a[]" makes a list, a lone checkbox is true or false, and an empty number is left out.
export function values(form, submitter, into) {
  for (const field of [...inputs(form), ...(submitter?.name ? [submitter] : [])]) {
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
