// The prompt, and the news of the last turns.
import { all, byId, hasChanged, html, redraw, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { promptFor } from "../words/prompt.js";
import { latestNews } from "../words/story.js";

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
  redraw(byId("guide"), view.guide, () => unbroken(view.guide ?? ""));
}

/** It measures, so it is drawn once the rest is in place. @param {Loaded} state */
export function drawNews({ view }) {
  const news = byId("news");
  const sentences = view.round && view.phase !== "lobby" ? latestNews(view, view.round) : [];
  if (!hasChanged(news, [sentences, news.clientWidth, news.clientHeight])) return;
  const show = (/** @type {string} */ text) => news.replaceChildren(html("span", {}, ...unbroken(text)));
  const overflows = () => /** @type {HTMLElement} */ (news.children[0]).offsetHeight > news.clientHeight;
  show(sentences.join(" "));
  // The newest matters most, and a tap shows the rest.
  while (sentences.length && overflows()) {
    sentences.shift();
    show(sentences.length ? `… ${sentences.join(" ")}` : t("What has happened?"));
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
export function unbroken(text) {
  return text
    .split(/(\d+-\d+)/)
    .map((part, index) => (index % 2 ? html("span", { class: "unbroken" }, part) : part));
}
