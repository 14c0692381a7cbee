import { keepAwake } from "../lib/awake.js";
import { watchDialogs } from "../lib/dialogs.js";
import { all, byId, onSubmit, pageData } from "../lib/dom.js";
import { commonRunners } from "../lib/effects.js";
import { t, tn } from "../lib/i18n.js";
import { recall } from "../lib/storage.js";
import { createStore } from "../lib/store.js";
import { startPage } from "../page/start.js";
import { startCamera } from "../photo/camera.js";
import { listenToPosition } from "../position/input.js";
import { field } from "./dialogs.js";
import { draw } from "./draw.js";
import { initialState, reduce, STORAGE_KEY } from "./state.js";

/** @import { Event } from "./types.js" */

/** The tiles of the largest set. */
const MOST = 190;

/** @type {Record<string, Event>} */
const BUTTONS = {
  aside: { type: "aside-pressed" },
  go: { type: "go-pressed" },
  clear: { type: "cleared" },
  "next-lane": { type: "lane-stepped" },
  "new-round": { type: "round-begun" },
};
/** @type {Record<string, (changed: HTMLInputElement) => Event>} */
const FIELDS = {
  typed: () => ({ type: "text-sent" }),
  rules: ({ value }) => ({ type: "rules-chosen", rules: value }),
  set: ({ value }) => ({ type: "set-chosen", set: Number(value) }),
  players: ({ value }) => ({ type: "players-chosen", players: Number(value) }),
  guess: ({ checked }) => ({
    type: "boneyard-told",
    count: checked ? null : Number(field("boneyard").value),
  }),
  double: ({ checked }) => ({ type: "double-told", open: checked }),
  marker: ({ checked }) => ({ type: "marker-told", marker: checked }),
  "so-far": ({ value }) => ({ type: "so-far-told", soFar: /** @type {any} */ (value) }),
  anywhere: ({ checked }) => ({ type: "anywhere-chosen", anywhere: checked }),
};
/** @type {Record<string, "count-told" | "boneyard-told">} */
const COUNTERS = { count: "count-told", boneyard: "boneyard-told" };

startPage();
keepAwake();
const state = initialState(recall(STORAGE_KEY, {}), pageData("first-facts"));
const store = createStore({ state, reduce, draw, runners: commonRunners() });
const { dispatch } = store;

for (const [id, event] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => dispatch(event));
for (const [id, eventOf] of Object.entries(FIELDS))
  byId(id).addEventListener("change", () => dispatch(eventOf(field(id))));
for (const [id, type] of Object.entries(COUNTERS)) {
  const counter = field(id);
  const tell = (by = 0) => {
    if (/^\d+$/.test(counter.value))
      dispatch({ type, count: Math.max(0, Math.min(Number(counter.value) + by, MOST)) });
  };
  counter.addEventListener("input", () => tell());
  counter.addEventListener("focus", () => counter.select());
  // What was no number gives way to the last that was.
  counter.addEventListener("blur", () => dispatch({ type: "resized" }));
  for (const step of all(`[data-counts=${id}]`))
    step.addEventListener("click", () => {
      counter.blur();
      tell(Number(step.dataset.by));
    });
}
byId("typed").addEventListener("input", () => dispatch({ type: "typed", text: field("typed").value }));
onSubmit("typing", () => dispatch({ type: "text-sent" }));
listenToPosition((event) => {
  if (event.type !== "put-down" && event.type !== "move-chosen") dispatch(event);
});
watchDialogs(dispatch);
startCamera({
  // The hub may not have been chosen yet, so its double may well be in the hand.
  purpose: () => ({ title: t("Your tiles"), set: store.state.set, hub: null }),
  label: ({ length }) => tn("Use {count} tile", "Use {count} tiles", length),
  done: (tiles) => tiles && dispatch({ type: "photographed", tiles }),
});
dispatch({ type: "started" });
