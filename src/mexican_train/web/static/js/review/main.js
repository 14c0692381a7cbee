import "../page.js";
import { all, button, byId, closest, find, html, redraw, setText } from "../dom.js";
import { decimal, signed, t } from "../i18n.js";
import { drawBoard } from "./board.js";
import { drawForecast } from "./forecast.js";
import { fetchWhatIsMissing, game, judgedFor, needed, shownRounds, state, tables } from "./state.js";

/** @import { Answer, Judged } from "./state.js" */

const TURNING_POINTS = 3;
const [roundChoice, seatChoice] = [find("#round", HTMLSelectElement), find("#seat", HTMLSelectElement)];
const slider = find("#step", HTMLInputElement);

/** @param {Partial<typeof state>} changes */
function show(changes) {
  Object.assign(state, changes);
  history.replaceState(null, "", `?round=${state.round}&seat=${state.seat}`);
  draw();
  fetchWhatIsMissing(draw);
}

/** @param {number} round @param {number} step */
function showOnTable(round, step) {
  show({ round, step });
  byId("on-table").scrollIntoView();
  slider.focus({ preventScroll: true });
}

function draw() {
  const done = needed().filter(({ round, seat }) => judgedFor(round, seat)).length;
  [roundChoice.value, seatChoice.value] = [String(state.round), String(state.seat)];
  byId("working").hidden = done === needed().length;
  find("#working progress", HTMLProgressElement).value = (done + state.progress) / needed().length;
  setText(byId("trouble"), state.trouble);
  const shown = [state.round, state.seat, done];
  redraw(byId("turning-points"), shown, turningPoints);
  redraw(byId("results"), shown, () =>
    [...game.names.keys()].map((seat) => resultRow(game.names[seat], shownRounds(), seat)),
  );
  redraw(byId("rounds"), shown, () =>
    shownRounds().map((round) =>
      resultRow(
        button(`round ${round}`, t("Round {number}", { number: round }), () => show({ round, step: 0 })),
        [round],
        state.seat,
      ),
    ),
  );
  for (const card of all("[data-for]")) card.hidden = (card.dataset.for === "round") !== state.round > 0;
  const judged = judgedFor(state.round, state.seat);
  redraw(byId("forecast"), [shown, state.step], () => [
    judged && drawForecast(judged, state.step, (step) => showOnTable(state.round, step)),
  ]);
  drawTable();
}

function turningPoints() {
  const found = shownRounds().flatMap((round) =>
    (judgedFor(round, state.seat)?.answers ?? [])
      .filter(({ cost, error }) => cost > error)
      .map((answer) => ({ round, answer })),
  );
  const worst = found.sort((a, b) => b.answer.cost - a.answer.cost).slice(0, TURNING_POINTS);
  if (worst.length) return worst.map(({ round, answer }) => turningPoint(round, answer));
  const finished = shownRounds().every((round) => judgedFor(round, state.seat));
  return [
    html("li", {}, finished ? t("The coach found nothing better than what was played.") : t("Thinking…")),
  ];
}

/** @param {Answer} answer */
const verdictOf = ({ verdict, label }) => html("span", { class: `tag ${verdict}` }, label);

/** @param {number} round @param {Answer} answer */
function turningPoint(round, answer) {
  const { number, played, best, cost, error, why, why_not } = answer;
  const hidden = (/** @type {string} */ name, /** @type {number} */ value) =>
    html("input", { type: "hidden", name, value });
  return html(
    "li",
    { class: "stack" },
    html(
      "p",
      { class: "row" },
      verdictOf(answer),
      html("b", {}, t("Costs {cost} ± {error} points", { cost: decimal(cost), error: decimal(error) })),
      html("small", {}, t("Round {round}, move {number}", { round, number })),
    ),
    html("p", {}, html("b", {}, t("Played: {move}.", { move: played.text })), ` ${why_not.join(" ")}`),
    html("p", {}, html("b", {}, t("Better: {move}.", { move: best?.text ?? "" })), ` ${why.join(" ")}`),
    html(
      "form",
      { class: "row", method: "post", action: `/review/${game.subject}/try` },
      hidden("round", round),
      hidden("move", number),
      button(`show ${round} ${number}`, t("Show on the table"), () => showOnTable(round, number - 1)),
      html("button", {}, t("Try it from here")),
    ),
  );
}

/** @param {string | Element} heading @param {number[]} rounds @param {number} seat */
function resultRow(heading, rounds, seat) {
  const judged = rounds.map((round) => judgedFor(round, seat));
  /** @type {Array<"result" | "choices" | "luck">} */
  const parts = ["result", "choices", "luck"];
  const sums = parts.map((part) =>
    judged.every(Boolean) ? signed(judged.reduce((sum, each) => sum + (each?.[part] ?? 0), 0)) : "…",
  );
  return html("tr", {}, html("th", { scope: "row" }, heading), ...sums.map((sum) => html("td", {}, sum)));
}

function drawTable() {
  const table = tables.get(state.round);
  if (!table) return;
  const [step, next] = table.steps.slice(state.step);
  const answer = judgedFor(state.round, step.turn ?? -1)?.answers.find(
    ({ number }) => number === state.step + 1,
  );
  const mover = next && `${game.names[step.turn ?? 0]}: ${next.move?.text}.`;
  const where = next
    ? t("Move {number} of {moves}", { number: state.step + 1, moves: table.steps.length - 1 })
    : t("The round is over.");
  Object.assign(slider, {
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
  redraw(byId("review-board"), shown, () => drawBoard(table.hub, step, next, answer));
}

roundChoice.addEventListener("change", () => show({ round: Number(roundChoice.value), step: 0 }));
seatChoice.addEventListener("change", () => show({ seat: Number(seatChoice.value) }));
slider.addEventListener("input", () => show({ step: Number(slider.value) }));
byId("on-table").addEventListener("click", ({ target }) => {
  const by = Number(closest(target, "[data-by]")?.dataset.by);
  if (by) show({ step: Math.min(Math.max(state.step + by, 0), Number(slider.max)) });
});
show({});
