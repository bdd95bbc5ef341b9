// The GM's strokes. Each is drawn at once on a canvas of its own, until the server's pixels arrive.

import { sendCommand, unanswered } from "../../table/js/input.js";
import { inside } from "./camera.js";

/** @import { Point } from "./camera.js" */

const OP = "pictures.wipe";
// As fractions of the picture's longer side, before zooming in makes them finer.
const SIZES = { medium: 0.06, large: 0.12, small: 0.03 };
const FINEST = 0.018;
// How far the fog's soft edge lies inside a stroke.
const EDGE = 0.008;
// A long stroke is sent in parts this often, so that the table sees it grow.
const INTERVAL = 200;
const PREVIEW_PIXELS = 1024;

/**
 * @typedef {object} Stroke
 * @property {Point[]} points Those not sent yet, after the last that was.
 * @property {number} radius
 * @property {boolean} cover
 * @property {number} known The newest stroke that the screen knew of as this one began.
 * @property {boolean} sent Whether any part has been.
 * @property {number} [timer]
 */

export class Brush {
  #size = 0;
  /** @type {Stroke | null} */
  #stroke = null;
  #figure;
  #shape;
  #drawn = false;

  /**
   * @param {HTMLElement} figure
   * @param {{ width: number, height: number }} shape
   */
  constructor(figure, shape) {
    this.#figure = figure;
    this.#shape = shape;
  }

  get size() {
    return Object.keys(SIZES)[this.#size];
  }

  resize() {
    this.#size = (this.#size + 1) % Object.keys(SIZES).length;
  }

  get #settings() {
    const tools = this.#figure.querySelector(".map-tools");
    return tools instanceof HTMLElement ? tools.dataset : {};
  }

  /**
   * @param {Point} point
   * @param {number} zoom
   * @param {boolean} cover
   */
  begin(point, zoom, cover) {
    const radius = Math.max(FINEST, Object.values(SIZES)[this.#size] / zoom);
    const known = Number(this.#settings.stroke);
    this.#stroke = { points: [inside(point)], radius, cover, known, sent: false };
    this.#draw(this.#stroke, inside(point), inside(point));
  }

  /** @param {Point} to */
  move(to) {
    const stroke = this.#stroke;
    if (!stroke) return;
    const [from, point] = [stroke.points[stroke.points.length - 1], inside(to)];
    if (Math.hypot(point[0] - from[0], point[1] - from[1]) < stroke.radius / 4) return;
    stroke.points.push(point);
    this.#draw(stroke, from, point);
    if (stroke.points.length >= Number(this.#settings.mostPoints)) this.#send(stroke);
    else stroke.timer ??= setTimeout(() => this.#send(stroke), INTERVAL);
  }

  end() {
    const stroke = this.#stroke;
    if (stroke && (!stroke.sent || stroke.points.length > 1)) this.#send(stroke);
    this.cancel();
  }

  // As when a second finger shows that the first was the start of a pinch.
  cancel() {
    clearTimeout(this.#stroke?.timer);
    this.#stroke = null;
  }

  // Call once the map's pixels are up to date.
  settle() {
    if (!this.#drawn || this.#stroke || unanswered(OP).length) return;
    const pen = this.#pen();
    pen?.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    this.#drawn = false;
  }

  /** @param {Stroke} stroke */
  #send(stroke) {
    clearTimeout(stroke.timer);
    const { radius, cover, known, sent } = stroke;
    const points = stroke.points.map((point) => point.map((part) => Number(part.toFixed(4))));
    const args = { shown: Number(this.#settings.shown), points, radius, cover };
    sendCommand(OP, sent ? { ...args, after: known } : args, cover ? "Cover" : "Wipe");
    Object.assign(stroke, { points: stroke.points.slice(-1), sent: true, timer: undefined });
  }

  #pen() {
    const canvas = this.#figure.querySelector(".map-preview");
    if (!(canvas instanceof HTMLCanvasElement)) return null;
    const { width, height } = this.#shape;
    const scale = PREVIEW_PIXELS / Math.max(width, height);
    const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    return canvas.getContext("2d");
  }

  /**
   * @param {Stroke} stroke
   * @param {Point} from
   * @param {Point} to
   */
  #draw({ radius, cover }, from, to) {
    const pen = this.#pen();
    if (!pen) return;
    const { width, height } = pen.canvas;
    pen.strokeStyle = cover ? getComputedStyle(pen.canvas).color : this.#picture(pen);
    pen.lineWidth = 2 * (radius + (cover ? EDGE : -EDGE)) * PREVIEW_PIXELS;
    pen.lineCap = "round";
    pen.beginPath();
    pen.moveTo(from[0] * width, from[1] * height);
    // A line of no length is not drawn.
    pen.lineTo(to[0] * width + 0.01, to[1] * height);
    pen.stroke();
    this.#drawn = true;
  }

  /** @type {CanvasPattern | null} */
  #pattern = null;

  /**
   * The picture without its fog, as paint.
   * @param {CanvasRenderingContext2D} pen
   */
  #picture(pen) {
    const whole = this.#figure.querySelector(".map-whole");
    if (
      !this.#pattern &&
      whole instanceof HTMLImageElement &&
      whole.complete &&
      whole.naturalWidth
    ) {
      const { width, height } = pen.canvas;
      const small = Object.assign(document.createElement("canvas"), { width, height });
      small.getContext("2d")?.drawImage(whole, 0, 0, width, height);
      this.#pattern = pen.createPattern(small, "no-repeat");
    }
    return this.#pattern ?? "#fff4";
  }
}
