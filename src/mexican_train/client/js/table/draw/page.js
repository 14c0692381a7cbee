// The whole page, drawn from the state after every event. Each part touches only what has changed.
import { byId, hideIf, setText } from "../../lib/dom.js";
import { isLoaded } from "../questions.js";
import { drawActions, drawNotices } from "./buttons.js";
import { drawChat } from "./chat.js";
import { drawDialogs } from "./dialogs.js";
import { fitTable, lastFit } from "./fit.js";
import { drawCover, drawHand, noteScrolling } from "./hand.js";
import { drawLanes } from "./lanes.js";
import { drawNews, drawNewsOnScreen } from "./news.js";
import { drawPeople } from "./people.js";
import { drawScores } from "./scores.js";
import { drawStation } from "./station.js";
import { drawStatus, tickCountdowns } from "./status.js";

/** @import { Dispatch, Loaded, State } from "../types.js" */

const TICK_MS = 250;
/** Pips need large tiles, which a tablet has for this many players. */
const PIPS = { screen: 700, seats: 6 };

/** @param {State} state @param {Dispatch} dispatch */
export function draw(state, dispatch) {
  drawDialogs(state, dispatch);
  if (!isLoaded(state)) {
    if (state.turnedAway) setText(byId("prompt"), state.turnedAway);
    return;
  }
  drawFrame(state);
  drawNotices(state, dispatch);
  drawHand(state);
  drawCover(state);
  drawStatus(state);
  drawStation(state.view, state.view.round);
  drawScores(state);
  drawPeople(state, dispatch);
  drawChat(state, dispatch);
  drawNews(state);
  drawCoveredBar(state);
  const round = showsTrains(state) && state.view.round;
  // The sizes seldom change. Drawing for the last ones first lets the browser lay the page out once.
  const guess = lastFit();
  if (round && guess) drawLanes(state, round, guess);
  // Removing a focused button makes the browser work out every style, so this is the last to write.
  drawActions(state, dispatch);
  if (!round) return;
  drawLanes(state, round, fitTable(state));
  if (state.isScreen) drawNewsOnScreen(state);
  noteScrolling();
}

/** The one thing that changes on screen with no change of state. */
export const keepDrawn = () => setInterval(tickCountdowns, TICK_MS);

/** @param {Loaded} state */
const showsTrains = ({ view, lookingAtTable }) =>
  view.phase === "playing" || (lookingAtTable && view.round !== null);

/** @param {Loaded} state */
function drawFrame(state) {
  const { view } = state;
  const table = byId("table");
  const showing = view.phase === "lobby" ? "lobby" : showsTrains(state) ? "trains" : "summary";
  if (table.dataset.showing !== showing) table.dataset.showing = showing;
  if (table.dataset.position !== String(view.position)) table.dataset.position = String(view.position);
  table.classList.toggle("watching", view.you === null);
  table.classList.toggle("lesson", view.guide !== null);
  table.setAttribute("aria-busy", String(state.moving));
  // By the device and not by the tiles' size, so that neither a move nor a turn of the screen changes it.
  const isLarge = Math.min(screen.width, screen.height) >= PIPS.screen;
  document.body.classList.toggle("roomy", isLarge && view.seats.length <= PIPS.seats);
}

/** On a phone a notice or a tile's tools lie over the bar, and the menu has the buttons that they hide. @param {Loaded} state */
function drawCoveredBar(state) {
  const hasTools = !byId("tools").hidden && state.view.guide === null;
  const isCovered = showsTrains(state) && (hasTools || byId("notices").hasChildNodes());
  byId("bar").classList.toggle("covered", isCovered);
  // Somebody may be away for hours, and that is when the others talk.
  const leavesChat =
    !byId("chat-button").hidden && byId("notices").querySelector(".notice:not(.long)") !== null;
  byId("bar").classList.toggle("with-chat", leavesChat);
  byId("notices").classList.toggle("with-chat", leavesChat);
  hideIf("scores-in-menu", !isCovered);
  hideIf("chat-in-menu", !isCovered || byId("chat-button").hasAttribute("hidden"));
}
