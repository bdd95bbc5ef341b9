// A map under fog, on a canvas. One request brings the rectangle of tiles that a wipe has changed, or
// that a zoom has left blurred. The old pixels stay until it has been decoded, so nothing flickers.

/** @import { Camera } from "./camera.js" */

export const RETRY = 1000;
// What the server can shrink a tile to. games/pictures/screens/burning.py has the same.
const SHRUNK = [64, 96, 128];
// For each CSS pixel. A phone's screen is finer than this, and an eye at arm's length is not.
const MOST_PIXELS = 1.9;
// The same, while all of the map is in so few CSS pixels that anyone who wants its detail zooms in.
const GLANCE = { width: 480, pixels: 1.3 };

export class Tiles {
  /** @type {{ checksum: string, side: number }[]} Each tile's fog and size, as it was painted. */
  #painted = [];
  #busy = false;
  #camera;
  #onPainted;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {() => void} onPainted Called whenever the canvas has caught up with the page.
   */
  constructor(canvas, camera, onPainted) {
    this.canvas = canvas;
    this.#camera = camera;
    this.#onPainted = onPainted;
  }

  async catchUp() {
    const { canvas } = this;
    if (this.#busy || !canvas.isConnected) return;
    const { source = "", checksums = "" } = canvas.dataset;
    const [full, { width, inView }] = [Number(canvas.dataset.tile), this.#camera];
    const most = width < GLANCE.width ? GLANCE.pixels : MOST_PIXELS;
    const needed = (full * width * Math.min(devicePixelRatio, most)) / canvas.width;
    const side = SHRUNK.find((each) => each >= needed) ?? full;
    const columns = Math.ceil(canvas.width / full);
    const tiles = checksums
      .split(" ")
      .map((checksum, at) => ({ checksum, at, x: at % columns, y: Math.floor(at / columns) }));
    const [across, down] = [canvas.width / full, canvas.height / full];
    let wanted = tiles.filter(({ checksum, at }) => checksum !== this.#painted[at]?.checksum);
    if (!wanted.length) {
      canvas.dataset.painted = source;
      this.#onPainted();
      wanted = tiles.filter(
        ({ at, x, y }) =>
          this.#painted[at].side < side &&
          x + 1 > inView.left * across &&
          x < inView.right * across &&
          y + 1 > inView.top * down &&
          y < inView.bottom * down,
      );
    }
    if (!wanted.length) return;
    const [xs, ys] = [wanted.map(({ x }) => x), wanted.map(({ y }) => y)];
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
    this.#busy = true;
    try {
      await this.#paint(`${source}&tiles=${box}${side < full ? `&side=${side}` : ""}`, box, full);
      for (const { checksum, at, x, y } of tiles)
        if (box[0] <= x && x < box[2] && box[1] <= y && y < box[3])
          this.#painted[at] = { checksum, side };
    } catch {
      // There is no connection; or the fog has changed again, and a patch is on its way.
      if (source === canvas.dataset.source) await new Promise((later) => setTimeout(later, RETRY));
    }
    this.#busy = false;
    this.catchUp();
  }

  /**
   * @param {string} url
   * @param {number[]} box In tiles.
   * @param {number} tile Its side on the canvas.
   */
  async #paint(url, box, tile) {
    const { canvas } = this;
    // A request that was lost with the Wi-Fi would otherwise hold up every later wipe.
    const response = await fetch(url, { signal: AbortSignal.timeout(20_000) });
    const image = await createImageBitmap(new Blob([await response.arrayBuffer()]));
    const [left, top, right, bottom] = box.map((edge) => edge * tile);
    const [width, height] = [Math.min(right, canvas.width), Math.min(bottom, canvas.height)];
    canvas.getContext("2d")?.drawImage(image, left, top, width - left, height - top);
    image.close();
  }
}
