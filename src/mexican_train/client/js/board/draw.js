// The one board: the trains, a hand, and what the coach says of them. It knows nothing of the page's state.
import { all, byId, hasChanged, hideIf, html, keyed, placeChildren, redraw, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { doubleOf, tileName } from "../lib/tiles.js";
import { drawTileNames } from "../page/tile-names.js";
import { drawLaid, drawTile, spoken } from "../parts/tile.js";
import { fitFrame, lastFit } from "./fit.js";
import { drawLanes, MARKS } from "./lanes.js";

/** @import { Board, Hand, Held, Said } from "./types.js" */

/** Pips need large tiles, which a tablet has for this many trains. */
const PIPS = { screen: 700, trains: 7 };

/** It measures nothing, and draws for the last sizes, which seldom change. So the page is laid out once. @param {Board} board */
export function drawBoard({ trains, hand }) {
  // By the device and not by the tiles' size, so that neither a move nor a turn of the screen changes it.
  const isLarge = Math.min(screen.width, screen.height) >= PIPS.screen;
  document.body.classList.toggle("roomy", isLarge && trains.length <= PIPS.trains);
  hideIf("rack", !hand);
  drawHand(hand ?? { size: 0, train: [], spares: [], tally: [] });
  const guess = lastFit();
  if (guess) drawLanes(trains, guess);
}

/** Call it last, when all else on the page has been written. @param {Board} board */
export function fitBoard(board) {
  const guess = lastFit();
  const fit = fitFrame(board);
  if (fit !== guess) drawLanes(board.trains, fit);
  const hand = byId("hand");
  hand.classList.toggle("scrolls", hand.scrollHeight > hand.clientHeight + 2);
}

/** @param {Said | null} said */
export function drawSaid(said) {
  redraw(byId("said"), said, () => [
    said?.tag && html("span", { class: `tag ${said.tag.verdict}` }, said.tag.text),
    said && html("b", {}, said.title),
    said && html("p", {}, said.text),
  ]);
  drawTileNames(byId("said"));
}

/** The dialog of one train, from the hub to its end. @param {string} title @param {string} story @param {number} hub @param {string[]} tiles */
export function drawWholeTrain(title, story, hub, tiles) {
  setText(byId("train-title"), title);
  setText(byId("train-state"), story);
  redraw(byId("train-tiles"), [hub, tiles], () =>
    [doubleOf(hub), ...tiles].map((laid) => html("li", {}, drawLaid(laid), spoken(laid))),
  );
}

/** @param {string} tile */
export const slotOf = (tile) =>
  keyed(byId("hand"), tile, () => html("button", { type: "button", class: "slot", "data-tile": tile }));

/** @param {Hand} shown */
function drawHand(shown) {
  const [hand, tally] = [byId("hand"), byId("tally")];
  if (!hasChanged(hand, shown)) return;
  hand.classList.toggle("planned", shown.train.length > 0);
  tally.classList.toggle("open", Boolean(shown.tallyOpen));
  const [above, below] = shown.tally;
  redraw(tally, shown.tally, () => [html("b", {}, above), " ", html("span", {}, below)]);
  placeChildren(byId("group-train"), [...shown.train.map(drawSlot), tally]);
  placeChildren(byId("group-spares"), shown.spares.map(drawSlot));
  // The hand is one stop for the Tab key. Arrow keys move within it.
  const slots = all("[data-tile]", hand);
  const stop =
    slots.find((slot) => slot === document.activeElement) ??
    slots.find((slot) => slot.matches("[aria-pressed=true]")) ??
    slots.find((slot) => slot.matches(".lifted")) ??
    slots[0];
  for (const slot of slots) slot.tabIndex = slot === stop ? 0 : -1;
}

/** @param {Held} held */
function drawSlot(held) {
  const { turned, playable = false, lifted = false, isNew = false, chosen = false, leaving = false } = held;
  const slot = slotOf(tileName(turned));
  if (!hasChanged(slot, held)) return slot;
  slot.toggleAttribute("data-playable", playable);
  for (const [name, on] of Object.entries({ lifted, new: isNew, leaving })) slot.classList.toggle(name, on);
  for (const mark of MARKS) slot.classList.toggle(mark, mark === held.mark);
  slot.setAttribute("aria-pressed", String(chosen));
  if (slot.dataset.turned !== turned) slot.replaceChildren(drawTile(turned), spoken(""));
  slot.dataset.turned = turned;
  setText(slot.children[1], [turned, lifted && t("playable"), isNew && t("new")].filter(Boolean).join(", "));
  return slot;
}
