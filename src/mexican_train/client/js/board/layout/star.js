// The big screen: trains run out from the hub, each to its owner at the edge of the table.

/** @import { Box, StarFit } from "../types.js" */

/** In units of the owner's type size. */
const OWNER = { width: 8.8, height: 3.6 };
/** The count of hidden tiles, one tile, the slot and the marker, in units of a tile's short side. Few have room for more. */
const shortestTrain = (/** @type {number} */ count) => (count > 5 ? 6.5 : 7.5);
const SMALLEST_TILE = 14;
/** How far the trains lean towards the sides, where there is more room, and how far the star is turned. */
const LEANS = [0, 0.2, 0.45, 0.7, 1, 1.3, 1.6];
const TURNS = [0, 0.25, 0.5];

/** The first points left, and the rest follow clockwise. @param {Box} box @param {number} count @param {number} lean @param {number} turn of one step */
function anglesFor({ width, height }, count, lean, turn) {
  return Array.from({ length: count }, (_, index) => {
    const even = Math.PI + (2 * Math.PI * (index + turn)) / count;
    return Math.atan2(Math.sin(even) * (height / width) ** lean, Math.cos(even));
  });
}

/** @param {Box} box @param {number} angle @param {Box} owner */
function spokeAt(box, angle, owner) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const toEdge = (/** @type {number} */ width, /** @type {number} */ height) =>
    Math.min(width / 2 / Math.abs(cos), height / 2 / Math.abs(sin));
  const distance = toEdge(box.width - owner.width, box.height - owner.height);
  return { angle, x: distance * cos, y: distance * sin, reach: distance - toEdge(owner.width, owner.height) };
}

/** The largest names that do not overlap, and then the largest tiles. @param {Box} box @param {number[]} angles @returns {StarFit} */
function fitAt(box, angles) {
  const count = angles.length;
  // Each starts far enough out that its doubles cannot touch a neighbour's.
  const inner = angles.map((angle, index) => {
    const gaps = [1, count - 1].map((step) => Math.acos(Math.cos(angle - angles[(index + step) % count])));
    return Math.max(1.7, 1 / Math.tan(Math.min(...gaps) / 2));
  });
  for (let font = Math.min(box.width / 56, box.height / (count > 9 ? 37 : 29)); ; font *= 0.94) {
    const owner = { width: font * OWNER.width, height: font * OWNER.height };
    const spokes = angles.map((angle) => spokeAt(box, angle, owner));
    const apart = spokes.every(({ x, y }, index) => {
      const next = spokes[(index + 1) % count];
      return Math.abs(x - next.x) > owner.width || Math.abs(y - next.y) > owner.height;
    });
    if (apart || font < 12) {
      const largest = Math.min(
        ...spokes.map(({ reach }, index) => reach / (inner[index] + shortestTrain(count))),
        box.height / 14,
      );
      const u = Math.max(Math.floor(largest), SMALLEST_TILE);
      const placed = spokes.map((spoke, index) => ({ ...spoke, start: u * inner[index] }));
      return { u, font: Math.max(Math.floor(font), 11), owner, spokes: placed };
    }
  }
}

/** @param {Box} box @param {number} count of trains */
export function fitStar(box, count) {
  const fits = LEANS.flatMap((lean) => TURNS.map((turn) => fitAt(box, anglesFor(box, count, lean, turn))));
  return fits.reduce((best, fit) => (fit.u + fit.font > best.u + best.font ? fit : best));
}
