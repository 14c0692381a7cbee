// What differs between a server and the site, whose build puts site/host.js in this file's place.

export const ON_DEVICE = /** @type {boolean} */ (false);

/** Where a page with this path is. @param {string} path */
export const address = (path) => path;

/** @param {string} path @param {RequestInit} [options] */
export const request = (path, options) => fetch(path, options);
