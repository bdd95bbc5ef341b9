// What a person's hands do, as taps. docs/architecture.md lists the data- attributes.

import { announce, withdrawAnnouncement } from "./effects.js";
import * as fields from "./fields.js";
import { prefers, setPreference } from "./preferences.js";
import { confirmed } from "./questions.js";
import * as taps from "./taps.js";
import { followTyping } from "./typing.js";

const DOUBLE_TAP = 300;
let outbox;
let changed;
let touched;
let last = {};

const autosaves = (form) => form?.dataset.tap && "autosave" in form.dataset;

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

async function send(tap, sender, button) {
  const source = { button, done: ending(sender) };
  const question = button?.dataset.confirm ?? sender.dataset.confirm;
  if (question && !(await confirmed(question, tap.label || "Yes"))) return;
  if (taps.isResend(tap, outbox.taps)) return announce("That is on its way already.");
  withdrawAnnouncement();
  outbox.add(tap, source);
  taps.emptyForm(tap);
  changed(tap.clears);
}

function autosave(form) {
  outbox.add(taps.ofForm(form, null, true));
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
  if (tap && !submits) send(taps.ofButton(button, outbox.taps), button, button);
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
  if (autosaves(form)) autosave(form);
  changed(false);
}

function onKey(event) {
  const { target, key } = event;
  // Enter would press the form's first button, which is for when the writing is finished.
  if (key === "Enter" && !event.isComposing && target.matches("input") && autosaves(target.form)) {
    event.preventDefault();
    return outbox.flush();
  }
  const typing = target.closest("input, select, textarea, dialog");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !prefers("keys")) return;
  const button = document.querySelector(`.for-gm [data-key="${CSS.escape(key.toLowerCase())}"]:enabled`);
  if (!button || button.closest("dialog")) return;
  event.preventDefault();
  button.click();
}

function onSubmit(event) {
  const { target: form, submitter: button } = event;
  if (!form.dataset.tap) return;
  event.preventDefault();
  send(taps.ofForm(form, button), button?.dataset.tap ? button : form, button);
}

// `onChange` is told of every new draft or tap, and whether fields have to be redrawn for it.
export function listen(to, onChange) {
  [outbox, changed] = [to, onChange];
  addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
  addEventListener("click", onClick);
  addEventListener("input", onInput);
  addEventListener("keydown", onKey);
  followTyping(onInput);
  addEventListener("submit", onSubmit);
  for (const event of ["change", "visibilitychange", "pagehide"]) addEventListener(event, () => outbox.flush());
  // Escape must not dismiss the pause on one screen only.
  addEventListener("close", ({ target }) => target.matches(".pause") && target.isConnected && target.showModal(), true);
}
