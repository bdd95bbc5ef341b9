// A live page loads htmx only once something on it has a request to make. No tap goes by htmx.

import { one, targetOf } from "./dom.js";

/** @type {Promise<void> | undefined} */
let loading;
/** @type {Set<Element>} Those whose request got no answer, or was due before htmx had come. */
const unanswered = new Set();

/** It rejects while there is no connection, and the next call tries again. */
export function loadHtmx() {
  if ("htmx" in window) return Promise.resolve();
  return (loading ??= new Promise((onload, reject) => {
    const { src } = one(HTMLElement, "[name=htmx-config]").dataset;
    const script = Object.assign(document.createElement("script"), { src, onload });
    script.addEventListener("load", retry);
    // See refetching.js.
    script.dataset.optional = "";
    script.onerror = () => {
      loading = undefined;
      script.remove();
      reject(new Error("htmx did not load."));
    };
    document.head.append(script);
  }));
}

/** Call when the page has changed. As it loads, htmx finds what is there by itself. */
export function wireUpRequests() {
  const waiting = document.querySelectorAll(":is([hx-get], [hx-post]):not([data-htmx-powered])");
  if ("htmx" in window) for (const each of waiting) htmx.process(each);
  // The GM's panels have searches, which are typed in as soon as they open.
  else if (waiting.length || document.querySelector(".for-gm")) loadHtmx().catch(() => {});
}

/** A request that is safe to repeat has `retry` among its triggers. */
function retry() {
  wireUpRequests();
  if (!("htmx" in window)) return;
  for (const each of unanswered) each.dispatchEvent(new Event("retry"));
  unanswered.clear();
}

for (const type of ["focusin", "input"])
  addEventListener(type, (event) => {
    const asking = !("htmx" in window) && targetOf(event).closest("[hx-trigger~=retry]");
    if (asking) unanswered.add(asking);
  });

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx) unanswered.add(ctx.sourceElement);
});
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) =>
  unanswered.delete(ctx.sourceElement),
);

new MutationObserver(() => {
  if (unanswered.size && document.documentElement.dataset.link === "live") retry();
}).observe(document.documentElement, { attributeFilter: ["data-link"] });
