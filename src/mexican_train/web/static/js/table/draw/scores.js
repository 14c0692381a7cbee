// The standings, the score sheet, and the summary at the end of a round.
import { byId, html, icon, redraw } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { drawRace, runningTotals } from "../../parts/chart.js";
import { drawTile, spoken } from "../../parts/tile.js";
import { gameOutcome, nameOf, roundOutcome, sheetNotes } from "../words/story.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { TableView } from "../../messages.js" */
/** @import { Loaded } from "../types.js" */

/** @param {Loaded} state */
export function drawScores({ view, tableId }) {
  const names = view.seats.map((seat) => seat.name);
  const shown = [view.results.length, view.round_number, view.phase, view.you, names];
  byId("scores-button").hidden = view.phase === "lobby";
  redraw(byId("standings"), shown, () => [html("h2", {}, t("Standings")), standings(view)]);
  redraw(byId("scores-body"), shown, () => [...sheet(view, t("Points by round")), ...race(view, tableId)]);
  redraw(byId("summary"), shown, () =>
    ["between-rounds", "over"].includes(view.phase) ? summary(view, tableId) : [],
  );
}

/** @param {TableView} view @param {string} tableId */
function summary(view, tableId) {
  const card = (/** @type {Child[]} */ ...children) => html("div", { class: "card stack" }, ...children);
  return [
    view.phase === "over" &&
      view.purpose !== "retry" &&
      html(
        "div",
        { class: "card stack winner" },
        html("h2", {}, view.winners.length > 0 && icon("marker"), gameOutcome(view)),
        view.ended_early && view.results.length > 0 && html("p", {}, t("The game was ended early.")),
        view.results.length > 0 && standings(view),
      ),
    view.left.length > 0 &&
      card(
        html("h2", {}, `${t("Round {number}:", { number: view.round_number })} ${roundOutcome(view)}`),
        leftovers(view),
        html("p", {}, reviewLink(tableId, t("Review this round"), view.results.length)),
      ),
    view.results.length > 0 && card(html("h2", {}, t("Score sheet")), ...sheet(view, t("Points so far"))),
    view.results.length > 0 && card(...race(view, tableId)),
  ];
}

/** @param {string} tableId @param {string} label @param {number} round */
const reviewLink = (tableId, label, round) =>
  html("a", { class: "button", href: `/review/${tableId}?round=${round}` }, label);

/** @param {TableView} view */
function standings(view) {
  const rank = (/** @type {number} */ seat) =>
    view.seats[seat].total - (view.winners.includes(seat) ? 0.5 : 0);
  const seats = view.seats.map((_, seat) => seat).sort((a, b) => rank(a) - rank(b));
  const rows = seats.map((seat) =>
    html(
      "li",
      { class: seat === view.you && "mine" },
      html(
        "span",
        { class: "place", hidden: !view.results.length },
        1 + seats.filter((other) => rank(other) < rank(seat)).length,
      ),
      html("span", { class: "name" }, nameOf(view, seat)),
      html("b", {}, view.seats[seat].total),
    ),
  );
  return html("ol", { class: "ranking" }, ...rows);
}

/** @param {TableView} view */
function leftovers(view) {
  const { out, scores } = view.results[view.results.length - 1];
  const rows = view.left.map((tiles, seat) =>
    html(
      "li",
      {},
      html("b", { class: "name" }, nameOf(view, seat)),
      html(
        "span",
        { class: "left-tiles" },
        seat === out && html("span", { class: "went-out" }, icon("star"), t("went out")),
        ...tiles.flatMap(({ tile }) => [drawTile(tile), spoken(`${tile},`)]),
        tiles.length > 1 && html("small", {}, tiles.map(({ points }) => points).join(" + ")),
      ),
      html(
        "span",
        { class: "sum" },
        html("b", {}, scores[seat]),
        html("small", {}, t("total {total}", { total: view.seats[seat].total })),
      ),
    ),
  );
  return html("ul", { class: "leftovers" }, ...rows);
}

/** Every double is listed, and each round stands beside its hub. @param {TableView} view @param {string} label */
function sheet(view, label) {
  const rows = [];
  for (let hub = view.rules.set; hub >= 0; hub--) {
    const index = view.results.findIndex((result) => result.hub === hub);
    const result = view.results[index];
    const playing = view.phase === "playing" && view.round?.hub === hub;
    const number = playing ? view.round_number : index + 1;
    const cells = view.seats.map((_, seat) =>
      html(
        "td",
        {},
        result?.out === seat && icon("star"),
        result?.scores[seat],
        result?.out === seat && spoken(` ${t("went out")}`),
      ),
    );
    rows.push(
      html(
        "tr",
        { class: number === view.round_number && "latest" },
        html("th", { scope: "row" }, drawTile(doubleOf(hub)), spoken(doubleOf(hub))),
        html("td", { class: "round-number" }, number || ""),
        ...cells,
      ),
    );
  }
  const headings = [t("Hub"), t("Round"), ...view.seats.map((_, seat) => nameOf(view, seat))];
  const totals = view.seats.map((seat, number) => html("td", { "data-total": number }, seat.total));
  const table = html(
    "table",
    { class: "score-sheet" },
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)))),
    html("tbody", {}, ...rows),
    html("tfoot", {}, html("tr", {}, html("th", { scope: "row", colspan: 2 }, t("Total")), ...totals)),
  );
  return [
    html("div", { class: "scrolls-sideways", role: "group", "aria-label": label, tabindex: 0 }, table),
    ...sheetNotes(view).map((note) => html("p", { class: "note" }, note)),
  ];
}

/** @param {TableView} view @param {string} tableId */
function race(view, tableId) {
  if (!view.results.length) return [];
  const sheets = Object.entries({ xlsx: "Excel", csv: "CSV" }).map(([suffix, label]) =>
    html("a", { class: "button", href: `/t/${tableId}/sheet.${suffix}`, download: true }, label),
  );
  const record = { class: "button", href: `/t/${tableId}/record.json`, download: true };
  return [
    html("h2", {}, t("The race: lowest wins")),
    drawRace(
      view.seats.map((_, seat) => ({
        name: nameOf(view, seat),
        mine: seat === view.you,
        totals: runningTotals(
          0,
          view.results.map((result) => result.scores[seat]),
        ),
      })),
    ),
    html(
      "p",
      { class: "row" },
      reviewLink(tableId, t("Review the game"), 0),
      html("a", record, t("Download the finished rounds")),
      ...sheets,
    ),
  ];
}
