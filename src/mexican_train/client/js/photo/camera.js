// Tiles from a photo, in the dialog of photo.html. It has a store of its own, and the page hears only the end.
import { closeDialogs, openDialog, watchDialogs } from "../lib/dialogs.js";
import { all, byId, closest, find } from "../lib/dom.js";
import { createStore } from "../lib/store.js";
import { countIn, getReady } from "./counting.js";
import { draw } from "./draw.js";
import { initialState, reduce } from "./state.js";

/** @import { Event, Runners, Source, User } from "./types.js" */

/** @param {Source} source */
const inputOf = (source) => find(`#photo-${source}`, HTMLInputElement);

/** @param {User} user */
export function startCamera({ purpose, label, done }) {
  /** @type {File | undefined} */
  let file;
  /** @type {AbortController | undefined} */
  let latest;

  /** @type {Runners} */
  const runners = {
    "open-dialog": () => openDialog("photo"),
    pick: ({ source }) => inputOf(source).click(),
    async count(game, { dispatch }) {
      latest?.abort();
      const own = new AbortController();
      latest = own;
      const tell = (/** @type {Event} */ event) => latest === own && dispatch(event);
      const outcome =
        file && (await countIn(file, game, own, (picture) => tell({ type: "shrunk", picture })));
      if (outcome) tell({ type: "counted", ...outcome });
    },
    focus({ key }) {
      byId("photo-tiles").scrollTop = 0;
      (all(`#photo [data-key="${key}"]`)[0] ?? all("#photo-actions button")[0]).focus();
    },
    finish({ tiles }) {
      latest?.abort();
      [latest, file] = [undefined, undefined];
      if (tiles) closeDialogs();
      done(tiles);
    },
  };
  const store = createStore({
    state: initialState(),
    reduce,
    draw: (state, dispatch) => draw(state, dispatch, label),
    runners,
  });
  const { dispatch } = store;
  watchDialogs(dispatch);
  // Closing while a tile is being chosen means "never mind", and must not lose the photo and its corrections.
  const stepBack = (/** @type {globalThis.Event} */ event) => {
    if (store.state.editing === null || !event.cancelable) return;
    event.preventDefault();
    event.stopPropagation();
    dispatch({ type: "edited", at: null });
  };
  const dialog = byId("photo");
  dialog.addEventListener("cancel", (event) => event.target === dialog && stepBack(event));
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && stepBack(event));
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || closest(event.target, "[data-closes]")) stepBack(event);
  });
  byId("camera").addEventListener("click", getReady, { once: true });
  byId("camera").addEventListener("click", () => {
    const wanted = purpose();
    if (wanted) dispatch({ type: "opened", purpose: wanted });
  });
  for (const input of [inputOf("camera"), inputOf("files")])
    input.addEventListener("change", () => {
      const chosen = input.files?.[0];
      input.value = ""; // Or the same picture could not be chosen twice.
      if (!chosen || !store.state.purpose) return;
      file = chosen;
      dispatch({ type: "photo-taken" });
    });
  document.addEventListener("host-photos", (event) =>
    dispatch({ type: "downloaded", progress: /** @type {CustomEvent} */ (event).detail }),
  );
}
