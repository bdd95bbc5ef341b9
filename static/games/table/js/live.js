// A live screen: taps go up the socket, patches come down.

import { follow, keysWaiting } from "./answers.js";
import { rebase } from "./drafts.js";
import { announce, celebrate, keepOnTop, showLink, showWaiting } from "./effects.js";
import { restore } from "./fields.js";
import { listen } from "./input.js";
import { Socket } from "./socket.js";
import { Outbox } from "./outbox.js";
import { panelsToWatch, pathWithPanels, removePanelNotes, updatePanels } from "./panels.js";
import { applyPatches, watchFocus, watchHeadlines, whenHandsAreOff } from "./patches.js";
import { showPreferences } from "./preferences.js";
import { removeNotes, showUnsaved } from "./unsaved.js";

const outbox = new Outbox((message) => socket.send(message));

const RETRY = 1000;
// The list of panels that the current socket has been given.
let watched;

// The URL names the panels, so that a new socket's first frame does not close those that are open.
function socketPath() {
  const panels = panelsToWatch();
  watched = String(panels);
  return `/ws${pathWithPanels(panels)}`;
}

function watchPanels() {
  const panels = panelsToWatch();
  if (String(panels) !== watched && socket.send({ panels })) watched = String(panels);
}

// A refusal with no id may be of a list of panels, sent when the seat was over its rate limit.
function watchPanelsAgain() {
  watched = undefined;
  watchPanels();
}

function changeLink(state) {
  if (showLink(state)) updatePanels(outbox.seen, settle);
}

const socket = new Socket(socketPath, {
  onOpen() {
    watchPanels();
    outbox.resend();
  },
  onState: changeLink,
  onFrame({ rev, patch, answers = [], stalled }) {
    if (answers.some((each) => each.retry) || stalled) changeLink("stalled");
    else if (patch || answers.length || !outbox.taps.length) changeLink("live");
    for (const { id, refused } of answers) if (!id) announce(refused);
    if (answers.some(({ id }) => !id)) setTimeout(watchPanelsAgain, RETRY);
    const answered = answers.map((answer) => [outbox.answered(answer), answer]).filter(([tap]) => tap);
    for (const [tap, { refused, need }] of answered) if (!refused && !need) rebase(tap);
    if (!patch && !answered.length) return;
    whenHandsAreOff(() => {
      const [showHeadline, keepFocus] = [watchHeadlines(), watchFocus()];
      removeNotes();
      removePanelNotes();
      const added = applyPatches(patch ?? []);
      if (patch) outbox.seen = rev;
      // Neither typing nor other people's taps move the page, unless they make it this player's turn.
      if (answered.some(([tap]) => !tap.message.autosave) || added.some(({ id }) => id === "turn")) showHeadline();
      for (const [tap, answer] of answered) follow(outbox, tap, answer, settle);
      settle();
      keepFocus();
      celebrate(added);
      dispatchEvent(new CustomEvent("patched", { detail: { added } }));
    });
  },
});

function showProgress() {
  const { taps } = outbox;
  watchPanels();
  showUnsaved(keysWaiting(outbox), settle);
  showWaiting(taps.filter((tap) => !tap.message.autosave).map((tap) => outbox.sourceOf(tap)?.button));
}

function settle() {
  updatePanels(outbox.seen, settle);
  restore(keysWaiting(outbox));
  showProgress();
  showPreferences();
  const pause = document.querySelector(".pause");
  if (pause && !pause.open) pause.showModal();
  keepOnTop();
}

new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.matches("#panels > dialog"))) settle();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

listen(outbox, (redraw) => (redraw ? settle() : showProgress()));
settle();
