import { scoreCell } from "#client/pad/state/cells.js";
import { initialState, reduce } from "#client/pad/state/reduce.js";
import { headless } from "./page.js";

export const player = (name, changes) => ({
  name,
  start: 0,
  left: false,
  removed: false,
  editable: true,
  added_by: null,
  ...changes,
});

export const view = ({ scores = [null, null, null], outcome = null, ...changes } = {}) => ({
  type: "pad",
  set: 12,
  top_hub: 12,
  rounds: 13,
  passes: [],
  claims: [],
  day: null,
  hand: 15,
  hands: [16, 15, 14],
  counts_down: true,
  double_blank: 50,
  blank_half: 0,
  doubles_twice: false,
  out_bonus: 0,
  several_out: false,
  tie_break: "shared",
  totals_only: false,
  heaviest_deal: 300,
  heaviest_set: 1092,
  players: [player("Ada"), player("Bo"), player("Cy")],
  sheet: [
    {
      slot: 12,
      hub: 12,
      number: 1,
      scores,
      outcome,
      missed: [...scores.keys()].filter((each) => scores[each] === "absent"),
      sat_out: [],
    },
  ],
  placed: [12],
  totals: [0, 0, 0],
  over: false,
  ended: false,
  places: [null, null, null],
  leaders: [],
  sharing: null,
  keeper: true,
  may_manage: true,
  you: null,
  ...changes,
});

export function pad(changes, kept = []) {
  const page = headless(reduce, initialState("P", "id", kept));
  page.sent = () =>
    page.effectsOf("send").map(({ command }) => [command.what, command.player, command.value]);
  page.open = (number) => page.dispatch({ type: "keypad-opened", slot: 12, player: number });
  page.press = (...keys) => page.dispatch(...keys.map((key) => ({ type: "key-pressed", key })));
  page.enter = (text) => page.dispatch({ type: "typed", text }, { type: "saved" });
  return page.dispatch({ type: "view", view: view(changes) });
}

export const setScore = (value) => ({ type: "cell-set", cell: scoreCell(12, 0), value });
