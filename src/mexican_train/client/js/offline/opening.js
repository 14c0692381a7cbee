// A pad that is begun with no connection, and opened on the server later.
import { ask } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { changesTo, keepChange } from "./changes.js";
import { viewKey } from "./keys.js";
import { copyOf } from "./pads.js";

const PATIENCE_MS = 5000;
/** Refusals after which it is worth asking again. */
export const PASSING = ["offline", "too-fast", "too-many-tables", "not-stored", "server-full"];

/** The form has a `key`, so sending it twice opens one pad. @param {string[][]} form */
export const askToOpen = (form) =>
  /** @type {Promise<import("../lib/types.js").Outcome<{id: string}>>} */ (
    ask("POST", "/pad", form, PATIENCE_MS)
  );

/** The server's id for each pad that was begun here. @returns {Record<string, string>} */
export const movedPads = () => recall("pad-moved", {});

/** Another tab may have had it opened already. @param {string} localId @returns {ReturnType<typeof askToOpen>} */
export async function openOnServer(localId) {
  const id = movedPads()[localId];
  return id ? { answer: { id } } : askToOpen(copyOf(localId)?.opening ?? []);
}

/** From here on the pad is kept under the server's id. @param {string} localId @param {string} padId */
export function moveCopy(localId, padId) {
  const copy = copyOf(localId);
  remember("pad-moved", { ...movedPads(), [localId]: padId });
  if (copy) remember(viewKey(padId), { ...copy, opening: undefined });
  for (const change of changesTo(localId)) {
    keepChange(padId, change.command.id, change);
    keepChange(localId, change.command.id, null);
  }
  remember(viewKey(localId), null);
}
