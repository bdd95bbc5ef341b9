// Sends each chosen file as a request's whole body, one at a time, with progress and a way to retry.

import { all, one } from "../table/js/dom.js";
import { announce } from "../table/js/effects.js";

/**
 * @typedef {{ file: File, field: string, path: string, most: number }} Upload
 * @typedef {{ refused?: string, retry?: boolean, key?: string, then?: string }} Answer
 * @typedef {{ text: string, progress?: number, failed?: boolean }} Status
 */

// With no progress for this long, the connection is taken for lost. The server may work for a minute.
const [SILENCE, SERVER_SILENCE] = [20_000, 70_000];
const LOST = "The connection was lost before it arrived.";
/** @type {Record<number, string>} */
const PROBLEMS = {
  403: "This browser could not be recognised. Reload the page, and add it again.",
  404: "This table can no longer be found. Reload the page.",
  413: "That file is too large for this server. Add a smaller copy.",
};
const base = location.pathname.match(/^\/t\/[^/]+\/(as\/\d+\/)?/)?.[0];
/** @type {Upload[]} The first is on its way. */
const queue = [];
/** @type {Upload[]} */
let toRetry = [];
/** @type {Map<string, Status>} By field. It outlasts the field, which a patch may draw afresh. */
const statuses = new Map();
/** @type {Map<string, string>} By field: the picture to choose, once a patch has brought it. */
const toChoose = new Map();

function draw() {
  for (const [field, { text, progress, failed }] of statuses) {
    const box = document.getElementById(`${field}-status`);
    if (!box) continue;
    const [bar, words] = [one(HTMLProgressElement, "progress", box), one(HTMLElement, "p", box)];
    const button = one(HTMLButtonElement, "button", box);
    bar.hidden = progress === undefined;
    // Without a value, the bar shows that the server is at work.
    if (progress === 1) bar.removeAttribute("value");
    else bar.value = progress ?? 0;
    if (words.textContent !== text) words.textContent = text;
    words.classList.toggle("failed", Boolean(failed));
    button.hidden = progress !== undefined || !toRetry.some((each) => each.field === field);
    button.onclick = () => retry(field);
  }
  for (const [field, key] of toChoose) {
    const chooser = document.getElementById(field)?.closest("[data-chooser]");
    const radio = chooser?.querySelector(`[value="${key}"]`);
    if (radio || !chooser) toChoose.delete(field);
    if (radio instanceof HTMLInputElement) radio.click();
  }
}

/**
 * @param {string} field
 * @param {Status} status
 */
function tell(field, status) {
  statuses.set(field, status);
  draw();
  const inSight = document.getElementById(`${field}-status`)?.getClientRects().length;
  if (status.failed && !inSight) announce(status.text);
}

/**
 * By XMLHttpRequest, because `fetch` reports no progress. The status is 0 if there was no answer.
 * @param {string} path
 * @param {{ file: File, token: string, onProgress: (part: number) => void }} [body]
 * @returns {Promise<XMLHttpRequest>}
 */
function request(path, body) {
  const call = new XMLHttpRequest();
  let watchdog = 0;
  /** @param {number} delay */
  const expectWithin = (delay) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => call.abort(), delay);
  };
  call.open(body ? "POST" : "GET", base + path);
  call.responseType = "json";
  if (body) {
    call.setRequestHeader("Content-Type", "application/octet-stream");
    call.setRequestHeader("X-CSRFToken", body.token);
    call.setRequestHeader("X-File-Name", encodeURIComponent(body.file.name));
    call.upload.onprogress = ({ loaded, total }) => {
      expectWithin(loaded < total ? SILENCE : SERVER_SILENCE);
      body.onProgress(total ? loaded / total : 1);
    };
  }
  return new Promise((resolve) => {
    call.onloadend = () => {
      clearTimeout(watchdog);
      resolve(call);
    };
    expectWithin(SILENCE);
    call.send(body?.file);
  });
}

/**
 * @param {Upload} upload
 * @returns {Promise<Answer>}
 */
async function send({ file, field, path, most }) {
  if (file.size > most)
    return { refused: `That file is too large: the most is ${most >> 20} MB. Add a smaller copy.` };
  /** @param {number} progress */
  const onProgress = (progress) => {
    const more = queue.length > 1 ? ` (${queue.length - 1} more to go)` : "";
    tell(field, { text: `${progress < 1 ? "Sending" : "Getting it ready"}…${more}`, progress });
  };
  onProgress(0);
  let call = await request("album/token/");
  if (call.response?.token)
    call = await request(path, { file, token: call.response.token, onProgress });
  if (call.response) return call.response;
  if (call.status in PROBLEMS) return { refused: PROBLEMS[call.status] };
  return { refused: call.status ? "The server could not take it just now." : LOST, retry: true };
}

async function sendAll() {
  /** @type {Map<string, string[]>} By field, so that one file's success hides no other's failure. */
  const failures = new Map();
  const several = queue.length > 1;
  for (; queue.length; queue.shift()) {
    const { field, file } = queue[0];
    const { refused, retry, key, then } = await send(queue[0]);
    const failed = failures.get(field) ?? [];
    failures.set(field, failed);
    if (refused) failed.push(several ? `${file.name}: ${refused}` : refused);
    if (retry) toRetry.push(queue[0]);
    if (key) toChoose.set(field, key);
    tell(field, failed.length ? { text: failed.join(" "), failed: true } : { text: "Added." });
    if (then) setTimeout(() => location.assign(then));
  }
}

/** @param {Upload[]} uploads */
function enqueue(uploads) {
  if (queue.push(...uploads) === uploads.length) sendAll();
}

/** @param {string} field */
function retry(field) {
  const again = toRetry.filter((each) => each.field === field);
  toRetry = toRetry.filter((each) => each.field !== field);
  enqueue(again);
}

/** @param {EventTarget | null} input */
function take(input) {
  if (!(input instanceof HTMLInputElement) || !input.dataset.upload) return;
  const [field, path, most] = [input.id, input.dataset.upload, Number(input.dataset.most)];
  const files = [...(input.files ?? [])];
  // So that the same file can be chosen again.
  input.value = "";
  enqueue(files.map((file) => ({ file, field, path, most })));
}

/** @param {Event} event */
const onChange = ({ target }) => take(target);

addEventListener("change", onChange);
// While a phone's camera is open the page may be redrawn, and a detached field's events reach only it.
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.upload)
    target.addEventListener("change", onChange);
});
addEventListener("patched", draw);
addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
// A file may have been chosen while this script was on its way.
for (const input of all(HTMLInputElement, "[data-upload]")) take(input);
