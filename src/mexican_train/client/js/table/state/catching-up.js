// Coming back to a slow table: the end of the last round, and then the moves since one's own, a step at a time.
// A game that ended meanwhile is replayed to its end, and a big screen stays a while at the end of each round.
// Meanwhile the state's view is of the past, and the server's latest waits in `catchUp`.
import { andThen } from "../../lib/store.js";
import { isSlow, movesFrom } from "../notation.js";
import { beat } from "../questions.js";
import { receiveView } from "./socket.js";
import { noteVisit } from "./visits.js";

/** @import { ReplayStep, TableView } from "../../messages.js" */
/** @import { CatchUp, Handlers, State, Step } from "../types.js" */

const BEATS_A_MOVE = 2.4;
const END_ON_A_BIG_SCREEN_MS = 30_000;

/** @param {State} state @param {TableView} view */
function missedTheEnd({ visit, moving, isScreen, view: shown }, view) {
  const { round, results, yours } = view;
  if (!round || view.phase === "over") return false;
  if (isScreen) return results.length > 0 && shown?.round_number === results.length;
  if (visit.endSeen >= results.length || moving) return false;
  return !movesFrom(round).some(
    ({ seat, stoodIn }, place) => yours.includes(seat) && !stoodIn && !round.forced.includes(place),
  );
}

/** @param {State} state @param {TableView} view */
function unseenSteps({ replay, visit }, view) {
  const seen = visit.round === view.round_number ? visit.moves : 0;
  const steps = replay?.round_number === view.round_number ? replay.steps : [];
  return steps.filter(({ round }) => round.moves.length >= seen);
}

/** A position below zero is none of the server's. @param {TableView} live @returns {TableView} */
const endOfLastRound = (live) => ({
  ...live,
  phase: "between-rounds",
  position: -1,
  round: null,
  round_number: live.results.length,
  awaited: live.yours,
  turn_seconds_left: null,
});

/** So that a replay does not give away how it ends. @param {TableView} live @returns {Partial<TableView>} */
function beforeTheEnd({ results, round_number: number, seats }) {
  const scores = results[number - 1]?.scores ?? [];
  return {
    phase: "playing",
    results: results.slice(0, number - 1),
    seats: seats.map((seat, at) => ({ ...seat, total: seat.total - (scores[at] ?? 0) })),
    left: [],
    winners: [],
    ended_early: false,
  };
}

/** @param {TableView} live @param {ReplayStep} step @returns {TableView} */
const viewAt = (live, { turn, round }) => ({
  ...live,
  ...(live.phase === "over" && beforeTheEnd(live)),
  position: -2 - round.moves.length,
  awaited: live.yours.includes(turn) ? [] : [turn],
  turn_seconds_left: null,
  round: live.round && { ...live.round, ...round, legal: [], why_not: {}, may_take_back: false },
});

/** @param {State} state @param {CatchUp} catchUp @param {number} now @returns {Step} */
function showNext(state, { live, liveAt, steps: [step, ...steps] }, now) {
  if (!step) return receiveView({ ...state, catchUp: null }, { view: live, now: liveAt });
  return [
    ...receiveView(
      { ...state, catchUp: { live, liveAt, steps, showing: "moves" } },
      { view: viewAt(live, step), now },
    ),
    { type: "timer", name: "replay", ms: beat(state) * BEATS_A_MOVE, event: { type: "replay-went-on" } },
  ];
}

/** @param {State} before @param {{view: TableView, now: number}} event @returns {Step} */
function arrive(before, { view, now }) {
  const { catchUp, view: shown } = before;
  const state = { ...before, replay: null, catchUp: null };
  if (!isSlow(view) || !["playing", "over"].includes(view.phase) || (view.you === null && !state.isScreen))
    return receiveView(state, { view, now });
  const fresh = { live: view, liveAt: now, steps: unseenSteps(before, view) };
  if (shown && catchUp?.live.round_number === view.round_number) {
    const { seats, requests, handovers, lost } = {
      ...view,
      ...(view.phase === "over" && beforeTheEnd(view)),
    };
    const steps = catchUp.showing === "end" && before.replay ? fresh.steps : catchUp.steps;
    const kept = { ...shown, seats, requests, handovers, lost };
    return [{ ...state, online: true, view: kept, viewAt: now, catchUp: { ...catchUp, ...fresh, steps } }];
  }
  if (!missedTheEnd(state, view))
    return andThen(noteEndSeen(state, view), (state) => showNext(state, { ...fresh, showing: "moves" }, now));
  /** @type {State} */
  const held = { ...state, online: true, catchUp: { ...fresh, showing: "end" } };
  const isLookingAtIt = shown?.phase === "between-rounds" && shown.results.length === view.results.length;
  /** @type {Step} */
  const step = isLookingAtIt
    ? [held]
    : receiveView({ ...held, view: null }, { view: endOfLastRound(view), now });
  // Nobody taps a big screen.
  if (state.isScreen)
    step.push({ type: "timer", name: "replay", ms: END_ON_A_BIG_SCREEN_MS, event: { type: "end-seen" } });
  return step;
}

/** A big screen can share its storage with a player, who has not seen what it has. @param {State} state @param {TableView} view @returns {Step} */
const noteEndSeen = (state, view) =>
  state.isScreen ? [state] : noteVisit(state, { endSeen: view.results.length });

/** @satisfies {Partial<Handlers>} */
export const CATCHING_UP = {
  view: arrive,
  replay: (state, { round_number, steps }) => [{ ...state, replay: { round_number, steps } }],
  "end-seen"(state, { now }) {
    const { catchUp } = state;
    if (!catchUp) return [state];
    return andThen(noteEndSeen(state, catchUp.live), (state) => showNext(state, catchUp, now));
  },
  "replay-went-on": (state, { now }) =>
    state.catchUp?.showing === "moves" ? showNext(state, state.catchUp, now) : [state],
  "replay-skipped": (state, { now }) =>
    state.catchUp ? showNext(state, { ...state.catchUp, steps: [] }, now) : [state],
};
