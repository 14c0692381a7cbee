// What the review page shows, and fetching one thing after another until nothing is missing.
import { andThen, handle } from "../lib/store.js";
import { missing } from "./findings.js";

/** @import { Timed } from "../lib/types.js" */
/** @import { Event, Game, Handlers, State, Step } from "./types.js" */

const POLL_MS = 400;

/** @param {Game} game @param {string} search the address's query @returns {State} */
export function initialState(game, search) {
  const query = new URLSearchParams(search);
  /** @param {string} name @param {number} most @param {number} otherwise */
  const asked = (name, most, otherwise) =>
    /^\d+$/.test(query.get(name) ?? "") && Number(query.get(name)) <= most
      ? Number(query.get(name))
      : otherwise;
  return {
    game,
    round: asked("round", game.rounds, game.rounds > 1 ? 0 : 1),
    seat: asked("seat", game.names.length - 1, game.you ?? 0),
    step: asked("move", Infinity, 0),
    steps: {},
    judged: {},
    replays: {},
    progress: 0,
    trouble: "",
  };
}

/** The address has the place, for a reload and for Back. @param {State} state */
const keepPlace = ({ round, seat, step }) =>
  /** @type {const} */ ({
    type: "set-query",
    query: `?round=${round}&seat=${seat}${step ? `&move=${step}` : ""}`,
  });

/** @param {State} state @param {number} step @returns {Step} */
function stepTo(state, step) {
  const there = atStep(state, step);
  return [there, keepPlace(there)];
}

/** Ask for what is now shown at once, and not after what was shown before. @param {State} state @returns {Step} */
const show = (state) =>
  andThen(
    [
      { ...state, progress: 0, trouble: "" },
      keepPlace(state),
      { type: "cancel-timer", name: "poll" },
      { type: "cancel-request", reply: "replay-fetched" },
      { type: "cancel-request", reply: "review-fetched" },
    ],
    fetchNext,
  );

/** @param {State} state @returns {Step} */
function fetchNext(state) {
  const { round } = state;
  const [next] = missing(state);
  const base = `/review/${state.game.subject}`;
  const request = /** @type {const} */ ({ type: "request", retry: true });
  if (round && !state.replays[round])
    return [
      state,
      { ...request, method: "GET", path: `${base}/${round}`, reply: { type: "replay-fetched", round } },
    ];
  if (!next) return [state];
  const path = `${base}/${next.round}/${next.seat}`;
  return [state, { ...request, method: "POST", path, reply: { type: "review-fetched", ...next } }];
}

/** Steps that are taken before the round has come count too. @param {State} state @param {number} step @returns {State} */
function atStep(state, step) {
  const last = (state.replays[state.round]?.steps.length ?? Infinity) - 1;
  return { ...state, step: Math.min(Math.max(step, 0), last) };
}

/** @type {Handlers} */
const HANDLERS = {
  "round-chosen"(state, { round }) {
    const steps = { ...state.steps, [state.round]: state.step };
    return show({ ...state, round, steps, step: steps[round] ?? 0 });
  },
  "seat-chosen": (state, { seat }) => show({ ...state, seat }),
  "step-chosen": (state, { step }) => stepTo(state, step),
  stepped: (state, { by }) => stepTo(state, state.step + by),
  "show-on-table": (state, { round, step }) => [...show({ ...state, round, step }), { type: "focus-table" }],
  // Nothing is drawn again, which would take the form away before it is sent.
  "retry-chosen": (state, { round, step }) => [state, keepPlace({ ...state, round, step })],
  "fetch-next": fetchNext,
  "replay-fetched"(state, { round, answer, refusal }) {
    if (refusal) return [{ ...state, trouble: refusal.text }];
    const replays = { ...state.replays, [round]: answer };
    return fetchNext(atStep({ ...state, replays, trouble: "" }, state.step));
  },
  "review-fetched"(state, { round, seat, answer, refusal }) {
    if (refusal) return [{ ...state, trouble: refusal.text }];
    if (!("answers" in answer))
      return [
        { ...state, progress: answer.progress, trouble: "" },
        { type: "timer", name: "poll", ms: POLL_MS, event: { type: "fetch-next" } },
      ];
    const judged = { ...state.judged, [`${round}/${seat}`]: answer };
    return fetchNext({ ...state, judged, progress: 0, trouble: "" });
  },
};

/** @param {State} state @param {Timed<Event>} event @returns {Step} */
export const reduce = (state, event) => handle(HANDLERS, state, event);
