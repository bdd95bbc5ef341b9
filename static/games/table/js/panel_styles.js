// A player's page comes without the styles that only its panels use. They are fetched as the first
// one opens, and its contents wait for them. If that fails, refetching.js tries again.

import { all } from "./dom.js";

// Contents with no styles are better than none.
const PATIENCE = 2000;
/** @type {Promise<unknown> | undefined} */
let pending;

export const stylesPending = () => Boolean(pending);

/** Never rejects. Returns nothing once there is nothing to wait for. */
export function loadPanelStyles() {
  const arrivals = all(HTMLLinkElement, "link[data-href]:not([href])").map(
    (link) =>
      new Promise((settle) => {
        Object.assign(link, { href: link.dataset.href, onload: settle, onerror: settle });
        setTimeout(settle, PATIENCE);
      }),
  );
  if (arrivals.length) pending = Promise.all(arrivals).then(() => (pending = undefined));
  return pending;
}
