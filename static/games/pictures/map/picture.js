// One picture on the page, with what this device has chosen for it: its zoom and its size.

import { all, one, targetOf } from "../../table/js/dom.js";
import { Camera, inside } from "./camera.js";
import { followGestures, mayAnimate } from "./gestures.js";
import { Markers, placeNames } from "./markers.js";
import { Notice } from "./notice.js";
import { RETRY, Tiles } from "./tiles.js";

/** @import { Point } from "./camera.js" */
/** @import { Tools } from "./tools.js" */

const ZOOM_STEP = 1.6;
const DOUBLE_TAP = 350;
// How far an arrow key moves the crosshair, as a share of what is in view.
const KEY_STEP = 0.04;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PULSE = { duration: 700, iterations: 3 };

// A class, because `html:has()` would have the browser search the page on every patch.
export function markLargeView() {
  const isLarge = Boolean(document.querySelector(".map.large"));
  document.documentElement.classList.toggle("map-fills", isLarge);
}

export class Picture {
  isLarge = false;
  /** @type {Tools | undefined} */
  tools;
  /** @type {Point} Where the keyboard acts, and the zoom buttons close in. */
  crosshair = [0.5, 0.5];
  /** @type {Tiles | undefined} */
  #tiles;
  /** @type {number | undefined} The entry of the last ping. One from before this page is not played. */
  #pinged;
  #tapped = 0;
  #enlarging = false;
  #changed = true;
  #changes = new MutationObserver(() => (this.#changed = true));

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    const frame = one(HTMLElement, ".map-window", figure);
    const { width, height } = one(SVGSVGElement, ".map-shape", figure).viewBox.baseVal;
    this.camera = new Camera(frame, one(HTMLElement, ".map-sheet", figure), { width, height });
    this.markers = new Markers(this.camera.sheet);
    this.camera.onMove = () => {
      placeNames(this.camera.sheet);
      this.#sharpen();
    };
    this.notice = new Notice(figure, frame);
    this.notice.raise();
    followGestures(this);
    figure.addEventListener("click", (event) => this.#click(event));
    frame.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.#aim()).observe(frame);
    this.#changes.observe(figure, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  }

  // Updating measures the page, and most patches leave a picture alone. The GM's also shows unanswered taps.
  catchUp() {
    if (this.#changed || this.tools || this.#changes.takeRecords().length) this.update();
  }

  // Put back what a patch takes off, and follow what it brought.
  update() {
    const { figure, tools } = this;
    figure.classList.toggle("large", this.isLarge);
    markLargeView();
    figure.querySelector(".map-zoom [data-large]")?.setAttribute("aria-pressed", `${this.isLarge}`);
    this.notice.draw();
    (tools ?? this.markers).draw();
    this.#aim();
    this.camera.pin(one(HTMLElement, ".map-crosshair", figure), this.crosshair);
    const [canvas] = all(HTMLCanvasElement, ".map-tiles", figure);
    if (canvas !== this.#tiles?.canvas)
      this.#tiles = canvas && new Tiles(canvas, this.camera, () => this.tools?.brush.settle());
    this.#sharpen();
    this.#ping();
    this.#changes.takeRecords();
    this.#changed = false;
  }

  // Fetch the pixels that the picture needs at its present size.
  #sharpen() {
    this.#tiles?.catchUp();
    const [image] = this.camera.zoom > 1 ? all(HTMLImageElement, "[srcset]", this.figure) : [];
    if (image) this.#enlarge(image, `${Math.ceil(this.camera.width)}px`);
  }

  /**
   * Preloading: an image goes blank if its finer pixels fail to come, so a copy asks for them first.
   * @param {HTMLImageElement} image
   * @param {string} sizes
   */
  #enlarge(image, sizes) {
    if (this.#enlarging || image.sizes === sizes || !image.isConnected) return;
    this.#enlarging = true;
    const carryOn = () => {
      this.#enlarging = false;
      this.#sharpen();
    };
    const onload = () => {
      image.sizes = sizes;
      carryOn();
    };
    const onerror = () => setTimeout(carryOn, RETRY);
    Object.assign(new Image(), { sizes, srcset: image.srcset, onload, onerror });
  }

  /** @param {Point} point */
  tap(point) {
    const { camera, tools } = this;
    this.crosshair = inside(point);
    if (tools?.inHand) tools.tap(point);
    else if (performance.now() - this.#tapped > DOUBLE_TAP) {
      if (camera.zoom === 1) camera.zoomBy(ZOOM_STEP ** 2, point);
      else camera.lookAt(point);
      this.#tapped = performance.now();
    }
  }

  // Escape drops a marker that was chosen, and then leaves the large view.
  stepBack() {
    if (!this.tools?.letGo()) this.isLarge = false;
    this.update();
  }

  // Nobody can zoom the shared screen, so it follows what has been uncovered.
  #aim() {
    if (this.figure.closest(".for-screen")) this.#closeIn();
    else this.camera.apply();
  }

  #closeIn() {
    this.camera.fit(JSON.parse(this.camera.frame.dataset.extent ?? "[0, 0, 1, 1]"));
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { zoom, large } = targetOf(event).closest("button")?.dataset ?? {};
    if (zoom) this.#zoom(Number(zoom));
    if (large !== undefined) this.isLarge = !this.isLarge;
    this.update();
    // The GM needs all of the map, to wipe it. A player has no use for the fog.
    if (large !== undefined && this.isLarge && !this.tools?.inHand && this.camera.zoom === 1)
      this.#closeIn();
  }

  /** @param {number} steps */
  #zoom(steps) {
    const { camera } = this;
    camera.zoomBy(ZOOM_STEP ** steps, camera.zoom === 1 ? this.crosshair : camera.centre);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const { camera } = this;
    if (target !== camera.frame || ctrlKey || metaKey || altKey) return;
    if (key in ARROWS) {
      const [x, y] = ARROWS[key].map((way) => (way * KEY_STEP) / camera.zoom);
      this.crosshair = inside([this.crosshair[0] + x, this.crosshair[1] + y]);
      camera.lookAt(this.crosshair);
    } else if (key === "Enter" || key === " ") this.tap(this.crosshair);
    else if ("+=-".includes(key)) this.#zoom(key === "-" ? -1 : 1);
    else return;
    event.preventDefault();
    this.update();
  }

  #ping() {
    const [entry, x, y] = JSON.parse(this.camera.frame.dataset.ping ?? "[0]");
    if (entry > (this.#pinged ?? entry)) {
      const ring = one(HTMLElement, ".map-ping", this.figure);
      this.camera.pin(ring, [x, y]);
      this.notice.raise();
      ring.animate(
        mayAnimate() ? { opacity: [1, 1, 0], scale: [0.15, 1] } : { opacity: [1, 1] },
        PULSE,
      );
    }
    this.#pinged = Math.max(entry, this.#pinged ?? 0);
  }
}
