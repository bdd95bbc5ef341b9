// Somebody in mid-sentence may not see their box go, or a dialog take the focus. The keys that
// follow still go to that box, and never to a shortcut, a button or the page's scrolling.

const PAUSE = 2000;
let box;
let lastKey = 0;

const isTyping = () => Boolean(box) && performance.now() - lastKey < PAUSE;

function forward(key) {
  const { selectionStart: start, selectionEnd: end } = box;
  if (key === "Backspace") box.setRangeText("", Math.max(0, start - Number(start === end)), end, "end");
  else if (key !== "Enter") box.setRangeText(key, start, end, "end");
  else if (box.type === "textarea") box.setRangeText("\n", start, end, "end");
}

// `onInput` stands in for the event, which a box that has left the page cannot send.
export function followTyping(onInput) {
  addEventListener("input", ({ target }) => {
    if (["text", "textarea"].includes(target.type)) [box, lastKey] = [target, performance.now()];
  });
  addEventListener("pointerdown", () => (box = null), true);
  addEventListener(
    "keydown",
    (event) => {
      const { key, target } = event;
      if (["Tab", "Escape"].includes(key) || (key === "Enter" && target === box && box.type === "text")) box = null;
      const writes = ([...key].length === 1 || ["Backspace", "Enter"].includes(key)) && !event.ctrlKey && !event.metaKey;
      if (!writes || !isTyping() || target.matches("input, textarea")) return;
      event.preventDefault();
      event.stopPropagation();
      lastKey = performance.now();
      forward(key);
      onInput({ target: box });
    },
    true,
  );
}
