// The news of the last turns. The newest matters most, and a tap shows the rest.
import { byId, hasChanged, hasNewSources, html } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { keepNamesWhole } from "../../page/tile-names.js";
import { latestNews } from "../words/story.js";

/** @import { Loaded } from "../types.js" */

/** @param {string} text @returns {number} its height */
function show(text) {
  const words = html("span", {}, text);
  keepNamesWhole(words);
  byId("news").replaceChildren(words);
  return words.offsetHeight;
}

/** It measures, so it is drawn once the rest is in place. @param {Loaded} state */
export function drawNews({ view, settings }) {
  const news = byId("news");
  const { clientWidth: width, clientHeight: height } = news;
  if (!height || !hasNewSources(news, view, settings.size, width, height)) return;
  const all = view.round && view.phase !== "lobby" ? latestNews(view, view.round) : [];
  if (!hasChanged(news, [all, settings.size, width, height])) return;
  // Each try is a layout, so those that surely fail are skipped. No prose is narrower than this.
  const size = Number.parseFloat(getComputedStyle(news).fontSize);
  const mostLetters = (width / (size * 0.4)) * Math.floor(height / size);
  const tries = all.map((_, first) => `${first ? "… " : ""}${all.slice(first).join(" ")}`);
  if (!tries.some((text) => text.length <= mostLetters && show(text) <= height))
    show(all.length ? t("What has happened?") : "");
}
