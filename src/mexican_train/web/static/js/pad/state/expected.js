// The pad as it will be once the server has this device's commands, so that nothing waits for it.

/** @import { PadView } from "../../messages.js" */
/** @import { Command, State } from "../types.js" */

/** Scores and outcomes are left to `cellValue`, as the sheet marks those that are unsent. @param {PadView} view @param {Command} command @returns {PadView} */
function after(view, command) {
  if (command.type === "claim") {
    const mayEdit = (/** @type {number} */ player) => view.may_manage || player === command.player;
    const players = view.players.map((each, player) => ({ ...each, editable: mayEdit(player) }));
    return { ...view, you: command.player, players };
  }
  if (command.type === "add-player") {
    const { name, start = 0 } = command;
    // The new view comes before the answer.
    if (view.players.some((each) => each.name === name.trim())) return view;
    return {
      ...view,
      players: [...view.players, { name: name.trim(), start, left: false, editable: false }],
      totals: [...view.totals, start],
      sheet: view.sheet.map((round) => ({
        ...round,
        scores: [...round.scores, round.number ? "absent" : null],
      })),
    };
  }
  const { what, player, value } = command;
  if (what === "ended") return { ...view, ended: Boolean(value) };
  const change = {
    name: { name: String(value) },
    start: { start: Number(value) },
    left: { left: Boolean(value) },
  };
  if (what !== "name" && what !== "start" && what !== "left") return view;
  return {
    ...view,
    players: view.players.map((each, index) => (index === player ? { ...each, ...change[what] } : each)),
  };
}

/** @param {State} state @returns {State} */
export const withExpectedView = (state) => ({
  ...state,
  view: state.confirmed && [...state.asked, ...state.unsent].reduce(after, state.confirmed),
});
