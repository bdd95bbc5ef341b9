// Turns clicks, keys and form submissions into taps. docs/architecture.md lists the data- attributes.

import { one, targetOf } from "./dom.js";
import { announce, withdrawAnnouncement } from "./effects.js";
import * as fields from "./fields.js";
import { isLoading } from "./panels.js";
import { prefers, setPreference } from "./preferences.js";
import { confirmed } from "./questions.js";
import * as taps from "./taps.js";
import { followTyping } from "./typing.js";

/** @import { Args, Field, NewTap } from "./types.js" */
/** @import { Outbox } from "./outbox.js" */

const DOUBLE_TAP = 300;
/** @type {Outbox} */
let outbox;
/** @type {(redraw: boolean) => void} */
let changed;
let touched = false;
/** @type {MouseEvent | null} The last click, if it sent a command. */
let last = null;

/** @param {HTMLFormElement | null} form */
const autosaves = (form) => form?.dataset.tap && "autosave" in form.dataset;

/**
 * What to do once a command is done, worked out now: by then its element may have gone.
 * @param {HTMLElement} element
 */
function ending(element) {
  const modal = "close" in element.dataset && element.closest("dialog");
  const { then } = element.dataset;
  return () => {
    if (modal) modal.close();
    if (then) location.assign(then);
  };
}

/**
 * The screen can change between the two halves of a double tap, and the second would then press
 * whatever had been drawn there.
 * @param {MouseEvent} event
 * @param {MouseEvent} last
 */
function isDouble(event, last) {
  const near = Math.hypot(event.screenX - last.screenX, event.screenY - last.screenY) < 30;
  return (
    event.detail > 1 ||
    (touched && event.detail > 0 && near && event.timeStamp - last.timeStamp < DOUBLE_TAP)
  );
}

/**
 * @param {NewTap} tap
 * @param {HTMLElement} sender The button or form that has the command.
 * @param {HTMLButtonElement | null} button
 */
async function send(tap, sender, button) {
  const source = { button, done: ending(sender) };
  const question = button?.dataset.confirm ?? sender.dataset.confirm;
  if (question && !(await confirmed(question, tap.label || "Yes"))) return;
  if (taps.isResend(tap, outbox.taps)) return announce("That is on its way already.");
  withdrawAnnouncement();
  outbox.add(tap, source);
  taps.emptyForm(tap);
  changed(Boolean(tap.clears));
}

/**
 * Send a command that a gesture has made, as a button's is sent.
 * @param {string} op
 * @param {Args} args
 * @param {string} label What to call it, if it is refused long afterwards.
 */
export function sendCommand(op, args, label) {
  outbox.add({ message: { op, args }, label, drafts: {} });
  changed(false);
}

/**
 * The arguments of each tap of one command that has yet to be answered, oldest first.
 * @param {string} op
 */
export const unanswered = (op) =>
  outbox.taps.flatMap(({ message }) => (message.op === op ? [message.args] : []));

/** @param {HTMLFormElement} form */
function autosave(form) {
  outbox.add(taps.ofForm(form, null, true));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = targetOf(event);
  // A click on the backdrop has the dialog as its target. One that is loading is about to grow there.
  if (target instanceof HTMLDialogElement && target.matches(".modal"))
    return isLoading(target) ? undefined : target.close();
  const button = target.closest("button");
  if (!button) return;
  const { tap, open, preference, fill } = button.dataset;
  const submits = button.form?.dataset.tap && button.type === "submit";
  if (last && isDouble(event, last) && !("repeat" in button.dataset)) return event.preventDefault();
  last = tap || submits ? event : null;
  if ("print" in button.dataset) print();
  if (tap && !submits) send(taps.ofButton(button, outbox.taps), button, button);
  else if (!tap && "close" in button.dataset) button.closest("dialog")?.close();
  if (open) one(HTMLDialogElement, `#${CSS.escape(open)}`).showModal();
  if (preference) setPreference(preference, !prefers(preference));
  if (fill && button.form) fillIn(button.form, JSON.parse(fill));
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 */
function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = /** @type {Field | RadioNodeList} */ (form.elements.namedItem(name));
    field.value = value;
    onInput(field instanceof RadioNodeList ? [...field].find((each) => each.checked) : field);
  }
}

/** @param {Element | undefined} target */
function onInput(target) {
  // Outside a form, `form` is null or missing.
  const field = /** @type {Field | undefined} */ (target);
  if (!field?.form?.dataset.tap || !field.name) return;
  fields.edited(field);
  if (autosaves(field.form)) autosave(field.form);
  changed(false);
}

/**
 * Whether a key is meant for the field that has the focus. A tick box takes no characters, and a
 * number box no letter but an exponent's.
 * @param {HTMLElement} target
 * @param {string} key
 */
function takesKey(target, key) {
  if (target.matches("[type=checkbox], [type=radio]")) return false;
  if (target.matches("[type=number]")) return !/^[a-df-z]$/i.test(key);
  return Boolean(target.closest("input, select, textarea"));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [key, target] = [event.key, targetOf(event)];
  // Enter would press the form's first button, which is for when the writing is finished.
  if (
    key === "Enter" &&
    !event.isComposing &&
    target instanceof HTMLInputElement &&
    autosaves(target.form)
  ) {
    event.preventDefault();
    return outbox.flush();
  }
  // While a panel loads, Tab can take the focus out of its dialog.
  const typing = takesKey(target, key) || document.querySelector("dialog[open]");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !prefers("keys"))
    return;
  const button = document.querySelector(
    `.for-gm [data-key="${CSS.escape(key.toLowerCase())}"]:enabled`,
  );
  if (!(button instanceof HTMLElement) || button.closest("dialog")) return;
  event.preventDefault();
  button.click();
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || !form.dataset.tap) return;
  const button = submitter instanceof HTMLButtonElement ? submitter : null;
  event.preventDefault();
  send(taps.ofForm(form, button), button?.dataset.tap ? button : form, button);
}

/**
 * @param {Outbox} to
 * @param {(redraw: boolean) => void} onChange Told of each new draft or tap, and whether fields must be redrawn.
 */
export function listen(to, onChange) {
  [outbox, changed] = [to, onChange];
  addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
  addEventListener("click", onClick);
  addEventListener("input", (event) => onInput(targetOf(event)));
  addEventListener("keydown", onKey);
  followTyping(onInput);
  addEventListener("submit", onSubmit);
  for (const event of ["change", "visibilitychange", "pagehide"])
    addEventListener(event, () => outbox.flush());
  // Escape must not dismiss the pause on one screen only.
  addEventListener(
    "close",
    ({ target }) =>
      target instanceof HTMLDialogElement &&
      target.matches(".pause") &&
      target.isConnected &&
      target.showModal(),
    true,
  );
}
