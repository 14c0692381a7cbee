// The facts in the top bar, the prompt, and the news under it.
import { all, byId, html, icon, redraw, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { drawTile, spoken } from "../../parts/tile.js";
import { promptFor } from "../words/prompt.js";
import { latestNews } from "../words/story.js";

/** @import { RoundView, TableView } from "../../messages.js" */
/** @import { Loaded } from "../types.js" */

/** @param {Loaded} state */
export function drawStatus(state) {
  const { view, viewAt, online } = state;
  const { text, tone } = promptFor(state);
  const deadline = view.turn_seconds_left === null ? null : viewAt + view.turn_seconds_left * 1000;
  redraw(byId("prompt"), [text, deadline], () => [
    html("span", {}, ...unbroken(text)),
    deadline && online && countdown(deadline),
  ]);
  byId("prompt").dataset.tone = tone;
  drawFacts(view, view.round);
  drawNews(state, view.round);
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

/** @param {Loaded} state @param {RoundView | null} round */
function drawNews({ view, chosen }, round) {
  const news = byId("news");
  news.hidden = !round || chosen !== null;
  if (!round) return;
  const sentences = latestNews(view, round);
  news.replaceChildren(...unbroken(sentences.join(" ")));
  // The newest matters most, and a tap shows the rest.
  while (sentences.length > 1 && news.scrollHeight > news.clientHeight + 2) {
    sentences.shift();
    news.replaceChildren(...unbroken(`… ${sentences.join(" ")}`));
  }
}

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

export const tickCountdowns = () => all("[data-deadline]").forEach(tick);

/** Keep each tile's name on one line. @param {string} text */
function unbroken(text) {
  return text
    .split(/(\d+-\d+)/)
    .map((part, index) => (index % 2 ? html("span", { class: "unbroken" }, part) : part));
}
