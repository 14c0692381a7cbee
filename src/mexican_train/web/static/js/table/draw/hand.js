// The hand, and the tools for the tile that has been picked up.
import { all, byId, html, keyed, placeChildren, redraw, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { tileName } from "../../lib/tiles.js";
import { drawTile, spoken } from "../../parts/tile.js";
import { GROUPS, groupOf, tilesIn } from "../arrangement.js";
import { trainsFor } from "../notation.js";

/** @import { RoundView } from "../../messages.js" */
/** @import { Loaded } from "../types.js" */

/** @param {string} tile */
export const slotOf = (tile) =>
  keyed(byId("hand"), tile, () => html("button", { type: "button", class: "slot", "data-tile": tile }));

/** @param {Loaded} state */
export function drawHand(state) {
  const { view, chosen, arrangement } = state;
  const hand = byId("hand");
  const { round } = view;
  hand.hidden = view.you === null || !round;
  byId("tools").hidden = chosen === null;
  if (!round) return;
  for (const group of GROUPS) {
    const node = byId(`group-${group}`);
    const slots = tilesIn(arrangement, view, group).map((turned) => drawSlot(state, round, turned));
    placeChildren(node, [node.children[0], ...slots]);
    node.classList.toggle("empty", !slots.length);
  }
  // The hand is one stop for the Tab key. Arrow keys move within it.
  const slots = all("[data-tile]", hand);
  const stop =
    slots.find((slot) => slot === document.activeElement) ??
    slots.find((slot) => slot.dataset.tile === chosen) ??
    slots.find((slot) => "playable" in slot.dataset) ??
    slots[0];
  for (const slot of slots) slot.tabIndex = slot === stop ? 0 : -1;
  if (chosen)
    setText(byId("regroup"), groupOf(arrangement, chosen) === "train" ? t("To Spares") : t("To My train"));
}

/** A hand too big for its place first gets all the room that can be spared, and then scrolls. */
export function fitHand() {
  const hand = byId("hand");
  const overflows = () => hand.scrollHeight > hand.clientHeight + 2;
  const scrolled = hand.scrollTop;
  byId("table").classList.remove("crowded");
  byId("table").classList.toggle("crowded", overflows());
  hand.classList.toggle("scrolls", overflows());
  hand.scrollTop = scrolled;
}

/** @param {Loaded} state @param {RoundView} round @param {string} turned */
function drawSlot({ view, chosen }, round, turned) {
  const tile = tileName(turned);
  const slot = slotOf(tile);
  const playable = trainsFor(view, tile).length > 0;
  const isNew = round.drawn.includes(tile);
  slot.toggleAttribute("data-playable", playable);
  slot.setAttribute("aria-pressed", String(chosen === tile));
  redraw(slot, [turned, playable, isNew], () => [
    drawTile(turned),
    spoken([turned, playable && t("playable"), isNew && t("new")].filter(Boolean).join(", ")),
    isNew && html("span", { class: "new", "aria-hidden": "true" }, t("new")),
  ]);
  return slot;
}
