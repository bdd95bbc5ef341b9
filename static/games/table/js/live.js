// A live screen: taps go up the socket, patches come down.

import { watchAlerts } from "./alerts.js";
import { followAnswer, keysWaiting } from "./answers.js";
import { all } from "./dom.js";
import { rebase } from "./drafts.js";
import { announce, keepOnTop, playEffects, showLink, showWaiting } from "./effects.js";
import { restore } from "./fields.js";
import { listen } from "./input.js";
import { wireUpRequests } from "./lazy_htmx.js";
import { fillMenu } from "./menu.js";
import { Outbox } from "./outbox.js";
import { panelsToWatch, pathWithPanels, removePanelNotes, updatePanels } from "./panels.js";
import {
  afterPress,
  applyPatches,
  fingerprints,
  watchFocus,
  watchGame,
  watchHeadlines,
} from "./patches.js";
import { showPreferences } from "./preferences.js";
import { Socket } from "./socket.js";
import { removeNotes, showUnsaved } from "./unsaved.js";

/** @import { Frame, LinkState } from "./types.js" */

const RETRY = 1000;
const STATIC = new URL("../../../", import.meta.url).pathname;
/** @type {string | undefined} The path that names the panels which the current socket has. */
let watched;
// Until a connection's first patch, which brings everything that the page has missed.
let catchingUp = false;

/** @type {Outbox} */
const outbox = new Outbox((message) => socket.send(message));

// The URL names the panels, so that a new socket's first frame has those that are open.
const socket = new Socket(() => pathWithPanels(panelsToWatch()), {
  fingerprints,
  onOpen(path) {
    watched = path;
    catchingUp = true;
    watchPanels();
    outbox.resend();
  },
  onState: changeLink,
  onFrame,
});

function watchPanels() {
  const panels = panelsToWatch();
  const path = pathWithPanels(panels);
  if (path !== watched && socket.send({ panels })) watched = path;
}

/** A refusal with no id may be of a list of panels, sent when the seat was over its rate limit. */
function watchPanelsAgain() {
  watched = undefined;
  watchPanels();
}

/** @param {LinkState} state */
function changeLink(state) {
  if (showLink(state)) afterPress(() => updatePanels(outbox.seen, refresh));
}

/** @param {Frame} frame */
function onFrame({ rev, patch, answers = [], stalled }) {
  if (answers.some((each) => each.retry) || stalled) changeLink("stalled");
  else if (patch || answers.length || !outbox.taps.length) changeLink("live");
  for (const { id, refused } of answers) if (!id && refused) announce(refused);
  if (answers.some(({ id }) => !id)) setTimeout(watchPanelsAgain, RETRY);
  const answered = answers.flatMap((answer) => {
    const tap = outbox.answered(answer);
    return tap ? [{ tap, answer }] : [];
  });
  for (const { tap, answer } of answered) if (!answer.refused && !answer.need) rebase(tap);
  if (!patch && !answered.length) return;
  const missed = catchingUp;
  if (patch) catchingUp = false;
  afterPress(() => {
    const [showHeadline, keepFocus, showNewGame] = [watchHeadlines(), watchFocus(), watchGame()];
    removeNotes();
    removePanelNotes();
    const added = applyPatches(patch ?? []);
    if (patch) outbox.seen = rev;
    showNewGame();
    // Neither typing nor other people's taps move the page, unless they make it this player's turn.
    if (answered.some(({ tap }) => !tap.message.autosave) || added.some(({ id }) => id === "turn"))
      showHeadline();
    for (const { tap, answer } of answered) followAnswer(outbox, tap, answer, refresh);
    refresh();
    keepFocus();
    // The sounds and tokens of what was missed would all come at once. A turn is still news.
    playEffects(missed ? added.filter(({ id }) => id === "turn") : added);
    dispatchEvent(new CustomEvent("patched", { detail: { added } }));
  });
}

function showProgress() {
  const { taps } = outbox;
  watchPanels();
  showUnsaved(keysWaiting(outbox), refresh);
  showWaiting(
    taps.filter((tap) => !tap.message.autosave).map((tap) => outbox.sourceOf(tap)?.button),
  );
}

let reloading = false;

/**
 * One from a newer version of the server would import its own copy of this page's modules.
 * @param {string} script
 */
function load(script) {
  if (script.startsWith(STATIC))
    import(script).catch((error) => {
      // A network error. See refetching.js.
      if (error instanceof TypeError)
        dispatchEvent(new CustomEvent("import-failed", { detail: script }));
      else reportError(error);
    });
  else if (!reloading) {
    // A second reload would abort the first.
    reloading = true;
    location.reload();
  }
}

/** Put back on the page everything that is this device's and not the server's. */
function refresh() {
  updatePanels(outbox.seen, refresh);
  restore(keysWaiting(outbox));
  showProgress();
  fillMenu();
  showPreferences();
  wireUpRequests();
  for (const link of document.querySelectorAll(".to-dock"))
    link.toggleAttribute("hidden", !document.querySelector(".dock > *"));
  // A feature's script loads when the page first needs it. The browser runs a module only once.
  for (const { dataset } of all(HTMLElement, "[data-script]")) load(dataset.script ?? "");
  for (const pause of all(HTMLDialogElement, ".pause")) if (!pause.open) pause.showModal();
  keepOnTop();
}

new MutationObserver((changes) => {
  if (changes.some(({ target }) => ["panels", "menu"].includes(target.parentElement?.id ?? "")))
    refresh();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof HTMLDetailsElement && "panel" in target.dataset)) return;
    watchPanels();
    // Opening it has shut another, which may have been above it.
    if (target.open) target.firstElementChild?.scrollIntoView({ block: "nearest" });
  },
  { capture: true },
);

listen(outbox, (redraw) => (redraw ? refresh() : showProgress()));
refresh();
// The shared screen has none.
if (document.getElementById("alert-card")) watchAlerts();
