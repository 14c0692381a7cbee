import { drawBoard, drawSaid, fitBoard } from "../../board/draw.js";
import { all, button, byId, find, html, redraw, setText } from "../../lib/dom.js";
import { signed, t, tn } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { drawFace } from "../../parts/face.js";
import { drawLaid, drawTile, spoken } from "../../parts/tile.js";
import {
  judgedFor,
  missing,
  needed,
  playersOf,
  pointAfter,
  shownRounds,
  sumsOf,
  turningPoints,
} from "../findings.js";
import { boardOf, saidOf, trainTitle } from "./board.js";
import { drawForecast } from "./forecast.js";

/** @import { ReviewedRound } from "../../messages.js" */
/** @import { Dispatch, State } from "../types.js" */

/** @param {State} state @param {Dispatch} dispatch */
export function draw(state, dispatch) {
  const replay = state.replays[state.shown];
  drawFigures(state, dispatch);
  drawControls(state, replay);
  drawSaid(saidOf(state, replay));
  if (!replay) return;
  drawWholeTrain(state, replay);
  const board = boardOf(state, replay);
  drawBoard(board);
  fitBoard(board);
}

/** @param {State} state @param {Dispatch} dispatch */
function drawFigures(state, dispatch) {
  const wanted = needed(state).length;
  const done = wanted - missing(state).length;
  find("#round", HTMLSelectElement).value = String(state.round);
  find("#seat", HTMLSelectElement).value = String(state.seat);
  byId("working").hidden = done === wanted;
  find("#working progress", HTMLProgressElement).value = (done + state.progress) / wanted;
  const shown = [state.round, state.seat, done];
  const players = playersOf(state, state.round);
  redraw(byId("results"), [shown, players], () =>
    players.map((player, seat) =>
      resultRow(
        html("span", { class: "named" }, drawFace(player), player.called),
        sumsOf(state, shownRounds(state), seat),
      ),
    ),
  );
  redraw(byId("rounds"), shown, () =>
    shownRounds(state).map((round) =>
      resultRow(
        button(`round ${round}`, t("Round {number}", { number: round }), () =>
          dispatch({ type: "round-chosen", round }),
        ),
        sumsOf(state, [round], state.seat),
      ),
    ),
  );
  for (const card of all("[data-for]")) card.hidden = (card.dataset.for === "round") !== state.round > 0;
  const judged = judgedFor(state, state.round, state.seat);
  redraw(byId("forecast"), [shown, state.step], () => [
    judged && drawForecast(judged, state.step, (step) => dispatch({ type: "slip-tapped", step })),
  ]);
}

/** @param {string | Element} heading @param {number[] | null} sums */
function resultRow(heading, sums) {
  // Points are bad, and here plus is good, as on My page.
  const cells = (sums?.map((sum) => signed(-sum)) ?? ["…", "…", "…"]).map((sum) => html("td", {}, sum));
  return html("tr", {}, html("th", { scope: "row" }, heading), ...cells);
}

/** @param {State} state @param {ReviewedRound | undefined} replay */
function drawControls(state, replay) {
  const { shown, step } = state;
  const moves = (replay?.steps.length ?? Infinity) - 1;
  const points = turningPoints(state);
  const byPoints = state.stepping === "turning-points";
  const place = points.findIndex(({ round, answer }) => round === shown && answer.number === step + 1);
  const where =
    byPoints && place >= 0
      ? t("Turning point {number} of {count}", { number: place + 1, count: points.length })
      : replay && step < moves && t("Move {number} of {moves}", { number: step + 1, moves });
  setText(byId("caption"), [t("Round {number}", { number: shown }), where].filter(Boolean).join(" · "));
  setText(byId("stepping"), byPoints ? t("Every move") : t("Turning points"));
  byId("stepping").hidden = !byPoints && !points.length;
  for (const by of [-1, 1]) {
    const isLast = byPoints ? !pointAfter(state, by) : step + by < 0 || step + by > moves;
    byId("controls").querySelector(`[data-by="${by}"]`)?.setAttribute("aria-disabled", String(isLast));
  }
  find("#play-on", HTMLButtonElement).disabled = step >= moves;
  find("[name=round]", HTMLInputElement).value = String(shown);
  find("[name=move]", HTMLInputElement).value = String(step + 1);
  if (replay) Object.assign(byId("step"), { max: moves, value: step, ariaValueText: where });
}

/** The round is over, so its owner's hand is shown with it. @param {State} state @param {ReviewedRound} replay */
function drawWholeTrain(state, replay) {
  const { trains, hands } = replay.steps[state.step];
  const [{ tiles }, hand] = [trains[state.trainInDialog], hands[state.trainInDialog]];
  setText(byId("train-title"), trainTitle(playersOf(state, state.shown)[state.trainInDialog]));
  setText(byId("train-state"), hand ? tn("{count} tile in hand", "{count} tiles in hand", hand.length) : "");
  redraw(byId("train-tiles"), [replay.hub, tiles], () =>
    [doubleOf(replay.hub), ...tiles].map((laid) => html("li", {}, drawLaid(laid), spoken(laid))),
  );
  redraw(byId("train-hand"), hand ?? [], () =>
    (hand ?? []).map((tile) => html("li", {}, drawTile(tile), spoken(tile))),
  );
}
