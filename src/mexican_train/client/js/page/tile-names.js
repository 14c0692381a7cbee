// A tile's name in a sentence, such as "12-5", whoever wrote it. It is kept on one line, and tiles.css draws it as a tile.
import { html, svg } from "../lib/dom.js";

const NAME = /\b(1?\d-1?\d)\b/;
/** Elsewhere, as in chat or a date, "3-1" may be anything. */
const PICTURED = ".near-side, .history, figcaption, #rules-text";
const LEFT_ALONE = "tile-name, .sr-only, #announcer, svg, select, textarea, script";

/** The text stays, for a screen reader and for copying. @param {string} name */
function drawName(name) {
  const [near, far] = name
    .split("-")
    .map((number) =>
      html(
        "span",
        { class: `n${number}` },
        html("b", {}, number),
        svg("svg", { "aria-hidden": "true" }, svg("use", { href: `#pips-${number}` })),
      ),
    );
  return html("tile-name", { class: "pictured" }, near, html("i", {}, "-"), far);
}

/** @param {Node} root */
export function drawTileNames(root) {
  if (!NAME.test(root.textContent ?? "")) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [root];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!(text instanceof Text && NAME.test(text.data)) || text.parentElement?.closest(LEFT_ALONE)) continue;
    const draw = text.parentElement?.closest(PICTURED) ? drawName : html.bind(null, "tile-name", {});
    const parts = text.data.split(NAME).map((part, at) => (at % 2 ? draw(part) : part));
    // One element, as the text was one item of its flex or grid. No style is written for this tag.
    text.replaceWith(html("text-run", {}, ...parts));
  }
}

export function startTileNames() {
  drawTileNames(document.body);
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes)
      for (const node of addedNodes) if (node.isConnected) drawTileNames(node);
  }).observe(document.body, { childList: true, subtree: true });
}
