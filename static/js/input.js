// What a person's hands do, as commands. docs/architecture.md lists the data- attributes.

import * as fields from "./fields.js";
import { prefers, setPreference } from "./preferences.js";

const AUTOSAVE = 500;
const DOUBLE_TAP = 300;
const saves = new Map();
let send;
let touched;
let last = {};

function command(element) {
  const message = JSON.parse(element.dataset.tap);
  const { actingFor } = document.getElementById("app").dataset;
  if (actingFor) message.seat ??= Number(actingFor);
  if (prefers("real") || "real" in element.dataset) message.faces = [];
  return message;
}

// What to do once a command is done, worked out now: by then its element may have gone.
function ending(element) {
  const sheet = "close" in element.dataset && element.closest("dialog");
  const { then } = element.dataset;
  return () => {
    if (sheet) sheet.close();
    if (then) location.assign(then);
  };
}

// The answer to a tap beats a second tap, which would land on whatever is drawn there next.
function isDouble(event) {
  const near = Math.hypot(event.screenX - last.screenX, event.screenY - last.screenY) < 30;
  return event.detail > 1 || (touched && event.detail > 0 && near && event.timeStamp - last.timeStamp < DOUBLE_TAP);
}

function press(button) {
  for (const form of saves.keys()) submit(form);
  send(command(button), { button, done: ending(button) });
}

function submit(form, button) {
  clearTimeout(saves.get(form));
  saves.delete(form);
  if (button) for (const other of saves.keys()) submit(other);
  // A submit button with a command of its own sends the form's fields with that.
  const owner = button?.dataset.tap ? button : form;
  const message = command(owner);
  const { "acting-for": seat, ...args } = fields.values(form, button, message.args);
  Object.assign(message, { args }, seat && { seat: Number(seat) });
  const release = fields.sent(form);
  const finish = ending(owner);
  send(message, {
    button,
    done() {
      if (!("keep" in owner.dataset)) release();
      finish();
    },
  });
}

function onClick(event) {
  const { target } = event;
  if (target.matches("dialog.sheet")) return target.close();
  const button = target.closest("button");
  if (!button) return;
  const { tap, open, preference, fill } = button.dataset;
  const submits = button.form?.dataset.tap && button.type === "submit";
  if (last.timeStamp && isDouble(event) && !("repeat" in button.dataset)) return event.preventDefault();
  last = tap || submits ? event : {};
  if ("print" in button.dataset) print();
  if (tap && !submits) press(button);
  else if (!tap && "close" in button.dataset) button.closest("dialog")?.close();
  if (open) document.getElementById(open).showModal();
  if (preference) setPreference(preference, !prefers(preference));
  for (const [name, value] of Object.entries(JSON.parse(fill ?? "{}"))) {
    const field = button.form.elements[name];
    field.value = value;
    onInput({ target: field instanceof Element ? field : [...field].find((each) => each.checked) });
  }
}

function onInput({ target }) {
  const { form } = target;
  if (!form?.dataset.tap || !target.name) return;
  fields.edited(target);
  if (!("autosave" in form.dataset)) return;
  clearTimeout(saves.get(form));
  if (target.matches("select, [type=checkbox], [type=radio]")) submit(form);
  else saves.set(form, setTimeout(submit, AUTOSAVE, form));
}

function onKey(event) {
  const typing = event.target.closest("input, select, textarea, dialog");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !prefers("keys")) return;
  const button = document.querySelector(`.for-gm [data-key="${CSS.escape(event.key.toLowerCase())}"]:enabled`);
  if (!button || button.closest("dialog")) return;
  event.preventDefault();
  button.click();
}

export function listen(sender) {
  send = sender;
  addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
  addEventListener("click", onClick);
  addEventListener("input", onInput);
  addEventListener("keydown", onKey);
  addEventListener("submit", (event) => {
    if (!event.target.dataset.tap) return;
    event.preventDefault();
    submit(event.target, event.submitter);
  });
  addEventListener("change", ({ target }) => {
    if (target.form?.dataset.tap && "autosave" in target.form.dataset) submit(target.form);
  });
  addEventListener("visibilitychange", () => [...saves.keys()].forEach((form) => submit(form)));
  // Escape must not dismiss the pause on one screen only.
  addEventListener("close", ({ target }) => target.matches(".pause") && target.isConnected && target.showModal(), true);
}
