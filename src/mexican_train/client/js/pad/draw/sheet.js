// The sheet: every double, with its round beside it.
import { button, byId, html, icon } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { drawFace } from "../../parts/face.js";
import { fitsWithin } from "../../parts/name.js";
import { drawTile, spoken } from "../../parts/tile.js";
import { distinctNames } from "../names.js";
import { cellValue, columnsOf, isUnsent, outcomeCell, scoreCell } from "../state/cells.js";
import { playedRounds } from "../state/ranking.js";
import { roundName } from "../words.js";

/** @import { PadRound, PadView } from "../../messages.js" */
/** @import { Dispatch, Loaded } from "../types.js" */

/** As a table gives them out. */
const COLOURS = "red blue amber purple teal pink orange green indigo brown slate lime".split(" ");

const COLUMNS_IN_VIEW = 4;

/** Names that let four players show with no scrolling. The sizes mirror pad.css. @param {PadView} view */
export function shortNames(view) {
  const names = columnsOf(view).map((player) => view.players[player].name);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = byId("sheet").parentElement?.clientWidth || innerWidth;
  const room = width - Math.min(4.6 * rem, 0.23 * innerWidth);
  const column = room / Math.min(names.length, COLUMNS_IN_VIEW);
  return distinctNames(names, fitsWithin(column - 6, Math.min(0.875 * rem, 0.037 * innerWidth)));
}

/** @param {Loaded} state @param {string[]} names as they fit @param {Dispatch} dispatch */
export function drawSheet(state, names, dispatch) {
  const { view } = state;
  const columns = columnsOf(view);
  const faces = columns.map((player, column) => {
    const { name } = view.players[player];
    const short = html("span", { class: "on-screen", "aria-hidden": "true" }, names[column]);
    const face = drawFace({ name, colour: COLOURS[player % COLOURS.length], bot: null });
    return names[column] === name ? [face, name] : [face, short, spoken(name)];
  });
  const headings = [[view.sheet.some(({ hub }) => hub === null) ? t("Round") : t("Hub")], ...faces];
  // A sheet with no hubs is in the order played, and offers one more round while the game goes on.
  const rounds = view.sheet.some(({ hub }) => hub === null)
    ? [...playedRounds(view), ...view.sheet.filter(({ number }) => !number && !view.over).slice(0, 1)]
    : view.sheet;
  const sums = (/** @type {string} */ label, /** @type {number[]} */ numbers, /** @type {boolean} */ total) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      ...numbers.map((number) => html("td", { "data-total": total }, number)),
    );
  const starts = columns.map((player) => view.players[player].start);
  return [
    html("thead", {}, html("tr", {}, ...headings.map((parts) => html("th", { scope: "col" }, ...parts)))),
    html(
      "tbody",
      {},
      starts.some(Boolean) && sums(t("Start"), starts, false),
      ...rounds.map((round) => drawRound(state, round, dispatch)),
    ),
    html(
      "tfoot",
      {},
      sums(
        t("Total"),
        columns.map((player) => view.totals[player]),
        true,
      ),
    ),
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
    html(
      "small",
      {},
      view.totals_only ? t("All") : (number ?? (hub === null && playedRounds(view).length + 1)),
      outcome === "blocked" && html("span", { class: "blocked" }, t("blocked")),
    ),
  );
  const mayMark = !view.totals_only && view.players.some((player) => player.editable);
  const cells = columnsOf(view).map((player) => {
    const { name, editable } = view.players[player];
    const cell = scoreCell(slot, player);
    const absent = round.scores[player] === "absent";
    const score = absent ? null : round.scores[player];
    const facts = [
      score ?? (absent ? t("did not play") : t("blank")),
      outcome === player && t("went out"),
      isUnsent(state, cell) && t("not sent yet"),
    ];
    const shown = html(
      "span",
      { class: isUnsent(state, cell) && "unsent" },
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
