import "../page.js";
import { drawRace, runningTotals } from "../chart.js";
import { connect } from "../connection.js";
import { all, button, byId, html, redraw, setText } from "../dom.js";
import { t, tn } from "../i18n.js";
import { drawManaging } from "./managing.js";
import { drawSheet, totalsOf } from "./sheet.js";
import { cellValue, change, drawers, padId, sendChange, setCell, state } from "./state.js";
import { cellStory, headline, progress } from "./words.js";

/** @import { PadChange, PadView } from "../messages.js" */
/** @import { Setback } from "./state.js" */

const CLOCK = new Intl.DateTimeFormat(document.documentElement.lang, {
  timeStyle: "short",
  hourCycle: "h23",
});

/** @param {PadView} view */
function draw(view) {
  const focused =
    document.activeElement instanceof HTMLElement ? document.activeElement.dataset.key : undefined;
  const shown = [view, state.unsent];
  setText(byId("headline"), headline(view));
  setText(byId("progress"), progress(view));
  byId("pad").classList.toggle("over", view.over);
  byId("pad").ariaBusy = String(state.unsent.length > 0);
  byId("sheet").style.setProperty("--players", String(view.players.length));
  byId("how-to").hidden = view.totals.some(Boolean) || !view.players.some(({ editable }) => editable);
  redraw(byId("sheet"), shown, () => drawSheet(view));
  redraw(byId("standings"), shown, () => standings(view));
  redraw(byId("race"), view.seq, () => [race(view)]);
  redraw(byId("history"), shown, () => view.history.map((entry) => drawChange(view, entry)));
  redraw(byId("notices"), [shown, state.online, state.setbacks], () => [
    offline(),
    ...state.setbacks.map((each) => drawSetback(view, each)),
  ]);
  drawManaging(view);
  if (focused && document.activeElement === document.body)
    all("[data-key]")
      .find((node) => node.dataset.key === focused)
      ?.focus({ preventScroll: true });
}

/** @param {PadView} view */
function standings(view) {
  const totals = totalsOf(view);
  const rank = (/** @type {number} */ player) => (view.players[player].left ? 1e9 : 0) + totals[player];
  const order = [...totals.keys()].sort((one, other) => rank(one) - rank(other));
  return order.map((player) =>
    html(
      "li",
      { class: player === view.you && "mine" },
      html(
        "span",
        { class: "place" },
        view.players[player].left ? "–" : 1 + order.filter((other) => rank(other) < rank(player)).length,
      ),
      html("span", { class: "name" }, view.players[player].name),
      html("b", {}, totals[player]),
    ),
  );
}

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

/** @param {PadView} view @param {PadChange} entry */
function drawChange(view, entry) {
  const { what, slot, player, value, was, by, by_keeper, at, seq } = entry;
  const who = view.players[by ?? -1]?.name ?? (by_keeper ? t("the scorekeeper") : t("a guest"));
  const before =
    was !== null && ["score", "start", "name"].includes(what) && t("was {value}", { value: String(was) });
  const allowed =
    what === "sharing"
      ? view.keeper
      : view.may_manage || (what === "score" && view.players[player ?? 0].editable);
  const story = cellStory(view, entry, value);
  const undo =
    what !== "joined" &&
    allowed &&
    cellValue({ what, slot, player }) === value &&
    (() => setCell({ what, slot, player }, was, value));
  return html(
    "li",
    {},
    html(
      "span",
      {},
      story,
      html("small", {}, [before, who, CLOCK.format(at * 1000)].filter(Boolean).join(" · ")),
    ),
    undo && button(`undo ${seq}`, t("Undo"), undo, { "aria-label": `${t("Undo")}: ${story}` }),
  );
}

function offline() {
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

/** @param {PadView} view @param {Setback} setback */
function drawSetback(view, setback) {
  const { command, text, raced } = setback;
  const drop = () => change({ setbacks: state.setbacks.filter((each) => each !== setback) });
  const again = () => {
    drop();
    setCell(command, command.value);
  };
  return html(
    "div",
    { class: "warning stack" },
    html("p", {}, html("b", {}, text)),
    html("p", {}, t("Yours: {change}", { change: cellStory(view, command, command.value) })),
    raced &&
      html("p", {}, t("On the sheet: {change}", { change: cellStory(view, command, cellValue(command)) })),
    html(
      "p",
      { class: "row" },
      button(`again ${command.id}`, raced ? t("Use mine") : t("Try again"), again),
      button(`drop ${command.id}`, t("Drop mine"), drop),
    ),
  );
}

drawers.push(draw);
for (const command of state.unsent) sendChange(command);
connect(`/p/${padId}/socket`, {
  message(message) {
    if (message.type === "pad") change({ view: message, online: true });
    else if (message.type === "refused") setText(byId("headline"), message.text);
  },
  lost: () => change({ online: false }),
});
