// Where in the review the board is, and the buttons that go on from there.
import { byId, find, hideIf, redraw, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { moveButtons } from "../../position/draw.js";
import { movesWith } from "../../position/state.js";
import {
  isAsking,
  isAtEnd,
  judgedFor,
  pointAfter,
  positionOf,
  shownRounds,
  turningPoints,
} from "../findings.js";

/** @import { Dispatch, State } from "../types.js" */

/** @param {State} state @param {Dispatch} dispatch */
export function drawControls(state, dispatch) {
  drawPlace(state);
  drawProgress(state);
  const { chosen, tried, stepping } = state;
  const [position, asking, atEnd] = [positionOf(state), isAsking(state), isAtEnd(state)];
  const moves = position && (chosen || !tried) ? movesWith(position, chosen) : [];
  redraw(byId("moves"), moves, () =>
    position && moves.length ? moveButtons(position, chosen, dispatch) : [],
  );
  const placing = Boolean(chosen && moves.length);
  const retrying = asking && Boolean(tried) && !chosen;
  const byPoints = stepping === "turning-points";
  hideIf("show-me", !asking || moves.length > 2);
  hideIf("try-again", !retrying);
  hideIf("stepping", asking || (stepping === "moves" && !turningPoints(state).length));
  setText(byId("stepping"), stepping === "moves" ? t("Turning points") : t("Every move"));
  hideIf("play-on", atEnd || retrying || moves.length > 0);
  hideIf("puzzles", !atEnd);
  const [back, next] = [-1, 1].map((by) => find(`[data-by="${by}"]`, HTMLElement));
  const isLast = atEnd && !(byPoints && state.shown < Math.max(...shownRounds(state)));
  back.setAttribute("aria-disabled", String(byPoints ? !pointAfter(state, -1) : !state.step));
  next.setAttribute("aria-disabled", String(isLast));
  next.className = byPoints && !asking && !isLast ? "primary" : "minor";
  back.hidden = next.hidden = placing;
  // Quick taps run through the moves, but a double tap must not skip a turning point.
  for (const arrow of [back, next]) arrow.toggleAttribute("data-repeats", stepping === "moves");
}

/** @param {State} state */
function drawPlace(state) {
  const { shown, step } = state;
  const steps = state.replays[shown]?.steps;
  const moves = (steps?.length ?? 0) - 1;
  const points = turningPoints(state);
  const place = points.findIndex(({ round, answer }) => round === shown && answer.number === step + 1);
  const where =
    state.stepping === "turning-points" && place >= 0
      ? t("Turning point {number} of {count}", { number: place + 1, count: points.length })
      : step < moves && t("Move {number} of {moves}", { number: step + 1, moves });
  const sumsUpTheGame = state.stepping === "turning-points" && !state.round && step === moves;
  const part = sumsUpTheGame ? t("The whole game") : t("Round {number}", { number: shown });
  setText(byId("caption"), [part, where].filter(Boolean).join(" · "));
  setText(byId("boneyard"), steps ? t("Boneyard {count}", { count: steps[step].boneyard }) : "");
  find("[name=round]", HTMLInputElement).value = String(shown);
  find("[name=move]", HTMLInputElement).value = String(step + 1);
  if (steps) Object.assign(byId("step"), { max: moves, value: step, ariaValueText: where || null });
}

/** Of the chosen player's review, which the first turning point waits for. @param {State} state */
function drawProgress(state) {
  const rounds = shownRounds(state);
  const done = rounds.filter((round) => judgedFor(state, round, state.seat)).length;
  hideIf("progress", done === rounds.length || Boolean(state.trouble));
  find("#progress", HTMLProgressElement).value = (done + state.progress) / rounds.length;
}
