// The hand, and the tools for the tile that has been picked up.
import { all, byId, closest, html, keyed, placeChildren, redraw, setText } from "../dom.js";
import { t } from "../i18n.js";
import { drawTile, spoken, tileName } from "../tile.js";
import { announce } from "./announce.js";
import { flip, groupOf, nudge, place, regroup, tilesIn } from "./arrangement.js";
import { isMyTurn, trainsFor } from "./notation.js";
import { whyNot } from "./prompt.js";
import { change, state } from "./state.js";

/** @import { Group } from "./arrangement.js" */
/** @import { RoundView, TableView } from "../messages.js" */

/** @type {Group[]} */
export const GROUPS = ["train", "spares"];

/** @type {Record<string, (tile: string) => void>} */
const TOOLS = {
  earlier: (tile) => nudge(tile, -1),
  later: (tile) => nudge(tile, 1),
  flip,
  regroup,
};

const hand = byId("hand");

export const slotOf = keyed((tile) => html("button", { type: "button", class: "slot", "data-tile": tile }));

/** @param {TableView} view */
export function drawHand(view) {
  const { round } = view;
  hand.hidden = view.you === null || !round;
  byId("tools").hidden = state.chosen === null;
  if (!round) return;
  for (const group of GROUPS) {
    const node = byId(`group-${group}`);
    const slots = tilesIn(group).map((turned) => drawSlot(view, round, turned));
    placeChildren(node, [node.children[0], ...slots]);
    node.classList.toggle("empty", !slots.length);
  }
  // The hand is one stop for the Tab key. Arrow keys move within it.
  const slots = all("[data-tile]", hand);
  const stop =
    slots.find((slot) => slot === document.activeElement) ??
    slots.find((slot) => slot.dataset.tile === state.chosen) ??
    slots.find((slot) => "playable" in slot.dataset) ??
    slots[0];
  for (const slot of slots) slot.tabIndex = slot === stop ? 0 : -1;
  if (state.chosen)
    setText(byId("regroup"), groupOf(state.chosen) === "train" ? t("To Spares") : t("To My train"));
}

let revealedAt = 0;

/** A hand too big for its place first gets all the room that can be spared, and then scrolls. @param {TableView} view */
export function fitHand(view) {
  const overflows = () => hand.scrollHeight > hand.clientHeight + 2;
  const scrolled = hand.scrollTop;
  byId("table").classList.remove("crowded");
  byId("table").classList.toggle("crowded", overflows());
  hand.classList.toggle("scrolls", overflows());
  hand.scrollTop = scrolled;
  if (revealedAt === view.position) return;
  revealedAt = view.position;
  all("[data-playable]", hand)[0]?.scrollIntoView({ block: "nearest" });
}

/** @param {TableView} view @param {RoundView} round @param {string} turned */
function drawSlot(view, round, turned) {
  const tile = tileName(turned);
  const slot = slotOf(tile);
  const playable = trainsFor(view, tile).length > 0;
  const isNew = round.drawn.includes(tile);
  slot.toggleAttribute("data-playable", playable);
  slot.setAttribute("aria-pressed", String(state.chosen === tile));
  redraw(slot, [turned, playable, isNew], () => [
    drawTile(turned),
    spoken([turned, playable && t("playable"), isNew && t("new")].filter(Boolean).join(", ")),
    isNew && html("span", { class: "new", "aria-hidden": "true" }, t("new")),
  ]);
  return slot;
}

/** @param {string} tool @param {string} tile */
export function useTool(tool, tile) {
  TOOLS[tool](tile);
  const tiles = tilesIn(groupOf(tile));
  const index = tiles.map(tileName).indexOf(tile);
  const group = groupOf(tile) === "train" ? t("My train") : t("Spares");
  announce(t("{tile}: place {place} in {group}.", { tile: tiles[index], place: index + 1, group }));
}

export function putDown() {
  const { chosen } = state;
  const byKeyboard = document.activeElement?.matches(":focus-visible");
  change({ chosen: null, refusal: "" });
  if (chosen && byKeyboard) slotOf(chosen).focus();
}

/** @param {string} tile @param {boolean} byKeyboard */
function pickUp(tile, byKeyboard) {
  const { view } = state;
  if (!view?.round) return;
  if (tile === state.chosen && !byKeyboard) return flip(tile);
  change({ chosen: tile, refusal: "" });
  if (!trainsFor(view, tile).length) {
    if (isMyTurn(view)) announce(whyNot(view, tile));
  } else if (byKeyboard) all("[data-action=play]")[0]?.focus();
}

hand.addEventListener("click", ({ target, detail }) => {
  const tile = closest(target, "[data-tile]")?.dataset.tile;
  const group = GROUPS.find((each) => each === closest(target, "[data-group]")?.dataset.group);
  if (tile) pickUp(tile, detail === 0);
  else if (state.chosen && group && group !== groupOf(state.chosen)) place(state.chosen, group);
  else putDown();
});

byId("tools").addEventListener("click", ({ target }) => {
  const tool = closest(target, "[data-tool]")?.dataset.tool;
  if (tool === "put-down") putDown();
  else if (tool && state.chosen) useTool(tool, state.chosen);
});
