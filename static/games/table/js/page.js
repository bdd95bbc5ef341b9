// Plain pages: printing, asking first, and saying so when a request gets no answer.

import { all, byId, one, targetOf } from "./dom.js";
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

/** @param {Element} sourceElement */
function unanswered(sourceElement) {
  const polls = sourceElement.matches("[hx-trigger^=every]");
  say(
    `Tableside cannot be reached. ${polls ? "Still trying…" : "Check the Wi-Fi, then try again."}`,
  );
}

const warnIfSlow = () => setTimeout(say, SLOW, "No answer from Tableside yet. Still trying…");

/**
 * An outage's page, or a proxy's, would take the place of the form and what was typed in it.
 * @param {number} status
 * @param {Element} source
 */
function isFitToShow(status, source) {
  if (status > 500) unanswered(source);
  else say(status === 500 ? "Something went wrong in Tableside. Try again in a moment." : "");
  return status < 500;
}

/**
 * Post as htmx would, so that an outage leaves the form as it is.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function postInPlace(form, submitter) {
  const body = new URLSearchParams(
    [...new FormData(form)].map(([name, value]) => [name, `${value}`]),
  );
  if (submitter instanceof HTMLButtonElement && submitter.name)
    body.append(submitter.name, submitter.value);
  const response = await fetch(form.action, {
    method: "POST",
    body,
    headers: { "HX-Request": "true" },
  });
  if (!isFitToShow(response.status, form)) return;
  const onward = response.headers.get("HX-Redirect");
  if (onward) return location.assign(onward);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  one(HTMLElement, "main").replaceChildren(...one(HTMLElement, "main", page).children);
  all(HTMLElement, "main :is([autofocus], input:not([type=hidden]))")[0]?.focus();
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && "inPlace" in form.dataset)) return;
  event.preventDefault();
  const timer = warnIfSlow();
  postInPlace(form, submitter)
    .catch(() => unanswered(form))
    .finally(() => clearTimeout(timer));
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  slowTimers.set(ctx, warnIfSlow());
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) =>
  clearTimeout(slowTimers.get(ctx)),
);
document.addEventListener(
  "htmx:error",
  ({ detail: { ctx } }) => ctx && unanswered(ctx.sourceElement),
);
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (!isFitToShow(ctx.response.status, ctx.sourceElement)) event.preventDefault();
});
