// The keys that the keyboard help lists.
import { openDialog } from "../dialogs.js";
import { all, closest } from "../dom.js";
import { t } from "../i18n.js";
import { settings } from "../settings.js";
import { runAction } from "./actions.js";
import { announce } from "./announce.js";
import { tilesIn } from "./arrangement.js";
import { putDown, useTool } from "./hand.js";
import { whatToDo } from "./prompt.js";
import { state } from "./state.js";
import { latestNews, trainStory } from "./story.js";

/** @import { RoundView, TableView } from "../messages.js" */

/** @type {Record<string, string>} */
const ACTIONS = { d: "draw", p: "pass", k: "knock", s: "stop", u: "take-back", a: "arrange", i: "hint" };
/** @type {Record<string, string>} */
const TOOLS = { f: "flip", m: "regroup", arrowleft: "earlier", arrowright: "later" };
/** @type {Record<string, number>} */
const STEPS = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 };

/** @type {Record<string, (view: TableView, round: RoundView) => string>} */
const READINGS = {
  h: () =>
    t("My train: {train}. Spares: {spares}.", {
      train: tilesIn("train").join(", ") || t("none"),
      spares: tilesIn("spares").join(", ") || t("none"),
    }),
  e: (view, round) => round.trains.map((train) => trainStory(view, round, train)).join(" "),
  l: (view, round) => [...latestNews(view, round), whatToDo(view)].join(" "),
};

/** @param {string} selector @param {number} step */
function focusNext(selector, step) {
  const nodes = all(selector);
  const index = nodes.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  nodes.at((index + step) % nodes.length)?.focus();
}

/** @param {KeyboardEvent} event @param {TableView} view @param {RoundView} round @returns {boolean} whether it was used */
function useKey({ key: typed, shiftKey, target }, view, round) {
  const key = typed.toLowerCase();
  const tile = closest(target, "[data-tile]")?.dataset.tile ?? state.chosen;
  const row = ["[data-tile]", "[data-train]", "[data-action]"].find((each) => closest(target, each));
  if (key === "escape") putDown();
  else if (key in STEPS && !shiftKey && row) focusNext(row, STEPS[key]);
  else if (key.length === 1 && !settings.keys) return false;
  else if (key in TOOLS && tile && (shiftKey || key.length === 1)) useTool(TOOLS[key], tile);
  else if (key in ACTIONS) runAction(ACTIONS[key]);
  else if (key in READINGS) announce(READINGS[key](view, round));
  else if (key === "n") focusNext("[data-playable]", 1);
  else if (key === "?") openDialog("keys");
  else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const { view } = state;
  const elsewhere =
    event.ctrlKey || event.metaKey || event.altKey || closest(event.target, "input, select, dialog");
  if (view?.round && !elsewhere && useKey(event, view, view.round)) event.preventDefault();
});
