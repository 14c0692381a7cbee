// It shows pushes and nothing else. It answers no request and keeps no file, so it cannot serve an old client.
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

  worker.addEventListener("install", () => worker.skipWaiting());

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
