import { byId, html, svg } from "../lib/dom.js";
import { isDouble, numbersOf } from "../lib/tiles.js";

/** A picture of a tile. Whatever holds it gives it its name. @param {string} text @param {boolean} crosswise */
export function drawTile(text, crosswise = false) {
  const halves = numbersOf(text).map((number) =>
    html(
      "span",
      { class: `half n${number}` },
      html("b", { class: number > 9 && "two-digits" }, number),
      // A copy, since a <use> makes a shadow tree for every half.
      svg("svg", { viewBox: "0 0 100 100" }, byId(`pips-${number}`).children[0].cloneNode()),
    ),
  );
  return html("span", { class: crosswise ? "tile crosswise" : "tile", "aria-hidden": "true" }, ...halves);
}

/** A tile in a train, where doubles lie crosswise. @param {string} text */
export const drawLaid = (text) => drawTile(text, isDouble(text));

/** Text that only a screen reader gets. @param {string} text */
export const spoken = (text) => html("span", { class: "sr-only" }, text);
