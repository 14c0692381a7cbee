// What this device sends by itself: a knock pressed ahead, a missed knock, forced draws and passes, and its pace.
import { isMyTurn, isSlow, may } from "../notation.js";
import {
  beat,
  forcedMove,
  isLoaded,
  knocksAhead,
  knocksUnasked,
  laysAhead,
  nextOfPlan,
} from "../questions.js";
import { makeMove, send } from "./commands.js";
import { closeDialog } from "./dialogs.js";
import { pressAhead } from "./run.js";

/** @import { Handlers, Loaded, State, Step } from "../types.js" */

// After a refusal, such as a full disk, do not try again at once.
const AFTER_REFUSAL_MS = 3000;

/** A knock pressed ahead lasts until it is made, or the round ends. @param {State} state @returns {Step} */
export function expireKnock(state) {
  if (!isLoaded(state) || !state.knockAheadIn || !knocksAhead(state)) return [state];
  const { round, you, phase } = state.view;
  const own = round?.moves.filter((move) => move.startsWith(`${you} `));
  const knocked = round?.hand_sizes[you ?? 0] === 1 && own?.at(-1) === `${you} knock`;
  return knocked || phase !== "playing" ? pressAhead(state, "knockAheadIn", 0) : [state];
}

/** Nothing opens over a knock that can be missed. @param {State} state @returns {Step} */
export const keepKnockInView = (state) =>
  isLoaded(state) && state.dialog && may(state.view, "miss") && !knocksUnasked(state)
    ? closeDialog(state)
    : [state];

/** @param {Loaded} state @returns {[string, number] | null} the move, and how long to wait */
function automaticMove(state) {
  const { view } = state;
  if (!isMyTurn(view) || !state.online || state.moving) return null;
  if (may(view, "knock")) {
    if (isSlow(view)) return null;
    if (knocksUnasked(state)) return ["knock", 0];
    return may(view, "miss") ? ["miss", view.knock_seconds * 1000] : null;
  }
  const planned = laysAhead(state) && nextOfPlan(state);
  if (planned) return [planned, beat(state) * 0.6];
  const forced = forcedMove(state);
  // Time to see the drawn tile, and more where the cover is about to hide it.
  return forced && [forced, beat(state) * (view.yours.length > 1 ? 4 : 2)];
}

/** @param {State} state @param {number} now @returns {Step} */
export function planAutomaticMove(state, now) {
  if (!isLoaded(state)) return [state];
  const move = automaticMove(state);
  const plan = JSON.stringify([state.view.position, move]);
  if (plan === state.automatic.plan) return [state];
  if (!move)
    return [
      { ...state, automatic: { ...state.automatic, plan } },
      { type: "cancel-timer", name: "automatic" },
    ];
  const ms = Math.max(move[1], state.refusal ? AFTER_REFUSAL_MS : 0);
  return [
    { ...state, automatic: { plan, deadline: now + ms } },
    { type: "timer", name: "automatic", ms, event: { type: "automatic-move", move: move[0] } },
  ];
}

/** Bots keep to the slowest pace that anyone at the table has chosen. @param {State} state @returns {Step} */
export function sharePace(state) {
  const [{ view }, { pace }] = [state, state.settings];
  if (!view || view.you === null || view.phase === "over" || state.paceSent === pace) return [state];
  const shared = { ...state, paceSent: pace };
  return view.seats[view.you].pace === pace ? [shared] : send(shared, { command: { type: "pace", pace } });
}

/** @satisfies {Partial<Handlers>} */
export const AUTOMATIC = {
  knock(state) {
    if (!state.view) return [state];
    return may(state.view, "knock")
      ? makeMove(state, "knock")
      : pressAhead(state, "knockAheadIn", state.view.round_number);
  },
  // Nobody misses a knock while their screen is off.
  "automatic-move": (state, { move }) => makeMove(state, move === "miss" && state.hidden ? "knock" : move),
  "auto-knock-answered": (state, { wanted }) =>
    wanted
      ? [state, { type: "change-settings", changes: { autoKnock: true } }]
      : [{ ...state, offerAutoKnock: false }],
};
