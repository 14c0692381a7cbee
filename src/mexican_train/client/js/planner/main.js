import { byId, find } from "../lib/dom.js";
import { commonRunners } from "../lib/effects.js";
import { t, tn } from "../lib/i18n.js";
import { recall } from "../lib/storage.js";
import { createStore } from "../lib/store.js";
import { startPage } from "../page/start.js";
import { startCamera } from "../photo/camera.js";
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
startCamera({
  // The number that a train needs may not be the hub's, so its double may well be in the hand.
  purpose: () => ({ title: t("Your tiles"), set: Number(set.value), hub: null }),
  label: ({ length }) => tn("Use {count} tile", "Use {count} tiles", length),
  done: (tiles) => tiles && dispatch({ type: "photographed", tiles }),
});
dispatch({ type: "set-chosen", set: state.set });
