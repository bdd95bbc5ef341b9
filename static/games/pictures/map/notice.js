// A picture may be below the fold, and a push never scrolls. So news of it is a button, for a while.

const LINGER = 8000;
// The share of a picture's window that counts as in view.
const IN_VIEW = 0.5;

/**
 * The height that the dock hides. An IntersectionObserver does not know what lies over its target.
 * @param {Element | null} dock
 */
const hiddenBy = (dock) =>
  dock && getComputedStyle(dock).position === "sticky" ? dock.clientHeight : 0;

export class Notice {
  #inView = true;
  #until = 0;
  #figure;
  /** @type {IntersectionObserver | undefined} */
  #observer;

  /**
   * @param {HTMLElement} figure
   * @param {HTMLElement} frame
   */
  constructor(figure, frame) {
    this.#figure = figure;
    const dock = document.getElementById("dock");
    // It also reports the first size of each, which starts the watch.
    const sizes = new ResizeObserver(() =>
      frame.isConnected ? this.#watch(frame, hiddenBy(dock)) : sizes.disconnect(),
    );
    for (const each of [frame, dock]) if (each) sizes.observe(each);
  }

  /**
   * @param {HTMLElement} frame
   * @param {number} hidden In pixels, at the foot of the screen.
   */
  #watch(frame, hidden) {
    this.#observer?.disconnect();
    this.#observer = new IntersectionObserver(
      (changes) => {
        this.#inView = changes[changes.length - 1].intersectionRatio >= IN_VIEW;
        if (this.#inView) this.#until = 0;
        this.draw();
      },
      { threshold: IN_VIEW, rootMargin: `0px 0px ${-hidden}px 0px` },
    );
    this.#observer.observe(frame);
  }

  raise() {
    this.#until = performance.now() + LINGER;
    setTimeout(() => this.draw(), LINGER + 1);
    this.draw();
  }

  draw() {
    this.#figure.classList.toggle("away", !this.#inView);
    this.#figure.classList.toggle("missed", !this.#inView && performance.now() < this.#until);
  }
}
