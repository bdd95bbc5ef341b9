// A live screen: taps go up the socket, patches come down.

import { announce, celebrate, showLink } from "./effects.js";
import { askForFaces } from "./faces.js";
import * as fields from "./fields.js";
import { listen } from "./input.js";
import { Line } from "./line.js";
import { Outbox } from "./outbox.js";
import { applyPatches, watchFocus, watchHeadlines, whenHandsAreOff } from "./patches.js";
import { showPreferences } from "./preferences.js";

const outbox = new Outbox((message) => line.send(message));

const line = new Line(`/ws${location.pathname}${location.search}`, {
  onOpen: () => outbox.resend(),
  onState: showLink,
  onFrame(frame) {
    if (frame.answers?.some((each) => each.retry) || frame.stalled) showLink("stalled");
    else if (frame.patch || frame.answers || outbox.empty) showLink("live");
    const answered = (frame.answers ?? []).map((answer) => [answer, outbox.settle(answer)]);
    if (!frame.patch && !answered.length) return;
    whenHandsAreOff(() => {
      const [showHeadline, keepFocus] = [watchHeadlines(), watchFocus()];
      const added = applyPatches(frame.patch ?? []);
      // Other people's taps never move the page, unless they make it this player's turn.
      if (answered.length || added.some(({ id }) => id === "turn")) showHeadline();
      for (const [answer, tap] of answered) follow(answer, tap);
      settle();
      keepFocus();
      celebrate(added);
      dispatchEvent(new CustomEvent("patched", { detail: { added } }));
    });
  },
});

function follow(answer, tap) {
  if (answer.refused) announce(answer.refused);
  else if (!tap) return;
  else if (answer.need) {
    askForFaces(answer.need, (faces) => {
      outbox.add({ ...tap.message, faces: [...tap.message.faces, ...faces] }, tap.source);
    });
  } else tap.source?.done();
}

function settle() {
  fields.restore();
  showPreferences();
  const pause = document.querySelector(".pause");
  if (pause && !pause.open) pause.showModal();
}

listen((message, source) => outbox.add(message, source));
settle();
