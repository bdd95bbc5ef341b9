// The homebrew form keeps its draft on this device until the server has stored it.

import "../../games/table/js/page.js";
import { one, targetOf } from "../../games/table/js/dom.js";
import { confirmed } from "../../games/table/js/questions.js";
import { owner, Store } from "../../games/table/js/storage.js";

const RETRY = 2000;
/** @type {Store<string>} Each form's fields, URL-encoded, by its query. */
const drafts = new Store(`${owner.name}/homebrew`);
const restore = one(HTMLFormElement, "#restore");
// Each answer replaces it.
const editor = () => one(HTMLFormElement, "#editor");
let stored = false;

function keep() {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(editor()))
    if (name !== "csrfmiddlewaretoken") fields.append(name, String(value));
  drafts.set(location.search, String(fields));
}

addEventListener("input", (event) => targetOf(event).closest("#editor") && keep());

addEventListener("click", async (event) => {
  if (!targetOf(event).closest("[data-discard]")) return;
  if (!(await confirmed("Throw away what you have typed here?", "Discard"))) return;
  drafts.delete(location.search);
  location.reload();
});

// The answer is drawn from what was sent, so anything typed meanwhile would be lost.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("#editor")) editor().inert = true;
});

document.addEventListener("htmx:after:request", (event) => {
  const { sourceElement, response } = event.detail.ctx;
  if (!sourceElement.closest("#editor, #restore")) return;
  stored ||= /** @type {Response} */ (response).headers.has("HX-Redirect");
  if (stored) drafts.delete(location.search);
  if (response.status === 200) return;
  // The page for a lost seat, say, would take the place of the form and what was typed in it.
  event.preventDefault();
  if (response.status < 500)
    one(HTMLElement, "#link-state").textContent = "Tableside would not take that. Reload the page.";
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const { sourceElement } = ctx;
  if (sourceElement === restore) {
    if (editor().inert) setTimeout(() => restore.requestSubmit(), RETRY);
  } else if (sourceElement.matches("#editor") && !stored) {
    editor().inert = false;
    keep();
    document.querySelector("#editor [autofocus]")?.scrollIntoView({ block: "center" });
  }
});

// Back, after a save, must not show the old form from the browser's cache.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const draft = drafts.get(location.search);
if (draft) {
  // Typing in the fresh form would overwrite the draft before it is back.
  editor().inert = true;
  one(HTMLInputElement, "[name=draft]", restore).value = draft;
  htmx.process(restore);
  restore.requestSubmit();
}
