// The pad that the server would open from a form, for when it cannot be reached.
import { t } from "../lib/i18n.js";
import { blankRound } from "../pad/state/expected.js";
import { pointsOf } from "../pad/state/score.js";

/** @typedef {{presets: Record<string, Record<string, string>>, hands: Record<string, number[]>}} Known */

/** Why these names cannot begin a game, if they cannot. @param {string[]} names */
export function faultOf(names) {
  const folded = names.map((name) => name.toLowerCase());
  const twice = names.find((_, index) => folded.indexOf(folded[index]) < index);
  if (twice) return t("Somebody here is already called {name}.", { name: twice });
  return names.length < 2 ? t("A game needs at least {least} players.", { least: 2 }) : "";
}

/** @param {Record<string, string>} fields @param {string[]} names @param {number} started @param {Known} data @returns {import("../messages.js").PadView} */
export function blankView(fields, names, started, { presets, hands }) {
  const rules = {
    ...presets[fields.preset],
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value)),
  };
  const [set, firstHub] = [Number(rules.set), Number(rules.first_hub ?? rules.set)];
  const scoring = {
    double_blank: Number(rules.double_blank),
    blank_half: Number(rules.blank_half),
    doubles_twice: rules.doubles_twice === "true",
  };
  const sizes = hands[`${fields.preset} ${set}`].map((usual) => Number(fields.hand) || usual);
  const numbers = Array.from({ length: set + 1 }, (_, index) => set - index);
  const weights = numbers
    .flatMap((high) => numbers.filter((low) => low <= high).map((low) => pointsOf(scoring, [high, low])))
    .sort((one, other) => other - one);
  const sum = (/** @type {number[]} */ points) => points.reduce((one, other) => one + other, 0);
  const hand = sizes[names.length - 2];
  return {
    type: "pad",
    seq: 1,
    set,
    rounds: Number(rules.rounds) || firstHub + 1,
    top_hub: firstHub,
    passes: [],
    started,
    day: null,
    hand,
    hands: sizes,
    counts_down: rules.hub !== "highest-held",
    ...scoring,
    out_bonus: Number(rules.out_bonus),
    several_out: rules.opening === "run" && rules.out_in_run === "after-all",
    tie_break: rules.tie_break,
    totals_only: false,
    heaviest_deal: sum(weights.slice(0, hand)),
    heaviest_set: sum(weights),
    players: names.map((name) => ({
      name,
      start: 0,
      left: false,
      removed: false,
      editable: true,
      added_by: null,
    })),
    sheet: numbers.filter((hub) => hub <= firstHub).map((slot) => blankRound(slot, names.length)),
    placed: [],
    totals: names.map(() => 0),
    over: false,
    ended: false,
    places: names.map(() => null),
    leaders: [],
    sharing: null,
    keeper: true,
    may_manage: true,
    may_take_over: false,
    closed: false,
    you: null,
    claims: [],
    history: [],
  };
}
