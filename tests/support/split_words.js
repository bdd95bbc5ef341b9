// Every word of ordinary length that is broken across two lines.
() => {
  const split = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.closest(".unseen") || node.parentElement.offsetWidth === 1) continue;
    for (const { 0: word, index } of node.data.matchAll(/(?<![\p{L}\d])\p{L}{2,12}(?![\p{L}\d])/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const tops = [...range.getClientRects()].filter(({ width }) => width).map(({ top }) => top);
      if (new Set(tops).size > 1) split.push(`${word}, split in .${node.parentElement.closest("[class]").className}`);
    }
  }
  return split;
}
