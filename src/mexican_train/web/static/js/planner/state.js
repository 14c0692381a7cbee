import { handle } from "../lib/store.js";
import { toggled } from "../lib/tiles.js";

/** @import { Timed } from "../lib/types.js" */
/** @import { Event, Handlers, State, Step } from "./types.js" */

export const STORAGE_KEY = "planner";
const TYPING_MS = 350;

/** @param {Partial<Pick<State, "text" | "set" | "end">>} kept @returns {State} */
export const initialState = ({ text = "", set = "12", end = 12 }) => ({
  text,
  set,
  end,
  hand: null,
  shown: Number(set),
  picked: [],
  asked: 0,
  solved: null,
  trouble: "",
});

/** @param {State} state @returns {Step} */
function solve(state) {
  const { text, set, end } = state;
  const asked = state.asked + 1;
  const fields = { tiles: text, set, end: String(end ?? "") };
  return [
    { ...state, asked },
    { type: "remember", key: STORAGE_KEY, value: { text, set, end } },
    { type: "request", method: "POST", path: "/plan", fields, reply: { type: "solved", asked } },
  ];
}

/** @type {Handlers} */
const HANDLERS = {
  "set-chosen"(state, { set }) {
    const end = state.end === null ? null : Math.min(state.end, Number(set));
    return solve({ ...state, set, end, shown: Number(set), picked: [] });
  },
  "end-chosen": (state, { end }) => solve({ ...state, end }),
  "number-shown": (state, { number }) => [{ ...state, shown: number }],
  "tile-toggled"(state, { tile }) {
    const hand = state.hand && toggled(state.hand, tile);
    const text = hand ? hand.join(" ") : `${state.text} ${tile}`.trim();
    return solve({ ...state, hand, text, picked: hand ?? [] });
  },
  typed: (state, { text }) => [
    { ...state, text, hand: null, asked: state.asked + 1 },
    { type: "timer", name: "typing", ms: TYPING_MS, event: { type: "typing-paused" } },
  ],
  "typing-paused": solve,
  cleared: (state) => solve({ ...state, text: "" }),
  solved(state, { asked, answer, refusal }) {
    if (asked !== state.asked) return [state];
    if (refusal) return [{ ...state, hand: null, picked: [], solved: null, trouble: refusal.text }];
    const solved = { asked, end: state.end, plans: answer };
    return [{ ...state, hand: answer.hand, picked: answer.hand, solved, trouble: "" }];
  },
};

/** @param {State} state @param {Timed<Event>} event @returns {Step} */
export const reduce = (state, event) => handle(HANDLERS, state, event);
