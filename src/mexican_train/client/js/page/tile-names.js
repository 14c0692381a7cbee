// A browser breaks a line after the dash of "12-5". Every such name is kept whole here, whoever wrote the text.
import { html } from "../lib/dom.js";

const NAME = /\b(\d\d?-\d\d?)\b/;
const LEFT_ALONE = "tile-name, .sr-only, #announcer, svg, select, textarea, script";

/** @param {Node} root */
export function keepNamesWhole(root) {
  if (!NAME.test(root.textContent ?? "")) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [root];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!(text instanceof Text && NAME.test(text.data)) || text.parentElement?.closest(LEFT_ALONE)) continue;
    const parts = text.data.split(NAME).map((part, at) => (at % 2 ? html("tile-name", {}, part) : part));
    // One element, as the text was one item of its flex or grid. No style is written for this tag.
    text.replaceWith(html("text-run", {}, ...parts));
  }
}

export function startTileNames() {
  keepNamesWhole(document.body);
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes)
      for (const node of addedNodes) if (node.isConnected) keepNamesWhole(node);
  }).observe(document.body, { childList: true, subtree: true });
}
