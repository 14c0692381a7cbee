import { html, svg } from "../lib/dom.js";
import { isDouble, numbersOf } from "../lib/tiles.js";

/** A picture of a tile. Whatever holds it gives it its name. @param {string} text @param {boolean} crosswise */
export function drawTile(text, crosswise = false) {
  const halves = numbersOf(text).map((number) =>
    html(
      "span",
      { class: `half n${number}` },
      html("b", {}, number),
      svg("svg", {}, svg("use", { href: `#pips-${number}` })),
    ),
  );
  return html("span", { class: crosswise ? "tile crosswise" : "tile", "aria-hidden": "true" }, ...halves);
}

/** A tile in a train, where doubles lie crosswise. @param {string} text */
export const drawLaid = (text) => drawTile(text, isDouble(text));

/** Text that only a screen reader gets. @param {string} text */
export const spoken = (text) => html("span", { class: "sr-only" }, text);
