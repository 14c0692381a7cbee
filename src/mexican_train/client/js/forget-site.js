// A blocking script, on the one page that tells a device to forget its person. before-paint.js clears the rest.
// The next person at a shared tablet would send the site's games as their own.
indexedDB.deleteDatabase("mexican-train");
