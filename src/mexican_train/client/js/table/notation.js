// Reading what the server writes. No rule of the game is known on this side.
import { tileName } from "../lib/tiles.js";

/** @import { EventView, RoundView, TableView } from "../messages.js" */
/** @typedef {{seat: number, action: string, laid: string, tile: string, train: string}} Move */
/** @typedef {Move & {place: number, stoodIn: boolean, formerly?: string, events: EventView[]}} Told `formerly` made it, and has left the seat since. */

export const MEXICAN = "M";

/** @param {string} text @returns {Move} */
export function readMove(text) {
  const [seat, action, laid = "", train = ""] = text.split(" ");
  return { seat: Number(seat), action, laid, tile: laid && tileName(laid), train };
}

/** @param {TableView} view */
export const legalMoves = (view) => (view.round?.legal ?? []).map(readMove);

/** @param {TableView} view @param {string} action */
export const may = (view, action) => (view.round?.legal ?? []).some((move) => move.includes(` ${action}`));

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

/** The seat that is called "you". People who share a device go by their names. @param {TableView} view */
export const soleSeat = (view) => (view.yours.length === 1 ? view.you : null);

/** @param {TableView} view */
export const isHost = (view) => view.yours.includes(view.host);

/** Whether this is the only person at the table. @param {TableView} view */
export const isAlone = (view) => view.seats.every(({ bot }, seat) => bot || seat === view.you);

/** Whether this device waits for the answer to a request for a seat. @param {TableView} view */
export const hasAsked = (view) => view.requests.some((request) => request.yours);

/** Which of the people at this device moves first from now. @param {TableView} view */
export function nextAtThisDevice(view) {
  const [turn, count] = [turnOf(view), view.seats.length];
  if (turn === null) return null;
  const inOrder = view.seats.map((_, step) => (turn + step) % count);
  return inOrder.find((seat) => view.yours.includes(seat) && !view.seats[seat].stand_in) ?? null;
}

/** Whether this person has yet to finish an opening run. @param {TableView} view */
export const hasRun = (view) =>
  view.phase === "playing" && view.you !== null && Boolean(view.round?.runs.includes(view.you));

/** The round's moves from this place on, each with what it caused. @param {RoundView} round @returns {Told[]} */
export const movesFrom = (round, first = 0) =>
  round.moves.slice(first).map((text, index) => ({
    ...readMove(text),
    place: first + index,
    formerly: round.takeovers.find(({ seat, after }) => after > first + index && seat === readMove(text).seat)
      ?.was,
    stoodIn: round.stood_in.includes(first + index),
    events: round.events.filter(({ after }) => after === first + index + 1),
  }));

const DAY_SECONDS = 86400;

/** A turn lasts days, and people come and go. @param {TableView} view */
export const isSlow = (view) => view.options.turn_seconds >= DAY_SECONDS;
