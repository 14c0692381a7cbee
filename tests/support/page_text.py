"""Finding text on a page that is cut or broken inside a word, and controls that are off the screen."""

_MISFITS = r"""() => {
  const root = document.querySelector(":modal") ?? document.body;
  const found = [], range = document.createRange();
  const scrolls = node => node.closest(".scrolls-sideways");
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode, parent = text.parentElement;
    if (parent.closest(".sr-only, .tile, .hero h1, svg, select, textarea, #keypad legend") || !parent.checkVisibility())
      continue;
    for (const word of text.data.matchAll(/\d+-\d+|[\p{L}\d]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].filter(box => box.width).map(box => box.top));
      if (lines.size > 1) found.push(`broken: ${word[0]}`);
      const {left, right} = range.getBoundingClientRect();
      for (let node = parent; node && !scrolls(node) && !scrolls(parent); node = node.parentElement) {
        const holds = node.matches("button, .button, .card, body") || getComputedStyle(node).overflowX !== "visible";
        const box = node.getBoundingClientRect();
        if (holds && (left < box.left - 1 || right > box.right + 1)) found.push(`cut: ${word[0]}`);
      }
    }
  }

  for (const control of root.querySelectorAll("a, button, input, select, textarea")) {
    if (!control.checkVisibility() || scrolls(control)) continue;
    const {left, right} = control.getBoundingClientRect();
    if (left < -1 || right > innerWidth + 1) found.push(`off the screen: ${control.outerHTML.slice(0, 80)}`);
    if (control.matches("select") && control.scrollWidth > control.clientWidth)
      found.push(`cut: ${control.selectedOptions[0].text}`);
  }
  return [...new Set(found)];
}"""


def misfits(page):
    return page.evaluate(_MISFITS)
