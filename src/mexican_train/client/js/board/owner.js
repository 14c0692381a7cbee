// Who a train belongs to: a face, a name, a rack of face-down tiles, and the total.
import { hasChanged, html, icon, redraw } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { drawFace } from "../parts/face.js";
import { nameWithin } from "../parts/name.js";

/** @import { Owner, Room } from "./types.js" */

const MOST_BACKS = 20;
/** What the face takes of the owner's width, in units of the type size. It mirrors lanes.css. */
const FACE = { roomy: 3.7, star: 3.3, snug: 3, stacked: 3, tight: 0.3 };

/** @param {Element} node @param {Owner | null} owner @param {Room} room */
export function drawOwner(node, owner, { style, who, font }) {
  const within = (/** @type {string} */ text, size = font, face = FACE[style]) =>
    nameWithin(text, who - font * face, size);
  redraw(node, [{ ...owner, held: 0 }, style, who, font], () => {
    if (!owner) {
      const beside = style === "roomy" || style === "stacked" ? FACE.roomy : 0.3;
      return [icon("engine"), html("b", { class: "name" }, within(t("Mexican"), font, beside))];
    }
    const small = (/** @type {string} */ text) =>
      within(text, font * 0.8, style === "tight" ? 2.2 : FACE[style]);
    const { captions } = owner;
    return [
      drawFace(owner),
      owner.absent && html("span", { class: "absent" }, icon(owner.absent)),
      html("b", { class: "name" }, within(owner.called)),
      html("span", { class: "held" }, html("span", { class: "backs" }), html("b")),
      html(
        "span",
        { class: "total" },
        captions.find((text) => small(text) === text) ?? small(captions.at(-1) ?? ""),
      ),
    ];
  });
  const count = owner?.held ?? 0;
  const held = node.querySelector(".held");
  if (!held || !hasChanged(held, count)) return;
  const [backs, figure] = /** @type {HTMLElement[]} */ ([...held.children]);
  held.classList.toggle("last-tile", count === 1);
  backs.style.setProperty("--tiles", String(Math.min(count, MOST_BACKS)));
  figure.textContent = String(count);
}
