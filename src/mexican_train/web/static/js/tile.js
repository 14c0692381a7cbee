import { html, svg } from "./dom.js";

/** @param {string} tile */
export const numbersOf = (tile) => tile.split("-").map(Number);

/** @param {string} tile */
export function isDouble(tile) {
  const [near, far] = numbersOf(tile);
  return near === far;
}

/** A tile's name in a hand, with the higher number first. @param {string} laid */
export const tileName = (laid) =>
  numbersOf(laid)
    .sort((a, b) => b - a)
    .join("-");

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

/** @param {number} number */
export const doubleOf = (number) => `${number}-${number}`;

/** Text that only a screen reader gets. @param {string} text */
export const spoken = (text) => html("span", { class: "sr-only" }, text);
