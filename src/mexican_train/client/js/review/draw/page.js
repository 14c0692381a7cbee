import { all, button, byId, find, html, redraw, setText } from "../../lib/dom.js";
import { decimal, signed, t } from "../../lib/i18n.js";
import { drawFace } from "../../parts/face.js";
import { judgedFor, missing, needed, playersOf, shownRounds, sumsOf, turningPoints } from "../findings.js";
import { drawBoard } from "./board.js";
import { drawForecast } from "./forecast.js";

/** @import { Judged } from "../../messages.js" */
/** @import { Dispatch, State } from "../types.js" */

/** @param {State} state @param {Dispatch} dispatch */
export function draw(state, dispatch) {
  const wanted = needed(state).length;
  const done = wanted - missing(state).length;
  find("#round", HTMLSelectElement).value = String(state.round);
  find("#seat", HTMLSelectElement).value = String(state.seat);
  byId("working").hidden = done === wanted;
  find("#working progress", HTMLProgressElement).value = (done + state.progress) / wanted;
  setText(byId("trouble"), state.trouble);
  const shown = [state.round, state.seat, done];
  redraw(byId("turning-points"), shown, () => drawTurningPoints(state, dispatch));
  redraw(byId("results"), [shown, playersOf(state)], () =>
    playersOf(state).map((player, seat) =>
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
    judged &&
      drawForecast(judged, state.step, (step) =>
        dispatch({ type: "show-on-table", round: state.round, step }),
      ),
  ]);
  drawTable(state);
}

/** @param {State} state @param {Dispatch} dispatch */
function drawTurningPoints(state, dispatch) {
  const worst = turningPoints(state);
  if (worst.length) return worst.map(({ round, answer }) => drawTurningPoint(state, round, answer, dispatch));
  const finished = shownRounds(state).every((round) => judgedFor(state, round, state.seat));
  return [
    html("li", {}, finished ? t("The coach found nothing better than what was played.") : t("Thinking…")),
  ];
}

/** @param {Judged} answer */
const verdictOf = ({ verdict, label }) => html("span", { class: `tag ${verdict}` }, label);

/** @param {State} state @param {number} round @param {Judged} answer @param {Dispatch} dispatch */
function drawTurningPoint({ game }, round, answer, dispatch) {
  const { number, played, best, cost, why, why_not } = answer;
  const hidden = (/** @type {string} */ name, /** @type {number} */ value) =>
    html("input", { type: "hidden", name, value });
  return html(
    "li",
    { class: "stack" },
    html(
      "p",
      { class: "row" },
      verdictOf(answer),
      html("b", {}, t("Costs about {cost} points", { cost: decimal(cost) })),
      html("small", {}, t("Round {round}, move {number}", { round, number })),
    ),
    html("p", {}, html("b", {}, t("Played: {move}.", { move: played.text })), ` ${why_not.join(" ")}`),
    html("p", {}, html("b", {}, t("Better: {move}.", { move: best?.text ?? "" })), ` ${why.join(" ")}`),
    html(
      "form",
      { class: "row", method: "post", action: `/review/${game.subject}/try` },
      hidden("round", round),
      hidden("move", number),
      button(`show ${round} ${number}`, t("Show on the table"), () =>
        dispatch({ type: "show-on-table", round, step: number - 1 }),
      ),
      html(
        "button",
        { onclick: () => dispatch({ type: "retry-chosen", round, step: number - 1 }) },
        t("Try it from here"),
      ),
    ),
  );
}

/** @param {string | Element} heading @param {number[] | null} sums */
function resultRow(heading, sums) {
  const cells = (sums?.map(signed) ?? ["…", "…", "…"]).map((sum) => html("td", {}, sum));
  return html("tr", {}, html("th", { scope: "row" }, heading), ...cells);
}

/** @param {State} state */
function drawTable(state) {
  const table = state.replays[state.round];
  if (!table) {
    for (const id of ["caption", "review-board"]) redraw(byId(id), null, () => []);
    return;
  }
  const [step, next] = table.steps.slice(state.step);
  const answer = judgedFor(state, state.round, step.turn ?? -1)?.answers.find(
    ({ number }) => number === state.step + 1,
  );
  const players = playersOf(state);
  const mover = next && `${players[step.turn ?? 0].called}: ${next.move?.text}.`;
  const where = next
    ? t("Move {number} of {moves}", { number: state.step + 1, moves: table.steps.length - 1 })
    : t("The round is over.");
  Object.assign(byId("step"), {
    max: table.steps.length - 1,
    value: state.step,
    ariaValueText: `${where} ${mover ?? ""}`,
  });
  const shown = [state.round, state.step, Boolean(answer)];
  redraw(byId("caption"), shown, () => [
    html("small", {}, `${where} · ${t("Boneyard {count}", { count: step.boneyard })}`),
    html("span", {}, html("b", {}, mover), " ", answer?.best && verdictOf(answer)),
    answer?.best &&
      answer.verdict !== "fine" &&
      html("span", {}, t("Better: {move}.", { move: answer.best.text })),
  ]);
  redraw(byId("review-board"), shown, () => drawBoard(players, table.hub, step, next, answer));
}
