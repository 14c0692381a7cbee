// Reading what the server writes. No rule of the game is known on this side.
import { tileName } from "../lib/tiles.js";

/** @import { TableView } from "../messages.js" */
/** @typedef {{seat: number, action: string, laid: string, tile: string, train: string}} Move */

export const MEXICAN = "M";

/** @param {string} text @returns {Move} */
export function readMove(text) {
  const [seat, action, laid = "", train = ""] = text.split(" ");
  return { seat: Number(seat), action, laid, tile: laid && tileName(laid), train };
}

/** @param {TableView} view */
export const legalMoves = (view) => (view.round?.legal ?? []).map(readMove);

/** @param {TableView} view @param {string} action */
export const may = (view, action) => legalMoves(view).some((move) => move.action === action);

/** The trains that a tile may go on. @param {TableView} view @param {string | null} tile */
export const trainsFor = (view, tile) =>
  legalMoves(view)
    .filter((move) => move.tile === tile)
    .map((move) => move.train);

/** The seat to move, if any. @param {TableView} view */
export const turnOf = (view) => (view.phase === "playing" ? view.awaited[0] : null);

/** Whether the table waits for this device's person to move. @param {TableView} view */
export const isMyTurn = (view) =>
  view.you !== null && turnOf(view) === view.you && !view.seats[view.you].stand_in;
