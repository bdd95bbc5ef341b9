// When to head for the ending, by this device's clock.

import { all, one } from "../table/js/dom.js";

const DAY = 24 * 60;
// A time of day has no date, so one that was up to this many minutes ago has passed, and any other is to come.
const LONGEST_OVERRUN = 6 * 60;
const REFRESH = 15_000;

/** @param {number} minutes */
function duration(minutes) {
  const parts = [`${Math.floor(minutes / 60)} h`, `${minutes % 60} min`];
  return parts.filter((part) => !part.startsWith("0")).join(" ");
}

/** @param {number} minutes Since midnight. It may be negative. */
function timeOfDay(minutes) {
  const since = (minutes + DAY) % DAY;
  return [Math.floor(since / 60), since % 60].map((n) => String(n).padStart(2, "0")).join(":");
}

/**
 * @param {DOMStringMap} data
 * @param {Date} now
 * @returns {[text: string, late: boolean]}
 */
function advice({ finish = "", scenes, endingMinutes, sceneMinutes }, now) {
  const [hours, minutes] = finish.split(":").map(Number);
  const end = hours * 60 + minutes;
  const ahead = end - now.getHours() * 60 - now.getMinutes();
  const left = ((ahead + DAY + LONGEST_OVERRUN) % DAY) - LONGEST_OVERRUN;
  if (left <= 0)
    return [`It is ${left ? `${duration(-left)} past ` : ""}${finish}. Time to finish.`, true];
  const remaining = `${duration(left)} left.`;
  if (scenes === undefined) return [`${remaining} This is the ending.`, false];
  const spare = left - Number(endingMinutes);
  if (spare <= 0) return [`${remaining} Head for the ending now.`, true];
  const plan = `${remaining} Head for the ending at ${timeOfDay(end - Number(endingMinutes))}`;
  const count = Number(scenes);
  if (count < 2) return [`${plan}.`, false];
  const extra = count - Math.max(1, Math.floor(spare / Number(sceneMinutes)));
  if (extra > 0) return [`${plan}: skip ${extra} ${extra > 1 ? "scenes" : "scene"}.`, true];
  return [`${plan}: about ${duration(5 * Math.floor(spare / count / 5))} a scene.`, false];
}

function show() {
  for (const pace of all(HTMLElement, ".pace")) {
    const [text, late] = advice(pace.dataset, new Date());
    one(HTMLElement, "[data-part=advice]", pace).textContent = text;
    pace.toggleAttribute("data-late", late);
  }
}

addEventListener("patched", show);
setInterval(show, REFRESH);
show();
