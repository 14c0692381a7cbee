import { all } from "../lib/dom.js";
import { commonRunners } from "../lib/effects.js";
import { address } from "../lib/host.js";
import { createStore } from "../lib/store.js";
import { startPage } from "../page/start.js";
import { listenToPosition } from "../position/input.js";
import { draw } from "./draw.js";
import { initialState, reduce } from "./state.js";

/** @import { Runners } from "../lib/types.js" */
/** @import { Effect, Event, State } from "./types.js" */

/** @type {Runners<State, Event, Effect>} */
const runners = {
  ...commonRunners(),
  address({ id, stream }) {
    const url = new URL(address(`/puzzle/${id}`), location.href);
    for (const [name, value] of Object.entries(stream)) url.searchParams.set(name, value);
    history.replaceState(history.state, "", url);
  },
  focus: ({ on }) => all(on)[0]?.focus(),
};

startPage();
const state = initialState(location.pathname, location.search);
const { dispatch } = createStore({ state, reduce, draw, runners });
listenToPosition(dispatch);
dispatch({ type: "next" });
