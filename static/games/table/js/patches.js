// Apply the server's patches without disturbing anyone.

const LONGEST_PRESS = 1500;
const held = [];
let pressing;
let beforePause;

// While a finger is down the screen holds still, so the button that it lifts from is the one it chose.
export function whenHandsAreOff(work) {
  if (pressing) held.push(work);
  else work();
}

function release(delay) {
  clearTimeout(pressing);
  pressing = setTimeout(() => {
    pressing = null;
    for (const work of held.splice(0)) work();
  }, delay);
}

addEventListener("pointerdown", ({ target }) => target.closest("button, a, label, summary") && release(LONGEST_PRESS), true);
addEventListener("pointerup", () => pressing && release(100), true);
for (const event of ["click", "pointercancel"]) addEventListener(event, () => pressing && release(0), true);

function arrange(parent, children) {
  const present = new Map([...parent.children].map((child) => [child.id, child]));
  const wanted = children.flatMap((child) =>
    typeof child === "number" ? [...present.values()].slice(0, child) : (present.get(child) ?? parse(child)),
  );
  for (const child of present.values()) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
  const added = wanted.filter((child) => !present.has(child.id));
  for (const child of added) htmx.process(child);
  return added;
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

const headlines = () => [...document.querySelectorAll(".stage :is(.result, [data-headline])")];

// Call before a patch. What it returns scrolls to any result that the patch brought.
export function watchHeadlines() {
  const known = headlines().map(({ id }) => id);
  return () => headlines().find(({ id }) => !known.includes(id))?.scrollIntoView({ block: "nearest" });
}

// Call before a patch. If the focused control then goes, what it returns leaves the focus nearby.
export function watchFocus() {
  if (!document.querySelector(".pause")) beforePause = document.activeElement;
  const area = document.activeElement.closest(".sheet-body, .dock, .stage, .cast, .journal, .side, .notices, .pause");
  return () => {
    const { activeElement: focused, body } = document;
    if (!area || (focused !== body && !focused.disabled && focused.getClientRects().length)) return;
    if (area.matches(".pause") && beforePause?.isConnected) return beforePause.focus({ preventScroll: true });
    const home = area.offsetHeight ? area : document.getElementById("stage");
    if (home.tabIndex < 0) home.tabIndex = -1;
    home.focus({ preventScroll: true, focusVisible: false });
  };
}

// Returns the regions that are new to the page.
export function applyPatches(patches) {
  const focused = document.activeElement;
  const added = [];
  for (const [id, content] of patches) {
    const target = document.getElementById(id);
    if (Array.isArray(content)) added.push(...arrange(target, content));
    else htmx.swap({ text: content, target, swap: "outerMorph", sourceElement: target });
  }
  if (focused !== document.activeElement && focused?.isConnected) focused.focus({ preventScroll: true });
  return added;
}
