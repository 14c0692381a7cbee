// Tapping tiles in. A whole set does not fit a phone, so the grid shows the tiles of one number at a time.
import { button, html, redraw } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { numbersOf, tileName } from "../lib/tiles.js";
import { drawTile, spoken } from "./tile.js";

/** A row of numbers, of which one is chosen. @param {string} label @param {number} highest @param {(number: number) => void} choose */
export function numberRow(label, highest, choose) {
  const buttons = Array.from({ length: highest + 1 }, (_, index) => {
    const number = highest - index;
    return button(`${label} ${number}`, number, () => choose(number), {
      class: `number n${number}`,
      value: number,
    });
  });
  return html("div", { class: "numbers", role: "group", "aria-label": label }, ...buttons);
}

/** @param {Element} row @param {number | null} chosen */
export function markChosen(row, chosen) {
  for (const node of row.children)
    node.ariaPressed = String(node.getAttribute("value") === String(chosen ?? "any"));
}

/**
 * @param {Element} parent @param {{highest: number, shown: number, picked: string[]}} picker
 * @param {(event: {type: "number-shown", number: number} | {type: "tile-toggled", tile: string}) => void} dispatch
 */
export function drawPicker(parent, { highest, shown, picked }, dispatch) {
  redraw(parent, highest, () => [
    numberRow(t("Show the tiles with this number"), highest, (number) =>
      dispatch({ type: "number-shown", number }),
    ),
    html("div", { class: "tile-grid", role: "group", "aria-label": t("Tiles") }),
  ]);
  const [row, grid] = parent.children;
  redraw(grid, shown, () =>
    Array.from({ length: highest + 1 }, (_, index) => {
      const turned = `${shown}-${highest - index}`;
      const tile = tileName(turned);
      const onclick = () => dispatch({ type: "tile-toggled", tile });
      return html("button", { type: "button", "data-pick": tile, onclick }, drawTile(turned), spoken(turned));
    }),
  );
  markChosen(row, shown);
  const held = picked.flatMap(numbersOf);
  for (const node of row.children) node.classList.toggle("has-some", held.includes(Number(node.textContent)));
  for (const node of grid.children)
    node.ariaPressed = String(picked.includes(node.getAttribute("data-pick") ?? ""));
}
