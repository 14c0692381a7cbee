// The pages that show what the device has stored are kept as they were last rendered, so that they open at once.
import { cache, cached, revisions } from "./database.js";

/** @import { Asker } from "./types.js" */

/** It changes with anything that a page may show. @param {Asker} asker */
export const stampFor = async (asker) => JSON.stringify([RELEASE.version, asker, (await revisions()).games]);

/** @param {string} route @param {string} stamp @returns {Promise<string | undefined>} */
export const keptPage = (route, stamp) => cached(`page ${route}`, stamp);

/** @param {string} route @param {string} stamp @param {string} page */
export const keepPage = (route, stamp, page) => route.includes("?") || cache(`page ${route}`, stamp, page);
