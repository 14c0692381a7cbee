// What the review page shows, and fetching one thing after another until nothing is missing.
import { andThen, handle } from "../lib/store.js";
import { isJudged, missing, pointAfter, turningPoints } from "./findings.js";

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
  const round = asked("round", game.rounds, game.rounds > 1 ? 0 : 1);
  return {
    game,
    round,
    seat: asked("seat", game.names.length - 1, game.you ?? 0),
    shown: round || asked("in", game.rounds, 0) || 1,
    step: asked("move", Infinity, 0),
    stepping: query.has("move") ? (query.has("all") ? "moves" : "turning-points") : "waiting",
    trainInDialog: 0,
    judged: {},
    replays: {},
    progress: 0,
    trouble: "",
  };
}

/** The address has the place, for a reload and for Back. @param {State} state */
function keepPlace({ round, seat, shown, step, stepping }) {
  const place =
    stepping === "waiting" ? "" : `&in=${shown}&move=${step}${stepping === "moves" ? "&all" : ""}`;
  return /** @type {const} */ ({ type: "set-query", query: `?round=${round}&seat=${seat}${place}` });
}

/** @param {State} state @param {number} step @returns {Step} */
function stepTo(state, step) {
  const there = atStep({ ...state, stepping: "moves" }, step);
  return [there, keepPlace(there)];
}

/** @param {State} state @param {{round: number, answer: {number: number}}} point @returns {Step} */
const goToPoint = (state, { round, answer }) =>
  show({ ...state, stepping: "turning-points", shown: round, step: answer.number - 1 });

/** @param {State} state @returns {Step} */
function begin(state) {
  const [first] = state.stepping === "waiting" && isJudged(state) ? turningPoints(state) : [];
  return first ? goToPoint(state, first) : fetchNext(state);
}

/** Ask for what is now shown at once, and not after what was shown before. @param {State} state @returns {Step} */
const show = (state, then = fetchNext) =>
  andThen(
    [
      { ...state, progress: 0, trouble: "" },
      keepPlace(state),
      { type: "cancel-timer", name: "poll" },
      { type: "cancel-request", reply: "replay-fetched" },
      { type: "cancel-request", reply: "review-fetched" },
    ],
    then,
  );

/** @param {State} state @returns {Step} */
function fetchNext(state) {
  const round = state.shown;
  const [next] = missing(state);
  const base = `/review/${state.game.subject}`;
  const request = /** @type {const} */ ({ type: "request", retry: true });
  if (!state.replays[round])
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
  const last = (state.replays[state.shown]?.steps.length ?? Infinity) - 1;
  return { ...state, step: Math.min(Math.max(step, 0), last) };
}

/** @type {Handlers} */
const HANDLERS = {
  opened: begin,
  resized: (state) => [state],
  "round-chosen": (state, { round }) =>
    show({ ...state, round, shown: round || 1, step: 0, stepping: "waiting" }, begin),
  "seat-chosen": (state, { seat }) => show({ ...state, seat, stepping: "waiting" }, begin),
  "step-chosen": (state, { step }) => stepTo(state, step),
  stepped(state, { by }) {
    if (state.stepping !== "turning-points") return stepTo(state, state.step + by);
    const point = pointAfter(state, by);
    return point ? goToPoint(state, point) : [state];
  },
  "stepping-toggled"(state) {
    const point = pointAfter({ ...state, step: state.step - 1 }, 1) ?? turningPoints(state).at(-1);
    return state.stepping === "turning-points" || !point
      ? stepTo(state, state.step)
      : goToPoint(state, point);
  },
  "slip-tapped": (state, { step }) => [...stepTo(state, step), { type: "close-dialog" }],
  "lane-tapped": (state, { train }) => [
    { ...state, trainInDialog: train },
    { type: "open-dialog", id: "train" },
  ],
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
    return begin({ ...state, judged, progress: 0, trouble: "" });
  },
};

/** @param {State} state @param {Timed<Event>} event @returns {Step} */
export const reduce = (state, event) => handle(HANDLERS, state, event);
