// It shows pushes, and the score pad when the server cannot be reached. offline/pages.js keeps the files for that.
// A page always comes from the server if it can, so nobody is left with an old client.
{
  /** TypeScript cannot know a page's globals and a worker's at once. @type {any} */
  const worker = globalThis;

  /** @param {string} url */
  const openTable = async (url) => {
    /** @type {Array<{url: string, focus: () => Promise<unknown>}>} */
    const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const open = pages.find((page) => new URL(page.url).pathname === url);
    return open ? open.focus() : worker.clients.openWindow(url);
  };

  const PATIENCE_MS = 6000;

  /** The kept page that stands in for this one. @param {string} path */
  const standInFor = (path) => {
    if (/^\/(p\/\w+|offline\/pad)$/.test(path)) return "/offline/pad";
    return /^\/(|pad|offline|book\/\w+)$/.test(path) ? "/offline" : null;
  };

  /** @param {Request} request @param {string} standIn */
  const pageFor = async (request, standIn) => {
    const fresh = fetch(request);
    const kept = await caches.match(standIn, { ignoreVary: true });
    if (!kept) return fresh;
    // A proxy answers for a server that is down, and a dead line answers nothing.
    const answered = fresh.then(
      (response) => ([502, 504].includes(response.status) ? kept : response),
      () => kept,
    );
    return Promise.race([answered, new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS, kept))]);
  };

  worker.addEventListener("install", () => worker.skipWaiting());
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));

  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { request } = event;
    const { pathname } = new URL(request.url);
    const standIn = request.mode === "navigate" && standInFor(pathname);
    if (request.method !== "GET") return;
    if (standIn) event.respondWith(pageFor(request, standIn));
    // Its address names its content, so a kept one is never out of date.
    else if (pathname.split("/")[1] === "static")
      event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  });

  worker.addEventListener("push", (/** @type {any} */ event) => {
    const { title, body, url, tag } = event.data.json();
    const options = { body, tag, renotify: true, data: url, icon: "/static/icon-192.png" };
    event.waitUntil(worker.registration.showNotification(title, options));
  });

  worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
    event.notification.close();
    event.waitUntil(openTable(event.notification.data));
  });
}
