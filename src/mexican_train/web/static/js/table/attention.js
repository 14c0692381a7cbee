// Telling somebody who is looking elsewhere that it is their turn.
import { t } from "../i18n.js";
import { settings } from "../settings.js";
import { isMyTurn } from "./notation.js";
import { sound } from "./sound.js";

/** @import { TableView } from "../messages.js" */

const TITLE = document.title;

let wasMyTurn = false;
/** @type {string | null | undefined} */
let knownRematch;
/** @type {Notification | null} */
let notification = null;

/** @param {TableView} view */
export function signalTurn(view) {
  if (knownRematch === null && view.rematch && view.you !== null) {
    document.title = `${t("Rematch")} · ${TITLE}`;
    sound("turn");
  }
  knownRematch = view.rematch;
  if (isMyTurn(view) === wasMyTurn) return;
  wasMyTurn = !wasMyTurn;
  document.title = wasMyTurn ? `${t("Your turn")} · ${TITLE}` : TITLE;
  notification?.close();
  if (!wasMyTurn || view.round?.took_back === view.you) return;
  sound("turn");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  if (settings.notify && document.hidden) notify();
}

function notify() {
  try {
    notification = new Notification(t("Your turn"), { body: TITLE, tag: location.pathname });
    notification.onclick = () => focus();
  } catch {
    // Some phones let only a service worker notify.
  }
}
