// Turns a column's pages, at the pace of somebody reading them, and says which is showing.

const SHORTEST = 8000;
const LONGEST = 40000;
const PER_CHARACTER = 40;
const FADE = 400;
const MOST_DOTS = 12;

export class Turner {
  #page = 0;
  #pages = 1;
  #timer = 0;
  /** @type {string | undefined} */
  #text;
  // The ids of the latest journal entry and of the column's regions.
  #regionIds = "";
  /** @type {string[]} */
  #headlines = [];

  /**
   * @param {HTMLElement} column
   * @param {HTMLElement} strip The pages, side by side.
   * @param {HTMLElement} folio The page indicator.
   */
  constructor(column, strip, folio) {
    this.column = column;
    this.strip = strip;
    this.folio = folio;
  }

  /**
   * Call after each layout. New content restarts the pages, from its headline if it has one.
   * @param {number} pages
   */
  follow(pages) {
    const headlines = [...this.column.querySelectorAll(".result, [data-headline]")];
    const headline =
      this.#text !== undefined && headlines.find(({ id }) => !this.#headlines.includes(id));
    // The cast's numbers change with most taps, so restarting for them would hide its last page.
    const text = this.column.id === "cast" ? "" : this.column.textContent;
    // Nor does typing restart them: it brings neither a journal entry nor a region, and may go on for minutes.
    const latest = document.querySelector(".journal .entry")?.closest("[id]");
    const regionIds = [latest, ...this.column.children].map((each) => each?.id).join();
    const changed = headline || (text !== this.#text && regionIds !== this.#regionIds);
    const keepsTurning = !changed && this.#pages > 1 && pages > Math.max(1, this.#page);
    [this.#pages, this.#text, this.#regionIds, this.#headlines] = [
      pages,
      text,
      regionIds,
      headlines.map(({ id }) => id),
    ];
    if (keepsTurning) this.#draw();
    else this.#show(headline && pages > 1 ? this.#pageOf(headline) : 0);
  }

  /** @param {Element} element */
  #pageOf(element) {
    const left = element.getClientRects()[0]?.left ?? -Infinity;
    const starts = [...this.strip.children[0].getClientRects()].map((page) => page.left);
    return Math.max(
      0,
      starts.findLastIndex((start) => start <= left + 1),
    );
  }

  /** @param {number} page */
  #show(page) {
    this.#page = page;
    this.#draw();
    clearTimeout(this.#timer);
    if (this.#pages > 1) this.#timer = setTimeout(() => this.#turn(), this.#dwell());
  }

  #draw() {
    const [page, pages] = [this.#page, this.#pages];
    this.strip.style.setProperty("--page", String(page));
    const dots =
      pages <= MOST_DOTS ? Array.from({ length: pages }, (_, at) => this.#dot(at === page)) : [];
    this.folio.replaceChildren(...(pages > 1 ? [...dots, `Page ${page + 1} of ${pages}`] : []));
  }

  /** @param {boolean} current */
  #dot(current) {
    const dot = document.createElement("i");
    dot.part.value = current ? "dot current" : "dot";
    return dot;
  }

  #turn() {
    this.#show((this.#page + 1) % this.#pages);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
      this.strip.animate({ opacity: [0, 1] }, FADE);
  }

  // Long enough to read the page, after any animation in it has ended.
  #dwell() {
    const reading =
      (this.column.textContent.replace(/\s+/g, " ").length / this.#pages) * PER_CHARACTER;
    const left = this.column
      .getAnimations({ subtree: true })
      .map((each) => Number(each.effect?.getComputedTiming().endTime) - Number(each.currentTime));
    return (
      Math.max(0, ...left.filter(Number.isFinite)) + Math.min(LONGEST, Math.max(SHORTEST, reading))
    );
  }
}
