// Which part of a picture its window shows. It belongs to the device, and no push changes it.

/** @typedef {[x: number, y: number]} Point Across and down, as fractions of the picture. */
/** @typedef {{ clientX: number, clientY: number }} Spot A place on the screen. */

const MOST_ZOOM = 8;
// Any closer, and a first dab of the brush would fill the screen with a blur.
const MOST_FITTED_ZOOM = 3;

/**
 * @param {number} value
 * @param {number} [least]
 * @param {number} [most]
 */
export const clamp = (value, least = 0, most = 1) => Math.min(Math.max(value, least), most);

/**
 * @param {Point} point
 * @returns {Point}
 */
export const inside = ([x, y]) => [clamp(x), clamp(y)];

export class Camera {
  zoom = 1;
  onMove = () => {};
  /** @type {Point} */
  centre = [0.5, 0.5];
  // The picture's box within the window, in pixels.
  #box = { left: 0, top: 0, width: 1, height: 1 };

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} sheet
   * @param {{ width: number, height: number }} shape
   */
  constructor(frame, sheet, shape) {
    this.frame = frame;
    this.sheet = sheet;
    this.shape = shape;
  }

  /** Of the whole picture, in CSS pixels. */
  get width() {
    return this.#box.width;
  }

  /** As fractions of the picture. */
  get inView() {
    const { left, top, width, height } = this.#box;
    const [x, y] = [-left / width, -top / height];
    return { left: x, top: y, right: 2 * this.centre[0] - x, bottom: 2 * this.centre[1] - y };
  }

  // By size and not by a transform, so that markers can keep a size of their own.
  apply() {
    const { clientWidth: across, clientHeight: down } = this.frame;
    if (!across || !down) return;
    const scale = Math.min(across / this.shape.width, down / this.shape.height) * this.zoom;
    const [width, height] = [this.shape.width * scale, this.shape.height * scale];
    const [x, y] = [Math.min(0.5, across / 2 / width), Math.min(0.5, down / 2 / height)];
    this.centre = [clamp(this.centre[0], x, 1 - x), clamp(this.centre[1], y, 1 - y)];
    const [left, top] = [across / 2 - this.centre[0] * width, down / 2 - this.centre[1] * height];
    this.#box = { left, top, width, height };
    for (const [name, pixels] of Object.entries(this.#box))
      this.sheet.style.setProperty(name, `${pixels}px`);
    this.sheet.style.setProperty("--side", `${Math.max(width, height)}px`);
    this.sheet.classList.add("placed");
    this.frame.classList.toggle("zoomed", this.zoom > 1);
    this.onMove();
  }

  /**
   * It may be outside the picture.
   * @param {Spot} spot
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.sheet.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  /**
   * Whether the picture can be seen there.
   * @param {Spot} spot
   */
  covers({ clientX: x, clientY: y }) {
    return [this.frame, this.sheet]
      .map((each) => each.getBoundingClientRect())
      .every(({ left, top, right, bottom }) => left <= x && x <= right && top <= y && y <= bottom);
  }

  /**
   * Put a child of the window on a point; or, if that is out of view, at the nearest edge.
   * @param {HTMLElement} element
   * @param {Point} point
   */
  pin(element, [x, y]) {
    const { left, top, width, height } = this.#box;
    element.style.left = `${clamp(left + x * width, 0, this.frame.clientWidth)}px`;
    element.style.top = `${clamp(top + y * height, 0, this.frame.clientHeight)}px`;
  }

  /**
   * @param {number} factor
   * @param {Point} still It stays where it is on the screen.
   */
  zoomBy(factor, [x, y] = this.centre) {
    const zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const shrink = this.zoom / zoom;
    this.centre = [x + (this.centre[0] - x) * shrink, y + (this.centre[1] - y) * shrink];
    this.zoom = zoom < 1.01 ? 1 : zoom;
    this.apply();
  }

  /**
   * @param {number} across In pixels.
   * @param {number} down
   */
  panBy(across, down) {
    const [x, y] = this.centre;
    this.lookAt([x - across / this.#box.width, y - down / this.#box.height]);
  }

  /** @param {number[]} area Left, top, right and bottom, as fractions of the picture. */
  fit([left, top, right, bottom]) {
    const across = this.frame.clientWidth / this.shape.width;
    const down = this.frame.clientHeight / this.shape.height;
    if (!across || !down) return;
    const scale = Math.min(across / (right - left), down / (bottom - top));
    this.zoom = clamp(scale / Math.min(across, down), 1, MOST_FITTED_ZOOM);
    this.lookAt([(left + right) / 2, (top + bottom) / 2]);
  }

  /** @param {Point} point */
  lookAt(point) {
    this.centre = point;
    this.apply();
  }
}
