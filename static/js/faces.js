// Real dice: the server says which it needs, and the person taps the faces.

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

export function askForFaces({ count, sides, purpose }, done) {
  const entered = [];
  const form = part("typed");
  const enter = (value) => {
    entered.push(value);
    part("entered").append(die(sides, value));
    if (entered.length < count) return;
    dialog.close();
    done(entered);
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
  part("title").textContent = `Roll ${count}d${sides || "F"}${purpose && `: ${purpose}`}`;
  part("entered").replaceChildren();
  part("pad").replaceChildren(...(form.hidden ? buttons : []));
  dialog.showModal();
}
