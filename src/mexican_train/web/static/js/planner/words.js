import { t, tn } from "../lib/i18n.js";
import { numbersOf } from "../lib/tiles.js";

/** @import { Plan, Plans } from "../messages.js" */

/** Each train once, with the goals that it is best for. @param {Plans} plans */
export function distinctPlans({ tiles, pips, plain }) {
  /** @type {Array<{plan: Plan, goals: string[]}>} */
  const distinct = [];
  /** @type {Array<[Plan, string]>} */
  const goals = [
    [tiles, t("Most tiles")],
    [pips, t("Most pips")],
    [plain, t("No double at the end")],
  ];
  for (const [plan, goal] of goals.filter(([plan]) => plan.tiles)) {
    const same = distinct.find((each) => String(each.plan.train) === String(plan.train));
    if (same) same.goals.push(goal);
    else distinct.push({ plan, goals: [goal] });
  }
  return distinct;
}

/** @param {string[]} tiles */
export function sizeOf(tiles) {
  const pips = tiles.flatMap(numbersOf).reduce((sum, number) => sum + number, 0);
  return `${tn("{count} tile", "{count} tiles", tiles.length)}, ${tn("{count} pip", "{count} pips", pips)}`;
}
