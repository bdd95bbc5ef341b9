// The action picker: a tap on a card (`data-pick`) opens a dialog of its choices and its targets.
//
// The server draws each card's choices, and each target, as a <template>. The dialog is made of
// copies, outside the live page, so choosing is instant and a patch cannot disturb it. Its form has
// no `data-tap`, so nothing in it becomes a draft: each button that sends is given the command.

import { all, copyOf, one, targetOf } from "../../games/table/js/dom.js";

/**
 * @typedef {object} Picking
 * @property {HTMLDialogElement} dialog
 * @property {HTMLFormElement} form
 * @property {string} card The id of the card that opened it.
 * @property {HTMLDialogElement | null} panel The panel that the card is in, if any.
 * @property {string[] | null} ticked Null until a target has been tapped.
 * @property {string} drawn The card's HTML, as it was last copied.
 * @property {string} targets The same, of the targets.
 * @property {string} aim The side that they were laid out for, and whether to help it.
 */

/** @type {Picking | undefined} */
let open;

/**
 * @param {Picking} picking
 * @param {string} name
 */
const part = ({ dialog }, name) => one(HTMLElement, `[data-part="${name}"]`, dialog);

/** @param {string} id */
const cardTemplate = (id) => all(HTMLTemplateElement, `[data-card="${CSS.escape(id)}"]`)[0];

/**
 * Copy the card in, keeping what has been chosen.
 * @param {Picking} picking
 * @param {HTMLTemplateElement} template
 */
function copyCard(picking, template) {
  const holder = part(picking, "card");
  const fields = () =>
    [...all(HTMLInputElement, "input", holder), ...all(HTMLSelectElement, "select", holder)].map(
      (field) => {
        const ticks = field instanceof HTMLInputElement && field.type !== "number";
        const way = field.closest(".aim-way")?.getAttribute("data-option");
        return { field, ticks, key: [way, field.name, ticks && field.value].join("|") };
      },
    );
  const before = new Map(fields().map(({ key, field }) => [key, field]));
  const card = copyOf(template);
  // Each way has radio groups of its own.
  all(HTMLElement, ".aim-way", card).forEach((way, at) => {
    for (const field of way.querySelectorAll("[name]"))
      field.setAttribute("name", `${at}.${field.getAttribute("name")}`);
  });
  holder.replaceChildren(card);
  for (const { key, field, ticks } of fields()) {
    const was = before.get(key);
    if (!was) continue;
    if (!ticks) field.value = was.value;
    else if ("checked" in was && "checked" in field && (was.checked || was.type === "checkbox"))
      field.checked = was.checked;
  }
  one(HTMLElement, "h2", picking.dialog).textContent = card.dataset.title ?? "";
  picking.drawn = template.innerHTML;
}

/**
 * Show the chosen way and its switches, and return what has been chosen.
 * @param {Picking} picking
 */
function choices(picking) {
  const { form } = picking;
  const card = one(HTMLElement, "[data-by]", form);
  const option = String(new FormData(form).get("option"));
  for (const each of all(HTMLElement, ".aim-way", form))
    each.hidden = each.dataset.option !== option;
  const way = one(HTMLElement, ".aim-way:not([hidden])", form);
  const switches = way.dataset.switches?.split(" ") ?? [];
  for (const input of all(HTMLInputElement, "input", part(picking, "switches")))
    input.disabled = !switches.includes(input.value);
  const data = new FormData(form);
  const variant = one(HTMLInputElement, "[data-mode]:checked", way);
  const typed = all(HTMLInputElement, "[type=number]", way).some(({ value }) => value);
  one(HTMLElement, "[data-part=summary]", way).textContent = typed
    ? ""
    : (variant.dataset.summary ?? "");
  const by = form.querySelector("[name=by]")
    ? data.getAll("by")
    : (card.dataset.by ?? "").split(" ");
  /** @type {Record<string, unknown>} */
  const args = { by, option, edge: data.get("edge") ?? "", switches: data.getAll("switches") };
  // A typed number, or a beast from the list, comes after the chips and so replaces their choice.
  for (const field of way.querySelectorAll(":checked[name], select, [type=number]"))
    if ("value" in field && field.value)
      args[(field.getAttribute("name") ?? "").split(".")[1]] = field.value;
  const spread = by.length > 1 && ["one", "deal"].includes(variant.dataset.mode ?? "");
  const mode = spread ? "deal" : (variant.dataset.mode ?? "");
  const most = spread ? by.length : Number(variant.dataset.most);
  const ticking = mode === "some" || (mode === "deal" && data.has("split"));
  const friendly = way.dataset.aim === "ally";
  const side = friendly === (card.dataset.side === "party") ? "party" : "foes";
  return { args, way, mode, most, ticking, friendly, side };
}

