// Where a pad is kept on the device.
import { ON_DEVICE } from "../lib/host.js";

/** A server that offers the site shares its storage, and must not take its pads for its own. */
const HOST = ON_DEVICE ? "site-" : "";

/** Each change that the server has not confirmed has a key of its own, so no tab writes over another's. @param {string} padId @param {string} id */
export const changeKey = (padId, id) => `${CHANGES}${padId} ${id}`;
export const CHANGES = `${HOST}pad `;

/** The pad as it was last seen. @param {string} padId */
export const viewKey = (padId) => `${HOST}pad-view ${padId}`;

/** A pad that was begun with no connection has this before its id, until the server has given it another. */
export const UNOPENED = "new-";
