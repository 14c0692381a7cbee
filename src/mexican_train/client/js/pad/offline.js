// Catching up, on the page that the service worker keeps.
import { remember } from "../lib/storage.js";
import { viewKey } from "../offline/keys.js";
import { moveCopy, openOnServer, PASSING } from "../offline/opening.js";
import { copyOf } from "../offline/pads.js";

const LOOK_MS = 500;
const RETRY_MS = 3000;
const OF_A_BOOK_OR_A_DEAL = ["book", "hand", "save_as"];

/** Changing the page under somebody who is typing would lose their digits. @param {() => boolean} isReady @param {() => void} act */
export function whenIdle(isReady, act) {
  const timer = setInterval(() => {
    if (!isReady() || document.querySelector("dialog[open]")) return;
    clearInterval(timer);
    act();
  }, LOOK_MS);
}

/** Keep asking the server to open this pad, and then go to it. @param {string} localId @param {(text: string) => void} refused */
export function openWhenPossible(localId, refused) {
  async function attempt() {
    const { answer, refusal } = await openOnServer(localId);
    if (answer)
      whenIdle(
        () => true,
        () => {
          moveCopy(localId, answer.id);
          location.replace(`/p/${answer.id}`);
        },
      );
    else if (PASSING.includes(refusal.code)) setTimeout(attempt, RETRY_MS);
    else refused(refusal.text);
  }
  attempt();
  return {
    /** Without what the server may have refused. */
    plainly() {
      const copy = copyOf(localId);
      const opening = copy?.opening?.filter(([name]) => !OF_A_BOOK_OR_A_DEAL.includes(name));
      remember(viewKey(localId), { ...copy, opening });
      attempt();
    },
  };
}
