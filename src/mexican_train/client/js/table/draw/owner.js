// Who a train belongs to: a face, a name, a rack of face-down tiles, and the total.
import { find, hasChanged, html, icon, redraw } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { drawFace } from "../../parts/face.js";
import { nameWithin } from "../../parts/name.js";
import { nameOf } from "../words/story.js";

/** @import { RoundView, TableView } from "../../messages.js" */
/** @import { Room } from "../types.js" */

const MOST_BACKS = 20;
/** What the face takes of the owner's width, in units of the type size. It mirrors lanes.css. */
const FACE = { roomy: 3.7, star: 3.3, snug: 3, stacked: 3, tight: 0.3 };

/** The levels are worded once, in the lobby's form. @param {string} bot */
export const levelOf = (bot) => find(`#add-bot option[value="${bot}"]`, HTMLElement).textContent ?? bot;

/** @param {Element} node @param {TableView} view @param {RoundView} round @param {number} number NaN for the Mexican train @param {Room} room */
export function drawOwner(node, view, round, number, { style, who, font }) {
  const seat = view.seats[number];
  const count = round.hand_sizes[number];
  const within = (/** @type {string} */ text, size = font, face = FACE[style]) =>
    nameWithin(text, who - font * face, size);
  redraw(node, [seat, view.yours, view.results.length > 0, style, who, font], () => {
    if (!seat) {
      const beside = style === "roomy" || style === "stacked" ? FACE.roomy : 0.3;
      return [icon("engine"), html("b", { class: "name" }, within(t("Mexican"), font, beside))];
    }
    const total = t("{total} pts", { total: seat.total });
    const level = seat.bot && levelOf(seat.bot);
    const small = (/** @type {string} */ text) =>
      within(text, font * 0.8, style === "tight" ? 2.2 : FACE[style]);
    const both = level && `${level} · ${seat.total}`;
    const alone = level && !view.results.length ? small(level) : small(total) === total ? total : seat.total;
    return [
      drawFace(seat),
      (seat.stand_in || !(seat.bot || seat.connected)) &&
        html("span", { class: "absent" }, icon(seat.stand_in ? "bot" : "away")),
      html("b", { class: "name" }, within(nameOf(view, number))),
      html("span", { class: "held" }, html("span", { class: "backs" }), html("b")),
      html("span", { class: "total" }, both && view.results.length && small(both) === both ? both : alone),
    ];
  });
  const held = node.querySelector(".held");
  if (!held || !hasChanged(held, count)) return;
  const [backs, figure] = /** @type {HTMLElement[]} */ ([...held.children]);
  held.classList.toggle("last-tile", count === 1);
  backs.style.setProperty("--tiles", String(Math.min(count, MOST_BACKS)));
  figure.textContent = String(count);
}
