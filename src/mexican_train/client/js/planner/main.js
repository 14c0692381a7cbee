import { byId, find } from "../lib/dom.js";
import { commonRunners } from "../lib/effects.js";
import { recall } from "../lib/storage.js";
import { createStore } from "../lib/store.js";
import { startPage } from "../page/start.js";
import { draw } from "./draw.js";
import { initialState, reduce, STORAGE_KEY } from "./state.js";

startPage();
const [text, set] = [find("#tiles", HTMLTextAreaElement), find("#set", HTMLSelectElement)];
const kept = initialState(recall(STORAGE_KEY, {}));
const state = { ...kept, text: text.value || kept.text };
const { dispatch } = createStore({ state, reduce, draw, runners: commonRunners() });
set.addEventListener("change", () => dispatch({ type: "set-chosen", set: set.value }));
text.addEventListener("input", () => dispatch({ type: "typed", text: text.value }));
byId("clear").addEventListener("click", () => dispatch({ type: "cleared" }));
dispatch({ type: "set-chosen", set: state.set });
