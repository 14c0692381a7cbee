// The big screen: trains run out from the hub, each to its owner at the edge of the table.

/** @import { Box, Spoke, StarFit } from "../types.js" */

/** In units of the owner's type size. */
const OWNER = { width: 9.6, height: 3.7 };
/** A tile, the slot and the marker, in units of a tile's short side. */
const SHORTEST_TRAIN = 5.5;

/** The first points left, and the rest follow clockwise. They lean towards the sides, where there is more room. @param {Box} box @param {number} count */
function anglesFor({ width, height }, count) {
  const lean = (height / width) ** (count > 9 ? 0.2 : 0.7);
  return Array.from({ length: count }, (_, index) => {
    const even = Math.PI + (2 * Math.PI * index) / count;
    return Math.atan2(Math.sin(even) * lean, Math.cos(even));
  });
}

/** @param {Box} box @param {number} angle @param {Box} owner @returns {Spoke} */
function spokeAt(box, angle, owner) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const toEdge = (/** @type {number} */ width, /** @type {number} */ height) =>
    Math.min(width / 2 / Math.abs(cos), height / 2 / Math.abs(sin));
  const distance = toEdge(box.width - owner.width, box.height - owner.height);
  return { angle, x: distance * cos, y: distance * sin, reach: distance - toEdge(owner.width, owner.height) };
}

/** The largest tiles with which no two owners overlap, and every train shows a tile. @param {Box} box @param {number} count @returns {StarFit} */
export function fitStar(box, count) {
  const angles = anglesFor(box, count);
  const gaps = angles.map((angle, index) => Math.acos(Math.cos(angle - angles[(index + 1) % count])));
  for (let u = Math.floor(Math.min(box.width / 24, box.height / 13)); ; u--) {
    const font = Math.max(12, u * 0.5);
    const owner = { width: font * OWNER.width, height: font * OWNER.height };
    const spokes = angles.map((angle) => spokeAt(box, angle, owner));
    // Far enough out that two doubles side by side do not touch.
    const start = u * Math.max(1.7, 1.02 / Math.tan(Math.min(...gaps) / 2));
    const apart = spokes.every(({ x, y }, index) => {
      const next = spokes[(index + 1) % count];
      return Math.abs(x - next.x) >= owner.width || Math.abs(y - next.y) >= owner.height;
    });
    if (u <= 14 || (apart && spokes.every(({ reach }) => reach - start >= u * SHORTEST_TRAIN)))
      return { u, font, owner, start, spokes };
  }
}
