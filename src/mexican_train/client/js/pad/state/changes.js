// Changing the pad. Until the server has confirmed a change, it is kept on the device.
import { andThen } from "../../lib/store.js";
import { cellValue, isAbout, outcomeCell, scoreCell } from "./cells.js";
import { numbered, withExpectedView } from "./expected.js";

/** @import { Refused } from "../../messages.js" */
/** @import { Cell, Handlers, Kept, Pending, State, Step, Value } from "../types.js" */

/** An id for a command, and the state that has used it up. @param {State} state @returns {[State, string]} */
export const takeId = (state) => [
  { ...state, commandCount: state.commandCount + 1 },
  `${state.idPrefix}-${state.commandCount}`,
];

/** @param {State} state @param {string} id @param {Pending | null} change null if it is done with @returns {State} */
function withChange(state, id, change) {
  const unsent = state.unsent.filter((command) => command.id !== id);
  const setbacks = state.setbacks.filter(({ command }) => command.id !== id);
  if (change?.text !== undefined)
    setbacks.push({ command: change.command, text: change.text, raced: Boolean(change.raced) });
  else if (change) unsent.push(change.command);
  return withExpectedView({ ...state, unsent, setbacks });
}

/** @param {State} state @param {string} id @param {Pending | null} change @returns {Step} */
const keep = (state, id, change) => [withChange(state, id, change), { type: "keep-change", id, change }];

/** @param {State} state @param {(command: Kept) => boolean} isMeant */
const dropSetbacks = (state, isMeant) =>
  andThen(
    /** @type {Step} */ ([state]),
    ...state.setbacks
      .filter(({ command }) => isMeant(command))
      .map(
        ({ command }) =>
          (/** @type {State} */ state) =>
            keep(state, command.id, null),
      ),
  );

/** A change takes the place of any that was refused for the same cell. @param {State} state @param {Pending} change */
const keepInstead = (state, change) =>
  andThen(
    dropSetbacks(state, (refused) => change.command.type === "set" && isAbout(refused, change.command)),
    (state) => keep(state, change.command.id, change),
  );

/** @param {State} state @param {Kept} command @returns {Step} */
export const queue = (state, command) => [...keepInstead(state, { command }), { type: "send", command }];

/** Whoever has points did not go out. @param {State} state @param {Cell} cell @returns {Step} */
function unmark(state, { what, slot, player }) {
  if (what !== "score" || slot === null || player === null) return [state];
  const score = cellValue(state, scoreCell(slot, player));
  if (typeof score === "number" && score <= -(state.view?.out_bonus ?? 0)) return [state];
  const mark = outcomeCell(slot);
  return andThen(
    dropSetbacks(
      state,
      (refused) => refused.type === "set" && isAbout(refused, mark) && refused.value === player,
    ),
    (state) => (cellValue(state, mark) === player ? setCell(state, mark, null) : [state]),
  );
}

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
  return andThen(queue(next, { type: "set", id, what, slot, player, value, was, ...latecomer }), (state) =>
    unmark(state, { what, slot, player }),
  );
}

/** @param {State} state @param {Kept} command @param {Refused | null} refused @returns {Step} */
export function settleChange(state, command, refused) {
  // Another tab may have had the answer first.
  if (!state.unsent.some(({ id }) => id === command.id)) return [state];
  return refused
    ? keepInstead(state, { command, text: refused.text, raced: refused.code === "changed-meanwhile" })
    : keep(state, command.id, null);
}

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
  "kept-elsewhere": (state, { id, change }) => [
    withChange(state, id, change),
    change && change.text === undefined && { type: "send", command: change.command },
  ],
  "setback-dropped": (state, { command }) =>
    andThen(keep(state, command.id, null), (state) =>
      command.type === "set" && state.view ? unmark(state, numbered(state.view, command)) : [state],
    ),
  "setback-retried": (state, { command }) =>
    andThen(keep(state, command.id, null), (state) => retry(state, command)),
};
