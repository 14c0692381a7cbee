import { andThen, handle } from "../lib/store.js";
import { toggled } from "../lib/tiles.js";
import { readMove } from "../table/notation.js";
import { newRound, trainNames, withDouble, withEnd, withHand, withPlayers, withTrain } from "./told.js";

/** @import { Timed } from "../lib/types.js" */
/** @import { Told, ToldFacts } from "../messages.js" */
/** @import { Effect, Event, Handlers, Kept, State, Step } from "./types.js" */

export const STORAGE_KEY = "planner";
const USUAL = { set: 12, players: 4 };

/** @param {Partial<Kept>} kept @param {ToldFacts} facts @returns {State} */
export function initialState(kept, facts) {
  const set = Number(kept.set ?? USUAL.set);
  const { told = newRound(set, USUAL.players), rules = "", anywhere = false, text = "" } = kept;
  const passing = { hint: null, adviceAt: 0, next: null, before: null, drawing: null };
  return {
    told,
    rules,
    set,
    anywhere,
    text,
    facts,
    ...passing,
    shown: told.hub,
    lane: "0",
    trouble: "",
    refused: "",
    misread: "",
  };
}

/** The move that is on the card. @param {State} state */
export const adviceOf = ({ hint, adviceAt }) => (Array.isArray(hint) ? hint[adviceAt] : null);

/** @param {State} state @returns {Effect} */
const keep = ({ told, rules, set, anywhere, text }) => ({
  type: "remember",
  key: STORAGE_KEY,
  value: { told, rules, set, anywhere, text },
});

/** @param {State} state @param {string} path @param {"facts-given" | "hint-given"} reply @returns {Effect} */
const ask = ({ told, rules, set, anywhere }, path, reply) => ({
  type: "request",
  method: "POST",
  path,
  fields: { position: JSON.stringify(told), rules, set: String(set), anywhere: anywhere ? "true" : "" },
  reply: { type: reply },
  retry: true,
});

/** A hint is for the position that it was asked about, so any change drops it. @param {State} state @param {Partial<State>} change @returns {Step} */
function edit(state, change) {
  const after = { ...state, hint: null, next: null, before: null, drawing: null, refused: "", ...change };
  return [
    after,
    keep(after),
    { type: "cancel-request", reply: "hint-given" },
    ask(after, "/plan/facts", "facts-given"),
  ];
}

/** @param {State} state @param {Told} told */
const tell = (state, told) => edit(state, { told });

/** It can be undone, also after a second tap. @param {State} state @param {Told} told @returns {Step} */
const startOver = (state, told) => [
  ...edit(state, { told, before: state.told.hand.length ? state.told : state.before, text: "", misread: "" }),
  { type: "cancel-request", reply: "text-read" },
];

/** @param {State} state @returns {Step} */
const wantHint = (state) => [
  { ...state, hint: "thinking", adviceAt: 0, refused: "" },
  ask(state, "/plan/hint", "hint-given"),
];

/** @param {State} state @returns {Step} */
const sendText = (state) => [
  state,
  state.text.trim() && {
    type: "request",
    method: "POST",
    path: "/plan",
    fields: { tiles: state.text, set: String(state.set) },
    reply: { type: "text-read", text: state.text },
    retry: true,
  },
];

/** The set's highest double stays the hub, and one that the set lacks gives way to it. @param {State} state @param {number} set @returns {Partial<State>} */
function inSet({ told, set: former }, set) {
  const isUnused = told.hub === former && !told.hand.length;
  const hub = isUnused ? set : Math.min(told.hub, set);
  return { set, shown: hub, told: { ...told, hub } };
}

/** @param {State} state @param {string} rules @returns {Step} */
function chooseRules(state, rules) {
  const own = rules.startsWith("saved:") && state.facts.offered.find(({ key }) => key === rules);
  return edit(state, { rules, ...(own && inSet(state, own.set)) });
}

