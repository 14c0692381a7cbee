// How the person has ordered and flipped their hand. Each function gives a new arrangement.
import { numbersOf, pipsOf, tileName } from "../lib/tiles.js";

/** @import { TableView } from "../messages.js" */
/** @import { Arrangement, Group } from "./types.js" */

/** @type {Group[]} */
export const GROUPS = ["train", "spares"];

/** @param {number} round @returns {Arrangement} */
export const emptyArrangement = (round) => ({ round, train: [], spares: [] });

/** @param {string} a @param {string} b */
function highestFirst(a, b) {
  const [[aHigh, aLow], [bHigh, bLow]] = [numbersOf(a), numbersOf(b)];
  return bHigh - aHigh || bLow - aLow;
}

/** @param {string} turned */
const flipped = (turned) => numbersOf(turned).reverse().join("-");

/** @param {Arrangement} arranged */
const everyTile = (arranged) => [...arranged.train, ...arranged.spares];

/** The tiles of a group that are still in the hand, as they are turned. @param {Arrangement} arranged @param {TableView} view @param {Group} group */
export const tilesIn = (arranged, view, group) =>
  arranged[group].filter((turned) => view.round?.hand.includes(tileName(turned)));

/** @param {Arrangement} arranged @param {string} tile @returns {Group} */
export const groupOf = (arranged, tile) => (arranged.train.map(tileName).includes(tile) ? "train" : "spares");

/** Find a place for any tile that is new. @param {Arrangement} arranged @param {number} round @param {string[]} hand */
export function takeIn(arranged, round, hand) {
  const kept = arranged.round === round ? arranged : emptyArrangement(round);
  const placed = everyTile(kept).map(tileName);
  return {
    ...kept,
    spares: [...kept.spares, ...hand.filter((tile) => !placed.includes(tile)).sort(highestFirst)],
  };
}

/** Tiles that were played or drawn meanwhile keep a place among the spares. @param {Arrangement} arranged @param {string[]} train @param {string[]} spares */
export function arrangeAs(arranged, train, spares) {
  const placed = [...train, ...spares].map(tileName);
  const others = everyTile(arranged).filter((turned) => !placed.includes(tileName(turned)));
  return { ...arranged, train, spares: [...spares, ...others] };
}

/** @param {Arrangement} arranged @param {string} tile @returns {Arrangement} */
export function flip(arranged, tile) {
  const group = groupOf(arranged, tile);
  return {
    ...arranged,
    [group]: arranged[group].map((turned) => (tileName(turned) === tile ? flipped(turned) : turned)),
  };
}

/**
 * Put a tile before another, or last in a group. In "My train" it turns to meet the tile before it.
 * @param {Arrangement} arranged @param {TableView} view
 * @param {string} tile @param {Group} group @param {string | null} before @returns {Arrangement}
 */
export function place(arranged, view, tile, group, before = null) {
  const turned = everyTile(arranged).find((held) => tileName(held) === tile);
  if (!turned || before === tile) return arranged;
  const without = (/** @type {Group} */ from) => arranged[from].filter((other) => other !== turned);
  const moved = { ...arranged, train: without("train"), spares: without("spares") };
  moved[group].splice(before ? moved[group].map(tileName).indexOf(before) : moved[group].length, 0, turned);
  const backwards = group === "train" && numbersOf(turned)[1] === numberBefore(moved, view, turned);
  return backwards ? flip(moved, tile) : moved;
}

/** @param {Arrangement} arranged @param {TableView} view @param {string} turned */
function numberBefore(arranged, view, turned) {
  const tiles = tilesIn(arranged, view, "train");
  const previous = tiles[tiles.indexOf(turned) - 1];
  return previous ? numbersOf(previous)[1] : view.round?.trains[view.you ?? 0].end;
}

/** Move a tile one step. Past the end of its group it enters the other. @param {Arrangement} arranged @param {TableView} view @param {string} tile @param {-1 | 1} step */
export function nudge(arranged, view, tile, step) {
  const namesIn = (/** @type {Group} */ group) => tilesIn(arranged, view, group).map(tileName);
  const group = groupOf(arranged, tile);
  const tiles = namesIn(group);
  const to = tiles.indexOf(tile) + step;
  if (to >= 0 && to < tiles.length) return place(arranged, view, tile, group, tiles[step < 0 ? to : to + 1]);
  if (step < 0 && group === "spares") return place(arranged, view, tile, "train");
  if (step > 0 && group === "train") return place(arranged, view, tile, "spares", namesIn("spares")[0]);
  return arranged;
}

/** @param {Arrangement} arranged @param {TableView} view @param {string} tile */
export const regroup = (arranged, view, tile) =>
  place(arranged, view, tile, groupOf(arranged, tile) === "train" ? "spares" : "train");

/** The spares by their higher number; or, if they lie so already, heaviest first. @param {Arrangement} arranged @param {TableView} view */
export function sortSpares(arranged, view) {
  const byNumber = { ...arranged, spares: arranged.spares.map(tileName).sort(highestFirst) };
  const shown = (/** @type {Arrangement} */ order) => tilesIn(order, view, "spares").join();
  if (shown(byNumber) !== shown(arranged)) return byNumber;
  return { ...arranged, spares: byNumber.spares.sort((a, b) => pipsOf(b) - pipsOf(a)) };
}
