// A page's line to the worker.
import { newId } from "../lib/connection.js";
import { recall } from "../lib/storage.js";

/** @import { Answer, Asker, FromWorker, ToWorker } from "./types.js" */

/** @returns {Asker} */
export const asker = () => ({
  language: document.documentElement.lang,
  name: recall("name", ""),
  colour: recall("colour", ""),
  folder: new URL(".", location.href).href,
});

/** Python takes a while to start, so a worker that can outlive its page is shared. Others are not worth it. */
function canOutlive() {
  let isKnown = false;
  const options = {
    get extendedLifetime() {
      isKnown = true;
      return true;
    },
  };
  try {
    // The options are read before the address is refused.
    // eslint-disable-next-line compat/compat -- This is the test for it.
    new SharedWorker("//", /** @type {any} */ (options));
  } catch {
    // It is never meant to start.
  }
  return isKnown;
}

function openPort() {
  const [url, options] = [
    `${RELEASE.static}/worker.js`,
    /** @type {any} */ ({ type: "module", extendedLifetime: true }),
  ];
  // eslint-disable-next-line compat/compat -- It falls back to a plain one.
  const worker = canOutlive() ? new SharedWorker(url, options) : new Worker(url, options);
  const port = "port" in worker ? worker.port : worker;
  /** @type {Map<string, (message: any) => void>} */
  const listeners = new Map();
  const post = (/** @type {ToWorker} */ message) => port.postMessage(message);
  const tell = (/** @type {unknown} */ detail) =>
    document.dispatchEvent(new CustomEvent("host-status", { detail }));
  port.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (data.type === "status") tell(data.status);
    else if (data.type === "photos")
      document.dispatchEvent(new CustomEvent("host-photos", { detail: data.progress }));
    else listeners.get(data.id)?.(data);
  };
  worker.onerror = () => tell({ is: "failed" });
  addEventListener("pagehide", () => post({ type: "leave" }));
  post({ type: "hello", asker: asker() });
  return { post, listeners };
}

/** The first call starts the worker. How that goes is told to the document, as "host-status" events. */
export function hostPort() {
  const page = /** @type {{hostPort?: ReturnType<typeof openPort>}} */ (globalThis);
  page.hostPort ??= openPort();
  return page.hostPort;
}

/** @param {string} method @param {string} route @param {string[][]} fields @param {ImageData} [photo] @returns {Promise<Answer>} */
export const askHost = (method, route, fields = [], photo = undefined) =>
  new Promise((resolve) => {
    const [{ post, listeners }, id] = [hostPort(), newId()];
    listeners.set(id, ({ answer }) => listeners.delete(id) && resolve(answer));
    post({ type: "ask", id, question: { method, route, fields, photo, ...asker() } });
  });
