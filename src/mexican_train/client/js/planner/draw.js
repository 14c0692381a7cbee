import { button, byId, find, html, redraw, setText } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { numbersOf } from "../lib/tiles.js";
import { drawPicker, markChosen, numberRow } from "../parts/picker.js";
import { drawLaid, drawTile, spoken } from "../parts/tile.js";
import { tilesIn } from "./typed.js";
import { distinctPlans, sizeOf } from "./words.js";

/** @import { Plan, Plans } from "../messages.js" */
/** @import { Dispatch, State } from "./types.js" */

/** @param {State} state @param {Dispatch} dispatch */
export function draw({ text, set, end, shown, waiting, solved, trouble }, dispatch) {
  const [highest, picked] = [Number(set), tilesIn(text)];
  const size = picked.length;
  const field = find("#tiles", HTMLTextAreaElement);
  if (field.value !== text) field.value = text;
  find("#set", HTMLSelectElement).value = set;
  redraw(byId("ends"), highest, () => [drawEnds(highest, dispatch)]);
  markChosen(byId("ends").children[0], end);
  drawPicker(byId("picker"), { highest, shown, picked }, dispatch);
  setText(byId("trouble"), trouble);
  setText(byId("hand-size"), size ? tn("{count} tile", "{count} tiles", size) : "");
  byId("plans").setAttribute("aria-busy", String(waiting));
  redraw(byId("plans"), solved, () => (solved?.plans.hand.length ? drawPlans(solved.plans, solved.end) : []));
}

/** @param {number} highest @param {Dispatch} dispatch */
function drawEnds(highest, dispatch) {
  const choose = (/** @type {number | null} */ end) => dispatch({ type: "end-chosen", end });
  const ends = numberRow(t("The number that your train needs"), highest, choose);
  ends.append(button("any", t("Any"), () => choose(null), { class: "number any", value: "any" }));
  return ends;
}

/** @param {Plans} plans @param {number | null} end */
function drawPlans(plans, end) {
  const { tiles } = plans;
  if (!tiles.tiles) {
    const none = t("No tile in this hand has the number {number}, so no train can start.", {
      number: end ?? "",
    });
    return [
      html(
        "section",
        { class: "card stack" },
        html("h2", {}, t("No train")),
        html("p", {}, none),
        ...spares(tiles),
      ),
    ];
  }
  return distinctPlans(plans).map(({ plan, goals }, index) =>
    html(
      "section",
      { class: "card stack", "data-plan": index },
      html("h2", {}, index ? t("Alternative") : t("Your best train")),
      html("p", { class: "row" }, ...goals.map((goal) => html("span", { class: "tag" }, goal))),
      html(
        "ol",
        { class: "whole-train" },
        ...plan.train.map((laid) => html("li", {}, drawLaid(laid), spoken(laid))),
        html("li", { class: "end", "aria-hidden": "true" }, numbersOf(plan.train[plan.train.length - 1])[1]),
      ),
      html("p", {}, html("b", {}, sizeOf(plan.train))),
      ...spares(plan),
    ),
  );
}

/** @param {Plan} plan */
function spares({ left }) {
  if (!left.length) return [html("p", {}, t("No spares."))];
  return [
    html("p", {}, `${t("Spares")}: ${sizeOf(left)}`),
    html(
      "ul",
      { class: "loose-tiles on-wood" },
      ...left.map((tile) => html("li", {}, drawTile(tile), spoken(tile))),
    ),
  ];
}