/**
 * Copy the targets in, if they have changed: those on the side that it is aimed at, and the rest.
 * One who falls meanwhile keeps its place, disabled, so that no other slides under a finger.
 * @param {Picking} picking
 * @param {string} side
 * @param {boolean} friendly
 */
function copyTargets(picking, side, friendly) {
  const templates = all(HTMLTemplateElement, "template[data-target]");
  const aim = [side, friendly].join();
  const html = [aim, ...templates.map((each) => each.innerHTML)].join();
  if (html === picking.targets) return;
  const placed = aim === picking.aim ? targetButtons(picking, "likely").map((b) => b.value) : [];
  Object.assign(picking, { targets: html, aim });
  const focused = document.activeElement?.closest(".aim-target")?.getAttribute("value");
  /** @param {HTMLElement} each */
  const place = ({ dataset }) => placed.indexOf(dataset.target ?? "");
  /** @param {HTMLElement} each */
  const isDead = ({ dataset }) => dataset.dead !== undefined;
  /** @param {HTMLElement} each */
  const isLikely = (each) => place(each) >= 0 || (each.dataset.side === side && !isDead(each));
  /** @param {HTMLElement} each */
  const rank = (each) =>
    place(each) >= 0
      ? place(each)
      : placed.length + Number((each.dataset.down === undefined) === friendly);
  const likely = templates.filter(isLikely).sort((a, b) => rank(a) - rank(b));
  part(picking, "likely").replaceChildren(
    ...likely.map((each) => Object.assign(copyOf(each), { disabled: isDead(each) })),
  );
  part(picking, "others").replaceChildren(...templates.filter((t) => !isLikely(t)).map(copyOf));
  targetButtons(picking)
    .find(({ value }) => value === focused)
    ?.focus();
}

/**
 * @param {Picking} picking
 * @param {string} among
 */
const targetButtons = (picking, among = "aim") =>
  all(HTMLButtonElement, ".aim-target", part(picking, among));

/**
 * @param {HTMLElement} button
 * @param {object | null} args
 */
function command(button, args) {
  button.toggleAttribute("data-close", Boolean(args));
  if (args) button.dataset.tap = JSON.stringify({ op: "job.act", args });
  else delete button.dataset.tap;
}

/**
 * Bring the dialog into line with what has been chosen, and return that.
 * @param {Picking} picking
 */
