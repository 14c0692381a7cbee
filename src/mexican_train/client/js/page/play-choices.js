import { recall } from "../lib/storage.js";

/** What was last chosen beside "Play now". @param {HTMLFormElement} form @returns {Record<string, string>} */
export function keptChoices(form) {
  const { savedAt, rules, ...others } = recall("play-now", /** @type {Record<string, string>} */ ({}));
  // Rules that have been saved since are the ones that this person wants next.
  return savedAt === form.dataset.savedAt ? { ...others, rules } : others;
}
