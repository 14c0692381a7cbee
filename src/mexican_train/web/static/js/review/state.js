// What the review page shows, and fetching one thing after another until nothing is missing.
import { andThen, handle } from "../lib/store.js";
import { missing } from "./findings.js";

/** @import { Timed } from "../lib/types.js" */
/** @import { Event, Game, Handlers, State, Step } from "./types.js" */

const POLL_MS = 400;
const RETRY_MS = 3000;
const WORTH_RETRYING = ["offline", "coach-busy", "too-fast"];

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
    step: 0,
    judged: {},
    replays: {},
    fetching: false,
    progress: 0,
    trouble: "",
  };
}

/** @param {State} state @returns {Step} */
function show(state) {
  /** @type {Step} */
  const shown = [state, { type: "set-query", query: `?round=${state.round}&seat=${state.seat}` }];
  return state.fetching ? shown : andThen(shown, fetchNext);
}

/** @param {State} state @returns {Step} */
function fetchNext(state) {
  const { round } = state;
  const [next] = missing(state);
  const base = `/review/${state.game.subject}`;
  if (round && !state.replays[round])
    return [
      { ...state, fetching: true },
      { type: "request", method: "GET", path: `${base}/${round}`, reply: { type: "replay-fetched", round } },
    ];
  if (!next) return [{ ...state, fetching: false }];
  const path = `${base}/${next.round}/${next.seat}`;
  return [
    { ...state, fetching: true },
    { type: "request", method: "POST", path, reply: { type: "review-fetched", ...next } },
  ];
}

/** @param {State} state @param {number} ms @returns {Step} */
const fetchLater = (state, ms) => [
  state,
  { type: "timer", name: "fetch", ms, event: { type: "fetch-next" } },
];

/** @param {State} state @param {{text: string, code: string}} refusal @returns {Step} */
const refused = (state, { text, code }) =>
  WORTH_RETRYING.includes(code)
    ? fetchLater({ ...state, trouble: text }, RETRY_MS)
    : [{ ...state, trouble: text, fetching: false }];

/** @type {Handlers} */
const HANDLERS = {
  "round-chosen": (state, { round }) => show({ ...state, round, step: 0 }),
  "seat-chosen": (state, { seat }) => show({ ...state, seat }),
  "step-chosen": (state, { step }) => show({ ...state, step }),
  stepped(state, { by }) {
    const last = (state.replays[state.round]?.steps.length ?? 1) - 1;
    return show({ ...state, step: Math.min(Math.max(state.step + by, 0), last) });
  },
  "show-on-table": (state, { round, step }) => [...show({ ...state, round, step }), { type: "focus-table" }],
  "fetch-next": fetchNext,
  "replay-fetched": (state, { round, answer, refusal }) =>
    refusal
      ? refused(state, refusal)
      : fetchNext({ ...state, replays: { ...state.replays, [round]: answer } }),
  "review-fetched"(state, { round, seat, answer, refusal }) {
    if (refusal) return refused(state, refusal);
    if (!("answers" in answer))
      return fetchLater({ ...state, progress: answer.progress, trouble: "" }, POLL_MS);
    const judged = { ...state.judged, [`${round}/${seat}`]: answer };
    return fetchNext({ ...state, judged, progress: 0, trouble: "" });
  },
};

/** @param {State} state @param {Timed<Event>} event @returns {Step} */
export const reduce = (state, event) => handle(HANDLERS, state, event);
