// A picture may be below the fold, and a push never scrolls. So news of it is a button, for a while.

const LINGER = 8000;
// The share of a picture's window that counts as in view.
const IN_VIEW = 0.5;
const alertPlace = document.getElementById("alert-place");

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
    const sizes = new ResizeObserver(() => {
      if (frame.isConnected) this.#watch(frame, hiddenBy(dock));
      else for (const each of [sizes, alerts]) each.disconnect();
    });
    for (const each of [frame, dock]) if (each) sizes.observe(each);
    const alerts = new MutationObserver(() => this.draw());
    if (alertPlace) alerts.observe(alertPlace, { childList: true, subtree: true });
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
    const missed = !this.#inView && performance.now() < this.#until;
    if (this.#figure.classList.toggle("missed", missed))
      this.#figure.style.setProperty(
        "--alerts",
        `${alertPlace?.firstElementChild?.getBoundingClientRect().height ?? 0}px`,
      );
  }
}
