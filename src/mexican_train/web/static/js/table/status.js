// The facts in the top bar, the prompt, and the news under it.
import { isOpen } from "../dialogs.js";
import { all, byId, html, icon, redraw, setText } from "../dom.js";
import { t } from "../i18n.js";
import { doubleOf, drawTile, spoken } from "../tile.js";
import { isMyTurn } from "./notation.js";
import { whatToDo } from "./prompt.js";
import { state } from "./state.js";
import { hubStory, latestNews, turnStory, turnsOf } from "./story.js";

/** @import { RoundView, TableView } from "../messages.js" */

/** @param {TableView} view */
export function drawStatus(view) {
  const prompt = byId("prompt");
  const lost = state.moving
    ? t("Reconnecting… Your move will be sent then.")
    : t("The connection is lost. Reconnecting…");
  const offline = !state.online && lost;
  const text = offline || state.refusal || whatToDo(view);
  const deadline = view.turn_seconds_left === null ? null : state.viewAt + view.turn_seconds_left * 1000;
  redraw(prompt, [text, deadline], () => [
    html("span", {}, ...unbroken(text)),
    deadline && !offline && countdown(deadline),
  ]);
  prompt.dataset.tone = offline || state.refusal ? "trouble" : isMyTurn(view) ? "turn" : "calm";
  drawFacts(view, view.round);
  drawNews(view, view.round);
}

/** @param {TableView} view @param {RoundView | null} round */
function drawFacts(view, round) {
  const { direction, rounds } = view.rules;
  const passes = direction === "right" ? t("Play passes to the right.") : t("Play passes to the left.");
  redraw(byId("facts"), [view.round_number, round?.boneyard], () => {
    if (!round) return [];
    return [
      drawTile(doubleOf(round.hub)),
      spoken(t("The hub is {double}.", { double: doubleOf(round.hub) })),
      html(
        "p",
        {},
        html("b", {}, t("Round {number} of {rounds}", { number: view.round_number, rounds })),
        html("span", { id: "boneyard" }, t("Boneyard {count}", { count: round.boneyard })),
      ),
      html(
        "span",
        { class: "direction", title: passes, "aria-hidden": "true" },
        html("span", { class: "short" }, t("Order")),
        html("span", { class: "long" }, passes),
        icon(`passes-${direction}`),
      ),
      spoken(passes),
    ];
  });
}

/** @param {TableView} view @param {RoundView | null} round */
function drawNews(view, round) {
  const news = byId("news");
  news.hidden = !round || state.chosen !== null;
  if (!round) return;
  const sentences = latestNews(view, round);
  news.replaceChildren(...unbroken(sentences.join(" ")));
  // The newest matters most, and a tap shows the rest.
  while (sentences.length > 1 && news.scrollHeight > news.clientHeight + 2) {
    sentences.shift();
    news.replaceChildren(...unbroken(`… ${sentences.join(" ")}`));
  }
  if (isOpen("history")) drawHistory(view, round);
}

/** @param {TableView} view @param {RoundView} round */
function drawHistory(view, round) {
  const list = byId("history-list");
  redraw(list, [view.round_number, round.moves], () =>
    [hubStory(view, round), ...turnsOf(round.moves).map((turn) => turnStory(view, turn))].map((line) =>
      html("li", {}, line),
    ),
  );
}

byId("history").addEventListener("opened", () => {
  if (state.view?.round) drawHistory(state.view, state.view.round);
  byId("history-list").lastElementChild?.scrollIntoView();
});

/** Seconds that count down by themselves. @param {number} deadline by `performance.now()` */
export function countdown(deadline) {
  const node = html("span", { class: "countdown", "data-deadline": deadline, "aria-hidden": "true" });
  tick(node);
  return node;
}

/** @param {HTMLElement} node */
function tick(node) {
  const seconds = Math.max(0, Math.ceil((Number(node.dataset.deadline) - performance.now()) / 1000));
  setText(node, t("{seconds} s", { seconds }));
}

setInterval(() => all("[data-deadline]").forEach(tick), 250);

/** Keep each tile's name on one line. @param {string} text */
function unbroken(text) {
  return text
    .split(/(\d+-\d+)/)
    .map((part, index) => (index % 2 ? html("span", { class: "unbroken" }, part) : part));
}
