// Where each tile's name is written on the photo.

/** @import { Found } from "./types.js" */

/** The height of a label, as a share of the photo's longer side. */
const LARGEST = 0.05;
const SMALLEST = 0.015;
/** The room that a bold digit takes, in heights of its label. The bar takes about as much with the outline. */
const DIGIT = 0.7;

/** A label is made smaller where it would run into another. @param {Found[]} tiles @param {number} width @param {number} height */
export function placeLabels(tiles, width, height) {
  const [largest, smallest] = [LARGEST, SMALLEST].map((share) => share * Math.max(width, height));
  const labels = tiles
    .filter(({ corners }) => corners.length)
    .map(({ tile, corners, unsure }) => {
      // At the tile's upper edge, where it hides the fewest pips.
      const [one, other] = [...corners].sort((a, b) => a[1] - b[1]);
      const text = tile.replace("-", "|") + (unsure ? "?" : "");
      const [x, y] = [((one[0] + other[0]) / 2) * width, ((one[1] + other[1]) / 2) * height];
      return { text, unsure, x, y: Math.max(y, largest), reach: (DIGIT * text.length) / 2 };
    });
  return labels.map((label) => {
    const { x, y, reach } = label;
    const fits = labels
      .filter((other) => other !== label)
      .map((other) => Math.max(Math.abs(other.x - x) / (reach + other.reach), Math.abs(other.y - y)));
    const size = Math.max(Math.min(largest, ...fits, x / reach, (width - x) / reach), smallest);
    return { ...label, size, x: Math.min(Math.max(x, reach * size), width - reach * size) };
  });
}
