// What the review page shows, and fetching one thing after another until nothing is missing.
import { andThen, handle } from "../lib/store.js";
import { choosing, NOTHING_CHOSEN } from "../position/state.js";
import {
  isAsking,
  isAtEnd,
  isJudged,
  judgedFor,
  missing,
  placeOf,
  pointAfter,
  positionOf,
  shownRounds,
  slipAhead,
  turningPoints,
} from "./findings.js";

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
  const place = { shown: round || asked("in", game.rounds, 0) || 1, step: asked("move", Infinity, 0) };
  return {
    ...NOTHING_CHOSEN,
    ...place,
    game,
    round,
    seat: asked("seat", game.names.length - 1, game.you ?? 0),
    stepping: query.has("move") ? (query.has("all") ? "moves" : "turning-points") : "waiting",
    told: query.has("told") ? [placeOf(place)] : [],
    tried: null,
    judged: {},
    replays: {},
    progress: 0,
    trouble: "",
  };
}

/** The address has the place, for a reload and for Back. @param {State} state */
function keepPlace(state) {
  const { round, seat, shown, step, stepping, told } = state;
  const flags = [stepping === "moves" && "&all", told.includes(placeOf(state)) && "&told"].filter(Boolean);
  const place = stepping === "waiting" ? "" : `&in=${shown}&move=${step}${flags.join("")}`;
  return /** @type {const} */ ({ type: "set-query", query: `?round=${round}&seat=${seat}${place}` });
}

/** @param {State} state @returns {State} */
const untried = (state) => ({ ...state, chosen: null, tried: null });

/** @param {State} state @param {number} step @returns {Step} */
function stepTo(state, step) {
  const there = atStep({ ...untried(state), stepping: "moves" }, step);
  return [there, keepPlace(there)];
}

/** @param {State} state @param {number} round @param {number} step @returns {Step} */
const goTo = (state, round, step) => show({ ...state, stepping: "turning-points", shown: round, step });

/** With no turning point to go to, the review ends where its last round does. @param {State} state @param {{round: number, answer: {number: number}}} [point] @returns {Step} */
function goToPoint(state, point) {
  if (point) return goTo(state, point.round, point.answer.number - 1);
  const last = Math.max(...shownRounds(state));
  const judged = judgedFor(state, last, state.seat);
  return judged ? goTo(state, last, judged.moves) : [state];
}

/** @param {State} state @returns {Step} */
const begin = (state) =>
  state.stepping === "waiting" && isJudged(state)
    ? goToPoint(state, turningPoints(state)[0])
    : fetchNext(state);

/** @param {State} state @returns {Step} */
function tell(state) {
  const told = { ...state, told: [...state.told, placeOf(state)] };
  return [told, keepPlace(told), { type: "focus", on: "next" }];
}

/** @param {State} state @param {string} move @returns {Step} */
function judge(state, move) {
  const tried = slipAhead(state)?.tries.find((known) => known.move === move) ?? null;
  return tried?.grade === "right"
    ? tell({ ...state, tried })
    : [
        { ...state, tried },
        { type: "focus", on: "hand" },
      ];
}

/** Ask for what is now shown at once, and not after what was shown before. @param {State} state @returns {Step} */
const show = (state, then = fetchNext) =>
  andThen(
    [
      { ...untried(state), progress: 0, trouble: "" },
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
  ...choosing(positionOf, judge),
  opened: begin,
  "answer-wanted": (state) => (isAsking(state) ? tell(untried(state)) : [state]),
  "try-again": (state) => [untried(state), { type: "focus", on: "hand" }],
  "round-chosen": (state, { round }) =>
    show({ ...state, round, shown: round || 1, step: 0, stepping: "waiting" }, begin),
  "seat-chosen": (state, { seat }) => show({ ...state, seat, stepping: "waiting" }, begin),
  "step-chosen": (state, { step }) => stepTo(state, step),
  stepped(state, { by }) {
    if (state.stepping !== "turning-points") return stepTo(state, state.step + by);
    const point = pointAfter(state, by);
    return point || by > 0 ? goToPoint(state, point) : [state];
  },
  "stepping-toggled"(state) {
    if (state.stepping !== "moves") return stepTo(state, isAtEnd(state) ? 0 : state.step);
    return goToPoint(state, pointAfter({ ...state, step: state.step - 1 }, 1) ?? turningPoints(state).at(-1));
  },
  "slip-tapped": (state, { step }) => [...stepTo(state, step), { type: "close-dialog" }],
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
