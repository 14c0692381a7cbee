// Reading the pad: what the server has, with this device's unconfirmed changes on top.
import { numbered } from "./expected.js";

/** @import { PadView } from "../../messages.js" */
/** @import { Cell, Change, Kept, Loaded, State, Value } from "../types.js" */

/** @param {number} slot @param {number} player @returns {Cell} */
export const scoreCell = (slot, player) => ({ what: "score", slot, player });

/** @param {number} slot @returns {Cell} */
export const outcomeCell = (slot) => ({ what: "outcome", slot, player: null });

/** @param {"ended" | "sharing" | "day"} what @returns {Cell} */
export const padCell = (what) => ({ what, slot: null, player: null });

/** @param {Kept} command @param {Cell} cell */
export const isAbout = (command, { what, slot, player }) =>
  command.type === "set" && command.what === what && command.slot === slot && command.player === player;

/** @param {State} state @param {Cell} cell */
export const isUnsent = (state, cell) => state.unsent.some((command) => isAbout(command, cell));

/** The numbers of the players who have not been removed. @param {PadView} view */
export const columnsOf = (view) => [...view.players.keys()].filter((player) => !view.players[player].removed);

/** What was entered in a cell. An absence that nobody entered counts as blank. @param {State} state @param {Cell} cell @returns {Value} */
export function cellValue({ view }, cell) {
  if (!view) return null;
  const [round, player] = [
    view.sheet.find(({ slot }) => slot === cell.slot),
    view.players[cell.player ?? -1],
  ];
  const score = round?.scores[cell.player ?? -1];
  const values = {
    score: score === "absent" && !round?.sat_out.includes(Number(cell.player)) ? null : score,
    outcome: round?.outcome,
    place: round?.number,
    start: player?.start,
    name: player?.name,
    left: player?.left || null,
    removed: player?.removed || null,
    ended: view.ended || null,
    sharing: view.sharing,
    day: view.day,
    pass: view.passes.find(({ slot }) => slot === cell.slot)?.way,
    denied:
      view.claims.find(({ guest, player }) => guest === cell.slot && player === cell.player)?.denied || null,
  };
  return values[cell.what] ?? null;
}

/** The players from best to worst. Those who did not play the latest round come last, with no place. @param {PadView} view */
export const standingsOf = (view) =>
  columnsOf(view)
    .map((player) => ({ player, total: view.totals[player], place: view.places[player] }))
    .sort((one, other) => (one.place ?? 99) - (other.place ?? 99) || one.total - other.total);

/** The cell in which this person may still undo a change, if any. @param {Loaded} state @param {Change} change @returns {Cell | null} */
export function undoableCell(state, { what, slot, player, value }) {
  const { keeper, may_manage, players } = state.view;
  const isInUse =
    what === "pass" && state.view.sheet.some((round) => round.number && round.slot >= Number(slot));
  if (what === "joined" || isInUse) return null;
  const allowed =
    what === "sharing" || what === "denied"
      ? keeper
      : may_manage || (what === "score" && players[player ?? 0].editable);
  return allowed && cellValue(state, { what, slot, player }) === value ? { what, slot, player } : null;
}

/** Newest first. @param {Loaded} state @returns {Array<Change & {id: string}>} */
export const unsentChanges = ({ unsent, view }) =>
  [...unsent]
    .reverse()
    .map((command) =>
      command.type === "set"
        ? numbered(view, command)
        : { id: command.id, what: "joined", slot: null, player: null, value: command.name, was: null },
    );
