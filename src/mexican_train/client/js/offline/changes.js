// The changes to a pad that the server has not confirmed, or has refused.
import { recall, remember, rememberedKeys } from "../lib/storage.js";
import { CHANGES, changeKey } from "./keys.js";

/** @import { Kept, Pending, Setback } from "../pad/types.js" */
/** @typedef {Pending & {at: number}} Stored */

/** An earlier release kept all of a pad's changes under one key. @param {string} padId */
function spreadOut(padId) {
  /** @type {{unsent?: Kept[], setbacks?: Setback[]}} */
  const { unsent = [], setbacks = [] } = recall(CHANGES + padId, {});
  const earlier = [...setbacks, ...unsent.map((command) => ({ command }))];
  const keys = earlier.map(({ command }) => changeKey(padId, command.id));
  for (const [at, change] of earlier.entries())
    if (!recall(keys[at], null)) remember(keys[at], { ...change, at });
  // With the storage full, they stay where they are.
  if (keys.length && keys.every((key) => recall(key, null))) remember(CHANGES + padId, null);
}

/** Oldest first. @param {string} padId @returns {Stored[]} */
export function changesTo(padId) {
  spreadOut(padId);
  return rememberedKeys(changeKey(padId, ""))
    .flatMap((key) => recall(key, /** @type {Stored[]} */ ([])))
    .sort((one, other) => one.at - other.at);
}

/** @param {string} padId @param {string} id @param {Pending | null} change null forgets it */
export function keepChange(padId, id, change) {
  const at = change ? (changesTo(padId).at(-1)?.at ?? 0) + 1 : 0;
  remember(changeKey(padId, id), change && { ...change, at });
}

/** @param {string} padId @param {(id: string, change: Pending | null) => void} changed in another tab */
export function watchChanges(padId, changed) {
  const prefix = changeKey(padId, "");
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(prefix)) changed(key.slice(prefix.length), JSON.parse(newValue ?? "null"));
  });
}
