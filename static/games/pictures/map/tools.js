// What only the GM does on a picture: wiping its fog, pointing, and moving markers.

import { all, one, targetOf } from "../../table/js/dom.js";
import { sendCommand } from "../../table/js/input.js";
import { Brush } from "./brush.js";
import { inside } from "./camera.js";
import { equip } from "./main.js";
import { Mover } from "./moving.js";

/** @import { Point } from "./camera.js" */
/** @import { Picture } from "./picture.js" */

export class Tools {
  // On a touch screen, a finger that was only scrolling past must uncover nothing.
  #chosen = matchMedia("(any-pointer: coarse)").matches ? "point" : "wipe";
  #picture;

  /** @param {Picture} picture */
  constructor(picture) {
    this.#picture = picture;
    this.brush = new Brush(picture.figure, picture.camera.shape);
    this.mover = new Mover(picture);
    picture.figure.addEventListener("click", (event) => this.#click(event));
  }

  // Only a map under fog has more than the one, and a GM who has left the chair has none.
  get inHand() {
    const { figure } = this.#picture;
    if (!figure.querySelector(".map-tools")) return "";
    return figure.querySelector(`button[data-tool=${this.#chosen}]`) ? this.#chosen : "point";
  }

  draw() {
    const [{ figure }, { inHand, brush }] = [this.#picture, this];
    Object.assign(figure.dataset, { using: inHand, size: brush.size });
    for (const button of all(HTMLElement, "[data-tool]", figure))
      button.setAttribute("aria-pressed", `${button.dataset.tool === inHand}`);
    for (const size of all(HTMLElement, "[data-brush] .unseen", figure))
      size.textContent = `: ${brush.size}`;
    this.mover.draw();
  }

  /**
   * Says whether the tool in hand makes strokes.
   * @param {Point} point
   */
  beginStroke(point) {
    if (this.mover.chosen !== null || !["wipe", "cover"].includes(this.inHand)) return false;
    this.#picture.crosshair = inside(point);
    this.brush.begin(point, this.#picture.camera.zoom, this.inHand === "cover");
    return true;
  }

  /** @param {Point} point */
  tap(point) {
    const { mover } = this;
    if (mover.chosen !== null) mover.place(mover.chosen, point);
    else if (this.beginStroke(point)) this.brush.end();
    else {
      const shown = Number(one(HTMLElement, ".map-tools", this.#picture.figure).dataset.shown);
      const [x, y] = inside(point);
      sendCommand("pictures.point", { shown, x, y }, "Point");
    }
  }

  // Says whether a marker had been chosen.
  letGo() {
    const held = this.mover.chosen !== null;
    this.mover.chosen = null;
    return held;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { tool, brush } = targetOf(event).closest("button")?.dataset ?? {};
    if (tool) [this.#chosen, this.mover.chosen] = [tool, null];
    if (brush !== undefined) this.brush.resize();
    this.draw();
  }
}

equip(Tools);
