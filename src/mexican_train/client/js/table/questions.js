// Questions about the state that several parts of the table ask.

import { tileName } from "../lib/tiles.js";
import { tilesIn } from "./arrangement.js";
import { isSlow, may, trainsFor } from "./notation.js";

/** @import { Loaded, State } from "./types.js" */

const BEAT_MS = { slow: 900, normal: 480, fast: 220 };

/** @param {State} state @returns {state is Loaded} */
export const isLoaded = (state) => state.view !== null;

/** How long a person at this pace needs to follow one move. @param {State} state */
export const beat = (state) => BEAT_MS[state.settings.pace];

/** @param {Loaded} state */
export const knocksAhead = (state) => state.knockAheadIn === state.view.round_number;

/** In a lesson the learner knocks, so that its text is read. @param {Loaded} state */
export const knocksByItself = (state) => state.settings.autoKnock && state.view.purpose !== "lesson";

/** @param {Loaded} state */
export const knocksUnasked = (state) => knocksByItself(state) || isSlow(state.view) || knocksAhead(state);

/** @param {Loaded} state */
export const laysAhead = (state) => state.layAheadIn === state.view.round_number;

/** A lesson speaks of raised tiles, so it has them. @param {Loaded} state */
export const helpGiven = (state) => (state.view.purpose === "lesson" ? "full" : state.settings.help);

/** Whether a tap on this tile plays it. With no help, finding its place is the person's job. @param {Loaded} state @param {string} tile */
export const playsAtOnce = (state, tile) =>
  state.view.options.take_back &&
  !state.settings.secondTap &&
  state.view.purpose !== "lesson" &&
  helpGiven(state) !== "none" &&
  trainsFor(state.view, tile).length === 1;

/** The draw or pass that this device makes by itself, since there is no choice. @param {Loaded} state */
export function forcedMove({ view, settings }) {
  const legal = view.round?.legal ?? [];
  if (legal.length !== 1 || isSlow(view) || view.purpose === "lesson") return null;
  if (legal[0].endsWith("draw")) return settings.autoForced ? "draw" : null;
  return legal[0].endsWith("pass") && (settings.autoForced || settings.help !== "none") ? "pass" : null;
}

/** The move that carries the plan on, if one does. @param {Loaded} state */
export function nextOfPlan({ view, arrangement }) {
  const [next] = tilesIn(arrangement, view, "train").map(tileName);
  if (!next) return may(view, "stop") ? "stop" : null;
  return trainsFor(view, next).length ? `play ${next} ${view.you}` : null;
}

/** The move of a hint that is drawn on the board. @param {State} state */
export const adviceShown = ({ hint, adviceAt, view }) =>
  hint && hint !== "thinking" && hint.position === view?.position ? hint.moves[adviceAt] : null;
