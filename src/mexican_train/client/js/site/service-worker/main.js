// The site's service worker. It serves one whole version, and takes over only when it has all of the next.
import { forgetPacks, getPack, hasPack } from "../packs.js";

/** TypeScript cannot know a page's globals and a worker's at once. @type {any} */
const worker = globalThis;
const { scope } = worker.registration;
const NAME = `site ${scope} ${RELEASE.version}`;

async function install() {
  const cache = await caches.open(NAME);
  const answers = await Promise.all(FILES.map((file) => fetch(file, { cache: "no-cache" })));
  // A host that is half way through a new version would give a mixture.
  const pages = await Promise.all(answers.filter((_, at) => FILES[at].endsWith(".html")).map((page) => page.clone().text()));
  if (!answers.every(({ ok }) => ok) || !pages.every((page) => page.includes(RELEASE.static)))
    throw new Error("The site is not whole");
  // Made anew, since a page may not be answered with one that was redirected, as some hosts do with ".html".
  await Promise.all(answers.map((answer, at) => cache.put(FILES[at], new Response(answer.body, answer))));
  if (!worker.registration.active) return; // On a first visit the page's own worker gets the runtime.
  for (const name of /** @type {const} */ (["core", "hard"]))
    if (!(await hasPack(name)) && !(await getPack(name, scope)).isKept) throw new Error("There is no room");
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(`site ${scope} `) && name !== NAME) await caches.delete(name);
  await Promise.all([forgetPacks(), worker.clients.claim()]);
}

/** @param {Request} request */
async function answer(request) {
  const [file, cache] = [new URL(request.url).pathname.replace(/\/$/, "/index.html"), await caches.open(NAME)];
  return (await cache.match(file)) ?? (await cache.match(`${file}.html`)) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope) && !url.endsWith(".pack")) event.respondWith(answer(event.request));
});
