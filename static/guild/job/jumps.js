// The GM's stage is taller than a laptop. These buttons, which never scroll away, reach each part.

/** @type {Record<string, string>} */
const PARTS = { notes: "#scene-notes", map: ".map" };

addEventListener("click", ({ target }) => {
  const to = target instanceof Element && target.closest("[data-jump]")?.getAttribute("data-jump");
  const stage = document.getElementById("stage");
  if (!to || !stage) return;
  const part = to in PARTS ? stage.querySelector(PARTS[to]) : null;
  if (part instanceof HTMLDetailsElement) part.open = true;
  const top = part ? part.getBoundingClientRect().top - stage.getBoundingClientRect().top : null;
  stage.scrollTop = top === null ? 0 : stage.scrollTop + top;
});
