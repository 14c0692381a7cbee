import { byId, closest, pageData } from "../lib/dom.js";
import { createStore } from "../lib/store.js";
import { startPage } from "../page/start.js";
import { listenToPosition } from "../position/input.js";
import { draw } from "./draw/page.js";
import { createRunners } from "./effects.js";
import { initialState, reduce } from "./state.js";

startPage();
const state = initialState(pageData("review-data"), location.search);
const { dispatch } = createStore({ state, reduce, draw, runners: createRunners() });
const numberIn = (/** @type {string} */ id) => Number(/** @type {HTMLInputElement} */ (byId(id)).value);
byId("round").addEventListener("change", () => dispatch({ type: "round-chosen", round: numberIn("round") }));
byId("seat").addEventListener("change", () => dispatch({ type: "seat-chosen", seat: numberIn("seat") }));
byId("step").addEventListener("input", () => dispatch({ type: "step-chosen", step: numberIn("step") }));
byId("stepping").addEventListener("click", () => dispatch({ type: "stepping-toggled" }));
byId("show-me").addEventListener("click", () => dispatch({ type: "answer-wanted" }));
byId("try-again").addEventListener("click", () => dispatch({ type: "try-again" }));
byId("controls").addEventListener("click", ({ target }) => {
  const by = Number(closest(target, "[data-by]")?.dataset.by);
  if (by) dispatch({ type: "stepped", by });
});
addEventListener("keydown", ({ key, defaultPrevented, altKey, metaKey }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const isTaken = defaultPrevented || altKey || metaKey || document.querySelector("dialog[open]");
  if (by && !isTaken) dispatch({ type: "stepped", by });
});
listenToPosition(dispatch);
dispatch({ type: "opened" });
