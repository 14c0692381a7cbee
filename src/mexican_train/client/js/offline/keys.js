// Where a pad is kept on the device.

/** Its changes that the server has not confirmed. @param {string} padId */
export const changesKey = (padId) => `pad ${padId}`;

/** The pad as it was last seen. @param {string} padId */
export const viewKey = (padId) => `pad-view ${padId}`;

/** A pad that was begun with no connection has this before its id, until the server has given it another. */
export const UNOPENED = "new-";
