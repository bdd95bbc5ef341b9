// Inflate the regions in one connection's patches. See games/table/screens/deflating.py.

/** @import { Patch } from "./types.js" */

const WINDOW = 2 ** 15;
const DEFLATED = /^<\d/;
const PIECE = /<(\d+)(?:,([\d,]*))?:([^<]*)/g;

export const canInflate = (() => {
  try {
    return Boolean(new DecompressionStream("deflate-raw"));
  } catch {
    return false;
  }
})();

/** @param {Uint8Array[]} parts */
const lengthOf = (parts) => parts.reduce((sum, each) => sum + each.length, 0);

/** @param {Uint8Array[]} parts */
function joined(parts) {
  const whole = new Uint8Array(lengthOf(parts));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/**
 * Browsers take no preset dictionary. So it goes first, as stored blocks, and is cut off after.
 * @param {Uint8Array[]} dictionary
 * @param {string} base64
 */
async function inflate(dictionary, base64) {
  const stored = dictionary.flatMap((each) => {
    const { length } = each;
    return [Uint8Array.of(0, length, length >> 8, ~length, ~length >> 8), each];
  });
  const text = atob(base64);
  const deflated = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const { readable, writable } = new DecompressionStream("deflate-raw");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  // A failure is reported once, by the reader.
  writer.write(joined([...stored, deflated])).catch(() => {});
  writer.close().catch(() => {});
  // A `Response` would gather these too, but in another task, and a frame can have dozens of pieces.
  const chunks = [];
  for (let read; !(read = await reader.read()).done;) chunks.push(read.value);
  return joined(chunks).subarray(lengthOf(dictionary));
}

export class Inflater {
  /** @type {Map<string, Uint8Array>} */
  #earlier = new Map();

  /**
   * Call for one frame at a time, in order.
   * @param {Patch[]} patches Changed in place.
   */
  async inflate(patches) {
    for (const patch of patches) {
      const [, content] = patch;
      if (typeof content === "string") patch[1] = await this.#html(content);
      else if (Array.isArray(content))
        for (const [at, child] of content.entries())
          if (typeof child === "string") content[at] = await this.#html(child);
    }
  }

  /** @param {string} text */
  async #html(text) {
    if (!DEFLATED.test(text)) return text;
    /** @type {string[]} */
    const pieces = [];
    for (const [, slot = "", sources = slot, base64 = ""] of text.matchAll(PIECE)) {
      const earlier = sources.split(",").map((each) => this.#earlier.get(each) ?? new Uint8Array());
      const bytes = await inflate(earlier, base64);
      this.#earlier.set(slot, bytes.slice(-WINDOW));
      pieces.push(new TextDecoder().decode(bytes));
    }
    // A stack's skeleton comes first, with a gap for each of its leaves.
    const first = pieces.shift() ?? "";
    return pieces.length ? first.replace(/<>/g, () => pieces.shift() ?? "") : first;
  }
}
