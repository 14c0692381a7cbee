// The site's service worker. It serves one whole version, and takes over only when it has all of the next.
import { forgetPacks, getPack, hasPack, packNames } from "../packs.js";

/** TypeScript cannot know a page's globals and a worker's at once. @type {any} */
const worker = globalThis;
const { scope } = worker.registration;
const NAME = `site ${scope} ${RELEASE.version}`;

/** @param {Cache} cache @param {string} file */
async function keep(cache, file) {
  const answer = await fetch(file, { cache: "no-cache" });
  const body = await answer.blob();
  // A host that is half way through a new version would give a mixture.
  if (!answer.ok || (file.endsWith(".html") && !(await body.text()).includes(RELEASE.static)))
    throw new Error(`${file} is not of this version`);
  // Made anew, since a page may not be answered with one that was redirected, as some hosts do with ".html".
  await cache.put(file, new Response(body, answer));
}

async function install() {
  const cache = await caches.open(NAME);
  await Promise.all(FILES.map((file) => keep(cache, file)));
  if (!worker.registration.active) return; // On a first visit the page's own worker gets the runtime.
  for (const name of packNames())
    if (!(await hasPack(name, scope)) && !(await getPack(name, scope)).isKept)
      throw new Error("There is no room");
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(`site ${scope} `) && name !== NAME) await caches.delete(name);
  await Promise.all([forgetPacks(scope), worker.clients.claim()]);
}

/** @param {Request} request */
async function answer(request) {
  const [file, cache] = [
    new URL(request.url).pathname.replace(/\/$/, "/index.html"),
    await caches.open(NAME),
  ];
  return (await cache.match(file)) ?? (await cache.match(`${file}.html`)) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope) && !url.endsWith(".pack"))
    event.respondWith(answer(event.request));
});
