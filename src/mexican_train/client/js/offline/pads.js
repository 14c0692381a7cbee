// The score pads that this device has a copy of.
import { all, find, html, icon } from "../lib/dom.js";
import { listed, moment, t } from "../lib/i18n.js";
import { recall, remember, rememberedKeys } from "../lib/storage.js";
import { changesTo } from "./changes.js";
import { UNOPENED, viewKey } from "./keys.js";

/** @import { PadView } from "../messages.js" */
/** @typedef {{view: PadView, at: number, book?: string, isGone?: boolean, opening?: string[][]}} Copy `opening` is the form of a pad that the server lacks */

const MOST_COPIES = 12;

/** @param {string} padId @returns {Copy | null} */
export function copyOf(padId) {
  const copy = recall(viewKey(padId), /** @type {Copy | null} */ (null));
  if (!copy) return null;
  // What a view from an earlier release lacks.
  const lacking = { top_hub: copy.view.set, passes: [], claims: [], day: null, started: copy.at / 1000 };
  return { ...copy, view: { ...lacking, ...copy.view } };
}

/** Latest first. */
const copies = () =>
  rememberedKeys(viewKey(""))
    .map((key) => key.slice(viewKey("").length))
    .flatMap((id) => {
      const copy = copyOf(id);
      return copy ? [{ ...copy, id, isUnsent: id.startsWith(UNOPENED) || changesTo(id).length > 0 }] : [];
    })
    .sort((one, other) => other.at - one.at);

/** The oldest make way, unless they have something to send. @param {string} key @param {Copy} copy */
export function keepView(key, copy) {
  if (!rememberedKeys(key).length)
    for (const { id, isUnsent } of copies().slice(MOST_COPIES)) if (!isUnsent) remember(viewKey(id), null);
  remember(key, copy);
}

/** A deleted pad's copy stays only if it has scores that the server never got. @param {string} padId */
export function markGone(padId) {
  const copy = copyOf(padId);
  remember(viewKey(padId), copy && changesTo(padId).length ? { ...copy, isGone: true } : null);
}

/** @param {{onlyUnsent: boolean}} which */
export function listCopies({ onlyUnsent }) {
  const shown = copies().filter(({ isUnsent }) => isUnsent || !onlyUnsent);
  for (const section of all("#kept-pads")) {
    section.hidden = !shown.length;
    find("ul", HTMLElement, section).replaceChildren(
      ...shown.map(({ id, view, at, isUnsent, isGone }) => {
        const names = listed(view.players.filter(({ removed }) => !removed).map(({ name }) => name));
        const about = [moment(at / 1000), isUnsent && t("not sent yet")].filter(Boolean).join(" · ");
        const href = isGone || id.startsWith(UNOPENED) ? `/offline/pad#${id}` : `/p/${id}`;
        const title = html("span", {}, html("strong", {}, names), html("small", {}, about));
        return html("li", {}, html("a", { href }, title, icon("right")));
      }),
    );
  }
}
