// A live page loads htmx only once something on it has a request to make. No tap goes by htmx.

import { one } from "./dom.js";

/** @type {Promise<void> | undefined} */
let loading;

/** It rejects while there is no connection, and the next call tries again. */
export function loadHtmx() {
  if ("htmx" in window) return Promise.resolve();
  return (loading ??= new Promise((onload, reject) => {
    const { src } = one(HTMLElement, "[name=htmx-config]").dataset;
    const script = Object.assign(document.createElement("script"), { src, onload });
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