function update(picking) {
  const chosen = choices(picking);
  const { args, way, mode, most, ticking, friendly, side } = chosen;
  copyTargets(picking, side, friendly);
  const buttons = targetButtons(picking);
  /** @param {string} [among] */
  const standing = (among) =>
    targetButtons(picking, among).flatMap(({ disabled, value }) => (disabled ? [] : value));
  const [anybody, likely] = [standing(), standing("likely")];
  // Help for several starts with as many allies ticked as it can take.
  const wanted = picking.ticked ?? (friendly && mode === "some" ? likely : []);
  const present = wanted.filter((key) => anybody.includes(key));
  const ticked = ticking ? present.slice(0, most || undefined) : [];
  for (const button of buttons) {
    const times = ticked.filter((key) => key === button.value).length;
    command(button, ticking ? null : { ...args, targets: [button.value] });
    button.ariaPressed = ticking ? String(times > 0) : null;
    button.dataset.times = mode === "deal" && times ? `×${times}` : "";
  }
  const limit = most ? `${ticked.length} of ${most}` : `${ticked.length}`;
  const prompt = ticking ? `Targets: ${limit}` : "Tap a target";
  if (part(picking, "prompt").textContent !== prompt) part(picking, "prompt").textContent = prompt;
  picking.form.classList.toggle("attacking", "attacks" in way.dataset);
  picking.form.classList.toggle("saving", "saves" in way.dataset);
  part(picking, "aim").hidden = mode === "self";
  part(picking, "split").hidden = mode !== "deal";
  const every = part(picking, "all");
  // With nothing ticked, an area catches all of the side that it is aimed at. It never widens
  // to that by itself, because the one who was ticked has fallen.
  const area = mode === "some" && !most && likely.length > 0;
  const whole = area && !wanted.length;
  every.hidden = !ticked.length && !area;
  every.textContent = ticked.length ? "Clear" : "Tick all";
  const [send, verb] = [part(picking, "send"), way.dataset.verb ?? ""];
  const aimless = mode !== "self" && !ticked.length && !whole;
  const aimedAt = side === "foes" ? ": all foes" : ": all the party";
  send.textContent = aimless ? `${verb}, with no target` : whole ? verb + aimedAt : verb;
  send.hidden = aimless && likely.length > 0;
  command(send, { ...args, targets: whole ? likely : ticked });
  part(picking, "nobody").hidden = friendly || !likely.length;
  command(part(picking, "nobody"), { ...args, targets: [] });
  return { ...chosen, ticked, likely };
}

/** @param {HTMLElement} opener */
function pick(opener) {
  const card = opener.dataset.pick ?? "";
  const dialog = /** @type {HTMLDialogElement} */ (
    copyOf(one(HTMLTemplateElement, "#aiming-template"))
  );
  const [form, panel] = [one(HTMLFormElement, "form", dialog), opener.closest("dialog")];
  const picking = { dialog, form, card, panel, ticked: null, drawn: "", targets: "", aim: "" };
  open = picking;
  document.body.append(dialog);
  copyCard(picking, cardTemplate(card));
  update(picking);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => onInput(picking, targetOf(event)));
  dialog.addEventListener("click", (event) => onClick(picking, event));
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (open === picking) open = undefined;
  });
  dialog.showModal();
}

/**
 * @param {Picking} picking
 * @param {HTMLElement} field
 */
function onInput(picking, field) {
  const { group } = field.dataset;
  if (group)
    for (const other of all(HTMLInputElement, `[data-group="${group}"]`, picking.form))
      if (other !== field) other.checked = false;
  // A chip takes the choice back from the box or the list beside it.
  if (field.matches("[type=radio]"))
    for (const other of field.closest(".aim-chips")?.querySelectorAll("select, [type=number]") ??
      [])
      Object.assign(other, { value: "" });
  update(picking);
}

/**
 * @param {Picking} picking
 * @param {MouseEvent} event
 */
function onClick(picking, event) {
  const button = targetOf(event).closest("button");
  const sends = button?.dataset.tap || event.target === picking.dialog;
  // The second half of a double tap on the card lands here; and one command is enough.
  if (sends && (event.detail > 1 || (button && picking.dialog.querySelector(".waiting"))))
    return event.stopPropagation();
  if (button?.dataset.tap) return picking.panel?.close();
  if (!button?.matches(".aim-target, [data-part=all]")) return;
  const { ticked, likely, mode, most } = update(picking);
  const full = most > 0 && ticked.length >= most;
  if (button.matches("[data-part=all]")) picking.ticked = ticked.length ? [] : likely;
  else if (ticked.includes(button.value) && (mode === "some" || full))
    picking.ticked = ticked.filter((key) => key !== button.value);
  else picking.ticked = [...ticked.slice(Number(full)), button.value];
  update(picking);
}

addEventListener("click", (event) => {
  const opener = targetOf(event).closest("[data-pick]");
  if (opener instanceof HTMLElement && !open) pick(opener);
});

addEventListener("patched", () => {
  if (!open?.dialog.open) return;
  const template = cardTemplate(open.card);
  // A card that has only left the best few can still be used. The server refuses one that cannot.
  if (template && template.innerHTML !== open.drawn) copyCard(open, template);
  if (document.getElementById("aiming-template")) update(open);
  else open.dialog.close();
});
