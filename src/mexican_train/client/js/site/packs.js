// The runtime comes in packs, each downloaded once and kept in IndexedDB, which plain http has too.
import { cache, cached, cachedKeys, uncache } from "./database.js";

/** @import { PackName } from "./types.js" */

const SILENCE_MS = 20_000;

export const packNames = () => /** @type {PackName[]} */ (Object.keys(RELEASE.packs));

/** @param {PackName} name */
const keyOf = (name) => `pack ${RELEASE.packs[name].file}`;

/** @param {PackName} name */
export const hasPack = async (name) => (await cachedKeys()).includes(keyOf(name));

/** @param {ArrayBuffer} packed */
const unzipped = (packed) =>
  // eslint-disable-next-line compat/compat -- start.js requires it.
  new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** @param {URL} url @param {(bytes: number) => void} onProgress */
async function download(url, onProgress) {
  const giveUp = new AbortController();
  let timer = setTimeout(() => giveUp.abort(), SILENCE_MS);
  try {
    const response = await fetch(url, { signal: giveUp.signal });
    if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
    const reader = response.body.getReader();
    const parts = [];
    let bytes = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      bytes += part.value.length;
      onProgress(bytes);
      clearTimeout(timer);
      timer = setTimeout(() => giveUp.abort(), SILENCE_MS);
    }
    return new Blob(parts).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * A pack, unzipped, and whether the device has kept it. It rejects if the download fails.
 * @param {PackName} name @param {string | URL} folder the site's @param {(progress: number) => void} onProgress
 * @returns {Promise<{content: ArrayBuffer, isKept: boolean}>}
 */
export async function getPack(name, folder, onProgress = () => {}) {
  const { file, bytes } = RELEASE.packs[name];
  async function get() {
    const kept = await cached(keyOf(name), "");
    if (kept) return { content: kept, isKept: true };
    onProgress(0);
    // Unzipping checks it, so half a download or a hotel's login page is never kept.
    const content = await unzipped(await download(new URL(file, folder), (got) => onProgress(got / bytes)));
    return { content, isKept: await cache(keyOf(name), "", content) };
  }
  // Two tabs share one download.
  return navigator.locks ? navigator.locks.request(keyOf(name), get) : get();
}

/** A pack is a line of JSON with each file's path and size, and then the files. @param {ArrayBuffer} content */
export function filesIn(content) {
  const bytes = new Uint8Array(content);
  let at = bytes.indexOf(10) + 1;
  /** @type {Array<[string, number]>} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(
    index.map(([path, size]) => {
      at += size;
      return [path, bytes.subarray(at - size, at)];
    }),
  );
}

/** @param {boolean} ownToo otherwise only those of other versions */
export async function forgetPacks(ownToo = false) {
  const own = ownToo ? [] : Object.values(RELEASE.packs).map(({ file }) => `pack ${file}`);
  for (const key of await cachedKeys()) if (key.startsWith("pack ") && !own.includes(key)) await uncache(key);
}
