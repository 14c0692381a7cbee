// Tapping tiles in. A whole set does not fit a phone, so the grid shows the tiles of one number at a time.
import { button, html, placeChildren } from "./dom.js";
import { t } from "./i18n.js";
import { drawTile, numbersOf, spoken, tileName } from "./tile.js";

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
    node.ariaPressed = String(node.getAttribute("value") === String(chosen ?? ""));
}

/**
 * @param {Element} parent @param {number} highest @param {(tile: string) => void} toggle
 * @returns {(picked: string[]) => void} shows which tiles are picked
 */
export function tilePicker(parent, highest, toggle) {
  let shown = highest;
  /** @type {string[]} */
  let picked = [];
  const grid = html("div", { class: "tile-grid", role: "group", "aria-label": t("Tiles") });
  const row = numberRow(t("Show the tiles with this number"), highest, (number) => {
    shown = number;
    fill();
  });

  function fill() {
    const tiles = Array.from({ length: highest + 1 }, (_, index) => `${shown}-${highest - index}`);
    const slot = (/** @type {string} */ turned) =>
      html(
        "button",
        { type: "button", "data-pick": tileName(turned), onclick: () => toggle(tileName(turned)) },
        drawTile(turned),
        spoken(turned),
      );
    placeChildren(grid, tiles.map(slot));
    mark(picked);
  }

  /** @param {string[]} tiles */
  function mark(tiles) {
    picked = tiles;
    markChosen(row, shown);
    for (const node of row.children)
      node.classList.toggle(
        "has-some",
        picked.some((tile) => numbersOf(tile).includes(Number(node.textContent))),
      );
    for (const node of grid.children)
      node.ariaPressed = String(picked.includes(node.getAttribute("data-pick") ?? ""));
  }

  parent.replaceChildren(row, grid);
  fill();
  return mark;
}
