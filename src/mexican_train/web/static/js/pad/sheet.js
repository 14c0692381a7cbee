// The sheet: every double, with its round beside it.
import { button, html, icon } from "../dom.js";
import { t } from "../i18n.js";
import { doubleOf, drawTile, spoken } from "../tile.js";
import { openKeypad } from "./keypad.js";
import { openRound } from "./managing.js";
import { cellValue, unsentFor } from "./state.js";
import { roundName } from "./words.js";

/** @import { PadRound, PadView } from "../messages.js" */

/** With this device's unsent scores counted in. @param {PadView} view */
export const totalsOf = (view) =>
  view.players.map(({ start }, player) =>
    view.sheet.reduce((sum, { slot }) => sum + Number(cellValue({ what: "score", slot, player })), start),
  );

/** @param {PadView} view */
export function drawSheet(view) {
  const headings = [t("Hub"), ...view.players.map(({ name }) => name)];
  const sums = (/** @type {string} */ label, /** @type {number[]} */ numbers, /** @type {boolean} */ total) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      ...numbers.map((number) => html("td", { "data-total": total }, number)),
    );
  const starts = view.players.map(({ start }) => start);
  return [
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)))),
    html(
      "tbody",
      {},
      starts.some(Boolean) && sums(t("Start"), starts, false),
      ...view.sheet.map((round) => drawRound(view, round)),
    ),
    html("tfoot", {}, sums(t("Total"), totalsOf(view), true)),
  ];
}

/** @param {PadView} view @param {PadRound} round */
function drawRound(view, round) {
  const { slot, hub, number } = round;
  const outcome = cellValue({ what: "outcome", slot, player: null });
  const label = html(
    "span",
    { class: "hub-label" },
    hub !== null && drawTile(doubleOf(hub)),
    spoken(roundName(view, slot)),
    html("small", {}, number, outcome === "blocked" && html("span", { class: "blocked" }, t("blocked"))),
  );
  const mayMark = view.players.some((player) => player.editable);
  const cells = view.players.map(({ name, editable }, player) => {
    const cell = { what: /** @type {const} */ ("score"), slot, player };
    const score = cellValue(cell);
    const absent = score === null && round.scores[player] === "absent";
    const facts = [
      score ?? (absent ? t("absent") : t("blank")),
      outcome === player && t("went out"),
      unsentFor(cell) && t("not sent yet"),
    ];
    const shown = html(
      "span",
      { class: unsentFor(cell) && "unsent" },
      html(
        "span",
        { "aria-hidden": "true" },
        outcome === player && icon("star"),
        absent ? "–" : score === null ? "" : String(score),
      ),
      spoken(`${name}, ${roundName(view, slot)}: ${facts.filter((fact) => fact || fact === 0).join(", ")}`),
    );
    const attributes = {
      "data-cell": `${slot} ${player}`,
      class: number !== null && score === null && !absent && "missing",
    };
    return html(
      "td",
      {},
      editable
        ? button(`${slot} ${player}`, shown, () => openKeypad(slot, player), attributes)
        : html("div", attributes, shown),
    );
  });
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, mayMark ? button(`round ${slot}`, label, () => openRound(slot)) : label),
    ...cells,
  );
}
