import { drawSaid } from "../../board/draw.js";
import { all, button, byId, find, html, redraw } from "../../lib/dom.js";
import { signed, t } from "../../lib/i18n.js";
import { drawFace } from "../../parts/face.js";
import { drawTile, spoken } from "../../parts/tile.js";
import { drawPosition } from "../../position/draw.js";
import {
  isAsking,
  judgedFor,
  missing,
  moveAhead,
  needed,
  playersOf,
  positionOf,
  shownRounds,
  slipAhead,
  sumsOf,
} from "../findings.js";
import { saidOf } from "../words.js";
import { drawControls } from "./controls.js";
import { drawForecast } from "./forecast.js";

/** @import { Dispatch, State } from "../types.js" */

/** @param {State} state @param {Dispatch} dispatch */
export function draw(state, dispatch) {
  drawFigures(state, dispatch);
  drawControls(state, dispatch);
  drawSaid(saidOf(state));
  const [position, now] = [positionOf(state), state.replays[state.shown]?.steps[state.step]];
  if (!position || !now) return;
  const asking = isAsking(state);
  // The round is over, so a train is shown with its owner's hand. But a question is answered as the player saw it.
  const hand = asking ? [] : (now.hands[Number(state.trainInDialog)] ?? []);
  redraw(byId("train-hand"), hand, () => hand.map((tile) => html("li", {}, drawTile(tile), spoken(tile))));
  const refuted = asking && !state.chosen ? state.tried : null;
  drawPosition(position, state, {
    better: asking ? null : (state.tried ?? slipAhead(state)?.best)?.move,
    played: state.stepping === "waiting" ? null : (refuted ?? moveAhead(state).played)?.move,
    latest: now.move?.move,
  });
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
