// Questions about the state that several parts of the table ask.

import { isSlow } from "./notation.js";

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
