// Turns taps and keys on a position into events. state.js says how a page uses it.
import { all, byId, closest, ignoreDoubledKeys } from "../lib/dom.js";

/** @import { PositionEvent } from "./types.js" */

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {(event: PositionEvent) => void} dispatch */
export function listenToPosition(dispatch) {
  byId("board").addEventListener("click", ({ target }) => {
    const train = closest(target, "[data-train]")?.dataset.train;
    if (train) dispatch({ type: "lane-tapped", train });
  });
  byId("hand").addEventListener("click", ({ target, detail }) => {
    const tile = closest(target, "[data-tile]")?.dataset.tile;
    dispatch(tile ? { type: "tile-tapped", tile } : { type: "put-down" });
    // From the keyboard, the next step is to choose among the tile's places.
    if (detail === 0) all(".lane.target").at(-1)?.focus();
  });
  ignoreDoubledKeys();
  byId("table").addEventListener("keydown", (event) => useKey(event, dispatch));
  addEventListener("resize", () => dispatch({ type: "resized" }));
  document.addEventListener("settings", () => dispatch({ type: "resized" }));
}

/** Arrows move within the hand or among the lanes, and then mean nothing else. @param {KeyboardEvent} event @param {(event: PositionEvent) => void} dispatch */
function useKey(event, dispatch) {
  if (event.key === "Escape") {
    all(".slot[aria-pressed=true]")[0]?.focus();
    dispatch({ type: "put-down" });
  }
  const step = STEPS[event.key];
  const from = closest(event.target, ".slot, .lane");
  if (!step || !from || event.altKey || event.metaKey) return;
  event.preventDefault();
  const row = all([".slot", ".lane.target", ".lane"].find((kind) => from.matches(kind)) ?? "");
  row.at((row.indexOf(from) + step) % row.length)?.focus();
}
