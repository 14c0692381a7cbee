// Changing a cell. Until the server has confirmed a change, it is kept on the device.
import { andThen } from "../../lib/store.js";
import { cellValue, isSameCell } from "./cells.js";

/** @import { Refused, SetCell } from "../../messages.js" */
/** @import { Cell, Handlers, State, Step, Value } from "../types.js" */

/** @param {string} padId */
export const storageKey = (padId) => `pad ${padId}`;

/** An id for a command, and the state that has used it up. @param {State} state @returns {[State, string]} */
export const takeId = (state) => [
  { ...state, commandCount: state.commandCount + 1 },
  `${state.idPrefix}-${state.commandCount}`,
];

/** @param {State} state @returns {Step} */
function keep(state) {
  const { unsent, setbacks } = state;
  const value = unsent.length || setbacks.length ? { unsent, setbacks } : null;
  return [state, { type: "remember", key: storageKey(state.padId), value }];
}

/** @param {State} state @param {Cell} cell */
const otherSetbacks = (state, cell) => state.setbacks.filter((each) => !isSameCell(each.command, cell));

/** @param {State} state @param {Cell} cell @param {Value} value @param {Value} was what the person saw there @returns {Step} */
export function setCell(state, cell, value, was = cellValue(state, cell)) {
  if (value === was) return [state];
  const [next, id] = takeId(state);
  /** @type {SetCell} */
  const command = { type: "set", id, what: cell.what, slot: cell.slot, player: cell.player, value, was };
  return [
    ...keep({ ...next, unsent: [...state.unsent, command], setbacks: otherSetbacks(state, cell) }),
    { type: "send", command },
  ];
}

/** @param {State} state @param {SetCell} command @param {Refused | null} refused */
export function settleChange(state, command, refused) {
  const setbacks = refused
    ? [
        ...otherSetbacks(state, command),
        { command, text: refused.text, raced: refused.code === "changed-meanwhile" },
      ]
    : state.setbacks;
  return keep({ ...state, unsent: state.unsent.filter(({ id }) => id !== command.id), setbacks });
}

/** @param {State} state @param {string} id */
const dropSetback = (state, id) =>
  keep({ ...state, setbacks: state.setbacks.filter((each) => each.command.id !== id) });

/** @satisfies {Partial<Handlers>} */
export const CHANGES = {
  started: (state) => [
    state,
    ...state.unsent.map((command) => /** @type {const} */ ({ type: "send", command })),
  ],
  "cell-set": (state, { cell, value, was }) => setCell(state, cell, value, was),
  "setback-dropped": (state, { id }) => dropSetback(state, id),
  "setback-retried": (state, { command }) =>
    andThen(dropSetback(state, command.id), (state) => setCell(state, command, command.value)),
};
