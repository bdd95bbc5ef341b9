// Plain pages: printing, asking first, and saying so when an htmx request gets no answer.

import { byId, targetOf } from "./dom.js";
import { confirmed } from "./questions.js";

const SLOW = 4000;
const linkState = byId("link-state");
/** @type {WeakMap<HtmxRequest, number>} */
const slowTimers = new WeakMap();
/** @type {HTMLFormElement | null} */
let agreed = null;

addEventListener("click", (event) => {
  const target = targetOf(event);
  if (target.closest("[data-print]")) print();
  if (target.matches("dialog.modal") || target.closest("[data-close]"))
    target.closest("dialog")?.close();
});

// In the capture phase, so that htmx does not see the form until the answer is yes.
addEventListener(
  "submit",
  async (event) => {
    const { target: form, submitter } = event;
    if (!(form instanceof HTMLFormElement)) return;
    const question = submitter?.dataset.confirm ?? form.dataset.confirm;
    if (!question || form === agreed) return;
    event.preventDefault();
    event.stopPropagation();
    if (!(await confirmed(question, submitter?.innerText.trim() || "Yes"))) return;
    agreed = form;
    form.requestSubmit(submitter);
    agreed = null;
  },
  true,
);

/** @param {string} sentence */
function say(sentence) {
  if (linkState.textContent !== sentence) linkState.textContent = sentence;
}

/** @param {HtmxRequest} request */
function unanswered({ sourceElement }) {
  const polls = sourceElement.matches("[hx-trigger^=every]");
  say(
    `Tableside cannot be reached. ${polls ? "Still trying…" : "Check the Wi-Fi, then try again."}`,
  );
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  slowTimers.set(ctx, setTimeout(say, SLOW, "No answer from Tableside yet. Still trying…"));
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) =>
  clearTimeout(slowTimers.get(ctx)),
);
document.addEventListener("htmx:error", ({ detail: { ctx } }) => ctx && unanswered(ctx));
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.response.status < 500) return say("");
  // An outage's page, or a proxy's, would take the place of the form and what was typed in it.
  event.preventDefault();
  if (ctx.response.status === 500) say("Something went wrong in Tableside. Try again in a moment.");
  else unanswered(ctx);
});
