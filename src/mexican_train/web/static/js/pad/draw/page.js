import { button, byId, html, redraw, setText } from "../../lib/dom.js";
import { clockFormat, t, tn } from "../../lib/i18n.js";
import { drawRace, runningTotals } from "../../parts/chart.js";
import { cellValue, standingsOf, undoableCell } from "../state/cells.js";
import { cellStory, headline, progress } from "../words.js";
import { drawKeypad } from "./keypad.js";
import { drawManaging } from "./managing.js";
import { drawSheet, shortNames } from "./sheet.js";

/** @import { PadView } from "../../messages.js" */
/** @import { Dispatch, Loaded, Setback, State } from "../types.js" */

/** @param {State} state @param {Dispatch} dispatch */
export function draw(state, dispatch) {
  const { view, turnedAway } = state;
  if (view) drawPad({ ...state, view }, dispatch);
  else if (turnedAway) setText(byId("headline"), turnedAway);
}

/** @param {Loaded} state @param {Dispatch} dispatch */
function drawPad(state, dispatch) {
  const { view } = state;
  const shown = [view, state.unsent];
  setText(byId("headline"), state.turnedAway || headline(view));
  setText(byId("progress"), progress(view));
  byId("pad").classList.toggle("over", view.over);
  byId("pad").ariaBusy = String(state.unsent.length > 0);
  byId("sheet").style.setProperty("--players", String(view.players.length));
  byId("how-to").hidden = view.totals.some(Boolean) || !view.players.some(({ editable }) => editable);
  const names = shortNames(view.players);
  redraw(byId("sheet"), [shown, names], () => drawSheet(state, names, dispatch));
  redraw(byId("standings"), shown, () => drawStandings(state));
  redraw(byId("race"), view.seq, () => [race(view)]);
  redraw(byId("history"), shown, () => drawHistory(state, dispatch));
  redraw(byId("notices"), [shown, state.online, state.setbacks], () => [
    drawOffline(state),
    ...state.setbacks.map((each) => drawSetback(state, each, dispatch)),
  ]);
  drawManaging(state, dispatch);
  drawKeypad(state, dispatch);
}

/** @param {Loaded} state */
const drawStandings = (state) =>
  standingsOf(state).map(({ player, place, total }) =>
    html(
      "li",
      { class: player === state.view.you && "mine" },
      html("span", { class: "place" }, place ?? "–"),
      html("span", { class: "name" }, state.view.players[player].name),
      html("b", {}, total),
    ),
  );

/** @param {PadView} view */
function race(view) {
  const played = view.sheet
    .filter(({ number }) => number)
    .sort((one, other) => Number(one.number) - Number(other.number));
  const scoresOf = (/** @type {number} */ player) => played.map(({ scores }) => Number(scores[player]) || 0);
  return (
    played.length > 0 &&
    drawRace(
      view.players.map(({ name, start }, player) => ({
        name,
        mine: player === view.you,
        totals: runningTotals(start, scoresOf(player)),
      })),
    )
  );
}

/** @param {Loaded} state @param {Dispatch} dispatch */
function drawHistory(state, dispatch) {
  const { view } = state;
  const clock = clockFormat();
  return view.history.map((change) => {
    const { what, value, was, by, by_keeper, at, seq } = change;
    const who = view.players[by ?? -1]?.name ?? (by_keeper ? t("the scorekeeper") : t("a guest"));
    const before =
      was !== null && ["score", "start", "name"].includes(what) && t("was {value}", { value: String(was) });
    const story = cellStory(view, change, value);
    const cell = undoableCell(state, change);
    const undo = cell && (() => dispatch({ type: "cell-set", cell, value: was, was: value }));
    return html(
      "li",
      {},
      html(
        "span",
        {},
        story,
        html("small", {}, [before, who, clock.format(at * 1000)].filter(Boolean).join(" · ")),
      ),
      undo && button(`undo ${seq}`, t("Undo"), undo, { "aria-label": `${t("Undo")}: ${story}` }),
    );
  });
}

/** @param {State} state */
function drawOffline(state) {
  const kept = tn(
    "{count} change is kept, and will be sent.",
    "{count} changes are kept, and will be sent.",
    state.unsent.length,
  );
  return (
    !state.online &&
    html(
      "p",
      { class: "warning" },
      t("The connection is lost. Reconnecting…"),
      " ",
      state.unsent.length > 0 && kept,
    )
  );
}

/** @param {Loaded} state @param {Setback} setback @param {Dispatch} dispatch */
function drawSetback(state, { command, text, raced }, dispatch) {
  const { view } = state;
  const drop = () => dispatch({ type: "setback-dropped", id: command.id });
  const again = () => dispatch({ type: "setback-retried", command });
  return html(
    "div",
    { class: "warning stack" },
    html("p", {}, html("b", {}, text)),
    html("p", {}, t("Yours: {change}", { change: cellStory(view, command, command.value) })),
    raced &&
      html(
        "p",
        {},
        t("On the sheet: {change}", { change: cellStory(view, command, cellValue(state, command)) }),
      ),
    html(
      "p",
      { class: "row" },
      button(`again ${command.id}`, raced ? t("Use mine") : t("Try again"), again),
      button(`drop ${command.id}`, t("Drop mine"), drop),
    ),
  );
}
