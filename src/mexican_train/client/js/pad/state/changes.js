// Changing the pad. Until the server has confirmed a change, it is kept on the device.
import { andThen } from "../../lib/store.js";
import { changesKey } from "../../offline/keys.js";
import { cellValue, isAbout } from "./cells.js";
import { numbered, withExpectedView } from "./expected.js";

/** @import { Refused } from "../../messages.js" */
/** @import { Cell, Handlers, Kept, State, Step, Value } from "../types.js" */

/** An id for a command, and the state that has used it up. @param {State} state @returns {[State, string]} */
export const takeId = (state) => [
  { ...state, commandCount: state.commandCount + 1 },
  `${state.idPrefix}-${state.commandCount}`,
];

/** @param {State} state @returns {Step} */
function keep(state) {
  const { unsent, setbacks } = state;
  const value = unsent.length || setbacks.length ? { unsent, setbacks } : null;
  return [withExpectedView(state), { type: "remember", key: changesKey(state.padId), value }];
}

/** @param {State} state @param {Kept} command */
const otherSetbacks = (state, command) =>
  state.setbacks.filter((each) => command.type !== "set" || !isAbout(each.command, command));

/** @param {State} state @param {Kept} command @returns {Step} */
export const queue = (state, command) => [
  ...keep({ ...state, unsent: [...state.unsent, command], setbacks: otherSetbacks(state, command) }),
  { type: "send", command },
];

/** @param {State} state @param {Cell} cell @param {Value} value @param {Value} was what the person saw there @returns {Step} */
export function setCell(
  state,
  { what, slot, player },
  value,
  was = cellValue(state, { what, slot, player }),
) {
  if (value === was) return [state];
  const [next, id] = takeId(state);
  const meant = what === "outcome" ? (typeof value === "number" ? value : -1) : (player ?? -1);
  const isUnconfirmed = meant >= (state.confirmed?.players.length ?? 0);
  const latecomer = isUnconfirmed && { added_by: state.view?.players[meant]?.added_by };
  return queue(next, { type: "set", id, what, slot, player, value, was, ...latecomer });
}

/** @param {State} state @param {Kept} command @param {Refused | null} refused */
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

/** A refused command was never applied, so a latecomer keeps the id that their scores name. @param {State} state @param {Kept} command @returns {Step} */
function retry(state, command) {
  if (command.type === "add-player" || !state.view) return queue(state, command);
  const known = numbered(state.view, command);
  return known.player === -1 || (known.what === "outcome" && known.value === -1)
    ? queue(state, command)
    : setCell(state, known, known.value);
}

/** @satisfies {Partial<Handlers>} */
export const CHANGES = {
  started: (state) => [
    state,
    ...state.unsent.map((command) => /** @type {const} */ ({ type: "send", command })),
  ],
  "cell-set": (state, { cell, value, was }) => setCell(state, cell, value, was),
  "setback-dropped": (state, { id }) => dropSetback(state, id),
  "setback-retried": (state, { command }) =>
    andThen(dropSetback(state, command.id), (state) => retry(state, command)),
};
