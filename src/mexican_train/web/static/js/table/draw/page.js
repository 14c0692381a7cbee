// The whole page, drawn from the state after every event. Each part touches only what has changed.
import { byId, setText } from "../../lib/dom.js";
import { isLoaded } from "../questions.js";
import { drawActions, drawNotices } from "./buttons.js";
import { drawChat } from "./chat.js";
import { drawDialogs } from "./dialogs.js";
import { drawHand, fitHand } from "./hand.js";
import { drawLanes, fitLanes } from "./lanes.js";
import { drawPeople } from "./people.js";
import { drawScores } from "./scores.js";
import { drawStatus, tickCountdowns } from "./status.js";

/** @import { Dispatch, Loaded, State } from "../types.js" */

const TICK_MS = 250;

/** @param {State} state @param {Dispatch} dispatch */
export function draw(state, dispatch) {
  drawDialogs(state, dispatch);
  if (!isLoaded(state)) {
    if (state.turnedAway) setText(byId("prompt"), state.turnedAway);
    return;
  }
  drawFrame(state);
  drawNotices(state, dispatch);
  drawLanes(state);
  drawHand(state);
  drawActions(state, dispatch);
  drawStatus(state);
  drawScores(state);
  drawPeople(state, dispatch);
  drawChat(state, dispatch);
  // These measure, so they come last.
  fitHand();
  fitLanes();
}

/** The two things that change on screen with no change of state. */
export function keepDrawn() {
  setInterval(tickCountdowns, TICK_MS);
  new ResizeObserver(fitLanes).observe(byId("yard"));
}

/** @param {Loaded} state */
function drawFrame({ view, lookingAtTable, moving }) {
  const trains = view.phase === "playing" || (lookingAtTable && view.round);
  const table = byId("table");
  table.dataset.showing = view.phase === "lobby" ? "lobby" : trains ? "trains" : "summary";
  table.dataset.position = String(view.position);
  table.classList.toggle("watching", view.you === null);
  table.classList.toggle("lesson", view.guide !== null);
  table.ariaBusy = String(moving);
  setText(byId("guide"), view.guide ?? "");
}
