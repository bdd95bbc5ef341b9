// Fetches again the pictures, styles and scripts that failed while the Wi-Fi was down, which no browser
// does by itself. A classic script that imports nothing and runs first, so that it hears every failure.

(() => {
  const RETRY = 1500;
  const PATIENCE = 8000;
  // With the server in reach. A picture that has been deleted is not asked for for ever.
  const MOST_TRIES = 3;
  /** @type {Map<string, number>} By URL. */
  const tries = new Map();
  /** @type {Map<string, Promise<void>>} By URL. */
  const probes = new Map();
  let reloading = false;

  /** @param {string} url */
  async function probe(url) {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      const signal = AbortSignal.timeout(PATIENCE);
      const answer = await fetch(url, { method: "HEAD", cache: "no-store", signal }).catch(
        () => {},
      );
      // A tunnel or a proxy answers 502 or more for a server that is away.
      if (answer && answer.status < 502) break;
    }
    probes.delete(url);
    tries.set(url, (tries.get(url) ?? 0) + 1);
  }

  /**
   * Resolves once the server answers for this URL.
   * @param {string} url
   */
  function reachable(url) {
    if (!probes.has(url)) probes.set(url, probe(url));
    return probes.get(url);
  }

  /** @param {string} url */
  const isWorthTrying = (url) => !probes.has(url) && (tries.get(url) ?? 0) < MOST_TRIES;

  /** @param {string} sentence */
  function say(sentence) {
    document.getElementById("link-state")?.replaceChildren(sentence);
  }

  /**
   * Browsers remember that a module failed for as long as the page lasts. Taps and drafts are stored,
   * so a reload loses nothing. Says whether it reloads: a script that is really missing must not loop.
   * @param {string} url
   */
  function reloadOnce(url) {
    // Several scripts usually fail together, and a second reload would abort the first.
    if (reloading) return true;
    const key = `tableside/reloaded-for/${url}`;
    try {
      if (!sessionStorage.getItem(key)) {
        sessionStorage.setItem(key, "yes");
        reloading = true;
        location.reload();
        return true;
      }
    } catch {
      // With no storage, nothing could stop a loop.
    }
    say("Part of this page did not load. Reload it to try again.");
    return false;
  }

  /** @param {HTMLScriptElement} script */
  async function restart({ src }) {
    // Only a live page stores what is typed, and only while its scripts run.
    const app = document.getElementById("app");
    if (!app) return;
    app.inert = true;
    say("Part of this page did not load. It will try again when the connection is back.");
    await reachable(src);
    if (!reloadOnce(src)) app.inert = false;
  }

  /**
   * @param {Element} element
   * @param {string} attribute
   */
  async function refetch(element, attribute) {
    const url = element.getAttribute(attribute);
    if (!url?.startsWith("/") || (tries.get(url) ?? 0) >= MOST_TRIES) return;
    await reachable(url);
    if (element.getAttribute(attribute) !== url) return;
    element.removeAttribute(attribute);
    element.setAttribute(attribute, url);
  }

  /** @param {string} url Of an emblem or a portrait, which a style rule paints. */
  async function repaint(url) {
    if (!isWorthTrying(url)) return;
    await reachable(url);
    for (const { cssRules } of document.styleSheets)
      for (const rule of cssRules)
        if (rule instanceof CSSStyleRule && rule.cssText.includes(url))
          rule.style.cssText = rule.style.cssText.replace(url, `${url}#`);
  }

  // Such a picture has no element to fire an event. Its timing entry has no body.
  new PerformanceObserver((list) => {
    for (const each of /** @type {PerformanceResourceTiming[]} */ (list.getEntries()))
      if (each.initiatorType === "css" && each.decodedBodySize === 0)
        repaint(each.name.replace(location.origin, "").split("#")[0]);
  }).observe({ type: "resource" });

  // These events do not bubble.
  addEventListener(
    "error",
    ({ target }) => {
      if (target instanceof HTMLScriptElement) "optional" in target.dataset || restart(target);
      else if (target instanceof HTMLImageElement) refetch(target, "src");
      else if (target instanceof Element && target.matches("image, link[rel=stylesheet]"))
        refetch(target, "href");
    },
    true,
  );

  // A dynamic import has no element, so live.js reports it.
  addEventListener("import-failed", async (event) => {
    const url = /** @type {CustomEvent<string>} */ (event).detail;
    if (!isWorthTrying(url)) return;
    await reachable(url);
    import(url).catch(() => reloadOnce(url));
  });
})();
