// Every tap is answered: it is done, or it asks for more, or its sender is told why not.

import * as drafts from "./drafts.js";
import { announce } from "./effects.js";
import { askForFaces } from "./faces.js";
import { fieldsOnPage, here } from "./fields.js";
import { allPanelsLoaded } from "./panels.js";
import { confirmed } from "./questions.js";

// After this long, a person may no longer be looking, or know which tap an answer is for.
const DELAYED = 4000;

export const keysWaiting = (outbox) => new Set(outbox.taps.flatMap((tap) => Object.keys(tap.drafts)));

function refuse(outbox, tap, { refused, late }) {
  const present = fieldsOnPage();
  const hasField = (key) => present.has(key) || (tap.drafts[key].page === here && !allPanelsLoaded());
  outbox.remove(tap);
  const inTray = drafts.handBack(tap, refused, keysWaiting(outbox), (key) => !late && hasField(key));
  if (!refused || inTray) return;
  const delayed = Date.now() - tap.made > DELAYED && !tap.message.faces?.length;
  const typed = Object.values(tap.drafts).some(drafts.hasWords);
  if (delayed && tap.label && !typed) drafts.setAside({ label: tap.label, why: refused, value: "" });
  else announce(refused);
}

async function askAndResend(outbox, tap, { need, ask, refused }) {
  const faces = need && (await askForFaces(need, tap.message.faces));
  if (faces) outbox.amend(tap, { faces });
  else if (ask && (await confirmed(refused, ask.yes))) outbox.amend(tap, { args: { ...tap.message.args, ...ask.args } });
  else refuse(outbox, tap, {});
}

// Call once the screen shows what the tap did. `afterwards` is called if a question delays the end.
export function follow(outbox, tap, answer, afterwards) {
  if (answer.need || answer.ask) return askAndResend(outbox, tap, answer).then(afterwards);
  if (answer.refused) return refuse(outbox, tap, answer);
  const source = outbox.sourceOf(tap);
  outbox.remove(tap);
  drafts.release(tap, keysWaiting(outbox));
  if (answer.idle && tap.again) announce(`“${tap.label}” was tapped again while it waited, and happened once.`);
  return source?.done();
}
