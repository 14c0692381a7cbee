// Where a pad is kept on the device.

/** Each change that the server has not confirmed has a key of its own, so no tab writes over another's. @param {string} padId @param {string} id */
export const changeKey = (padId, id) => `${CHANGES}${padId} ${id}`;
export const CHANGES = "pad ";

/** The pad as it was last seen. @param {string} padId */
export const viewKey = (padId) => `pad-view ${padId}`;

/** A pad that was begun with no connection has this before its id, until the server has given it another. */
export const UNOPENED = "new-";
