// A map under fog, on a canvas. After a wipe, one request brings the rectangle of tiles that changed,
// and the old pixels stay until it has been decoded, so nothing flickers.

const RETRY = 1000;

export class Tiles {
  /** @type {string[]} The checksum of the fog on each tile, as it was painted. */
  #painted = [];
  #busy = false;
  #onPainted;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onPainted Called whenever the canvas has caught up with the page.
   */
  constructor(canvas, onPainted) {
    this.canvas = canvas;
    this.#onPainted = onPainted;
  }

  async catchUp() {
    if (this.#busy || !this.canvas.isConnected) return;
    const { source = "", checksums = "", tile } = this.canvas.dataset;
    const [wanted, side] = [checksums.split(" "), Number(tile)];
    const changed = wanted.flatMap((sum, at) => (sum === this.#painted[at] ? [] : [at]));
    if (!changed.length) {
      this.canvas.dataset.painted = source;
      return this.#onPainted();
    }
    const columns = Math.ceil(this.canvas.width / side);
    const xs = changed.map((at) => at % columns);
    const ys = changed.map((at) => Math.floor(at / columns));
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
    this.#busy = true;
    try {
      const response = await fetch(`${source}&tiles=${box}`, { signal: timeLimit() });
      const image = await createImageBitmap(new Blob([await response.arrayBuffer()]));
      this.canvas.getContext("2d")?.drawImage(image, box[0] * side, box[1] * side);
      image.close();
      this.#painted = wanted;
    } catch {
      // There is no connection; or the fog has changed again, and a patch is on its way.
      if (source === this.canvas.dataset.source)
        return void setTimeout(() => this.catchUp(), RETRY);
    } finally {
      this.#busy = false;
    }
    this.catchUp();
  }
}

// A request that was lost with the Wi-Fi would otherwise hold up every later wipe.
function timeLimit() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 20_000);
  return controller.signal;
}
