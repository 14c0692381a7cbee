import { startDialogs } from "../lib/dialogs.js";
import { ON_DEVICE } from "../lib/host.js";
import { startBooks } from "./books.js";
import { startDownloads } from "./downloads.js";
import { startForms } from "./forms.js";
import { startMembers } from "./members.js";
import { startProfile } from "./profile.js";
import { keepSubscribed } from "./push.js";
import { startSettings } from "./settings.js";
import { startSharing } from "./sharing.js";
import { startTileNames } from "./tile-names.js";
import { watchUnsent } from "./unsent.js";

/** A page that comes back into view, or by the Back button, would list games as they were. */
function keepFresh() {
  let isFilledIn = false;
  addEventListener("input", ({ target }) => {
    isFilledIn ||= target instanceof HTMLInputElement && target.type === "text";
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", () => {
    const isInUse = isFilledIn || document.querySelector("dialog[open], [data-of-form], #code:focus");
    if (!document.hidden && navigator.onLine && !isInUse) location.reload();
  });
}

/** What every page does. */
export function startPage(ownPad = "") {
  startBooks();
  startDialogs();
  startSharing();
  startForms();
  startMembers();
  startTileNames();
  if (ON_DEVICE) return startSettings();
  startDownloads();
  startProfile();
  keepSubscribed();
  watchUnsent(ownPad);
  if (/^\/($|me$|daily$|score$|book\/\w+$)/.test(location.pathname)) keepFresh();
  return startSettings();
}
