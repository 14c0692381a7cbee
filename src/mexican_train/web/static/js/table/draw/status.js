// The prompt, and the news of the last turns.
import { all, byId, hasChanged, hasNewSources, html, redraw, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { keepNamesWhole } from "../../page/tile-names.js";
import { promptFor } from "../words/prompt.js";
import { latestNews } from "../words/story.js";

/** @import { Loaded } from "../types.js" */

/** @param {Loaded} state */
export function drawStatus(state) {
  const { view, viewAt, online } = state;
  const { text, tone } = promptFor(state);
  const deadline = view.turn_seconds_left === null ? null : viewAt + view.turn_seconds_left * 1000;
  redraw(byId("prompt"), [text, deadline], () => [
    html("span", {}, text),
    deadline && online && countdown(deadline),
  ]);
  if (byId("prompt").dataset.tone !== tone) byId("prompt").dataset.tone = tone;
  redraw(byId("guide"), view.guide, () => [view.guide]);
}

/** It measures, so it is drawn once the rest is in place. @param {Loaded} state */
export function drawNews({ view, settings }) {
  const news = byId("news");
  const room = [settings.size, news.clientWidth, news.clientHeight];
  if (!hasNewSources(news, view, ...room)) return;
  const sentences = view.round && view.phase !== "lobby" ? latestNews(view, view.round) : [];
  if (!hasChanged(news, [sentences, room])) return;
  /** @param {string} text */
  const show = (text) => {
    news.replaceChildren(html("span", {}, text));
    keepNamesWhole(news);
  };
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
