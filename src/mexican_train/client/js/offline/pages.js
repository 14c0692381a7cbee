// Keeping the two pages that the service worker shows when the server cannot be reached.
import { all } from "../lib/dom.js";
import { ON_DEVICE } from "../lib/host.js";

const PAGES = ["/offline", "/offline/pad"];
const DAY_MS = 24 * 3600 * 1000;

/** It is done again for a new release, language or day. A browser allows it only on HTTPS and on localhost. */
export async function keepOfflinePages() {
  if (ON_DEVICE || !("serviceWorker" in navigator && "caches" in window)) return;
  const release = all("script[type=module]")[0]?.getAttribute("src")?.split("/")[2];
  const name = `offline ${release} ${document.documentElement.lang} ${Math.floor(Date.now() / DAY_MS)}`;
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    const cache = await caches.open(name);
    if (!(await cache.match(PAGES[1]))) await fill(cache);
    for (const other of await caches.keys())
      if (other.startsWith("offline ") && other !== name) await caches.delete(other);
    document.documentElement.dataset.worksOffline = "true";
  } catch {
    // No connection, or no room: what was kept before stays.
  }
}

/** The pages go in last, so that none is there without its scripts. @param {Cache} cache */
async function fill(cache) {
  const pages = await Promise.all(PAGES.map((path) => fetch(path, { cache: "no-store" })));
  if (!pages.every(({ ok }) => ok)) throw new Error("The pages are not to be had");
  const texts = await Promise.all(pages.map((page) => page.clone().text()));
  const files = texts.flatMap((text) =>
    Array.from(text.matchAll(/(?:src|href)="(\/static\/[^"]+)"/g), ([, path]) => path),
  );
  await cache.addAll([...new Set(files)]);
  for (const [index, page] of pages.entries()) await cache.put(PAGES[index], page);
}
