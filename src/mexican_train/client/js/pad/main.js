import { keepAwake } from "../lib/awake.js";
import { connect, newId } from "../lib/connection.js";
import { all, byId } from "../lib/dom.js";
import { createStore } from "../lib/store.js";
import { changesTo, watchChanges } from "../offline/changes.js";
import { movedPads } from "../offline/opening.js";
import { copyOf } from "../offline/pads.js";
import { keepOfflinePages } from "../offline/pages.js";
import { startPage } from "../page/start.js";
import { startCamera } from "../photo/camera.js";
import { draw } from "./draw/page.js";
import { createRunners, keepingFocus } from "./effects.js";
import { listen } from "./input.js";
import { openWhenPossible, whenIdle } from "./offline.js";
import { forThePad } from "./photo.js";
import { initialState, reduce } from "./state/reduce.js";

/** @import { Deliver } from "../lib/connection.js" */

/** The server's page has the link to share and the files. It is asked for once, since a slow line may bring the kept page again. */
const OWN_PAGE = "?online";

function start() {
  // The page that the service worker keeps is every pad's, and has no id of its own.
  const served = byId("pad").dataset.pad;
  const padId = served || location.pathname.match(/^\/p\/(\w+)/)?.[1] || location.hash.slice(1);
  const [copy, isUnopened] = [copyOf(padId), !served && !location.pathname.startsWith("/p/")];
  const moved = movedPads()[padId];
  if (isUnopened && !(copy?.opening || copy?.isGone)) return location.replace(moved ? `/p/${moved}` : "/");
  all("[data-picks]")[0].dataset.ofBook ||= copy?.book ?? "";
  const isSecondTry = location.search === OWN_PAGE;
  if (isSecondTry) history.replaceState(history.state, "", location.pathname);
  startPage(padId);
  keepAwake();
  /** @type {Deliver} */
  const deliver = isUnopened
    ? () => new Promise(() => {})
    : connect(`/p/${padId}/socket`, {
        message(message) {
          if (message.type === "pad") dispatch({ type: "view", view: message });
          else if (message.type === "refused")
            dispatch({ type: "turned-away", text: message.text, isGone: message.code === "no-such-table" });
        },
        lost: () => dispatch({ type: "connection-lost" }),
      });
  const opening = copy?.opening
    ? openWhenPossible(padId, (text) => dispatch({ type: "not-opened", text }))
    : null;
  const store = createStore({
    state: initialState(padId, newId(), changesTo(padId), copy?.view),
    reduce,
    draw: (state, dispatch) => keepingFocus(() => draw(state, dispatch)),
    runners: createRunners(deliver, () => opening?.plainly()),
  });
  const { dispatch } = store;
  listen(dispatch);
  startCamera(forThePad(store));
  watchChanges(padId, (id, change) => {
    // A pad that the server lacks loses a change only by being moved, and this page will follow.
    if (change || !isUnopened) dispatch({ type: "kept-elsewhere", id, change });
  });
  dispatch({ type: "started" });
  if (served) return keepOfflinePages();
  if (copy?.isGone) dispatch({ type: "turned-away", text: "", isGone: true });
  dispatch({ type: "connection-lost" });
  const isCaughtUp = () => store.state.online && !store.state.unsent.length;
  if (!isUnopened && !isSecondTry) whenIdle(isCaughtUp, () => location.replace(OWN_PAGE));
}

start();
