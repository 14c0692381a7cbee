// Moves that this device makes by itself: a knock pressed ahead, a missed knock, and forced draws and passes.
import { settings } from "../settings.js";
import { recall, remember } from "../storage.js";
import { makeMove } from "./commands.js";
import { beat } from "./motion.js";
import { isMyTurn, legalMoves, may } from "./notation.js";
import { change, state, tableId } from "./state.js";

/** @import { TableView } from "../messages.js" */

const KEY = `knock ${tableId}`;

let planned = "";
let timer = 0;
/** The round in which the knock has been pressed ahead. */
let aheadIn = recall(KEY, 0);

/** When the knock that is due will be missed, by `performance.now()`. */
export let knockDeadline = 0;

/** @param {TableView} view */
export const knocksAhead = (view) => aheadIn === view.round_number;

/** @param {TableView} view */
export const knocksUnasked = (view) => settings.autoKnock || knocksAhead(view);

/** @param {number} round */
function setAhead(round) {
  aheadIn = round;
  remember(KEY, round || null);
}

/** @param {TableView} view */
export function pressKnock(view) {
  if (may(view, "knock")) makeMove("knock");
  else {
    setAhead(view.round_number);
    change();
  }
}

/** @param {TableView} view @returns {[string, number] | null} the move, and how long to wait */
function automaticMove(view) {
  if (!isMyTurn(view) || !state.online || state.moving) return null;
  if (may(view, "knock")) {
    if (knocksUnasked(view)) return ["knock", 0];
    return may(view, "miss") ? ["miss", view.knock_seconds * 1000] : null;
  }
  const legal = legalMoves(view);
  const forced = legal.length === 1 && ["draw", "pass"].includes(legal[0].action);
  return forced && settings.autoForced && view.purpose !== "lesson" ? [legal[0].action, beat() * 2.5] : null;
}

/** @param {TableView} view */
export function planAutomaticMove(view) {
  const knocked = view.round?.hand.length === 1 && view.round.moves.at(-1) === `${view.you} knock`;
  if (knocksAhead(view) && (knocked || view.phase !== "playing")) setAhead(0);
  const move = automaticMove(view);
  const plan = JSON.stringify([view.position, move]);
  if (plan === planned) return;
  planned = plan;
  clearTimeout(timer);
  if (!move) return;
  // After a refusal, such as a full disk, do not try again at once.
  const [action, wait] = [move[0], state.refusal ? Math.max(move[1], 3000) : move[1]];
  knockDeadline = performance.now() + wait;
  // Nobody misses a knock while their screen is off.
  timer = setTimeout(() => makeMove(action === "miss" && document.hidden ? "knock" : action), wait);
}
