// Runs first in every page. It reports errors, and finds things by the words that a person reads.

{
  const report = (what) => navigator.sendBeacon("/watched/", `${what} (on ${location.pathname})`);
  addEventListener("error", (event) => report(`${event.message} at ${event.filename}`));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("securitypolicyviolation", (event) => report(event.violatedDirective));

  // As on an iPhone whose sockets to a local address never open.
  if (localStorage.getItem("no-sockets"))
    window.WebSocket = class extends EventTarget {
      static OPEN = 1;
      readyState = 0;
      close() {}
    };

  const tidy = (text) =>
    text
      .replace(/[\u2066-\u2069]/g, "")
      .replace(/\s+/g, " ")
      .trim();
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const nameOf = (element) =>
    tidy(element.ariaLabel ?? (element.closest("label") ?? element).textContent) || element.placeholder;

  // A patch may move the control between aiming and pressing. Such a press is swallowed, and made
  // again. One that lands and is then lost, as when the layout jumps under it, is not.
  let target = null;
  for (const kind of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
    addEventListener(
      kind,
      (event) => {
        if (kind === "pointerdown") watched.missed = !target?.contains(event.target);
        if (!watched.missed || !event.isTrusted) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      },
      true,
    );

  /** Where a control can be clicked, or else a sentence that says why it cannot. */
  function locate(kind, start, within) {
    const scope = [...document.querySelectorAll("dialog:modal")];
    const control = [...document.querySelectorAll(`${within} :is(${kind}):not(:disabled)`)].find(
      (each) =>
        nameOf(each)?.startsWith(start) &&
        shown(each) &&
        (!scope.length || scope.some((dialog) => dialog.contains(each))),
    );
    if (!control) return "it is not there";
    [target, watched.missed] = [control, false];
    const moves = ({ effect, playState }) =>
      playState === "running" &&
      effect.target.contains(control) &&
      effect.getComputedTiming().endTime < Infinity;
    if (document.getAnimations().some(moves)) return "it is moving";
    const centre = () => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    };
    const reachable = () => control.contains(document.elementFromPoint(...centre()));
    for (const block of ["center", "start"]) if (!reachable()) control.scrollIntoView({ block });
    return reachable() ? centre() : "something covers it";
  }

  window.watched = {
    locate,
    read: (selector) =>
      tidy([...document.querySelectorAll(selector)].map((each) => each.textContent).join(" ")),
    idle: () =>
      document.readyState === "complete" &&
      (!document.querySelector(".app") || document.documentElement.dataset.link === "live") &&
      !document.querySelector(".panel-note, .htmx-request") &&
      Boolean(document.querySelector("#faces[open]") || !document.querySelector("button.waiting")),
    drawn: () =>
      [...document.querySelectorAll(".map-tiles")].every(
        (each) => each.dataset.painted && each.closest(".map-window").offsetHeight > 100,
      ) && [...document.querySelectorAll("img:not([loading])")].every((each) => each.naturalWidth),
    /** iOS zooms in on a field with smaller type than this, and stays there. */
    smallFields: () =>
      [...document.querySelectorAll("input:not([type=checkbox], [type=radio]), select, textarea")]
        .filter((each) => shown(each) && parseFloat(getComputedStyle(each).fontSize) < 16)
        .map((each) => each.outerHTML),
  };
}
