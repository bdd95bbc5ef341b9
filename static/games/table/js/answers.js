// Every tap is answered: it is done, or it asks for more, or its sender is told why not.

import * as drafts from "./drafts.js";
import { announce } from "./effects.js";
import { askForFaces } from "./faces.js";
import { fieldsOnPage, here } from "./fields.js";
import { allPanelsLoaded } from "./panels.js";
import { confirmed } from "./questions.js";

/** @import { Answer, Tap } from "./types.js" */
/** @import { Outbox } from "./outbox.js" */

// After this long, a person may no longer be looking, or know which tap an answer is for.
const DELAYED = 4000;

/**
 * The keys of the drafts that unanswered taps carry.
 * @param {Outbox} outbox
 */
export const keysWaiting = (outbox) =>
  new Set(outbox.taps.flatMap((tap) => Object.keys(tap.drafts)));

/**
 * @param {Outbox} outbox
 * @param {Tap} tap
 * @param {Partial<Answer>} answer
 */
function refuse(outbox, tap, { refused, late }) {
  const present = fieldsOnPage();
  const hasField = (/** @type {string} */ key) =>
    present.has(key) || (tap.drafts[key].page === here && !allPanelsLoaded());
  outbox.remove(tap);
  const inTray = drafts.handBack(
    tap,
    refused,
    keysWaiting(outbox),
    (key) => !late && hasField(key),
  );
  if (!refused || inTray) return;
  const delayed = Date.now() - tap.made > DELAYED && !tap.message.faces?.length;
  const typed = Object.values(tap.drafts).some(drafts.hasWords);
  if (delayed && tap.label && !typed)
    drafts.setAside({ label: tap.label, why: refused, value: "" });
  else announce(refused);
}

/**
 * @param {Outbox} outbox
 * @param {Tap} tap
 * @param {Answer} answer
 */
async function askAndResend(outbox, tap, { need, ask, refused }) {
  const faces = need && (await askForFaces(need, tap.message.faces ?? []));
  if (faces) outbox.amend(tap, { faces });
  else if (ask && (await confirmed(refused ?? "", ask.yes)))
    outbox.amend(tap, { args: { ...tap.message.args, ...ask.args } });
  else refuse(outbox, tap, {});
}

/**
 * Call once the screen shows what the tap did.
 * @param {Outbox} outbox
 * @param {Tap} tap
 * @param {Answer} answer
 * @param {() => void} afterwards Called if a question had to be asked first.
 */
export function followAnswer(outbox, tap, answer, afterwards) {
  if (answer.need || answer.ask) return askAndResend(outbox, tap, answer).then(afterwards);
  if (answer.refused) return refuse(outbox, tap, answer);
  const source = outbox.sourceOf(tap);
  outbox.remove(tap);
  drafts.release(tap, keysWaiting(outbox));
  if (answer.idle && tap.again)
    announce(`“${tap.label}” was tapped again while it waited, and happened once.`);
  return source?.done();
}
