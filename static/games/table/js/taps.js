// A button or a form as a tap: its message, and what the outbox needs to follow it until it is answered.

import { byId } from "./dom.js";
import { drafts } from "./drafts.js";
import * as fields from "./fields.js";
import { staleRevision } from "./panels.js";
import { prefers } from "./preferences.js";

/** @import { Command, NewTap, Tap } from "./types.js" */

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {HTMLElement | null} element */
function labelOf(element) {
  const name = element?.getAttribute("aria-label") ?? element?.innerText.split("\n")[0];
  return name?.trim() ?? "";
}

/** @param {HTMLElement} element */
function command(element) {
  /** @type {Command} */
  const message = JSON.parse(element.dataset.tap ?? "");
  const { actingFor } = byId("app").dataset;
  if (actingFor) message.seat ??= Number(actingFor);
  if (prefers("real") || "real" in element.dataset) message.faces = [];
  return message;
}

/**
 * A stepper's button names the next number as the screen has it, so count on from any tap still waiting.
 * @param {Command} message
 * @param {string} step
 * @param {Tap[]} waiting
 */
function countOn(message, step, waiting) {
  const [name, by] = step.split(":");
  /** @param {Command} command */
  const target = ({ op, seat, args }) => [op, seat, { ...args, [name]: 0 }];
  const last = waiting.findLast((tap) => same(target(tap.message), target(message)));
  if (last) message.args[name] = Number(last.message.args[name]) + Number(by);
}

/**
 * @param {HTMLButtonElement} button
 * @param {Tap[]} waiting
 * @returns {NewTap}
 */
export function ofButton(button, waiting) {
  const message = command(button);
  if (button.dataset.step) countOn(message, button.dataset.step, waiting);
  return {
    message,
    label: labelOf(button),
    drafts: {},
    again: waiting.some((tap) => same(tap.message, message)),
  };
}

/**
 * Without a button it is the form's own command, as Enter or an autosave sends it.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @returns {NewTap}
 */
export function ofForm(form, button, autosave = false) {
  // A submit button with a command of its own sends the form's fields with that.
  const sender = button?.dataset.tap ? button : form;
  const message = command(sender);
  const { "acting-for": seat, ...args } = fields.values(form, button, message.args);
  Object.assign(message, { args }, seat && { seat: Number(seat) }, autosave && { autosave });
  if ("edit" in sender.dataset) Object.assign(message, fields.origins(form, button));
  const carried =
    "keep" in sender.dataset
      ? []
      : fields.drafted(form).filter(({ field }) => !("keep" in field.dataset));
  return {
    message,
    label: labelOf(button),
    seen: autosave ? staleRevision(form) : undefined,
    form: fields.formKey(form),
    drafts: Object.fromEntries(carried.map(({ key, draft }) => [key, draft])),
    clears: "clear" in form.dataset,
  };
}

/**
 * The same words, sent again while they still show in their form, are one tap and not two.
 * @param {NewTap} tap
 * @param {Tap[]} waiting
 */
export function isResend(tap, waiting) {
  const typed =
    !tap.clears && Object.values(tap.drafts).some((draft) => draft.words && draft.value);
  return typed && waiting.some((each) => same(each.message, tap.message));
}

/** @param {NewTap} tap */
export function emptyForm(tap) {
  if (tap.clears) for (const key of Object.keys(tap.drafts)) drafts.delete(key);
}
