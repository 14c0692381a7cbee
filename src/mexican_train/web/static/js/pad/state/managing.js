// Everything but the scores: how a round ended, the players, and ending the game.
import { t } from "../../lib/i18n.js";
import { andThen } from "../../lib/store.js";
import { cellValue, outcomeCell, padCell, scoreCell } from "./cells.js";
import { setCell, takeId } from "./changes.js";

/** @import { AddPlayer, Claim, Refused } from "../../messages.js" */
/** @import { Handlers, State, Step } from "../types.js" */

/** @param {State} state @returns {Step} */
export function offerStarts(state) {
  const totals = state.view?.totals ?? [0];
  const mean = Math.round(totals.reduce((sum, total) => sum + total) / totals.length);
  const highest = Math.max(...totals);
  return [
    { ...state, starts: { highest, mean }, joinRefusal: "" },
    { type: "fill-start", points: highest },
  ];
}

/** @param {State} state @param {Refused | null} refused @returns {Step} */
export function settleJoining(state, refused) {
  if (refused) return [{ ...state, joinRefusal: refused.text }];
  // By now the person may have gone on to another dialog.
  const closes = state.dialog === "players";
  return [
    { ...state, joinRefusal: "", dialog: closes ? null : state.dialog },
    { type: "reset-joining" },
    closes && { type: "close-dialog" },
  ];
}

/** @param {State} state @param {AddPlayer | Claim} command @returns {Step} */
const ask = (state, command) => [
  { ...state, asked: [...state.asked, command] },
  { type: "send", command },
];

/** @satisfies {Partial<Handlers>} */
export const MANAGING = {
  "round-opened": (state, { slot }) => [
    { ...state, dialog: "round", marking: { slot, was: cellValue(state, outcomeCell(slot)) } },
    { type: "open-dialog", id: "round" },
  ],
  "outcome-chosen"(state, { outcome }) {
    if (!state.marking) return [state];
    const { slot, was } = state.marking;
    const score =
      typeof outcome === "number" && state.view?.players[outcome].editable && scoreCell(slot, outcome);
    return andThen(
      setCell(state, outcomeCell(slot), outcome, was),
      (state) => (score && cellValue(state, score) === null ? setCell(state, score, 0) : [state]),
      (state) => [{ ...state, dialog: null }, { type: "close-dialog" }],
    );
  },
  "end-toggled": (state) => setCell(state, padCell("ended"), state.view?.ended ? null : true),
  claimed(state, { player }) {
    const [next, id] = takeId(state);
    return ask(next, { type: "claim", id, player });
  },
  "start-chosen": (state, { points }) => [state, { type: "fill-start", points }],
  "player-added"(state, { name, start }) {
    if (state.asked.some((each) => each.type === "add-player" && each.name === name)) return [state];
    if (!state.online) return [{ ...state, joinRefusal: t("The connection is lost. Reconnecting…") }];
    const [next, id] = takeId(state);
    return ask({ ...next, joinRefusal: "" }, { type: "add-player", id, name, start });
  },
};
