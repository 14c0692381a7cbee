// Turns what happens to the template's own controls into events.
import { watchDialogs } from "../lib/dialogs.js";
import { byId, closest, find, onSubmit } from "../lib/dom.js";
import { followFrame } from "./draw/frame.js";
import { padCell } from "./state/cells.js";

/** @param {import("./types.js").Dispatch} dispatch */
export function listen(dispatch) {
  watchDialogs(dispatch);
  addEventListener("resize", () => dispatch({ type: "resized" }));
  byId("sheet-frame").addEventListener("scroll", followFrame);
  const sum = find("#sum", HTMLInputElement);
  sum.addEventListener("input", () => dispatch({ type: "typed", text: sum.value }));
  byId("keys").addEventListener("click", ({ target }) => {
    const key = closest(target, "[data-press]")?.dataset.press;
    if (key) dispatch({ type: "key-pressed", key });
  });
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const { name, value } = target;
    if (name === "entry") dispatch({ type: "entry-chosen", entry: value === "keys" ? "keys" : "tiles" });
    if (name === "size") dispatch({ type: "resized" });
    if (name === "sharing") dispatch({ type: "cell-set", cell: padCell("sharing"), value: value || null });
  });
  byId("went-out").addEventListener("click", () => dispatch({ type: "went-out" }));
  byId("did-not-play").addEventListener("click", () => dispatch({ type: "did-not-play" }));
  byId("take-over").addEventListener("click", () => dispatch({ type: "taken-over" }));
  const place = find("#place", HTMLSelectElement);
  place.addEventListener("change", () => dispatch({ type: "place-chosen", place: Number(place.value) }));
  byId("insist").addEventListener("click", () => dispatch({ type: "insisted" }));
  byId("end").addEventListener("click", () => dispatch({ type: "end-toggled" }));
  onSubmit("keypad-form", () => dispatch({ type: "saved" }));
  onSubmit("add-player", ({ name, start }) => dispatch({ type: "player-added", name, start: Number(start) }));
}
