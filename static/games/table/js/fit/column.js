// One column of the shared screen: zoomed down while it stays readable, and then shown in pages.
//
// Pages are CSS overflow columns, so the browser breaks between lines, even in cards side by side.
// The wrappers that this needs are in a shadow root, where the server's patches never meet them.

import { all } from "../dom.js";
import { Turner } from "./turner.js";

const SMALLEST_TEXT_REM = 0.58;
const SMALLEST_ZOOM = 0.65;
const ZOOM_STEP = 0.05;
// A list or paragraph that is taller than this share of a page may break. A card must be taller than one.
const MOST_KEPT_WHOLE = 0.4;

/**
 * @param {string} name
 * @param {...Node} children
 */
function part(name, ...children) {
  const element = document.createElement("div");
  element.part.value = name;
  element.append(...children);
  return element;
}

export class Column {
  pages = 1;
  #content = part("content", document.createElement("slot"));
  #strip = part("strip", this.#content);
  #folio = part("folio");

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.attachShadow({ mode: "open" }).append(this.#strip, this.#folio);
    this.turner = new Turner(element, this.#strip, this.#folio);
  }

  get overflows() {
    return (
      this.#content.scrollHeight > this.#strip.offsetHeight + 1 ||
      this.#content.scrollWidth > this.#strip.offsetWidth + 1
    );
  }

  // The fewest pages, and then the largest type that needs no more of them.
  fit() {
    this.element.toggleAttribute("data-fitted", true);
    this.#layOut(1);
    if (this.overflows) {
      const zooms = this.#zooms();
      const fewest = this.#paginate(Math.min(...zooms));
      for (const zoom of zooms) {
        if (this.#paginate(zoom) <= fewest && (this.pages > 1 || !this.overflows)) break;
      }
    }
  }

  // As small as it can be read, to leave room for a neighbour.
  shrink() {
    if (this.pages === 1) this.#layOut(Math.min(...this.#zooms()));
  }

  // The shortest pages that are no more in number, found by bisection.
  trim() {
    const { pages } = this;
    if (pages === 1) return;
    let [short, tall] = [this.#strip.offsetHeight / 2, this.#strip.offsetHeight];
    while (tall - short > 4) {
      const middle = Math.round((short + tall) / 2);
      if (this.#breakAt(middle) > pages) short = middle;
      else tall = middle;
    }
    this.#breakAt(tall);
  }

  release() {
    this.element.removeAttribute("data-fitted");
    this.#layOut(1);
  }

  /** @param {number} zoom */
  #layOut(zoom) {
    this.pages = 1;
    this.element.removeAttribute("data-paged");
    Object.assign(this.#strip.style, { zoom, height: "" });
  }

  // From 1 down to where the column's smallest text can only just be read across a room.
  #zooms() {
    /** @param {Element} element */
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    /** @param {Element} element */
    const hasText = (element) =>
      [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const written = all(HTMLElement, ":not(svg *, .unseen)", this.element).filter(
      (each) => hasText(each) && each.offsetHeight,
    );
    const smallest = Math.min(...written.map(size)) / size(document.documentElement);
    const floor = Math.min(1, Math.max(SMALLEST_ZOOM, SMALLEST_TEXT_REM / smallest));
    const steps = Math.ceil((1 - floor) / ZOOM_STEP);
    return [...Array.from({ length: steps }, (_, at) => 1 - at * ZOOM_STEP), floor];
  }

  /**
   * Returns the number of pages.
   * @param {number} zoom
   */
  #paginate(zoom) {
    const strip = this.#strip;
    this.#layOut(zoom);
    if (this.#content.scrollHeight <= strip.offsetHeight + 1) return this.pages;
    // First as one long page, beside the page indicator, to learn what is too tall to keep whole.
    this.element.dataset.paged = "unbroken";
    const room = strip.offsetHeight;
    this.#markBreakable(this.element, room);
    this.element.dataset.paged = "broken";
    return this.#breakAt(room);
  }

  /** @param {number} height */
  #breakAt(height) {
    const strip = this.#strip;
    strip.style.height = `${height}px`;
    const gap = parseFloat(getComputedStyle(strip).columnGap);
    this.pages = Math.round((strip.scrollWidth + gap) / (strip.offsetWidth + gap));
    return this.pages;
  }

  /**
   * @param {Element} parent
   * @param {number} room A page's height.
   */
  #markBreakable(parent, room) {
    for (const child of parent.children) {
      const { display, borderTopLeftRadius } = getComputedStyle(child);
      const limit = borderTopLeftRadius === "0px" ? room * MOST_KEPT_WHOLE : room;
      const breaks =
        display === "contents" || (child instanceof HTMLElement && child.offsetHeight > limit);
      if (child.toggleAttribute("data-breaks", breaks)) this.#markBreakable(child, room);
    }
  }
}
