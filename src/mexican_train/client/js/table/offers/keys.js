// What each key of the keyboard help does.
import { tilesIn } from "../arrangement.js";
import { isLoaded } from "../questions.js";
import { whatToDo } from "../words/prompt.js";
import { handStory, latestNews, trainStory } from "../words/story.js";
import { actionsFor } from "./actions.js";

/** @import { RoundView } from "../../messages.js" */
/** @import { Event, Loaded, Row, State, Tool } from "../types.js" */

/** @type {Record<string, string>} */
const ACTIONS = {
  d: "draw",
  p: "pass",
  k: "knock",
  s: "stop",
  u: "take-back",
  a: "arrange",
  i: "hint",
  o: "sort",
  t: "lay",
};
/** @type {Record<string, Tool>} */
const TOOLS = { f: "flip", m: "regroup", arrowleft: "earlier", arrowright: "later" };
/** @type {Record<string, number>} */
const STEPS = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 };

/** @type {Record<string, (state: Loaded, round: RoundView) => string>} */
const READINGS = {
  h: ({ arrangement, view }) =>
    handStory(tilesIn(arrangement, view, "train"), tilesIn(arrangement, view, "spares")),
  e: ({ view }, round) => round.trains.map((train) => trainStory(view, round, train)).join(" "),
  l: (state, round) => [...latestNews(state.view, round), whatToDo(state)].join(" "),
};

/**
 * @param {State} state
 * @param {{key: string, shift?: boolean, tile?: string, row?: Row, focusShows?: boolean}} press
 *   with the tile and the row that have the focus
 * @returns {Event[] | null} null leaves the key to the browser
 */
export function eventsForKey(state, { key: typed, shift, tile: focused, row, focusShows = false }) {
  if (!isLoaded(state) || !state.view.round) return null;
  const [key, tile] = [typed.toLowerCase(), focused ?? state.chosen];
  if (key === "escape") return [{ type: "put-down", byKeyboard: focusShows }];
  if (key in STEPS && !shift && row) return [{ type: "focus-moved", among: row, step: STEPS[key] }];
  if (key.length === 1 && !state.settings.keys) return null;
  if (key in TOOLS && tile && (shift || key.length === 1))
    return [{ type: "tool-used", tool: TOOLS[key], tile }];
  if (key in ACTIONS)
    return actionsFor(state).flatMap((action) => (action.key === ACTIONS[key] && action.event) || []);
  if (key in READINGS) return [{ type: "read-out", text: READINGS[key](state, state.view.round) }];
  if (key === "n") return [{ type: "focus-moved", among: "playable", step: 1 }];
  return key === "?" ? [{ type: "open-dialog", id: "keys" }] : null;
}
