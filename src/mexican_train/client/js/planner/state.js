import { andThen, handle } from "../lib/store.js";
import { withToggled } from "./typed.js";

/** @import { Timed } from "../lib/types.js" */
/** @import { Event, Handlers, State, Step } from "./types.js" */

export const STORAGE_KEY = "planner";
const TYPING_MS = 350;

/** @param {Partial<Pick<State, "text" | "set" | "end">>} kept @returns {State} */
export const initialState = ({ text = "", set = "12", end = 12 }) => ({
  text,
  set,
  end,
  wantedEnd: end,
  shown: Number(set),
  waiting: false,
  solved: null,
  trouble: "",
});

/** Keep the question, and drop the answer to any earlier one. @param {State} state @returns {Step} */
function edit(state) {
  const { text, set, end } = state;
  const waiting = text.trim() !== "";
  return [
    { ...state, waiting, solved: waiting ? state.solved : null, trouble: "" },
    { type: "remember", key: STORAGE_KEY, value: { text, set, end } },
    { type: "cancel-request", reply: "solved" },
    { type: "cancel-timer", name: "typing" },
  ];
}

/** @param {State} state @returns {Step} */
function ask(state) {
  const fields = { tiles: state.text, set: state.set, end: String(state.end ?? "") };
  return [
    state,
    state.waiting && {
      type: "request",
      method: "POST",
      path: "/plan",
      fields,
      reply: { type: "solved" },
      retry: true,
    },
  ];
}

/** @param {State} state */
const solve = (state) => andThen(edit(state), ask);

/** @type {Handlers} */
const HANDLERS = {
  "set-chosen"(state, { set }) {
    const end = state.wantedEnd === null ? null : Math.min(state.wantedEnd, Number(set));
    return solve({ ...state, set, end, shown: Number(set) });
  },
  "end-chosen": (state, { end }) => solve({ ...state, end, wantedEnd: end }),
  "number-shown": (state, { number }) => [{ ...state, shown: number }],
  "tile-toggled": (state, { tile }) => solve({ ...state, text: withToggled(state.text, tile) }),
  typed: (state, { text }) => [
    ...edit({ ...state, text }),
    { type: "timer", name: "typing", ms: TYPING_MS, event: { type: "typing-paused" } },
  ],
  "typing-paused": ask,
  photographed: (state, { tiles }) => solve({ ...state, text: tiles.join(" ") }),
  cleared: (state) => solve({ ...state, text: "" }),
  solved: (state, { answer, refusal }) => [
    {
      ...state,
      waiting: false,
      solved: answer ? { end: state.end, plans: answer } : null,
      trouble: refusal?.text ?? "",
    },
  ],
};

/** @param {State} state @param {Timed<Event>} event @returns {Step} */
export const reduce = (state, event) => handle(HANDLERS, state, event);
