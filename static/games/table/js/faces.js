// Real dice: the server says which it needs, and the person taps the faces.

import { one } from "./dom.js";
import { inTurn } from "./questions.js";

/** @import { DiceNeeded, Faces } from "./types.js" */

const FATE = 0;
const MOST_BUTTONS = 20;
const dialog = one(HTMLDialogElement, "#faces");
/** @param {string} name */
const part = (name) => one(HTMLElement, `[data-part=${name}]`, dialog);

/**
 * @param {number} sides
 * @param {number} value
 */
function die(sides, value) {
  const face = document.createElement("span");
  face.className = sides === 6 ? `die pipped v${value}` : `die d${sides}`;
  if (sides !== 6) face.textContent = String(value);
  return face;
}

/**
 * @param {DiceNeeded} need
 * @param {boolean} begun Whether the tap has earlier faces.
 * @param {number[]} entered Collects the faces.
 */
function fillDialog({ count, sides, purpose }, begun, entered) {
  const form = one(HTMLFormElement, "form", dialog);
  const typed = one(HTMLInputElement, "input", form);
  /** @param {number} value */
  const enter = (value) => {
    entered.push(value);
    part("entered").append(die(sides, value));
    part("rest").hidden = false;
    if (entered.length === count) dialog.close();
  };
  const values = sides === FATE ? [-1, 0, 1] : Array.from({ length: sides }, (_, at) => at + 1);
  const buttons = values.map((value) => {
    const button = document.createElement("button");
    button.setAttribute("aria-label", String(value));
    button.append(die(sides, value));
    button.onclick = () => enter(value);
    return button;
  });
  form.hidden = sides <= MOST_BUTTONS;
  typed.max = String(sides);
  form.onsubmit = (event) => {
    event.preventDefault();
    enter(typed.valueAsNumber);
    form.reset();
  };
  part("rest").hidden = !begun;
  part("rest").onclick = () => dialog.close("rest");
  part("title").textContent = `Roll ${count}d${sides || "F"}${purpose && `: ${purpose}`}`;
  part("entered").replaceChildren();
  part("pad").replaceChildren(...(form.hidden ? buttons : []));
}

/**
 * Returns all of the tap's faces, ending in null if the app is to roll the rest; or nothing, if
 * the roll is called off. That is possible only until the server has acted on a face.
 * @param {DiceNeeded} need
 * @param {Faces} earlier
 * @returns {Promise<Faces | undefined>}
 */
export async function askForFaces(need, earlier) {
  /** @type {number[]} */
  const entered = [];
  const chosen = await inTurn(dialog, () => fillDialog(need, earlier.length > 0, entered));
  if (entered.length === need.count) return [...earlier, ...entered];
  return earlier.length || chosen === "rest" ? [...earlier, ...entered, null] : undefined;
}
