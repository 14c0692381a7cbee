import { byId, closest, pageData } from "../lib/dom.js";
import { createStore } from "../lib/store.js";
import { startPage } from "../page/start.js";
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
byId("table").addEventListener("click", ({ target }) => {
  const by = Number(closest(target, "[data-by]")?.dataset.by);
  const train = closest(target, "[data-train]")?.dataset.train;
  if (by) dispatch({ type: "stepped", by });
  if (train)
    dispatch({ type: "lane-tapped", train: train === "M" ? state.game.names.length : Number(train) });
});
addEventListener("keydown", ({ key }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !document.querySelector("dialog[open]")) dispatch({ type: "stepped", by });
});
addEventListener("resize", () => dispatch({ type: "resized" }));
document.addEventListener("settings", () => dispatch({ type: "resized" }));
dispatch({ type: "opened" });
