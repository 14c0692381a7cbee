// The runtime comes in packs, each downloaded once and kept in IndexedDB, which plain http has too.
import { openDB } from "idb";

/** @import { PackName } from "./types.js" */

const SILENCE_MS = 20_000;

export const packNames = () => /** @type {PackName[]} */ (Object.keys(RELEASE.packs));

/**
 * They have a database of their own, so that no move waits while one is written.
 * @template T @param {(database: import("idb").IDBPDatabase) => Promise<T>} use
 */
async function withPacks(use) {
  const database = await openDB("mexican-train-runtime", 1, {
    upgrade: (made) => made.createObjectStore("packs"),
  });
  return use(database).finally(() => database.close());
}

/** By its address, since two copies of the site may share an origin. @param {PackName} name @param {string | URL} folder */
const keyOf = (name, folder) => new URL(RELEASE.packs[name].file, folder).href;

/** @param {PackName} name @param {string | URL} folder */
export const hasPack = async (name, folder) =>
  (await withPacks((kept) => kept.count("packs", keyOf(name, folder)))) > 0;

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
  const [{ bytes }, key] = [RELEASE.packs[name], keyOf(name, folder)];
  async function get() {
    const kept = await withPacks((kept) => kept.get("packs", key)).catch(() => null);
    if (kept) return { content: kept, isKept: true };
    onProgress(0);
    // Unzipping checks it, so half a download or a hotel's login page is never kept.
    const content = await unzipped(await download(new URL(key), (got) => onProgress(got / bytes)));
    return {
      content,
      isKept: await withPacks((kept) => kept.put("packs", content, key)).then(Boolean, () => false),
    };
  }
  // Two tabs share one download.
  return navigator.locks ? navigator.locks.request(key, get) : get();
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

/** @param {string} folder @param {boolean} ownToo otherwise only those of other versions */
export const forgetPacks = (folder, ownToo = false) =>
  withPacks(async (kept) => {
    const own = ownToo ? [] : packNames().map((name) => keyOf(name, folder));
    for (const key of (await kept.getAllKeys("packs")).map(String))
      if (new URL(".", key).href === folder && !own.includes(key)) await kept.delete("packs", key);
  });
