// Real dice: the server says which it needs, and the person taps the faces.

import { inTurn } from "./questions.js";

const FATE = 0;
const MOST_BUTTONS = 20;
const dialog = document.getElementById("faces");
const part = (name) => dialog.querySelector(`[data-part=${name}]`);

function die(sides, value) {
  const face = document.createElement("span");
  face.className = sides === 6 ? `die pipped v${value}` : `die d${sides}`;
  if (sides !== 6) face.textContent = value;
  return face;
}

function lay({ count, sides, purpose }, begun, entered) {
  const form = part("typed");
  const enter = (value) => {
    entered.push(value);
    part("entered").append(die(sides, value));
    part("rest").hidden = false;
    if (entered.length === count) dialog.close();
  };
  const values = sides === FATE ? [-1, 0, 1] : Array.from({ length: sides }, (_, at) => at + 1);
  const buttons = values.map((value) => {
    const button = document.createElement("button");
    button.setAttribute("aria-label", value);
    button.append(die(sides, value));
    button.onclick = () => enter(value);
    return button;
  });
  form.hidden = sides <= MOST_BUTTONS;
  form.elements.face.max = sides;
  form.onsubmit = (event) => {
    event.preventDefault();
    enter(form.elements.face.valueAsNumber);
    form.reset();
  };
  part("rest").hidden = !begun;
  part("rest").onclick = () => dialog.close("rest");
  part("title").textContent = `Roll ${count}d${sides || "F"}${purpose && `: ${purpose}`}`;
  part("entered").replaceChildren();
  part("pad").replaceChildren(...(form.hidden ? buttons : []));
}

// Returns all of the tap's faces, ending in null if the app is to roll the rest; or nothing, if
// the roll is called off. That is possible only until the server has acted on a face.
export async function askForFaces(need, earlier) {
  const entered = [];
  const chosen = await inTurn(dialog, () => lay(need, earlier.length > 0, entered));
  if (entered.length === need.count) return [...earlier, ...entered];
  return earlier.length || chosen === "rest" ? [...earlier, ...entered, null] : undefined;
}
