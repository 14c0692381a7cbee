import { startDialogs } from "../lib/dialogs.js";
import { startBooks } from "./books.js";
import { startForms } from "./forms.js";
import { startMembers } from "./members.js";
import { startProfile } from "./profile.js";
import { keepSubscribed } from "./push.js";
import { startSettings } from "./settings.js";
import { startSharing } from "./sharing.js";
import { startTileNames } from "./tile-names.js";
import { watchUnsent } from "./unsent.js";

/** What every page does. */
export function startPage(ownPad = "") {
  startBooks();
  startDialogs();
  startSharing();
  startForms();
  startMembers();
  startTileNames();
  startProfile();
  keepSubscribed();
  watchUnsent(ownPad);
  // A page restored by the Back button would list games as they were.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && /^\/($|me$|daily$|book\/\w+$)/.test(location.pathname)) location.reload();
  });
  return startSettings();
}
