import { connect, newId } from "../lib/connection.js";
import { byId } from "../lib/dom.js";
import { recall } from "../lib/storage.js";
import { createStore } from "../lib/store.js";
import { startPage } from "../page/start.js";
import { draw } from "./draw/page.js";
import { createRunners, keepingFocus } from "./effects.js";
import { listen } from "./input.js";
import { storageKey } from "./state/changes.js";
import { initialState, reduce } from "./state/reduce.js";

function start() {
  startPage();
  const padId = byId("pad").dataset.pad ?? "";
  const deliver = connect(`/p/${padId}/socket`, {
    message(message) {
      if (message.type === "pad") dispatch({ type: "view", view: message });
      else if (message.type === "refused") dispatch({ type: "turned-away", text: message.text });
    },
    lost: () => dispatch({ type: "connection-lost" }),
  });
  const { dispatch } = createStore({
    state: initialState(padId, newId(), recall(storageKey(padId), {})),
    reduce,
    draw: (state, dispatch) => keepingFocus(() => draw(state, dispatch)),
    runners: createRunners(deliver),
  });
  listen(dispatch);
  dispatch({ type: "started" });
}

start();
