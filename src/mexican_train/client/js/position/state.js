// Choosing a move in a position on the one board: tap a tile, and then its place. To use it, a page
//   has `trains()`, `said()`, `rack()` and `whole_train()` of board.html inside `#table` and `#near-side`,
//   keeps `NOTHING_CHOSEN` in its state, and spreads `choosing(positionOf, answer)` among its handlers,
//   calls `listenToPosition(dispatch)` once, and ends each drawing with `drawPosition(position, state, rings)`.
// `moveButtons` and `choiceStory` give the named buttons and the sentence that go with a chosen tile.
import { readMove } from "../table/notation.js";

/** @import { Step } from "../lib/types.js" */
/** @import { Choosing, Position } from "./types.js" */

/** @type {Choosing} */
export const NOTHING_CHOSEN = { chosen: null, trainInDialog: "M" };

/** The legal moves with this tile. For no tile, those that lay none. @param {Position} position @param {string | null} tile */
export const movesWith = ({ legal }, tile) => legal.filter((move) => readMove(move).tile === (tile ?? ""));

/**
 * @template {Choosing} S
 * @template F
 * @param {(state: S) => Position | null} positionOf
 * @param {(state: S, move: string) => Step<S, F>} answer takes the move that was chosen, one of `legal`
 */
export function choosing(positionOf, answer) {
  /** @typedef {Step<S, F | {type: "open-dialog", id: string}>} Next */
  /** @param {S} state @param {{move: string}} event @returns {Next} */
  const choose = (state, { move }) =>
    positionOf(state)?.legal.includes(move) ? answer({ ...state, chosen: null }, move) : [state];
  return {
    /** @param {S} state @param {{tile: string}} event @returns {Next} */
    "tile-tapped": (state, { tile }) => [
      positionOf(state)?.legal.length ? { ...state, chosen: tile } : state,
    ],
    /** @param {S} state @param {{train: string}} event @returns {Next} */
    "lane-tapped"(state, { train }) {
      const position = positionOf(state);
      if (!position) return [state];
      const move = movesWith(position, state.chosen).find((legal) => readMove(legal).train === train);
      return move
        ? choose(state, { move })
        : [
            { ...state, trainInDialog: train },
            { type: "open-dialog", id: "train" },
          ];
    },
    "move-chosen": choose,
    /** @param {S} state @returns {Next} */
    "put-down": (state) => [{ ...state, chosen: null }],
    /** @param {S} state @returns {Next} */
    resized: (state) => [state],
  };
}
