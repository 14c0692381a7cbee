// Where the lanes go. The numbers mirror table-sizes.css.

/** @import { RoundView, TableView } from "../messages.js" */

const LANE_PX = 46;
export const WIDE = "(min-width: 700px) and (min-height: 521px)";
export const ON_ITS_SIDE = "(min-width: 560px) and (max-height: 520px)";

/**
 * How many columns the lanes need so that every end stays in view.
 * @param {number} lanes @param {boolean} hasHand
 * @param {{height: number, rem: number, wide: boolean, onItsSide: boolean}} screen
 */
export function laneGrid(lanes, hasHand, { height, rem, wide, onItsSide }) {
  const nearSideRem = hasHand ? (wide ? 18 : 22) : 6;
  const room = height - (onItsSide ? 3 : 3 + nearSideRem) * rem;
  const mostColumns = onItsSide || wide ? 3 : 2;
  const needed = Math.ceil(lanes / Math.max(1, Math.floor(room / LANE_PX)));
  // Up to five lanes keep one column even on the smallest phone: there it is the hand that scrolls.
  const columns = lanes <= 5 && !onItsSide ? 1 : Math.min(needed, mostColumns);
  return { columns, rows: Math.ceil(lanes / columns) };
}

/**
 * Your own lane is nearest your hand. Play to the right runs up from it, and play to the left runs down to it.
 * @param {TableView} view @param {RoundView} round
 */
export function inDrawingOrder(view, round) {
  const count = view.seats.length;
  const step = view.rules.direction === "right" ? count - 1 : 1;
  const seats = view.seats.map((_, index) => ((view.you ?? 0) + (index + 1) * step) % count);
  return [count, ...seats].map((index) => round.trains[index]);
}
