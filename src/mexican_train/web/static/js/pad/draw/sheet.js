// The sheet: every double, with its round beside it.
import { button, byId, html, icon } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { drawFace } from "../../parts/face.js";
import { nameWithin } from "../../parts/name.js";
import { drawTile, spoken } from "../../parts/tile.js";
import { cellValue, outcomeCell, scoreCell, totalsOf, unsentFor } from "../state/cells.js";
import { roundName } from "../words.js";

/** @import { PadRound } from "../../messages.js" */
/** @import { Dispatch, Loaded } from "../types.js" */

/** As a table gives them out. */
const COLOURS = "red blue amber purple teal pink orange green indigo brown slate lime".split(" ");

const COLUMNS_IN_VIEW = 4;

/** Names that let four players show with no scrolling. The sizes mirror pad.css. @param {{name: string}[]} players */
export function shortNames(players) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = byId("sheet").parentElement?.clientWidth || innerWidth;
  const room = width - Math.min(4.6 * rem, 0.23 * innerWidth);
  const column = room / Math.min(players.length, COLUMNS_IN_VIEW);
  return players.map(({ name }) => nameWithin(name, column - 6, Math.min(0.875 * rem, 0.037 * innerWidth)));
}

/** @param {Loaded} state @param {string[]} names as they fit @param {Dispatch} dispatch */
export function drawSheet(state, names, dispatch) {
  const { view } = state;
  const faces = view.players.map(({ name }, player) => [
    drawFace({ name, colour: COLOURS[player % COLOURS.length], bot: null }),
    ...(names[player] === name
      ? [name]
      : [html("span", { class: "on-screen", "aria-hidden": "true" }, names[player]), spoken(name)]),
  ]);
  const headings = [[t("Hub")], ...faces];
  const sums = (/** @type {string} */ label, /** @type {number[]} */ numbers, /** @type {boolean} */ total) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      ...numbers.map((number) => html("td", { "data-total": total }, number)),
    );
  const starts = view.players.map(({ start }) => start);
  return [
    html("thead", {}, html("tr", {}, ...headings.map((parts) => html("th", { scope: "col" }, ...parts)))),
    html(
      "tbody",
      {},
      starts.some(Boolean) && sums(t("Start"), starts, false),
      ...view.sheet.map((round) => drawRound(state, round, dispatch)),
    ),
    html("tfoot", {}, sums(t("Total"), totalsOf(state), true)),
  ];
}

/** @param {Loaded} state @param {PadRound} round @param {Dispatch} dispatch */
function drawRound(state, round, dispatch) {
  const { view } = state;
  const { slot, hub, number } = round;
  const outcome = cellValue(state, outcomeCell(slot));
  const label = html(
    "span",
    { class: "hub-label" },
    hub !== null && drawTile(doubleOf(hub)),
    spoken(roundName(view, slot)),
    html("small", {}, number, outcome === "blocked" && html("span", { class: "blocked" }, t("blocked"))),
  );
  const mayMark = view.players.some((player) => player.editable);
  const cells = view.players.map(({ name, editable }, player) => {
    const cell = scoreCell(slot, player);
    const score = cellValue(state, cell);
    const absent = score === null && round.scores[player] === "absent";
    const facts = [
      score ?? (absent ? t("absent") : t("blank")),
      outcome === player && t("went out"),
      unsentFor(state, cell) && t("not sent yet"),
    ];
    const shown = html(
      "span",
      { class: unsentFor(state, cell) && "unsent" },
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
        ? button(
            `${slot} ${player}`,
            shown,
            () => dispatch({ type: "keypad-opened", slot, player }),
            attributes,
          )
        : html("div", attributes, shown),
    );
  });
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      mayMark ? button(`round ${slot}`, label, () => dispatch({ type: "round-opened", slot })) : label,
    ),
    ...cells,
  );
}
