// The whole page, drawn from the state after every event. Each part touches only what has changed.

import { drawBoard, drawSaid, fitBoard } from "../../board/draw.js";
import { byId, hideIf, setText } from "../../lib/dom.js";
import { isLoaded } from "../questions.js";
import { boardOf, drawCover, drawTools, hintOf } from "./board.js";
import { drawActions, drawNotices } from "./buttons.js";
import { drawChat } from "./chat.js";
import { drawDialogs } from "./dialogs.js";
import { drawNews, drawNewsOnScreen } from "./news.js";
import { drawPeople } from "./people.js";
import { drawScores } from "./scores.js";
import { drawStation } from "./station.js";
import { drawStatus, tickCountdowns } from "./status.js";

/** @import { Dispatch, Loaded, State } from "../types.js" */

const TICK_MS = 250;

/** @param {State} state @param {Dispatch} dispatch */
export function draw(state, dispatch) {
  drawDialogs(state);
  if (!isLoaded(state)) {
    if (state.turnedAway) setText(byId("prompt"), state.turnedAway);
    return;
  }
  drawFrame(state);
  drawNotices(state, dispatch);
  drawTools(state);
  drawSaid(hintOf(state));
  drawCover(state);
  drawStatus(state);
  drawStation(state.view, state.view.round);
  drawScores(state);
  drawPeople(state, dispatch);
  drawChat(state, dispatch);
  drawNews(state);
  drawCoveredBar(state);
  const board = state.view.round && boardOf(state, state.view.round);
  if (board) drawBoard(board);
  // Removing a focused button makes the browser work out every style, so this is the last to write.
  drawActions(state, dispatch);
  if (!board || !showsTrains(state)) return;
  fitBoard(board);
  if (state.isScreen) drawNewsOnScreen(state);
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
