// A pad that is begun with no connection, and opened on the server later.
import { ask } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { changesKey, viewKey } from "./keys.js";
import { copyOf } from "./pads.js";

const PATIENCE_MS = 5000;

/** The form has a `key`, so sending it twice opens one pad. @param {string[][]} form */
export const askToOpen = (form) =>
  /** @type {Promise<import("../lib/types.js").Outcome<{id: string}>>} */ (
    ask("POST", "/pad", form, PATIENCE_MS)
  );

/** From here on the pad is kept under the server's id. @param {string} localId @param {string} padId */
export function moveCopy(localId, padId) {
  const copy = copyOf(localId);
  if (!copy) return;
  remember(viewKey(padId), { ...copy, opening: undefined });
  remember(changesKey(padId), recall(changesKey(localId), null));
  remember("pad-moved", { [localId]: padId });
  for (const key of [viewKey, changesKey]) remember(key(localId), null);
}
