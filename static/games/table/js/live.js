// A live screen: taps go up the socket, patches come down.

import { follow, keysWaiting } from "./answers.js";
import { rebase } from "./drafts.js";
import { announce, celebrate, keepOnTop, showLink, showWaiting } from "./effects.js";
import { restore } from "./fields.js";
import { listen } from "./input.js";
import { Socket } from "./socket.js";
import { Outbox } from "./outbox.js";
import { applyPatches, watchFocus, watchHeadlines, whenHandsAreOff } from "./patches.js";
import { showPreferences } from "./preferences.js";
import { removeNotes, showUnsaved } from "./unsaved.js";

const outbox = new Outbox((message) => socket.send(message));

const socket = new Socket(`/ws${location.pathname}${location.search}`, {
  onOpen: () => outbox.resend(),
  onState: showLink,
  onFrame({ rev, patch, answers = [], stalled }) {
    if (answers.some((each) => each.retry) || stalled) showLink("stalled");
    else if (patch || answers.length || !outbox.taps.length) showLink("live");
    for (const { id, refused } of answers) if (!id) announce(refused);
    const answered = answers.map((answer) => [outbox.answered(answer), answer]).filter(([tap]) => tap);
    for (const [tap, { refused, need }] of answered) if (!refused && !need) rebase(tap);
    if (!patch && !answered.length) return;
    whenHandsAreOff(() => {
      const [showHeadline, keepFocus] = [watchHeadlines(), watchFocus()];
      removeNotes();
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
  showUnsaved(keysWaiting(outbox), settle);
  showWaiting(taps.filter((tap) => !tap.message.autosave).map((tap) => outbox.sourceOf(tap)?.button));
}

function settle() {
  restore(keysWaiting(outbox));
  showProgress();
  showPreferences();
  const pause = document.querySelector(".pause");
  if (pause && !pause.open) pause.showModal();
  keepOnTop();
}

listen(outbox, (redraw) => (redraw ? settle() : showProgress()));
settle();
