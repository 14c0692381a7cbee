// The hand, and the tools for the tile that has been picked up.
import { all, byId, hasChanged, hideIf, html, keyed, placeChildren, redraw, setText } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { pipsOf, tileName } from "../../lib/tiles.js";
import { drawFace } from "../../parts/face.js";
import { drawTile, spoken } from "../../parts/tile.js";
import { GROUPS, groupOf, tilesIn } from "../arrangement.js";
import { isMyTurn, legalMoves, nextAtThisDevice } from "../notation.js";
import { helpGiven, playsAtOnce } from "../questions.js";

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
  hideIf("hand", view.covered);
  hideIf("rack", view.you === null || !round);
  hideIf("tools", chosen === null || (state.moving && playsAtOnce(state, chosen)));
  const leaving = state.moving && chosen ? slotOf(chosen) : null;
  for (const slot of all(".slot", hand)) slot.classList.toggle("leaving", slot === leaving);
  if (round) drawTally(state);
  const shown = [round?.hand, round?.legal, round?.drawn, view.you, chosen, arrangement, helpGiven(state)];
  if (!round || !hasChanged(hand, shown)) return;
  const playable = new Set(legalMoves(view).map((move) => move.tile));
  for (const group of GROUPS) {
    const node = byId(`group-${group}`);
    const tiles = tilesIn(arrangement, view, group);
    const slots = tiles.map((turned) => drawSlot(state, round, turned, playable.has(tileName(turned))));
    placeChildren(node, group === "train" ? [...slots, byId("tally")] : slots);
  }
  // The hand is one stop for the Tab key. Arrow keys move within it.
  const slots = all("[data-tile]", hand);
  const stop =
    slots.find((slot) => slot === document.activeElement) ??
    slots.find((slot) => slot.dataset.tile === chosen) ??
    slots.find((slot) => slot.matches(".lifted")) ??
    slots[0];
  for (const slot of slots) slot.tabIndex = slot === stop ? 0 : -1;
  if (chosen)
    setText(byId("regroup"), groupOf(arrangement, chosen) === "train" ? t("To Spares") : t("To My train"));
}

/** What the hand would cost. It also ends the plan, and takes a tile that is to join it. @param {Loaded} state */
function drawTally({ view, chosen, arrangement, moving }) {
  const [train, spares] = GROUPS.map((group) => tilesIn(arrangement, view, group));
  const cost = (/** @type {string[]} */ tiles) =>
    tiles.reduce((sum, tile) => sum + (view.rules.tile_points[tileName(tile)] ?? pipsOf(tile)), 0);
  const isOpen =
    chosen !== null && !moving && view.purpose !== "lesson" && groupOf(arrangement, chosen) === "spares";
  const points = tn("{count} point", "{count} points", cost(spares));
  const lines = isOpen
    ? ["+", t("My train")]
    : train.length
      ? [t("Train {points}", { points: cost(train) }), t("Spare {points}", { points: cost(spares) })]
      : [t("In hand"), points];
  byId("hand").classList.toggle("planned", train.length > 0);
  byId("tally").classList.toggle("open", isOpen);
  redraw(byId("tally"), lines, () => [html("b", {}, lines[0]), " ", html("span", {}, lines[1])]);
}

/** Whose turn it is, in place of a shared device's hand. @param {Loaded} state */
export function drawCover({ view }) {
  const cover = byId("cover");
  hideIf("cover", !view.covered);
  const next = view.covered ? nextAtThisDevice(view) : null;
  const waits = next !== null && isMyTurn(view);
  redraw(cover, [view.seats[next ?? -1], waits], () => {
    if (next === null) return [];
    const { name } = view.seats[next];
    return [
      drawFace(view.seats[next]),
      html(
        "p",
        {},
        html("b", {}, waits ? t("{name}’s turn", { name }) : t("{name} is next", { name })),
        t("The tiles stay hidden until {name} taps.", { name }),
      ),
    ];
  });
}

export function noteScrolling() {
  const hand = byId("hand");
  hand.classList.toggle("scrolls", hand.scrollHeight > hand.clientHeight + 2);
}

/** @param {Loaded} state @param {RoundView} round @param {string} turned @param {boolean} playable */
function drawSlot(state, round, turned, playable) {
  const tile = tileName(turned);
  const slot = slotOf(tile);
  const lifted = playable && helpGiven(state) === "full";
  const isNew = round.drawn.includes(tile);
  if (!hasChanged(slot, [turned, playable, lifted, isNew, state.chosen === tile])) return slot;
  slot.toggleAttribute("data-playable", playable);
  slot.classList.toggle("lifted", lifted);
  slot.classList.toggle("new", isNew);
  slot.setAttribute("aria-pressed", String(state.chosen === tile));
  if (slot.dataset.turned !== turned) slot.replaceChildren(drawTile(turned), spoken(""));
  slot.dataset.turned = turned;
  setText(slot.children[1], [turned, lifted && t("playable"), isNew && t("new")].filter(Boolean).join(", "));
  return slot;
}
