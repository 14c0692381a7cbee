// The planner page. The typed text is the hand; tapping a tile edits it.
import "./page.js";
import { button, byId, find, html } from "./dom.js";
import { t, tn } from "./i18n.js";
import { markChosen, numberRow, tilePicker } from "./picker.js";
import { post, refusalText } from "./requests.js";
import { recall, remember } from "./storage.js";
import { drawLaid, drawTile, numbersOf, spoken } from "./tile.js";

/** @typedef {{train: string[], tiles: number, pips: number, left: string[]}} Plan */

const TYPING_MS = 350;
const text = find("#tiles", HTMLTextAreaElement);
const set = find("#set", HTMLSelectElement);
const kept = recall("planner", { text: "", set: "12", end: /** @type {number | null} */ (12) });

/** The tiles that the text was last read as; null while it cannot be read. @type {string[] | null} */
let hand = null;
let showPicked = (/** @type {string[]} */ _tiles) => {};
let asked = 0;
let typing = 0;

function setUp() {
  const highest = Number(set.value);
  if (kept.end !== null) kept.end = Math.min(kept.end, highest);
  const choose = (/** @type {number | null} */ end) => {
    kept.end = end;
    solve();
  };
  const ends = numberRow(t("The number that your train needs"), highest, choose);
  ends.append(button("any", t("Any"), () => choose(null), { class: "number any", value: "" }));
  byId("ends").replaceChildren(ends);
  showPicked = tilePicker(byId("picker"), highest, toggle);
  solve();
}

/** @param {string} tile */
function toggle(tile) {
  if (hand) hand = hand.includes(tile) ? hand.filter((each) => each !== tile) : [...hand, tile];
  text.value = hand ? hand.join(" ") : `${text.value} ${tile}`.trim();
  showPicked(hand ?? []);
  solve();
}

async function solve() {
  const turn = ++asked;
  remember("planner", Object.assign(kept, { text: text.value, set: set.value }));
  markChosen(byId("ends").children[0], kept.end);
  try {
    const answer = await post("/plan", { tiles: text.value, set: set.value, end: String(kept.end ?? "") });
    if (turn === asked) show(answer.hand, "", answer.hand.length ? drawPlans(answer) : []);
  } catch (error) {
    if (turn === asked) show(null, refusalText(error), []);
  }
}

/** @param {string[] | null} tiles @param {string} trouble @param {Element[]} plans */
function show(tiles, trouble, plans) {
  hand = tiles;
  showPicked(tiles ?? []);
  byId("trouble").textContent = trouble;
  byId("hand-size").textContent = tiles?.length ? tn("{count} tile", "{count} tiles", tiles.length) : "";
  byId("plans").replaceChildren(...plans);
}

/** Goals that have the same train share a card. @param {Record<"tiles" | "pips" | "plain", Plan>} plans */
function drawPlans({ tiles, pips, plain }) {
  if (!tiles.tiles) {
    const none = t("No tile in this hand has a {number}, so no train can start.", { number: kept.end ?? "" });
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
  /** @type {Array<{plan: Plan, goals: string[]}>} */
  const cards = [];
  /** @type {Array<[Plan, string]>} */
  const goals = [
    [tiles, t("Most tiles")],
    [pips, t("Most pips")],
    [plain, t("No double at the end")],
  ];
  for (const [plan, goal] of goals.filter(([plan]) => plan.tiles)) {
    const same = cards.find((card) => String(card.plan.train) === String(plan.train));
    if (same) same.goals.push(goal);
    else cards.push({ plan, goals: [goal] });
  }
  return cards.map(({ plan, goals }, index) =>
    html(
      "section",
      { class: "card stack", "data-plan": index },
      html("h2", {}, index ? t("Alternative") : t("Your best train")),
      html("p", { class: "row" }, ...goals.map((goal) => html("span", { class: "tag" }, goal))),
      html(
        "ol",
        { class: "whole-train" },
        ...plan.train.map((laid) => html("li", {}, drawLaid(laid), spoken(laid))),
      ),
      html("p", {}, html("b", {}, size(plan.train))),
      ...spares(plan),
    ),
  );
}

/** @param {string[]} tiles */
function size(tiles) {
  const pips = tiles.flatMap(numbersOf).reduce((sum, number) => sum + number, 0);
  return `${tn("{count} tile", "{count} tiles", tiles.length)}, ${tn("{count} pip", "{count} pips", pips)}`;
}

/** @param {Plan} plan */
function spares({ left }) {
  if (!left.length) return [html("p", {}, t("No spares."))];
  return [
    html("p", {}, `${t("Spares")}: ${size(left)}`),
    html("ul", { class: "loose-tiles" }, ...left.map((tile) => html("li", {}, drawTile(tile), spoken(tile)))),
  ];
}

text.value ||= kept.text;
set.value = kept.set;
set.addEventListener("change", setUp);
text.addEventListener("input", () => {
  hand = null;
  asked++;
  clearTimeout(typing);
  typing = setTimeout(solve, TYPING_MS);
});
byId("clear").addEventListener("click", () => {
  text.value = "";
  solve();
});
setUp();
