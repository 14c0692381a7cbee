// How the person has ordered and flipped their hand. It is theirs alone, so it stays on the device.
import { recall, remember } from "../storage.js";
import { numbersOf, tileName } from "../tile.js";
import { change, state, tableId } from "./state.js";

/** @import { TableView } from "../messages.js" */
/** @typedef {"train" | "spares"} Group */

const KEY = `hand ${tableId}`;

/** @param {number} round */
const empty = (round) => ({
  round,
  // Tiles as they are turned. A played tile keeps its place, in case it is taken back.
  train: /** @type {string[]} */ ([]),
  spares: /** @type {string[]} */ ([]),
});

let arranged = recall(KEY, empty(0));

/** @param {string} a @param {string} b */
function highestFirst(a, b) {
  const [[aHigh, aLow], [bHigh, bLow]] = [numbersOf(a), numbersOf(b)];
  return bHigh - aHigh || bLow - aLow;
}

/** Find a place for any tile that is new. @param {TableView} view */
export function takeInHand(view) {
  if (view.you === null || !view.round) return;
  if (arranged.round !== view.round_number) arranged = empty(view.round_number);
  const placed = [...arranged.train, ...arranged.spares].map(tileName);
  arranged.spares.push(...view.round.hand.filter((tile) => !placed.includes(tile)).sort(highestFirst));
  remember(KEY, view.phase === "over" ? null : arranged);
}

/** The tiles of a group that are still in the hand, as they are turned. @param {Group} group */
export const tilesIn = (group) =>
  arranged[group].filter((turned) => state.view?.round?.hand.includes(tileName(turned)));

/** @param {string} tile @returns {Group} */
export const groupOf = (tile) => (arranged.train.map(tileName).includes(tile) ? "train" : "spares");

/** @param {string} tile */
const indexOf = (tile) => arranged[groupOf(tile)].map(tileName).indexOf(tile);

/** @param {string} turned */
const flipped = (turned) => numbersOf(turned).reverse().join("-");

function save() {
  remember(KEY, arranged);
  change();
}

/** Tiles that were played or drawn meanwhile keep a place among the spares. @param {string[]} train @param {string[]} spares */
export function arrangeAs(train, spares) {
  const placed = [...train, ...spares].map(tileName);
  const others = [...arranged.train, ...arranged.spares].filter(
    (turned) => !placed.includes(tileName(turned)),
  );
  arranged = { round: arranged.round, train, spares: [...spares, ...others] };
  save();
}

/** @param {string} tile */
export function flip(tile) {
  const [tiles, index] = [arranged[groupOf(tile)], indexOf(tile)];
  tiles[index] = flipped(tiles[index]);
  save();
}

/**
 * Put a tile before another, or last in a group. In "My train" it turns to meet the tile before it.
 * @param {string} tile @param {Group} group @param {string | null} before
 */
export function place(tile, group, before = null) {
  if (before === tile) return;
  const [turned] = arranged[groupOf(tile)].splice(indexOf(tile), 1);
  const index = before ? indexOf(before) : arranged[group].length;
  arranged[group].splice(index, 0, turned);
  const [near, far] = numbersOf(turned);
  if (group === "train" && near !== far && far === numberBefore(turned))
    arranged.train[index] = flipped(turned);
  save();
}

/** @param {string} turned */
function numberBefore(turned) {
  const tiles = tilesIn("train");
  const previous = tiles[tiles.indexOf(turned) - 1];
  return previous ? numbersOf(previous)[1] : state.view?.round?.trains[state.view.you ?? 0].end;
}

/** Move a tile one step. Past the end of its group it enters the other. @param {string} tile @param {-1 | 1} step */
export function nudge(tile, step) {
  const group = groupOf(tile);
  const tiles = tilesIn(group).map(tileName);
  const to = tiles.indexOf(tile) + step;
  if (to >= 0 && to < tiles.length) place(tile, group, tiles[step < 0 ? to : to + 1]);
  else if (step < 0 && group === "spares") place(tile, "train");
  else if (step > 0 && group === "train") place(tile, "spares", tilesIn("spares").map(tileName)[0]);
}

/** @param {string} tile */
export const regroup = (tile) => place(tile, groupOf(tile) === "train" ? "spares" : "train");
