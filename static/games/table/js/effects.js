// Refusals, the state of the connection, and the motion and sound that go with a result.

import { all, byId, targetOf } from "./dom.js";
import { prefers } from "./preferences.js";

/** @import { LinkState } from "./types.js" */

const toast = byId("toast");
const linkState = byId("link-state");
/** @type {Record<string, string>} */
const LINK = {
  live: "",
  offline: "Offline. Reconnecting… Your taps and typing will be sent when it is back.",
  stalled: "The server cannot save just now. Your taps are kept, and will be tried again.",
  crowded: "This seat is open in too many tabs. Close one, and this will connect.",
};
/** @type {Record<string, number[]>} Each note's frequency. */
const TUNES = {
  turn: [660, 880],
  good: [523, 659, 784],
  bad: [330, 247],
  mixed: [440, 494],
  plain: [587],
};
const MOST_IN_FLIGHT = 6;
const LATEST_SOUND = 1000;
/** @type {HTMLDialogElement[]} The open dialogs, in the order opened. */
let modals = [];
let waiting = 0;
let fading = 0;
/** @type {AudioContext | undefined} */
let audioContext;

function writeLinkState() {
  const sentence = LINK[document.documentElement.dataset.link ?? ""] ?? "";
  const text = sentence && waiting ? `${sentence} (${waiting} waiting)` : sentence;
  if (linkState.textContent !== text) linkState.textContent = text;
}

/**
 * Says whether the state changed.
 * @param {LinkState} state
 */
export function showLink(state) {
  const root = document.documentElement;
  if (root.dataset.link === state) return false;
  root.dataset.link = state;
  root.classList.toggle("offline", state !== "live");
  writeLinkState();
  return true;
}

/**
 * The button of each unanswered tap, where this page still has it.
 * @param {(HTMLButtonElement | null | undefined)[]} buttons
 */
export function showWaiting(buttons) {
  for (const each of all(HTMLButtonElement, "button.waiting"))
    if (!buttons.includes(each)) each.classList.remove("waiting");
  for (const each of buttons) each?.classList.add("waiting");
  waiting = buttons.length;
  writeLinkState();
}

// A modal dialog dims the page and hides it from screen readers, so the banners move into the topmost.
export function keepOnTop() {
  modals = [...new Set([...modals, ...all(HTMLDialogElement, "dialog[open]")])].filter(
    (each) => each.open && each.isConnected,
  );
  const top = modals.at(-1) ?? document.body;
  for (const banner of [linkState, toast]) if (banner.parentNode !== top) top.append(banner);
}

new MutationObserver(keepOnTop).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});

/** @param {string} sentence */
export function announce(sentence) {
  toast.textContent = sentence;
  clearTimeout(fading);
  fading = setTimeout(withdrawAnnouncement, 4000 + 40 * sentence.length);
}

export const withdrawAnnouncement = () => toast.replaceChildren();

async function wakeAudio() {
  audioContext ??= new AudioContext();
  await audioContext.resume();
  return audioContext;
}

// Safari lets audio start only inside a click or a key, and iOS stops it again at every call or lock.
for (const kind of ["click", "keydown"])
  addEventListener(kind, (event) => {
    const wanted = prefers("sound") || targetOf(event).closest("[data-preference=sound]");
    if (wanted && audioContext?.state !== "running") wakeAudio().catch(() => {});
  });

/** @param {string} tune */
function signal(tune) {
  if (prefers("buzz")) navigator.vibrate?.(tune === "turn" ? [80, 60, 80] : 40);
  if (!prefers("sound")) return;
  // Audio that is refused starts at the next click, when every tune so far would play at once.
  const deadline = performance.now() + LATEST_SOUND;
  wakeAudio().then(
    (audio) => performance.now() < deadline && play(tune, audio),
    () => {},
  );
}

/**
 * @param {string} tune
 * @param {AudioContext} audio
 */
function play(tune, audio) {
  TUNES[tune].forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.11;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  });
}

/** @param {string} anchor */
function centre(anchor) {
  const boxes = [...document.querySelectorAll(`[data-anchor="${CSS.escape(anchor)}"]`)].map(
    (each) => each.getBoundingClientRect(),
  );
  const box = boxes.find(({ width, top, bottom }) => width && bottom > 0 && top < innerHeight);
  return box ? `${box.x + box.width / 2}px ${box.y + box.height / 2}px` : null;
}

/** @param {[source: string, target: string, tokens: number]} flow */
function fly([source, target, tokens]) {
  const [from, to] = [centre(source), centre(target)];
  const middle = `${innerWidth / 2}px ${innerHeight / 3}px`;
  for (let n = 0; (from || to) && n < Math.min(tokens, MOST_IN_FLIGHT); n++) {
    const token = byId("flights").appendChild(document.createElement("i"));
    token.className = "token flying";
    const path = {
      translate: [from ?? middle, to ?? middle],
      scale: [1, 1.5, 1],
      opacity: [1, 1, 1, to ? 1 : 0],
    };
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: 650, delay: n * 90, easing: "ease-in-out", fill: "backwards" };
    token.animate(path, timing).onfinish = () => token.remove();
  }
}

/**
 * Sound, vibration and flying tokens for the regions that a patch added.
 * @param {Element[]} added
 */
export function playEffects(added) {
  for (const region of added) {
    const { flows, tone } = all(HTMLElement, ":scope > .entry", region).at(0)?.dataset ?? {};
    if (region.id === "turn") signal("turn");
    else if (tone && tone in TUNES) signal(tone);
    if (flows && !matchMedia("(prefers-reduced-motion: reduce)").matches)
      JSON.parse(flows).forEach(fly);
  }
}
