// Reading the pad: what the server has, with this device's unconfirmed changes on top.

/** @import { PadChange } from "../../messages.js" */
/** @import { Cell, Loaded, State, Value } from "../types.js" */

/** @param {number} slot @param {number} player @returns {Cell} */
export const scoreCell = (slot, player) => ({ what: "score", slot, player });

/** @param {number} slot @returns {Cell} */
export const outcomeCell = (slot) => ({ what: "outcome", slot, player: null });

/** @param {"ended" | "sharing"} what @returns {Cell} */
export const padCell = (what) => ({ what, slot: null, player: null });

/** @param {Cell} one @param {Cell} other */
export const isSameCell = (one, other) =>
  one.what === other.what && one.slot === other.slot && one.player === other.player;

/** @param {State} state @param {Cell} cell */
export const unsentFor = (state, cell) => state.unsent.filter((command) => isSameCell(command, cell)).at(-1);

/** A cell with this device's changes on top. Somebody's absence counts as blank. @param {State} state @param {Cell} cell @returns {Value} */
export function cellValue(state, cell) {
  const [unsent, view] = [unsentFor(state, cell), state.view];
  if (unsent || !view) return unsent?.value ?? null;
  const [round, player] = [
    view.sheet.find(({ slot }) => slot === cell.slot),
    view.players[cell.player ?? -1],
  ];
  const score = round?.scores[cell.player ?? -1];
  const values = {
    score: score === "absent" ? null : score,
    outcome: round?.outcome,
    start: player?.start,
    name: player?.name,
    left: player?.left || null,
    ended: view.ended || null,
    sharing: view.sharing,
  };
  return values[cell.what] ?? null;
}

/** @param {Loaded} state */
export const totalsOf = (state) =>
  state.view.players.map(({ start }, player) =>
    state.view.sheet.reduce(
      (sum, { slot }) => sum + Number(cellValue(state, scoreCell(slot, player))),
      start,
    ),
  );

/** The players from best to worst. Those who have left come last, with no place. @param {Loaded} state */
export function standingsOf(state) {
  const { players } = state.view;
  const totals = totalsOf(state);
  const rank = (/** @type {number} */ player) => (players[player].left ? 1e9 : 0) + totals[player];
  const order = [...totals.keys()].sort((one, other) => rank(one) - rank(other));
  return order.map((player) => ({
    player,
    total: totals[player],
    place: players[player].left ? null : 1 + order.filter((other) => rank(other) < rank(player)).length,
  }));
}

/** The cell in which this person may still undo a change, if any. @param {Loaded} state @param {PadChange} change @returns {Cell | null} */
export function undoableCell(state, { what, slot, player, value }) {
  const { keeper, may_manage, players } = state.view;
  if (what === "joined") return null;
  const allowed =
    what === "sharing" ? keeper : may_manage || (what === "score" && players[player ?? 0].editable);
  return allowed && cellValue(state, { what, slot, player }) === value ? { what, slot, player } : null;
}