/** @type {Handlers} */
const HANDLERS = {
  started: (state) => andThen(edit(state, {}), sendText),
  resized: (state) => [state],
  "dialog-changed": (state, { id }) => [id === "tiles" ? state : { ...state, drawing: null }],
  "facts-given"(state, { answer, refusal }) {
    if (refusal) return [{ ...state, trouble: refusal.text }];
    const after = { ...state, facts: answer, trouble: "" };
    if (answer.offered.some(({ key }) => key === state.rules)) return [after];
    // The server has used the first. A position that is under way keeps its set.
    const [{ key }] = answer.offered;
    return state.told.hand.length ? [{ ...after, rules: key }] : chooseRules(after, key);
  },

  "rules-chosen": (state, { rules }) => chooseRules(state, rules),
  "set-chosen": (state, { set }) => edit(state, inSet(state, set)),
  "players-chosen": (state, { players }) =>
    edit(state, { told: withPlayers(state.told, players), lane: "0" }),
  "hub-chosen": (state, { hub }) => edit(state, { told: { ...state.told, hub }, shown: hub }),
  "boneyard-told": (state, { count }) => tell(state, { ...state.told, boneyard: count }),
  "round-begun": (state) => startOver(state, newRound(state.told.hub, state.told.trains.length - 1)),
  "anywhere-chosen": (state, { anywhere }) => edit(state, { anywhere }),

  "lane-tapped": (state, { train }) => [
    { ...state, lane: train },
    { type: "open-dialog", id: "lane" },
  ],
  "lane-stepped"(state) {
    const names = trainNames(state.told);
    return [{ ...state, lane: names[(names.indexOf(state.lane) + 1) % names.length] }];
  },
  "end-chosen": (state, { end }) => tell(state, withEnd(state.told, state.lane, end)),
  "double-told": (state, { open }) => tell(state, withDouble(state.told, state.lane, open)),
  "marker-told": (state, { marker }) => tell(state, withTrain(state.told, state.lane, { marker })),
  "count-told": (state, { count }) => tell(state, withTrain(state.told, state.lane, { held: count })),
  "so-far-told": (state, { soFar }) => tell(state, { ...state.told, so_far: soFar }),

  "number-shown": (state, { number }) => [{ ...state, shown: number }],
  "tile-toggled"(state, { tile }) {
    const { told, drawing } = state;
    if (!drawing) return tell(state, withHand(told, toggled(told.hand, tile)));
    if (told.hand.includes(tile)) return [state];
    const drew = edit(state, { told: { ...drawing, hand: [...told.hand, tile], drawn: tile }, before: told });
    return andThen([...drew, { type: "close-dialog" }], wantHint);
  },
  photographed: (state, { tiles }) => edit(state, { told: withHand(state.told, tiles) }),
  cleared: (state) => startOver(state, withHand(state.told, [])),
  typed: (state, { text }) => [{ ...state, text, misread: "" }, keep({ ...state, text })],
  "text-sent": sendText,
  "text-read"(state, { text, answer, refusal }) {
    if (text !== state.text) return [state];
    if (refusal) return [{ ...state, misread: refusal.text }];
    return edit(state, {
      told: withHand(state.told, [...state.told.hand, ...answer.hand]),
      text: "",
      misread: "",
    });
  },

  /** With a hint, it shows the next move that has this tile. */
  "tile-tapped"(state, { tile }) {
    const moves = Array.isArray(state.hint) ? state.hint : [];
    const places = moves.flatMap(({ move }, at) => (readMove(move).tile === tile ? [at] : []));
    if (!places.length) return [state, { type: "open-dialog", id: "tiles" }];
    return [{ ...state, adviceAt: places.find((at) => at > state.adviceAt) ?? places[0] }];
  },
  "aside-pressed"(state) {
    const { hint, before } = state;
    if (Array.isArray(hint) && hint.length > 1)
      return [{ ...state, adviceAt: (state.adviceAt + 1) % hint.length }];
    return before ? tell(state, before) : [state, { type: "open-dialog", id: "best" }];
  },
  "go-pressed"(state) {
    const advice = adviceOf(state);
    if (!advice) return state.hint ? [state] : wantHint(state);
    const { move, after, next } = advice;
    if (readMove(move).action === "draw")
      return [
        { ...state, drawing: after },
        { type: "open-dialog", id: "tiles" },
      ];
    const moved = edit(state, { told: after, before: state.told, next });
    return next === "go-on" ? andThen(moved, wantHint) : moved;
  },
  "hint-given": (state, { answer, refusal }) => [
    { ...state, hint: answer?.moves ?? null, adviceAt: 0, refused: refusal?.text ?? "" },
  ],
};

/** @param {State} state @param {Timed<Event>} event @returns {Step} */
export const reduce = (state, event) => handle(HANDLERS, state, event);
