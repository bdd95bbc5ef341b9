// Every word of ordinary length that is broken across two lines, unless its place is for hyphenating.
() => {
  const split = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    const forReaders = element.closest(".unseen") || element.offsetWidth === 1;
    if (element.closest("details:not([open]) > :not(summary)")) continue;
    if (forReaders || getComputedStyle(element).hyphens === "auto") continue;
    for (const { 0: word, index } of node.data.matchAll(/(?<![\p{L}\d])\p{L}{2,12}(?![\p{L}\d])/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const tops = [...range.getClientRects()].filter(({ width }) => width).map(({ top }) => top);
      if (new Set(tops).size > 1) split.push(`${word}, split in .${element.closest("[class]")?.className}`);
    }
  }
  return split;
}
