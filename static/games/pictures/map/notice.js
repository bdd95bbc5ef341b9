// A picture may be below the fold, and a push never scrolls. So news of it is a button, for a while.

const LINGER = 8000;
// The share of a picture's window that counts as in view, and the part of a phone that its dock may hide.
const IN_VIEW = { threshold: 0.5, rootMargin: "0px 0px -15% 0px" };

export class Notice {
  #inView = true;
  #until = 0;
  #figure;

  /**
   * @param {HTMLElement} figure
   * @param {HTMLElement} frame
   */
  constructor(figure, frame) {
    this.#figure = figure;
    new IntersectionObserver((changes) => {
      this.#inView = changes[changes.length - 1].intersectionRatio >= IN_VIEW.threshold;
      if (this.#inView) this.#until = 0;
      this.draw();
    }, IN_VIEW).observe(frame);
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
